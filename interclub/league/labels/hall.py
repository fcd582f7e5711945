"""The rules of the clock, as the rules page, a match's page and its sheet tell them."""

from interclub.core.language import _, figures, ngettext
from interclub.rules.league.rulebook_sections import ClockRules


def clock_rule(rules: ClockRules) -> str:
    control = _("Each player has %(time)s.", time=figures.time_control(rules.control))
    if not rules.default_minutes:
        return " ".join((control, _("A player who is not there at the start loses by default.")))
    default = ngettext(
        "A player who is more than %(num)s minute late loses by default.",
        "A player who is more than %(num)s minutes late loses by default.",
        rules.default_minutes,
    )
    return f"{control} {default}"


def impaired_rule(rules: ClockRules) -> str:
    """Empty if the rulebook has no such rule."""
    if rules.impaired is None:
        return ""
    return _(
        "At the request of a visually impaired player, that board has an analogue clock: %(time)s.",
        time=figures.time_control(rules.impaired),
    )
