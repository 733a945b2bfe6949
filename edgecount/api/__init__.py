"""The Python API, on which the commands are built. Heavy libraries are imported when needed."""
