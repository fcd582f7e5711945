from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import func, select, update

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.core.users import ClubRow
from interclub.demo.league import invent_season
from interclub.errors import ForbiddenError, UserError
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow
from interclub.league.season_folder.operations import seasons
from interclub.people.models.people import Person
from interclub.seasons.models import all_seasons
from tests.support.league import ASTER, actor, brussels, prepare, small_season

LAST_YEAR = (date(2025, 9, 28), date(2025, 10, 12), date(2025, 10, 26))


@pytest.mark.slow
def test_a_full_season_comes_back_as_it_went_in_and_verify_notices_tampering(empty_app, at):
    season = invent_season(brussels("2026-09-25T20:00"))
    with empty_app.app_context():
        seasons.import_season(SYSTEM, season)
        stored = seasons.stored_season()
        assert replace(stored, ledger=()) == season
        assert {entry.club_id for entry in stored.ledger} >= {team.club_id for team in season.teams.values()}
        assert db.session.scalar(select(func.count(Mail.id))) == 0
        assert seasons.verify() == []

        db.session.execute(update(MatchRow).where(MatchRow.id == 1).values(outcome=None))
        db.session.execute(update(FindingRow).where(FindingRow.id == 1).values(fine=1))
        db.session.commit()
        assert [difference.split()[1] for difference in seasons.verify()] == ["result", "finding"]


def test_a_season_is_imported_once(league):
    with pytest.raises(UserError, match="2026-27 exists already"):
        seasons.import_season(SYSTEM, small_season())


def test_only_the_rtn_imports(league):
    with pytest.raises(ForbiddenError):
        seasons.import_season(actor("aster-club"), small_season("2025-26", LAST_YEAR))


def test_an_import_that_fails_midway_stores_nothing(league):
    def fail(stage):
        if stage.startswith("Judging"):
            raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        seasons.import_season(SYSTEM, small_season("2025-26", LAST_YEAR), fail)
    assert [season.name for season in all_seasons()] == ["2026-27"]


def test_a_season_that_was_over_is_archived_and_keeps_its_own_names(league):
    old = small_season("2025-26", LAST_YEAR)
    old = replace(old, clubs={**old.clubs, ASTER: replace(old.clubs[ASTER], name="Old Aster")})
    seasons.import_season(SYSTEM, old)
    assert [(season.name, season.archived) for season in all_seasons()] == [("2026-27", False), ("2025-26", True)]
    stored = seasons.stored_season("2025-26")
    assert (replace(stored, ledger=()), {entry.carried_from for entry in stored.ledger}) == (old, {"2026-27"})
    assert db.session.get(ClubRow, ASTER).name == "Aster"


def test_an_earlier_season_leaves_the_names_of_a_season_in_preparation_as_they_are(league):
    prepare()
    db.session.get(ClubRow, ASTER).name = db.session.get(Person, "10101").last_name = "Renamed"
    db.session.commit()
    seasons.import_season(SYSTEM, small_season("spring", (date(2027, 3, 7), date(2027, 3, 14), date(2027, 3, 21))))
    assert db.session.get(ClubRow, ASTER).name == db.session.get(Person, "10101").last_name == "Renamed"


def test_deadlines_are_judged_for_imported_matches_that_lie_ahead(league):
    assert all(match.timed for match in seasons.stored_season().matches)
