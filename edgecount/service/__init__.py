"""The long-running watcher, and how well it is doing."""
