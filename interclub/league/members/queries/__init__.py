"""Finding clubs and players, what an imported list would change, and the checklist's lines."""
