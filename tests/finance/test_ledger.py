from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import ForbiddenError, UserError
from interclub.finance import labels
from interclub.finance.models import balances
from interclub.finance.operations import ledger
from interclub.league.assessment import reassess
from interclub.league.season_folder.formats.reading import read_season
from interclub.league.season_folder.formats.writing import write_season
from interclub.league.season_folder.operations import seasons
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.codes import Code
from interclub.rules.league.ledger import EntryKind, LedgerEntry
from interclub.rules.league.offences.base import FineKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.finance.books import FEES, balance, entries_of, import_file, issue, issue_counted, pay, reverse, rule
from tests.support.apps import at_once, new_app
from tests.support.league import ASTER, BIRCH, CEDAR, DUNE, actor, brussels, enter, small_season


@pytest.fixture
def fined(league, at):
    """Aster 1 left board 1 empty at home, unannounced, and ruling 1 upheld that."""
    at("2026-09-27T19:00")
    enter("Aster 1", "-1111111")
    return rule(RulingKind.UPHOLD, "Aster 1", board=1, code=Code.BOARD_FORFEIT)


def test_every_kind_of_fine_is_a_kind_of_entry():
    assert {kind.value for kind in FineKind} < {kind.value for kind in EntryKind}


def test_each_team_owes_its_divisions_entry_fee(league):
    assert balances() == {ASTER: FEES, BIRCH: FEES, CEDAR: 30500, DUNE: 30500}


def test_a_list_is_late_from_midnight_after_its_last_day_and_a_corrected_one_is_fined_too(empty_app, at):
    season = small_season()
    clubs = {
        ASTER: replace(season.clubs[ASTER], list_filed_at=brussels("2026-09-10T23:59:59")),
        BIRCH: replace(season.clubs[BIRCH], list_filed_at=brussels("2026-09-11T00:00"), list_corrected=True),
    }
    with empty_app.app_context():
        seasons.import_season(SYSTEM, replace(season, clubs=season.clubs | clubs, lists_due=date(2026, 9, 10)))
        assert balances([ASTER, BIRCH]) == {ASTER: FEES, BIRCH: FEES + 1000 + 250}


def test_a_fine_and_its_compensation_name_their_board_article_and_ruling(fined):
    (fine,), (share,) = entries_of(ASTER), entries_of(BIRCH)
    assert (fine.amount, fine.ruling, labels.grounds(fine)) == (15000, 1, "Aster 1, round 1, board 1, art. 35.b")
    assert (share.amount, share.ruling, share.kind, share.team) == (-7500, 1, EntryKind.COMPENSATION, "Birch 1")


def test_reversing_a_paid_fine_leaves_a_credit(fined):
    pay(ASTER, FEES + 15000)
    reversal = reverse(fined)
    assert (balance(ASTER), balance(BIRCH)) == (-15000, FEES)
    assert labels.title(entries_of(ASTER)[-1]) == "Taken back: Board forfeit"
    assert [(entries_of(club)[-1].ruling, entries_of(club)[-1].undone_by) for club in (ASTER, BIRCH)] == [
        (fined, reversal)
    ] * 2


def test_a_dismissal_is_named_on_what_it_takes_back(fined):
    dismissal = rule(RulingKind.DISMISS, "Aster 1", board=1)
    assert [entries_of(club)[-1].undone_by for club in (ASTER, BIRCH)] == [dismissal, dismissal]


def test_an_amended_fine_posts_only_the_difference(fined):
    rule(RulingKind.UPHOLD, "Aster 1", board=1, code=Code.BOARD_FORFEIT, amount=10000)
    assert [(entry.amount, entry.ruling) for entry in entries_of(ASTER)] == [(15000, 1), (-5000, 2)]


def test_a_corrected_card_takes_its_fine_back_and_another_match_leaves_it_alone(fined):
    enter("Cedar 1", "11111111")
    enter("Aster 2", "1111")
    assert len(entries_of(ASTER)) == 1
    enter("Birch 1", "01111111")
    assert (balance(ASTER), balance(BIRCH), seasons.verify()) == (FEES, FEES, [])


def test_two_fines_on_one_team_and_round_each_keep_their_ruling(league):
    first, second = (rule(RulingKind.FINE, "Aster 1", amount=amount) for amount in (2000, 3000))
    reverse(first)
    assert [(entry.amount, entry.ruling) for entry in entries_of(ASTER)] == [(2000, first), (3000, second), (-2000, 1)]


def test_verify_names_what_the_ledger_lacks(league):
    with writing(SYSTEM) as write:
        ledger.post(write, LedgerEntry(ASTER, EntryKind.LATE_LIST, 1000, write.now))
    assert seasons.verify() == ["2026-27: ledger of club 101: -€10.00 to post for late-list"]


