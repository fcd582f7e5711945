"""A player through the seasons. Only somebody who is on a published list, or played, is public."""

from collections.abc import Collection

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.dependencies import depend_on
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.league import changes
from interclub.league.models.lists import StrengthList, published_where
from interclub.league.models.matches import CardRow, Fielded, MatchRow
from interclub.league.public_records import PublicCareer, PublicClub, PublicGame, PublicPlayerSeason
from interclub.league.visibility import mentions, open_cards
from interclub.people.models.people import Person
from interclub.people.queries.initials import Initials
from interclub.rules.league.lists import shown_rating
from interclub.seasons.models import SeasonClub, SeasonRow, TeamRow, every_season
from interclub.site.public.queries.games import games_in, score
from interclub.site.public.queries.matches import matches_where


def career(player_id: str) -> PublicCareer:
    person = db.session.get(Person, player_id)
    seasons = _seasons(player_id) if person else ()
    if person is None or not seasons:
        raise NotFoundError(_("No such player is on a published list or has played."))
    player = Initials().player(person, seasons[0].rating)
    return PublicCareer(player, score([game for season in seasons for game in season.games]), seasons)


def matches_naming(ids: Collection[str]) -> dict[int, set[str]]:
    """By match, which of these people its public card names."""
    depend_on(changes.of_players(ids))
    same_club = (Fielded.season_id == TeamRow.season_id) & (Fielded.club_id == TeamRow.club_id)
    theirs = (Fielded.season_id.in_(select(SeasonRow.id)), Fielded.person_id.in_(ids))
    teams = set(db.session.scalars(select(TeamRow.id).join(Fielded, same_club).where(*theirs)))
    cards = open_cards(MatchRow.home_id.in_(teams) | MatchRow.away_id.in_(teams), mentions(CardRow.boards, ids))
    return {
        match_id: {player for board in card for player in board.players if player and player in ids}
        for match_id, card in cards.items()
    }


def _seasons(player_id: str) -> tuple[PublicPlayerSeason, ...]:
    matches = matches_where(MatchRow.id.in_(matches_naming({player_id})))
    games = [game for game in games_in(matches) if game.player.id == player_id]

    listed = {
        key: entry
        for key, entries in published_where(mentions(StrengthList.entries, [player_id])).items()
        for entry in entries
        if entry.player_id == player_id
    }
    clubs = {club_id for _season, club_id in listed} | {game.team.club_id for game in games}
    query = select(SeasonClub.season_id, SeasonClub.id, SeasonClub.name).where(SeasonClub.id.in_(clubs))
    names = {(season_id, club_id): name for season_id, club_id, name in db.session.execute(query)}

    def summary(season: SeasonRow) -> PublicPlayerSeason:
        own: list[PublicGame] = [game for game in games if game.team.season == season.name]
        entries = {club_id: entry for (season_id, club_id), entry in listed.items() if season_id == season.id}
        ratings = {club_id: shown_rating(season.rulebook.lists, one) or None for club_id, one in entries.items()}
        ids = dict.fromkeys((*ratings, *(game.team.club_id for game in own)))
        its_clubs = tuple(PublicClub(one, names.get((season.id, one), str(one)), season.name) for one in ids)
        return PublicPlayerSeason(season.name, its_clubs, next(iter(ratings.values()), None), score(own), tuple(own))

    # A player whose first game is still going on is named on a card, and so has a page.
    carded = {match.home.season for match in matches}
    seasons = (season for season in every_season() if not season.parent_id or season.name in carded)
    return tuple(one for one in map(summary, seasons) if one.clubs or one.season in carded)
