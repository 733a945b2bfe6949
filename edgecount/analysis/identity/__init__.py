"""Which frames show which embryo. No other package decides that.

`owner` gives new pictures their recording, and `next_recording` finds where another began.
`tracks` parts one recording into embryos, and `naming` names them.
"""
