"""The team league: what its features share, and a package for each."""
