"""Clubs, their officers and their players (art. 3, 6 and 7), and the lists that they are imported from."""
