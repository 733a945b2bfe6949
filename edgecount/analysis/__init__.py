"""From one recording's evidence to its embryos, timelines and flags. It is pure."""
