"""From one embryo's scores to its counts and cleavage times."""
