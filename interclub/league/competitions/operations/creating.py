"""Adding a cup, a second phase or a further league to a season. Each is one write, and deleting it undoes that."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import count, pairwise
from typing import NamedTuple

import tomli_w

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import require_open
from interclub.league.assessment import reassess
from interclub.league.competitions import queries
from interclub.league.competitions.operations.following import advance, day_from, follow_first_phase
from interclub.league.competitions.operations.sharing import share, team_like
from interclub.league.fixtures.cautions import Caution, beside
from interclub.league.rulebooks import checked
from interclub.rules.common.text import fold
from interclub.rules.league import knockout
from interclub.rules.league.competition import Carry, Competition, CupDraw, Knockout, SecondPhase
from interclub.rules.league.competition_rules import derived
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import PinnedRulebook, merged
from interclub.rules.league.rulebook_sections import MAX_LEGS, MAX_SERIES_SIZE, TieBreak
from interclub.rules.league.rulebook_upgrade import Document
from interclub.rules.league.season import Listing
from interclub.rules.league.second_phase import MAX_POOLS
from interclub.seasons.models import (
    SeasonRow,
    SeriesRow,
    Stage,
    TeamRow,
    competitions_of,
    every_season,
    season_named,
    teams_of,
)

MAX_TITLE_LENGTH = MAX_NAME_LENGTH = 40
#: Further from the season than this, a date is taken for a slip of the finger.
MARGIN = timedelta(days=300)


@dataclass(frozen=True)
class CupSetup:
    title: str
    #: The last day of each round.
    play_by: Sequence[date]
    #: In the order of the seeds; by default all.
    teams: Sequence[TeamName] | None = None
    #: By default those of the lowest division that takes part.
    boards: int | None = None
    pairing: CupDraw = CupDraw.LOTS
    #: By division; the others enter in round 1.
    entry_rounds: Mapping[int, int] = field(default_factory=dict)
    tie_breaks: Sequence[TieBreak] = (TieBreak.BERLIN, TieBreak.ELIMINATION)
    #: The home team's, from board 1; by default the league's.
    colours: str = ""
    rated: bool = True


def create_cup(actor: Actor, season_name: str, setup: CupSetup, secret: str | None = None) -> SeasonRow:
    """Draws it, publishes it and tells the clubs. The same `secret` gives the same lots."""
    with writing(actor) as write:
        parent = _parent(actor, season_name)
        teams = _chosen(parent, setup.teams, knockout.MAX_TEAMS)
        entries = _entries(teams, setup.entry_rounds)
        require_play_by(parent, setup.play_by, knockout.rounds_needed(entries))
        today = parent.rulebook.day_of(write.now)
        if setup.play_by[0] < today and not parent.archived:
            raise UserError(_("%(day)s has passed.", day=figures.day(setup.play_by[0])))
        first_day, secret = min(max(today, parent.first_day), setup.play_by[0]), secret or secrets.token_hex(16)
        cup = knockout.drawn(Knockout(entries, first_day, tuple(setup.play_by), setup.pairing, secret))
        own: Document = {"tables": {"tie_breaks": [str(step) for step in dict.fromkeys(setup.tie_breaks)]}}
        own |= {"matches": {"colours": setup.colours}} if setup.colours else {}
        competition = Competition(setup.title, rated=setup.rated, knockout=cup)
        season = _add(write, parent, competition, first_day, _lowest(teams), setup.boards, own)
        _add_series(season, "A", teams, cup.play_by, Listing(first_day, has_rounds=True))
        share(write, season)
        advance(write, season)
        return season


def _entries(teams: Sequence[TeamRow], entry_rounds: Mapping[int, int]) -> tuple[int, ...]:
    entries = tuple(entry_rounds.get(team.series.division, 1) for team in teams)
    if not all(1 <= entry <= knockout.MAX_ROUNDS for entry in entries):
        raise UserError(_("The round must be from 1 to %(most)s.", most=knockout.MAX_ROUNDS))
    if number := knockout.empty_round(entries):
        raise UserError(_("Round %(number)s would have no match. Let some teams enter earlier.", number=number))
    return entries


def require_play_by(parent: SeasonRow, days: Sequence[date], rounds: int) -> None:
    if len(days) != rounds:
        raise UserError(_("This cup has %(rounds)s rounds. Give the last day of each.", rounds=rounds))
    _require_days(parent, days)


def _require_days(parent: SeasonRow, days: Sequence[date]) -> None:
    if any(one >= following for one, following in pairwise(days)):
        raise UserError(_("Each date must come after the one before."))
    for day in days:
        if not parent.first_day - MARGIN <= day <= parent.last_day + MARGIN:
            raise UserError(_("%(day)s lies outside the season.", day=figures.day(day)))


def create_league(
    actor: Actor,
    season_name: str,
    title: str,
    span: tuple[date, date],
    teams: Sequence[TeamName] | None = None,
    boards: int | None = None,
    *,
    rated: bool = False,
) -> SeasonRow:
    """One series, which waits for its fixtures to be generated or imported as any season's are."""
    with writing(actor) as write:
        parent = _parent(actor, season_name)
        rows = _chosen(parent, teams, MAX_SERIES_SIZE)
        _require_days(parent, span)
        own: Document = {"fixtures": {"dates": "home-nights"}, "clock": False}
        season = _add(write, parent, Competition(title, rated=rated), span[0], _lowest(rows), boards, own)
        season.stage = Stage.DRAW
        _add_series(season, "A", rows, span, None)
        share(write, season)
        reassess(write, season)
        return season


