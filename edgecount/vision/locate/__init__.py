"""Proposes circles that may hold an embryo."""
