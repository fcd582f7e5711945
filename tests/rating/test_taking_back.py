from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.people.models.ratings import rating_lists
from interclub.rating.operations import publishing, starting
from tests.support.league import enter
from tests.support.pages import text_of

OCTOBER = date(2026, 10, 1)


def test_a_list_can_be_taken_back_until_its_date_and_its_games_then_count_again(app, browser, at):
    at("2026-09-27T20:00")
    with app.app_context():
        starting.start(SYSTEM, date(2026, 7, 1))
        enter("Aster 1", "1=======")
        publishing.publish(SYSTEM)
    assert "is taken back" in text_of(browser("ratings").submit("/ratings/desk", form="#take-back form"))
    with app.app_context():
        assert (len(rating_lists()), len(publishing.publish(SYSTEM).games)) == (1, 8)
        at("2026-10-01T00:00")
        with pytest.raises(UserError, match="until its date"):
            publishing.take_back(SYSTEM, OCTOBER)
