"""Checks a device, and says how to mend what fails."""
