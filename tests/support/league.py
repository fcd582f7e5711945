"""A small league for the tests of services and pages.

Round 1: Aster 1 – Birch 1 and Cedar 1 – Dune 1 in 1A; Aster 2 – Birch 3 and Aster 3 – Birch 2 in 4A.
Player 10103 is the third of club 101's list, "Ann Aster03", rated 2140. Number 21 of each club is on no list.
"""

from dataclasses import asdict
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from interclub.core import paths
from interclub.core.actor import SYSTEM, Actor
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.core.users import User
from interclub.core.write import writing
from interclub.league.matchday.operations.cards import BoardEntry, save_card
from interclub.league.members.operations.records import copy_members
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import findings_where
from interclub.league.season_setup.operations import create_teams
from interclub.rules.common.results import Result, Side
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.plan import Plan
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.season import Club, ListEntry, Player, Season, Series, Team
from interclub.rules.league.site import Site
from interclub.seasons.models import SeasonClub, SeasonRow, Stage, TeamRow, any_season_named
from interclub.seasons.sites import SiteRow
from tests.support.results import RESULTS

ASTER, BIRCH, CEDAR, DUNE = 101, 102, 103, 104
CLUBS = {ASTER: "Aster", BIRCH: "Birch", CEDAR: "Cedar", DUNE: "Dune"}
#: The clocks go back on the last one.
DATES = (date(2026, 9, 27), date(2026, 10, 11), date(2026, 10, 25))
SERIES = {"1A": ("Aster 1", "Cedar 1", "Dune 1", "Birch 1"), "4A": ("Aster 2", "Aster 3", "Birch 2", "Birch 3")}
#: With those that only a larger league has.
ALL_CLUBS = CLUBS | {105: "Elm", 106: "Fir", 107: "Gorse", 108: "Holly"}
PASSWORD = "a long enough password"
#: Each logs in as <name>@example.org.
ACCOUNTS = {
    **{role: (role, None) for role in ("admin", "rtn", "treasurer", "ratings", "arbiter", "organiser")},
    **{f"{name.lower()}-{role}": (role, club) for club, name in CLUBS.items() for role in ("club", "captain")},
}


def brussels(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Brussels"))


def player(club, place):
    return str(club * 100 + place)


def club_of(team):
    return next(club for club, name in ALL_CLUBS.items() if team.startswith(name))


def titulars(team):
    """A first team has eight, and each other team the next four."""
    number = int(team[-1])
    places = range(1, 9) if number == 1 else range(4 * number + 1, 4 * number + 5)
    return [player(club_of(team), place) for place in places]


def members_of(club, count):
    name = ALL_CLUBS[club]
    places = range(1, count + 1)
    return [Player(player(club, place), f"{name}{place:02}", "Ann", club, 2200 - 20 * place) for place in places]


def small_season(name="2026-27", dates=DATES, overrides=None, *, groups=SERIES):
    """`groups` has each series' teams, in the order of their pairing numbers. A list has four reserves at least."""
    pinned = PinnedRulebook((paths.RULEBOOKS / "frbe-2016.toml").read_text(encoding="utf-8"), overrides or {})
    series = {code: Series(int(code[0]), code[1], len(own), dates[: len(own) - 1]) for code, own in groups.items()}
    teams = {
        team: Team(team, club_of(team), int(code[0]), code[1], number, f"{club_of(team)}-{team[-1]}")
        for code, own in groups.items()
        for number, team in enumerate(own, 1)
    }
    team_of = {titular: team for team in teams for titular in titulars(team)}
    listed = max(int(titular) % 100 for titular in team_of) + 4
    members = {club: members_of(club, listed + 1) for club in sorted(set(map(club_of, teams)))}
    players = {one.id: one for own in members.values() for one in own}
    lists = {
        club: tuple(
            ListEntry(one.id, one.national_rating, team_of.get(one.id), one.national_rating) for one in own[:-1]
        )
        for club, own in members.items()
    }
    clubs = {club: Club(club, ALL_CLUBS[club]) for club in members}
    matches = [match for one in series.values() for match in fixtures(pinned.rulebook, one, teams.values())]
    matches, sites = (
        sorted(matches, key=lambda m: m.key),
        (Site(club.id, f"{club.name} Hall") for club in clubs.values()),
    )
    return Season(name, pinned, clubs, players, series, teams, lists, tuple(matches), sites=tuple(sites))


def user(name):
    return db.session.scalars(select(User).where(User.email == f"{name}@example.org")).one()


def actor(name):
    return Actor.of(user(name))


def match_of(team, round_number=1):
    teams = select(TeamRow.id).where(TeamRow.name == team)
    plays = MatchRow.home_id.in_(teams) | MatchRow.away_id.in_(teams)
    return db.session.scalars(
        select(MatchRow).where(plays, MatchRow.round == round_number).order_by(MatchRow.id)
    ).first()


def entries(match, results, home=None, away=None):
    """A filled-in card. Results are the home side's: 1, =, 0; + and - for absences, x for both, . for none yet."""
    boards = zip(home or titulars(match.home.name), away or titulars(match.away.name), results, strict=True)
    return [BoardEntry((one, other), Result(RESULTS[sign]) if sign in RESULTS else None) for one, other, sign in boards]


def captain_of(team):
    return actor(f"{team.split()[0].lower()}-captain")


def enter(team, results, round_number=1, **lineups):
    """That team's captain saves the card."""
    match = match_of(team, round_number)
    side = Side.HOME if match.home.name == team else Side.AWAY
    save_card(captain_of(team), match.id, side, entries(match, results, **lineups), len(match.cards))
    return match


def findings(*conditions):
    return [(row.team.name, row.board, str(row.code)) for row in findings_where(*conditions)]


def mail_to(name):
    return db.session.scalars(select(Mail).where(Mail.recipient == f"{name}@example.org").order_by(Mail.id)).all()


def prepare(name="2027-28", *, with_teams=False, last=None):
    """The next season, with the same clubs and members. Entries are open all July 2027, lists until 15 September."""
    dates = tuple(date(2027, 9, 26) + timedelta(weeks=2 * number) for number in range(11))
    plan = Plan(dates, {}, (date(2028, 3, 5),), date(2027, 7, 1), date(2027, 7, 31), date(2027, 8, 1))
    last = last or small_season()
    with writing(SYSTEM) as write:
        rules = {"rulebook_text": last.pinned.text, "overrides": {}, "berger_start": 1, "archived": False}
        days = {"first_day": dates[0], "lists_due": date(2027, 9, 15), "assessed_at": write.now}
        row = SeasonRow(name=name, stage=Stage.ENTRIES, plan=plan, **rules, **days)
        db.session.add(row)
        db.session.flush()
        db.session.add_all(SeasonClub(season_id=row.id, **asdict(club)) for club in last.clubs.values())
        earlier = any_season_named(last.name)
        row.source_id = earlier.source_id
        copy_members(earlier, row, last.players)
        db.session.add_all(SiteRow.of(row.id, Site(site.club_id, site.label)) for site in last.sites)
        if with_teams:
            create_teams(write, row, list(last.teams.values()))
        write.housekeeping()
    return row
