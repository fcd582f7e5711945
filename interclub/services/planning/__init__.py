"""Creating a season, and changing its dates and the numbers of its rulebook."""
