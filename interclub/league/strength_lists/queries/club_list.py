"""A club's list as it stands, who may be on it, and who may change it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import Role
from interclub.errors import NotFoundError, UserError
from interclub.league.access import require_open
from interclub.league.loading import load_clubs, load_players
from interclub.league.models.listed import borrowers_of, listed_by
from interclub.league.models.lists import ListState, current_lists, loans_in
from interclub.people.queries.standing import (
    DAY,
    club_members,
    clubs_given,
    ever_lapsed,
    members_since,
    season_affiliations,
)
from interclub.rules.common.bars import BarKind, barred
from interclub.rules.league.codes import Code
from interclub.rules.league.lists import ListProblem, with_list, with_titulars
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.season import ListEntry, Loan, Player, Season
from interclub.seasons.models import SeasonClub, SeasonRow
from interclub.seasons.zones import local_today


def subject(season: SeasonRow, club_id: int) -> str:
    return f"list:{season.id}:{club_id}"


@dataclass
class ClubList:
    """It keeps what it has read, so make a new one inside each write."""

    row: SeasonRow
    club_id: int

    @classmethod
    def to_change(cls, actor: Actor, row: SeasonRow, club_id: int) -> "ClubList":
        actor.require_club(club_id, Role.CLUB)
        require_open(actor, row)
        club_list = cls(row, club_id)
        if not club_list.teams:
            raise UserError(_("%(club)s has no team this season, and so no strength list.", club=club_list.club.name))
        return club_list

    @cached_property
    def club(self) -> SeasonClub:
        club = db.session.get(SeasonClub, (self.row.id, self.club_id))
        if club is None:
            raise NotFoundError(_("The club does not play this season."))
        return club

    @cached_property
    def season(self) -> Season:
        return load_clubs(self.row, [self.club_id]).season

    @cached_property
    def teams(self) -> list[str]:
        return [team.name for team in self.season.teams_of(self.club_id)]

    @cached_property
    def _loans(self) -> dict[str, Loan]:
        """Without those that are known from a list alone: their players are listed already."""
        return loans_in(self.row.id, {})

    @property
    def filed(self) -> tuple[ListEntry, ...] | None:
        return self.season.lists.get(self.club_id)

    @cached_property
    def state(self) -> ListState:
        """Not stored until a write adds it."""
        key = {"season_id": self.row.id, "club_id": self.club_id}
        return db.session.get(ListState, key) or ListState(**key, version=0, published=self.filed is not None)

    @cached_property
    def listed(self) -> dict[str, Player]:
        """Those on the filed list. Unlike `people`, it reads no other club's."""
        return {entry.player_id: self.season.players[entry.player_id] for entry in self.filed or ()}

    @cached_property
    def people(self) -> dict[str, Player]:
        """Those on the filed list, and the affiliated players (art. 31.d) who are the club's to list."""
        lent = {player: loan.borrower_id for player, loan in self._loans.items() if loan.agreed}
        borrowed = {player for player, club in lent.items() if club == self.club_id}
        own = {member.id for member in club_members(self.row, [self.club_id]) if member.id not in lent}
        filed = {entry.player_id for entry in self.filed or ()}
        others = (own | borrowed) - filed
        listed = {player for player, _club in listed_by(self.row.id, others)}
        players = load_players(self.row, others - listed | filed)
        return {one.id: one for one in players if one.id in filed or self.affiliated(one)}

    @cached_property
    def names(self) -> dict[str, str]:
        return {player: member.name for player, member in self.people.items()}

    def affiliated(self, player: Player) -> bool:
        return player.club_id is not None and barred(player.bars, self._affiliated_on) is not BarKind.LAPSE

    @cached_property
    def _affiliated_on(self) -> date:
        return _day_to_be_affiliated(self.row)

    def candidates(self, *, latest: bool = False) -> dict[str, ListEntry]:
        """A filed player keeps the ratings that were frozen, unless the `latest` are asked for."""
        entries = {player: with_ratings(ListEntry(player, 0), member) for player, member in self.people.items()}
        for player, loan in self._loans.items():
            if player in entries and loan.borrower_id == self.club_id:
                entries[player] = replace(entries[player], lent_by=loan.lender_id)
        for entry in self.filed or ():
            entries[entry.player_id] = with_ratings(entry, self.people[entry.player_id]) if latest else entry
        return entries

    def titulars(self, entries: Iterable[ListEntry]) -> tuple[ListEntry, ...]:
        return with_titulars(with_list(self.season, self.club_id, entries), self.club_id)

    def problems(self, entries: Iterable[ListEntry]) -> list[ListProblem]:
        entries, teams = tuple(entries), self.season.teams
        players = self.listed if all(entry.player_id in self.listed for entry in entries) else self._with_seniority
        if lenders := {entry.lent_by for entry in entries if entry.lent_by}:
            teams = {**teams, **load_clubs(self.row, lenders).season.teams}
        season = with_list(replace(self.season, players=players, teams=teams), self.club_id, entries)
        return list_problems(season, [self.club_id])

    @cached_property
    def _with_seniority(self) -> dict[str, Player]:
        """Art. 31.g: whoever is not listed yet was first affiliated by the day on which the register first had them."""
        filed = {entry.player_id for entry in self.filed or ()}
        since = members_since(
            [one.id for one in self.people.values() if not one.first_affiliated and one.id not in filed]
        )
        return self.people | {one: replace(self.people[one], first_affiliated=day) for one, day in since.items()}

    def is_late(self, now: datetime) -> bool:
        return is_late(self.row, now)

    def refusal(self, actor: Actor, now: datetime) -> str | None:
        """Why the list is closed to this actor, if it is. A first list may come late."""
        if actor.has(Role.RTN):
            return None
        if opens := opens_later(self.row, now):
            return _("Strength lists open on %(day)s.", day=figures.day(opens))
        if self.filed is not None and (self.state.published or self.is_late(now) or self.has_played(now)):
            return _("The list of %(club)s is final: only the {director} can correct it now.", club=self.club.name)
        return None

    def require_unlocked(self, actor: Actor, now: datetime) -> None:
        if reason := self.refusal(actor, now):
            raise UserError(reason)

    def has_played(self, now: datetime) -> bool:
        return any(match.starts_at <= now for match in self.season.matches)


