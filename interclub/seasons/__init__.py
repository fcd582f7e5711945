"""A season's name, dates, rulebook, clubs and teams, which people, accounts and ledgers refer to."""
