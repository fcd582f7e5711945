"""At the end of each write, a competition follows what it rests on: its season, its own results, its first phase."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import count
from typing import Any

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.deletion import belonging_to, delete_rows
from interclub.core.users import Role, User, users_with
from interclub.core.write import Write, finishing
from interclub.league.access import recipients
from interclub.league.assessment import reassess
from interclub.league.competitions import queries
from interclub.league.competitions.operations.phases import is_linked, link_phases
from interclub.league.competitions.operations.sharing import share, team_like
from interclub.league.competitions.queries import Cup
from interclub.league.fixtures.operations.drafting import match_row
from interclub.league.fixtures.queries import home_night
from interclub.league.listing import follow_matches
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import rulings_of
from interclub.league.rescheduling.operations.moving import concerned
from interclub.rules.common.deadline import UNDATED
from interclub.rules.league.competition import SecondPhase
from interclub.rules.league.knockout import Tie, with_next_round
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.second_phase import FirstPhase
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, Stage, TeamRow, teams_of

_FOLLOWING = (
    select(SeasonRow).where(SeasonRow.parent_id.is_not(None), SeasonRow.closed_at.is_(None)).order_by(SeasonRow.id)
)
#: A write about nothing but these changes no club, member, venue or list.
_LOCAL_SUBJECTS = ("match:", "event:")
MAX_PASSES = 4


def install() -> None:
    finishing.connect(follow)


def follow(write: Write) -> None:
    is_wide = not all(subject.startswith(_LOCAL_SUBJECTS) for subject in write.subjects)
    for season in db.session.scalars(_FOLLOWING).all():
        if is_wide and share(write, season):
            reassess(write, season)
        if season.knockout and (is_wide or season.assessed_at >= write.now):
            advance(write, season)
        elif is_wide or max(season.assessed_at, season.main.assessed_at) >= write.now:
            follow_first_phase(write, season)


def change(season: SeasonRow, **values: Any) -> None:
    assert season.competition
    season.competition = replace(season.competition, **values)


def advance(write: Write, season: SeasonRow) -> None:
    """Draws what is due, and gives the cup the matches that its bracket calls for. One that has begun stays."""
    db.session.flush()
    cup = Cup(season)
    while len(cup.bracket.rounds) < len(cup.knockout.play_by) and all(tie.is_decided for tie in cup.bracket.ties):
        change(season, knockout=with_next_round(cup.knockout))
        write.audit(queries.subject(season), "cup-drawn", after={"round": len(cup.knockout.rounds) + 1})
        cup = Cup(season)
    lacking = [tie for tie in cup.bracket.ties if tie.lacks_match]
    kept = queries.with_facts(season) if cup.bracket.void else set()
    needless = [row for row in map(cup.row, cup.bracket.void) if row.id not in kept]
    if not lacking and len(needless) == len(cup.states):
        # A season folder needs a match.
        needless = needless[1:]
    if not (lacking or needless):
        return
    undone = [row for row in cup.set_aside if any(_takes_the_place(cup, tie, row) for tie in lacking)]
    if undone:
        season_mail(write, season, [*users_with([Role.RTN]), *_readers(undone)], "cup-set-aside", matches=undone)
    _remove(write, season, needless)
    _announce(write, season, [_add_tie(write, cup, tie) for tie in lacking])
    follow_matches(cup.series)
    reassess(write, season)


def _takes_the_place(cup: Cup, tie: Tie, row: MatchRow) -> bool:
    same_round = cup.knockout.round_of(row.round) == tie.round and not tie.matches
    return same_round and any(team.pairing_number in tie.teams for team in row.teams)


def _add_tie(write: Write, cup: Cup, tie: Tie) -> MatchRow:
    """The visitors host a replay."""
    home, away = (cup.teams[number or 0] for number in (tie.matches[-1].teams[::-1] if tie.matches else tie.teams))
    first = tie.matches[-1].number if tie.matches else tie.round
    number = _free_number((home, away), count(first, len(cup.knockout.play_by)))
    match = Match(number, (home.name, away.name), cup.knockout.last_day_of(number), UNDATED)
    return _add(write, home, away, match)


def _free_number(teams: Sequence[TeamRow], numbers: Iterator[int]) -> int:
    ids = [team.id for team in teams]
    taken = set(db.session.scalars(select(MatchRow.round).where(MatchRow.home_id.in_(ids) | MatchRow.away_id.in_(ids))))
    return next(number for number in numbers if number not in taken)


def _add(write: Write, home: TeamRow, away: TeamRow, match: Match) -> MatchRow:
    db.session.add(row := match_row(write, home, away, match))
    db.session.flush()
    write.audit(row.subject, "match-added", after=_values(row))
    return row


def _remove(write: Write, season: SeasonRow, rows: Collection[MatchRow]) -> None:
    for row in rows:
        write.audit(queries.subject(season), "match-removed", before=_values(row))
        season_mail(write, season, concerned(row), "fixture-changed", match=row, change="removed")
    if rows:
        delete_rows(write, belonging_to(MatchRow, MatchRow.id.in_([row.id for row in rows])))
    for row in rows:
        db.session.expunge(row)


def _values(row: MatchRow) -> dict[str, str]:
    return {"home": row.home.name, "away": row.away.name, "starts_at": row.starts_at.isoformat()}


def _readers(rows: Iterable[MatchRow]) -> list[User]:
    return [user for row in rows for user in recipients(*row.teams)]


def _announce(write: Write, season: SeasonRow, rows: Iterable[MatchRow]) -> None:
    """One mail each, with the new matches of their teams."""
    news = defaultdict(list)
    for row in rows:
        for user in dict.fromkeys(_readers([row])):
            news[user].append(row)
    for user, own in news.items():
        season_mail(write, season, [user], "competition-matches", matches=own)


def follow_first_phase(write: Write, season: SeasonRow) -> None:
    """A lineup of a pool can cost a game of the first phase, and so change what is carried once more."""
    if season.competition and season.competition.phase and season.main.stage is Stage.RUNNING:
        for _pass in range(MAX_PASSES):
            _carry(write, season)
            if not link_phases(write, season.main):
                break


def _carry(write: Write, season: SeasonRow) -> None:
    """The results that are carried always follow. The pools do while none of the teams that would move has played."""
    assert season.competition
    phase = season.competition.phase
    assert phase
    db.session.flush()
    first = queries.first_phase(season.main, phase.division)
    pools, teams = first.pools(phase), teams_of(season)
    wanted = {team: letter for letter, own in pools.items() for team in own}
    seated = {name: team.series.letter for name, team in teams.items()}
    moving = sorted(name for name in {*wanted, *seated} if wanted.get(name) != seated.get(name))
    if moving and _may_move(season, [teams[name] for name in moving if name in teams], pools):
        _reseat(write, season, first, phase, moving)
        seated, moving, is_changed = wanted, [], True
    else:
        is_changed = False
    if moving and tuple(moving) != phase.misplaced:
        season_mail(write, season, users_with([Role.RTN]), "phase-misplaced", teams=moving)
    carried, deductions = first.carried(phase, seated), first.deductions(phase, seated)
    fresh = replace(phase, carried=carried, deductions=deductions, misplaced=tuple(moving))
    if is_changed or fresh != phase:
        change(season, phase=fresh)
        reassess(write, season)


def _may_move(season: SeasonRow, teams: Sequence[TeamRow], pools: Mapping[str, Sequence[TeamName]]) -> bool:
    ids, begun = {team.id for team in teams}, matches_where(MatchRow.id.in_(queries.with_facts(season)))
    bound = {team.id for row in begun for team in row.teams} | {one.team_id for one in rulings_of(season)}
    return ids.isdisjoint(bound) and all(len(own) > 1 for own in pools.values())


def _reseat(write: Write, season: SeasonRow, first: FirstPhase, phase: SecondPhase, moving: Sequence[TeamName]) -> None:
    """The matches among the teams that stay keep their dates."""
    ids = [team.id for name, team in teams_of(season).items() if name in moving]
    _remove(write, season, matches_where(MatchRow.home_id.in_(ids) | MatchRow.away_id.in_(ids)))
    teams, originals, pools = teams_of(season), teams_of(season.main), first.pools(phase)
    for series in season.series:
        for number, name in enumerate(pools[series.letter], 1):
            if name not in teams:
                teams[name] = team_like(originals[name], series, number)
                db.session.add(teams[name])
            teams[name].series, teams[name].pairing_number = series, number
    placed = {name for own in pools.values() for name in own}
    if gone := [team.id for name, team in teams.items() if name not in placed]:
        delete_rows(write, belonging_to(TeamRow, TeamRow.id.in_(gone)))
    added = []
    for series in season.series:
        for planned, pairs in enumerate(first.rounds(phase, pools[series.letter]), 1):
            for home, away in ((teams[h], teams[a]) for h, a in pairs if h in moving or a in moving):
                number = _free_number((home, away), iter((planned, *range(1, len(teams) * 2 * phase.legs + 1))))
                added.append(_add(write, home, away, _planned(season, phase, number, home, away)))
        follow_matches(series)
    write.audit(queries.subject(season), "pools-filled", after={"teams": ", ".join(moving)})
    share(write, season)
    _announce(write, season, added)


def _planned(season: SeasonRow, phase: SecondPhase, number: int, home: TeamRow, away: TeamRow) -> Match:
    names = (home.name, away.name)
    if number > len(phase.dates):
        return Match(number, names, max(phase.dates, default=season.first_day), UNDATED)
    day = day_from(phase.dates[number - 1], home)
    starts_at = season.rulebook.moment(day, home_night(home)[1])
    return Match(number, names, day, starts_at, planned_at=starts_at)


def day_from(first: date, home: TeamRow) -> date:
    """A team with a home night plays on the first such night from the round's date."""
    return first + timedelta(days=(home.home_night.number - first.weekday()) % 7 if home.home_night else 0)


def unfollowed(season: SeasonRow) -> list[str]:
    """For `verify`: where a competition that is not closed differs from what it rests on."""
    if season.competition is None or season.closed_at:
        return []
    if season.knockout:
        return [f"match of round {tie.round}, tie {tie.number}" for tie in Cup(season).bracket.ties if tie.lacks_match]
    if (phase := season.competition.phase) and season.main.stage is Stage.RUNNING:
        first = queries.first_phase(season.main, phase.division)
        seated = {name: team.series.letter for name, team in teams_of(season).items()}
        if (first.carried(phase, seated), first.deductions(phase, seated)) != (phase.carried, phase.deductions):
            return ["results carried from the first phase"]
        if not is_linked(season.main):
            return ["lineups and zones of the other phases"]
    return []
