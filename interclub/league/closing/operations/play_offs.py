"""Ordering play-offs, moving them, and the lot that settles a drawn one (art. 37.d)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta

from sqlalchemy import delete
from sqlalchemy.exc import IntegrityError

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.deletion import note_last_ids
from interclub.core.language import _, figures
from interclub.core.text import line
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.access import authorised_match, recipients
from interclub.league.arbiters.operations import release_arbiters, set_report_aside
from interclub.league.assessment import reassess
from interclub.league.closing.queries import Closing, awaits_lot, play_off_by_id, play_off_subject, subject, white_team
from interclub.league.entries.models import site_rows
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import rulings_on
from interclub.league.rescheduling.operations.moving import concerned
from interclub.league.rulings.operations import rulings
from interclub.rules.league.fixtures import home_has_white
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, TeamRow, teams_of

MAX_VENUE_LENGTH = 200
MIN_HUTTON_TEAMS = 3
#: No rule: it catches a mistyped year.
HORIZON = timedelta(days=365)


@dataclass(frozen=True)
class PlayOffAppointment:
    day: date
    start: time
    venue: str


@dataclass(frozen=True)
class PlayOffPairing:
    #: By lot, on board 1.
    white: TeamName
    black: TeamName
    appointment: PlayOffAppointment


def order(actor: Actor, season: SeasonRow, pairings: Sequence[PlayOffPairing]) -> None:
    """All of them or none: the table waits until every match between level teams is played."""
    with writing(actor) as write:
        rulings.require_rtn(actor, season)
        if not pairings:
            raise UserError(_("Give at least one match its date."))
        closing, teams = Closing.load(season, write.now), teams_of(season)
        for pairing in pairings:
            _require_level(closing, {pairing.white, pairing.black})
        matches = [_add(season, teams[one.white], teams[one.black], one.appointment) for one in pairings]
        reassess(write, season)
        for match in matches:
            _record(write, play_off_subject(match), match, "play-off-ordered")


def move(actor: Actor, match_id: int, appointment: PlayOffAppointment) -> None:
    with writing(actor) as write:
        match = _unplayed(actor, match_id)
        before = _particulars(match)
        if match.season.rulebook.moment(appointment.day, appointment.start) > write.now:
            set_report_aside(match)
        _appoint(match, appointment)
        if _particulars(match) == before:
            return
        if match.starts_at <= write.now:
            raise UserError(_("A play-off can only be moved to a time that is still to come."))
        reassess(write, match.season, match.clubs)
        _record(write, play_off_subject(match), match, "play-off-moved", before)


def cancel(actor: Actor, match_id: int) -> None:
    """For one that was ordered by mistake, as long as nothing is recorded about it."""
    with writing(actor) as write:
        match = _unplayed(actor, match_id)
        season, refusal = match.season, _("Something is recorded about this play-off. Settle it by a ruling.")
        if rulings_on(match):
            raise UserError(refusal)
        release_arbiters(write, MatchRow.id == match_id)
        _record(write, subject(season), match, "play-off-cancelled")
        note_last_ids(write)
        try:
            db.session.execute(delete(MatchRow).where(MatchRow.id == match_id))
        except IntegrityError as error:
            raise UserError(refusal) from error
        reassess(write, season)


def draw_lot(actor: Actor, match_id: int, winner: TeamName, reason: str) -> None:
    with writing(actor) as write:
        authorised_match(actor, match_id, None)
        match = play_off_by_id(match_id)
        if not awaits_lot(match):
            raise ConflictError(_("Only a drawn play-off is settled by lot, and only once."))
        if winner not in (team.name for team in match.teams):
            raise UserError(_("Choose the team that won the lot."))
        rulings.append(write, match.season, Ruling(0, RulingKind.LOT, write.now, match.round, winner, reason))
        reassess(write, match.season, match.clubs)


def order_hutton(actor: Actor, season: SeasonRow, teams: Collection[TeamName], appointment: PlayOffAppointment) -> None:
    """Tells the clubs. Ordering it again gives it another time or place."""
    with writing(actor) as write:
        rows = _hutton_teams(write, season, teams)
        start = season.rulebook.moment(appointment.day, appointment.start)
        venue = line(appointment.venue, MAX_VENUE_LENGTH)
        if not (venue and write.now < start <= write.now + HORIZON):
            raise UserError(_("Give a venue, and a time in the year to come."))
        names = ", ".join(sorted(teams))
        particulars = {"teams": names, "starts_at": start.isoformat(), "venue": venue}
        write.audit(subject(season), "hutton-ordered", after=particulars, personal=True)
        season_mail(write, season, recipients(*rows), "hutton-ordered", teams=names, start=start, venue=venue)


def record_hutton(actor: Actor, season: SeasonRow, halves: Mapping[TeamName, int], reason: str) -> None:
    """Each team's board points, as a ruling. Recording them again corrects them."""
    with writing(actor) as write:
        for team in _hutton_teams(write, season, halves):
            last = len(team.series.dates)
            draft = Ruling(0, RulingKind.HUTTON, write.now, last, team.name, reason, home_score=halves[team.name])
            rulings.append(write, season, draft)
        reassess(write, season)


