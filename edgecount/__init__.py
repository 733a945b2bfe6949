"""Counts the cells in time-lapse pictures of embryos and reports when they divide."""
