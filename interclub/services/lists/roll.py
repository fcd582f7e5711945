"""A club's list as it stands, who may be on it, and who may change it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from functools import cached_property

from interclub.errors import NotFoundError, UserError
from interclub.language import _, figures
from interclub.rules.league.lists import ListFault, list_faults, with_list, with_titulars
from interclub.rules.league.season import ListEntry, Player, Season
from interclub.services.actor import Actor
from interclub.services.matchday import require_open
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.lists import ListState, Loan, loans_in
from interclub.store.loading import load_season
from interclub.store.people import Member, SeasonClub, club_members, current_lists, members
from interclub.store.seasons import SeasonRow


def subject(season: SeasonRow, club_id: int) -> str:
    return f"list:{season.id}:{club_id}"


@dataclass
class Roll:
    """It keeps what it has read, so make a new one inside each write."""

    row: SeasonRow
    club_id: int

    @classmethod
    def to_change(cls, actor: Actor, row: SeasonRow, club_id: int) -> "Roll":
        actor.require_club(club_id, Role.CLUB)
        require_open(actor, row)
        roll = cls(row, club_id)
        if not roll.teams:
            raise UserError(_("%(club)s has no team this season, and so no strength list.", club=roll.club.name))
        return roll

    @cached_property
    def club(self) -> SeasonClub:
        club = db.session.get(SeasonClub, (self.row.id, self.club_id))
        if club is None:
            raise NotFoundError(_("The club does not play this season."))
        return club

    @cached_property
    def season(self) -> Season:
        return load_season(self.row, [self.club_id]).season

    @cached_property
    def teams(self) -> list[str]:
        return [team.name for team in self.season.teams_of(self.club_id)]

    @cached_property
    def all_lists(self) -> dict[int, tuple[ListEntry, ...]]:
        return current_lists(self.row.id)

    @cached_property
    def loans(self) -> dict[str, Loan]:
        return loans_in(self.row.id, self.all_lists)

    @property
    def filed(self) -> tuple[ListEntry, ...] | None:
        return self.season.lists.get(self.club_id)

    @cached_property
    def state(self) -> ListState:
        """Not stored until a write adds it."""
        key = {"season_id": self.row.id, "club_id": self.club_id}
        return db.session.get(ListState, key) or ListState(**key, version=0, published=self.filed is not None)

    @cached_property
    def people(self) -> dict[str, Member]:
        """Those on the filed list, and the affiliated players (art. 31.d) who are the club's to list."""
        listed = {entry.player_id for entries in self.all_lists.values() for entry in entries}
        lent = {player: loan.borrower_id for player, loan in self.loans.items() if loan.agreed}
        borrowed = members(self.row.id, (player for player, club in lent.items() if club == self.club_id))
        own = (member for member in club_members(self.row.id, self.club_id) if member.id not in lent)
        free = {one.id: one for one in (*own, *borrowed.values()) if one.id not in listed and self.affiliated(one)}
        return free | members(self.row.id, (entry.player_id for entry in self.filed or ()))

    @cached_property
    def names(self) -> dict[str, str]:
        return {player: member.name for player, member in self.people.items()}

    def affiliated(self, member: Member) -> bool:
        return member.affiliated_until is None or member.affiliated_until >= self.row.first_day

    def candidates(self, *, latest: bool = False) -> dict[str, ListEntry]:
        """A filed player keeps the ratings that were frozen, unless the `latest` are asked for."""
        entries = {player: with_ratings(ListEntry(player, 0), member) for player, member in self.people.items()}
        for player, loan in self.loans.items():
            if player in entries and loan.borrower_id == self.club_id:
                entries[player] = replace(entries[player], lent_by=loan.lender_id)
        for entry in self.filed or ():
            entries[entry.player_id] = with_ratings(entry, self.people[entry.player_id]) if latest else entry
        return entries

    def titulars(self, entries: Iterable[ListEntry]) -> tuple[ListEntry, ...]:
        return with_titulars(with_list(self.season, self.club_id, entries), self.club_id)

    def faults(self, entries: Iterable[ListEntry]) -> list[ListFault]:
        players = {player: member_record(member) for player, member in self.people.items()}
        season = with_list(replace(self.season, players=players), self.club_id, entries)
        return [fault for fault in list_faults(season) if fault.club_id == self.club_id]

    def is_late(self, now: datetime) -> bool:
        return is_late(self.row, now)

    def refusal(self, actor: Actor, now: datetime) -> str | None:
        """Why the list is closed to this actor, if it is. A first list may come late."""
        if actor.has(Role.RTN):
            return None
        if opens := opens_later(self.row, now):
            return _("Strength lists open on %(day)s.", day=figures.day(opens))
        if self.filed is not None and (self.state.published or self.is_late(now) or self.has_played(now)):
            return _("The list of %(club)s is final: only the RTN can correct it now.", club=self.club.name)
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


def with_ratings(entry: ListEntry, member: Member) -> ListEntry:
    return replace(
        entry,
        national_rating=member.national_rating,
        fide_rating=member.fide_rating,
        foreign_rating=member.foreign_rating,
    )


def member_record(member: Member) -> Player:
    return Player(*(getattr(member, field.name) for field in fields(Player)))
