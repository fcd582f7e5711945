"""Which matches need an arbiter, who is expected where, and how far each round is."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import func, select

from interclub.core import clock
from interclub.core.actor import Actor
from interclub.core.database import rows_of
from interclub.core.language import _, figures
from interclub.core.users import Role, users_with
from interclub.errors import ForbiddenError, NotFoundError
from interclub.league.arbiters.models import DutyRow, duties_where, duty_of
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.models.matches import MatchRow, league_matches, match_by_id, matches_where, round_matches
from interclub.league.models.rescheduling import matches_with_games
from interclub.league.state import share_a_hall, states_of
from interclub.people.queries.clearance import obstacles_on
from interclub.rules.common.bars import IN_OFFICE
from interclub.rules.league.arrangement import overlap
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rounds import common_round
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, Stage


def needs_arbiter(match: MatchRow) -> bool:
    """Art. 37.d and 38bis.a. Any other match may have one."""
    rulebook = match.season.rulebook
    if match.kind is MatchKind.PLAY_OFF:
        return rulebook.has(Part.ARBITERS) and rulebook.arbiters.play_offs and not match.bye
    divisions = (series.division for series in match.season.series if series.id == match.series_id)
    return next(divisions) in rulebook.arbiters.divisions and not match.bye


def duties_of(matches: Iterable[MatchRow]) -> dict[int, DutyRow]:
    """By match id."""
    return {duty.match_id: duty for duty in duties_where(MatchRow.id.in_([match.id for match in matches]))}


def is_arbiter(actor: Actor, match: MatchRow) -> bool:
    duty = duty_of(match)
    return duty is not None and actor.has(Role.ARBITER) and duty.user_id is not None and duty.user_id == actor.user_id


def clashes(duties: Collection[DutyRow]) -> dict[int, MatchRow]:
    """By match, the same arbiter's match at that time in another hall. Moving a match can bring one about."""
    others = duties_where(DutyRow.user_id.in_({duty.user_id for duty in duties if duty.user_id}))
    states = states_of({duty.match for duty in (*duties, *others)})
    expected = defaultdict(list)
    for other in others:
        if other.match.is_dated and not states[other.match_id].called_off:
            expected[other.user_id].append(other.match)

    def clash(match: MatchRow, own: list[MatchRow]) -> MatchRow | None:
        then = (one for one in own if overlap(match.season.main.rulebook, match.starts_at, one.starts_at))
        return next((one for one in then if not share_a_hall(match, one, states)), None) if match in own else None

    return {duty.match_id: found for duty in duties if (found := clash(duty.match, expected[duty.user_id]))}


def hindrances(duties: Collection[DutyRow]) -> dict[int, str]:
    """By match, why its arbiter cannot be there, which may have come about since the appointment."""
    found = {
        match_id: _("This arbiter is also expected at %(team)s at that time.", team=other.home.name)
        for match_id, other in clashes(duties).items()
    }
    now, arbiters = clock.now(), users_with([Role.ARBITER])
    ahead = {duty: duty.user for duty in duties if duty.user and duty.match.starts_at > now}
    asked = {duty: (user.person_id, day_of_duty(duty.match)) for duty, user in ahead.items() if user.person_id}
    barred = obstacles_on(IN_OFFICE, asked.values())
    for duty, user in ahead.items():
        if user not in arbiters:
            found[duty.match_id] = _("That account does not have the role of arbiter.")
        elif duty in asked and (obstacle := barred.get(asked[duty])):
            found[duty.match_id] = obstacle.words(user.label)
    return found


def day_of_duty(match: MatchRow) -> date:
    """Today, for a match without a date."""
    return match.season.rulebook.day_of(match.starts_at if match.is_dated else clock.now())


def appointment(match: MatchRow, duty: DutyRow | None) -> tuple[datetime, str, int | None]:
    """When and where the match is played, and who is expected there."""
    return match.starts_at, match.venue, duty.user_id if duty else None


def own_duty(actor: Actor, match_id: int) -> DutyRow:
    """For the match's arbiter, or the RTN."""
    match = match_by_id(match_id)
    if not (actor.has(Role.RTN) or is_arbiter(actor, match)):
        raise ForbiddenError(_("You are not the arbiter of this match."))
    duty = duty_of(match)
    if duty is None:
        raise NotFoundError(_("This match has no arbiter."))
    return duty


@dataclass(frozen=True)
class RoundProgress:
    """Its matches that need an arbiter."""

    number: int
    matches: list[MatchRow]
    #: Without those whose arbiter has a hindrance.
    appointed: list[DutyRow]
    with_games: int

    @property
    def is_staffed(self) -> bool:
        return len(self.appointed) == len(self.matches)


def round_progress(season: SeasonRow, only: int | None = None) -> list[RoundProgress]:
    """Of every common round, or only of that one."""
    by_round: dict[int, list[MatchRow]] = defaultdict(list)
    common, matches = season.common_dates, league_matches(season, season.rulebook.arbiters.divisions, only)
    for match in matches:
        by_round[common_round(common, match.series.dates, match.round)].append(match)
    every = duties_of(matches)
    hindered, sent = hindrances(every.values()), matches_with_games(season.id)

    def appointed(own: list[MatchRow]) -> list[DutyRow]:
        ids = {match.id for match in own} - hindered.keys()
        return [duty for match_id, duty in every.items() if match_id in ids]

    return [
        RoundProgress(number, own, appointed(own), sum(match.id in sent for match in own))
        for number, own in sorted(by_round.items())
    ]


