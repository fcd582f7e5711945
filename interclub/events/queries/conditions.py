"""What only the federation's events ask of those who enter: a club in good standing, and art. 19."""

from datetime import date
from functools import cached_property

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import ClubRow
from interclub.people.queries.clearance import Obstacle, club_obstacles, residences
from interclub.people.queries.fide import fide_list_on
from interclub.people.queries.search import plain
from interclub.rules.common.bars import Contest, championship_scope, event_scope
from interclub.rules.events.championships import Championship
from interclub.rules.events.event import Event, EventPlayer
from interclub.rules.events.honours import is_national_championship


def contest_of(event: Event) -> Contest:
    kind = event.championship
    scopes = frozenset({event_scope(event.seed), *([championship_scope(kind)] if kind else ())})
    members_only = event.preset.admission.members_only or bool(kind and kind.is_senior)
    return Contest(scopes, members_only, event.club_id is None, is_national_championship(event))


class NationalConditions:
    """For entering only. The closed groups of the championship leave art. 19 to their selection."""

    def __init__(self, event: Event, day: date) -> None:
        self._event, self._day = event, day
        self._country = event.preset.honours.nationality or event.federation or "BEL"

    def reason(self, player: EventPlayer) -> str:
        """Empty if they may enter. A nationality that is not known keeps nobody out."""
        if self._event.preset.admission.one_club and (ban := self._banned.get(plain(player.club))):
            return ban.public_words(player.club)
        if self._event.championship is not Championship.OPEN:
            return ""
        if not player.person_id:
            return _("%(name)s is not on the member list, and this event is for members only.", name=player.name)
        if player.nationality.upper() in (self._country, "") or player.person_id in self._admitted:
            return ""
        return _(
            "The championship is for nationals of %(country)s, those on its FIDE list of January, and those who have "
            "lived there since 1 January. If %(name)s is one of them, ask the {director} to record it.",
            country=self._country,
            name=player.name,
        )

    @cached_property
    def _banned(self) -> dict[str, Obstacle]:
        """By the club's name, which is all that an event knows of it."""
        found = club_obstacles(contest_of(self._event), self._day)
        return {
            plain(one.name): found[one.id] for one in db.session.scalars(select(ClubRow).where(ClubRow.id.in_(found)))
        }

    @cached_property
    def _admitted(self) -> set[str]:
        new_year = date(self._event.dates[0].year, 1, 1)
        listed = fide_list_on(new_year)
        lines = listed.entries if listed and listed.is_current_on(new_year) else {}
        on_the_list = {person for person, line in lines.items() if line.federation == self._country}
        return on_the_list | {person for person, since in residences().items() if since <= new_year}
