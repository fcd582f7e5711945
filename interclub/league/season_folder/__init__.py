"""Importing and exporting a whole season as plain files."""
