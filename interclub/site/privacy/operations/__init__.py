"""Exporting and erasing personal data, and showing a person by initials."""
