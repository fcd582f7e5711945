"""Asks one address for JSON: a few requests at a time, with timeouts, retries and a limit on size."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from ssl import SSLContext
from threading import Event
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter, ValidationError

from interclub.core.files.problems import MAX_VALUE_SHOWN, printable
from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _
from interclub.errors import UserError, translatable

if TYPE_CHECKING:
    import httpx

PREFIX = "/api/v1/interclubs/anon"
MAX_PARALLEL = 4
MAX_ADDRESS_LENGTH = 300
MAX_ANSWER_BYTES, MAX_TOTAL_BYTES = 10 * MEGABYTE, 100 * MEGABYTE
MAX_REDIRECTS = 3
#: In seconds: for each step of a request, for a whole answer, and for a whole pull.
STEP_TIMEOUT, ANSWER_TIMEOUT, PULL_TIMEOUT = 20, 60, 900
#: The seconds before each further attempt.
BACK_OFF = (1.0, 3.0)
MAX_RETRY_AFTER = 30
PROGRESS_SECONDS = 1


class SourceError(UserError):
    def __init__(self, route: str, cause: str) -> None:
        super().__init__(printable(_("Nothing is stored. %(route)s: %(cause)s", route=PREFIX + route, cause=cause)))


class _RequestError(Exception):
    """Put into words by the caller's thread, which knows the reader's language."""

    def __init__(self, message: str, *, retry_after: float | None = None, **values: object) -> None:
        self.message, self.retry_after, self.values = message, retry_after, values


@dataclass(frozen=True)
class SourceRequest:
    #: Below `PREFIX`, with its arguments.
    route: str
    shape: TypeAdapter[Any]
    #: The statuses that mean that there is no such thing. The answer is then None.
    absent: Collection[int] = ()


def site_address(typed: str) -> str:
    """The site's address, from what was typed or pasted: a bare host, or a route of the API."""
    import httpx

    text = typed.strip()
    try:
        url = httpx.URL(text if "://" in text else f"https://{text}")
        valid = url.scheme in ("http", "https") and url.host and not url.userinfo and (url.port or 1) < 2**16
    except (httpx.InvalidURL, UnicodeError):
        valid = False
    if not valid or len(text) > MAX_ADDRESS_LENGTH or " " in text:
        raise UserError(_("Give the site's address, such as https://www.example.org, without a login."))
    return str(url.copy_with(query=None, fragment=None)).partition("/api/v1")[0].rstrip("/")


