"""Fixtures and results, and the boards of matches that have started."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Row, select

from interclub.errors import NotFoundError
from interclub.language import _
from interclub.rules.common.results import SIDES
from interclub.rules.league import match as facts
from interclub.rules.league.fixtures import home_has_white
from interclub.services.cards import prefilled
from interclub.services.matchday import Fixture
from interclub.services.public.records import Around, Board, Match
from interclub.services.public.teams import teams_where
from interclub.services.public.visibility import Names, open_cards, published_ratings, shows_names
from interclub.store.database import db
from interclub.store.entries import SiteRow, home_venue
from interclub.store.matches import MatchRow, StepRow, of_clubs
from interclub.store.people import SeasonClub
from interclub.store.seasons import SeasonRow, SeriesRow, TeamRow, all_seasons


def matches_where(*conditions: ColumnElement[bool]) -> list[Match]:
    """In the order of play. The conditions are on `MatchRow`."""
    order = (MatchRow.starts_at, MatchRow.series_id, MatchRow.id)
    rows = db.session.execute(select(*MatchRow.__table__.columns).where(*conditions).order_by(*order)).all()
    teams = teams_where(TeamRow.id.in_({team_id for row in rows for team_id in (row.home_id, row.away_id)}))
    venues, sent, struck = _home_venues(rows), _sent(conditions), _struck_teams()
    return [
        Match(
            row.id,
            row.round,
            row.kind,
            teams[row.home_id],
            teams[row.away_id],
            row.first_date,
            row.starts_at,
            row.venue or venues[row.home_id],
            row.outcome,
            sent.get(row.id),
            row.bye,
            row.home_id in struck or row.away_id in struck,
        )
        for row in rows
        if row.home_id in teams
    ]


def match(match_id: int) -> Match:
    found = matches_where(MatchRow.id == match_id)
    if not found:
        raise NotFoundError(_("There is no such match."))
    return found[0]


def of_team(team_id: int) -> list[Match]:
    return matches_where((MatchRow.home_id == team_id) | (MatchRow.away_id == team_id))


def of_club(season: SeasonRow, club_id: int) -> list[Match]:
    return matches_where(MatchRow.season_id == season.id, of_clubs([club_id]))


def of_day(season: SeasonRow, day: date) -> list[Match]:
    """Those that start on that day in the league's time zone, so a moved match is on its new day."""
    if day not in match_days(season):
        return []
    start, end = (season.rulebook.moment(one, time()) for one in (day, day + timedelta(days=1)))
    return matches_where(MatchRow.season_id == season.id, MatchRow.starts_at >= start, MatchRow.starts_at < end)


def match_days(season: SeasonRow) -> list[date]:
    starts = db.session.scalars(select(MatchRow.starts_at).distinct().where(MatchRow.season_id == season.id))
    return sorted({season.rulebook.day_of(start) for start in starts})


def around(matches: Sequence[Match], now: datetime) -> Around:
    held = [one for one in matches if not one.bye]
    return Around(
        {team.id: one for one in held if one.starts_at <= now for team in one.teams},
        {team.id: one for one in reversed(held) if one.starts_at > now for team in one.teams},
    )


def boards_of(matches: Sequence[Match]) -> dict[int, tuple[Board, ...]]:
    """By match, for those that have started and have a card."""
    return _named(matches, open_cards(MatchRow.id.in_([one.id for one in matches])))


def boards_or_lineups(one: Match, fixture: Fixture) -> tuple[Board, ...]:
    """Empty until the match starts. From then until there is a card, the boards hold the lineups."""
    card = prefilled(fixture) if shows_names(one.id) else ()
    if not one.outcome and all(board == facts.EMPTY_BOARD for board in card):
        return ()
    return _named([one], {one.id: card})[one.id]


def _named(matches: Sequence[Match], cards: Mapping[int, Sequence[facts.Board]]) -> dict[int, tuple[Board, ...]]:
    carded = [one for one in matches if one.id in cards]
    seasons = {season.name: season for season in all_seasons()}
    clubs = {(seasons[team.season].id, team.club_id) for one in carded for team in one.teams}
    ids = (player for card in cards.values() for board in card for player in board.players)
    names, ratings = Names({season_id for season_id, _club in clubs}, ids), published_ratings(clubs)
    return {one.id: _boards(seasons[one.home.season], one, cards[one.id], names, ratings) for one in carded}


def _boards(
    season: SeasonRow,
    one: Match,
    card: Sequence[facts.Board],
    names: Names,
    ratings: Mapping[tuple[int, int], Mapping[str, int]],
) -> tuple[Board, ...]:
    season_id, rulebook = season.id, season.rulebook
    lists = [ratings.get((season_id, team.club_id), {}) for team in one.teams]

    def board(number: int, entered: facts.Board) -> Board:
        home, away = (
            names.player(season_id, player, lists[side].get(player)) if player else None
            for side, player in zip(SIDES, entered.players, strict=True)
        )
        counted = one.outcome.results[number - 1] if one.outcome else None
        return Board(number, (home, away), home_has_white(rulebook, number), entered.result, counted)

    return tuple(board(number, entered) for number, entered in enumerate(card, 1))


def _home_venues(rows: Sequence[Row[Any]]) -> dict[int, str]:
    """By the id of the home team."""
    hosts = TeamRow.id.in_({row.home_id for row in rows})
    sites: dict[int, list[SiteRow]] = defaultdict(list)
    same_club = (SiteRow.season_id == TeamRow.season_id) & (SiteRow.club_id == TeamRow.club_id)
    own_sites = select(TeamRow.id, SiteRow).join(SiteRow, same_club).where(hosts).order_by(SiteRow.id)
    for team_id, site in db.session.execute(own_sites):
        sites[team_id].append(site)
    own_club = (SeasonClub.season_id == TeamRow.season_id) & (SeasonClub.id == TeamRow.club_id)
    query = select(TeamRow.id, TeamRow.name, SeasonClub.venue).join(SeasonClub, own_club).where(hosts)
    return {team_id: home_venue(name, sites[team_id], venue) for team_id, name, venue in db.session.execute(query)}


def _sent(conditions: Sequence[ColumnElement[bool]]) -> dict[int, tuple[int, int]]:
    query = select(StepRow.match_id, StepRow.score).join(MatchRow).where(StepRow.kind == facts.StepKind.SCORE)
    rows = db.session.execute(query.where(*conditions).order_by(StepRow.id))
    return {match_id: score for match_id, score in rows if score}


def _struck_teams() -> set[int]:
    """Art. 35.c: those excluded before the last round."""
    query = select(TeamRow.id, TeamRow.excluded_in, SeriesRow.dates).join(SeriesRow)
    rows = db.session.execute(query.where(TeamRow.excluded_in.is_not(None)))
    return {team_id for team_id, excluded_in, dates in rows if excluded_in and excluded_in < len(dates)}
