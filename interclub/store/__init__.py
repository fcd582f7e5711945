"""Models and queries by topic; rows to frozen records."""
