from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.league.matchday.operations.cards import send_score
from interclub.league.models.tasks import published_in, published_tables
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.tables import SentScore
from interclub.seasons.models import latest_season, season_named, series_named
from tests.league.tasks.steps import mailed, play_round_one, rule
from tests.league.tasks.test_news import with_absences
from tests.support.apps import new_app
from tests.support.league import brussels, captain_of, enter, match_of, small_season

pytestmark = pytest.mark.usefixtures("league")


def published(code, season="2026-27"):
    return {(row.round, row.edition): row for row in published_in(series_named(season_named(season), code).id)}


def points(row):
    return {standing.team: standing.match_points for standing in row.content.standings if standing.played}


def test_the_press_gets_division_one_at_nine_with_the_team_scores_counted_and_marked(at):
    at("2026-09-27T19:00")
    for team in ("Aster 1", "Cedar 1"):
        send_score(captain_of(team), match_of(team).id, (6, 10))
    enter("Aster 1", "1111====")
    enter("Cedar 1", "11......")
    tick(brussels("2026-09-27T20:59:59"))
    assert published("1A") == {}
    tick(brussels("2026-09-27T21:00"))
    press = published("1A")[1, "press"]
    assert points(press) == {"Aster 1": 2, "Dune 1": 2, "Cedar 1": 0, "Birch 1": 0}
    assert press.content.sent == (SentScore(("Cedar 1", "Dune 1"), (6, 10)),)
    assert published("4A") == published_tables(latest_season().id, 1) == {}
    tick(brussels("2026-09-28T20:01"))
    full = published("1A")[1, "full"]
    assert (points(full), full.content.missing) == ({"Aster 1": 2, "Birch 1": 0}, (("Cedar 1", "Dune 1"),))


def test_all_divisions_come_out_once_the_last_deadline_has_passed_and_then_stay(at):
    at("2026-09-27T19:00")
    play_round_one()
    season = latest_season()
    then = {series.id: series.standings for series in season.series}
    tick(brussels("2026-09-28T20:00:00"))
    assert published_tables(season.id, 1) == {}
    tick(brussels("2026-09-28T20:00:01"))
    at("2026-09-29T10:00")
    rule(RulingKind.SCORE, "Aster 1", home_score=0, away_score=16)
    tick(brussels("2026-09-29T10:01"))
    assert published_tables(season.id, 1) == then != {series.id: series.standings for series in season.series}


def test_a_table_that_is_caught_up_is_judged_as_of_its_own_time(at):
    at("2026-09-27T22:00")
    enter("Aster 1", "1111====")
    at("2026-09-29T10:00")
    enter("Cedar 1", "11111111")
    rule(RulingKind.SCORE, "Aster 1", home_score=0, away_score=16)
    tick(brussels("2026-10-05T12:00"))
    tables = published("1A")
    assert points(tables[1, "press"]) == {}
    assert points(tables[1, "full"]) == {"Aster 1": 2, "Birch 1": 0}
    assert tables[1, "full"].as_of == brussels("2026-09-28T20:00")


@pytest.mark.parametrize(("team", "as_of"), [(None, "2026-09-30T12:00"), ("Aster 2", "2026-09-28T20:00")])
def test_the_tables_wait_for_an_extension_of_the_round_but_not_of_one_match(at, team, as_of):
    at("2026-09-27T19:00")
    rule(RulingKind.EXTEND, team, until=brussels("2026-09-30T12:00"))
    tick(brussels("2026-09-29T12:00"))
    tick(brussels("2026-10-01T12:00"))
    assert published("4A")[1, "full"].as_of == brussels(as_of)


def test_the_rounds_of_an_old_season_are_filled_in_without_mail():
    import_season(SYSTEM, with_absences(small_season("old", (date(2025, 9, 28), date(2025, 10, 5), date(2025, 11, 9)))))
    assert {mail.subject.partition(":")[0] for mail in mailed("2026-09-25T20:00")} == {"No lineup yet"}
    assert published("4A", "old").keys() == {(1, "full"), (2, "full"), (3, "full")}
    assert points(published("1A", "old")[1, "press"]) == {"Aster 1": 2, "Cedar 1": 2, "Dune 1": 0, "Birch 1": 0}


def test_published_tables_survive_an_export_and_are_not_published_again(at, tmp_path):
    at("2026-09-27T19:00")
    enter("Aster 2", "1111")
    tick(brussels("2026-09-29T10:00"))
    before = stored_season()
    assert [(table.series, table.edition) for table in before.published] == [
        ("1A", "full"),
        ("1A", "press"),
        ("4A", "full"),
    ]
    write_season(before, tmp_path / "export")
    with new_app(tmp_path / "other") as other, other.app_context():
        import_season(SYSTEM, read_season(tmp_path / "export"))
        assert not tick(brussels("2026-09-30T10:00")).failing
        assert stored_season().published == before.published
    file = tmp_path / "export" / "published_tables.csv"
    file.write_bytes(file.read_bytes().replace(b"Aster 3", b"Elm 3").replace(b"standings", b"x", 1))
    with pytest.raises(UserError, match=r"(?s)as an export writes it.*other teams than this table"):
        read_season(tmp_path / "export")
