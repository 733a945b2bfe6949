"""From the log to tables."""