class PhasePreview(NamedTuple):
    """What the director confirms."""

    pools: dict[str, list[TeamName]]
    rounds: int
    #: How many matches of the first phase have no result yet.
    unplayed: int
    level: list[tuple[TeamName, TeamName]]
    cautions: list[Caution]


def create_second_phase(
    actor: Actor, season_name: str, title: str, phase: SecondPhase, seen: str | None = None
) -> SeasonRow:
    """`seen` is the fingerprint of its `PhasePreview`."""
    with writing(actor) as write:
        parent = _parent(actor, season_name)
        preview = _preview(parent, phase)
        _title(parent, title)
        require_confirmed(seen, preview)
        first_day = phase.dates[0] if phase.dates else max(parent.last_day, parent.first_day)
        season = _add(write, parent, Competition(title, phase=phase), first_day, phase.division, None, {})
        for letter in preview.pools:
            _add_series(season, letter, (), (first_day,), Listing(first_day, has_rounds=True))
        share(write, season)
        follow_first_phase(write, season)
        return season


def _preview(parent: SeasonRow, phase: SecondPhase) -> PhasePreview:
    if not any(series.division == phase.division for series in parent.series):
        raise UserError(_("Choose one of the season's {divisions}."))
    places = [place for first, last in phase.pools for place in range(first, min(last, MAX_SERIES_SIZE) + 1)]
    if not 1 <= len(phase.pools) <= MAX_POOLS or len(set(places)) < len(places) or min(places, default=0) < 1:
        raise UserError(_("Give the places of each pool, and no place twice."))
    if not 1 <= phase.legs <= MAX_LEGS:
        raise UserError(_("Two teams meet from 1 to %(most)s times.", most=MAX_LEGS))
    _require_days(parent, phase.dates)
    first = queries.first_phase(parent, phase.division)
    pools, rounds = first.pools(phase), 0
    for letter, teams in pools.items():
        own = len(first.rounds(phase, teams)) if len(teams) <= MAX_SERIES_SIZE else 0
        if not own:
            raise UserError(_("Pool %(letter)s would have no match.", letter=letter))
        rounds = max(rounds, own)
    if len(phase.dates) not in (0, rounds):
        raise UserError(_("This phase has %(rounds)s rounds. Give a date for each, or none.", rounds=rounds))
    rows = teams_of(parent)
    cautions = dict.fromkeys(
        caution
        for teams in pools.values()
        for day, pairs in zip(phase.dates, first.rounds(phase, teams), strict=False)
        for home, away in pairs
        for caution in beside((rows[home], rows[away]), day_from(day, rows[home]))
    )
    unplayed = queries.unplayed(parent, phase.division)
    return PhasePreview(pools, rounds, unplayed, first.level_across(phase), list(cautions))


