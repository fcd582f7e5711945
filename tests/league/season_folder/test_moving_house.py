"""An export and an import change nothing of what is public, or of what is owed."""

import re
from dataclasses import replace
from datetime import date

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import UserError
from interclub.finance.models import balances
from interclub.finance.operations import ledger, statements
from interclub.league.members.operations import players
from interclub.league.models.lists import DraftLine, ListState, LoanRow, published_lists
from interclub.league.rescheduling.operations.games import upload
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.league.strength_lists.operations import additions
from interclub.league.strength_lists.queries import club_list
from interclub.league.strength_lists.queries.progress import survey
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.codes import Code
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import Loan
from interclub.seasons.models import all_seasons, season_named
from interclub.site.privacy.operations import erasing
from interclub.site.privacy.operations.initials import set_initials
from tests.league.rescheduling.steps import GAME, appoint
from tests.support import ended
from tests.support.desk import decide, measure
from tests.support.league import ASTER, BIRCH, CEDAR, DUNE, enter, small_season, user
from tests.support.public_site import read_site

NAME = "2026-27"


def withhold(club_id):
    """As a list is between its filing and its publication."""
    db.session.merge(ListState(season_id=season_named(NAME).id, club_id=club_id, version=1, published=False))
    db.session.commit()


def move(source, target, folder):
    """Move every season, in the order in which they were stored."""
    with source.app_context():
        names = [season.name for season in sorted(all_seasons(), key=lambda season: season.id)]
        for name in names:
            write_season(stored_season(name), folder / name)
    with target.app_context():
        for name in names:
            import_season(SYSTEM, read_season(folder / name))
        assert verify() == []


def test_a_withheld_list_stays_withheld_and_a_loan_stays_asked(app, empty_app, tmp_path):
    asked = Loan("10221", BIRCH, ASTER, agreed=False)
    with app.app_context():
        withhold(CEDAR)
        db.session.add(
            LoanRow(
                season_id=season_named(NAME).id, player_id="10221", lender_id=BIRCH, borrower_id=ASTER, agreed=False
            )
        )
        db.session.commit()
    move(app, empty_app, tmp_path)
    with empty_app.app_context():
        season = season_named(NAME)
        assert (published_lists(season.id).keys(), survey(season).waiting) == ({ASTER, BIRCH, DUNE}, {CEDAR})
        assert club_list.loans_of(season, ASTER) == [asked]


def test_an_archived_season_with_a_payment_posts_no_fees(empty_app, app, tmp_path, at):
    with empty_app.app_context():
        assert import_season(SYSTEM, ended.ended_season()).archived
        ledger.enter(SYSTEM, ASTER, EntryKind.CHARGE, 700, "A clock")
    with app.app_context():
        before = balances()
    move(empty_app, app, tmp_path)
    with app.app_context():
        assert (season_named(ended.NAME).archived, balances()) == (True, before | {ASTER: before[ASTER] + 700})


def test_a_live_season_without_a_ledger_stays_live_but_a_hand_made_folder_is_judged(league, tmp_path):
    for name, archived in (("live", False), ("by-hand", None)):
        write_season(replace(ended.ended_season(name), archived=archived), tmp_path / name)
        assert import_season(SYSTEM, read_season(tmp_path / name)).archived is (archived is None)
        assert published_lists(season_named(name).id).keys() == {ASTER, BIRCH, CEDAR, DUNE}


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("withheld_lists.csv", "club_id\n999\n", "is no club that has filed a list"),
        ("initials.csv", "player_id\n999\n", "is no player"),
        ("loans.csv", "player_id,lender_id,borrower_id,agreed\n10121,101,101,no\n", "is the lender itself"),
        ("loans.csv", "player_id,lender_id,borrower_id,agreed\n10121,101,999,no\n", "is no club"),
        ("season.toml", 'name = "x"\nrulebook = "frbe-2016"\narchived = "perhaps"\n', "must be true or false"),
    ],
)
def test_what_is_impossible_is_refused(tmp_path, file, text, cause):
    write_season(small_season(), tmp_path)
    (tmp_path / file).write_text(text)
    with pytest.raises(UserError, match=cause):
        read_season(tmp_path)


def eventful_league(at):
    season = season_named(NAME)
    ended.close(ended.add_ended(level=frozenset()).name)
    withhold(CEDAR)
    appoint("Aster 1")
    user("arbiter").name = "Bert Opvolger"
    db.session.commit()
    at("2026-09-27T19:00")
    upload(SYSTEM, enter("Aster 1", "1=01=01=").id, GAME.encode())
    enter("Aster 2", "111-")
    decide(RulingKind.UPHOLD, Code.BOARD_FORFEIT)
    measure(RulingKind.FINE, amount=1500)
    enter("Aster 3", "-111")
    players.add_player(
        SYSTEM,
        NAME,
        10450,
        DUNE,
        players.Particulars("Newcomer", "Ann", nationality="BEL", first_affiliated=date(2026, 9, 27)),
    )
    additions.add(SYSTEM, season, DUNE, DraftLine("10450", "1150"))
    players.transfer(SYSTEM, NAME, "10220", ASTER, "Moved house")
    measure(RulingKind.SUSPEND, player_id="10109", first_day=date(2026, 10, 1), last_day=date(2027, 10, 1))
    ledger.enter(SYSTEM, ASTER, EntryKind.CHARGE, 700, "A clock")
    statements.set_payee(SYSTEM, "The federation", "BE68 5390 0754 7034", 30)
    statements.issue_all(SYSTEM)
    erasing.erase(SYSTEM, "10102")
    set_initials(SYSTEM, "10103", wanted=True)


def outlook(app, follow):
    """Give the public site and the balances. A feed's edition starts again in a new database."""
    with app.app_context():
        tick(clock.now())
        owed = balances()
    start = ["/", "/clubs", "/api/v1/seasons", "/api/v1/interclubs/anon/icseries"]
    start += [f"/api/v1/interclubs/anon/icclub/{club}" for club in (ASTER, CEDAR, DUNE)]
    for name in (NAME, ended.NAME):
        parts = ("lists", "cards", "findings", "rulings", "fines", "movements", "matches", "teams", "clubs")
        start += [f"/api/v1/seasons/{name}/{part}" for part in parts]
    edition = re.compile(r"^(SEQUENCE|DTSTAMP|LAST-MODIFIED):.*|name=\"csrf_token\"[^>]*", re.MULTILINE)
    return {path: edition.sub("", text) for path, text in read_site(app, start, follow=follow).items()}, owed


@pytest.mark.slow
def test_the_public_site_and_the_balances_are_the_same_then_and_later(app, empty_app, at, tmp_path, printed_as_text):
    with app.app_context():
        eventful_league(at)
    at("2026-09-30T12:00")
    with app.app_context():
        tick(clock.now())
    move(app, empty_app, tmp_path)
    for moment, follow, pages in (("2026-09-30T12:00", True, 200), ("2026-10-09T12:00", False, 20)):
        at(moment)
        (old, owed), (new, still_owed) = outlook(app, follow), outlook(empty_app, follow)
        assert (len(old) > pages, new.keys(), still_owed) == (True, old.keys(), owed)
        assert not any("Cedar05" in text or "Newcomer" in text for path, text in new.items() if NAME in path)
        changed = {path: set(text.splitlines()) ^ set(new[path].splitlines()) for path, text in old.items()}
        assert {path: lines for path, lines in changed.items() if lines} == {}
