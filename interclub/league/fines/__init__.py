"""The public list of fines."""
