"""The values that the other packages share. They touch no user's file and no log."""
