"""An import that may take long, in two tasks: one reads the file for its preview, and one stores it.

Each leaves an `Outcome` under the import's key, which `core.web.import_pages` shows on any worker. An outcome may quote
the file, so it is kept as an upload, which expires and is erased.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from pydantic_core import to_json

from interclub.core import tasks, uploads
from interclub.core.actor import Actor
from interclub.core.write import Write, writing
from interclub.errors import UserError

P = TypeVar("P")


@dataclass(frozen=True)
class Outcome(Generic[P]):
    """A refusal comes with a preview if the facts have changed since the last one."""

    refusal: str = ""
    preview: P | None = None
    #: Once it is stored: what that did, in words, and which page shows it if there are several.
    done: str = ""
    shown_on: str = ""


#: Gives its outcome, unless it has called `end` in the write that stores the file.
Step = Callable[[tasks.Task], Outcome[Any] | None]


def key_of(subject: str, token: str) -> str:
    return f"{subject}:{token if uploads.is_token(token) else ''}"


def start(actor: Actor, key: str, step: Step, *, is_short: bool, holding: ExitStack | None = None) -> None:
    """Does nothing while a step is under way. One that `is_short` is over before a process could have started."""
    with holding or ExitStack() as held:
        with writing(actor, changes_facts=False) as write:
            if tasks.running(key, write.now):
                return
            task = tasks.start(write, key)
            write.housekeeping()
        if is_short:
            tasks.run(task, partial(_take, step, task))
        else:
            tasks.run_in_background(task, partial(_take, step, task), held.pop_all())


def end(write: Write, task: tasks.Task, outcome: Outcome[Any]) -> None:
    task.end(write)
    uploads.replace(write, task.key, to_json(outcome))


def _take(step: Step, task: tasks.Task) -> None:
    try:
        outcome = step(task)
    except UserError as error:
        outcome = Outcome(str(error))
    if outcome:
        content = to_json(outcome)
        with task.finishing(changes_facts=False) as write:
            uploads.replace(write, task.key, content)