def test_prizes_are_posted_once_and_follow_a_new_ranking(league):
    for prizes in ({"Aster 1": 110000}, {"Aster 1": 110000}, {"Cedar 1": 110000}):
        with writing(SYSTEM) as write:
            ledger.settle_prizes(write, latest_season(), prizes)
            reassess(write, latest_season())
    assert [entry.amount for entry in entries_of(ASTER) + entries_of(CEDAR)] == [-110000, 110000, -110000]


@pytest.mark.parametrize("sql", ["UPDATE {} SET amount = 0", "DELETE FROM {}"])
@pytest.mark.parametrize("table", ["ledger", "statement"])
def test_the_database_refuses_to_alter_a_row(league, table, sql):
    issue(ASTER)
    with pytest.raises(IntegrityError, match="append-only"):
        db.session.execute(text(sql.format(table)))


def test_a_form_is_entered_once_but_two_equal_payments_are_both_kept(app):
    assert at_once(app, *[lambda: pay(ASTER, 1000, form="one")] * 2) == [None, None]
    with app.app_context():
        pay(ASTER, 1000, form="another")
        assert balance(ASTER) == FEES - 2000


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ((EntryKind.DUES, 100, " "), "Give a reason"),
        ((EntryKind.REFUND, -100, "Why"), "more than zero"),
        ((EntryKind.PRIZE, 100, "Why"), "follow from the season"),
        ((EntryKind.PAYMENT, 100, "", date(2026, 9, 26)), "today or earlier"),
    ],
)
def test_a_faulty_entry_is_refused(league, values, cause):
    with pytest.raises(UserError, match=cause):
        ledger.enter(actor("treasurer"), ASTER, *values)
    assert entries_of(ASTER) == []


def test_only_the_treasurer_enters(league):
    with pytest.raises(ForbiddenError):
        ledger.enter(actor("rtn"), ASTER, EntryKind.CREDIT, 100, "Why")


def test_the_treasurer_cancels_an_own_entry_once_and_never_a_fine(fined):
    ledger.enter(actor("treasurer"), ASTER, EntryKind.DEPOSIT, 25000, "Appeal against ruling 1")
    fine, deposit = entries_of(ASTER)
    for _ in range(2):
        ledger.cancel(actor("treasurer"), deposit.number, "The appeal was won.")
    assert [entry.amount for entry in entries_of(ASTER)] == [15000, 25000, -25000]
    with pytest.raises(UserError, match="follows from the season"):
        ledger.cancel(actor("treasurer"), fine.number, "Too much.")


@pytest.fixture
def folder(fined, tmp_path):
    """An export with each kind of record."""
    pay(ASTER, 5000, paid_on=date(2026, 9, 26), form="one")
    ledger.cancel(actor("treasurer"), entries_of(ASTER)[-1].number, "=Not; theirs")
    reverse(rule(RulingKind.FINE, "Aster 1", amount=2000))
    issue_counted(ASTER)
    issue(BIRCH)
    import_file("27/09/2026;10,00;Aster;+++202/6000/00192+++")
    write_season(seasons.stored_season(), tmp_path / "export")
    return tmp_path / "export"


def test_an_exported_ledger_comes_back_whole_and_is_not_posted_again(folder, tmp_path):
    before, owed = seasons.stored_season(), balances()
    assert owed[ASTER] == FEES + 15000 - 1000
    with new_app(tmp_path / "other") as other, other.app_context():
        seasons.import_season(SYSTEM, read_season(folder))
        assert (seasons.stored_season().ledger, balances(), seasons.verify()) == (before.ledger, owed, [])


def test_a_season_that_is_over_but_brings_its_ledger_keeps_its_debts(folder, tmp_path, at):
    at("2028-01-01T12:00")
    tick(clock.now())
    owed = balances()
    with new_app(tmp_path / "other") as other, other.app_context():
        assert not seasons.import_season(SYSTEM, read_season(folder)).archived
        assert (balances(), seasons.verify()) == (owed, [])


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("ledger", ",101,payment,50.00", ",101,payment,40.00", "with the opposite amount"),
        ("ledger", ",103,entry-fee", ",104,entry-fee", "must be a team of this club"),
        ("ledger", ",103,entry-fee", ",999,entry-fee", "is no club of this season"),
        ("statements", "2026-0001,", "2026-0001,9", "is no entry of the ledger"),
    ],
)
def test_an_impossible_ledger_is_refused(folder, file, old, new, cause):
    path = folder / f"{file}.csv"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        read_season(folder)
