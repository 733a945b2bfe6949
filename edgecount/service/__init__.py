"""The long-running watcher."""
