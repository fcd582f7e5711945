"""Tournaments that are sent in as a TRF, and who their players are."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from hashlib import sha256

from sqlalchemy import func, or_, select

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.files.cells import MAX_INTEGER
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.formats.trf import Trf, TrfGame, TrfPlayer
from interclub.people.models.people import Person
from interclub.people.models.ratings import RatingEntry
from interclub.people.queries.search import plain
from interclub.rating.labels import pace_problem
from interclub.rating.models import RatingEntrant, RatingUpload
from interclub.rating.queries import returns, tournaments
from interclub.rating.queries.copies import MIN_ALIKE, GameKey, Marks, repeated, short_name
from interclub.rating.queries.next_list import is_final, next_period, reach_for, tournament_of
from interclub.rating.queries.register import OFFICERS, SUBJECT, current_rules, person_numbered
from interclub.rating.queries.tournaments import TournamentState, league_games, upload_marks, upload_with
from interclub.rules.common.ids import is_number
from interclub.rules.rating.returns import pace_problems
from interclub.seasons.zones import local_today

MAX_NAME_LENGTH = 100


@dataclass(frozen=True)
class PreparedUpload:
    """A file that is checked, as far as that can be done without the write lock."""

    name: str
    first: date
    last: date
    games: list[TrfGame]
    #: Those of them that are not the league's.
    new: list[TrfGame]
    #: The member number of each starting number that is matched.
    ids: dict[int, str]


def add(actor: Actor, trf: Trf, minutes: int) -> tuple[str, int]:
    """Gives its id, and how many of its games were held already. `minutes` is each player's time for 60 moves."""
    actor.require(*OFFICERS)
    file, oldest = prepare(trf, minutes), next_period(current_rules()).oldest
    if file.last < oldest:
        raise UserError(_("Games from before %(day)s are no longer rated.", day=figures.day(oldest)))
    # Two players may well repeat a result within a year; a whole tournament does not.
    when = file.first.year if len(file.games) >= MIN_ALIKE else file.first
    key = sha256(repr((when, sorted(map(_signature, file.games)))).encode()).hexdigest()[:24]
    with writing(actor) as write:
        return key, len(file.games) - len(store(write, file, key, accepted=True).pairings)


def prepare(trf: Trf, minutes: Fraction | int) -> PreparedUpload:
    games = [game for game in trf.games() if game.is_rated]
    first, last = _days(trf, games)
    ids = _match(_players(games).values())
    highest = highest_rating((player.rating, ids.get(player.number)) for player in _players(games).values())
    require_pace(minutes, highest, {game.round: game.day for game in games if game.day}.values())
    return PreparedUpload(trf.name[:MAX_NAME_LENGTH], first, last, games, _outside_league(games, ids, first, last), ids)


def store(write: Write, file: PreparedUpload, key: str, *, accepted: bool) -> RatingUpload:
    """Store the games that no other source holds."""
    new = _outside_uploads(_outside_events(file.new, file), file)
    if not new and not write.actor.has(*OFFICERS):
        raise UserError(_("These games are held already. Ask the ratings officer to record them as received."))
    if not new or db.session.get(RatingUpload, key) is not None:
        raise UserError(_("These games are held already. To correct an upload, withdraw it first."))
    upload = RatingUpload(id=key, name=file.name, first_day=file.first, last_day=file.last, accepted=accepted)
    upload.uploaded_at = write.now
    upload.pairings = tuple(
        (one.round, one.day or file.last, one.white.number, one.black.number, *_halves(one)) for one in new
    )
    upload.players = [
        RatingEntrant(
            number=number,
            name=one.name,
            rating=one.rating,
            written_id=str(one.fide_id or ""),
            person_id=file.ids.get(number),
            outsider=False,
        )
        for number, one in _players(new).items()
    ]
    db.session.add(upload)
    write.audit(SUBJECT, "rating.uploaded", after={"day": file.last.isoformat(), "games": len(new)})
    return upload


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
    require_past(max(days))
    return min(trf.start, *days), max(days)


def require_past(day: date) -> None:
    if day > local_today() + timedelta(1):
        raise UserError(_("The file has results for %(day)s, which is still to come.", day=figures.day(day)))


def highest_rating(players: Iterable[tuple[int | None, str | None]]) -> int:
    """Of players with their rating in the file and their member number. A member's on the latest list counts too."""
    given = list(players)
    latest = select(func.max(RatingEntry.list_day)).scalar_subquery()
    members = RatingEntry.person_id.in_([member for _rating, member in given if member])
    listed = db.session.scalar(select(func.max(RatingEntry.rating)).where(RatingEntry.list_day == latest, members))
    return max([listed or 0, *(rating or 0 for rating, _member in given)])


def require_pace(minutes: Fraction | int, highest: int, days: Iterable[date]) -> None:
    if problems := pace_problems(current_rules(), minutes, highest, days):
        raise UserError("\n".join(map(pace_problem, problems)))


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
    played = [one for one in league_games(first, last + timedelta(1)) if one.day >= first]
    league = [(one.white_id, one.black_id) for one in played]
    query = select(Person).where(Person.id.in_({one for pair in league for one in pair}))
    people = db.session.scalars(query).all()
    names: dict[str | None, str] = {one.id: short_name(one.last_name + one.first_name) for one in people}
    respelled = {short_name(one.fide_name): names[one.id] for one in people if one.fide_name}
    written = {number: short_name(one.name) for number, one in _players(games).items()}
    own = {number: names.get(ids.get(number)) or respelled.get(name, name) for number, name in written.items()}
    marks = [(own[game.white.number], own[game.black.number]) for game in games]
    keys = [GameKey(names[one.white_id], names[one.black_id], 0, one.halves) for one in played]
    few = _marks("", first, last, games, own).few_alike(Marks("", first, last, keys, [one.day for one in played]))
    return _without(games, repeated(marks, [key[:2] for key in keys], MIN_ALIKE) or few)


