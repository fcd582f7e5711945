"""The rankings by category, and the titles (art. 13, 19 and 50)."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from interclub.errors import translatable
from interclub.rules.common.sex import sex_of
from interclub.rules.events.categories import age_on_new_year, open_categories
from interclub.rules.events.event import Entrant, Event, EventNote, EventPlayer
from interclub.rules.events.table import EventOutcome, StandingsLine, StandingsTable

WINNER = translatable("Winner: %(names)s")
PODIUM = (
    translatable("Champion: %(names)s"),
    translatable("Second in the championship: %(names)s"),
    translatable("Third in the championship: %(names)s"),
)
UNKNOWN_NATIONALITY = translatable("Taken to be eligible for a title, as no nationality is recorded: %(names)s.")


@dataclass(frozen=True, slots=True)
class HonourKind:
    """The words for one sort of ranking. With no podium, it has no title."""

    heading: str
    first: str
    podium: tuple[str, ...] = ()


YOUTH = HonourKind(
    translatable("Under %(value)s"),
    translatable("First under %(value)s: %(names)s"),
    (
        translatable("Champion under %(value)s: %(names)s"),
        translatable("Second in the championship under %(value)s: %(names)s"),
        translatable("Third in the championship under %(value)s: %(names)s"),
    ),
)
GIRLS = HonourKind(
    translatable("Girls under %(value)s"),
    translatable("First girl under %(value)s: %(names)s"),
    (
        translatable("Girls' champion under %(value)s: %(names)s"),
        translatable("Second in the girls' championship under %(value)s: %(names)s"),
        translatable("Third in the girls' championship under %(value)s: %(names)s"),
    ),
)
WOMEN = HonourKind(
    translatable("Women"), translatable("First woman: %(names)s"), (translatable("Women's champion: %(names)s"),)
)
BAND = HonourKind(
    translatable("Rated under %(value)s"), translatable("First of those rated under %(value)s: %(names)s")
)
VETERANS = HonourKind(
    translatable("Aged %(value)s and over"), translatable("First of those aged %(value)s and over: %(names)s")
)


def age_of(event: Event, player: EventPlayer) -> int | None:
    """On 1 January of the year of round 1."""
    return age_on_new_year(player, event.dates[0].year)


def is_too_old(event: Event, player: EventPlayer) -> bool:
    """Art. 44 and 92.1. Somebody whose birth is not known is not."""
    limit, age = event.preset.admission.under, age_of(event, player)
    return limit is not None and age is not None and age >= limit


def categories_for(event: Event, player: EventPlayer) -> dict[str, int]:
    """The values that `Entrant.category` may have, the player's own first, each with its age limit."""
    return open_categories(event.preset.honours, age_of(event, player))


def category_of(event: Event, entrant: Entrant) -> int | None:
    """The limit of the one that they chose, if they may; else of their own."""
    player = entrant.players[0]
    allowed = categories_for(event, player)
    own = None if age_of(event, player) is None else min(allowed.values(), default=None)
    return allowed.get(entrant.category, own)


def is_female(player: EventPlayer) -> bool:
    return sex_of(player.sex) == "F"


def is_eligible(event: Event, player: EventPlayer) -> bool:
    """Art. 13.b. An unknown nationality takes no title away."""
    if player.eligible is not None:
        return player.eligible
    wanted = event.preset.honours.nationality
    return not wanted or player.nationality.upper() in (wanted, "")


def is_national_championship(event: Event) -> bool:
    """Whether it gives a national title, of players or of schools (art. 13 and 89)."""
    return gives_titles(event) or (event.preset.schools.titles != "plain" and event.club_id is None)


def gives_titles(event: Event) -> bool:
    return event.preset.honours.titles and event.club_id is None


