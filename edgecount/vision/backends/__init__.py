"""Runs the network, on a GPU or on the CPU."""
