from dataclasses import replace

import pytest

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.models import balances
from interclub.finance.operations import statements
from interclub.league.closing.models import decisions_of
from interclub.league.closing.operations import seasons
from interclub.league.entries.models import site_rows, sites_of, wishes_of
from interclub.league.entries.operations import venues, wishes
from interclub.league.entries.operations.closing import close_entries, record_lot
from interclub.league.entries.queries import progress
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.entries.queries.club import EntryTerms, entry_of
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.formats.entries import postcode
from interclub.league.season_folder.operations.seasons import import_season, stored_season
from interclub.rules.league.decision import DecisionKind, Reason, is_final, published, step_downs
from interclub.rules.league.entry import Allowance, Flaw, Request, flaws, new_teams
from interclub.rules.league.season import Series
from interclub.rules.league.site import Site, Wish, WishKind
from interclub.seasons.models import Stage, season_named, teams_of
from tests.league.entries.entering import JULY, all_return, divisions, next_season, outlook, send
from tests.support import ended
from tests.support.league import ASTER, BIRCH, CEDAR, DUNE, actor, brussels, mail_to, prepare, small_season

HALL = Site(ASTER, "Aster Hall, Main Street 1", "1000", 16, True)
ATTIC = Site(ASTER, "The Attic", "1050", 4, False, latitude=50.8, longitude=-0.00001)


@pytest.fixture
def season(league, at):
    """After a closed season, from which Dune 1 and Birch 1 go down, and Birch 2 and Birch 3 cannot both go up."""
    ended.add_ended(level=frozenset())
    ended.close()
    at(JULY)
    return next_season(ended.NAME)


@pytest.fixture
def first(league, at):
    at(JULY)
    return next_season(None)


def test_a_team_that_is_not_entered_again_leaves_a_vacancy_and_both_seasons_agree(season):
    owed = balances()[ASTER]
    all_return(season)
    assert {seat.placing.team for seat in outlook(season).seats if seat.team.division == 1}.isdisjoint({"Aster 2"})
    send(season, ASTER, "Aster 2", "Aster 3", new=[5])
    close_entries(actor("rtn"), season, fingerprint(outlook(season).terms))
    last = season_named(ended.NAME)
    placings = {placing.team: placing for placing in published(decisions_of(last)).placings}
    assert (placings["Aster 1"].reason, placings["Aster 2"].to_division) == (Reason.WITHDRAWN, 1)
    assert is_final(decisions_of(last))
    now = {team.line: team.series.division for team in teams_of(season).values()}
    assert {name: now.get(team.line) for name, team in teams_of(last).items()} == {
        name: placing.to_division for name, placing in placings.items()
    }
    assert [teams_of(season)[f"Aster {n}"].line for n in (1, 2, 3)] == ["101-2", "101-3", "101-2027-28+1"]
    assert balances()[ASTER] - owed == 30500 + 8000 + 3000
    assert "Aster 3 plays in division V, for a fee of €30" in mail_to("aster-club")[-1].body
    with pytest.raises(ConflictError, match="are closed"):
        close_entries(actor("rtn"), season)


def test_a_step_down_is_recorded_even_if_the_movements_were_made_final_early(season):
    last = season_named(ended.NAME)
    seasons.finalise(SYSTEM, last)
    all_return(season)
    send(season, CEDAR, ("Cedar 1", 3))
    close_entries(actor("rtn"), season)
    assert divisions(season)["Cedar 1"] == 3
    assert [(one.team, one.division) for one in step_downs(decisions_of(last))] == [("Cedar 1", 3)]
    assert is_final(decisions_of(last))


