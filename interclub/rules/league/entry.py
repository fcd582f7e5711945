"""What a club asks for when it enters its teams (art. 30)."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Request:
    """One team of an entry."""

    #: What the team goes by until the entries close: last season's name, or a number for a new team.
    key: str
    is_new: bool = False
    #: The division of a new team, or the one that a team steps down to. None keeps the place that it earned.
    division: int | None = None


def new_team(number: int, division: int) -> Request:
    return Request(f"+{number}", True, division)
