"""A season's clubs and members, and the lists that they are imported from."""
