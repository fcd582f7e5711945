from dataclasses import replace
from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.models.tasks import invited_at
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.common.results import Result
from interclub.rules.league.codes import Code
from interclub.rules.league.match import Board, Card
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import season_named
from tests.league.tasks.steps import clubs_of, mailed, play_round_one, rule
from tests.support.league import brussels, enter, small_season, titulars, user

pytestmark = pytest.mark.usefixtures("league")
OUT_OF_ORDER = ["10110", "10109", "10111", "10112"]


@pytest.fixture
def evening(at):
    at("2026-09-27T19:00")


def with_absences(season):
    """In round 1 every home team is absent on its last board."""

    def played(match):
        players = list(zip(*map(titulars, match.teams), strict=True))
        results = [Result("1-0")] * (len(players) - 1) + [Result("0-1F")]
        return replace(match, cards=(Card(tuple(map(Board, players, results)), match.starts_at),))

    return replace(season, matches=tuple(played(match) if match.round == 1 else match for match in season.matches))


def test_a_club_is_invited_once_and_in_one_mail_to_answer_its_findings(evening):
    play_round_one(Aster_1="1111===-", Aster_2="11=-")
    assert invited_at(findings_where()) == {}
    mails = mailed("2026-09-27T19:01")
    assert [mail.recipient for mail in mails] == ["aster-club@example.org", "aster-captain@example.org"]
    assert mails[0].subject == "2 findings to answer: Aster 1, Aster 2"
    for words in ("Board 8", "€75", "Board 4", "Answer before midnight on Mon 5 Oct", "http://localhost/"):
        assert words in mails[0].body
    assert mailed("2026-09-27T19:02") == []
    assert invited_at(findings_where()) == {row.id: brussels("2026-09-27T19:01") for row in findings_where()}


def test_new_evidence_is_told_again_but_a_finding_that_comes_back_unchanged_is_not(evening):
    enter("Aster 2", "1111", home=OUT_OF_ORDER)
    assert mailed("2026-09-27T19:01", "to answer")
    enter("Aster 2", "1111")
    assert mailed("2026-09-27T19:02") == []
    enter("Aster 2", "1111", home=OUT_OF_ORDER)
    assert mailed("2026-09-27T19:03") == []
    enter("Aster 2", "1111", home=["10111", "10109", "10110", "10112"])
    assert mailed("2026-09-27T19:04", "to answer")


def test_a_missed_deadline_is_told_and_taking_the_step_at_last_is_no_news(at):
    assert clubs_of(mailed("2026-09-28T00:00", "to answer")) == {"aster", "cedar"}
    at("2026-09-28T01:00")
    enter("Cedar 1", "11111111")
    assert mailed("2026-09-28T01:01") == []


def test_a_routine_finding_that_upholds_itself_is_told_and_a_ruled_one_is_left_to_its_ruling(evening):
    play_round_one(Aster_2="11=-", Cedar_1="1111111-")
    mailed("2026-09-27T19:01")
    rule(RulingKind.UPHOLD, "Cedar 1", code=Code.BOARD_FORFEIT, board=8)
    assert mailed("2026-10-05T23:59:59", "upheld") == []
    assert {mail.subject for mail in mailed("2026-10-06T00:00")} == {"1 finding upheld: Aster 2"}
    assert mailed("2026-10-06T00:01") == []


def test_a_finding_that_lapses_is_told(evening):
    enter("Aster 2", "1111", home=OUT_OF_ORDER)
    mailed("2026-12-09T23:59")
    assert {mail.subject for mail in mailed("2026-12-10T00:00")} == {"1 finding lapsed: Aster 2"}


def test_a_club_with_nobody_to_write_to_does_not_count_as_invited(evening):
    play_round_one(Cedar_1="1111111-")
    user("cedar-club").active = user("cedar-captain").active = False
    db.session.commit()
    assert mailed("2026-09-27T19:01") == []
    assert (len(findings_where()), invited_at(findings_where())) == (1, {})


@pytest.mark.parametrize("first_day", [date(2026, 9, 20), date(2026, 9, 27)])
def test_what_an_import_brought_in_is_not_mailed(first_day):
    import_season(SYSTEM, with_absences(small_season("cup", (first_day, date(2027, 1, 10), date(2027, 1, 24)))))
    imported = findings_where(FindingRow.season_id == season_named("cup").id)
    assert len(imported) == 4
    assert mailed("2026-09-25T20:01", "finding") == []
    assert invited_at(imported) == {}


def test_an_archived_season_sends_nothing(evening):
    enter("Aster 2", "111-", home=OUT_OF_ORDER)
    season_named("2026-27").archived = True
    db.session.commit()
    for time in ("2026-09-27T22:00", "2026-10-06T00:00", "2026-12-04T00:00", "2026-12-10T00:00"):
        assert mailed(time) == []
