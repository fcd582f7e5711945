"""Lineups, forfeit notices and the match card."""
