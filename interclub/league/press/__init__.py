"""The list of those who are mailed the top scores on the evening of play (art. 36.a)."""
