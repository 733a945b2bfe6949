"""What paths say about sites, focal planes and frame numbers."""
