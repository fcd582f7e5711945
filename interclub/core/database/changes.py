"""The log of what each commit changed, by which every worker on every node knows which cached pages have ended.

A change is told by its topics. They are taken from the statements, so no write can forget them: by default the name of
the table. `describe` gives the rows of a busy table finer ones, such as `match:12`.
"""

import re
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import Connection, Engine, delete, event, insert, inspect
from sqlalchemy.orm import Mapped, Session, mapped_column

from interclub.core import dependencies
from interclub.core.database import Base, db

#: A worker that is further behind than this forgets all its pages.
KEPT_COMMITS = 2000
PRUNED_EVERY = 200
#: The execution option with which a statement names its own topics.
TOPICS = "topics"
#: Gets a row, and its changed columns unless it is new or deleted. None makes it a change to the whole table.
Describer = Callable[[Any, set[str] | None], Iterable[str] | None]

_NAME = re.compile(r'(?<![\w."])"?(\w+)')
_WRITTEN = re.compile(r'\b(INSERT INTO|UPDATE|DELETE FROM) "?(\w+)')
_describers: dict[str, Describer] = {}
_wideners: list[Callable[[Collection[str]], Iterable[str]]] = []


class CommitRow(Base):
    __tablename__ = "commit_log"

    #: Commits take turns under the league's lock, so this is their order.
    id: Mapped[int] = mapped_column(primary_key=True)
    #: Tells it from the commit with the same id in a backup, or in another database.
    mark: Mapped[str]
    #: One to a line.
    topics: Mapped[str]


_ADD = insert(CommitRow.__table__).execution_options(topics=())  # type: ignore[arg-type]


@dataclass
class _Pending:
    topics: set[str] = field(default_factory=set)
    #: The tables that were written to since the last flush began or ended.
    tables: set[str] = field(default_factory=set)

    def settle(self) -> None:
        self.topics |= self.tables
        self.tables = set()

    def add(self, table: str, topics: Iterable[str] | None) -> None:
        if topics is None:
            self.topics.add(table)
        elif own := set(topics):
            self.topics |= {dependencies.some_rows_of(table), *own}


def describe(model: type[Base], describer: Describer) -> None:
    """No topics at all mean that no page shows the change."""
    _describers[model.__tablename__] = describer


def hide_columns(model: type[Base], *columns: str) -> None:
    """No cached page shows these."""
    describe(model, lambda _row, changed: () if changed is not None and changed.issubset(columns) else None)


def widen_with(widener: Callable[[Collection[str]], Iterable[str]]) -> None:
    """It gets a commit's topics, and gives those that follow from them."""
    _wideners.append(widener)


def begin_log_anew(connection: Connection) -> None:
    """After a change past the log, such as a restore. Each worker misses its last commit, and forgets all its pages."""
    connection.execute(delete(CommitRow))
    connection.execute(_ADD, {"mark": secrets.token_hex(8), "topics": ""})


def watch_changes(engine: Engine) -> None:
    event.listen(engine, "before_cursor_execute", _note_statement)
    for end in ("commit", "rollback"):
        event.listen(engine, end, _forget)


def _pending(connection: Connection) -> _Pending:
    found: _Pending = connection.info.get(__name__) or connection.info.setdefault(__name__, _Pending())
    return found


def _forget(connection: Connection) -> None:
    if not connection.invalidated:
        connection.info.pop(__name__, None)


def _note_statement(
    connection: Connection, _cursor: object, sql: str, _values: object, context: Any, _many: bool
) -> None:
    if noted := dependencies.current():
        noted.tables |= _tables_in(sql)
    if not sql.startswith("SELECT") and (written := _WRITTEN.search(sql)):
        pending, (verb, table) = _pending(connection), written.groups()
        if (topics := context.execution_options.get(TOPICS)) is None:
            pending.tables.add(table)
        else:
            pending.add(table, topics)
        if verb == "DELETE FROM":
            pending.topics |= _cascades(table)


@lru_cache(maxsize=1024)
def _tables_in(sql: str) -> frozenset[str]:
    return frozenset(name for name in _NAME.findall(sql) if name in Base.metadata.tables)


@cache
def _cascades(name: str) -> frozenset[str]:
    """The tables that the database itself changes when a row of this one is deleted."""
    keys = (key for table in Base.metadata.tables.values() for key in table.foreign_keys if key.ondelete)
    children = {key.parent.table.name for key in keys if key.column.table.name == name}
    return frozenset(children.union(*map(_cascades, children - {name})))


@event.listens_for(db.session, "before_flush")
def _before_flush(session: Session, *_: object) -> None:
    _pending(session.connection()).settle()


@event.listens_for(db.session, "after_flush")
def _after_flush(session: Session, _context: object) -> None:
    pending = _pending(session.connection())
    if described := pending.tables & _describers.keys():
        for row, changed in _flushed(session, described):
            pending.tables.discard(row.__tablename__)
            pending.add(row.__tablename__, _describers[row.__tablename__](row, changed))
    pending.settle()


def _flushed(session: Session, tables: Collection[str]) -> Iterator[tuple[Any, set[str] | None]]:
    for row in (*session.new, *session.deleted):
        if row.__tablename__ in tables:
            yield row, None
    for row in session.dirty:
        if row.__tablename__ in tables:
            state = inspect(row)
            loaded = (name for name in state.mapper.column_attrs.keys() if name not in state.unmodified)  # noqa: SIM118
            if changed := {name for name in loaded if state.attrs[name].history.has_changes()}:
                yield row, changed


@event.listens_for(db.session, "before_commit")
def _log(session: Session) -> None:
    if session.in_nested_transaction():
        return
    session.flush()
    connection = session.connection()
    pending = _pending(connection)
    pending.settle()
    if topics := pending.topics:
        topics = topics.union(*(widen(topics) for widen in _wideners))
        added = connection.execute(_ADD, {"mark": secrets.token_hex(8), "topics": "\n".join(topics)})
        number = added.inserted_primary_key[0]  # type: ignore[index]
        if number % PRUNED_EVERY == 0:
            connection.execute(delete(CommitRow).where(CommitRow.id <= number - KEPT_COMMITS))
