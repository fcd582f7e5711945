"""A lean HTTP client. It keeps one connection open, and so stays with one worker."""

import gzip
import time
from collections.abc import Mapping
from dataclasses import dataclass
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlencode, urljoin

from click import ClickException
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

HOST = "127.0.0.1"
TIMEOUT_SECONDS = 60
HEADERS = {"Accept-Encoding": "gzip", "Accept-Language": "en"}
FORM = "application/x-www-form-urlencoded"
#: The status of a page that waits, and how often and how long it is asked again.
WAITING, WAIT_SECONDS, MOST_WAITS = 202, 2, 150


class UnexpectedAnswerError(ClickException):
    def __init__(self, message: str, status: int, location: str = "") -> None:
        super().__init__(message)
        self.status, self.location = status, location


@dataclass(frozen=True)
class Answer:
    text: str
    location: str
    #: From sending the request to its answer's last byte.
    seconds: float


class Browser:
    def __init__(self, port: int, cookies: Mapping[str, str] | None = None) -> None:
        self._connection = HTTPConnection(HOST, port, timeout=TIMEOUT_SECONDS)
        self.cookies = dict(cookies or {})

    def close(self) -> None:
        self._connection.close()

    def get(self, path: str) -> Answer:
        return self._ask("GET", path, None, 200)

    def post(self, path: str, form: Mapping[str, str], expect: int = 302) -> Answer:
        return self._ask("POST", path, urlencode(form).encode(), expect)

    def upload(self, path: str, form: Mapping[str, str], content: bytes) -> Answer:
        boundary, body = encode_multipart({**form, "file": FileStorage(BytesIO(content), "list.csv")})
        return self._ask("POST", path, body, 302, f"multipart/form-data; boundary={boundary}")

    def wait_for(self, path: str, expect: int = 200) -> Answer:
        """Reloads a page that waits, as a browser does."""
        for _turn in range(MOST_WAITS):
            try:
                return self._ask("GET", path, None, expect)
            except UnexpectedAnswerError as error:
                if error.status != WAITING:
                    raise
                path = urljoin(path, error.location)
            time.sleep(WAIT_SECONDS)
        raise UnexpectedAnswerError(f"GET {path} waits without end.", WAITING)

    def _ask(self, method: str, path: str, body: bytes | None, expect: int, kind: str = FORM) -> Answer:
        headers = dict(HEADERS)
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        if body is not None:
            headers["Content-Type"] = kind
        start = time.perf_counter()
        self._connection.request(method, path, body, headers)
        response = self._connection.getresponse()
        content = response.read()
        seconds = time.perf_counter() - start
        status = response.status
        location = response.getheader("Location") or response.getheader("Refresh", "").partition("url=")[2]
        if status != expect:
            raise UnexpectedAnswerError(f"{method} {path} answered {status}, not {expect}.", status, location)
        for cookie in response.headers.get_all("Set-Cookie", ()):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        return Answer(content.decode(errors="replace"), location, seconds)
