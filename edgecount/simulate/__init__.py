"""Draws embryos whose true counts are known."""
