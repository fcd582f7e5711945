"""Fixtures and results, and the boards of matches that have started."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, false, select
from sqlalchemy.orm import joinedload

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.access import Fixture
from interclub.league.loading import load_matches
from interclub.league.matchday.queries.cards import card_or_lineups, prefilled
from interclub.league.models import matches as stored
from interclub.league.models.matches import MatchRow, of_clubs
from interclub.league.public_records import PublicBoard, PublicMatch
from interclub.league.state import states_of
from interclub.league.visibility import Names, has_started, open_cards, published_ratings, shows_names
from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.results import SIDES
from interclub.rules.league import match as facts
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.state import up_to_next
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow, all_seasons, series_named, side_by_side
from interclub.site.public.queries.teams import teams_where

#: Cards still come in during the days after a match.
FRESH = timedelta(days=2)


def matches_where(*conditions: ColumnElement[bool]) -> list[PublicMatch]:
    """In the order of play. The conditions are on `MatchRow`."""
    order = (MatchRow.starts_at, MatchRow.series_id, MatchRow.id)
    rows = db.session.execute(select(*MatchRow.__table__.columns).where(*conditions).order_by(*order)).all()
    teams = teams_where(TeamRow.id.in_({team_id for row in rows for team_id in (row.home_id, row.away_id)}))
    # While these are held, `states_of` need not ask for each season.
    seasons = all_seasons() if rows else ()
    states, cups = states_of(rows), {season.id: season.knockout for season in seasons}
    return [
        PublicMatch(
            row.id,
            row.round,
            row.kind,
            teams[row.home_id],
            teams[row.away_id],
            row.first_date,
            row.starts_at,
            row.outcome,
            states[row.id],
            cups.get(row.season_id),
        )
        for row in rows
        if row.home_id in teams
    ]


def match(match_id: int) -> PublicMatch:
    found = matches_where(MatchRow.id == match_id)
    if not found:
        raise NotFoundError(_("There is no such match."))
    return found[0]


def by_ids(ids: Collection[int]) -> list[PublicMatch]:
    return matches_where(MatchRow.id.in_(ids))


def ids_query(
    season: SeasonRow,
    series: str | None = None,
    day: date | None = None,
    *,
    started: bool = False,
    **numbers: int | None,
) -> Select[Any]:
    """Selects the ids of the matches that pass the filters, in the order of play."""
    conditions: list[ColumnElement[bool]] = [MatchRow.season_id == season.id]
    if started:
        conditions.append(has_started())
    if series:
        conditions.append(MatchRow.series_id == series_named(season, series).id)
    if day:
        conditions.append(MatchRow.id.in_([one.id for one in of_day(season, day)]))
    if number := numbers["round"]:
        conditions.append(MatchRow.round == number)
    if number := numbers["common_round"]:
        conditions.append(stored.in_common_round(season, number))
    if division := numbers["division"]:
        conditions.append(MatchRow.series_id.in_(select(SeriesRow.id).filter_by(division=division)))
    if club_id := numbers["club_id"]:
        conditions.append(of_clubs([club_id]))
    if team_id := numbers["team_id"]:
        conditions.append((MatchRow.home_id == team_id) | (MatchRow.away_id == team_id))
    return select(MatchRow.id).where(*conditions).order_by(MatchRow.starts_at, MatchRow.series_id, MatchRow.id)


def of_team(team_id: int) -> list[PublicMatch]:
    return matches_where((MatchRow.home_id == team_id) | (MatchRow.away_id == team_id))


def of_club(season: SeasonRow, club_id: int) -> list[PublicMatch]:
    return matches_where(stored.of_club_in(season, club_id))


def rows_of_club(season: SeasonRow, club_id: int, day: date | None = None) -> list[MatchRow]:
    """All but the byes. Those that are played on one day come with their series."""
    conditions = [stored.of_club_in(season, club_id), ~MatchRow.bye]
    if day:
        return stored.matches_where(*conditions, _on(season, day), also=[joinedload(MatchRow.series)])
    return stored.matches_where(*conditions)


def of_day(season: SeasonRow, day: date, club_id: int | None = None) -> list[PublicMatch]:
    """Those that start on that day in the league's time zone, so a moved match is on its new day."""
    own = [] if club_id is None else [of_clubs([club_id])]
    return matches_where(MatchRow.season_id == season.id, _on(season, day), *own)


def series_playing(season: SeasonRow, day: date) -> set[int]:
    """The ids of those with a match on that day."""
    query = select(MatchRow.series_id).distinct().where(MatchRow.season_id == season.id, _on(season, day))
    return set(db.session.scalars(query))


def by_series_on(season: SeasonRow, day: date, series_ids: Collection[int]) -> dict[str, list[PublicMatch]]:
    """As `of_day`, by the code of the series."""
    found = defaultdict(list)
    for one in matches_where(MatchRow.series_id.in_(series_ids), _on(season, day)):
        found[one.home.series].append(one)
    return found


def moved_from(season: SeasonRow, day: date) -> list[PublicMatch]:
    """Those that the calendar gave that day, and that are played on another."""
    start, end = season.rulebook.moment(day), season.rulebook.end_of(day)
    planned = (MatchRow.planned_at >= start) & (MatchRow.planned_at < end)
    own = planned | (MatchRow.planned_at.is_(None) & stored.IS_DATED & (MatchRow.first_date == day))
    return matches_where(MatchRow.season_id == season.id, own, ~_on(season, day), ~MatchRow.bye)


