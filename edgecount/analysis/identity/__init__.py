"""Which frames show which embryo."""
