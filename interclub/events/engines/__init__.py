"""Thin adapters over the pairing and tie-break engines."""
