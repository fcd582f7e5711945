"""Why a board is in no rating report, and why a tournament cannot be rated."""

from interclub.core.language import _, figures
from interclub.rules.league.played import OmissionReason
from interclub.rules.rating.returns import PaceLimit, PaceProblem


def why_left_out(reason: OmissionReason) -> str:
    return {
        OmissionReason.NO_RESULT: _("No result yet"),
        OmissionReason.FORFEIT: _("Forfeit"),
        OmissionReason.UNNAMED: _("A player is not named"),
        OmissionReason.GUEST: _("A player has no member number"),
        OmissionReason.SAME_PLAYER: _("The same player is named on both sides"),
        OmissionReason.WIPED: _("The card was wiped, so that the match is played anew"),
    }[reason]


def pace_problem(problem: PaceProblem, strongest: str = "") -> str:
    """`strongest` is the name of the player with the highest rating, if the reader may know it."""
    values = {"found": problem.found, "allowed": problem.allowed, "day": problem.day and figures.day(problem.day)}
    if problem.limit is PaceLimit.ROUNDS:
        return _(
            "%(found)s rounds fall on %(day)s. A rated tournament has %(allowed)s a day at most ({art:rating-pace}).",
            **values,
        )
    if problem.limit is PaceLimit.HOURS:
        hours, minutes = divmod(problem.found, 60)
        length = f"{hours}:{minutes:02}" if minutes else hours
        return _(
            "The rounds of %(day)s take %(length)s hours at 60 moves each. A rated tournament has %(allowed)s hours "
            "a day at most ({art:rating-pace}).",
            length=length,
            **values,
        )
    rule = _(
        "A rated game needs %(allowed)s minutes each for 60 moves, and this time control gives %(found)s "
        "({art:rating-pace}).",
        **values,
    )
    if not problem.rating:
        return rule
    if strongest:
        return " ".join([_("%(name)s is rated %(rating)s.", name=strongest, rating=problem.rating), rule])
    return " ".join([_("A player is rated %(rating)s.", rating=problem.rating), rule])
