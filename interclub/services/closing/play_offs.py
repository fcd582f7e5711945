"""Ordering play-offs, moving them, and the lot that settles a drawn one (art. 37.d)."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta

from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError

from interclub.errors import ConflictError, NotFoundError, UserError
from interclub.language import _, figures
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.services import details, rulings
from interclub.services.actor import Actor
from interclub.services.closing.state import Closing, subject
from interclub.services.matchday import authorised_match, to_tell
from interclub.services.write import Write, writing
from interclub.store.database import db
from interclub.store.matches import MatchRow, match_by_id, matches_where
from interclub.store.people import SeasonClub
from interclub.store.review import rulings_on
from interclub.store.seasons import SeasonRow, TeamRow, teams_of

LONGEST_VENUE = 200
#: No rule: it catches a mistyped year.
HORIZON = timedelta(days=365)


@dataclass(frozen=True)
class Appointment:
    day: date
    start: time
    venue: str


@dataclass(frozen=True)
class Pairing:
    #: By lot, on board 1.
    white: TeamName
    black: TeamName
    appointment: Appointment


def order(actor: Actor, season: SeasonRow, pairings: Sequence[Pairing]) -> None:
    """All of them or none: the table waits until every match between level teams is played."""
    with writing(actor) as write:
        rulings.require_rtn(actor, season)
        if not pairings:
            raise UserError(_("Give at least one match its date."))
        closing, teams = Closing.load(season, write.now), teams_of(season)
        for pairing in pairings:
            _require_level(closing, {pairing.white, pairing.black})
        matches = [_add(season, teams[one.white], teams[one.black], one.appointment) for one in pairings]
        write.reassess(season)
        for match in matches:
            _record(write, play_off_subject(match), match, "play-off-ordered")


def move(actor: Actor, match_id: int, appointment: Appointment) -> None:
    with writing(actor) as write:
        match = _unplayed(actor, match_id)
        before = _particulars(match)
        _appoint(match, appointment)
        if _particulars(match) == before:
            return
        if match.starts_at <= write.now:
            raise UserError(_("A play-off can only be moved to a time that is still to come."))
        write.reassess(match.season, match.clubs)
        _record(write, play_off_subject(match), match, "play-off-moved", before)


def cancel(actor: Actor, match_id: int) -> None:
    """For one that was ordered by mistake, as long as nothing is recorded about it."""
    with writing(actor) as write:
        match = _unplayed(actor, match_id)
        season, refusal = match.season, _("Something is recorded about this play-off. Settle it by a ruling.")
        if rulings_on(match):
            raise UserError(refusal)
        _record(write, subject(season), match, "play-off-cancelled")
        try:
            db.session.execute(delete(MatchRow).where(MatchRow.id == match_id))
        except IntegrityError as error:
            raise UserError(refusal) from error
        write.reassess(season)


def draw_lot(actor: Actor, match_id: int, winner: TeamName, reason: str) -> None:
    with writing(actor) as write:
        authorised_match(actor, match_id, None)
        match = play_off(match_id)
        if not awaits_lot(match):
            raise ConflictError(_("Only a drawn play-off is settled by lot, and only once."))
        if winner not in (team.name for team in match.teams):
            raise UserError(_("Choose the team that won the lot."))
        rulings.append(write, match.season, Ruling(0, RulingKind.LOT, write.now, match.round, winner, reason))
        write.reassess(match.season, match.clubs)


def play_off(match_id: int) -> MatchRow:
    match = match_by_id(match_id)
    if match.kind is not MatchKind.PLAY_OFF:
        raise NotFoundError(_("This match is no play-off."))
    return match


def play_offs_of(season: SeasonRow) -> list[MatchRow]:
    return matches_where(MatchRow.season_id == season.id, MatchRow.kind == MatchKind.PLAY_OFF)


def play_off_subject(match: MatchRow) -> str:
    """Its name in the audit log. Not by its id, which SQLite may use again after a cancellation."""
    return f"play-off:{match.home_id}:{match.away_id}:{match.round}"


def awaits_lot(match: MatchRow) -> bool:
    points = match.outcome and match.outcome.match_points
    return bool(points and points[0] == points[1])


def white_team(match: MatchRow) -> TeamRow:
    """On board 1."""
    return match.home if home_has_white(match.season.rulebook, 1) else match.away


def _unplayed(actor: Actor, match_id: int) -> MatchRow:
    authorised_match(actor, match_id, None)
    match = play_off(match_id)
    if match.outcome:
        raise UserError(_("This play-off has a result already."))
    return match


def _require_level(closing: Closing, pair: set[TeamName]) -> None:
    level = next((level for level in closing.preview.levels if len(pair) == 2 and pair <= set(level.teams)), None)
    if level is None:
        raise UserError(_("A play-off takes two teams of a finished series that are level on match and board points."))
    if any(set(match.teams) == pair for match in (*level.awaited, *level.drawn)):
        raise ConflictError(_("%(teams)s: their play-off is ordered already.", teams=" – ".join(sorted(pair))))


def _add(season: SeasonRow, white: TeamRow, black: TeamRow, appointment: Appointment) -> MatchRow:
    home, away = (white, black) if home_has_white(season.rulebook, 1) else (black, white)
    last = max([len(home.series.dates), *(other.round for other in _of_either(home, away))])
    match = MatchRow(season=season, series=home.series, home=home, away=away, round=last + 1)
    match.kind, match.timed = MatchKind.PLAY_OFF, False
    _appoint(match, appointment)
    db.session.add(match)
    db.session.flush()
    return match


def _of_either(*teams: TeamRow) -> list[MatchRow]:
    ids = [team.id for team in teams]
    return matches_where(MatchRow.home_id.in_(ids) | MatchRow.away_id.in_(ids))


def _appoint(match: MatchRow, appointment: Appointment) -> None:
    day, last_round = appointment.day, match.series.dates[-1]
    if not last_round < day <= last_round + HORIZON:
        raise UserError(
            _("A play-off is played in the year after the last round, %(day)s.", day=figures.day(last_round))
        )
    if any(other is not match and other.first_date == day for other in _of_either(*match.teams)):
        raise UserError(_("A team cannot play two matches on %(day)s.", day=figures.day(day)))
    match.venue = _neutral(match, details.line(appointment.venue, LONGEST_VENUE))
    match.first_date, match.starts_at = day, match.season.rulebook.moment(day, appointment.start)


def _neutral(match: MatchRow, venue: str) -> str:
    own = (db.session.get_one(SeasonClub, (match.season.id, club_id)).venue for club_id in match.clubs)
    if not venue or venue.casefold() in (" ".join(text.split()).casefold() for text in own):
        raise UserError(_("Give a neutral venue: neither club's own."))
    return venue


def _particulars(match: MatchRow) -> dict[str, str]:
    teams = f"{match.home.name} – {match.away.name}"
    return {"teams": teams, "starts_at": match.starts_at.isoformat(), "venue": match.venue}


def _record(write: Write, about: str, match: MatchRow, action: str, before: dict[str, str] | None = None) -> None:
    """A venue is an address, and so is kept where it can be erased."""
    write.audit(about, action, before, _particulars(match), personal=True)
    write.mail(to_tell(*match.teams), action, match=match, white=white_team(match))
