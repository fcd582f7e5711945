"""Other times and places for matches, their arbiters, and their games."""
