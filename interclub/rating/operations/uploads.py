"""Tournaments that are sent in as a TRF, and who their players are."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from hashlib import sha256

from sqlalchemy import or_, select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.files.cells import MAX_INTEGER
from interclub.core.language import _, figures
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.events.formats.trf import Trf, TrfGame, TrfPlayer
from interclub.people.models.people import Person
from interclub.people.models.ratings import RatingEntry
from interclub.people.queries.search import plain
from interclub.rating.models import RatingEntrant, RatingUpload
from interclub.rating.queries import tournaments
from interclub.rating.queries.copies import MIN_ALIKE, GameKey, Marks, repeated, short_name
from interclub.rating.queries.next_list import is_final, next_period, tournament_of
from interclub.rating.queries.register import OFFICERS, SUBJECT, current_rules, person_numbered
from interclub.rating.queries.tournaments import league_games, upload_with
from interclub.rules.common.ids import is_number
from interclub.rules.rating.settings import RatingRules
from interclub.seasons.zones import local_today

MAX_NAME_LENGTH = 100


def add(actor: Actor, trf: Trf, minutes: int) -> tuple[str, int]:
    """Gives its id, and how many of its games were held already. `minutes` is each player's time for 60 moves."""
    actor.require(*OFFICERS)
    games = [game for game in trf.games() if game.is_rated]
    first, last = _days(trf, games)
    ids, name = _match(_players(games).values()), trf.name[:MAX_NAME_LENGTH]
    _check(current_rules(), trf, ids, minutes, last)
    # Two players may well repeat a result within a year; a whole tournament does not.
    when = first.year if len(games) >= MIN_ALIKE else first
    key = sha256(repr((when, sorted(map(_signature, games)))).encode()).hexdigest()[:24]
    new = _outside_league(games, ids, first, last)
    with writing(actor) as write:
        new = _outside_events(new, ids, name, first, last)
        for other, held in _held_between(first, last):
            fewest = 1 if (other.name, other.first_day) == (name, first) else MIN_ALIKE
            new = _without(new, repeated([_signature(game)[:3] for game in new], held, fewest))
        same = db.session.get(RatingUpload, key)
        if same or not new:
            raise UserError(_("These games are held already. To correct an upload, withdraw it first."))
        upload = RatingUpload(id=key, name=name, first_day=first, last_day=last)
        upload.uploaded_at = write.now
        upload.pairings = tuple(
            (one.round, one.day or last, one.white.number, one.black.number, *_halves(one)) for one in new
        )
        upload.players = [
            RatingEntrant(number=number, name=one.name, rating=one.rating, person_id=ids.get(number), outsider=False)
            for number, one in _players(new).items()
        ]
        db.session.add(upload)
        write.audit(SUBJECT, "rating.uploaded", after={"day": last.isoformat(), "games": len(new)})
    return key, len(games) - len(new)


def _players(games: Sequence[TrfGame]) -> dict[int, TrfPlayer]:
    return {player.number: player for game in games for player in (game.white, game.black)}


def _halves(game: TrfGame) -> tuple[int, int]:
    return game.outcomes[0].halves, game.outcomes[1].halves


def _signature(game: TrfGame) -> tuple[int, str, str, tuple[int, int]]:
    return game.round, plain(game.white.name), plain(game.black.name), _halves(game)


def _days(trf: Trf, games: Sequence[TrfGame]) -> tuple[date, date]:
    if not games:
        raise UserError(_("The file has no rated game that was played over the board."))
    if not (trf.name and trf.start and trf.end):
        raise UserError(_("The file must give the tournament's name, first day and last day: lines 012, 042 and 052."))
    days = [game.day or trf.end for game in games]
    if max(days) > local_today() + timedelta(1):
        raise UserError(_("The file has results for %(day)s, which is still to come.", day=figures.day(max(days))))
    return min(trf.start, *days), max(days)


def _check(rules: RatingRules, trf: Trf, ids: Mapping[int, str], minutes: int, last: date) -> None:
    period = next_period(rules)
    blank = [ids[player.number] for player in trf.players if not player.rating and player.number in ids]
    listed = select(RatingEntry.rating).where(RatingEntry.list_day == period.opens, RatingEntry.person_id.in_(blank))
    ratings = [*(player.rating for player in trf.players), *db.session.scalars(listed)]
    if minutes < (needed := rules.minutes_needed(max(rating or 0 for rating in ratings))):
        raise UserError(
            _("With these players, a rated game needs %(minutes)s minutes each ({art:rating-pace}).", minutes=needed)
        )
    if last < period.oldest:
        raise UserError(_("Games from before %(day)s are no longer rated.", day=figures.day(period.oldest)))


