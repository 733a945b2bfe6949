"""The camera's folder: what it holds, and what its names and headers say. It is only ever read."""
