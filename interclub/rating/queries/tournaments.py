"""Every season, event and upload that bears on the rating: its games, and whether they count."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import exists, select

from interclub.core.database import db
from interclub.core.language import _, figures, wording
from interclub.errors import NotFoundError
from interclub.events.models import EventRow, load_event, load_events
from interclub.events.systems.base import system_of
from interclub.league.loading import load_season
from interclub.league.models.matches import MatchRow
from interclub.rating.labels import pace_problem
from interclub.rating.models import Pairing, RatedGame, RatingEntrant, RatingReturn, RatingUpload
from interclub.rating.queries.copies import GameKey, Marks, short_name
from interclub.rating.queries.pace import event_problems, exempt_events
from interclub.rating.queries.register import current_rules
from interclub.rules.events.event import Event
from interclub.rules.events.rated import rated_boards
from interclub.rules.league.played import games_of
from interclub.rules.league.rulebook import Part
from interclub.rules.rating.games import RatingGame
from interclub.rules.rating.returns import PaceProblem
from interclub.rules.rating.settings import RatingRules
from interclub.seasons.models import SeasonRow, all_seasons
from interclub.seasons.zones import local_today


def league_games(since: date, until: date) -> Iterator[RatingGame]:
    """Yield the whole of each season that has games between those days, without forfeits (art. 12.a)."""
    eve = datetime.combine(since, time(), UTC) - timedelta(days=1)
    # Postponed matches and play-offs may lie after the last round.
    late = exists().where(MatchRow.season_id == SeasonRow.id, MatchRow.starts_at >= eve)
    still_playing = set(db.session.scalars(select(SeasonRow.id).where(late)))
    for season in (season for season in all_seasons() if season.is_rated):
        if season.first_day < until and season.id in still_playing and season.rulebook.has(Part.BELGIUM):
            facts = load_season(season).season
            for game in games_of(facts):
                place, home = game.place, facts.teams[game.place.teams[0]]
                key = f"league:{season.name}:{place.round}:{home.published_as or home.name}:{place.board}"
                yield RatingGame(
                    key, key, game.day, f"{wording.current().short_name} {season.name}", *game.players, *game.halves
                )


class TournamentState(StrEnum):
    COUNTS = "counts"
    UNRATED = "unrated"
    UNFINISHED = "unfinished"
    #: A club's event or file that the ratings officer has yet to accept.
    UNACCEPTED = "unaccepted"
    REFUSED = "refused"
    #: An event whose time control or schedule art. 12.a does not allow.
    INELIGIBLE = "ineligible"
    #: An event whose registration is cancelled.
    CANCELLED = "cancelled"
    #: An upload with players who are not accounted for.
    UNMATCHED = "unmatched"
    #: An upload whose games are all those of an event.
    COPY = "copy"


#: No game is added in these states, and those that a list has counted stay as they are.
UNDECIDED = (
    TournamentState.UNFINISHED,
    TournamentState.INELIGIBLE,
    TournamentState.UNACCEPTED,
    TournamentState.UNMATCHED,
)


@dataclass(frozen=True)
class Tournament:
    #: An event's number, or an upload's text.
    id: int | str
    group: str
    name: str
    first_day: date
    last_day: date
    state: TournamentState
    games: tuple[RatingGame, ...]
    #: Whether a published list has counted any of its games.
    counted: bool
    #: Of a club's event.
    club_id: int | None = None
    #: Of an upload: the players who hold it up.
    unmatched: tuple[RatingEntrant, ...] = ()
    #: Of an event.
    problems: tuple[PaceProblem, ...] = ()

    @property
    def is_event(self) -> bool:
        return isinstance(self.id, int)

    @property
    def waits(self) -> bool:
        """Whether the ratings officer has something to do."""
        return self.state in (TournamentState.UNACCEPTED, TournamentState.UNMATCHED)


class RatedEvent(NamedTuple):
    tournament: Tournament
    marks: Marks
    #: The short name of each member in its games.
    names: Mapping[str, str]


class _EventTerms(NamedTuple):
    """What decides whether an event may count, beside its own facts."""

    rules: RatingRules
    exempt: set[int]
    cancelled: set[int | None]

    @classmethod
    def load(cls) -> "_EventTerms":
        cancelled = select(RatingReturn.event_id).where(RatingReturn.cancelled_at.is_not(None))
        return cls(current_rules(), exempt_events(), set(db.session.scalars(cancelled)))


def tournaments(since: date) -> list[Tournament]:
    """Return those that end on that day or later. Events come first: of two copies of a game, the first counts."""
    counted = _counted_groups()
    events = rated_events(since)
    query = select(RatingUpload).where(RatingUpload.last_day >= since)
    uploads = db.session.scalars(query.order_by(RatingUpload.uploaded_at, RatingUpload.id)).all()
    return [*(one.tournament for one in events), *_uploads(uploads, events, counted)]


def rated_events(since: date) -> list[RatedEvent]:
    """Return the events that are marked as rated, or were when a list counted them."""
    counted = _counted_groups()
    every = db.session.execute(select(EventRow.id, EventRow.preset, EventRow.dates))
    ids = [one for one, preset, dates in every if dates[-1] >= since and (preset.rated or _event_group(one) in counted)]
    rows = db.session.scalars(select(EventRow).where(EventRow.id.in_(ids)).order_by(EventRow.id)).all()
    events, terms = load_events(rows), _EventTerms.load()
    return [_event(terms, row, events[row.id], _event_group(row.id) in counted) for row in rows]


def of_event(row: EventRow) -> Tournament:
    return _event(_EventTerms.load(), row, load_event(row), _is_counted(_event_group(row.id))).tournament


def of_upload(upload: RatingUpload, since: date) -> Tournament:
    counted = {upload.group} if _is_counted(upload.group) else set()
    return next(_uploads([upload], rated_events(min(since, upload.first_day)), counted))


def _counted_groups() -> set[str]:
    return set(db.session.scalars(select(RatedGame.group).where(~RatedGame.group.startswith("league:")).distinct()))


def _is_counted(group: str) -> bool:
    return bool(db.session.scalar(select(exists().where(RatedGame.group == group))))


def _event_group(event_id: int) -> str:
    return f"event:{event_id}"


def _event(terms: _EventTerms, row: EventRow, event: Event, counted: bool) -> RatedEvent:
    """A guest's rating is only the organiser's word, so a game with a guest is left out."""
    group, games, marks, names = _event_group(row.id), [], [], {}
    rounds = system_of(event.preset).rated_rounds(event)
    for number, white, black, halves, played in rated_boards(event, rounds, forfeits=True):
        if played:
            key = f"{group}:{number:03}:{min(white.id, black.id)}"
            games.append(
                RatingGame(key, group, event.day(number), event.name, white.person_id, black.person_id, *halves)
            )
        for player in (white, black):
            if player.person_id not in names:
                names[player.person_id or ""] = short_name(player.last_name + player.first_name)
        marks.append(GameKey(names[white.person_id or ""], names[black.person_id or ""], number, halves))
    days = (event.dates[0], event.dates[-1])
    is_checked = event.preset.rated and row.id not in terms.exempt
    problems = tuple(event_problems(terms.rules, row, event)) if is_checked else ()
    state = _state(row, counted, row.id in terms.cancelled, bool(problems))
    about = (row.id, group, event.name, *days, state)
    tournament = Tournament(*about, tuple(games), counted, row.club_id, problems=problems)
    return RatedEvent(tournament, Marks(event.name, *days, marks, [event.day(one.round) for one in marks]), names)


def _state(row: EventRow, counted: bool, cancelled: bool, ineligible: bool) -> TournamentState:
    if not (row.preset.rated or counted):
        return TournamentState.UNRATED
    if row.accepted is False:
        return TournamentState.REFUSED
    if cancelled:
        return TournamentState.CANCELLED
    if ineligible:
        return TournamentState.INELIGIBLE
    if not row.finished_at:
        return TournamentState.UNFINISHED
    if row.club_id is not None and not row.accepted:
        return TournamentState.UNACCEPTED
    return TournamentState.COUNTS if row.preset.rated else TournamentState.UNRATED


def _uploads(
    uploads: Sequence[RatingUpload], events: Sequence[RatedEvent], counted: Collection[str]
) -> Iterator[Tournament]:
    """An event keeps the games that an upload repeats, whichever came first, once the event counts."""
    owners = [
        one
        for one in events
        if one.tournament.state is TournamentState.COUNTS
        or (one.tournament.counted and one.tournament.state in UNDECIDED)
    ]
    names = {member: name for one in owners for member, name in one.names.items()}
    for upload in uploads:
        pairings = _own_pairings(upload, owners, names) if owners else upload.pairings
        playing = {number for pairing in pairings for number in pairing[2:4]}
        unmatched = tuple(player for player in upload.unmatched if player.number in playing)
        state = TournamentState.UNMATCHED if unmatched else TournamentState.COUNTS if pairings else TournamentState.COPY
        if state is TournamentState.COUNTS and not upload.accepted:
            state = TournamentState.UNACCEPTED
        about = (upload.id, upload.group, upload.name, upload.first_day, upload.last_day, state)
        yield Tournament(*about, tuple(_games(upload, pairings)), upload.group in counted, unmatched=unmatched)


def _own_pairings(upload: RatingUpload, events: Sequence[RatedEvent], names: Mapping[str, str]) -> Sequence[Pairing]:
    own = {
        one.number: names.get(one.person_id, one.person_id) if one.person_id else short_name(one.name)
        for one in upload.players
    }
    marks = upload_marks(upload, own)
    repeated = {index for event in events for index in marks.repeats(event.marks)}
    return [pairing for index, pairing in enumerate(upload.pairings) if index not in repeated]


def upload_marks(upload: RatingUpload, names: Mapping[int, str]) -> Marks:
    """A file that dates no round is stored with every game on its last day, so that tells nothing."""
    games = [
        GameKey(names[white], names[black], number, (a, b)) for number, _day, white, black, a, b in upload.pairings
    ]
    days = [pairing[1] for pairing in upload.pairings]
    return Marks(upload.name, upload.first_day, upload.last_day, games, days if min(days) < upload.last_day else ())


def _games(upload: RatingUpload, pairings: Sequence[Pairing]) -> Iterator[RatingGame]:
    players = {one.number: (one.person_id, None if one.person_id else one.rating) for one in upload.players}
    for number, day, white, black, white_halves, black_halves in pairings:
        (white_id, white_rating), (black_id, black_rating) = players[white], players[black]
        place = (f"{upload.group}:{number:03}:{white}", upload.group, day, upload.name)
        yield RatingGame(*place, white_id, black_id, white_halves, black_halves, white_rating, black_rating)


def upload_with(upload_id: str) -> RatingUpload:
    upload = db.session.get(RatingUpload, upload_id)
    if upload is None:
        raise NotFoundError(_("There is no such tournament. It may have been withdrawn."))
    return upload


def why_not_acceptable(row: EventRow, event: Tournament) -> str:
    """Return why the event cannot be accepted now; empty if it can."""
    if event.state is TournamentState.UNRATED:
        return _("The organiser has not marked this event as rated.")
    if event.state is TournamentState.CANCELLED:
        return _("Its registration for the rating is cancelled.")
    if event.problems:
        return " ".join(map(pace_problem, event.problems))
    if not row.finished_at:
        return _("It can be accepted once the organiser has finished it.")
    if (last := max((game.day for game in event.games), default=row.first_day)) > local_today():
        return _("It has results for %(day)s, which is still to come.", day=figures.day(last))
    return ""
