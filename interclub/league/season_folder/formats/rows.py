"""The rows that stand for a season. What the reader would assume anyway is left out."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

from interclub.league.season_folder.formats import fixture_list, layout
from interclub.league.season_folder.formats.bars import BARS, split_bars
from interclub.league.season_folder.formats.cards import first_times, plain_cards, plain_steps
from interclub.league.season_folder.formats.draw import default_line
from interclub.league.season_folder.formats.members import frozen_by_default
from interclub.rules.common.results import Side
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.listing import score_step
from interclub.rules.league.match import EMPTY_BOARD, Card, Match, MatchKind
from interclub.rules.league.ruling import Ruling
from interclub.rules.league.season import Player, Season, Series

Cells = dict[str, Any]
Rows = Iterator[Cells]
#: Tables, each with what gives its rows.
Writers = tuple[tuple[layout.FolderTable, Callable[[Season], Iterable[Cells]]], ...]


def _clubs(season: Season) -> Rows:
    first = {site.club_id: site.label for site in reversed(season.sites)}
    for club_id, club in sorted(season.clubs.items()):
        yield layout.CLUBS.cells_of(club) | {
            "venue": first.get(club_id, ""),
            "list_is_empty": season.lists.get(club_id) == (),
        }


def _by_number(season: Season) -> list[Player]:
    return sorted(season.players.values(), key=lambda player: (len(player.id), player.id))


def _players(season: Season) -> Rows:
    for player in _by_number(season):
        yield layout.PLAYERS.cells_of(player) | split_bars(player)[0] | {"tags": " ".join(player.tags) or None}


def _earlier_ratings(season: Season) -> Rows:
    for player in _by_number(season):
        yield from (layout.EARLIER_RATINGS.cells_of(one) | {"player_id": player.id} for one in player.earlier_ratings)


def _bars(season: Season) -> Rows:
    for player in _by_number(season):
        yield from (BARS.cells_of(bar) | {"player_id": player.id} for bar in split_bars(player)[1])


def _teams(season: Season) -> Rows:
    for team in sorted(season.teams.values(), key=lambda team: (team.division, team.letter, team.pairing_number)):
        yield layout.TEAMS.cells_of(team) | {"line": None if team.line == default_line(team) else team.line or None}


def _berger_series(season: Season) -> dict[str, Series]:
    return {code: series for code, series in sorted(season.series.items()) if series.listing is None}


def _series(season: Season) -> Rows:
    with_teams = {team.series for team in season.teams.values()}
    for code, series in _berger_series(season).items():
        division = season.rulebook.divisions[series.division]
        if (series.size, series.legs) != (division.series_size, 1) or division.any_size or code not in with_teams:
            yield {"division": series.division, "series": series.letter, "size": series.size, "legs": series.legs}


def _rounds(season: Season) -> Rows:
    every = list(_berger_series(season).values())
    calendars = [series.dates for series in every]
    common = max(calendars, key=calendars.count, default=())
    own: list[tuple[Cells, Iterable[object]]] = [({}, common)]
    for division in sorted({series.division for series in every}):
        peers = [series for series in every if series.division == division]
        apart = [series for series in peers if series.dates != common[: len(series.dates)]]
        if apart == peers and len({series.dates for series in peers}) == 1:
            own.append(({"division": division}, peers[0].dates))
        else:
            own += [({"division": division, "series": series.letter}, series.dates) for series in apart]
    for scope, dates in own:
        yield from ({"round": number, "date": day} | scope for number, day in enumerate(dates, 1))


def _lists(season: Season) -> Rows:
    for club_id, entries in sorted(season.lists.items()):
        for entry in entries:
            cells = layout.LISTS.cells_of(entry) | {"club_id": club_id}
            usual = frozen_by_default(season.players[entry.player_id], club_id)
            for column, name in layout.FROZEN.items():
                if cells[column] == usual[name]:
                    cells[column] = None
                elif cells[column] is None:
                    cells[column] = layout.NONE
            yield cells


def _about(match: Match) -> Cells:
    return {"round": match.round, "home_team": match.teams[Side.HOME], "away_team": match.teams[Side.AWAY]}


def _matches(season: Season) -> Rows:
    rulebook = season.rulebook
    planned = {
        match.key: match
        for series in _berger_series(season).values()
        for match in fixtures(rulebook, series, season.teams.values(), season.berger_start)
    }
    for match in season.matches:
        cells = _about(match) | {"kind": match.kind, "starts_at": match.starts_at, "venue": match.venue}
        cells |= {"planned_at": match.planned_at, "undated": not match.is_dated}
        plan = planned.get(match.key) if match.kind is MatchKind.LEAGUE else None
        if match.kind is MatchKind.LEAGUE and plan is None:
            continue
        actual = season.division_of(match.teams[Side.HOME]).moving.eligibility == "actual"
        moved = plan and actual and (match.planned_at or match.starts_at != plan.starts_at)
        if moved or match.first_date != (plan.first_date if plan else rulebook.day_of(match.starts_at)):
            yield cells | {"first_date": match.first_date}
        elif plan is None or match.starts_at != plan.starts_at or match.venue or match.planned_at:
            yield cells


def _boards(match: Match, card: Card) -> Rows:
    for number, board in enumerate(card.boards, 1):
        if board != EMPTY_BOARD:
            home, away = board.players
            result = board.result.value if board.result else None
            yield _about(match) | {"board": number, "home_player_id": home, "away_player_id": away, "result": result}


def _games(season: Season) -> Rows:
    for match in season.matches:
        if match.card:
            home = season.teams[match.teams[Side.HOME]]
            yield from (row | {"division": home.division, "series": home.letter} for row in _boards(match, match.card))


def _earlier_games(season: Season) -> Rows:
    for match in season.matches:
        for revision, card in enumerate(match.cards[:-1], 1):
            yield from (row | {"revision": revision} for row in _boards(match, card))


def _revisions(season: Season) -> Rows:
    for match in season.matches:
        times = first_times(match) if match.timed else {}
        if match.cards and match.cards != plain_cards(match, match.cards[-1].boards, times):
            for revision, card in enumerate(match.cards, 1):
                author = layout.RTN if card.by is None else card.by.word
                yield _about(match) | {"revision": revision, "saved_at": card.at, "saved_by": author}


def _cards(season: Season) -> Rows:
    for match in season.matches:
        if match.timed:
            yield _about(match) | {layout.STEP_COLUMNS[kind]: at for kind, at in first_times(match).items()}


def _has_listed_score_only(season: Season, match: Match) -> bool:
    """Whether fixtures.csv says all that there is to say of its steps."""
    home, score = season.teams[match.teams[Side.HOME]], match.sent_score
    if not (score and season.series[home.series].listing) or match.timed or match.has_complete_card:
        return False
    return match.kind is MatchKind.LEAGUE and match.steps == (score_step(season.rulebook, home.division, match, score),)


def _steps(season: Season) -> Rows:
    for match in season.matches:
        if _has_listed_score_only(season, match):
            continue
        if not match.timed or match.steps != plain_steps(first_times(match), len(match.cards)):
            for step in match.steps:
                cells = _about(match) | {"step": step.kind, "taken_at": step.at, "revision": step.revision}
                if step.score:
                    cells["home_score"], cells["away_score"] = (Decimal(halves) / 2 for halves in step.score)
                yield cells


def _notices(season: Season) -> Rows:
    for match in season.matches:
        for notice in match.notices:
            yield layout.NOTICES.cells_of(notice) | {"round": match.round, "team": match.teams[notice.side]}


def _lineups(season: Season) -> Rows:
    for match in season.matches:
        for team, lineup in zip(match.teams, match.lineups, strict=True):
            if lineup:
                cells = {"round": match.round, "team": team, "saved_at": lineup.at}
                seats = [{"board": board, "player_id": player} for board, player in enumerate(lineup.players, 1)]
                yield from (cells | seat for seat in seats or [{}])


def _scores(ruling: Ruling) -> dict[str, int | None]:
    return {"home_score": ruling.home_score, "away_score": ruling.away_score}


def _rulings(season: Season) -> Rows:
    by_time = sorted(season.rulings, key=lambda ruling: ruling.at)
    numbered = any(ruling.reverses or ruling.number != number for number, ruling in enumerate(by_time, 1))
    starts = {(match.round, team): match.starts_at for match in season.matches for team in match.teams}
    for ruling in season.rulings:
        yield layout.RULINGS.cells_of(ruling) | {
            "ruled_at": None if ruling.team and ruling.at == starts.get((ruling.round, ruling.team)) else ruling.at,
            "result": ruling.result.value if ruling.result else None,
            "amount": None if ruling.amount is None else Decimal(ruling.amount).scaleb(-2),
            **{name: None if halves is None else Decimal(halves) / 2 for name, halves in _scores(ruling).items()},
            "round": ruling.round or None,
            "board_points": None if ruling.board_points is None else Decimal(ruling.board_points) / 2,
            "number": ruling.number if numbered else None,
        }


#: Every table that an export may write.
TABLES: Writers = (
    (layout.CLUBS, _clubs),
    (layout.PLAYERS, _players),
    (BARS, _bars),
    (layout.EARLIER_RATINGS, _earlier_ratings),
    (layout.TEAMS, _teams),
    (layout.SERIES, _series),
    (layout.ROUNDS, _rounds),
    (layout.LISTS, _lists),
    (fixture_list.FIXTURES, fixture_list.rows_of),
    (layout.MATCHES, _matches),
    (layout.GAMES, _games),
    (layout.EARLIER_GAMES, _earlier_games),
    (layout.REVISIONS, _revisions),
    (layout.CARDS, _cards),
    (layout.STEPS, _steps),
    (layout.NOTICES, _notices),
    (layout.LINEUPS, _lineups),
    (layout.RULINGS, _rulings),
)
