"""The kept pages, and how long each of them holds."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Lock

#: It also bounds what is shown after the database was changed behind the application's back.
LIFETIME = timedelta(seconds=5)
#: Bytes that a page takes beside its body: its key, its headers and Python's own.
OVERHEAD = 4000

Headers = list[tuple[str, str]]


def expiry(now: datetime, next_start: datetime | None) -> datetime:
    """The first moment at which time alone could change a page that is rendered from `now` on.

    Days begin and deadlines fall on a whole minute. One "by 12:00" passes a second later.
    """
    turn = now + timedelta(seconds=60 - now.second if now.second else 1)
    return min(turn, now + LIFETIME, next_start or turn)


@dataclass(frozen=True, slots=True)
class Page:
    headers: Headers
    body: bytes
    etag: str
    #: Read before the page was rendered, as is `since`: a save in between makes it count as old.
    revision: int
    since: datetime
    until: datetime

    @property
    def size(self) -> int:
        return len(self.body) + OVERHEAD


class CachedPages:
    """The oldest page goes first: it is the next to expire."""

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._pages: OrderedDict[Hashable, Page] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def get(self, key: Hashable, now: datetime) -> Page | None:
        page = self._pages.get(key)
        return page if page and page.since <= now < page.until else None

    def put(self, key: Hashable, page: Page) -> None:
        if page.size > self._max_bytes:
            return
        with self._lock:
            replaced = self._pages.pop(key, None)
            self._pages[key] = page
            self._size += page.size - (replaced.size if replaced else 0)
            while self._size > self._max_bytes or next(iter(self._pages.values())).until < page.since:
                self._size -= self._pages.popitem(last=False)[1].size
