"""The values that the other packages share. Nothing here does input or output."""
