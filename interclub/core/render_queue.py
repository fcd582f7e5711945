"""Renders documents in the background, and keeps each under the hash of its HTML."""

import os
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock, Semaphore

from interclub.core import pdf

#: Characters of HTML from which rendering takes more than a second or two.
LONG = 25_000
KEPT_BYTES = 50_000_000
#: The documents hold names, which must not outlive their erasure for long.
KEPT_SECONDS = 7 * 24 * 3600
#: Of the server's threads, how many may stand waiting for a document.
WAITERS = 2
#: How many failures are remembered for readers who have yet to come back.
FAILURES = 20


def key_of(html: str) -> str:
    return sha256(html.encode()).hexdigest()


class RenderWorker:
    """Renders one document at a time. Short and long ones have a worker each, so no sheet waits behind a book."""

    def __init__(self, places: int, timeout: float) -> None:
        self.places = places
        #: How many seconds a request waits before it is told to come back.
        self.timeout = timeout
        self.executor = ThreadPoolExecutor(1, "render")
        self.jobs: dict[str, Future[None]] = {}

    def make_room(self) -> bool:
        """Whether one more document may join the queue."""
        finished = [key for key, job in self.jobs.items() if job.done()]
        failed = [key for key in finished if self.jobs[key].exception()]
        for key in set(finished) - set(failed[-FAILURES:]):
            del self.jobs[key]
        return sum(not job.done() for job in self.jobs.values()) < self.places


class RenderQueue:
    def __init__(self, folder: Path, kept_bytes: int = KEPT_BYTES) -> None:
        self.folder = folder
        self.short, self.long = RenderWorker(places=30, timeout=20), RenderWorker(places=8, timeout=1)
        self._kept_bytes = kept_bytes
        self._lock = Lock()
        self._waiters = Semaphore(WAITERS)

    def stored(self, key: str) -> bytes | None:
        try:
            return (self.folder / f"{key}.pdf").read_bytes()
        except FileNotFoundError:
            return None

    def is_rendering(self, key: str) -> bool:
        """If the last attempt failed, this raises its error, once, so that the next request tries again."""
        with self._lock:
            for worker in (self.short, self.long):
                if job := worker.jobs.get(key):
                    if not job.done():
                        return True
                    worker.jobs.pop(key).result()
        return False

    def order(self, html: str) -> bytes | None:
        """The PDF, or None if it is not ready: ask again. A full queue takes the order on a later request."""
        key, worker = key_of(html), self.long if len(html) > LONG else self.short
        if ready := self.stored(key):
            return ready
        with self._lock:
            if worker.make_room() and key not in worker.jobs:
                worker.jobs[key] = worker.executor.submit(self._render, key, html)
            job = worker.jobs.get(key)
        if job and self._waiters.acquire(blocking=False):
            wait([job], worker.timeout)
            self._waiters.release()
        return None if self.is_rendering(key) else self.stored(key)

    def discard_before(self, timestamp: float) -> None:
        """Another worker may be at the same task."""
        for path in self.folder.glob("*.pdf"):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < timestamp:
                    path.unlink()

    def _render(self, key: str, html: str) -> None:
        if self.stored(key):
            return
        document = pdf.render_pdf_apart(html) if len(html) > LONG else pdf.render_pdf(html)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self._prune(self._keep(key, document))

    def _keep(self, key: str, document: bytes) -> Path:
        """A draft that a full disk cuts short is removed: it holds names, and `discard_before` would miss it."""
        descriptor, name = tempfile.mkstemp(dir=self.folder)
        try:
            with os.fdopen(descriptor, "wb") as draft:
                draft.write(document)
                draft.flush()
                os.fsync(descriptor)
            return Path(name).replace(self.folder / f"{key}.pdf")
        finally:
            Path(name).unlink(missing_ok=True)

    def _prune(self, newest: Path) -> None:
        """Oldest first. Another worker may be at the same task."""
        files = []
        for path in self.folder.iterdir():
            with suppress(FileNotFoundError):
                status = path.stat()
                files.append((status.st_mtime, status.st_size, path))
        total = 0
        files.sort(reverse=True)
        for changed, size, path in files:
            total += size
            if path != newest and (total > self._kept_bytes or changed < files[0][0] - KEPT_SECONDS):
                with suppress(OSError):
                    path.unlink()