def _hutton_teams(write: Write, season: SeasonRow, teams: Collection[TeamName]) -> list[TeamRow]:
    rulings.require_rtn(write.actor, season)
    levels = Closing.load(season, write.now).preview.levels
    level = next((level for level in levels if set(level.teams) == set(teams)), None)
    if level is None or len(teams) < MIN_HUTTON_TEAMS or not season.rulebook.closing.hutton_play_off:
        raise UserError(
            _("A Hutton event takes three or more level teams of a finished {series}, and a rulebook that allows it.")
        )
    if level.awaited:
        raise ConflictError(_("%(teams)s: their play-off is ordered already.", teams=" – ".join(sorted(teams))))
    rows = teams_of(season)
    return [rows[team] for team in sorted(teams)]


def _unplayed(actor: Actor, match_id: int) -> MatchRow:
    authorised_match(actor, match_id, None)
    match = play_off_by_id(match_id)
    if match.outcome:
        raise UserError(_("This play-off has a result already."))
    return match


def _require_level(closing: Closing, pair: set[TeamName]) -> None:
    level = next((level for level in closing.preview.levels if len(pair) == 2 and pair <= set(level.teams)), None)
    if level is None:
        raise UserError(
            _("A play-off takes two teams of a finished {series} that are level on match and board points.")
        )
    if any(set(match.teams) == pair for match in (*level.awaited, *level.drawn)):
        raise ConflictError(_("%(teams)s: their play-off is ordered already.", teams=" – ".join(sorted(pair))))


def _add(season: SeasonRow, white: TeamRow, black: TeamRow, appointment: PlayOffAppointment) -> MatchRow:
    home, away = (white, black) if home_has_white(white.series.rules, 1) else (black, white)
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


def _appoint(match: MatchRow, appointment: PlayOffAppointment) -> None:
    day, last_round = appointment.day, match.series.last_day
    if not last_round < day <= last_round + HORIZON:
        raise UserError(
            _("A play-off is played in the year after the last round, %(day)s.", day=figures.day(last_round))
        )
    if any(other is not match and other.first_date == day for other in _of_either(*match.teams)):
        raise UserError(_("A team cannot play two matches on %(day)s.", day=figures.day(day)))
    match.venue = _neutral(match, line(appointment.venue, MAX_VENUE_LENGTH))
    match.first_date, match.starts_at = day, match.season.rulebook.moment(day, appointment.start)


def _neutral(match: MatchRow, venue: str) -> str:
    sites = (site for club_id in match.clubs for site in site_rows(match.season, club_id))
    own = (text for site in sites for text in (site.address, site.label))
    if not venue or venue.casefold() in (" ".join(text.split()).casefold() for text in own):
        raise UserError(_("Give a neutral venue: neither club's own."))
    return venue


def _particulars(match: MatchRow) -> dict[str, str]:
    teams = f"{match.home.name} – {match.away.name}"
    return {"teams": teams, "starts_at": match.starts_at.isoformat(), "venue": match.venue}


def _record(write: Write, about: str, match: MatchRow, action: str, before: dict[str, str] | None = None) -> None:
    """A venue is an address, and so is kept where it can be erased."""
    write.audit(about, action, before, _particulars(match), personal=True)
    season_mail(write, match.season, concerned(match), action, match=match, white=white_team(match))
