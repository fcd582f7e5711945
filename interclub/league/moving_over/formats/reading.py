"""From the source's answers to a season, in which every match counts as it does at the source."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from interclub.league.moving_over.formats.answers import RESULTS, STRUCK, EncounterAnswer, GameAnswer
from interclub.league.moving_over.formats.download import Download
from interclub.league.moving_over.formats.fixtures import SourceDraw
from interclub.league.moving_over.formats.people import SourcePeople, is_unnamed, player_id
from interclub.league.moving_over.formats.records import SourceRow, SourceScore, SourceState
from interclub.rules.common.results import CARD_RESULTS, SIDES, Result, Side
from interclub.rules.league.forfeits import Attendance, attendance
from interclub.rules.league.match import EMPTY_BOARD, Board, Card, Lineup, Match, PlayerId, Step, StepKind, TeamName
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.ruling import ReasonCode, Ruling, RulingKind
from interclub.rules.league.scoring import outcome
from interclub.rules.league.season import Season


@dataclass(frozen=True)
class Pulled:
    season: Season
    state: SourceState


def read_season(found: Download, name: str, pinned: PinnedRulebook, known: Season | None, now: datetime) -> Pulled:
    """`known` is the season as it is stored; it keeps the dates that the source lacks."""
    rulebook = pinned.rulebook
    draw = SourceDraw(found, rulebook, known, rulebook.day_of(now))
    people = SourcePeople(found, draw.teams)
    season = Season(name, pinned, people.clubs, people.players, draw.series, draw.teams, people.lists, ())
    matches = (
        _with_facts(season, people, match, draw.encounters[match.key], now) if match.key in draw.encounters else match
        for match in draw.matches
    )
    season = replace(season, matches=tuple(matches), berger_start=draw.berger_start, sites=people.sites, rehearsal=True)
    forfeited = _forfeited(found, draw)
    rulings = sorted(_rulings(season, draw, forfeited, now), key=lambda ruling: ruling.at)
    season = replace(season, rulings=tuple(replace(one, number=number) for number, one in enumerate(rulings, 1)))
    scores = (
        SourceScore(number, home, one.halves, (one.matchpoint_home, one.matchpoint_visit))
        for (number, home), one in draw.encounters.items()
        if one.played
    )
    state = SourceState(
        tables=_tables(found, draw),
        scores=tuple(scores),
        forfeited=tuple(sorted(forfeited)),
        estimated=tuple(draw.estimated),
        unnamed=tuple(player.id for player in people.players.values() if is_unnamed(player)),
        unknown_teams=tuple(sorted(people.unknown_teams)),
        is_past=found.is_past,
    )
    return Pulled(season, state)


def _games(season: Season, match: Match, answer: EncounterAnswer) -> list[GameAnswer]:
    boards = season.division_of(match.teams[Side.HOME]).boards
    return [*answer.games, *[GameAnswer()] * boards][:boards]


def _with_facts(season: Season, people: SourcePeople, match: Match, answer: EncounterAnswer, now: datetime) -> Match:
    """Deadlines are judged only if the source says when the home team signed."""
    games = _games(season, match, answer)
    if not answer.has_results:
        home, away = (
            _planned(people, [game.players[side] for game in games], min(now, match.starts_at)) for side in SIDES
        )
        return replace(match, lineups=(home, away))
    signed = {StepKind.ENTERED: answer.signhome_ts, StepKind.SIGNED: answer.signvisit_ts}
    steps = sorted((Step(kind, min(at, now), 1) for kind, at in signed.items() if at), key=lambda step: step.at)
    card = Card(tuple(_boards(season, people, match, games)), min(answer.signhome_ts or match.starts_at, now))
    if all(board == EMPTY_BOARD for board in card.boards):
        return match
    return replace(match, cards=(card,), steps=tuple(steps), timed=answer.signhome_ts is not None)


def _planned(people: SourcePeople, numbers: list[int], at: datetime) -> Lineup | None:
    """A plan is no card. It stays hidden until the match starts, as any lineup does."""
    keys = [player_id(number) for number in numbers]
    players = tuple(
        key if key in people.players and key not in keys[:place] else None for place, key in enumerate(keys)
    )
    return Lineup(players, at) if any(players) else None


def _boards(season: Season, people: SourcePeople, match: Match, games: list[GameAnswer]) -> Iterator[Board]:
    """Nobody sits at two boards: the second time, the player counts as unknown."""
    seated: set[PlayerId | None] = set()
    for number, game in enumerate(games, 1):
        result = RESULTS[game.result] if RESULTS.get(game.result) in CARD_RESULTS else None
        players = []
        for side in SIDES:
            player = people.fielded(game.players[side])
            if player is None or player in seated:
                was_played = result is not None and not result.is_forfeit
                player = people.unknown(season.teams[match.teams[side]], number) if was_played else None
            seated.add(player)
            players.append(player)
        yield Board((players[0], players[1]), result)


def _forfeited(found: Download, draw: SourceDraw) -> set[TeamName]:
    places = {
        (series.code, team.pairingnumber)
        for _route, series in found.series
        for team in series.teams
        if team.teamforfeit
    }
    places |= {(table.code, row.pairingnumber) for table in found.tables for row in table.teams if row.teamforfeit}
    return {name for place, name in draw.names.items() if place in places}


def _ruling(kind: RulingKind, match: Match, team: TeamName, now: datetime, **values: Any) -> Ruling:
    at = min(now, max([match.starts_at, *(card.at for card in match.cards)]))
    return Ruling(0, kind, at, match.round, team, reason_code=ReasonCode.PULLED, **values)


def _rulings(season: Season, draw: SourceDraw, forfeited: set[TeamName], now: datetime) -> Iterator[Ruling]:
    struck = set()
    for team in sorted(forfeited):
        own = [match for match in season.matches if team in match.teams]
        if own:
            match = _excluded_in(season, draw, team, own, forfeited, now)
            yield _ruling(RulingKind.EXCLUDE, match, team, now)
            if match.round < len(season.series[season.teams[team].series].dates):
                struck.add(team)
    for match in season.matches:
        if match.key in draw.encounters and struck.isdisjoint(match.teams):
            yield from _overrules(season, match, draw.encounters[match.key], now)


def _excluded_in(
    season: Season, draw: SourceDraw, team: TeamName, own: list[Match], forfeited: set[TeamName], now: datetime
) -> Match:
    """The source does not say when a team dropped out, so it is its first match after the last that it played.

    Only an exclusion in the last round leaves the opponents their points.
    """

    def came(match: Match) -> bool:
        present = attendance(season, match, now)
        return present is not None and not present.team_forfeit[match.teams.index(team)]

    others = (match for match in own if match.key in draw.encounters and len(forfeited & set(match.teams)) == 1)
    words = {game.counted for match in others for game in draw.encounters[match.key].games} - {""}
    last_round = len(season.series[season.teams[team].series].dates)
    if words and STRUCK not in words and own[-1].round == last_round and own[-1].starts_at <= now:
        return own[-1]
    possible = [match for match in own if match.round < last_round] or own
    last_played = max((match.round for match in own if came(match)), default=0)
    return next((match for match in possible if match.round > last_played), possible[-1])


def _overrules(season: Season, match: Match, answer: EncounterAnswer, now: datetime) -> Iterator[Ruling]:
    """A ruling for each board that the source counts otherwise than the card would here, against whoever loses by it.

    That covers its overrules, and the games that it counts for a team that came with too few players. The whole score
    is ruled if the boards do not give it, or if it is a 0–0 that the source calls a draw.
    """
    games = _games(season, match, answer)
    present = attendance(season, match, now) or Attendance((EMPTY_BOARD,) * len(games), (False, False))
    results = list(outcome(season.division_of(match.teams[0]), match, present, (), {}).results)
    for index, (game, own) in enumerate(zip(games, tuple(results), strict=True)):
        theirs = Result.BOTH_LOSE if game.counted == STRUCK else RESULTS.get(game.counted)
        if theirs and theirs is not own and (game.overruled or own is None or own.halves != theirs.halves):
            results[index] = theirs
            yield _ruling(
                RulingKind.RESULT, match, match.teams[_loser(own, theirs)], now, board=index + 1, result=theirs
            )
    home, away = (sum(result.halves[side] for result in results if result) for side in SIDES)
    differs = any(answer.halves) and (answer.halves != (home, away) or not all(results))
    scoreless_draw = not any(answer.halves) and answer.matchpoint_home == answer.matchpoint_visit > 0
    if answer.played and (differs or scoreless_draw):
        score = {"home_score": answer.boardpoint2_home, "away_score": answer.boardpoint2_visit}
        yield _ruling(RulingKind.SCORE, match, match.teams[Side.HOME], now, **score)


def _loser(was: Result | None, counted: Result) -> Side:
    def loss(side: Side) -> tuple[int, bool, int]:
        return ((was.halves[side] if was else 0) - counted.halves[side], counted.absent[side], -counted.halves[side])

    return max(SIDES, key=loss)


def _tables(found: Download, draw: SourceDraw) -> Mapping[str, tuple[SourceRow, ...]]:
    return {
        table.code: tuple(
            SourceRow(draw.names[table.code, row.pairingnumber], row.matchpoints, round(2 * row.boardpoints))
            for row in table.teams
            if (table.code, row.pairingnumber) in draw.names
        )
        for table in found.tables
    }
