"""Strength lists: editing, loans, filing, correcting, publishing and additions (art. 6.c and 31)."""
