"""Persons, and their clubs, affiliations, suspensions and ratings over time."""
