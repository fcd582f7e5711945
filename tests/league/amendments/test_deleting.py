from dataclasses import replace

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import IntegrityError

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import changes_to
from interclub.core.users import ClubRow
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.finance.models import balances
from interclub.finance.operations import ledger, statements
from interclub.league.amendments.operations.seasons import delete_season, delete_within
from interclub.league.models.matches import MatchRow
from interclub.league.rulings.operations.measures import take
from interclub.league.season_folder.operations.seasons import import_season, verify
from interclub.league.season_setup.operations import create
from interclub.league.season_setup.queries.proposals import from_season
from interclub.people.models.people import Person
from interclub.people.queries.standing import season_standings
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import any_season_named, every_season
from tests.support.league import ASTER, DATES, actor, brussels, enter, match_of, prepare, small_season

NEXT_YEAR = tuple(day.replace(year=2027) for day in DATES)


def counts():
    tables = (table for table in db.metadata.sorted_tables if table.name not in ("audit", "outbox", "commit_log"))
    return {table.name: db.session.scalar(select(func.count()).select_from(table)) for table in tables}


def fine():
    draft = Ruling(0, RulingKind.FINE, brussels("2026-09-27T20:00"), 1, "Aster 1", "Noise.", amount=1000)
    take(actor("rtn"), match_of("Aster 1").id, draft, heard=True)


def test_a_season_in_preparation_goes_with_its_fees(league):
    before = counts(), balances()
    prepare(with_teams=True)
    assert balances() != before[1]
    delete_season(actor("rtn"), "2027-28")
    assert (counts(), balances(), verify()) == (*before, [])
    assert changes_to("deleted-seasons")[0].before["teams"] == 8


def test_an_import_is_undone_with_its_people_clubs_and_names(league):
    before = counts()
    wrong = small_season("2027-28", NEXT_YEAR, groups={"1A": ("Aster 1", "Elm 1", "Fir 1", "Birch 1")})
    players = wrong.players | {"10101": replace(wrong.players["10101"], last_name="Typo")}
    import_season(
        SYSTEM, replace(wrong, players=players, clubs=wrong.clubs | {101: replace(wrong.clubs[101], name="X")})
    )
    delete_season(actor("rtn"), "2027-28")
    assert counts() == before
    assert (db.session.get(Person, "10101").last_name, db.session.get(ClubRow, ASTER).name) == ("Aster01", "Aster")


def test_a_season_that_was_created_from_it_keeps_its_players_standing(league):
    first = any_season_named("2026-27")
    later = create(actor("rtn"), from_season(first), first)
    before = dict(season_standings(later))
    delete_season(actor("rtn"), "2026-27")
    assert before["10101"].club_id == ASTER
    assert dict(season_standings(later)) == before


def test_no_id_comes_back_with_the_history_of_a_deleted_row(league):
    def ids():
        return {("match", one) for one in db.session.scalars(select(MatchRow.id))} | {every_season()[0].id}

    before = ids()
    delete_season(actor("rtn"), "2026-27")
    import_season(SYSTEM, small_season())
    assert not ids() & before


def pay():
    ledger.enter(actor("treasurer"), ASTER, EntryKind.PAYMENT, 100, "")


def state():
    statements.set_payee(actor("treasurer"), "The federation", "BE68539007547034", 30)
    statements.issue(actor("treasurer"), ASTER)


@pytest.mark.parametrize(
    ("act", "why"),
    [(lambda: enter("Aster 2", "1111"), "Cards"), (fine, "Rulings"), (pay, "payments"), (state, "statement")],
)
def test_a_season_that_was_played_ruled_or_paid_stays(league, at, act, why):
    at("2026-09-27T20:00")
    act()
    before = counts()
    with pytest.raises(UserError, match=why):
        delete_season(actor("rtn"), "2026-27")
    assert counts() == before


def test_a_rehearsal_is_replaced_in_one_write_and_the_tables_stay_append_only(league, at):
    at("2026-09-27T20:00")
    enter("Aster 2", "11-1")
    fine()
    with writing(SYSTEM) as write:
        any_season_named("2026-27").rehearsal = True
        delete_within(write, any_season_named("2026-27"))
    left = counts()
    assert [left[name] for name in ("season", "match", "card", "finding", "ruling", "ledger", "prose")] == [0] * 7
    import_season(SYSTEM, small_season())
    with pytest.raises(IntegrityError, match="append-only"):
        db.session.execute(text("DELETE FROM ledger"))


def test_only_the_rtn_deletes(league):
    with pytest.raises(ForbiddenError):
        delete_season(actor("admin"), "2026-27")
