"""A player through the seasons. Only somebody who is on a published list, or played, is public."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import and_, bindparam, case, select
from sqlalchemy.orm import aliased

from interclub.core.database import Rows, db, rows_of
from interclub.core.dependencies import depend_on
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league import changes
from interclub.league.models.listed import IS_PUBLIC, Listed, published_lines
from interclub.league.models.matches import MatchRow
from interclub.league.models.seats import Seat
from interclub.league.public_records import PublicCareer, PublicClub, PublicGame, PublicPlayerSeason
from interclub.league.visibility import has_started
from interclub.people.models.people import Person
from interclub.people.queries.initials import Initials
from interclub.rules.league.lists import shown_rating
from interclub.rules.league.rulebook_sections import Lists
from interclub.seasons.models import SeasonClub, TeamRow, every_season
from interclub.site.public.queries.games import games_in, score_with_forfeits
from interclub.site.public.queries.matches import matches_where

_OWN, _OTHER = aliased(TeamRow), aliased(TeamRow)
_OPPONENT = and_(
    Listed.player_id == Seat.opponent_id,
    Listed.season_id == MatchRow.season_id,
    Listed.club_id == _OTHER.club_id,
    IS_PUBLIC,
)
#: In the order of play, each with the ratings of its opponent's published line, if there is one.
_SEATS = (
    select(MatchRow.season_id, _OWN.club_id, Seat.match_id, Seat.board, Seat.at_home, Seat.result)
    .add_columns(Listed.adjusted_rating, Listed.national_rating, Listed.fide_rating, Listed.foreign_rating)
    .join_from(Seat, MatchRow)
    .join(_OWN, _OWN.id == case((Seat.at_home, MatchRow.home_id), else_=MatchRow.away_id))
    .join(_OTHER, _OTHER.id == case((Seat.at_home, MatchRow.away_id), else_=MatchRow.home_id))
    .outerjoin(Listed, _OPPONENT)
    .where(Seat.player_id == bindparam("player"))
    .order_by(MatchRow.starts_at, MatchRow.id)
)
_NAMES = select(SeasonClub.season_id, SeasonClub.id, SeasonClub.name).where(
    SeasonClub.id.in_(bindparam("ids", expanding=True))
)


#: The opponent's rating, the player's points, and whether it is a forfeit.
_Game = tuple[int | None, int, bool]


def career(player_id: str) -> PublicCareer:
    """Without the games themselves, which `games_of` gives."""
    person = db.session.get(Person, player_id)
    found = list(_seasons(player_id)) if person else []
    if person is None or not found:
        raise NotFoundError(_("No such player is on a published list or has played."))
    seasons = tuple(season for season, _games in found)
    score = score_with_forfeits([game for _season, games in found for game in games])
    return PublicCareer(Initials().player(person, seasons[0].rating), score, seasons)


def games_of(player_id: str, seasons: Sequence[PublicPlayerSeason]) -> list[PublicGame]:
    """Season by season as given, and within each in the order of play."""
    places = {match_id: place for place, season in enumerate(seasons) for match_id in season.match_ids}
    matches = sorted(matches_where(MatchRow.id.in_(places)), key=lambda match: places[match.id])
    return [game for game in games_in(matches) if game.player.id == player_id]


def _seasons(player_id: str) -> Iterator[tuple[PublicPlayerSeason, list[_Game]]]:
    seats, lines = rows_of(_SEATS.where(has_started()), player=player_id), sorted(published_lines([player_id]))
    depend_on(changes.of_players([player_id]))
    clubs = {club_id for _season, club_id, *_rest in (*lines, *seats)}
    names = {(season_id, club_id): name for season_id, club_id, name in rows_of(_NAMES, ids=list(clubs))}
    listed, seated = _by_season(lines), _by_season(seats)
    for season in every_season():
        # A player whose first game is still going on is named on a card, and so has a page.
        if seated[season.id] or (listed[season.id] and not season.parent_id):
            rules = season.rulebook.lists
            ratings = {line.club_id: shown_rating(rules, line) or None for line in listed[season.id]}
            match_ids, played_for, games = _played(rules, seated[season.id])
            depend_on(changes.of_matches(match_ids))
            ids = dict.fromkeys((*ratings, *played_for))
            its_clubs = tuple(PublicClub(one, names.get((season.id, one), str(one)), season.name) for one in ids)
            rating = next(iter(ratings.values()), None)
            yield PublicPlayerSeason(season.name, its_clubs, rating, score_with_forfeits(games), match_ids), games


def _played(rules: Lists, seats: Rows) -> tuple[tuple[int, ...], list[int], list[_Game]]:
    """The matches and, of the boards that have a result, the clubs and the games. A list may name an opponent twice."""
    match_ids, clubs, games = [], [], {}
    for seat in seats:
        _season, club_id, match_id, board, at_home, result, adjusted, *_ratings = seat
        match_ids.append(match_id)
        if result:
            clubs.append(club_id)
            rating = None if adjusted is None else shown_rating(rules, seat)
            games[match_id, board, at_home] = (rating, result.halves[not at_home], result.is_forfeit)
    return tuple(dict.fromkeys(match_ids)), clubs, list(games.values())


def _by_season(rows: Rows) -> Mapping[int, Rows]:
    """It is their first column."""
    grouped = defaultdict(list)
    for row in rows:
        grouped[row[0]].append(row)
    return grouped
