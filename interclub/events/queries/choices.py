"""What an organiser may set, for every system and for the event's own."""

from dataclasses import replace
from functools import reduce
from typing import Any

from interclub.errors import translatable
from interclub.events.systems.base import EventSetting, system_of
from interclub.rules.events.preset import Preset

ROUNDS = EventSetting("rounds", translatable("Number of rounds"), locks=False)
TIE_BREAKS = EventSetting("tie_breaks", translatable("Tie-breaks, in order"))
SEEDING = EventSetting(
    "seeding",
    translatable("Seeded on"),
    choices={
        "national": translatable("The national rating"),
        "fide": translatable("The FIDE rating"),
        "higher": translatable("The higher of the two ratings"),
    },
)
PACE = EventSetting(
    "pace",
    translatable("Pace"),
    choices={"standard": translatable("Standard"), "rapid": translatable("Rapid"), "blitz": translatable("Blitz")},
    locks=False,
)
RATED = EventSetting(
    "rated",
    translatable("Counts for the national rating"),
    translatable("Once the event is finished. Blitz, rapid and bughouse are never rated."),
    locks=False,
)
ADMISSION = (
    EventSetting("admission.members_only", translatable("For members only"), locks=False),
    EventSetting(
        "admission.under",
        translatable("For players under this age"),
        translatable("On 1 January. Leave it empty for any age. It holds for new entries."),
    ),
    EventSetting(
        "admission.sex",
        translatable("Open to"),
        choices={"": translatable("Anyone"), "F": translatable("Women and girls"), "M": translatable("Men and boys")},
        locks=False,
    ),
)
RANKINGS = (
    EventSetting(
        "honours.ages", translatable("Age categories"), translatable("Each is under an age, such as: 10, 12, 14")
    ),
    EventSetting("honours.girls", translatable("A ranking for the girls of each category"), locks=False),
    EventSetting("honours.women", translatable("A ranking for women"), locks=False),
    EventSetting(
        "honours.rating_bands",
        translatable("Rankings by rating"),
        translatable("Each is under a rating, such as: 1600, 1900"),
        locks=False,
    ),
    EventSetting(
        "honours.veterans",
        translatable("Rankings for veterans"),
        translatable("Each is from an age, such as: 50, 65"),
        locks=False,
    ),
)
TITLES = EventSetting("honours.titles", translatable("It is a championship, with titles"), locks=False)
NATIONALITY = EventSetting(
    "honours.nationality",
    translatable("Titles are for players of this country"),
    translatable("FIDE's code, such as {country}. Leave it empty for any country."),
    locks=False,
)


def settings_of(preset: Preset, club_id: int | None) -> list[EventSetting]:
    """A system's own wording of a setting takes the place of the usual one."""
    system = system_of(preset)
    settings = [
        # Acceleration is worked out from the number of rounds.
        *([replace(ROUNDS, locks=preset.swiss.accelerated)] if preset.rounds else []),
        *([TIE_BREAKS] if system.tie_breaks else []),
        SEEDING,
        *([PACE, RATED] if system.is_ratable else []),
        *system.settings(),
    ]
    further = [
        *ADMISSION,
        *(RANKINGS if system.has_categories else ()),
        *([TITLES, NATIONALITY] if system.has_categories and not club_id else []),
    ]
    own = {setting.key: setting for setting in settings}
    return [*own.values(), *(setting for setting in further if setting.key not in own)]


def value_of(preset: Preset, key: str) -> Any:
    """As plain JSON."""
    return reduce(dict.__getitem__, key.split("."), preset.model_dump(mode="json"))
