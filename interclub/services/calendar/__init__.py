"""The calendar of a running season: other times and places, arbiters, and the games."""