def with_honours(event: Event, main_table: StandingsTable) -> EventOutcome:
    """For an event of single players. The awards are as they would be if it ended now."""
    rankings = [(kind, value, lines) for kind, value, lines in _rankings(event, main_table.lines) if lines]
    awards: list[EventNote] = []
    if event.has_results:
        # A youth championship has its titles in the categories.
        overall = gives_titles(event) and not _is_youth_championship(event)
        awards = _places(main_table.lines, (WINNER,))
        titles = _places(_eligible(event, main_table.lines), PODIUM) if overall else []
        awards += titles
        for kind, value, lines in rankings:
            firsts, own_titles = _awards(event, kind, value, lines)
            awards += firsts + own_titles
            titles += own_titles
        main_table = replace(main_table, notes=(*main_table.notes, *_doubts(event, titles)))
    tables = (
        StandingsTable(main_table.columns, lines, EventNote(kind.heading, value=value))
        for kind, value, lines in rankings
    )
    return EventOutcome((main_table, *tables), tuple(awards))


def _is_youth_championship(event: Event) -> bool:
    return bool(event.preset.honours.ages and event.preset.admission.under)


def _rankings(
    event: Event, lines: Sequence[StandingsLine]
) -> Iterator[tuple[HonourKind, str, tuple[StandingsLine, ...]]]:
    honours = event.preset.honours

    def girl(entrant: Entrant) -> bool:
        return is_female(entrant.players[0])

    def band(entrant: Entrant) -> int | None:
        return min((limit for limit in honours.rating_bands if event.strength(entrant) < limit), default=None)

    def veteran(entrant: Entrant) -> int | None:
        age = age_of(event, entrant.players[0]) or 0
        return max((limit for limit in honours.veterans if age >= limit), default=None)

    def having(
        key: Callable[[Entrant], object], value: object, among: Sequence[StandingsLine] = lines
    ) -> tuple[StandingsLine, ...]:
        return _among(among, lambda line: key(event.by_id[line.entrant]) == value)

    for limit in honours.ages:
        category = having(lambda entrant: category_of(event, entrant), limit)
        yield YOUTH, str(limit), category
        if honours.girls:
            yield GIRLS, str(limit), having(girl, True, category)
    if honours.women:
        yield WOMEN, "", having(girl, True)
    yield from ((BAND, str(limit), having(band, limit)) for limit in reversed(honours.rating_bands))
    yield from ((VETERANS, str(limit), having(veteran, limit)) for limit in honours.veterans)


def _awards(
    event: Event, kind: HonourKind, value: str, lines: Sequence[StandingsLine]
) -> tuple[list[EventNote], list[EventNote]]:
    """The first of a ranking, unless that is the champion, and its titles."""
    firsts = _places(lines, (kind.first,), value)
    if not gives_titles(event) or (kind in (YOUTH, GIRLS) and not _is_youth_championship(event)):
        return firsts, []
    if kind is YOUTH and event.preset.honours.girls:
        # Art. 50: the titles of boys and girls are wholly apart.
        lines = _among(lines, lambda line: not is_female(event.by_id[line.entrant].players[0]))
    titles = _places(_eligible(event, lines), kind.podium, value)
    return [] if titles and titles[0].entrants == firsts[0].entrants else firsts, titles


def _eligible(event: Event, lines: Sequence[StandingsLine]) -> tuple[StandingsLine, ...]:
    return _among(lines, lambda line: is_eligible(event, event.by_id[line.entrant].players[0]))


def _among(lines: Sequence[StandingsLine], keep: Callable[[StandingsLine], bool]) -> tuple[StandingsLine, ...]:
    """Ranked afresh; those who shared a place still do."""
    ranks: dict[int, int] = {}
    kept = filter(keep, lines)
    return tuple(replace(line, rank=ranks.setdefault(line.rank, place)) for place, line in enumerate(kept, 1))


def _places(lines: Sequence[StandingsLine], texts: Sequence[str], value: str = "") -> list[EventNote]:
    holders = (tuple(line.entrant for line in lines if line.rank == rank) for rank in range(1, len(texts) + 1))
    return [EventNote(text, names, value) for text, names in zip(texts, holders, strict=True) if names]


def _doubts(event: Event, titles: Sequence[EventNote]) -> list[EventNote]:
    holders = {one: event.by_id[one].players[0] for title in titles for one in title.entrants}
    unknown = tuple(one for one, player in holders.items() if player.eligible is None and not player.nationality)
    return [EventNote(UNKNOWN_NATIONALITY, unknown)] if unknown and event.preset.honours.nationality else []
