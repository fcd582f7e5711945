"""The press list, and its mail at 21:00."""

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.league.matchday.operations.cards import send_score
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.press import operations, queries
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.season_folder.operations.seasons import import_season
from tests.league.tasks.steps import mailed
from tests.support.league import ALL_CLUBS, DATES, actor, brussels, match_of, small_season
from tests.support.pages import text_of


def test_five_scores_of_six_are_in_at_nine_so_the_mail_names_the_sixth_as_missing(empty_app, at):
    teams = [f"{club} 1" for club in ALL_CLUBS.values()] + [f"{club} 2" for club in list(ALL_CLUBS.values())[:4]]
    dates = tuple(DATES[0] + (DATES[1] - DATES[0]) * number for number in range(11))
    with empty_app.app_context():
        import_season(SYSTEM, small_season(dates=dates, groups={"1A": teams}))
        operations.add(SYSTEM, "paper@example.org", "en")
        at("2026-09-27T20:00")
        *sent, sixth = matches_where(MatchRow.round == 1)
        for match in sent:
            send_score(SYSTEM, match.id, (9, 7))
        assert not mailed("2026-09-27T20:59:59", to="paper")
        (mail,) = mailed("2026-09-27T21:00", to="paper")
        assert not mailed("2026-09-27T21:01", to="paper")
        lines = mail.body.splitlines()
        assert [line for line in lines if "missing" in line] == [
            f"{sixth.home.name} – {sixth.away.name}: result missing"
        ]
        assert len(sent) == 5
        assert all(f"{match.home.name} – {match.away.name}: 4½–3½" in lines for match in sent)
        assert f"1. {sent[0].home.name}: 2, 4½, 1" in lines


@pytest.mark.slow
def test_a_postponed_match_is_not_called_missing_and_old_news_is_not_sent(league):
    operations.add(SYSTEM, "paper@example.org", "en")
    move_match(actor("rtn"), match_of("Aster 1").id, brussels("2026-10-03T14:00"), "", "The hall is flooded.")
    (mail,) = mailed("2026-09-28T20:59", to="paper")
    assert "Aster 1 – Birch 1: to be played on Sat 3 Oct 2026" in mail.body
    assert "Aster 2" not in mail.body
    assert not mailed("2026-10-12T21:01", to="paper")


@pytest.mark.parametrize(
    "typed",
    [
        "a@example.org\r\nB@example.org\r\n\r\na@example.org",
        "a@example.org, b@example.org;",
        "a@example.org\tb@example.org",
        '"Claes, Ann" <a@example.org>, Bo <b@example.org>,',
        "Claes, Ann <a@example.org>\nDe Krant\tb@example.org",
        "a@example.org Bo <b@example.org>",
        "Ann Claes <a@example.org>; b@example.org",
    ],
)
def test_addresses_are_read_as_people_paste_them(league, typed):
    operations.add(SYSTEM, typed, "nl")
    assert [one.email for one in queries.contacts()] == ["a@example.org", "b@example.org"]


@pytest.mark.parametrize("typed", ["a@example.org\nnobody", ";", "Ann <a@>", "<>"])
def test_one_wrong_address_stores_none(league, typed):
    with pytest.raises(UserError, match="email address"):
        operations.add(SYSTEM, typed, "nl")
    assert not queries.contacts()


def test_the_rtn_adds_an_address_changes_its_language_and_removes_it(browser):
    rtn = browser("rtn")
    url = rtn.page("/desk/season").find("a", string="Press list")["href"]
    for language in ("fr", "nl"):
        rtn.submit(url, {"addresses": "paper@example.org", "language": language}, form="#add")
    assert text_of(rtn.page(url).select_one("#contacts")) == "paper@example.org Nederlands Remove"
    assert "The list is empty" in text_of(rtn.submit(url, form="#contacts form"))