def test_an_entry_keeps_to_the_clubs_places_and_to_the_window(season, at):
    for teams, new, cause in (
        (["Birch 2"], [], "has no place"),
        ([("Aster 2", 1)], [], "only step down"),
        (["Aster 1", "Aster 1"], [], "twice"),
        ([], [4], "starts in division V"),
    ):
        with pytest.raises(UserError, match=cause):
            send(season, ASTER, *teams, new=new)
    for outsider in ("aster-captain", "birch-club"):
        with pytest.raises(ForbiddenError):
            send(season, ASTER, "Aster 1", by=outsider)
    for moment, cause in (("2027-06-30T23:59", "Entries open"), ("2027-08-01T00:00", "last day")):
        at(moment)
        with pytest.raises(UserError, match=cause):
            send(season, ASTER, "Aster 1")
    send(season, DUNE, "Dune 1", by="rtn")
    assert progress.items(season, brussels("2027-08-01T00:00"))[0].owing == (ASTER, BIRCH, CEDAR)
    at("2027-07-31T23:59")
    allowance = Allowances.load(season, clock.now()).of(ASTER)
    first, other = (fingerprint(EntryTerms.of(allowance, [Request(team)], None)) for team in ("Aster 1", "Aster 2"))
    send(season, ASTER, "Aster 1", seen=first)
    send(season, ASTER, "Aster 1", seen=first)
    assert entry_of(season, ASTER).revision == 1
    with pytest.raises(ConflictError):
        send(season, ASTER, "Aster 2", seen=other)


def test_the_limit_after_a_forfeit_counts_new_teams_too():
    allowance = Allowance(small_season().rulebook, {}, cap=1)
    assert [[flaw for flaw, _ in flaws(allowance, new_teams([5] * n))] for n in (1, 2)] == [[], [Flaw.OVER_CAP]]


def test_a_club_in_debt_is_entered_only_by_the_rtn_with_a_reason(league, at):
    statements.set_payee(SYSTEM, "Federation", "BE68 5390 0754 7034", 30)
    statements.issue(SYSTEM, ASTER)
    at(JULY)
    season = prepare()
    with pytest.raises(UserError, match=r"owes .*art\. 3\.a"):
        send(season, ASTER, "Aster 1", waiver="Please")
    with pytest.raises(UserError, match="give a reason"):
        send(season, ASTER, "Aster 1", by="rtn")
    send(season, ASTER, "Aster 1", by="rtn", waiver="Paid in cash")
    assert entry_of(season, ASTER).waiver == "Paid in cash"


def test_a_running_season_gives_provisional_places_and_blocks_closing(league, at):
    at(JULY)
    season = prepare()
    all_return(season)
    with pytest.raises(UserError, match="2026-27 is still running"):
        close_entries(actor("rtn"), season)
    assert (season.stage, decisions_of(season_named("2026-27"))) == (Stage.ENTRIES, ())


def test_a_vacancy_between_equal_teams_waits_for_a_lot(league, at):
    last = ended.ended_season(level=frozenset())
    second = {"Aster 2": ("A", 1), "Aster 3": ("A", 2), "Birch 2": ("B", 1), "Birch 3": ("B", 2)}
    teams = {name: replace(last.teams[name], letter=at_, pairing_number=n) for name, (at_, n) in second.items()}
    series = {f"2{letter}": Series(2, letter, 2, ended.DATES[:1]) for letter in "AB"}
    last = replace(last, teams=last.teams | teams, series=last.series | series)
    pairs = [match for match in last.matches if match.teams[0][:5] == match.teams[1][:5]]
    pairs = [ended.played(last, replace(match, round=1), frozenset()) for match in pairs]
    top = [match for match in last.matches if match.teams[0].endswith("1")]
    overrides = {"divisions": {"1": {"relegated": 0}, "2": ended.SMALL}, "closing": {"one_team_per_club": []}}
    import_season(SYSTEM, replace(last, matches=(*top, *pairs), pinned=replace(last.pinned, overrides=overrides)))
    at(JULY)
    season = next_season(ended.NAME)
    all_return(season)
    send(season, DUNE)
    with pytest.raises(UserError, match="lot between Aster 2, Birch 2"):
        close_entries(actor("rtn"), season)
    with pytest.raises(ConflictError, match="due between Aster 2, Birch 2"):
        record_lot(actor("rtn"), season, "Birch 2", "A coin", fingerprint(["Aster 3", "Birch 2"]))
    record_lot(actor("rtn"), season, "Birch 2", "A coin", fingerprint(["Aster 2", "Birch 2"]))
    close_entries(actor("rtn"), season)
    assert (divisions(season)["Aster 2"], divisions(season)["Birch 2"]) == (2, 1)
    assert [one.kind for one in decisions_of(season_named(ended.NAME))] == [DecisionKind.LOT, DecisionKind.WITHDRAW]


