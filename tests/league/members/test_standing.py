"""A person's standing is dated, and the league, the events and the rating read the same one."""

from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import delete

from interclub.core.actor import SYSTEM
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.database import db
from interclub.errors import ConflictError, UserError
from interclub.events import models as events_models
from interclub.events.models import EventRow, load_event
from interclub.events.operations import configuring, entrants, entries, results, rounds
from interclub.events.queries import roster
from interclub.events.queries.rounds import Cell
from interclub.finance.models import balances
from interclub.league.loading import load_season
from interclub.league.matchday.operations.cards import save_card
from interclub.league.members.operations import clubs, periods, players, records
from interclub.league.members.operations.players import Particulars
from interclub.league.members.queries import register as members_register
from interclub.league.members.queries.comparing import Topic
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.rulings.operations import rulings
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.league.season_setup import operations as season_setup_operations
from interclub.league.season_setup.queries.proposals import from_season
from interclub.league.strength_lists.operations import loans
from interclub.league.strength_lists.queries import club_list, editing
from interclub.league.strength_lists.queries.club_list import ClubList, departures
from interclub.people.formats.member_list import ListedMember
from interclub.people.models.standing import Attribute, DatedValue
from interclub.people.queries.standing import season_affiliations, season_standings, standings
from interclub.rating.operations import starting
from interclub.rating.queries import register
from interclub.rules.common.bars import BarKind, barred
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import any_season_named
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.league.members.files import apply, as_csv, preview, take_in
from tests.support import league as small
from tests.support.bars import add_period, lapse, suspension
from tests.support.desk import decide, measure
from tests.support.league import ASTER, BIRCH, CEDAR, DATES, actor, brussels, enter, mail_to, prepare, small_season

pytestmark = pytest.mark.usefixtures("league")
NOW, NEXT, ANN = "2026-27", "2027-28", "10101"
COLUMNS = ("IdNumber", "Name", "Club", "Affiliated", "Elo")


def listing(club=ASTER, affiliated=1, rating=2180):
    return as_csv([(ANN, "Aster01, Ann", club, affiliated, rating)], COLUMNS)


def standing(day, person=ANN):
    return standings(date.fromisoformat(day), [person])[person]


def unqualified(season=NOW):
    rows = findings_where(FindingRow.code == Code.UNQUALIFIED, FindingRow.season_id == any_season_named(season).id)
    return [(row.round, row.status.value) for row in rows]


def with_ann(season, **values):
    return replace(season, players={**season.players, ANN: replace(season.players[ANN], **values)})


def shifted(name, weeks):
    return small_season(name, tuple(day + timedelta(weeks=weeks) for day in DATES))


def play_first_round(name):
    match = matches_where(MatchRow.season_id == any_season_named(name).id, MatchRow.round == 1)
    match = next(one for one in match if one.home.name == "Aster 1")
    save_card(actor("aster-captain"), match.id, Side.HOME, small.entries(match, "11111111"), 0)


def loaded(event_id):
    return load_event(db.session.get(EventRow, event_id))


@pytest.fixture
def upheld(league, at):
    """Ann lapsed on the Friday, played round 1, and the RTN has upheld that."""
    take_in(listing(affiliated=0))
    at("2026-09-27T19:00")
    enter("Aster 1", "11111111")
    decide(RulingKind.UPHOLD, Code.UNQUALIFIED)


@pytest.mark.usefixtures("upheld")
@pytest.mark.parametrize(("moment", "last"), [("2026-10-05T10:00", "2026-10-04"), ("2026-09-27T22:00", "2026-09-27")])
def test_a_renewal_starts_on_the_day_of_the_import_and_undoes_no_ruling(at, moment, last):
    owed = balances()
    at(moment)
    take_in(listing())
    assert (unqualified(), balances(), members_register.periods_of(ANN)) == (
        [(1, "upheld")],
        owed,
        (lapse("2026-09-26", last),),
    )
    assert preview(listing()).comparison.changes == []
    at("2026-10-11T19:00")
    enter("Aster 1", "11111111", 2)
    assert (unqualified(), verify()) == ([(1, "upheld")], [])


def test_a_lapse_that_a_second_list_takes_back_the_same_day_leaves_nothing():
    take_in(listing(club=""))
    take_in(listing())
    assert (members_register.periods_of(ANN), standing("2026-09-27").club_id) == ((), ASTER)


