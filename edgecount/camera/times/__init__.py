"""When each frame was taken."""