def is_late(season: SeasonRow, moment: datetime) -> bool:
    return season.lists_due is not None and season.rulebook.day_of(moment) > season.lists_due


def opens_later(season: SeasonRow, now: datetime) -> date | None:
    first = season.plan.lists_from if season.plan else None
    return first if first and season.rulebook.day_of(now) < first else None


def with_ratings(entry: ListEntry, member: Player) -> ListEntry:
    return replace(
        entry,
        national_rating=member.national_rating,
        fide_rating=member.fide_rating,
        foreign_rating=member.foreign_rating,
    )


def departures(season: SeasonRow, lists: Mapping[int, Sequence[ListEntry]]) -> dict[int, dict[ListEntry, int | None]]:
    """By club, the listed players who have moved to another club since, with that club, or have lapsed, with None."""
    doubtful = _maybe_gone(season, lists)
    standings, day = season_affiliations(season, doubtful), _day_to_be_affiliated(season)
    found: dict[int, dict[ListEntry, int | None]] = {club_id: {} for club_id in lists}
    for club_id, entries in lists.items() if season.is_open else ():
        for entry in (one for one in entries if one.player_id in doubtful):
            standing = standings[entry.player_id]
            if barred(standing.bars, day) is BarKind.LAPSE:
                found[club_id][entry] = None
            elif standing.club_id not in (None, club_id, entry.lent_by):
                found[club_id][entry] = standing.club_id
    return found


def _maybe_gone(season: SeasonRow, lists: Mapping[int, Sequence[ListEntry]]) -> set[str]:
    """Most players have never lapsed, and never had another club than that of their one list."""
    club_of: dict[str, int | None] = {}
    for club_id, entries in lists.items():
        for entry in entries:
            club_of[entry.player_id] = None if entry.player_id in club_of else club_id
    moved = {person for person, club_id in clubs_given(season, club_of) if club_id != club_of[person]}
    return moved | (ever_lapsed() & club_of.keys())


def _day_to_be_affiliated(season: SeasonRow) -> date:
    """That of the season's first round or, if that is past, tomorrow."""
    return max(season.first_day, min(local_today(season) + DAY, season.last_day))


def loans_of(season: SeasonRow, club_id: int) -> list[Loan]:
    loans = loans_in(season.id, current_lists(season.id, {club_id, *borrowers_of(season.id, club_id)})).values()
    return [loan for loan in loans if club_id in (loan.lender_id, loan.borrower_id)]


def eligible(club_list: ClubList, today: date) -> list[str]:
    """The ids of the players who may be added, were it in time."""
    listed = {entry.player_id for entry in club_list.filed or ()}
    trial = [replace(entry, added_on=today) for player, entry in club_list.candidates().items() if player not in listed]
    problems = club_list.problems(trial)
    barred = {
        problem.player_id for problem in problems if problem.code is Code.LIST_ADDITION and not only_untimely(problem)
    }
    return sorted({entry.player_id for entry in trial} - barred)


def only_untimely(problem: ListProblem) -> bool:
    return problem.evidence.get("reasons") in (["late"], ["closed"])
