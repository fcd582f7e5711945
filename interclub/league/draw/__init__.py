"""Dividing the teams over the series, and publishing the fixtures."""
