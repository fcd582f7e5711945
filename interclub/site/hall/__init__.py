"""Many matches on one page: the board of a hall, and the live page of a club."""
