"""The guide's steps and the built-in starting points, in words."""

from interclub.core.language import _


def step_names() -> dict[str, str]:
    """By endpoint, in order."""
    return {
        "league": _("League"),
        "starting_point": _("Starting point"),
        "teams": _("Teams"),
        "rules": _("Rules"),
        "dates": _("Dates"),
        "fixtures": _("Fixtures"),
        "invitations": _("Invitations"),
    }


def starting_points() -> dict[str, tuple[str, str]]:
    """A title and a line for each rulebook, in the order in which they are offered."""
    return {
        "plain": (_("A plain league"), _("Four boards and 2, 1 or 0 match points. Anybody may play on any board.")),
        "english-evening": (
            _("An English evening league"),
            _("Four boards, home and away on the clubs' own nights, in order of rating. No lists and no fines."),
        ),
        "dutch-knsb": (
            _("A Dutch league"),
            _("Eight or ten boards on Saturdays. Each team has its nominees, and a substitute's rating is capped."),
        ),
        "german-landesliga": (
            _("A German league"),
            _("Eight boards on Sundays, in the order that each club has filed. A win needs over half the boards."),
        ),
        "ffe-2025": (
            _("The French Nationale"),
            _("The Top 16 to Nationale 4 of 2025-26: eight boards, 3, 2 or 1 match points, quotas and fines."),
        ),
        "frbe-2026": (
            _("Belgium's national league, 2026"),
            _("Six {divisions}, with entries, strength lists and fines."),
        ),
        "frbe-2016": (_("Belgium's national league, 2016"), _("Five {divisions}, under the regulation of 2016.")),
    }
