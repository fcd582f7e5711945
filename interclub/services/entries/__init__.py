"""Clubs enter their teams, venues and wishes; the RTN closes the entries."""
