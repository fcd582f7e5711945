"""The RTN withdraws, adds, moves or renames a team after the entries have closed.

`seen` is the fingerprint of the `Amendment`.
"""

from dataclasses import replace
from datetime import datetime
from itertools import count

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.deletion import belonging_to, delete_rows
from interclub.core.language import _
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.amendments.operations.amending import amending, pool_of, require_free
from interclub.league.amendments.operations.movements import comeback, record_movement, withdrawal_of
from interclub.league.amendments.queries.teams import NewMatch, bye_places, entry_key, may_vacate, team_in
from interclub.league.arbiters.operations import release_arbiters
from interclub.league.entries.models import ClubEntry, entries_of
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.entries.queries.club import club_in, entry_of
from interclub.league.listing import follow_matches
from interclub.league.loading import load_season
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.rulings.operations.rulings import append, require_rtn
from interclub.league.season_setup.queries import setups
from interclub.rules.league.decision import Decision
from interclub.rules.league.draw.layout import Place
from interclub.rules.league.entry import Request, team_name
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.match import MatchKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import SeasonRow, SeriesRow, Stage, TeamRow, series_named, teams_of


def rename_team(
    actor: Actor, season: SeasonRow, team_id: int, name: str, reason: str = "", seen: str | None = None
) -> None:
    with writing(actor) as write:
        _require_teams(actor, season)
        team, name = team_in(season, team_id), _checked_name(name)
        if name == team.name:
            raise UserError(_("%(team)s has that name already.", team=name))
        require_free(season, name, [team])
        with amending(write, season, reason, seen):
            if season.stage is Stage.RUNNING:
                first = team.published_as or team.name
                team.published_as = "" if name == first else first
                # Calendars learn from this that their entries have changed.
                write.audit(setups.subject(season), "team-renamed", {"name": team.name}, {"name": name})
            team.name = name


def move_team(
    actor: Actor,
    season: SeasonRow,
    team_id: int,
    division: int,
    reason: str = "",
    *,
    renumber: bool = True,
    seen: str | None = None,
) -> None:
    with writing(actor) as write:
        _require_teams(actor, season)
        team = team_in(season, team_id)
        if season.stage is Stage.RUNNING:
            raise UserError(_("The fixtures are published, so a team cannot change {division}."))
        if division == team.series.division:
            raise UserError(_("%(team)s is in that {division} already.", team=team.name))
        with amending(write, season, reason, seen, renumber=renumber):
            team.series = pool_of(season, division)
            _enter(write, season, team, division)


def withdraw_team(
    actor: Actor,
    season: SeasonRow,
    team_id: int,
    reason: str = "",
    *,
    fill: bool = True,
    renumber: bool = True,
    vacate: bool = False,
    seen: str | None = None,
) -> None:
    """With `fill`, teams go up into the vacancy (art. 32.g).

    Once the fixtures are published, it is a ruling. With `vacate` the team goes instead, and leaves a bye's place.
    """
    with writing(actor) as write:
        _require_teams(actor, season)
        team = team_in(season, team_id)
        with amending(write, season, reason, seen, renumber=renumber) as amendment:
            if season.stage is Stage.RUNNING and vacate:
                amendment.dropped = _vacate(write, season, team)
                return
            if season.stage is Stage.RUNNING:
                amendment.out_from, amendment.out_of = _next_round(team, write.now), team.series.division
                append(write, season, Ruling(0, RulingKind.WITHDRAW, write.now, amendment.out_from, team.name, reason))
                return
            if len(teams_of(season)) == 1:
                raise UserError(_("It is the season's last team. Reopen the entries instead."))
            if fill and (withdrawal := withdrawal_of(write, season, team)):
                amendment.movements = [withdrawal.team or ""]
                _follow_movement(write, season, withdrawal)
            _enter(write, season, team, None)
            delete_rows(write, belonging_to(TeamRow, TeamRow.id == team.id))


def add_team(
    actor: Actor,
    season: SeasonRow,
    club_id: int,
    where: int | Place,
    name: str = "",
    reason: str = "",
    *,
    fill: bool = True,
    renumber: bool = True,
    seen: str | None = None,
) -> None:
    """`where` is a division, or a bye's place once the fixtures are published. Without a name it gets the next number.

    With `fill`, a team that comes back takes its place from whoever went up into it.
    """
    with writing(actor) as write:
        _require_teams(actor, season)
        club, teams = club_in(season, club_id), teams_of(season).values()
        taken = {one for team in teams for one in (team.name, team.published_as)}
        first = sum(team.club_id == club_id for team in teams) + 1
        numbered = (team_name(club.name, number) for number in count(first))
        name = _checked_name(name) if name.strip() else next(one for one in numbered if one not in taken)
        require_free(season, name)
        with amending(write, season, reason, seen, renumber=renumber) as amendment:
            series, number = _seat(season, where)
            db.session.flush()
            back = comeback(write, season, club_id, series.division)
            if fill and back and back.reversal and season.stage is Stage.DRAW:
                amendment.movements = [back.name]
                _follow_movement(write, season, back.reversal)
            fresh = (f"{club_id}-{season.name}+{number}" for number in count(1))
            line = back.line if back else next(one for one in fresh if one not in {team.line for team in teams})
            team = TeamRow(season_id=season.id, name=name, club_id=club_id, line=line, pairing_number=number)
            db.session.add(team)
            team.series = series
            db.session.flush()
            _enter(write, season, team, series.division)
            if season.settled:
                season.settled = replace(season.settled, late_teams=(*season.settled.late_teams, name))
            if season.stage is Stage.RUNNING:
                amendment.matches = _add_matches(write, season, team)


