"""Interclub runs a national chess team league."""
