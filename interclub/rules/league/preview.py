"""What a club's lineups would lead to, before anybody has played."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime

from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.forfeits import may_stay_home, notice_time
from interclub.rules.league.judge import judge_clubs
from interclub.rules.league.lists import titulars
from interclub.rules.league.match import Board, Card, Match, PlayerId, TeamName
from interclub.rules.league.offences import ROUTINE
from interclub.rules.league.rulebook_eligibility import AppearancesRule, OneTeamRule, PlayUpRule
from interclub.rules.league.season import ClubId, Season

Players = tuple[PlayerId | None, ...]


def is_called_off(match: Match) -> bool:
    """A side has announced that its whole team stays away, so neither lineup counts."""
    return any(notice_time(match, side, None) for side in SIDES)


def lineup_findings(
    season: Season,
    now: datetime,
    club_id: ClubId,
    day: date,
    drafts: Mapping[TeamName, Players],
    given: Iterable[Finding] = (),
) -> list[Finding]:
    """The club's offences on that date, if its teams played these drafts, or else their saved lineups.

    No other club's lineup is read, so the answer gives none away. `given` is as for `judge_clubs`.
    """
    own, given = {team.name for team in season.teams_of(club_id)}, tuple(given)
    matches = as_planned(season, club_id, day, drafts)
    on_day = {(match.round, team) for match in matches if match.first_date == day for team in own & {*match.teams}}
    found = [
        finding
        for finding in judge_clubs(replace(season, matches=matches), now, {club_id}, given, day).findings
        if (finding.round, finding.team) in on_day
        and finding.code not in ROUTINE
        and finding.status is not Status.DISMISSED
    ]
    return [*found, *_spoilt_since(season, now, club_id, day, matches, given)]


def _spoilt_since(
    season: Season, now: datetime, club_id: ClubId, day: date, planned: Sequence[Match], given: Sequence[Finding]
) -> Iterator[Finding]:
    """Rules go by the calendar, so a postponed match can turn a game played since into an offence.

    Each such finding is put on the board that causes it, with the fine of the later game.
    """
    own = {team.name for team in season.teams_of(club_id)}
    since = [m for m in season.matches if m.first_date > day and m.card and not own.isdisjoint(m.teams)]
    unplayed = {match.key for match in season.matches if match.first_date == day and not match.card}
    if not since or not unplayed:
        return

    rules = season.rulebook.rules
    binding = {code for code, rule in rules if isinstance(rule, OneTeamRule) and rule.per != "date"}
    binding |= {code for code, rule in rules if isinstance(rule, PlayUpRule | AppearancesRule)}

    def reserves(before: Iterable[Match]) -> list[Finding]:
        found = judge_clubs(replace(season, matches=(*before, *since)), now, {club_id}, given, day).findings
        return [f for f in found if f.code in binding and f.status is not Status.DISMISSED]

    later = {(match.round, team) for match in since for team in match.teams}
    anyway = {finding.key for finding in reserves(match for match in planned if match.key not in unplayed)}
    boards = {
        (match.round, match.teams[side], player): board
        for match in planned
        if match.key in unplayed
        for side in SIDES
        for board, player in enumerate(fielded(match, side) or (), 1)
    }
    for finding in reserves(planned):
        named = (seat[:2] for seat in boards if seat[2] == finding.player_id)
        seen = finding.evidence
        number, team = (seen["round"], seen["team"]) if "team" in seen else next(named, (0, ""))
        board = boards.get((number, team, finding.player_id))
        if board and (finding.round, finding.team) in later and finding.key not in anyway:
            evidence = {"reason": "played-since", "team": finding.team, "round": finding.round}
            evidence |= {key: value for key, value in finding.evidence.items() if key == "rounds"}
            yield Finding(
                finding.code, number, team, board, finding.player_id, evidence, finding.fine, penalty=finding.penalty
            )


def as_planned(season: Season, club_id: ClubId, day: date, drafts: Mapping[TeamName, Players]) -> tuple[Match, ...]:
    """The club's matches up to that date. One without a card gets one, from the draft or else the saved lineup."""
    season.require_clubs([club_id])
    own = {team.name for team in season.teams_of(club_id)}
    return tuple(
        _as_if_played(season, match, own, drafts if match.first_date == day else {})
        for match in season.matches
        if match.first_date <= day and not own.isdisjoint(match.teams)
    )


def _as_if_played(season: Season, match: Match, own: set[TeamName], drafts: Mapping[TeamName, Players]) -> Match:
    if match.card or is_called_off(match):
        return match
    nobody = (None,) * season.division_of(match.teams[Side.HOME]).boards
    home, away = (
        without_forfeits(match, side, drafts.get(team) or fielded(match, side) or nobody) if team in own else nobody
        for side, team in zip(SIDES, match.teams, strict=True)
    )
    boards = tuple(Board(players, None) for players in zip(home, away, strict=True))
    return replace(match, cards=(Card(boards, match.starts_at),))


def without_forfeits(match: Match, side: Side, players: Players) -> Players:
    """Nobody goes on the card for a board whose forfeit is announced."""
    return tuple(None if notice_time(match, side, board) else player for board, player in enumerate(players, 1))


def players_wanted(season: Season, match: Match, side: Side) -> int:
    """Art. 35.b: nobody need come for a board that the side has given up, or the opponent has in time."""
    if is_called_off(match):
        return 0
    boards = range(1, season.division_of(match.teams[side]).boards + 1)
    return sum(not (notice_time(match, side, n) or may_stay_home(season, match, side, n)) for n in boards)


def fielded(match: Match, side: Side) -> Players | None:
    """Whom the card names, or else the saved lineup."""
    if match.card:
        return tuple(board.players[side] for board in match.card.boards)
    lineup = match.lineups[side]
    return lineup.players if lineup else None


def starting_point(season: Season, match: Match, side: Side) -> Players:
    """The team's last lineup, or else its titulars; without whoever is off the list, or on a forfeited board."""
    team = season.teams[match.teams[side]]
    listed = [entry.player_id for entry in season.list_of(team.club_id)]
    earlier = (other for other in season.matches if team.name in other.teams and other.first_date < match.first_date)
    lineups = (fielded(other, SIDES[other.teams.index(team.name)]) for other in sorted(earlier, key=lambda m: -m.round))
    team_of = titulars(season, team.club_id)
    usual = tuple(player for player in listed if team_of.get(player) == team.name)
    players = dict(enumerate(next((lineup for lineup in lineups if lineup and any(lineup)), usual), 1))
    boards = range(1, season.division_of(team.name).boards + 1)
    return without_forfeits(match, side, tuple(players[n] if players.get(n) in listed else None for n in boards))
