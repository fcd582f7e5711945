from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import select

from interclub.core import clock
from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.core.database import db
from interclub.core.users import ClubRow
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.models import EntryRow
from interclub.league.assessment import differences
from interclub.league.loading import load_season
from interclub.league.members.operations.players import Particulars, add_player
from interclub.league.members.operations.records import record_values
from interclub.league.models.listed import listed_by
from interclub.league.models.lists import DraftLine, current_lists, published_lists
from interclub.league.strength_lists.labels import access_text
from interclub.league.strength_lists.operations import additions, filing, loans, publishing
from interclub.league.strength_lists.queries import access_needs, club_list, editing, progress
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.people.models.standing import Attribute
from interclub.rules.league.lists import plays_from
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.site import Site
from interclub.seasons.models import SeasonClub, latest_season
from tests.support.bars import add_period, lapse
from tests.support.league import ASTER, BIRCH, CEDAR, actor, enter, findings, mail_to, match_of, prepare, titulars


@pytest.fixture
def season(league, at):
    at("2027-09-01T12:00")
    return prepare(with_teams=True)


def edited(season, club=ASTER, changes=None):
    """The editor's lines, with changes by player, and its version."""
    roll = ClubList(season, club)
    lines = [replace(line, **(changes or {}).get(line.player_id, {})) for line in editing.starting_lines(roll)]
    return lines, roll.state.version


def file(season, changes=None, club=ASTER, who="aster-club"):
    filing.file_list(actor(who), season, club, *edited(season, club, changes))


def correct(season, changes, club=ASTER, **options):
    filing.correct(actor("rtn"), season, club, *edited(season, club, changes), **{"club_error": False, **options})


def fines(season):
    rows = db.session.scalars(select(EntryRow).filter_by(season_id=season.id, club_id=ASTER).order_by(EntryRow.id))
    return [(row.kind.value, row.amount) for row in rows if "list" in row.kind.value]


def set_member(season, player, **values):
    today = season.rulebook.day_of(clock.now())
    record_values([(player, Attribute(name), today, value) for name, value in values.items()])
    db.session.commit()


def lists_with(season, player):
    """Filed, or as the editor starts."""
    return [
        club
        for club in (ASTER, BIRCH, CEDAR)
        if any(line.player_id == player and line.listed for line in edited(season, club)[0])
    ]


def test_the_proposal_is_legal_holds_the_affiliated_and_is_frozen_by_filing(season):
    for place in range(10110, 10120):
        set_member(season, str(place), national_rating=900 if place % 2 else None)
    add_period(actor("rtn"), season.name, "10121", lapse("2027-09-01"))
    file(season)
    set_member(season, "10101", national_rating=1700)
    file(season, {"10120": {"wheelchair": True}})
    filed = current_lists(season.id)[ASTER]
    assert (len(filed), filed[0].national_rating) == (20, 2180)
    assert [problem for problem in list_problems(load_season(season).season) if problem.club_id == ASTER] == []


def test_a_club_changes_its_list_until_midnight_and_then_only_the_rtn_does(season, at):
    file(season)
    at("2027-09-15T23:30")
    file(season, {"10121": {"listed": False}})
    at("2027-09-16T00:01")
    correct(season, {"10120": {"rating": "1790"}})
    with pytest.raises(UserError, match="only the RTN"):
        file(season, {"10119": {"listed": False}})
    assert fines(season) == []
    for rating in ("1791", "1792"):
        correct(season, {"10120": {"rating": rating}}, club_error=True, reason="A typing error.")
    assert fines(season) == [("corrected-list", 250)]
    assert "A typing error." in mail_to("aster-club")[-1].body
    filing.waive_correction_fine(actor("rtn"), season, ASTER)
    assert sum(amount for _, amount in fines(season)) == 0


def test_a_first_list_may_be_late_and_is_fined_once(season, at):
    at("2027-09-16T00:01")
    sent = edited(season)
    for _ in range(2):
        filing.file_list(actor("aster-club"), season, ASTER, *sent)
    assert fines(season) == [("late-list", 1000)]
    collecting, _ = progress.items(season, clock.now())
    assert (collecting.state, collecting.owing) == ("late", (102, 103, 104))


def test_the_unrated_maximum_is_the_seasons(season):
    season.overrides = {"lists": {"unrated_maximum": 1800}}
    set_member(season, "10121", national_rating=None)
    with pytest.raises(UserError, match="1801 is outside 1000–1800"):
        file(season, {"10121": {"rating": "1801"}})
    file(season, {"10121": {"rating": "1750"}})
    assert current_lists(season.id)[ASTER][-1].adjusted_rating == 1750


def test_a_faulty_or_stale_list_stores_nothing(season):
    for change, cause in (
        ({"rating": "2160"}, "another player has 2160"),
        ({"rating": "2²"}, "whole number"),
        ({"titular_of": ""}, "needs 8 titulars, and has 7"),
        ({"titular_of": "Birch 1"}, "no such team"),
        ({"place": "2"}, "wanted places"),
        ({"player_id": "10201"}, "another club's"),
    ):
        with pytest.raises(UserError, match=cause):
            file(season, {"10101": change})
    for who in ("aster-captain", "birch-club"):
        with pytest.raises(ForbiddenError):
            file(season, who=who)
    stale = edited(season)
    filing.save_draft(actor("aster-club"), season, ASTER, *edited(season, changes={"10101": {"rating": "x"}}))
    with pytest.raises(ConflictError):
        filing.file_list(actor("aster-club"), season, ASTER, *stale)
    assert current_lists(season.id) == {}


