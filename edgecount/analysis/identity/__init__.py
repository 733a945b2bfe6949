"""Which frames show which embryo. No other package decides that.

`recordings` gives pictures their recording, `tracks` parts that into embryos, and `naming`
names them.
"""
