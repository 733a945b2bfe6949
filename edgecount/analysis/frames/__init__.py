"""From pictures to frames: their order, their times and their focal planes."""
