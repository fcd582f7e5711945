"""A season's setup as it is stored, audited and shown on the checklist."""

from datetime import date, datetime

from interclub.core.confirmation import require_confirmed
from interclub.core.language import _, figures
from interclub.league.checklist import ChecklistItem, ChecklistState
from interclub.league.season_setup.queries import numbers
from interclub.rules.league.planning import Setup, plan_of
from interclub.rules.league.rulebook import Part
from interclub.rules.league.season import Series
from interclub.seasons.models import SeasonRow, SeriesRow

WINDOWS = ("entries_from", "entries_until", "lists_from", "lists_due")


def subject(season: SeasonRow) -> str:
    return f"planning:{season.id}"


def setup_of(season: SeasonRow) -> Setup:
    plan = season.plan or plan_of([Series(row.division, row.letter, row.size, _days(row)) for row in season.series])
    return Setup(season.name, season.pinned, plan, season.lists_due, season.berger_start)


def _days(series: SeriesRow) -> tuple[date, ...]:
    """Of a list of fixtures, only the first and the last."""
    return tuple(sorted({series.first_day, series.last_day})) if series.listing else series.dates


def store(season: SeasonRow, setup: Setup) -> None:
    season.name, season.overrides = setup.name, dict(setup.pinned.overrides)
    season.plan, season.lists_due, season.berger_start = setup.plan, setup.lists_due, setup.berger_start


def date_texts(setup: Setup) -> dict[str, str]:
    """By a key that `label` puts into words."""
    texts = {"name": setup.name, "berger_start": str(setup.berger_start)}
    texts |= {key: str(day or "") for key, day in zip(WINDOWS, setup.windows, strict=True)}
    calendars = {"round": setup.plan.dates, "reserve": setup.plan.reserve_dates, "double": setup.plan.double_dates}
    calendars |= {f"own{division}": days for division, days in setup.plan.own_dates.items()}
    return texts | {f"{kind}_{n}": str(day) for kind, days in calendars.items() for n, day in enumerate(days, 1)}


def differences(old: Setup, new: Setup) -> dict[str, tuple[str, str]]:
    """Before and after, for each value that differs."""
    before, after = map(texts, (old, new))
    pairs = {key: (before.get(key, ""), after.get(key, "")) for key in before | after}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def require_opened_on(opened: str | None, old: Setup, new: Setup) -> None:
    """Refuses a form that would undo another's change unseen. `opened` is the fingerprint of the `texts` it showed."""
    changes = (f"{label(key)}: {was or '–'} → {now or '–'}" for key, (was, now) in differences(old, new).items())
    message = _("Somebody changed this season after you opened the page, so nothing is saved. Saving again changes:")
    require_confirmed(opened, texts(old), "\n".join([message, *changes]))


def texts(setup: Setup) -> dict[str, str]:
    doubts = {"unconfirmed": str(len(setup.pinned.rulebook.unconfirmed))}
    return date_texts(setup) | numbers.texts(setup.pinned.rulebook) | doubts


def label(key: str) -> str:
    kind, _separator, number = key.rpartition("_")
    if "." in key:
        return numbers.label(key)
    if kind == "round":
        return _("Round %(number)s", number=number)
    if kind == "reserve":
        return _("Reserve date %(number)s", number=number)
    if kind == "double":
        return _("Double round robin, round %(number)s", number=number)
    if kind.startswith("own"):
        return _("{Division} %(division)s, round %(number)s", division=kind.removeprefix("own"), number=number)
    return {
        "name": _("Name"),
        "source": _("Start from"),
        "unconfirmed": _("Unconfirmed values"),
        "berger_start": _("First round of the Berger table"),
        "entries_from": _("Entries open"),
        "entries_until": _("Last day for entries"),
        "lists_from": _("Strength lists open"),
        "lists_due": _("Last day for strength lists"),
    }[key]


def items(season: SeasonRow, now: datetime, club_id: int | None = None) -> list[ChecklistItem]:
    """The checklist's lines on the dates and the rulebook. No season lacks them."""
    values, has_fees = {"season_name": season.name}, season.rulebook.has(Part.FEES)
    days = {"first": figures.day(season.first_day), "last": figures.day(season.last_day)}
    span = _("Played from %(first)s to %(last)s.", **days)
    if club_id is not None:
        title = _("Dates and fees") if has_fees else _("Dates and rules")
        return [ChecklistItem(title, ChecklistState.DONE, span, "season_setup.overview", values | {"club_id": club_id})]
    name = season.rulebook.name
    rules = _("Rulebook %(name)s, with changes.", name=name) if season.overrides else _("Rulebook %(name)s.", name=name)
    return [
        ChecklistItem(_("Dates"), ChecklistState.DONE, span, "season_setup.dates", values),
        ChecklistItem(
            _("Fees and rules") if has_fees else _("Rules"), ChecklistState.DONE, rules, "season_setup.rules", values
        ),
        *_doubts(season),
    ]


def _doubts(season: SeasonRow) -> list[ChecklistItem]:
    if not season.pinned.awaits_confirmation:
        return []
    detail = _("Until you confirm or change them, no finding can be upheld and none is charged.")
    values = {"season_name": season.name}
    return [ChecklistItem(label("unconfirmed"), ChecklistState.TO_DO, detail, "season_setup.unconfirmed", values)]