class Client:
    def __init__(self, address: str, http: "httpx.Client", progress: Callable[[int], None]) -> None:
        self._base, self._http, self._progress = address + PREFIX, http, progress
        self._percent, self._sizes = 0, list[int]()
        self._ends_at = time.monotonic() + PULL_TIMEOUT
        self._stopped = Event()

    def get(self, request: SourceRequest) -> Any:
        return self.get_all([request], self._percent)[0]

    def get_all(self, requests: Sequence[SourceRequest], percent: int) -> list[Any]:
        """In their order. The progress goes up to `percent`. The first failure ends them all."""
        with ThreadPoolExecutor(MAX_PARALLEL) as pool:
            futures = {pool.submit(self._answer, request): request for request in requests}
            pending = set(futures)
            try:
                while pending:
                    done, pending = wait(pending, PROGRESS_SECONDS, FIRST_EXCEPTION)
                    for future, request in futures.items():
                        if future in done and isinstance(error := future.exception(), _RequestError):
                            raise SourceError(request.route, _(error.message, **error.values)) from error
                    self._progress(percent - (percent - self._percent) * len(pending) // len(futures))
            except BaseException:
                self._stopped.set()
                pool.shutdown(cancel_futures=True)
                raise
        self._percent = percent
        return [future.result() for future in futures]

    def _answer(self, request: SourceRequest) -> Any:
        content = self._retried(request)
        try:
            return None if content is None else request.shape.validate_json(content)
        except ValidationError as error:
            first = error.errors()[0]
            if first["type"] == "json_invalid":
                raise _RequestError(translatable("the answer is not JSON. Is this the right address?")) from error
            place = ".".join(map(str, first["loc"]))[:MAX_VALUE_SHOWN] or "/"
            message = translatable("the answer is not as expected at %(place)s (%(cause)s).")
            raise _RequestError(message, place=place, cause=first["msg"]) from error

    def _retried(self, request: SourceRequest) -> bytes | None:
        for pause in BACK_OFF:
            try:
                return self._content(request)
            except _RequestError as error:
                if error.retry_after is None or self._stopped.wait(max(pause, error.retry_after)):
                    raise
        return self._content(request)

    def _content(self, request: SourceRequest) -> bytes | None:
        import httpx

        if time.monotonic() > self._ends_at:
            raise _RequestError(translatable("no answer came in time."))
        try:
            with closing(self._response(request.route)) as response:
                status, asked = response.status_code, response.headers.get("Retry-After", "")
                if status in request.absent:
                    return None
                if status != HTTPStatus.OK:
                    passing = response.is_server_error or status == HTTPStatus.TOO_MANY_REQUESTS
                    pause = min(float(asked), MAX_RETRY_AFTER) if asked.isdecimal() else 0
                    message = translatable("the answer has status %(status)s.")
                    raise _RequestError(message, status=status, retry_after=pause if passing else None)
                return self._body(response)
        except httpx.TimeoutException as error:
            raise _RequestError(translatable("no answer came in time."), retry_after=0) from error
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            message = translatable("the connection failed (%(cause)s).")
            raise _RequestError(message, cause=str(error)[: 2 * MAX_VALUE_SHOWN], retry_after=0) from error

    def _response(self, route: str) -> "httpx.Response":
        """Follows a redirect only within the address, as for a missing slash."""
        request = self._http.build_request("GET", self._base + route)
        origin = (request.url.scheme, request.url.netloc)
        for _hop in range(MAX_REDIRECTS + 1):
            response = self._http.send(request, stream=True)
            if response.next_request is None:
                return response
            response.close()
            request = response.next_request
            if (request.url.scheme, request.url.netloc) != origin:
                break
        message = translatable("the answer leads on to %(address)s, which is not followed.")
        raise _RequestError(message, address=str(request.url)[:MAX_ADDRESS_LENGTH])

    def _body(self, response: "httpx.Response") -> bytes:
        """As it was sent: nothing is unpacked, so the limit bounds the memory."""
        body, ends_at = bytearray(), min(time.monotonic() + ANSWER_TIMEOUT, self._ends_at)
        for chunk in response.iter_raw():
            body += chunk
            if len(body) > MAX_ANSWER_BYTES:
                message = translatable("the answer is larger than %(most)s MB.")
                raise _RequestError(message, most=MAX_ANSWER_BYTES // MEGABYTE)
            if time.monotonic() > ends_at or self._stopped.is_set():
                raise _RequestError(translatable("no answer came in time."))
        self._sizes.append(len(body))
        if sum(self._sizes) > MAX_TOTAL_BYTES:
            message = translatable("the answers are larger than %(most)s MB in all.")
            raise _RequestError(message, most=MAX_TOTAL_BYTES // MEGABYTE)
        return bytes(body)


@cache
def _tls() -> SSLContext:
    """Loading the certificates takes longer than a small pull."""
    import httpx

    return httpx.create_ssl_context(trust_env=False)


@contextmanager
def connected(address: str, progress: Callable[[int], None]) -> Iterator[Client]:
    """`address` is from `site_address`. No proxy or login is taken from the environment."""
    import httpx

    headers = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "Interclub"}
    with httpx.Client(headers=headers, timeout=STEP_TIMEOUT, trust_env=False, verify=_tls()) as http:
        yield Client(address, http, progress)
