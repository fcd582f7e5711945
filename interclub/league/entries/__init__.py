"""Clubs enter their teams, venues and wishes."""
