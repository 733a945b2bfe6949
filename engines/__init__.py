"""The shipped model. It installs as `edgecount.engines`."""
