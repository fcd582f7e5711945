"""A module for each `SystemName`."""
