from fractions import Fraction

from interclub.events.labels import figure, patterns
from interclub.rules.events.table import StandingsColumn, StandingsLine, StandingsTable


def test_the_figures_of_a_column_have_the_same_number_of_decimals():
    rows = [("433/3", "7/2", "60"), ("289/2", "4", "59.999"), ("144", None, "0")]
    lines = tuple(StandingsLine(1, 1, tuple(text and Fraction(text) for text in row)) for row in rows)
    columns = tuple(StandingsColumn(key, key, key) for key in "abc")
    shown = [list(map(figure, line.values, patterns(StandingsTable(columns, lines)))) for line in lines]
    assert shown == [["144.33", "3.5", "60"], ["144.50", "4.0", "60"], ["144.00", "", "0"]]


def test_a_column_has_the_same_decimals_in_every_table_that_has_it():
    points, wins = StandingsColumn("points", "Pts", "Points"), StandingsColumn("wins", "WIN", "Wins")
    main = StandingsTable((points, wins), (StandingsLine(1, 1, (Fraction(7, 2), Fraction(3))),))
    women = StandingsTable((wins, points), (StandingsLine(2, 1, (Fraction(2), Fraction(2))),))
    assert patterns(women, [main, women]) == ["0", "0.0"]
