"""Which frames show which embryo. `ingest` fetches what these rules ask for, and saves the result.

`recordings` gives pictures their recording, `tracks` parts that into embryos, and `naming`
names them.
"""
