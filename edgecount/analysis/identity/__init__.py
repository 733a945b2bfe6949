"""Which frames show which embryo. `ingest` fetches what these rules ask for, and saves the result.

`recordings` gives pictures their recording, and says which recordings to analyse together.
`periods` parts their frames where the embryos change, `linking` follows each of several, `tracks`
puts those together, and `naming` names them. `continuity` is the test that they all use.
"""
