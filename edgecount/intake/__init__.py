"""From a camera's folder to decoded frames."""
