"""What the rules of every competition share."""
