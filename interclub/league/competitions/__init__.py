"""Competitions beside a season: a further league, a knockout cup, a second phase."""
