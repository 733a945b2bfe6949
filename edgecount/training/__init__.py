"""Makes a model folder. The appliance never imports this package."""
