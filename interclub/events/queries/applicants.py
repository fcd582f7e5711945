"""Whether somebody may be entered: the preset's conditions, the size limit, and nobody twice."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import MAXYEAR
from functools import cached_property

from interclub.core.language import _
from interclub.core.providers import Provider
from interclub.errors import UserError
from interclub.events.queries.conditions import NationalConditions, contest_of
from interclub.events.systems.base import system_of
from interclub.people.queries.clearance import Obstacle, obstacles
from interclub.people.queries.search import plain
from interclub.rules.common.sex import sex_of
from interclub.rules.events.categories import age_on_new_year
from interclub.rules.events.event import Entrant, Event, EventPlayer
from interclub.rules.events.honours import age_of, is_too_old

MAX_NAME_LENGTH = 80
#: With its reserves.
MAX_IN_TEAM = 30
DUO = 2
#: The members who have a place in a closed group of the championship that the event is the open group of.
placed_elsewhere: Provider[[Event], set[str]] = Provider("placed_elsewhere")


@dataclass(frozen=True, slots=True)
class Applicant:
    #: Its id counts for nothing yet.
    player: EventPlayer
    #: The name of a team, new or entered already.
    team: str = ""


class Barred:
    """The members who may not play a round."""

    def __init__(self, event: Event, number: int) -> None:
        self.obstacles: dict[str, Obstacle] = obstacles(contest_of(event), event.day(number))

    def reason(self, players: Iterable[EventPlayer]) -> str:
        """Empty if all may play. It does not tell one cause from another, since any club's organiser may read it."""
        found = ((one, self.obstacles.get(one.person_id or "")) for one in players)
        return " ".join(obstacle.public_words(one.name) for one, obstacle in found if obstacle)


def has_named_teams(event: Event) -> bool:
    return event.preset.teams and not system_of(event.preset).draws_teams


def next_round(event: Event) -> int:
    """The first that is not published."""
    return sum(one.published for one in event.rounds) + 1


def places(event: Event) -> tuple[int, int]:
    """How many are taken, and how many there are: for teams if they enter as such, else for players."""
    system = system_of(event.preset)
    most = min(system.most_entrants, event.preset.most_entrants or system.most_entrants)
    return (len(event.players), DUO * most) if system.draws_teams else (len(event.entrants), most)


def why_closed(event: Event) -> str:
    """Why there can be no new entrant at this stage; empty if there can."""
    system = system_of(event.preset)
    if not event.rounds or system.draws_teams:
        return ""
    if not system.takes_late_entries:
        return _("This event takes no late entries: round 1 is paired.")
    return (
        _("The last round is paired, so entries are closed.") if next_round(event) > system.round_count(event) else ""
    )


def why_full(event: Event) -> str:
    most = places(event)[1]
    if has_named_teams(event):
        return _("This event takes at most %(most)d teams.", most=most)
    return _("This event takes at most %(most)d players.", most=most)


def has_started(event: Event, team: Entrant) -> bool:
    """Whether its first round is paired, even if it sat that round out."""
    return team.first_round < next_round(event) or any(event.pairings_of(team.id))


def why_fixed(event: Event, team: Entrant) -> str:
    """Why its list cannot change; empty if it can."""
    if has_started(event, team) and event.preset.admission.board_order == "fixed":
        return _("The teams and their board order are fixed once round 1 is paired.")
    return ""


def why_barred(event: Event, player: EventPlayer) -> str:
    """The condition of entry that they do not meet; empty if there is none. It gives no age away."""
    admission, name = event.preset.admission, player.name
    if admission.members_only and not player.person_id:
        return _("%(name)s is not on the member list, and this event is for members only.", name=name)
    if limit := admission.under:
        if age_of(event, player) is None:
            return _("This event has an age limit, and the year of birth of %(name)s is not known.", name=name)
        if is_too_old(event, player):
            return _("%(name)s is not under %(age)d on 1 January.", name=name, age=limit)
    if admission.sex == "F" and sex_of(player.sex) != "F":
        return _("This event is for women and girls, and %(name)s is not listed as one.", name=name)
    if admission.sex == "M" and sex_of(player.sex) != "M":
        return _("This event is for men and boys, and %(name)s is not listed as one.", name=name)
    return ""


def name_key(name: str) -> str:
    """Whatever the case, the accents and the order of the words."""
    return " ".join(sorted(plain(word) for word in name.split()))


def checked_name(text: str, *, needed: bool = True) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_NAME_LENGTH or not name.isprintable() or (needed and not plain(name)):
        raise UserError(_("Give a name of at most %(most)d letters.", most=MAX_NAME_LENGTH))
    return name


