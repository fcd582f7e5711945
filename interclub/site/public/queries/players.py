"""A player through the seasons. Only somebody who is on a published list, or played, is public."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import aliased

from interclub.core.database import Rows, db, rows_of
from interclub.core.dependencies import depend_on
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league import changes
from interclub.league.models.lists import StrengthList, published_where
from interclub.league.models.matches import CardRow, Fielded, MatchRow
from interclub.league.public_records import PublicCareer, PublicClub, PublicGame, PublicPlayerSeason, PublicScore
from interclub.league.visibility import mentions, open_cards, published_ratings
from interclub.people.models.people import Person
from interclub.people.queries.initials import Initials
from interclub.rules.common.results import SIDES, Result, Side
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.match import Board
from interclub.seasons.models import SeasonClub, SeasonRow, TeamRow, every_season
from interclub.site.public.queries.games import games_in, score_with_forfeits
from interclub.site.public.queries.matches import matches_where

Cards = Mapping[int, Sequence[Board]]
_HOME, _AWAY = aliased(TeamRow), aliased(TeamRow)
_CLUBS = (
    select(MatchRow.id, MatchRow.season_id, _HOME.club_id, _AWAY.club_id)
    .join(_HOME, _HOME.id == MatchRow.home_id)
    .join(_AWAY, _AWAY.id == MatchRow.away_id)
    .where(MatchRow.id.in_(bindparam("ids", expanding=True)))
    .order_by(MatchRow.starts_at, MatchRow.id)
)


class _Game(NamedTuple):
    """What a score needs of one."""

    season_id: int
    club_id: int
    opponent_rating: int | None
    result: Result
    side: Side


def career(player_id: str) -> PublicCareer:
    """Without the games themselves, which `games_of` gives."""
    person = db.session.get(Person, player_id)
    cards = _cards_naming({player_id}) if person else {}
    depend_on(changes.of_matches(cards))
    matches = rows_of(_CLUBS, ids=list(cards))
    games = list(_games(player_id, matches, cards))
    seasons = _seasons(player_id, matches, games) if person else ()
    if person is None or not seasons:
        raise NotFoundError(_("No such player is on a published list or has played."))
    return PublicCareer(Initials().player(person, seasons[0].rating), _score(games), seasons)


def games_of(player_id: str, seasons: Sequence[PublicPlayerSeason]) -> list[PublicGame]:
    """Season by season as given, and within each in the order of play."""
    places = {match_id: place for place, season in enumerate(seasons) for match_id in season.match_ids}
    matches = sorted(matches_where(MatchRow.id.in_(places)), key=lambda match: places[match.id])
    return [game for game in games_in(matches) if game.player.id == player_id]


def matches_naming(ids: Collection[str]) -> dict[int, set[str]]:
    """By match, which of these people its public card names."""
    return {
        match_id: {player for board in card for player in board.players if player and player in ids}
        for match_id, card in _cards_naming(ids).items()
    }


def _cards_naming(ids: Collection[str]) -> Cards:
    depend_on(changes.of_players(ids))
    same_club = (Fielded.season_id == TeamRow.season_id) & (Fielded.club_id == TeamRow.club_id)
    theirs = (Fielded.season_id.in_(select(SeasonRow.id)), Fielded.person_id.in_(ids))
    teams = set(db.session.scalars(select(TeamRow.id).join(Fielded, same_club).where(*theirs)))
    return open_cards(MatchRow.home_id.in_(teams) | MatchRow.away_id.in_(teams), mentions(CardRow.boards, ids))


def _games(player_id: str, matches: Rows, cards: Cards) -> Iterator[_Game]:
    seats = [
        (season_id, clubs[side], clubs[side.other], players[side.other] or "", result, side)
        for match_id, season_id, *clubs in matches
        for players, result in cards[match_id]
        if result and player_id in players
        for side in SIDES
        if players[side] == player_id
    ]
    lists = {(season_id, other_club) for season_id, _club, other_club, *_rest in seats}
    ratings = published_ratings(lists, only={opponent for *_rest, opponent, _result, _side in seats})
    for season_id, club_id, other_club, opponent, result, side in seats:
        yield _Game(season_id, club_id, ratings.get((season_id, other_club), {}).get(opponent), result, side)


def _score(games: Sequence[_Game]) -> PublicScore:
    return score_with_forfeits(
        [(one.opponent_rating, one.result.halves[one.side], one.result.is_forfeit) for one in games]
    )


def _seasons(player_id: str, matches: Rows, games: Sequence[_Game]) -> tuple[PublicPlayerSeason, ...]:
    listed = {
        key: entry
        for key, entries in published_where(mentions(StrengthList.entries, [player_id])).items()
        for entry in entries
        if entry.player_id == player_id
    }
    clubs = {club_id for _season, club_id in listed} | {game.club_id for game in games}
    query = select(SeasonClub.season_id, SeasonClub.id, SeasonClub.name).where(SeasonClub.id.in_(clubs))
    names = {(season_id, club_id): name for season_id, club_id, name in db.session.execute(query)}

    def summary(season: SeasonRow) -> PublicPlayerSeason:
        own = [game for game in games if game.season_id == season.id]
        entries = {club_id: entry for (season_id, club_id), entry in listed.items() if season_id == season.id}
        ratings = {club_id: shown_rating(season.rulebook.lists, one) or None for club_id, one in entries.items()}
        ids = dict.fromkeys((*ratings, *(game.club_id for game in own)))
        its_clubs = tuple(PublicClub(one, names.get((season.id, one), str(one)), season.name) for one in ids)
        match_ids = tuple(match.id for match in matches if match.season_id == season.id)
        return PublicPlayerSeason(season.name, its_clubs, next(iter(ratings.values()), None), _score(own), match_ids)

    # A player whose first game is still going on is named on a card, and so has a page.
    carded = {match.season_id for match in matches}
    seasons = (season for season in every_season() if not season.parent_id or season.id in carded)
    return tuple(one for one in map(summary, seasons) if one.clubs or one.match_ids)
