"""Who can play when."""
