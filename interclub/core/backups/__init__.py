"""Backups. On either database a backup is a SQLite file with the schema that its source had."""
