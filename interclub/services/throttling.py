"""Flask-Limiter's counters, kept in the database so that every worker sees the same ones."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from limits.storage import Storage
from sqlalchemy import ColumnElement, delete, select, true, update
from sqlalchemy.exc import SQLAlchemyError

from interclub import clock
from interclub.services.actor import SYSTEM
from interclub.services.write import writing
from interclub.store.database import db
from interclub.store.operations import RateCounter, league

SCHEME = "interclub"


class CounterStorage(Storage):
    """Defining the class registers its scheme."""

    STORAGE_SCHEME = [SCHEME]  # noqa: RUF012

    @property
    def base_exceptions(self) -> type[Exception]:
        return SQLAlchemyError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        return count({key: expiry}, amount)[key]

    def get(self, key: str) -> int:
        counter = _running(key)
        return counter.count if counter else 0

    def get_expiry(self, key: str) -> float:
        counter = _running(key)
        return (counter.expires_at if counter else clock.now()).timestamp()

    def check(self) -> bool:
        return league() is not None

    def reset(self) -> None:
        _forget(true())

    def clear(self, key: str) -> None:
        _forget(RateCounter.key == key)


def count(lifetimes: Mapping[str, int], amount: int = 1) -> dict[str, int]:
    """Raises these counters, and gives their new counts. One that is not running starts, for so many seconds."""
    with writing(SYSTEM, unseen=True) as write:
        write.housekeeping()
        db.session.execute(delete(RateCounter).where(RateCounter.expires_at <= write.now))
        counts = {}
        for key, seconds in lifetimes.items():
            counter = db.session.get(RateCounter, key)
            if counter is None:
                counter = RateCounter(key=key, count=0, expires_at=write.now + timedelta(seconds=seconds))
                db.session.add(counter)
            counts[key] = counter.count = counter.count + amount
        return counts


def take_back(keys: Collection[str]) -> None:
    """One count of each. A counter that has no other stops, so that its time runs from the first that stands."""
    which = RateCounter.key.in_(keys)
    with writing(SYSTEM, unseen=True) as write:
        write.housekeeping()
        db.session.execute(update(RateCounter).where(which).values(count=RateCounter.count - 1))
        db.session.execute(delete(RateCounter).where(which, RateCounter.count <= 0))


def _running(key: str) -> RateCounter | None:
    return db.session.scalar(select(RateCounter).where(RateCounter.key == key, RateCounter.expires_at > clock.now()))


def _forget(which: ColumnElement[bool]) -> None:
    with writing(SYSTEM, unseen=True) as write:
        write.housekeeping()
        db.session.execute(delete(RateCounter).where(which))
