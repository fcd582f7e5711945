"""How far the guide is, and the season that its answers make."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from math import ceil

import tomli_w

from interclub.core import clock
from interclub.core.language import _, figures
from interclub.core.models import identity
from interclub.errors import UserError
from interclub.league.closing.models import decisions_of
from interclub.league.closing.queries import Closing
from interclub.league.fixtures.models import draft_row
from interclub.league.rulebooks import checked
from interclub.league.season_setup.queries import numbers, proposals
from interclub.league.season_setup.queries.checks import MAX_SHIFT
from interclub.league.season_setup.queries.numbers import RulebookSetting
from interclub.rules.common.text import fold
from interclub.rules.league import starting_point
from interclub.rules.league.decision import Reason, published
from interclub.rules.league.planning import A_YEAR, Setup, name_for
from interclub.rules.league.rulebook import PinnedRulebook, RulebookError, merged
from interclub.rules.league.rulebook_eligibility import Rule
from interclub.rules.league.rulebook_keys import related
from interclub.seasons.models import SeasonRow, Stage, TeamRow, club_names, every_season, official, teams_of
from interclub.site.first_run import labels
from interclub.site.first_run.formats import GuideTeam
from interclub.site.first_run.models import Answers, Timing, stored_answers

#: The settings that every league is asked for, beside the unconfirmed ones and the divisions'.
ASKED = (
    *("matches.weekday", "matches.start", "matches.colours"),
    *("tables.win", "tables.draw", "tables.loss", "tables.tie_breaks"),
)
#: What the step on dates sets.
_OF_TIMING = ("fixtures", "calendar")
#: They only shape a proposal.
UNTIL_THE_START, USUAL_LENGTH = timedelta(weeks=2), timedelta(weeks=30)


@dataclass(frozen=True)
class StartingPoint:
    name: str
    title: str
    line: str
    unconfirmed: Sequence[RulebookSetting]
    #: A federation's league has entries and lists before it has teams, so it is set up by the season's checklist.
    is_guided: bool


def starting_points() -> Iterator[StartingPoint]:
    described, installed = labels.starting_points(), proposals.installed_rulebooks()
    for name in dict.fromkeys([*(name for name in described if name in installed), *installed]):
        try:
            pinned = proposals.installed_rulebook(name)
        except RulebookError:
            continue
        title, line = described.get(name, (name, _("One of your own rule files.")))
        yield StartingPoint(name, title, line, numbers.doubted(pinned), not pinned.rulebook.federation)


def season_to_follow(seasons: Sequence[SeasonRow]) -> SeasonRow | None:
    """The latest one, if the guide can make its next."""
    latest = next(iter(official(seasons)), None)
    return latest if latest and latest.stage is Stage.RUNNING and not latest.rulebook.federation else None


def teams_after(season: SeasonRow) -> tuple[GuideTeam, ...]:
    """In the divisions that its closing gave them, or else that its tables give them now. Not those that withdrew."""
    revision = published(decisions_of(season)) or Closing.load(season, clock.now()).revision
    left = {row.team for series in season.series for row in series.standings if row.withdrew}
    placings = (one for one in revision.placings if one.team not in left or one.reason is Reason.OVERRIDE)
    bound, clubs = {one.team: one.to_division for one in placings}, club_names(season)
    divisions = season.rulebook.divisions

    def entered(team: TeamRow, number: int) -> GuideTeam:
        email = team.captain.email if team.captain and team.captain.active else ""
        place = (divisions[min(number, len(divisions))].name, team.home_night, team.home_time, team.venue)
        return GuideTeam(team.name, clubs[team.club_id], *place, email, team.line)

    return tuple(entered(team, number) for name, team in teams_of(season).items() if (number := bound.get(name)))


@dataclass(frozen=True)
class Guide:
    answers: Answers
    seasons: Sequence[SeasonRow]

    @classmethod
    def load(cls) -> "Guide":
        return cls(stored_answers(), every_season())

    @property
    def season(self) -> SeasonRow | None:
        return next((season for season in self.seasons if season.id == self.answers.season_id), None)

    @property
    def earlier(self) -> SeasonRow | None:
        return next((season for season in self.seasons if season.name == self.answers.earlier), None)

    @property
    def is_asking(self) -> bool:
        """Whether it has yet to make its season: the league's first, or the one after the latest."""
        return not self.seasons or (self.earlier is not None and self.earlier is season_to_follow(self.seasons))

    @property
    def steps(self) -> list[str]:
        return list(labels.step_names())[2 if self.earlier else 0 :]

    @property
    def step(self) -> str | None:
        """The first that is not done; None if the guide has nothing to do."""
        if season := self.season:
            return None if not season.is_open else "invitations" if season.stage is Stage.RUNNING else "fixtures"
        if not self.is_asking:
            return None
        if not self.earlier and self.answers.rulebook not in proposals.installed_rulebooks():
            return "starting_point" if identity().name else "league"
        return "teams" if self.team_problems else "dates" if self.answers.rules_seen else "rules"

    @cached_property
    def base(self) -> PinnedRulebook:
        return self.earlier.pinned if self.earlier else proposals.installed_rulebook(self.answers.rulebook)

    @cached_property
    def division_names(self) -> list[str]:
        written = (team.division for team in self.answers.teams)
        return starting_point.division_names(written, self.base.rulebook, self.answers.order)

    def division_of(self, team: GuideTeam) -> int | None:
        names = list(map(fold, self.division_names))
        if team.division:
            return names.index(fold(team.division)) + 1
        return None if any(one.division for one in self.answers.teams) else 1

    def line_of(self, team: GuideTeam) -> str:
        """In the season that was made: last season's, or one that no other team has had."""
        return team.line or f"{self.answers.season_id}-{self.answers.teams.index(team) + 1}"

    @property
    def by_division(self) -> dict[int | None, list[GuideTeam]]:
        found: dict[int | None, list[GuideTeam]] = {}
        for team in sorted(self.answers.teams, key=lambda team: (self.division_of(team) or 0, fold(team.name))):
            found.setdefault(self.division_of(team), []).append(team)
        return found

    @property
    def can_reorder(self) -> bool:
        """Numbers, and the rulebook's own names, have their places."""
        written = [team.division for team in self.answers.teams]
        names = self.division_names
        return starting_point.division_names(written, self.base.rulebook, names[::-1]) != names

    @cached_property
    def team_problems(self) -> list[str]:
        if not self.answers.teams:
            return [_("No team has been entered.")]
        if len(self.division_names) > starting_point.MAX_DIVISIONS:
            counts = {"count": len(self.division_names), "most": starting_point.MAX_DIVISIONS}
            return [_("That makes %(count)s {divisions}. The maximum is %(most)s.", **counts)]
        found = []
        for number, teams in self.by_division.items():
            if number is None:
                found.append(_("Give these teams a {division}: %(teams)s.", teams=", ".join(one.name for one in teams)))
            elif len(teams) == 1:
                found.append(_("%(team)s has nobody to play in its {division}.", team=teams[0].name))
        return found

    @cached_property
    def fitted(self) -> PinnedRulebook:
        """The starting point with the league's own divisions."""
        if self.division_names == [division.name for division in self.base.rulebook.divisions.values()]:
            return self.base
        return checked(PinnedRulebook(tomli_w.dumps(starting_point.with_divisions(self.base, self.division_names))))

    @cached_property
    def settings(self) -> list[RulebookSetting]:
        """Those that the step on rules asks for, with the starting point's texts."""
        rulebook, used = self.fitted.rulebook, [number for number in self.by_division if number]
        keys = {*ASKED, *(f"divisions.{number}.boards" for number in used)}
        keys |= {f"divisions.{n}.promoted" for n in used[1:]} | {f"divisions.{n}.relegated" for n in used[:-1]}
        every = (*(one for one in numbers.settings(rulebook) if one.key in keys), *numbers.doubted(self.fitted))
        own = (one for one in every if one.section not in _OF_TIMING and one.key not in numbers.SWITCHES)
        return list({one.key: one for one in own}.values())

    @property
    def eligibility(self) -> dict[str, Rule]:
        """The league's rules by key, which can be left out."""
        return {f"eligibility.{name}": rule for name, rule in self.fitted.rulebook.eligibility.items()}

    @property
    def typed(self) -> dict[str, str]:
        """Without what was typed for a division that has gone since."""
        keys = {*(one.key for one in self.settings), *(f"{key}.kind" for key in self.eligibility)}
        return {key: text for key, text in self.answers.rules.items() if key in keys}

    def is_unconfirmed(self, key: str) -> bool:
        return any(related(key, doubted) for doubted in self.fitted.doubted)

    @cached_property
    def ruled(self) -> PinnedRulebook:
        """The secretary has been shown every unconfirmed value."""
        return numbers.overridden(self.fitted.confirmed(), self.typed)

    @property
    def timing(self) -> Timing:
        """As it was given, or else a proposal."""
        rulebook, today = self.ruled.rulebook, self.today
        span = (today + UNTIL_THE_START, today + UNTIL_THE_START + USUAL_LENGTH)
        if self.earlier:
            # Its first and last matches lie within the days that were asked for, which would shrink year by year.
            was = draft_row(self.earlier).terms or self.earlier
            span = (was.first_day + A_YEAR, was.last_day + A_YEAR)
        nights = rulebook.fixtures.dates == "home-nights" or any(team.night for team in self.answers.teams)
        legs = max(rulebook.fixtures.legs, rulebook.calendar.legs(max(self.sizes.values())))
        return self.answers.timing or Timing(*span, nights, legs)

    @property
    def today(self) -> date:
        return self.base.rulebook.day_of(clock.now())

    @property
    def sizes(self) -> dict[int, int]:
        """Of each division's largest series."""
        counts = Counter(self.division_of(team) or 1 for team in self.answers.teams)
        divisions = self.ruled.rulebook.divisions
        return {number: ceil(count / ceil(count / divisions[number].series_size)) for number, count in counts.items()}

    def setup(self, timing: Timing) -> Setup:
        first, last, largest = timing.first_day, timing.last_day, max(self.sizes.values())
        if not first < last <= first + MAX_SHIFT:
            raise UserError(_("The last day must follow the first, by at most %(days)s days.", days=MAX_SHIFT.days))
        if last <= self.today:
            raise UserError(_("The last day must lie in the future."))
        if not timing.home_nights and first <= self.today:
            raise UserError(_("%(day)s has passed.", day=figures.day(first)))
        if not timing.home_nights and timing.legs > 2:
            raise UserError(_("On common dates, two teams meet once or twice."))
        twice = timing.legs == 2 and not timing.home_nights
        own = {
            "fixtures": {"dates": "home-nights" if timing.home_nights else "rounds", "legs": timing.legs},
            "calendar": {"double_up_to": largest + largest % 2 if twice else 0},
        }
        pinned = checked(PinnedRulebook(self.ruled.text, merged(self.ruled.overrides, own)))
        rulebook = pinned.rulebook
        if timing.home_nights:
            # The plan's dates then only say when the season begins and ends.
            days = [first + timedelta(days=count) for count in range((last - first).days + 1)]
            rounds = max(starting_point.full_rounds(rulebook), 2)
        else:
            days = starting_point.days_of_play(rulebook, first, last)
            rounds = starting_point.rounds_played(rulebook, self.sizes)
            # A series that meets twice is spread over all the plan's dates.
            rounds = max(rounds, min(starting_point.full_rounds(rulebook), len(days))) if twice else rounds
        if len(days) < rounds:
            values = {"rounds": rounds, "days": len(days)}
            raise UserError(_("The season needs %(rounds)s days of play, and this gives it %(days)s.", **values))
        plan = starting_point.spread(rulebook, days, rounds)
        # The teams are known, so the entries need no time. Lists, if the league has them, are due by the first match.
        opening = min(self.today, days[0])
        setup = Setup(name_for(days[0]), pinned, plan, None).with_windows(opening, opening, opening, days[0])
        return proposals.proposed(setup)
