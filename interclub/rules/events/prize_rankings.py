"""The rankings in which an event can give prizes, and who stands in each at the end."""

from collections.abc import Iterator
from dataclasses import dataclass

from interclub.errors import translatable
from interclub.rules.events import honours
from interclub.rules.events.event import EntrantId, Event, EventNote
from interclub.rules.events.table import EventOutcome, StandingsLine

OVERALL, GIRLS_TEAMS = "overall", "girls-teams"
BOYS = translatable("Boys under %(value)s")


@dataclass(frozen=True, slots=True)
class PrizeRanking:
    #: Prizes are stored under it.
    key: str
    title: EventNote


def prize_rankings(event: Event, *, categories: bool, schools: bool) -> list[PrizeRanking]:
    """Those of the standings. Of two prizes of one value, a player gets the one whose ranking comes first here."""
    found = [PrizeRanking(OVERALL, EventNote(translatable("Overall")))]
    if categories:
        found += _categories(event)
    if schools:
        found.append(PrizeRanking(GIRLS_TEAMS, EventNote(translatable("Girls' teams"))))
    return found


def _categories(event: Event) -> Iterator[PrizeRanking]:
    settings = event.preset.honours
    youth = BOYS if _keeps_sexes_apart(event) else honours.YOUTH.heading
    for age in map(str, settings.ages):
        yield PrizeRanking(f"under-{age}", EventNote(youth, value=age))
        if settings.girls:
            yield PrizeRanking(f"girls-{age}", EventNote(honours.GIRLS.heading, value=age))
    if settings.women:
        yield PrizeRanking("women", EventNote(honours.WOMEN.heading))
    for limit in map(str, reversed(settings.rating_bands)):
        yield PrizeRanking(f"rating-{limit}", EventNote(honours.BAND.heading, value=limit))
    for age in map(str, settings.veterans):
        yield PrizeRanking(f"veterans-{age}", EventNote(honours.VETERANS.heading, value=age))


def _keeps_sexes_apart(event: Event) -> bool:
    """Art. 50: in a youth championship the prizes of boys and girls are wholly apart."""
    is_championship = honours.gives_titles(event) or event.championship is not None
    return bool(event.preset.honours.girls and event.preset.admission.under and is_championship)


def final_lines(outcome: EventOutcome) -> tuple[StandingsLine, ...]:
    """Groups rank nobody overall until their final is decided."""
    if not outcome.tables or (outcome.tables[0].title and not outcome.awards):
        return ()
    return outcome.tables[0].lines


def members_of(ranking: PrizeRanking, event: Event, outcome: EventOutcome) -> frozenset[EntrantId]:
    """A category is read from the tables that were kept, so that nothing that changes later moves a prize."""

    def listed(text: str) -> frozenset[EntrantId]:
        tables = (one for one in outcome.tables if one.title == EventNote(text, value=ranking.title.value))
        return frozenset(line.entrant for one in tables for line in one.lines)

    everybody = frozenset(line.entrant for line in final_lines(outcome))
    if ranking.key == OVERALL:
        return everybody
    if ranking.key == GIRLS_TEAMS:
        return frozenset(one for one in everybody if all(map(honours.is_female, event.by_id[one].players)))
    if ranking.title.text == BOYS:
        return listed(honours.YOUTH.heading) - listed(honours.GIRLS.heading)
    return listed(ranking.title.text)
