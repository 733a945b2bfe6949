"""Whether the appliance is doing its job, as another process can tell."""
