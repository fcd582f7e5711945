"""A piece of work for the tick, and the claim that lets it happen once."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from interclub.services.write import Write
from interclub.store.database import db
from interclub.store.schedule import Claim, Job


@dataclass(frozen=True)
class Item:
    job: Job
    #: The same in every tick for as long as it is due, so that its failures add up.
    key: str
    #: The season or the clubs that it concerns.
    about: str
    due_at: datetime
    #: One write, which looks again at what is due once it has the lock. It gives how many things it did.
    run: Callable[[], int]


def claim(write: Write, job: Job, key: str, due_at: datetime, *, mailed: bool = False) -> None:
    """A second claim on the key fails, and takes its write's effects with it."""
    db.session.add(Claim(key=key, job=job, due_at=due_at, done_at=write.now, mailed=mailed))
    write.housekeeping()
