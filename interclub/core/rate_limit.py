"""Rate limits, counted in the database so that every worker sees the same counts."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from flask import has_request_context
from limits import RateLimitItem
from limits.storage import Storage
from limits.strategies import FixedWindowRateLimiter
from sqlalchemy import ColumnElement, bindparam, case, delete, insert, select, true, update
from sqlalchemy.exc import SQLAlchemyError

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import RateCounter, league
from interclub.core.write import Write, finishing, writing

WRITES_PERIOD = timedelta(minutes=1)
_OWN, _RUNS = RateCounter.key == bindparam("own"), RateCounter.expires_at > bindparam("now")
_WRITES = select(RateCounter.count).where(_OWN, _RUNS)
_ONE_MORE = (
    update(RateCounter)
    .where(_OWN)
    .values(
        count=case((_RUNS, RateCounter.count + 1), else_=1),
        expires_at=case((_RUNS, RateCounter.expires_at), else_=bindparam("end", type_=RateCounter.expires_at.type)),
    )
)


def hit(limits: Mapping[RateLimitItem, str]) -> bool:
    """Counts an attempt under each limit's key, and says whether it may go on. A full counter stops all counting."""
    limiter = FixedWindowRateLimiter(CounterStorage())
    return all(limiter.test(*one) for one in limits.items()) and all(limiter.hit(*one) for one in limits.items())


def take_back(limits: Mapping[RateLimitItem, str]) -> None:
    """Undoes a `hit`. A counter that has no other stops, so that its time runs from the first that stands.

    If the database fails just now, the count stays: that must not spoil an attempt that succeeded.
    """
    which = RateCounter.key.in_([limit.key_for(key) for limit, key in limits.items()])
    with suppress(SQLAlchemyError), writing(SYSTEM, changes_facts=False) as write:
        write.housekeeping()
        db.session.execute(update(RateCounter).where(which).values(count=RateCounter.count - 1))
        db.session.execute(delete(RateCounter).where(which, RateCounter.count <= 0))


def recent_writes(user_id: int) -> int:
    """How often an account has saved in its current minute, which began with the first of those saves."""
    return db.session.connection().scalar(_WRITES, {"own": _writes_key(user_id), "now": clock.now()}) or 0


@finishing.connect
def _count_write(write: Write) -> None:
    """In the save's own transaction. So a refused save does not count, and a ruling on a thousand findings once."""
    if write.actor.user_id is None or not has_request_context():
        return
    key, end, connection = _writes_key(write.actor.user_id), write.now + WRITES_PERIOD, db.session.connection()
    if not connection.execute(_ONE_MORE, {"own": key, "now": write.now, "end": end}).rowcount:
        connection.execute(insert(RateCounter).values(key=key, count=1, expires_at=end))


def _writes_key(user_id: int) -> str:
    return f"writes/{user_id}"


class CounterStorage(Storage):
    """The storage that `limits` counts in."""

    @property
    def base_exceptions(self) -> type[Exception]:
        return SQLAlchemyError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with writing(SYSTEM, changes_facts=False) as write:
            write.housekeeping()
            db.session.execute(delete(RateCounter).where(RateCounter.expires_at <= write.now))
            counter = db.session.get(RateCounter, key)
            if counter is None:
                counter = RateCounter(key=key, count=0, expires_at=write.now + timedelta(seconds=expiry))
                db.session.add(counter)
            counter.count += amount
            return counter.count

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


def _running(key: str) -> RateCounter | None:
    return db.session.scalar(select(RateCounter).where(RateCounter.key == key, RateCounter.expires_at > clock.now()))


def _forget(which: ColumnElement[bool]) -> None:
    with writing(SYSTEM, changes_facts=False) as write:
        write.housekeeping()
        db.session.execute(delete(RateCounter).where(which))