@pytest.mark.usefixtures("upheld")
def test_only_the_rtn_removes_a_lapse_that_it_ruled_on_and_sees_the_effect_first():
    mistake, owed = lapse("2026-09-26"), balances()[ASTER]
    with pytest.raises(UserError, match="Only the RTN"):
        periods.correct_period(actor("ratings"), NOW, ANN, mistake, None)
    with pytest.raises(UnconfirmedError) as shown:
        periods.correct_period(actor("rtn"), NOW, ANN, mistake, None, seen="")
    assert (shown.value.facts.effects[NOW].owed[ASTER], unqualified()) == (-12500, [(1, "upheld")])
    periods.correct_period(actor("rtn"), NOW, ANN, mistake, None, seen=fingerprint(shown.value.facts))
    assert (unqualified(), balances()[ASTER], verify()) == ([], owed - 12500, [])
    with pytest.raises(ConflictError, match="changed meanwhile"):
        periods.correct_period(actor("rtn"), NOW, ANN, mistake, None)


@pytest.mark.usefixtures("upheld")
def test_no_correction_changes_a_closed_season(at):
    prepare()
    any_season_named(NOW).closed_at = brussels("2026-09-27T19:00")
    db.session.commit()
    with pytest.raises(UserError, match="2026-27, which is closed"):
        periods.correct_period(actor("rtn"), NEXT, ANN, lapse("2026-09-26"), None)
    periods.correct_period(actor("rtn"), NEXT, ANN, lapse("2026-09-26"), lapse("2026-09-26", "2026-12-31"))
    assert (unqualified(), verify()) == ([(1, "upheld")], [])


@pytest.mark.parametrize("bad", [suspension(None, "2026-10-01"), suspension("2026-10-02", "2026-10-01"), lapse()])
def test_a_period_needs_a_first_day_that_is_not_after_its_last(bad):
    with pytest.raises(UserError, match=r"first day|ends before"):
        add_period(actor("rtn"), NOW, ANN, bad)


def test_a_member_who_joins_the_running_season_is_known_to_the_next_to_events_and_to_the_rating():
    coming = prepare()
    clubs.add_club(actor("rtn"), NOW, 700, "Elm")
    players.add_player(actor("ratings"), NOW, 77, 700, Particulars("Late", "Bo", 1500))
    assert [(one.club, one.national_rating) for one in roster.search("late")[0]] == [("Elm", 1500)]
    assert register.profiles(date(2026, 10, 1))["77"].affiliated
    assert load_season(coming).season.players["77"].club_id == 700


def test_a_transfer_for_the_coming_season_changes_the_club_on_1_august(at):
    prepare()
    at("2027-07-01T12:00")
    players.transfer(actor("ratings"), NEXT, ANN, BIRCH)
    assert [standing(day).club_id for day in ("2027-07-31", "2027-08-01")] == [ASTER, BIRCH]


@pytest.mark.parametrize("folder_has_club", [True, False])
def test_clubs_and_bars_are_the_same_when_read_without_the_ratings(at, folder_has_club):
    prepare()
    at("2027-07-01T12:00")
    players.transfer(actor("ratings"), NEXT, ANN, BIRCH)
    if not folder_has_club:
        given = (DatedValue.person_id == ANN, DatedValue.attribute == Attribute.CLUB, DatedValue.source_id.is_not(None))
        db.session.execute(delete(DatedValue).where(*given))
    for season, club in ((NOW, ASTER if folder_has_club else None), (NEXT, BIRCH)):
        short, whole = (read(any_season_named(season)) for read in (season_affiliations, season_standings))
        assert short[ANN].club_id == club
        assert all((one.club_id, one.bars) == (short[key].club_id, short[key].bars) for key, one in whole.items())


def test_the_rating_is_the_published_lists_until_an_officer_gives_another(at):
    starting.start(SYSTEM, date(2026, 10, 1), [ListedMember(ANN, {"national_rating": 2222}, True)])
    assert [standing(day).national_rating for day in ("2026-09-30", "2026-10-01")] == [2180, 2222]
    at("2026-10-05T10:00")
    take_in(listing(rating=2180))
    assert standing("2026-10-05").national_rating == 2222
    records.record_values([(ANN, Attribute.NATIONAL_RATING, date(2026, 10, 5), 2300)])
    db.session.commit()
    take_in(listing(rating=2100))
    assert [standing(day).national_rating for day in ("2026-10-04", "2026-10-05")] == [2222, 2300]
    assert stored_season().lists[ASTER][0].national_rating == 2180


