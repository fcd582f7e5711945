"""A file of a small event is known on other days too."""

from datetime import date

import pytest

from interclub.rating.queries.copies import GameKey, Marks

MAY, JUNE = date(2026, 5, 1), date(2026, 6, 1)
GAMES = [GameKey("ann", "bob", 1, (2, 0)), GameKey("bob", "ann", 2, (1, 1))]


@pytest.mark.parametrize(
    ("name", "games", "repeated"),
    [
        ("Club final", GAMES, {0, 1}),
        ("Return match", GAMES, set()),
        ("Club final", [game._replace(halves=(0, 2)) for game in GAMES], set()),
    ],
)
def test_two_games_on_other_days_are_the_events_under_its_name_and_with_its_results(name, games, repeated):
    assert Marks(name, JUNE, JUNE, games).repeats(Marks("Club Final", MAY, MAY, GAMES)) == repeated
