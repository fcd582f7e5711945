"""Stands between granian's event loop and the application's threads, so that no thread ever waits for a client.

The loop receives a request. A thread runs the application once the request is whole, and hands back the whole answer.
"""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO, RawIOBase
from queue import SimpleQueue
from tempfile import SpooledTemporaryFile
from threading import Thread
from typing import IO, Any, NoReturn
from wsgiref.types import WSGIApplication, WSGIEnvironment

from granian.rsgi import HTTPProtocol, ProtocolClosed, Scope  # type: ignore[attr-defined]
from werkzeug.exceptions import ClientDisconnected, HTTPException, RequestTimeout, ServiceUnavailable
from werkzeug.wsgi import get_content_length

from interclub.core.web.server_errors import QUEUED

log = logging.getLogger(__name__)

#: For all of a request's headers, and for the longest pause in its body.
PATIENCE_SECONDS = 30
#: Bytes a second. A body that falls behind this by more than the patience is dropped.
SLOWEST_RATE = 1000
#: Bytes, below the limit of any route. Such a body is received without asking, and into memory.
SMALL_BODY = 64_000
#: Where a save and a crowd want the same core, on any worker, the save gets three quarters of it.
READING_NICENESS = 5
CGI_NAMES = {"content-type": "CONTENT_TYPE", "content-length": "CONTENT_LENGTH"}


class BodyWanted(BaseException):
    """The application has found nothing against a request, and begins to read it. It passes Flask's error handlers."""


class NoBody(RawIOBase):
    """In place of a body that is not there: reading raises the reason."""

    def __init__(self, reason: BaseException) -> None:
        self._reason = reason

    def readinto(self, _buffer: object) -> NoReturn:
        raise self._reason


class _Lane:
    """Threads that take work from a plain queue, at half of what an executor costs a request."""

    def __init__(self, threads: int, niceness: int = 0) -> None:
        self._niceness = niceness
        self.work: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._threads = [Thread(target=self._run, daemon=True) for _ in range(threads)]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def finish(self) -> None:
        """Work in hand is finished, even if its client has left."""
        for _ in self._threads:
            self.work.put(None)
        for thread in self._threads:
            thread.join()

    def _run(self) -> None:
        if sys.platform == "linux":  # Elsewhere a priority is the whole process's.
            with suppress(PermissionError):
                os.nice(self._niceness)
        while work := self.work.get():
            work()
            del work  # It holds the request, and so its connection, open.


class Gateway:
    """An RSGI application. POSTs have threads of their own: no save waits behind a crowd, nor a reader behind saves."""

    def __init__(self, application: WSGIApplication, reading_threads: int, writing_threads: int) -> None:
        self._application = application
        self._reading, self._writing = _Lane(reading_threads, READING_NICENESS), _Lane(writing_threads)

    def __rsgi_init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._reading.start()
        self._writing.start()

    def __rsgi_del__(self, _loop: asyncio.AbstractEventLoop) -> None:
        self._writing.finish()
        self._reading.finish()

    async def __call__(self, scope: Scope, protocol: HTTPProtocol) -> None:
        environ = _environ(scope)
        length = get_content_length(environ) if "CONTENT_LENGTH" in environ else None
        if not length:
            await self._ask(environ, protocol)
            return
        # The application's own limits decide whether a larger body is kept: it refuses before it reads.
        if length > SMALL_BODY and await self._ask(environ | {"wsgi.input": NoBody(BodyWanted())}, protocol):
            await _discard(protocol)
            return
        with SpooledTemporaryFile(SMALL_BODY) as body:
            try:
                await _receive(protocol, length, body)
                environ["wsgi.input"] = body
            except HTTPException as reason:
                environ["wsgi.input"] = NoBody(reason)
            await self._ask(environ, protocol)

    def _ask(self, environ: WSGIEnvironment, protocol: HTTPProtocol) -> asyncio.Future[bool]:
        """Whether the application has answered. If not, it wants the body."""
        answered = self._loop.create_future()
        if environ["REQUEST_METHOD"] == "POST":
            self._writing.work.put(partial(self._answer_post, time.monotonic(), environ, protocol, answered))
        else:
            self._reading.work.put(partial(self._answer, environ, protocol, answered))
        return answered

    def _answer_post(
        self, queued_at: float, environ: WSGIEnvironment, protocol: HTTPProtocol, answered: asyncio.Future[bool]
    ) -> None:
        self._answer(environ | {QUEUED: time.monotonic() - queued_at}, protocol, answered)

    def _answer(self, environ: WSGIEnvironment, protocol: HTTPProtocol, answered: asyncio.Future[bool]) -> None:
        wants_body = False
        try:
            protocol.response_bytes(*_whole_answer(self._application, environ))
        except BodyWanted:
            wants_body = True
        except BaseException:
            log.exception("A request failed outside the application's own handlers")
            protocol.response_empty(500, [])
        self._loop.call_soon_threadsafe(_settle, answered, not wants_body)


def _settle(future: asyncio.Future[bool], result: bool) -> None:
    if not future.cancelled():
        future.set_result(result)


async def _receive(protocol: HTTPProtocol, length: int, body: IO[bytes]) -> None:
    now = asyncio.get_running_loop().time
    deadline = now() + PATIENCE_SECONDS
    try:
        with suppress(ProtocolClosed):
            async with asyncio.timeout_at(deadline) as timeout:
                async for chunk in protocol:
                    body.write(chunk)
                    if not chunk or body.tell() >= length:
                        break
                    deadline = min(deadline + len(chunk) / SLOWEST_RATE, now() + PATIENCE_SECONDS)
                    timeout.reschedule(deadline)
        if body.tell() != length:
            raise ClientDisconnected
        body.seek(0)
    except TimeoutError as error:
        raise RequestTimeout from error
    except OSError as error:
        log.error("An upload cannot be kept in the temporary folder: %s", error.strerror)
        with suppress(OSError):  # Closing tries once more to write what is buffered.
            body.close()
        raise ServiceUnavailable from error


async def _discard(protocol: HTTPProtocol) -> None:
    """A client or proxy that is cut off while it sends reports a broken connection, in place of the refusal."""
    with suppress(ProtocolClosed, TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            async for chunk in protocol:
                if not chunk:
                    break


def _whole_answer(application: WSGIApplication, environ: WSGIEnvironment) -> tuple[int, list[tuple[str, str]], bytes]:
    head: list[Any] = []
    chunks: list[bytes] = []

    def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Callable[[bytes], None]:
        head[:] = int(status[:3]), headers
        return chunks.append

    answer = application(environ, start_response)
    try:
        chunks.extend(answer)
    finally:
        if hasattr(answer, "close"):
            answer.close()
    return head[0], head[1], b"".join(chunks)


def _environ(scope: Scope) -> WSGIEnvironment:
    host, _, port = scope.server.rpartition(":")
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string.encode().decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.scheme,
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope.headers.items():
        # With an underscore, a visitor's header could pass for the proxy's.
        if "_" not in name:
            key = CGI_NAMES.get(name) or "HTTP_" + name.upper().replace("-", "_")
            environ[key] = f"{environ[key]}{'; ' if name == 'cookie' else ','}{value}" if key in environ else value
    return environ