@pytest.mark.parametrize(("given", "then"), [(2100, 2100), (0, None)])
def test_a_member_list_displaces_a_published_list_only_once_two_are_overdue(at, given, then):
    starting.start(SYSTEM, date(2026, 10, 1), [ListedMember(ANN, {"national_rating": 2222}, True)])
    at("2026-10-05T10:00")
    seen = preview(listing(rating=given))
    assert [len(seen.comparison.topics[one]) for one in (Topic.RATING, Topic.RATING_KEPT)] == [0, 1]
    apply(seen)
    assert [standing(day).national_rating for day in ("2026-10-05", "2027-03-31", "2027-04-01")] == [2222, 2222, then]


def test_a_list_that_is_published_late_comes_before_a_member_list_since_its_date(at):
    at("2026-10-05T10:00")
    take_in(listing(rating=2100))
    starting.start(SYSTEM, date(2026, 10, 1), [ListedMember(ANN, {"national_rating": 2222}, True)])
    assert standing("2026-10-05").national_rating == 2222


def test_the_rating_goes_by_the_leagues_day(at):
    at("2026-10-01T00:30")
    assert starting.start(SYSTEM, date(2027, 1, 1), [ListedMember(ANN, {"national_rating": 2222}, True)]) == 1


def test_a_suspension_by_ruling_bars_only_the_events_that_give_a_national_title():
    measure(RulingKind.SUSPEND, "Aster 1", player_id=ANN, first_day=DATES[0], last_day=date(2028, 1, 1))

    def event(club_id, titles):
        one = new_event(0, system="swiss", rounds=3, honours={"titles": titles})
        return stored(replace(one, dates=(date(2026, 10, 3),)), club_id)

    with pytest.raises(UserError, match="Ann Aster01 may not play"):
        entries.enter_members(SYSTEM, event(None, True), [ANN])
    assert [entries.enter_members(SYSTEM, one, [ANN]) for one in (event(None, False), event(ASTER, True))] == [1, 1]


def test_an_event_seeds_on_the_list_in_force_unless_its_organiser_gave_a_rating():
    event_id = stored(replace(new_event(0, system="swiss", rounds=3), dates=(date(2026, 10, 3),)))
    entries.enter_members(SYSTEM, event_id, [ANN, "10102"])
    second = next(one for one in loaded(event_id).players.values() if one.person_id == "10102")
    entrants.edit_player(SYSTEM, event_id, second.id, national_rating=1999)
    listed = [ListedMember(number, {"national_rating": 2222}, True) for number in (ANN, "10102", "10103")]
    starting.start(SYSTEM, date(2026, 10, 1), listed)
    entries.enter_members(SYSTEM, event_id, ["10103"])
    assert [one.national_rating for one in loaded(event_id).players.values()] == [2222, 1999, 2222]


def test_an_unpaired_event_follows_a_list_that_is_replaced_and_a_change_of_its_date():
    event_id = stored(replace(new_event(0, system="swiss", rounds=3), dates=(date(2026, 10, 3),)))
    entries.enter_members(SYSTEM, event_id, [ANN])
    for rating in (1222, 2222):
        starting.start(SYSTEM, date(2026, 10, 1), [ListedMember(ANN, {"national_rating": rating}, True)])
        assert [one.national_rating for one in loaded(event_id).players.values()] == [rating]
    configuring.configure(SYSTEM, event_id, name="Open", place="", dates=[date(2026, 9, 30)], settings={})
    assert [one.national_rating for one in loaded(event_id).players.values()] == [2180]


def test_a_suspension_by_ruling_lasts_into_the_next_season_until_it_is_reversed(at):
    import_season(SYSTEM, shifted("spring", 3))
    number = measure(RulingKind.SUSPEND, "Aster 1", player_id=ANN, first_day=DATES[0], last_day=date(2028, 1, 1))
    assert barred(standing("2027-12-31").bars, date(2027, 12, 31)) is BarKind.SUSPENSION
    assert load_season(prepare()).season.players[ANN].bars == (suspension(DATES[0], "2028-01-01"),)
    at("2026-10-18T19:00")
    play_first_round("spring")
    assert unqualified("spring") == [(1, "open")]
    rulings.reverse(actor("rtn"), any_season_named(NOW), number, "A mistake.")
    assert (unqualified("spring"), standing("2027-12-31").bars, verify()) == ([], (), [])


