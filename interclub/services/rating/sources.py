"""Where rated games come from. Another kind of competition adds one function to `SOURCES`."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import exists, select

from interclub.rules.events.rated import rated_boards
from interclub.rules.league.played import games_of
from interclub.rules.rating.games import Game
from interclub.store.database import db
from interclub.store.events import EventRow, load_events
from interclub.store.loading import load_season
from interclub.store.matches import MatchRow
from interclub.store.rating import RatingUpload
from interclub.store.seasons import SeasonRow, all_seasons

#: Gives at least its games from the first day until before the second; only rated ones, and no forfeits (art. 12.a).
Source = Callable[[date, date], Iterable[Game]]


def league_games(since: date, until: date) -> Iterator[Game]:
    eve = datetime.combine(since, time(), UTC) - timedelta(days=1)
    # Postponed matches and play-offs may lie after the last round.
    late = exists().where(MatchRow.season_id == SeasonRow.id, MatchRow.starts_at >= eve)
    still_playing = set(db.session.scalars(select(SeasonRow.id).where(late)))
    for season in all_seasons():
        if season.first_day < until and season.id in still_playing:
            for game in games_of(load_season(season).season).games:
                place = game.place
                key = f"league:{season.name}:{place.round}:{place.teams[0]}:{place.board}"
                yield Game(key, key, game.day, f"Interclubs {season.name}", *game.players, *game.halves)


def event_games(since: date, until: date) -> Iterator[Game]:
    """Of finished events. A guest's rating is only the organiser's word, so a game with a guest is left out."""
    query = select(EventRow.id, EventRow.preset, EventRow.dates)
    finished = query.where(EventRow.finished_at.is_not(None), EventRow.first_day < until)
    ids = [event_id for event_id, preset, dates in db.session.execute(finished) if preset.rated and dates[-1] >= since]
    rows = db.session.scalars(select(EventRow).where(EventRow.id.in_(ids)).order_by(EventRow.id)).all()
    for event_id, event in load_events(rows).items():
        group = f"event:{event_id}"
        for number, white, black, halves in rated_boards(event):
            key = f"{group}:{number:03}:{min(white.id, black.id)}"
            yield Game(key, group, event.day(number), event.name, white.person_id, black.person_id, *halves)


def uploaded_games(since: date, until: date) -> Iterator[Game]:
    """A tournament waits as a whole until each of its players is accounted for."""
    query = select(RatingUpload).where(RatingUpload.last_day >= since, RatingUpload.first_day < until)
    for upload in db.session.scalars(query.order_by(RatingUpload.uploaded_at, RatingUpload.id)).all():
        if upload.unmatched:
            continue
        players = {one.number: (one.person_id, None if one.person_id else one.rating) for one in upload.players}
        for number, day, white, black, white_halves, black_halves in upload.pairings:
            (white_id, white_rating), (black_id, black_rating) = players[white], players[black]
            place = (f"{upload.group}:{number:03}:{white}", upload.group, day, upload.name)
            yield Game(*place, white_id, black_id, white_halves, black_halves, white_rating, black_rating)


#: Of a game that two sources hold, the first one's copy counts.
SOURCES: tuple[Source, ...] = (league_games, event_games, uploaded_games)
