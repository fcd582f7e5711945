"""The clubs' ledgers: what the season makes due, statements, and payments."""
