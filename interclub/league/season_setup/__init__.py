"""Creating a season, its dates and its rules."""
