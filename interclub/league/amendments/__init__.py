"""Putting a season right: changing its teams after the entries closed, reopening those, and deleting it."""
