"""Keeps the log in step with the camera's folder."""