def _on(season: SeasonRow, day: date) -> ColumnElement[bool]:
    if not date.min < day < UNDATED.date():
        return false()
    start, end = (season.rulebook.moment(one, time()) for one in (day, day + timedelta(days=1)))
    return (MatchRow.starts_at >= start) & (MatchRow.starts_at < end)


def match_days(season: SeasonRow) -> list[date]:
    starts = db.session.scalars(
        select(MatchRow.starts_at).distinct().where(MatchRow.season_id == season.id, stored.IS_DATED)
    )
    return sorted({season.rulebook.day_of(start) for start in starts})


def days_beside(season: SeasonRow) -> dict[date, list[SeasonRow]]:
    """The match days of the season and of the competitions beside it, in order, each with those that play then."""
    days = defaultdict(list)
    for one in sorted(side_by_side(season), key=lambda one: one is not season):
        for day in match_days(one):
            days[day].append(one)
    return dict(sorted(days.items()))


def nearest_day(days: Sequence[date], today: date) -> date:
    """The day whose results are coming in, or else the next, or else the last."""
    fresh = [one for one in days if today - FRESH <= one <= today]
    return fresh[-1] if fresh else next((one for one in days if one > today), days[-1])


def around(matches: Sequence[PublicMatch]) -> dict[int, list[PublicMatch]]:
    """By team: its last match that has started, and those to come up to the next round."""
    by_team = defaultdict(list)
    for one in matches:
        for team in () if one.state.is_bye else one.teams:
            by_team[team.id].append(one)
    shown = {}
    for team_id, own in by_team.items():
        ahead = [one for one in own if not one.state.started]
        last = [one for one in own if one.state.started][-1:]
        shown[team_id] = last + ahead[: up_to_next([one.state for one in ahead])]
    return shown


def boards_of(matches: Sequence[PublicMatch]) -> dict[int, tuple[PublicBoard, ...]]:
    """By match, for those that have started and have a card."""
    return _named(matches, open_cards(MatchRow.id.in_([one.id for one in matches])))


def boards_so_far(season: SeasonRow, matches: Sequence[PublicMatch]) -> dict[int, tuple[PublicBoard, ...]]:
    """By match: empty boards until the start, then the lineups, then the card. One that is called off has none."""
    started = load_matches(season, has_started(), MatchRow.id.in_([one.id for one in matches]))

    def card(one: PublicMatch) -> tuple[facts.Board, ...]:
        boards = season.rulebook.divisions[one.home.division].boards
        if one.state.called_off:
            return ()
        return card_or_lineups(started[one.id], boards) if one.id in started else (facts.EMPTY_BOARD,) * boards

    return _named(matches, {one.id: card(one) for one in matches})


def boards_or_lineups(one: PublicMatch, fixture: Fixture) -> tuple[PublicBoard, ...]:
    """Empty until the match starts. From then until there is a card, the boards hold the lineups."""
    card = prefilled(fixture) if shows_names(one.id) else ()
    if not one.outcome and all(board == facts.EMPTY_BOARD for board in card):
        return ()
    return _named([one], {one.id: card})[one.id]


def boards_visible_to(fixture: Fixture, actor: Actor, now: datetime) -> tuple[facts.Board, ...]:
    """Until the start, a lineup is its club's secret."""
    boards = prefilled(fixture)
    if now >= fixture.row.starts_at:
        return boards
    home, away = (actor.acts_for(team.club_id) for team in fixture.row.teams)
    return tuple(
        facts.Board((one.players[0] if home else None, one.players[1] if away else None), None) for one in boards
    )


def _named(
    matches: Sequence[PublicMatch], cards: Mapping[int, Sequence[facts.Board]]
) -> dict[int, tuple[PublicBoard, ...]]:
    carded = [one for one in matches if one.id in cards]
    seasons = {season.name: season for season in all_seasons()}
    clubs = {(seasons[team.season].id, team.club_id) for one in carded for team in one.teams}
    ids = (player for card in cards.values() for board in card for player in board.players)
    names, ratings = Names({season_id for season_id, _club in clubs}, ids), published_ratings(clubs)
    return {one.id: _boards(seasons[one.home.season], one, cards[one.id], names, ratings) for one in carded}


def _boards(
    season: SeasonRow,
    one: PublicMatch,
    card: Sequence[facts.Board],
    names: Names,
    ratings: Mapping[tuple[int, int], Mapping[str, int]],
) -> tuple[PublicBoard, ...]:
    season_id, division = season.id, season.rulebook.divisions[one.home.division]
    lists = [ratings.get((season_id, team.club_id), {}) for team in one.teams]

    def board(number: int, entered: facts.Board) -> PublicBoard:
        home, away = (
            names.player(season_id, player, lists[side].get(player)) if player else None
            for side, player in zip(SIDES, entered.players, strict=True)
        )
        counted = one.outcome.results[number - 1] if one.outcome else None
        return PublicBoard(
            number,
            (home, away),
            home_has_white(division, number),
            entered.result,
            counted,
        )

    return tuple(board(number, entered) for number, entered in enumerate(card, 1))