def are_one(one: EventPlayer, other: EventPlayer) -> bool:
    """Namesakes are two people only if a number, the year of birth or the club tells them apart."""
    if one.person_id and other.person_id:
        return one.person_id == other.person_id
    if one.fide_id and other.fide_id:
        return one.fide_id == other.fide_id
    marks = (_years(one, other), (one.club.casefold(), other.club.casefold()))
    if any(mine and theirs and mine != theirs for mine, theirs in marks):
        return False
    return name_key(one.name) == name_key(other.name) or plain(one.name) == plain(other.name)


def _years(one: EventPlayer, other: EventPlayer) -> tuple[int | None, int | None]:
    """A member's is compared as an age limit would. Were the two to differ, they would give away a 1 January."""
    if one.person_id or other.person_id:
        return age_on_new_year(one, MAXYEAR), age_on_new_year(other, MAXYEAR)
    return one.birth_year, other.birth_year


def why_twice(player: EventPlayer, others: list[EventPlayer]) -> str:
    twin = next((other for other in others if are_one(player, other)), None)
    if twin is None:
        return ""
    if twin.person_id and player.person_id:
        return _("%(name)s is entered already.", name=twin.name)
    return _("%(name)s is entered already. For a namesake, give both a year of birth or a club.", name=twin.name)


def why_foreign(event: Event, player: EventPlayer, mates: list[EventPlayer], team: Entrant | None) -> str:
    """Pupils of the team's linked school count as its own (art. 81)."""
    linked = plain(team.linked_school) if team else ""
    club = next((mate.club for mate in mates if mate.club and plain(mate.club) != linked), "")
    if event.preset.admission.one_club and club and player.club and plain(player.club) not in (plain(club), linked):
        return _("%(name)s is not of %(club)s, and a team's players are of one club.", name=player.name, club=club)
    return ""


def _why_clubless(event: Event, team: list[EventPlayer]) -> str:
    """Where no player names a club, the team's name stands for it."""
    clubless = [one for one in team if not one.club]
    if event.preset.admission.one_club and 0 < len(clubless) < len(team):
        return _("Give the club or school of %(name)s: a team's players are of one club.", name=clubless[-1].name)
    return ""


class AdmissionCheck:
    """Judges applicants in turn, each against the event and those let in before. It stores nothing."""

    def __init__(self, event: Event) -> None:
        self._event, self._closed = event, why_closed(event)
        self._taken, self._most = places(event)
        self._national = NationalConditions(event, event.day(next_round(event)))
        self._teams = {plain(one.team_name): list(one.players) for one in event.entrants}
        self._alike: defaultdict[object, list[EventPlayer]] = defaultdict(list)
        for player in event.players.values():
            self._remember(player)

    def refusal(self, applicant: Applicant) -> str:
        """Empty for one who is let in."""
        player, team = applicant.player, plain(applicant.team)
        mates = self._teams.get(team) if has_named_teams(self._event) else None
        if has_named_teams(self._event) and not team:
            return _("%(name)s needs a team.", name=player.name)
        cause = (
            why_twice(player, [other for key in _keys(player) for other in self._alike[key]])
            or self.why_barred(player)
            or (self.why_no_place() if mates is None else self._why_not_with(applicant, mates))
        )
        if not cause:
            self._taken += mates is None
            self._teams.setdefault(team, []).append(player)
            self._remember(player)
        return cause

    def why_barred(self, player: EventPlayer) -> str:
        if player.person_id in self._placed:
            return _("%(name)s has a place in a closed group of this championship.", name=player.name)
        return self._barred.reason([player]) or why_barred(self._event, player) or self._national.reason(player)

    @cached_property
    def _placed(self) -> set[str]:
        return placed_elsewhere(self._event) if self._event.championship else set()

    @cached_property
    def _barred(self) -> Barred:
        return Barred(self._event, next_round(self._event))

    def why_no_place(self) -> str:
        return self._closed or (why_full(self._event) if self._taken >= self._most else "")

    def _why_not_with(self, applicant: Applicant, mates: list[EventPlayer]) -> str:
        if len(mates) >= MAX_IN_TEAM:
            return _("A team lists at most %(most)d players.", most=MAX_IN_TEAM)
        team = next((one for one in self._event.entrants if plain(one.team_name) == plain(applicant.team)), None)
        fixed = why_fixed(self._event, team) if team else ""
        player = applicant.player
        return fixed or why_foreign(self._event, player, mates, team) or _why_clubless(self._event, [*mates, player])

    def _remember(self, player: EventPlayer) -> None:
        for key in _keys(player):
            self._alike[key].append(player)


def _keys(player: EventPlayer) -> set[str | int | None]:
    """Two who are one share a key."""
    return {player.person_id, player.fide_id, name_key(player.name), plain(player.name)} - {None}