def test_in_a_first_season_clubs_ask_for_divisions_and_the_rtn_confirms_what_it_saw(first):
    with pytest.raises(UserError, match="1 team at most in division I"):
        send(first, ASTER, new=[1, 1])
    send(first, ASTER, new=[4, 1])
    seen = fingerprint(outlook(first).terms)
    send(first, ASTER, new=[4, 2], by="rtn")
    with pytest.raises(ConflictError):
        close_entries(actor("rtn"), first, seen)
    close_entries(actor("rtn"), first, fingerprint(outlook(first).terms))
    assert divisions(first) == {"Aster 1": 2, "Aster 2": 4}


def test_venues_and_wishes_follow_the_teams_to_their_final_names(season):
    club = actor("aster-club")
    all_return(season)
    send(season, ASTER, "Aster 1", "Aster 2", "Aster 3", new=[5])
    for site in (HALL, HALL, ATTIC):
        venues.save_venue(club, season, site)
    venues.set_homes(club, season, ASTER, {"+1": site_rows(season, ASTER)[1].id})
    for kind, teams in (
        ("together", ("Aster 3", "+1")),
        ("in-turn", ("+1", "Aster 3")),
        ("in-turn", ("Aster 1", "+1")),
    ):
        wishes.add_wish(club, season, ASTER, Wish(WishKind(kind), teams))
    send(season, ASTER, "Aster 2", "Aster 3", new=[5])
    close_entries(actor("rtn"), season)
    assert sites_of(season)[:1] + sites_of(season)[-1:] == (
        replace(HALL, teams=("Aster 1", "Aster 2")),
        replace(ATTIC, teams=("Aster 3",)),
    )
    assert wishes_of(season) == (Wish(WishKind.IN_TURN, ("Aster 2", "Aster 3")),)
    assert [teams_of(season)[name].venue for name in ("Aster 1", "Aster 3")] == [HALL.label, "The Attic, 1050"]


def test_after_the_draw_only_a_venues_details_change_and_next_season_proposes_it(league):
    club, running = actor("aster-club"), season_named("2026-27")
    venues.save_venue(club, running, HALL)
    site_id = site_rows(running, ASTER)[0].id
    venues.save_venue(club, running, replace(HALL, wheelchair=False), site_id)
    for change in (
        lambda: venues.save_venue(club, running, ATTIC),
        lambda: venues.remove_venue(club, running, ASTER, site_id),
        lambda: wishes.add_wish(club, running, ASTER, Wish(WishKind.IN_TURN, ("Aster 1", "Aster 2"))),
    ):
        with pytest.raises(UserError, match="draw is published"):
            change()
    season = prepare()
    for _ in range(2):
        venues.take_proposed(club, season, ASTER)
    assert [row.record for row in site_rows(season, ASTER)] == [replace(HALL, wheelchair=False)]


def test_venues_and_wishes_survive_the_folder_and_the_database(league, tmp_path):
    sites = (
        replace(HALL, address="=Hall", teams=("Aster 1", "Aster 3"), contact="Ann"),
        replace(ATTIC, contact="+32 470", publish_contact=True),
    )
    wanted = (Wish(WishKind.TOGETHER, ("Aster 3", "Aster 2")),)
    write_season(replace(ended.ended_season(), sites=sites, wishes=wanted), folder := tmp_path / "season")
    import_season(SYSTEM, read_season(folder))
    assert (stored_season(ended.NAME).sites, stored_season(ended.NAME).wishes) == (sites, wanted)
    (folder / "wishes.csv").write_text("team,other_team,wish\nAster 1,Birch 1,in turn\n")
    with pytest.raises(UserError, match=r"wishes\.csv.*no team of club 101"):
        read_season(folder)


def test_a_postcode_that_a_spreadsheet_took_for_a_number_stays_the_same():
    assert {postcode(cell) for cell in ("1000", "1000.0", "1.000", "1,000", "1 000")} == {"1000"}
    assert postcode("6211 AB") == "6211 AB"