@pytest.mark.parametrize("weeks", [-104, -52, 0, 52])
def test_importing_a_season_changes_no_other_seasons_findings(at, weeks):
    at("2026-09-27T19:00")
    enter("Aster 1", "11111111")
    other = with_ann(shifted("other", weeks), bars=(lapse("2020-01-01"), suspension("2020-01-01")), club_id=BIRCH)
    days = {"player_id": ANN, "first_day": date(2020, 1, 1), "last_day": date(2030, 1, 1)}
    ruling = Ruling(1, RulingKind.SUSPEND, brussels("2020-01-01T10:00"), 1, "Aster 1", "Why not.", **days)
    import_season(SYSTEM, replace(other, rulings=(ruling,)))
    assert (unqualified(), verify(), stored_season("other").players) == ([], [], other.players)
    ann = stored_season(NOW).players[ANN]
    assert (ann.club_id, ann.bars) == (ASTER, (suspension("2026-09-28", "2030-01-01"),))


def test_an_archived_season_is_judged_by_its_folder_alone():
    add_period(SYSTEM, NOW, ANN, suspension("2020-01-01"))
    old = shifted("old", -104)
    import_season(SYSTEM, old)
    assert stored_season("old").players == old.players


def test_a_folder_carries_every_period(tmp_path):
    bars = (
        lapse("2026-01-01", "2026-02-01"),
        suspension("2026-03-01", "2026-04-01"),
        suspension("2026-10-01"),
        lapse("2026-11-01"),
    )
    for bar in bars:
        add_period(SYSTEM, NOW, ANN, bar)
    write_season(stored_season(), tmp_path / "out")
    assert read_season(tmp_path / "out").players[ANN].bars == bars
    assert "2026-10-31,2026-03-01,2026-04-01" in (tmp_path / "out" / "players.csv").read_text()


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_no_event_takes_a_suspended_member_but_an_open_one_takes_a_lapsed_one(system):
    add_period(SYSTEM, NOW, ANN, suspension("2026-09-01"))
    add_period(SYSTEM, NOW, "10102", lapse("2026-09-01"))
    event_id = stored(new_event(0, system=system, rounds=3))
    with pytest.raises(UserError, match="Ann Aster01 may not play"):
        entries.enter_members(SYSTEM, event_id, [ANN])
    assert entries.enter_members(SYSTEM, event_id, ["10102"]) == 1


def four_entered():
    event_id = stored(new_event(0, system="swiss", rounds=3))
    entries.enter_members(SYSTEM, event_id, [ANN, "10102", "10103", "10104"])
    return event_id, loaded(event_id).entrants[0].id


def test_a_member_who_is_suspended_after_entering_is_not_paired():
    event_id, ann = four_entered()
    rounds.pair(SYSTEM, event_id)
    add_period(SYSTEM, NOW, ANN, suspension("2026-09-01"))
    with pytest.raises(UserError, match="Ann Aster01 may not play"):
        rounds.publish(SYSTEM, event_id, 1)
    rounds.undo(SYSTEM, event_id, 1)
    with pytest.raises(UserError, match="Mark them absent"):
        rounds.pair(SYSTEM, event_id)
    entrants.withdraw(SYSTEM, event_id, ann)
    assert rounds.pair(SYSTEM, event_id) == 1


def test_a_member_who_is_suspended_after_the_pairing_can_only_lose_by_forfeit():
    event_id, ann = four_entered()
    rounds.publish(SYSTEM, event_id, rounds.pair(SYSTEM, event_id))
    add_period(SYSTEM, NOW, ANN, suspension("2026-09-01"))
    pair = next(one.entrants for one in loaded(event_id).rounds[0].pairings if ann in one.entrants)
    cell, forfeit = Cell(events_models.CellPart.RESULT, pair, 1), ("0-1F", "1-0F")[pair.index(ann)]
    saved = [results.enter(SYSTEM, event_id, 1, [results.Edit(cell, "", typed)]) for typed in ("1/2-1/2", forfeit)]
    assert [(one.changed, len(one.refused)) for one in saved] == [(0, 1), (1, 0)]


def proposed(season):
    return {line.player_id for line in editing.starting_lines(ClubList(season, ASTER)) if line.listed}


