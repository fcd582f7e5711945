"""The divisions as they would be if the entries closed now, and what stands in the way."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from interclub.core.language import _
from interclub.league.closing.queries import Closing
from interclub.league.entries.models import ClubEntry, entries_of
from interclub.league.entries.queries.allowances import Allowances, previous_of
from interclub.league.entries.queries.club import problems_of
from interclub.league.labels.closing import imbalance
from interclub.league.members.queries.register import provisional_name
from interclub.rules.league.decision import Decision, DecisionKind, Placing, next_number
from interclub.rules.league.entry import Cut, DivisionSeat, Intake, consequences, cut
from interclub.rules.league.movements import Teams, places
from interclub.rules.league.ruling import ReasonCode
from interclub.rules.league.season import Team
from interclub.seasons.models import SeasonRow, club_names


@dataclass(frozen=True)
class DivisionsPreview:
    season: SeasonRow
    now: datetime
    clubs: dict[int, str]
    entries: dict[int, ClubEntry]
    allowances: Allowances
    #: Of the previous season, as it is stored.
    closing: Closing | None

    @classmethod
    def load(cls, season: SeasonRow, now: datetime) -> "DivisionsPreview":
        previous = previous_of(season)
        closing = Closing.load(previous, now) if previous else None
        return cls(season, now, club_names(season), entries_of(season), Allowances.load(season, now, closing), closing)

    @property
    def _lowest_before(self) -> int:
        return max((self.closing.row if self.closing else self.season).rulebook.divisions)

    @cached_property
    def fixed_places(self) -> dict[int, int]:
        divisions = self.season.rulebook.divisions
        return {number: one.series * one.series_size for number, one in divisions.items() if one.series}

    @property
    def room(self) -> dict[int, int]:
        """The places of each division that has a limit. The lowest has as many series as it needs."""
        limited = sorted(self.season.rulebook.divisions)[:-1]
        earlier = (
            {n: places(self.closing.season, n) for n in limited if n < self._lowest_before} if self.closing else {}
        )
        return earlier | self.fixed_places

    @cached_property
    def cut(self) -> Cut:
        division = self._lowest_before
        if division not in self.fixed_places or division >= max(self.season.rulebook.divisions):
            return Cut()
        requests = (request for entry in self.entries.values() for request in entry.requests)
        lower = {request.key for request in requests if (request.division or 0) > division}
        bound = [one for one in self.placings.values() if one.to_division == division and one.team not in lower]
        return cut(bound, self.allowances.teams, self.fixed_places[division])

    @cached_property
    def decisions(self) -> list[Decision]:
        """The withdrawals and step-downs that closing the entries records in the previous season."""
        requests = (request for entry in self.entries.values() for request in entry.requests)
        codes = {DecisionKind.WITHDRAW: ReasonCode.NOT_ENTERED, DecisionKind.STEP_DOWN: ReasonCode.CHOSEN_IN_ENTRY}
        drafts = consequences(self.allowances.revision.placings, requests, self.now, self._lowest_before)
        return [replace(draft, reason_code=codes[draft.kind], next_season=self.season.name) for draft in drafts]

    @cached_property
    def foreseen(self) -> Closing | None:
        """The previous season with those decisions."""
        if not (self.closing and self.decisions):
            return self.closing
        numbered = enumerate(self.decisions, next_number(self.closing.decisions))
        return self.closing.after(*(replace(draft, number=number) for number, draft in numbered))

    @cached_property
    def placings(self) -> dict[str, Placing]:
        revision = self.foreseen.preview.revision if self.foreseen and self.decisions else self.allowances.revision
        return {placing.team: placing for placing in revision.placings}

    @cached_property
    def seats(self) -> list[DivisionSeat]:
        """Club by club, each from its highest team."""
        intake = Intake(self.season.name, self.season.rulebook, self.allowances.teams, self.placings, self.cut.out)
        return [
            seat
            for club_id, entry in self.entries.items()
            for seat in intake.seats(club_id, self.clubs[club_id], entry.requests)
        ]

    @property
    def withdrawn(self) -> list[str]:
        return sorted(team for team, placing in self.placings.items() if placing.to_division is None)

    @property
    def is_waiting(self) -> bool:
        """Whether the previous season is still being played. An archived one need not be closed."""
        return self.closing is not None and self.closing.row.is_open

    @property
    def lots_due(self) -> Sequence[Teams]:
        return self.foreseen.preview.lots_due if self.foreseen and not self.is_waiting else ()

    @property
    def terms(self) -> tuple[dict[Team, int], list[str]]:
        """What closing the entries confirms: each team with its fee, and those that are not entered again."""
        divisions = self.season.rulebook.divisions
        return {seat.team: divisions[seat.team.division].entry_fee for seat in self.seats}, self.withdrawn

    @property
    def warnings(self) -> list[str]:
        return warnings_on(self.season, [seat.team for seat in self.seats], self.clubs)

    @cached_property
    def blockers(self) -> list[str]:
        return [*self._of_previous(), *self._of_entries()]

    def _of_previous(self) -> Iterator[str]:
        if self.foreseen is None:
            return
        name = self.foreseen.row.name
        if self.is_waiting:
            yield _("Season %(name)s is still running, so its movements can change. Close it first.", name=name)
        for teams in self.lots_due:
            yield _("A place hangs on a lot between %(teams)s ({art:vacancies}).", teams=", ".join(teams))
        if self.cut.level and not self.is_waiting:
            yield _(
                "The last place in their {division} hangs on a lot between %(teams)s. Draw it, and record a board "
                "override in season %(name)s for each team that stays.",
                teams=", ".join(self.cut.level),
                name=name,
            )
        for found in self.foreseen.preview.imbalances if self.foreseen.row.closed_at else ():
            problem = imbalance(found, self.foreseen.season.rulebook)
            yield _("The movements of season %(name)s do not balance. %(problem)s", name=name, problem=problem)
        for level in self.foreseen.preview.levels if self.foreseen.row.closed_at else ():
            if level.blocks:
                yield _(
                    "A place hangs on a play-off between %(teams)s. Reopen season %(name)s to order it, "
                    "or record a board override.",
                    teams=", ".join(level.teams),
                    name=name,
                )

    def _of_entries(self) -> Iterator[str]:
        """What a club may enter can change after it has entered."""
        if not self.seats:
            yield _("No team has been entered.")
        for club_id, entry in self.entries.items():
            for problem in problems_of(self.allowances.of(club_id), entry.requests):
                yield f"{self.clubs[club_id]}: {problem}"
        for number, count in Counter(seat.team.division for seat in self.seats).items():
            if count > self.fixed_places.get(number, count):
                yield _(
                    "{Division} %(name)s has %(room)s places, and gets %(teams)s teams. Move some, or give it more "
                    "{series_plural} in this season's promotion counts.",
                    name=self.season.rulebook.divisions[number].name,
                    room=self.fixed_places[number],
                    teams=count,
                )
        for name, count in Counter(seat.team.name for seat in self.seats).items():
            if count > 1:
                yield _("Two teams would be called %(name)s. Give one of their clubs another name.", name=name)


def warnings_on(season: SeasonRow, teams: Sequence[Team], clubs: Mapping[int, str]) -> list[str]:
    """What is allowed, but hardly meant. `teams` are all those of their divisions."""
    rulebook, counts = season.rulebook, Counter(team.division for team in teams)
    playing = {team.club_id for team in teams}
    found = [
        _("%(name)s has no real name yet, and its teams are named after it. Rename the club first.", name=name)
        for club_id, name in clubs.items()
        if club_id in playing and name == provisional_name(club_id)
    ]
    found += [
        _("%(team)s is alone in {division} %(name)s, and has nobody to play.", team=team.name, name=name)
        for team in teams
        if counts[team.division] == 1 and (name := rulebook.divisions[team.division].name)
    ]
    limited = rulebook.closing.one_team_per_club if len(rulebook.divisions) > 1 else ()
    own = Counter((team.division, team.club_id) for team in teams if team.division in limited)
    return found + [
        _(
            "A club has 1 team at most in {division} %(name)s ({art:one-team-per-club}).",
            name=rulebook.divisions[number].name,
        )
        for number in sorted({number for (number, _club), count in own.items() if count > 1})
    ]