def _next_round(season: SeasonRow, now: datetime) -> int | None:
    """The first common round in which a match that needs an arbiter is still to come."""
    common, divisions = season.common_dates, season.rulebook.arbiters.divisions
    dates = {series.id: series.dates for series in season.series if series.division in divisions}
    ahead = (MatchRow.kind == MatchKind.LEAGUE, ~MatchRow.bye, MatchRow.starts_at > now)
    query = select(MatchRow.series_id, func.min(MatchRow.round)).where(MatchRow.series_id.in_(dates), *ahead)
    rounds = rows_of(query.group_by(MatchRow.series_id))
    return min((common_round(common, dates[series_id], number) for series_id, number in rounds), default=None)


def play_offs_without_arbiter(season: SeasonRow) -> list[MatchRow]:
    """Those still to be played. An arbiter who has a hindrance is none."""
    ordered = matches_where(MatchRow.season_id == season.id, MatchRow.kind == MatchKind.PLAY_OFF)
    due = [match for match in ordered if needs_arbiter(match) and not match.outcome]
    duties = duties_of(due)
    staffed = duties.keys() - hindrances(duties.values()).keys()
    return [match for match in due if match.id not in staffed]


def round_choices(season: SeasonRow, number: int, also: int | None) -> tuple[list[MatchRow], list[MatchRow]]:
    """A round's matches that need or have an arbiter, with the one of id `also`; and the rest."""
    matches = round_matches(season, frozenset(season.rulebook.divisions), number)
    matches.sort(key=lambda match: not needs_arbiter(match))
    chosen = {also, *duties_of(matches), *(match.id for match in matches if needs_arbiter(match))}
    rest = sorted((match for match in matches if match.id not in chosen), key=lambda match: match.home.name)
    return [match for match in matches if match.id in chosen], rest


def published_rounds(season: SeasonRow) -> list[list[DutyRow]]:
    """Art. 38bis.a: the appointments by round, or by day in a season without rounds. The play-offs come last."""
    duties = duties_where(MatchRow.season_id == season.id, ~MatchRow.bye)
    series, rounds = {one.id: one for one in season.series}, defaultdict(list)
    for duty in duties:
        match = duty.match
        if match.kind is MatchKind.PLAY_OFF:
            rounds[2, 0].append(duty)
        elif match.has_round:
            rounds[0, series[match.series_id].common_round(match.round)].append(duty)
        else:
            rounds[1, season.rulebook.day_of(match.starts_at).toordinal()].append(duty)
    return [rounds[key] for key in sorted(rounds)]


def checklist_items(season: SeasonRow, now: datetime) -> list[ChecklistItem]:
    if not season.main.rulebook.has(Part.ARBITERS):
        return []
    title, values = _("Arbiters"), {"season": season.name}
    items = [] if season.parent_id else [_rates_item(season)]
    if season.stage is not Stage.RUNNING:
        detail = _("They are appointed once the fixtures are published.")
        return [*items, ChecklistItem(title, ChecklistState.WAITING, detail, "rescheduling.index", values)]
    if number := _next_round(season, now):
        items += [_round_item(title, values, one) for one in round_progress(season, number)]
    return [*items, *map(_play_off_item, play_offs_without_arbiter(season))]


def _rates_item(season: SeasonRow) -> ChecklistItem:
    rules = season.rulebook.arbiters
    if rules.has_rates:
        day, kilometre = figures.euros(rules.day_allowance or 0), figures.euros(rules.kilometre_allowance or 0)
        detail = _("An arbiter is owed %(day)s a day, and %(kilometre)s a kilometre.", day=day, kilometre=kilometre)
    else:
        detail = _("What is an arbiter paid for a day, and for a kilometre? Give 0 if it is nothing.")
    state = ChecklistState.DONE if rules.has_rates else ChecklistState.TO_DO
    values = {"season_name": season.name, "rule_section": "arbiters"}
    return ChecklistItem(_("Arbiters' allowances"), state, detail, "season_setup.section", values)


def _play_off_item(match: MatchRow) -> ChecklistItem:
    detail = _("%(home)s – %(away)s needs an arbiter.", home=match.home.name, away=match.away.name)
    return ChecklistItem(_("Play-off"), ChecklistState.TO_DO, detail, "arbiters.appoint_one", {"match_id": match.id})


def _round_item(title: str, values: dict[str, str], one: RoundProgress) -> ChecklistItem:
    counts = {"number": one.number, "done": len(one.appointed), "all": len(one.matches)}
    detail = _("Round %(number)s: %(done)s of %(all)s matches have an arbiter.", **counts)
    state = ChecklistState.DONE if one.is_staffed else ChecklistState.TO_DO
    return ChecklistItem(title, state, detail, "arbiters.appoint", {**values, "calendar_round": one.number})
