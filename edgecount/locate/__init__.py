"""From a frame to the circle round the embryo, and the crop inside it."""
