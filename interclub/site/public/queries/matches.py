"""Fixtures and results, and the boards of matches that have started."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, select
from sqlalchemy.orm import joinedload

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league.access import Fixture
from interclub.league.matchday.queries.cards import prefilled
from interclub.league.models import matches as stored
from interclub.league.models.matches import MatchRow, StepRow, of_clubs
from interclub.league.public_records import Around, PublicBoard, PublicMatch
from interclub.league.visibility import Names, has_started, open_cards, published_ratings, shows_names
from interclub.rules.common.results import SIDES
from interclub.rules.league import match as facts
from interclub.rules.league.fixtures import home_has_white
from interclub.seasons.models import SeasonRow, SeriesRow, TeamRow, all_seasons, series_named
from interclub.seasons.sites import SiteRow, home_of
from interclub.site.public.queries.teams import teams_where


def matches_where(*conditions: ColumnElement[bool]) -> list[PublicMatch]:
    """In the order of play. The conditions are on `MatchRow`."""
    order = (MatchRow.starts_at, MatchRow.series_id, MatchRow.id)
    rows = db.session.execute(select(*MatchRow.__table__.columns).where(*conditions).order_by(*order)).all()
    teams = teams_where(TeamRow.id.in_({team_id for row in rows for team_id in (row.home_id, row.away_id)}))
    venues, sent, struck = _home_venues(rows), _sent(conditions), _struck_teams()
    return [
        PublicMatch(
            row.id,
            row.round,
            row.kind,
            teams[row.home_id],
            teams[row.away_id],
            row.first_date,
            row.starts_at,
            row.venue or venues.get(row.home_id, ""),
            row.outcome,
            sent.get(row.id),
            row.bye,
            row.home_id in struck or row.away_id in struck,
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
    return matches_where(MatchRow.season_id == season.id, of_clubs([club_id]))


def rows_of_club(season: SeasonRow, club_id: int, first_date: date | None = None) -> list[MatchRow]:
    """Those that are played. The matches of one date come with their series and venues."""
    conditions = [MatchRow.season_id == season.id, of_clubs([club_id]), ~MatchRow.bye]
    if first_date:
        conditions.append(MatchRow.first_date == first_date)
        return stored.matches_where(*conditions, also=[stored.WITH_HOST, joinedload(MatchRow.series)])
    return stored.matches_where(*conditions)


def of_day(season: SeasonRow, day: date) -> list[PublicMatch]:
    """Those that start on that day in the league's time zone, so a moved match is on its new day."""
    if day not in match_days(season):
        return []
    start, end = (season.rulebook.moment(one, time()) for one in (day, day + timedelta(days=1)))
    return matches_where(MatchRow.season_id == season.id, MatchRow.starts_at >= start, MatchRow.starts_at < end)


def match_days(season: SeasonRow) -> list[date]:
    starts = db.session.scalars(select(MatchRow.starts_at).distinct().where(MatchRow.season_id == season.id))
    return sorted({season.rulebook.day_of(start) for start in starts})


def around(matches: Sequence[PublicMatch], now: datetime) -> Around:
    held = [one for one in matches if not one.bye]
    return Around(
        {team.id: one for one in held if one.starts_at <= now for team in one.teams},
        {team.id: one for one in reversed(held) if one.starts_at > now for team in one.teams},
    )


def boards_of(matches: Sequence[PublicMatch]) -> dict[int, tuple[PublicBoard, ...]]:
    """By match, for those that have started and have a card."""
    return _named(matches, open_cards(MatchRow.id.in_([one.id for one in matches])))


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
    season_id, rulebook = season.id, season.rulebook
    lists = [ratings.get((season_id, team.club_id), {}) for team in one.teams]

    def board(number: int, entered: facts.Board) -> PublicBoard:
        home, away = (
            names.player(season_id, player, lists[side].get(player)) if player else None
            for side, player in zip(SIDES, entered.players, strict=True)
        )
        counted = one.outcome.results[number - 1] if one.outcome else None
        return PublicBoard(number, (home, away), home_has_white(rulebook, number), entered.result, counted)

    return tuple(board(number, entered) for number, entered in enumerate(card, 1))


def _home_venues(rows: Sequence[Row[Any]]) -> dict[int, str]:
    """By the id of the home team."""
    hosts = TeamRow.id.in_({row.home_id for row in rows})
    sites: dict[tuple[int, str], list[SiteRow]] = defaultdict(list)
    query = select(TeamRow.id, TeamRow.name, SiteRow).join(TeamRow.sites).where(hosts).order_by(SiteRow.id)
    for team_id, name, site in db.session.execute(query):
        sites[team_id, name].append(site)
    return {team_id: home.label for (team_id, name), own in sites.items() if (home := home_of(name, own))}


def _sent(conditions: Sequence[ColumnElement[bool]]) -> dict[int, tuple[int, int]]:
    query = select(StepRow.match_id, StepRow.score).join(MatchRow).where(StepRow.kind == facts.StepKind.SCORE)
    rows = db.session.execute(query.where(*conditions).order_by(StepRow.id))
    return {match_id: score for match_id, score in rows if score}


def _struck_teams() -> set[int]:
    """Art. 35.c: those excluded before the last round."""
    query = select(TeamRow.id, TeamRow.excluded_in, SeriesRow.dates).join(SeriesRow)
    rows = db.session.execute(query.where(TeamRow.excluded_in.is_not(None)))
    return {team_id for team_id, excluded_in, dates in rows if excluded_in and excluded_in < len(dates)}
