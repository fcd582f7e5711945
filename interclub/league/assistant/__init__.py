"""Proposes legal lineups to a captain."""