def test_a_club_with_too_few_players_files_those_it_has(season):
    off = {str(player): {"listed": False} for player in range(10115, 10122)}
    file(season, off)
    assert len(current_lists(season.id)[ASTER]) == 14


@pytest.mark.parametrize("filed", [(), (ASTER,), (BIRCH,), (ASTER, BIRCH)])
def test_a_lent_player_is_on_exactly_one_list_at_each_step(season, filed):
    for club in filed:
        file(season, club=club, who="rtn")
    loans.ask(actor("aster-club"), season, ASTER, "10203")
    assert lists_with(season, "10203") == [BIRCH]
    with pytest.raises(ForbiddenError):
        loans.agree(actor("aster-club"), season, ASTER, "10203")
    with pytest.raises(UserError, match="Another club"):
        loans.ask(actor("cedar-club"), season, CEDAR, "10203")
    loans.agree(actor("birch-club"), season, BIRCH, "10203")
    assert lists_with(season, "10203") == [ASTER]
    assert ClubList(season, ASTER).candidates()["10203"].lent_by == BIRCH
    assert [problem for problem in list_problems(load_season(season).season) if problem.club_id in filed] == []
    loans.undo(actor("aster-club" if filed else "birch-club"), season, ASTER if filed else BIRCH, "10203")
    assert lists_with(season, "10203") == [BIRCH]
    assert ClubList(season, BIRCH).candidates()["10203"].lent_by is None


def test_a_club_with_no_team_need_not_consent_and_a_final_list_stops_a_loan(season, at):
    db.session.add(ClubRow(id=105, name="Elm"))
    db.session.flush()
    db.session.add(SeasonClub(season_id=season.id, id=105, name="Elm", postcode="", list_corrected=False))
    set_member(season, "10321", club_id=105)
    assert loans.ask(actor("aster-club"), season, ASTER, "10321").agreed
    file(season)
    at("2027-09-16T00:01")
    with pytest.raises(UserError, match="final"):
        loans.undo(actor("aster-club"), season, ASTER, "10321")
    assert lists_with(season, "10321") == [ASTER]


def test_a_correction_after_play_first_shows_the_findings_that_change(league, at):
    season = latest_season()
    at("2026-09-27T20:00")
    enter("Aster 3", "1111", home=[*titulars("Aster 3")[:3], "10121"])
    assert findings() == [("Aster 3", 4, "unqualified")]
    with pytest.raises(UnconfirmedError) as unseen:
        correct(season, {"10121": {"listed": True}}, seen="")
    gone, new = unseen.value.facts.findings
    assert (len(gone), new, len(findings())) == (1, {}, 1)
    correct(season, {"10121": {"listed": True}}, seen=fingerprint(unseen.value.facts))
    assert (findings(), differences(season), fines(season)) == ([], [], [])
    assert len(published_lists(season.id)[ASTER]) == 21


def test_an_addition_is_filed_by_3_january_and_plays_once_published(league, at):
    season, club = latest_season(), actor("aster-club")
    for player, first in (("10122", date(2026, 10, 1)), ("10123", date(2026, 9, 1)), ("10124", date(2026, 9, 2))):
        add_player(actor("rtn"), season.name, int(player), ASTER, Particulars("New", "Bo", first_affiliated=first))
    at("2027-01-03T23:30")
    assert club_list.eligible(ClubList(season, ASTER), date(2027, 1, 3)) == ["10122", "10124"]
    with pytest.raises(UserError, match="must be unrated"):
        additions.add(club, season, ASTER, DraftLine("10121", "1780"))
    additions.add(club, season, ASTER, DraftLine("10122", "1100"))
    assert len(published_lists(season.id)[ASTER]) == 20
    at("2027-01-04T00:01")
    with pytest.raises(UserError, match="last day"):
        additions.add(club, season, ASTER, DraftLine("10124", "1090"))
    assert [publishing.publish(actor("rtn"), season) for _ in range(2)] == [1, 0]
    assert plays_from(load_season(season).season, published_lists(season.id)[ASTER][-1]) == date(2027, 1, 4)


def test_a_host_is_warned_of_its_visitors_needs_without_names(league, monkeypatch):
    match = match_of("Aster 1")
    assert access_needs.warnings(match) == []
    correct(latest_season(), {"10219": {"wheelchair": True}, "10220": {"visually_impaired": True}}, BIRCH)
    assert "check that the venue" in access_text(access_needs.warnings(match)[0], "Birch 1")
    monkeypatch.setattr(access_needs, "sites_of", lambda _: [Site(ASTER, "Attic", "1000", 8, False, ("Aster 1",))])
    assert [access_text(need, "Birch 1") for need in access_needs.warnings(match)] == [
        "Birch 1 may bring a wheelchair user, and the venue is not accessible.",
        "Birch 1 may bring a visually impaired player.",
    ]


def test_a_player_is_found_on_a_current_list_only(season):
    file(season)
    first, *_others, last = (entry.player_id for entry in current_lists(season.id)[ASTER])
    assert listed_by(season.id, {first, last, first[:-1], "(.*"}) == {(first, ASTER), (last, ASTER)}
    file(season, {last: {"listed": False}})
    assert listed_by(season.id, {last}) == set()
