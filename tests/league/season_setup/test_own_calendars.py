"""A season in which division VI skips two dates, and a series of four meets twice."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import permutations

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import ClubRow
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.assessment import reassess
from interclub.league.draw import operations as draw_operations
from interclub.league.draw.operations import publish
from interclub.league.members.operations.clubs import add_club
from interclub.league.members.queries.register import provisional_name
from interclub.league.models.matches import MatchRow, NoticeRow, league_matches, matches_where
from interclub.league.models.review import rulings_on
from interclub.league.rulebooks import find_rulebook
from interclub.league.rulings.operations import measures
from interclub.league.rulings.queries import rulings
from interclub.league.rulings.queries.review import Filter, queue
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.league.season_setup.operations import change_numbers, create
from interclub.league.season_setup.queries.numbers import overridden, texts
from interclub.league.season_setup.queries.proposals import from_rulebook
from interclub.league.strength_lists.queries.club_list import is_late, opens_later
from interclub.league.tasks.queries.tables import unpublished
from interclub.people.models.people import clubs_in
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.draw.annealing import seats_of
from interclub.rules.league.draw.appraisal import appraise
from interclub.rules.league.draw.layout import Group, tightened
from interclub.rules.league.draw.problem import DrawProblem, series_of
from interclub.rules.league.movements import places
from interclub.rules.league.planning import afresh, following, redated, switched
from interclub.rules.league.review import Review
from interclub.rules.league.rounds import common_round, own_rounds
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.ruling import RulingKind
from interclub.rules.league.season import Team
from interclub.rules.league.site import Site, Wish, WishKind
from interclub.seasons.models import any_season_named
from interclub.site.public.queries.bulletins import bulletin_sections
from tests.support.league import brussels
from tests.support.pages import soup, text_of

pytestmark = pytest.mark.slow

NAME, FIRST, SPRING = "2027-28", date(2027, 9, 26), date(2027, 5, 1)
OLD, NEW = (PinnedRulebook(find_rulebook(name)) for name in ("frbe-2016", "frbe-2026"))
PLAN = afresh(NEW, FIRST, SPRING).plan
DAYS = PLAN.dates
LATER = (DAYS[-1] + timedelta(7), DAYS[-1] + timedelta(14))
WINDOWS = (date(2027, 7, 15), date(2027, 8, 1), date(2027, 8, 4), date(2027, 9, 16))


def group(division, teams, size=None):
    return Group(division, "A", (*(f"T{division}-{n}" for n in range(teams)), *[None] * ((size or teams) - teams)))


def block(division, letter, numbers):
    rows = (f"{place},{f'{300 + n} Club{n} {division}' if n else 'Bye'}\n" for place, n in enumerate(numbers, 1))
    return f",Division {division}{letter}\n{''.join(rows)}"


GRID = block(5, "A", [1, 2, 3, 4, 5, *[0] * 7]) + block(6, "A", range(1, 11)) + block(6, "B", [11, 0, 12, 13, 0, 14])


def published(grid=GRID, numbers=None, **plan):
    setup = from_rulebook("frbe-2026", FIRST)
    row = create(SYSTEM, replace(setup, plan=replace(setup.plan, **plan)))
    change_numbers(SYSTEM, row, numbers or {})
    draw_operations.upload(SYSTEM, NAME, grid.encode(), "grid.csv")
    draw_operations.accept(SYSTEM, NAME)
    publish(SYSTEM, NAME)
    return row


def through_a_folder(season, folder):
    write_season(season, folder)
    return read_season(folder)


def test_the_rulebook_proposes_its_windows_and_the_rounds_to_skip_year_after_year():
    setup = afresh(NEW, FIRST, SPRING)
    assert setup.windows == WINDOWS
    assert setup.plan.own_dates == {6: DAYS[:4] + DAYS[6:]}
    assert following(setup, SPRING).windows == tuple(day.replace(year=2028) for day in WINDOWS)


@pytest.mark.parametrize(
    ("first", "today", "kept"),
    [
        (date(2027, 9, 19), SPRING, True),
        (date(2027, 9, 12), SPRING, False),
        (FIRST, date(2027, 8, 1), True),
        (FIRST, date(2027, 8, 2), False),
    ],
)
def test_the_rulebooks_windows_give_way_to_an_early_round_1_or_a_late_start(first, today, kept):
    assert (afresh(NEW, first, today).windows == WINDOWS) is kept


def test_a_change_of_rulebook_keeps_the_dates_and_takes_the_new_divisions():
    assert switched(afresh(OLD, FIRST, SPRING), NEW, SPRING) == afresh(NEW, FIRST, SPRING)
    assert switched(afresh(NEW, FIRST, SPRING), OLD, SPRING).plan.own_dates == {}


@pytest.mark.parametrize(("pinned", "teams", "size", "rounds"), [(NEW, 4, 4, 6), (NEW, 5, 6, 5), (OLD, 4, 4, 3)])
def test_only_a_series_within_the_rulebooks_limit_meets_twice(pinned, teams, size, rounds):
    assert len(series_of(pinned.rulebook, PLAN, group(5, teams, size)).dates) == rounds


def test_a_grid_loses_its_spare_byes_only_around_a_tiny_series():
    assert [len(tightened(group(5, teams, 12), 4).places) for teams in (3, 4, 5)] == [4, 4, 12]


def test_a_double_round_robin_is_spread_and_follows_its_dates():
    series = series_of(NEW.rulebook, PLAN, group(5, 4))
    assert series.dates == DAYS[::2]
    later = replace(PLAN, dates=(*DAYS[:10], DAYS[10] + timedelta(7)))
    assert redated(series, PLAN, later).dates == later.dates[::2]
    assert redated(series, PLAN, replace(PLAN, double_dates=DAYS[5:])).dates == DAYS[5:]
    imported = replace(series, dates=DAYS[5:])
    assert redated(imported, PLAN, later).dates == later.dates[5:]


def test_venues_and_wishes_go_by_date_across_tables_of_different_sizes():
    layout = (group(5, 12), group(6, 10))
    teams = {name: Team(name, n, one.division, "A", 1) for one in layout for n, name in enumerate(one.teams)}
    pair = ("T5-0", "T6-0")
    league = DrawProblem(NEW.rulebook, PLAN, teams, {}, (Site(0, "Hall", "", 7, True, pair),))
    found = appraise(replace(league, wishes=(Wish(WishKind.TOGETHER, pair),)), layout)
    # Number 1 is at home in rounds 1, 2, 4, 6, 8 and 10; VI plays its rounds 6 and 8 on dates 8 and 10.
    assert found.overflows[0].days == tuple(DAYS[n - 1] for n in (1, 2, 4, 8, 10))
    assert found.missed_wishes == []
    five, six = (seats[0] for seats in seats_of(league))
    assert (five.home & six.home).bit_count() == 5
    assert appraise(replace(league, sites=(replace(league.sites[0], capacity=8),)), layout).overflows == []


def test_club_mates_who_meet_in_round_1_are_not_late_in_the_return_match():
    layout = (group(5, 4),)
    teams = {name: Team(name, n % 3, 5, "A", 1) for n, name in enumerate(layout[0].teams)}
    assert [one.round for one in appraise(DrawProblem(NEW.rulebook, PLAN, teams, {}), layout).derbies] == [1]


def test_a_shorter_series_joins_the_common_round_of_its_date():
    six = PLAN.dates_of(6)
    assert [common_round(DAYS, six, number) for number in (4, 5, 9, 10)] == [4, 7, 11, 12]
    assert [own_rounds(DAYS, six, number) for number in (4, 5, 6, 7, 12)] == [[4], [], [], [5], [10]]
    assert common_round(DAYS, tuple(day + timedelta(14) for day in DAYS), 5) == 5


def test_a_grid_gives_each_series_its_rounds_and_they_survive_a_folder(league, tmp_path):
    chosen = DAYS[1:7]
    published(double_dates=chosen)
    season = stored_season(NAME)
    assert {code: one.dates for code, one in season.series.items()} == {
        "5A": DAYS,
        "6A": PLAN.dates_of(6),
        "6B": chosen,
    }
    tiny = [name for name, team in season.teams.items() if team.series == "6B"]
    assert Counter(one.teams for one in season.matches if one.teams[0] in tiny) == Counter(permutations(tiny, 2))
    again = through_a_folder(season, tmp_path / "season")
    assert (again.series, again.plan, again.teams) == (season.series, season.plan, season.teams)
    assert [(one.key, one.starts_at) for one in again.matches] == [(one.key, one.starts_at) for one in season.matches]
    assert verify() == []


def test_chosen_dates_must_suffice_for_a_double_round_robin(league):
    with pytest.raises(UserError, match="needs 6 round dates, and has 5"):
        published(double_dates=DAYS[:5])


def test_the_bye_of_an_odd_series_size_is_no_place(league, tmp_path):
    published(block(4, "A", [1, 0, 2, 3, 4, 5]), {"divisions.4.series_size": "5"})
    season = stored_season(NAME)
    assert (season.series["4A"].size, places(season, 4), len(season.matches)) == (5, 5, 10)
    assert through_a_folder(season, tmp_path / "season").teams == season.teams
    with (tmp_path / "season" / "teams.csv").open() as file:
        last = file.read().splitlines()[-1]
    with (tmp_path / "season" / "teams.csv").open("a") as file:
        file.write(last.replace("Club5 4", "Club5 9").replace(",6", ",2") + "\n")
    with pytest.raises(UserError, match="has 5 places"):
        read_season(tmp_path / "season")


def extended_round_7(row, day, expected):
    """The judge, the published tables and the desk must agree on what it covers."""
    until = brussels(f"{day + timedelta(10)}T12:00")
    number = measures.extend_round(SYSTEM, row, 7, Code.LATE_RESULT, until, "Outage")
    season = stored_season(NAME)
    review = Review(season, until)
    extended = (one for one in season.matches if review.on_match(one, RulingKind.EXTEND))
    assert {(season.teams[one.teams[0]].series, one.round) for one in extended} == expected
    assert {(one.code, one.round) for one in unpublished(row) if one.deadline.at == until} == expected
    listed = [one for one in matches_where(MatchRow.season_id == row.id) if rulings_on(one)]
    assert listed == rulings.matches_of(rulings.ruling_numbered(row, number))
    assert {(one.series.code, one.round) for one in listed} == expected
    return listed


def test_an_extension_of_round_7_holds_for_division_vi_in_its_round_5(league):
    row = published()
    assert extended_round_7(row, DAYS[6], {("5A", 7), ("6A", 5), ("6B", 4)}) == league_matches(row, {5, 6}, 7)


def test_a_bulletin_holds_the_matches_of_one_date(league):
    row = published()
    for number, own in ((4, [4]), (5, []), (7, [5])):
        sections = bulletin_sections(row, number)
        assert {match.first_date for one in sections for match in one.matches} == {DAYS[number - 1]}
        assert sections[1].rounds == own


def test_the_desk_and_the_fines_put_division_vi_with_the_round_of_its_date(app, browser, at):
    with app.app_context():
        row = published(block(5, "A", range(1, 13)) + block(6, "A", range(1, 11)))
        change_numbers(SYSTEM, row, {}, seen=None, confirm=True)
        at(f"{DAYS[6] + timedelta(12)}T12:00")
        with writing(SYSTEM) as write:
            last = {(one.series_id, one.round): one for one in matches_where(MatchRow.round.in_((5, 7)))}
            db.session.add_all(
                NoticeRow(match_id=one.id, side=Side.HOME, board=None, at=one.starts_at - timedelta(4))
                for one in last.values()
            )
            reassess(write, row)
            write.housekeeping()

        def found(**wanted):
            return {(one.team.series.code, one.round) for one in queue(SYSTEM, row, Filter(None, **wanted))}

        assert found(round=7) == {("5A", 7), ("6A", 5)}
        assert found(round=5) == {("5A", 5)}
        assert found(round=5, division=6) == {("6A", 5)}
    fines = [text_of(browser().page(f"/seasons/{NAME}/fines?round={number}")) for number in (5, 7)]
    assert ["round 5 of its series" in page for page in fines] == [False, True]


def test_the_api_selects_a_round_either_way(app, browser):
    with app.app_context():
        published()
    url = f"/api/v1/seasons/{NAME}/matches?series=6A&"
    rounds = (browser().get(url + query).json["matches"] for query in ("round=7", "common_round=7", "common_round=5"))
    assert [{match["round"] for match in found} for found in rounds] == [{7}, {5}, set()]


def test_the_rtn_changes_rulebook_and_picks_the_rounds_that_a_division_skips(app, browser):
    rtn, url = browser("rtn"), "/desk/season/new?source=season:2026-27&rulebook=frbe-2026&first=2027-09-26"
    page = rtn.page(url)
    assert page.select_one("[name=skips6]")["value"] == "5; 6"
    for skips, problem in (("5; 12", "no round 12 to skip"), ("4 5 6", "needs 9 round dates, and has 8")):
        assert problem in text_of(soup(rtn.submit(url, {"skips6": skips}, page=page)))
    assert "is created" in text_of(rtn.submit(url, {"skips6": "1, 11"}, page=page))
    rtn.submit(f"/desk/season/{NAME}/dates", {"round_10": "2028-02-05"})
    with app.app_context():
        row = any_season_named(NAME)
        assert (row.rulebook.name, row.overrides, row.plan.dates[9]) == ("frbe-2026", {}, date(2028, 2, 5))
        assert row.plan.own_dates == {6: row.plan.dates[1:10]}


def test_a_rulebook_without_short_series_extends_a_whole_round_by_its_number(league):
    """Rulings that are stored under such a rulebook depend on it."""
    setup = from_rulebook("frbe-2016", FIRST)
    row = create(SYSTEM, replace(setup, plan=replace(setup.plan, own_dates={5: (*DAYS[2:], *LATER)})))
    grid = block(4, "A", range(1, 13)) + block(5, "A", range(1, 11))
    draw_operations.upload(SYSTEM, NAME, grid.encode(), "grid.csv")
    draw_operations.accept(SYSTEM, NAME)
    publish(SYSTEM, NAME)
    listed = extended_round_7(row, DAYS[8], {("4A", 7), ("5A", 7)})
    assert {one.first_date for one in listed} == {DAYS[6], DAYS[8]}


def test_a_grid_names_the_clubs_that_have_only_a_provisional_name(league):
    create(SYSTEM, from_rulebook("frbe-2026", FIRST))
    add_club(SYSTEM, NAME, 301, provisional_name(301), "9000")
    add_club(SYSTEM, NAME, 302, "Chosen")
    draw_operations.upload(SYSTEM, NAME, GRID.encode(), "grid.csv")
    draw_operations.accept(SYSTEM, NAME)
    clubs = clubs_in(any_season_named(NAME).id)
    assert [(clubs[n].name, clubs[n].postcode) for n in (301, 302)] == [("Club1", "9000"), ("Chosen", "")]
    assert db.session.get(ClubRow, 301).name == "Club1"


def test_moving_one_window_for_additions_keeps_every_first_day():
    key = "lists.additions.windows"
    typed = texts(NEW.rulebook)[key].replace("02-18", "02-20")
    windows = overridden(NEW, {key: typed}).rulebook.lists.additions.windows
    assert [(one.filed_from, one.filed_by, one.play_from) for one in windows] == [
        ("11-01", "11-15", "11-01"),
        ("01-01", "01-15", "01-01"),
        ("02-15", "02-20", "02-15"),
    ]


@pytest.mark.parametrize(
    ("moment", "early", "late"),
    [
        ("08-03T23:59", True, False),
        ("08-04T00:00", False, False),
        ("09-16T23:59", False, False),
        ("09-17T00:00", False, True),
    ],
)
def test_lists_are_filed_from_4_august_to_16_september_inclusive(league, moment, early, late):
    row, now = create(SYSTEM, from_rulebook("frbe-2026", FIRST)), brussels(f"2027-{moment}")
    assert (opens_later(row, now) is not None, is_late(row, now)) == (early, late)