def _marks(name: str, first: date, last: date, games: Sequence[TrfGame], names: Mapping[int, str]) -> Marks:
    keys = [GameKey(names[one.white.number], names[one.black.number], one.round, _halves(one)) for one in games]
    return Marks(name, first, last, keys, [one.day for one in games])


def _outside_events(games: list[TrfGame], file: PreparedUpload) -> list[TrfGame]:
    """An event's games count through the event, even if it is not finished or accepted yet."""
    written = {number: short_name(player.name) for number, player in _players(games).items()}
    for event, held, names in tournaments.rated_events(reach_for(file.first)):
        if games and event.state not in (TournamentState.REFUSED, TournamentState.CANCELLED):
            own = written | {number: names[member] for number, member in file.ids.items() if member in names}
            if not (games := _without(games, _marks(file.name, file.first, file.last, games, own).repeats(held))):
                raise UserError(_("These are the games of the event %(name)s, which needs no file.", name=event.name))
    return games


def _outside_uploads(games: list[TrfGame], file: PreparedUpload) -> list[TrfGame]:
    """On other days of the year, the whole must agree; of very few games, the name too."""
    written = {number: short_name(player.name) for number, player in _players(file.games).items()}
    whole = _marks(file.name, file.first, file.last, file.games, written)
    year = (
        RatingUpload.last_day >= date(file.first.year, 1, 1),
        RatingUpload.first_day <= date(file.last.year, 12, 31),
    )
    for other in db.session.scalars(select(RatingUpload).where(*year)).all():
        # A member may be spelled in another way than in the earlier file.
        members = {member: written[number] for number, member in file.ids.items()}
        held = upload_marks(
            other, {one.number: members.get(one.person_id or "") or short_name(one.name) for one in other.players}
        )
        same_name = short_name(other.name) == short_name(file.name)
        if other.last_day >= file.first and other.first_day <= file.last:
            own = _marks(file.name, file.first, file.last, games, written)
            found = repeated(
                [one[:3] for one in own.games], [one[:3] for one in held.games], 1 if same_name else MIN_ALIKE
            )
            games = _without(games, found or own.few_alike(held))
        elif set(whole.games) == set(held.games) and (same_name or len(whole.games) >= MIN_ALIKE):
            return []
    return games


def _without(games: list[TrfGame], indexes: Collection[int]) -> list[TrfGame]:
    return [game for index, game in enumerate(games) if index not in indexes]


def require_correctable(upload: RatingUpload) -> None:
    if is_final(tournament_of(upload)):
        raise UserError(_("This tournament is too old to be corrected, so it stays as it is."))


def resolve(actor: Actor, upload_id: str, numbers: Mapping[int, str], *, rest_are_outsiders: bool) -> None:
    """`numbers` gives a member number, or an empty text, by starting number."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        match_players(write, upload_with(upload_id), numbers, rest_are_outsiders)


def match_players(write: Write, upload: RatingUpload, numbers: Mapping[int, str], rest_are_outsiders: bool) -> bool:
    """Return whether anything changed."""
    require_correctable(upload)
    before = [(player.person_id, player.outsider) for player in upload.players]
    for player in upload.players:
        typed = numbers.get(player.number, player.person_id or "").strip()
        if typed != player.person_id:
            player.person_id = person_numbered(typed).id if typed else None
        player.outsider = not typed and rest_are_outsiders
    for number, times in Counter(player.person_id for player in upload.players).items():
        if number and times > 1:
            raise UserError(_("Member number %(number)s is given to more than one player.", number=number))
    if before == [(player.person_id, player.outsider) for player in upload.players]:
        return False
    write.audit(SUBJECT, "rating.matched", after={"day": upload.last_day.isoformat()})
    if (row := returns.return_of_upload(upload)) and row.time_control:
        highest = highest_rating((player.rating, player.person_id) for player in upload.players)
        require_pace(row.time_control.minutes_for(), highest, ())
        write.audit(row.subject, "return.matched")
    return True


def withdraw(actor: Actor, upload_id: str, reason: str = "") -> None:
    """A registered tournament's results are then due again, and its organisers get the reason."""
    actor.require(*OFFICERS)
    with writing(actor) as write:
        require_correctable(upload := upload_with(upload_id))
        write.audit(SUBJECT, "rating.withdrawn", after={"day": str(upload.last_day), "games": len(upload.pairings)})
        if row := returns.return_of_upload(upload):
            reason = prose(reason, _("Give the reason."))
            row.upload = row.received_at = None
            write.audit(row.subject, "return.sent-back", after={"reason": reason}, personal=True)
            write.mail(returns.organisers_of(row), "return-sent-back", one=returns.described([row])[0], reason=reason)
        db.session.delete(upload)