def test_an_emptied_club_cell_is_shown_and_ends_the_membership():
    coming, seen = prepare(with_teams=True), preview(listing(club="", affiliated=""), NEXT)
    assert [change.id for change in seen.comparison.topics[Topic.NO_CLUB]] == [ANN]
    apply(seen, NEXT)
    assert (ANN in proposed(coming), stored_season().players[ANN].bars) == (False, (lapse("2026-09-26"),))
    assert preview(listing(club="", affiliated=""), NEXT).comparison.changes == []
    take_in(listing(affiliated=""), NEXT)
    assert ANN in proposed(coming)


def test_removing_a_mistaken_end_gives_the_member_back_to_the_club():
    take_in(listing(club=""))
    coming = season_setup_operations.create(actor("rtn"), from_season(any_season_named(NOW)))
    periods.correct_period(actor("ratings"), NOW, ANN, lapse("2026-09-26"), None)
    assert standing("2026-09-27").is_affiliated(DATES[0])
    assert load_season(coming).season.players[ANN].club_id == ASTER


@pytest.mark.parametrize(("full", "left"), [(False, 21), (True, 1)])
def test_only_a_full_list_ends_those_who_are_not_on_it(full, left):
    coming = prepare(with_teams=True)
    apply(preview(listing(), NEXT), NEXT, full=full)
    assert (len(proposed(coming)), verify()) == (left, [])


@pytest.mark.parametrize("first_list", ["2026-08-20T10:00", "2026-10-20T10:00"])
def test_only_a_member_whom_an_earlier_list_lacked_is_a_january_addition(at, first_list):
    rows = [(501, "Old, Hand", ASTER, 1, 0), (502, "New, Comer", ASTER, 1, 0)]
    at(first_list)
    take_in(as_csv(rows[:1], COLUMNS))
    at("2026-12-20T10:00")
    take_in(as_csv(rows, COLUMNS))
    assert club_list.eligible(ClubList(any_season_named(NOW), ASTER), date(2026, 12, 20)) == ["502"]
    players.edit_player(SYSTEM, NOW, "501", Particulars("Old", "Hand", first_affiliated=date(2026, 10, 1)))
    assert club_list.eligible(ClubList(any_season_named(NOW), ASTER), date(2026, 12, 20)) == ["501", "502"]


def test_a_transfer_flags_a_filed_titular():
    players.transfer(actor("rtn"), NOW, ANN, BIRCH, "Moved house")
    filed = stored_season().lists
    assert {club: own for club, own in departures(any_season_named(NOW), filed).items() if own} == {
        ASTER: {filed[ASTER][0]: BIRCH}
    }
    assert all("still a titular of Aster 1" in mail_to(name)[-1].body for name in ("aster-club", "rtn"))


def test_a_player_on_two_lists_has_left_the_club_that_is_not_theirs():
    entry = stored_season().lists[ASTER][0]
    for order in ((ASTER, BIRCH), (BIRCH, ASTER)):
        assert departures(any_season_named(NOW), dict.fromkeys(order, (entry,))) == {ASTER: {}, BIRCH: {entry: ASTER}}


def test_a_list_that_moves_a_player_ends_the_request_to_the_old_club(at):
    coming = prepare(with_teams=True)
    at("2027-08-10T12:00")
    loans.ask(actor("birch-club"), coming, BIRCH, ANN)
    take_in(listing(club=CEDAR), NEXT)
    assert club_list.loans_of(coming, BIRCH) == []


@pytest.mark.parametrize("season", [NOW, NEXT])
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_member_who_was_ended_by_mistake_gets_the_coming_transfer_back(at, season, by_hand):
    prepare()
    at("2027-07-01T12:00")
    players.transfer(actor("ratings"), NEXT, ANN, BIRCH)
    take_in(listing(club=""), season)
    assert standing("2027-08-01").club_id is None
    if by_hand:
        periods.correct_period(actor("ratings"), season, ANN, lapse("2027-07-02"), None)
    else:
        take_in(listing(), season)
    assert [standing(day).club_id for day in ("2027-07-31", "2027-08-01")] == [ASTER, BIRCH]


def test_the_players_page_says_which_period_does_not_count_in_its_season(browser):
    import_season(SYSTEM, with_ann(shifted("other", 52), bars=(lapse("2026-01-01"),)))
    pages = [browser("rtn").page(f"/members/{name}/player/{ANN}") for name in (NOW, "other")]
    assert ["Does not count in season" in one.select_one("#periods").text for one in pages] == [True, False]