def _match(players: Collection[TrfPlayer]) -> dict[int, str]:
    """The id may be national or FIDE's, and one may equal another's, so the last name must agree too."""
    numbers = {player.fide_id for player in players if player.fide_id and player.fide_id <= MAX_INTEGER}
    known: dict[str, list[Person]] = {}
    for person in db.session.scalars(
        select(Person).where(or_(Person.id.in_(map(str, numbers)), Person.fide_id.in_(numbers)))
    ):
        for number in {person.id, str(person.fide_id or person.id)} if is_number(person.id) else ():
            known.setdefault(number, []).append(person)
    found = {}
    for player in players:
        fitting = [one for one in known.get(str(player.fide_id), ()) if _is_named(one, player.name)]
        if len(fitting) == 1:
            found[player.number] = fitting[0].id
    claims = Counter(found.values())
    return {number: person for number, person in found.items() if claims[person] == 1}


def _is_named(person: Person, written: str) -> bool:
    as_at_fide = bool(person.fide_name) and short_name(person.fide_name) == short_name(written)
    return as_at_fide or plain(person.last_name) in plain(written)


def _outside_league(games: list[TrfGame], ids: Mapping[int, str], first: date, last: date) -> list[TrfGame]:
    """By name: a league's TRF has players without an id, and players with a line in each of two teams."""
    league = [(one.white_id, one.black_id) for one in league_games(first, last + timedelta(1)) if one.day >= first]
    query = select(Person).where(Person.id.in_({one for pair in league for one in pair}))
    people = db.session.scalars(query).all()
    names: dict[str | None, str] = {one.id: short_name(one.last_name + one.first_name) for one in people}
    respelled = {short_name(one.fide_name): names[one.id] for one in people if one.fide_name}
    written = {number: short_name(one.name) for number, one in _players(games).items()}
    own = {number: names.get(ids.get(number)) or respelled.get(name, name) for number, name in written.items()}
    marks = [(own[game.white.number], own[game.black.number]) for game in games]
    return _without(games, repeated(marks, [(names[white], names[black]) for white, black in league], MIN_ALIKE))


def _outside_events(games: list[TrfGame], ids: Mapping[int, str], name: str, first: date, last: date) -> list[TrfGame]:
    """An event's games count through the event, even if it is not finished or accepted yet."""
    written = {number: short_name(player.name) for number, player in _players(games).items()}
    for event, held, names in tournaments.rated_events(next_period(current_rules()).reach):
        if games and event.state is not tournaments.TournamentState.REFUSED:
            own = written | {number: names[member] for number, member in ids.items() if member in names}
            marks = [GameKey(own[one.white.number], own[one.black.number], one.round, _halves(one)) for one in games]
            if not (games := _without(games, Marks(name, first, last, marks).repeats(held))):
                raise UserError(_("These are the games of the event %(name)s, which needs no file.", name=event.name))
    return games


def _held_between(first: date, last: date) -> Iterator[tuple[RatingUpload, list[tuple[int, str, str]]]]:
    query = select(RatingUpload).where(RatingUpload.last_day >= first, RatingUpload.first_day <= last)
    for upload in db.session.scalars(query).all():
        names = {player.number: plain(player.name) for player in upload.players}
        yield upload, [(pairing[0], names[pairing[2]], names[pairing[3]]) for pairing in upload.pairings]


def _without(games: list[TrfGame], indexes: Collection[int]) -> list[TrfGame]:
    return [game for index, game in enumerate(games) if index not in indexes]


def _to_change(actor: Actor, upload_id: str) -> RatingUpload:
    actor.require(*OFFICERS)
    upload = upload_with(upload_id)
    if is_final(tournament_of(upload)):
        raise UserError(_("This tournament is too old to be corrected, so it stays as it is."))
    return upload


def resolve(actor: Actor, upload_id: str, numbers: Mapping[int, str], *, rest_are_outsiders: bool) -> None:
    """`numbers` gives a member number, or an empty text, by starting number."""
    with writing(actor) as write:
        upload = _to_change(actor, upload_id)
        for player in upload.players:
            typed = numbers.get(player.number, player.person_id or "").strip()
            if typed != player.person_id:
                player.person_id = person_numbered(typed).id if typed else None
            player.outsider = not typed and rest_are_outsiders
        for number, times in Counter(player.person_id for player in upload.players).items():
            if number and times > 1:
                raise UserError(_("Member number %(number)s is given to more than one player.", number=number))
        write.audit(SUBJECT, "rating.matched", after={"day": upload.last_day.isoformat()})


def withdraw(actor: Actor, upload_id: str) -> None:
    with writing(actor) as write:
        upload = _to_change(actor, upload_id)
        write.audit(SUBJECT, "rating.withdrawn", after={"day": str(upload.last_day), "games": len(upload.pairings)})
        db.session.delete(upload)