def retitle(actor: Actor, name: str, title: str, *, rated: bool, carry: Carry | None = None) -> None:
    """Its address stays."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        season, was = queries.competition_named(name)
        require_open(actor, season)
        phase = replace(was.phase, carry=carry) if was.phase and carry else was.phase
        season.competition = new = replace(was, title=_title(season.main, title, season), rated=rated, phase=phase)
        if new.title != was.title:
            season.overrides = merged(season.overrides, {"divisions": {"1": {"name": new.title}}})
        before, after = (
            {"title": one.title, "rated": one.rated, "carry": one.phase and one.phase.carry} for one in (was, new)
        )
        if before != after:
            write.audit(queries.subject(season), "competition-changed", before, after)


def _parent(actor: Actor, name: str) -> SeasonRow:
    actor.require(Role.RTN)
    season = season_named(name).main
    require_open(actor, season)
    if season.rehearsal:
        raise UserError(_("Season %(name)s is a rehearsal. Take it over first.", name=season.name))
    return season


def _chosen(parent: SeasonRow, names: Sequence[TeamName] | None, most: int) -> list[TeamRow]:
    known = {team.name: team for team in queries.entrants(parent)}
    for name in names or ():
        if name not in known:
            raise UserError(_("%(team)s is not a team of this season, or is out.", team=name))
    teams = [known[name] for name in (known if names is None else dict.fromkeys(names))]
    if not 2 <= len(teams) <= most:
        raise UserError(_("Choose from 2 to %(most)s teams.", most=most))
    return teams


def _lowest(teams: Sequence[TeamRow]) -> int:
    return max(team.series.division for team in teams)


def _title(parent: SeasonRow, typed: str, own: SeasonRow | None = None) -> str:
    if not (title := text.line(typed, MAX_TITLE_LENGTH)):
        raise UserError(_("Give the competition a name."))
    if any(one is not own and fold(one.title) == fold(title) for one in competitions_of(parent)):
        raise UserError(_("The season has a competition called %(name)s already.", name=title))
    return title


def _address(parent: SeasonRow, competition: Competition) -> str:
    words = "-".join(re.findall(r"[a-z0-9]+", fold(competition.title))) or competition.kind
    taken = {season.name.lower() for season in every_season()}
    ends = ("" if number == 1 else f"-{number}" for number in count(1))
    names = (f"{parent.name[:24]}-{words}"[: MAX_NAME_LENGTH - len(end)].rstrip("-") + end for end in ends)
    return next(name for name in names if name.lower() not in taken)


def _add(
    write: Write,
    parent: SeasonRow,
    competition: Competition,
    first_day: date,
    division: int,
    boards: int | None,
    own: Document,
) -> SeasonRow:
    competition = replace(competition, title=_title(parent, competition.title))
    if parent.pinned.awaits_confirmation:
        raise UserError(_("Confirm the season's unconfirmed values first: the competition starts from its rules."))
    rules = merged(derived(parent.pinned, division, competition.kind, competition.title, boards), own)
    pinned = checked(PinnedRulebook(tomli_w.dumps({key: one for key, one in rules.items() if one is not False})))
    season = SeasonRow(
        name=_address(parent, competition),
        parent_id=parent.id,
        competition=competition,
        rulebook_text=pinned.text,
        overrides={},
        berger_start=1,
        first_day=first_day,
        archived=parent.archived,
        assessed_at=write.now,
    )
    db.session.add(season)
    db.session.flush()
    write.audit(queries.subject(season), "competition-created", after={"title": competition.title})
    return season


def _add_series(
    season: SeasonRow, letter: str, teams: Sequence[TeamRow], dates: Sequence[date], listing: Listing | None
) -> None:
    values = {"size": len(teams), "legs": 1, "dates": tuple(dates), "listing": listing}
    db.session.add(series := SeriesRow(season=season, division=1, letter=letter, **values))
    with db.session.no_autoflush:
        db.session.add_all([team_like(team, series, number) for number, team in enumerate(teams, 1)])
    db.session.flush()
