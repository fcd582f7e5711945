"""Swiss, round-robin, Keizer, bughouse, school and youth events."""
