"""One line of the checklist that leads a season to its first round."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class ChecklistState(StrEnum):
    #: An earlier step must be done first, or its window has not opened.
    WAITING = "waiting"
    TO_DO = "to-do"
    LATE = "late"
    DONE = "done"


@dataclass(frozen=True)
class ChecklistItem:
    title: str
    state: ChecklistState
    #: How far it is, and its deadline, in a sentence.
    detail: str
    #: The page on which it is done.
    endpoint: str
    values: Mapping[str, Any] = field(default_factory=dict)
    #: The ids of the clubs that still owe it.
    owing: tuple[int, ...] = ()
