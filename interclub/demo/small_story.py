"""Stores the small league with its accounts, its cup, a postponement and a proposal."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.users import Role
from interclub.demo.logins import MANAGER, OFFICIALS, Login, add_accounts
from interclub.demo.small_league import SmallLeague
from interclub.league.competitions.operations.creating import CupSetup, create_cup
from interclub.league.fixtures.operations.editing import redate
from interclub.league.matchday.operations.cards import BoardEntry, save_card
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.rescheduling.operations import agreements
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rules.common.results import Result, Side
from interclub.rules.league.knockout import rounds_needed
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow
from interclub.site.identity.operations import change_identity

WEEK = timedelta(weeks=1)
#: The cup plays in the weeks that the league leaves free: it was drawn, and its first round was played, so long ago.
CUP_DRAWN, CUP_PLAYED = 6 * WEEK, 3 * WEEK
BETWEEN_CUP_ROUNDS = 6 * WEEK


def store(league: SmallLeague, now: datetime) -> list[Login]:
    change_identity(SYSTEM, name=league.title)
    row, logins = import_season(SYSTEM, league.season), list(_logins(league))
    players = league.season.players
    add_accounts(row, {team: players[squad[0]] for team, squad in league.squads.items()}, logins, phone="")
    _cup(league, row, now)
    _changes(league, row, now)
    return logins


def _logins(league: SmallLeague) -> Iterator[Login]:
    season, (home, away) = league.season, league.featured
    own, other = (season.teams[team].club_id for team in league.featured)
    yield Login("captain@example.org", f"the captain of {home}, at home today", Role.CAPTAIN, own, home)
    yield Login("opponent@example.org", f"the captain of {away}, the visitors", Role.CAPTAIN, other, away)
    yield Login(MANAGER, f"the manager of the club {season.clubs[own].name}", Role.CLUB, own)
    yield Login("secretary@example.org", "the secretary, who directs the league", Role.RTN)
    applies = {Role.TREASURER: season.rulebook.has(Part.MONEY), Role.ARBITER: season.rulebook.has(Part.ARBITERS)}
    for role in (Role.ADMIN, *(role for role in applies if applies[role])):
        yield Login(f"{role}@example.org", OFFICIALS[role], role)


def _cup(league: SmallLeague, row: SeasonRow, now: datetime) -> None:
    """The featured team has won its first tie, if it had one."""
    day, rounds = row.rulebook.day_of(now - CUP_PLAYED), rounds_needed([1] * len(league.squads))
    play_by = [day + WEEK + BETWEEN_CUP_ROUNDS * number for number in range(rounds)]
    boards = min(4, *map(len, league.squads.values()))
    with clock.set_back(CUP_DRAWN):
        cup = create_cup(SYSTEM, row.name, CupSetup(league.cup, play_by, boards=boards), secret="demo")
        ties = [(match.id, match.home.name, match.away.name) for match in matches_where(MatchRow.season_id == cup.id)]
        for match_id, *_teams in ties:
            redate(SYSTEM, match_id, day)
    with clock.set_back(CUP_PLAYED - timedelta(hours=1)):
        for match_id, home, away in ties:
            won = Result.AWAY_WINS if away == league.featured[0] else Result.HOME_WINS
            pairs = list(zip(league.squads[home], league.squads[away], strict=False))[:boards]
            entries = [BoardEntry(pair, Result.DRAW if board % 2 else won) for board, pair in enumerate(pairs)]
            save_card(SYSTEM, match_id, Side.HOME, entries, 0)


def _changes(league: SmallLeague, row: SeasonRow, now: datetime) -> None:
    """Of the featured team's last two matches, one has been put off, and its opponent asks to move the other."""
    ahead = matches_where(MatchRow.season_id == row.id, MatchRow.starts_at > now, ~MatchRow.bye)
    own = [match for match in ahead if league.featured[0] in (match.home.name, match.away.name)]
    own.sort(key=lambda match: match.starts_at)
    last, reason = own[-1], "The hall is closed that week."
    if row.rulebook.moving.direction == "either" and not row.rulebook.moving.last_round_fixed:
        change = agreements.propose(SYSTEM, last.id, Side.HOME, _shifted(last, WEEK), note=reason)
        agreements.answer(SYSTEM, change.id, agree=True)
    else:
        move_match(SYSTEM, last.id, _shifted(last, WEEK), "", reason)
    if len(own) > 1:
        asked = own[-2]
        side = Side.AWAY if asked.home.name == league.featured[0] else Side.HOME
        note = "Two of our players are away that day. Could we play a week earlier?"
        agreements.propose(SYSTEM, asked.id, side, _shifted(asked, -WEEK), note=note)


def _shifted(match: MatchRow, step: timedelta) -> datetime:
    """At the same time of day."""
    rulebook = match.season.rulebook
    local = match.starts_at.astimezone(rulebook.timezone) + step
    return rulebook.moment(local.date(), local.time())
