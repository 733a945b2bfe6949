"""From one embryo's frames to its stages and events."""
