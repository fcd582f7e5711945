from dataclasses import replace
from datetime import date, timedelta

import pytest
from sqlalchemy import select

from interclub.core import clock, paths
from interclub.core.database import db
from interclub.core.rule_files import RuleFileKind
from interclub.demo import planning as demo
from interclub.errors import ForbiddenError, UserError
from interclub.league.entries.models import site_rows
from interclub.league.loading import load_season
from interclub.league.matchday.operations.guests import identify
from interclub.league.season_setup.operations import change_numbers, create
from interclub.league.season_setup.queries.proposals import from_rulebook, from_season, installed_rulebooks
from interclub.people.models.people import Member
from interclub.rules.league.lists import allowed_ranges
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import SeasonClub, Stage, every_season, season_named, teams_of
from interclub.site.rule_files.operations import save
from tests.support.bars import add_period, lapse, suspension
from tests.support.league import ASTER, DATES, actor, brussels, prepare

FIRST = date(2027, 9, 26)


def test_a_rulebook_proposes_sundays_for_a_full_series_and_takes_the_latest_members(league):
    row = create(actor("rtn"), from_rulebook("frbe-2016", date(2027, 9, 22)))
    assert (row.name, row.stage, row.first_day, row.lists_due) == ("2027-28", Stage.ENTRIES, FIRST, date(2027, 9, 15))
    assert [day.weekday() for day in row.plan.dates] == [6] * 11
    assert len(db.session.scalars(select(Member).where(Member.season_id == row.id)).all()) == 84


def test_no_proposed_window_of_a_season_that_starts_soon_is_past(league):
    setup = from_rulebook("frbe-2016", date(2026, 11, 1))
    assert setup.windows[0] == date(2026, 9, 25)
    assert create(actor("rtn"), setup).name == "2026-27.2"


def test_a_rulebook_of_the_leagues_own_is_offered(league):
    save(
        actor("rtn"),
        RuleFileKind.RULEBOOK,
        "own",
        (paths.RULEBOOKS / "frbe-2016.toml").read_text().replace("= 305", "= 400"),
    )
    assert "own" in installed_rulebooks()
    assert from_rulebook("own", FIRST).pinned.rulebook.divisions[1].entry_fee == 40000


def test_a_raised_unrated_maximum_holds_for_its_season_and_those_made_from_it(league):
    def ranges(season):
        return allowed_ranges(season.rulebook.lists, ListEntry("1", 1700))

    rtn, row = actor("rtn"), prepare()
    change_numbers(rtn, row, {"lists.unrated_maximum": "1800"})
    following = create(rtn, from_season(row), row)
    fresh = create(rtn, from_rulebook("frbe-2016", date(2029, 9, 23)))
    assert ranges(row) == ranges(following) == [(1000, 1800)]
    assert ranges(season_named("2026-27")) == ranges(fresh) == [(1000, 1600)]
    assert (following.plan.entries_until, following.lists_due) == (date(2028, 7, 29), date(2028, 9, 13))
    assert following.plan.reserve_dates == (date(2029, 3, 4),)


def test_nothing_that_belongs_to_the_old_season_shows_in_the_new(league):
    old = season_named("2026-27")
    club = db.session.get(SeasonClub, (old.id, ASTER))
    club.list_filed_at, club.list_corrected = brussels("2026-09-20T10:00"), True
    db.session.commit()
    add_period(actor("rtn"), old.name, "10102", suspension("2026-10-01", "2027-12-01"))
    add_period(actor("rtn"), old.name, "10103", lapse("2026-10-02"))
    guest = identify(teams_of(old)["Aster 1"], "Gil Guest")
    db.session.commit()
    row = create(actor("rtn"), from_season(old), old)
    club = db.session.get(SeasonClub, (row.id, ASTER))
    players = load_season(row).season.players
    assert (site_rows(row, ASTER)[0].label, club.list_filed_at, club.list_corrected) == ("Aster Hall", None, False)
    assert players.keys() & {"10101", "10103", guest} == {"10101"}
    assert (players["10102"].club_id, players["10102"].bars) == (ASTER, (suspension("2026-10-01", "2027-12-01"),))
    assert row.plan.dates[:3] == tuple(day + timedelta(weeks=52) for day in DATES)
    assert row.plan.entries_from > DATES[-1]


def test_faulty_names_and_dates_are_refused_with_their_cause(league):
    good = from_rulebook("frbe-2016", FIRST)
    dates = good.plan.dates

    def planned(**changes):
        return replace(good, plan=replace(good.plan, **changes))

    for setup, cause in [
        (replace(good, name="a/b"), "at most 40 letters"),
        (replace(good, name="2026-27"), "exists already"),
        (replace(good, berger_start=12), "rounds 1 to 11"),
        (replace(good, lists_due=None), "Last day for strength lists” needs a date"),
        (replace(good, lists_due=dates[1]), "must not come after “Round 1”"),
        (planned(entries_until=date(2027, 9, 1)), "must not come after “Strength lists open”"),
        (planned(dates=dates[:10]), "needs 11 round dates, and has 10"),
        (planned(own_dates={5: dates[:3]}), "Division V needs 11"),
        (planned(dates=(dates[0], *dates)), "Round 2 .* must come after"),
        (planned(dates=(*dates, date(2208, 1, 1))), "more than a year"),
        (planned(reserve_dates=(dates[3],)), "is a round's date"),
        (planned(reserve_dates=(date(2027, 1, 3),)), "year after round 1"),
        (from_rulebook("frbe-2016", date(2026, 10, 18)), "overlap season 2026-27"),
    ]:
        with pytest.raises(UserError, match=cause):
            create(actor("rtn"), setup)
    with pytest.raises(ForbiddenError):
        create(actor("aster-club"), good)
    assert len(every_season()) == 1


def test_a_double_tap_creates_one_season(league):
    setup = from_rulebook("frbe-2016", FIRST)
    assert create(actor("rtn"), setup).id == create(actor("rtn"), setup).id


def test_the_demo_has_next_season_with_its_entries_open(league):
    demo.add_to(season_named("2026-27"), clock.now())
    row = every_season()[0]
    assert row.stage is Stage.ENTRIES
    assert row.plan.entries_from <= clock.now().date() <= row.plan.entries_until
