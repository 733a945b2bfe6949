"""What people add to the log: corrections, starts and labels; and erasing."""
