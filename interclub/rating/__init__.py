"""The national rating, and the reports for those who rate the league's games."""
