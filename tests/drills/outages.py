"""ValidationProblems that a drill brings about in its own servers, and what it checks around them."""

import socket
import sqlite3
from contextlib import closing, contextmanager, suppress
from selectors import EVENT_READ, DefaultSelector
from threading import Event, Thread

from sqlalchemy import func, make_url, select

from interclub.core.database import db
from interclub.league.season_folder.operations.seasons import verify
from tests.support.apps import POSTGRES
from tests.support.pages import form_values, soup

LOOPBACK = "127.0.0.1"
#: The tables that a save adds to.
SAVED = ("card", "audit")


class Relay:
    """Stands in front of a server on loopback. It passes bytes on, refuses, or accepts and then says nothing."""

    def __init__(self, port):
        self._target, self.port = port, 0
        self._flowing, self._sockets, self._listener = Event(), [], None
        #: It passes on these bytes, and is gone instead of passing on the answer.
        self.last_words = None
        self.mend()

    def mend(self):
        self.last_words = None
        self._flowing.set()
        if self._listener is None:
            self._listener = socket.create_server((LOOPBACK, self.port))
            self.port = self._listener.getsockname()[1]
            Thread(target=self._accept, args=[self._listener], daemon=True).start()

    def hang(self):
        """Open connections end, as the keepalives would end them, and new ones get no answer."""
        self._flowing.clear()
        ends, self._sockets = self._sockets, []
        for end in ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def refuse(self):
        ends, self._listener, self._sockets = [self._listener, *self._sockets], None, []
        for end in filter(None, ends):
            with suppress(OSError), end:
                end.shutdown(socket.SHUT_RDWR)
        self._flowing.set()

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                near = listener.accept()[0]
                far = socket.create_connection((LOOPBACK, self._target))
                self._sockets += [near, far]
                Thread(target=self._pass_on, args=[near, far], daemon=True).start()

    def _pass_on(self, near, far):
        with suppress(OSError, ValueError), near, far, DefaultSelector() as selector:
            for end, other in ((near, far), (far, near)):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(end, EVENT_READ, other)
            while near.fileno() >= 0:
                for key, _ in selector.select(1):
                    self._flowing.wait()
                    if not (data := key.fileobj.recv(65536)):
                        return
                    key.data.sendall(data)
                    if self.last_words and self.last_words in data:
                        key.data.recv(65536)
                        self.refuse()


@contextmanager
def relayed(app):
    """A relay to the application's PostgreSQL, and the URL that goes through it."""
    url = make_url(app.config["SETTINGS"].database)
    assert url.host == LOOPBACK, "The drills take a throw-away server on loopback only."
    relay = Relay(url.port or 5432)
    try:
        through = url.set(port=relay.port).update_query_dict({"connect_timeout": "2", "sslmode": "disable"})
        yield relay, through.render_as_string(hide_password=False)
    finally:
        relay.refuse()


def impatient_url(app):
    """A write waits for the lock for two seconds."""
    wait = {"options": "-c lock_timeout=2s"} if POSTGRES else {"timeout": "2"}
    return make_url(app.config["SETTINGS"].database).update_query_dict(wait).render_as_string(hide_password=False)


@contextmanager
def locked(app):
    """As by an administrator who has left a transaction open."""
    with app.app_context(), db.engine.connect() as connection:
        connection.exec_driver_sql("UPDATE league SET revision = revision")
        yield


def sqlite_file(app):
    return app.config["SETTINGS"].data / "interclub.sqlite"


def is_whole(app):
    if not POSTGRES:
        with closing(sqlite3.connect(sqlite_file(app))) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with app.app_context():
        return verify() == []


def stored(app):
    with app.app_context():
        return [db.session.scalar(select(func.count()).select_from(db.metadata.tables[name])) for name in SAVED]


def kept_form(answer):
    """What the page's button would send again."""
    return form_values(soup(answer).select_one("main form"))