def _require_teams(actor: Actor, season: SeasonRow) -> None:
    require_rtn(actor, season)
    if season.stage is Stage.ENTRIES:
        raise ConflictError(_("The entries are open. Change the club's entry instead."))


def _checked_name(name: str) -> str:
    if not (name := text.line(name)):
        raise UserError(_("Give the team's name."))
    return name


def _next_round(team: TeamRow, now: datetime) -> int:
    """The first of its rounds after the last one that has begun, whose card may yet come in."""
    if team.excluded_in:
        raise ConflictError(_("%(team)s is out already.", team=team.name))
    own = matches_where(
        (MatchRow.home_id == team.id) | (MatchRow.away_id == team.id), MatchRow.kind == MatchKind.LEAGUE
    )
    played = max((match.round for match in own if match.outcome or match.starts_at <= now), default=0)
    left = [match.round for match in own if match.round > played]
    if team.series.listing and not (left and team.series.has_rounds):
        # Its numbers need not be in the order of play.
        left = [match.round for match in own if not match.outcome and match.starts_at > now][:1]
    if not left:
        raise UserError(_("%(team)s has no match left to play.", team=team.name))
    return min(left)


def _vacate(write: Write, season: SeasonRow, team: TeamRow) -> list[NewMatch]:
    if not may_vacate(team, write.now):
        raise ConflictError(_("%(team)s can no longer give up its place.", team=team.name))
    own, series = matches_where((MatchRow.home_id == team.id) | (MatchRow.away_id == team.id)), team.series
    dropped = [
        NewMatch(one.round, season.rulebook.day_of(one.starts_at), (one.home.name, one.away.name), False) for one in own
    ]
    release_arbiters(write, MatchRow.id.in_([one.id for one in own]))
    _enter(write, season, team, None)
    delete_rows(write, belonging_to(TeamRow, TeamRow.id == team.id))
    follow_matches(series)
    return dropped


def _seat(season: SeasonRow, where: int | Place) -> tuple[SeriesRow, int]:
    if isinstance(where, int) and season.stage is Stage.DRAW:
        return pool_of(season, where), 0
    if isinstance(where, int) or season.stage is Stage.DRAW or where not in bye_places(season):
        raise ConflictError(_("That place is not free. Choose a bye's place."))
    series = series_named(season, where[0])
    series.size += series.size % 2
    return series, where[1]


def _follow_movement(write: Write, season: SeasonRow, draft: Decision) -> None:
    for team, division in record_movement(write, season, draft).items():
        team.series = pool_of(season, division)


def _enter(write: Write, season: SeasonRow, team: TeamRow, division: int | None) -> None:
    """The club's entry follows, in case the entries are reopened. A grid brings its teams without any."""
    if not entries_of(season):
        return
    entry = entry_of(season, team.club_id)
    if entry is None:
        entry = ClubEntry(season_id=season.id, club_id=team.club_id, revision=0, at=write.now, requests=(), waiver="")
        db.session.add(entry)
    allowances = Allowances.load(season, write.now)
    key = entry_key(allowances, team)
    requests = [request for request in entry.requests if request.key != key]
    if division and key in allowances.teams:
        place = allowances.of(team.club_id).places.get(key)
        steps_down = division > max(allowances.teams[key].division, place.division if place else 0)
        requests.append(Request(key, division=division if steps_down else None))
    elif division:
        requests.append(Request(key, True, division))
    entry.requests, entry.revision, entry.at = tuple(requests), entry.revision + 1, write.now


def _add_matches(write: Write, row: SeasonRow, team: TeamRow) -> list[NewMatch]:
    """Nobody is late for one whose date has passed. Its deadlines return when it is moved."""
    if team.series.listing:
        # The director adds its matches to the list by hand.
        follow_matches(team.series)
        return []
    loaded = load_season(row, clubs=())
    season, ids = loaded.season, loaded.team_ids
    every = fixtures(season.rulebook, season.series[team.series.code], season.teams.values(), row.berger_start)
    own = [match for match in every if team.name in match.teams]
    if all(match.starts_at <= write.now for match in own):
        raise UserError(_("{Series} %(code)s has no round left to play.", code=team.series.code))
    for match in own:
        place = {"series_id": team.series_id, "home_id": ids[match.teams[0]], "away_id": ids[match.teams[1]]}
        values = {key: getattr(match, key) for key in ("round", "first_date", "starts_at", "kind", "venue")}
        db.session.add(MatchRow(season_id=row.id, timed=match.starts_at > write.now, **place, **values))
    return [NewMatch(one.round, one.first_date, one.teams, one.starts_at <= write.now) for one in own]
