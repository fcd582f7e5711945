"""The players who played rated games without a licence, and the club that owes their dues for it (art. 3.i)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from interclub.core.database import db, rows_of
from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.events.models import EventRow, PlayerRow, load_events
from interclub.events.queries.applicants import name_key
from interclub.finance.models import EntryRow, entries_where
from interclub.league.models.matches import Fielded, MatchRow, matches_where, of_clubs
from interclub.people.models.people import ERASED, Person
from interclub.people.queries.search import plain
from interclub.people.queries.standing import PersonStanding, Standings, ever_lapsed, opening, season_affiliations
from interclub.rules.common.bars import BarKind, barred
from interclub.rules.common.digest import digest
from interclub.rules.common.ids import is_member
from interclub.rules.common.results import SIDES
from interclub.rules.events.annulment import boards_of
from interclub.rules.events.rated import PLAYED
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.models import SeasonRow, club_names, every_season, official, side_by_side
from interclub.standing.models import DuesExemption

ORIGIN = "dues-"


@dataclass(frozen=True)
class UnlicensedGame:
    day: date
    #: Names the player in the ledger, without their name.
    origin: str
    name: str
    #: None for an event's guest.
    person_id: str | None
    club_id: int
    #: A team or an event.
    played_in: str

    @property
    def player(self) -> str:
        """The same in the league and in every event. A guest has only a name to go by."""
        return self.origin if is_member(self.person_id or "") or ERASED in self.name else name_key(self.name)


@dataclass
class DuesCase:
    """One player in one season. The club of the first game pays."""

    first: UnlicensedGame
    club: str
    games: int = 0
    origins: set[str] = field(default_factory=set)
    charge: EntryRow | None = None
    exemption: DuesExemption | None = None

    @property
    def is_open(self) -> bool:
        return not (self.charge or self.exemption)


def dues_cases(season: SeasonRow) -> list[DuesCase]:
    """In the order of their first games."""
    clubs, cases, lapsed = club_names(season), dict[str, DuesCase](), ever_lapsed()
    known = season_affiliations(season, lapsed)
    played = (*_in_league(season, known, lapsed), *_in_events(season, known, lapsed, clubs))
    games = (game for game in played if game.club_id in clubs)
    for game in sorted(games, key=lambda one: (one.day, one.origin)):
        case = cases.setdefault(game.player, DuesCase(game, clubs[game.club_id]))
        case.games += 1
        case.origins.add(game.origin)
    charges = {entry.origin: entry for entry in charged(season)}
    exempt = {row.origin: row for row in db.session.scalars(select(DuesExemption).filter_by(season_id=season.id))}
    for case in cases.values():
        case.charge = next((charges[one] for one in sorted(case.origins) if one in charges), None)
        case.exemption = next((exempt[one] for one in sorted(case.origins) if one in exempt), None)
    return list(cases.values())


def charged(season: SeasonRow) -> list[EntryRow]:
    """The charges that are not cancelled, also those whose games have since been corrected."""
    return [entry for entry in _standing_dues(season) if entry.origin.startswith(ORIGIN)]


def charged_by_hand(season: SeasonRow, club_id: int) -> list[EntryRow]:
    """They name their player in words only."""
    return [one for one in _standing_dues(season) if one.club_id == club_id and not one.origin.startswith(ORIGIN)]


def _standing_dues(season: SeasonRow) -> list[EntryRow]:
    entries = entries_where(EntryRow.belongs_to(season), EntryRow.kind == EntryKind.DUES)
    void = {entry.offsets for entry in entries}
    return [entry for entry in entries if entry.id not in void and not entry.offsets]


def dues_case(season: SeasonRow, origin: str) -> DuesCase:
    case = next((one for one in dues_cases(season) if origin in one.origins), None)
    if case is None:
        raise NotFoundError(_("This player has no rated game without a licence."))
    return case


def _is_unlicensed(person_id: str | None, standing: PersonStanding, day: date) -> bool:
    """A member's lapses say so day by day; that they have no club now says nothing of earlier games."""
    return not is_member(person_id or "") or barred(standing.bars, day) is BarKind.LAPSE


def _in_league(season: SeasonRow, known: Standings, lapsed: set[str]) -> Iterator[UnlicensedGame]:
    rated = [one.id for one in side_by_side(season) if one.is_rated]
    fielded = rows_of(select(Fielded.person_id, Fielded.club_id).where(Fielded.season_id.in_(rated)))
    fielded = [(person, club) for person, club in fielded if person in lapsed or not is_member(person)]
    doubtful, clubs = {person for person, _club in fielded}, {club for _person, club in fielded}
    names = {one.id: one.name for one in db.session.scalars(select(Person).where(Person.id.in_(doubtful)))}
    played = (MatchRow.season_id.in_(rated), of_clubs(clubs), MatchRow.cards.any())
    for match in matches_where(*played, also=[selectinload(MatchRow.cards)]):
        day = season.rulebook.day_of(match.starts_at)
        for board in (one for card in match.cards[-1:] for one in card.boards if one.result in PLAYED):
            for person, team in ((board.players[side], match.teams[side]) for side in SIDES):
                if person and person in doubtful and _is_unlicensed(person, known[person], day):
                    yield UnlicensedGame(day, _origin(person), names[person], person, team.club_id, team.name)


def _in_events(
    season: SeasonRow, known: Standings, lapsed: set[str], clubs: Mapping[int, str]
) -> Iterator[UnlicensedGame]:
    """A team's club pays, or else the organiser. The federation has no ledger, and bears its own."""
    first_day = opening(season)
    end = min((day for one in official(every_season()) if (day := opening(one)) > first_day), default=date.max)
    rows = db.session.scalars(select(EventRow).where(EventRow.first_day < end))
    rated = {
        row.id: row for row in rows if row.preset.rated and row.accepted is not False and row.dates[-1] >= first_day
    }
    entered = rows_of(select(PlayerRow.event_id, PlayerRow.person_id).where(PlayerRow.event_id.in_(rated)))
    doubtful = {event for event, person in entered if person in lapsed or not is_member(person or "")}
    events = load_events([row for row in rated.values() if row.id in doubtful])
    by_name = {plain(clubs[club_id]): club_id for club_id in sorted(clubs)}
    for event in events.values():
        fielding = {
            player.id: next(
                (by_name[plain(one.club)] for one in (player, *team.players) if plain(one.club) in by_name), None
            )
            for team in event.entrants
            if event.preset.admission.one_club
            for player in team.players
        }
        for (number, _first, _index), board in boards_of(event):
            day = event.day(number)
            for player in (event.players[key] for key in board.players if key and board.result in PLAYED):
                person, club_id = player.person_id, fielding.get(player.id) or event.club_id
                if club_id and first_day <= day < end and _is_unlicensed(person, known[person or ""], day):
                    origin = _origin(person or (event.seed, player.id))
                    yield UnlicensedGame(day, origin, player.name, person, club_id, event.name)


def _origin(player: object) -> str:
    return ORIGIN + digest(player)[:16]
