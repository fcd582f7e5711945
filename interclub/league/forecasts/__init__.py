"""What is at stake in each series."""
