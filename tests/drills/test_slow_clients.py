"""Clients that stall, drip, hang up or never read, against `interclub serve` with no proxy."""

import json
import os
import socket
import sys
import time
from contextlib import ExitStack, suppress
from hashlib import sha256
from http.client import HTTPResponse
from io import BytesIO
from select import select
from urllib.parse import urlencode, urlsplit

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from interclub.cli.gateway import READING_NICENESS, SMALL_BODY
from tests.cli.commands import PATIENCE, eventually
from tests.drills.outages import LOOPBACK, stored
from tests.drills.probed import MAX_FILE, MAX_UPLOAD, PROBED
from tests.drills.servers import filled_card, serve
from tests.support.apps import POSTGRES, new_app

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=edge"

pytestmark = pytest.mark.skipif(bool(POSTGRES), reason="The database plays no part.")


def server_with(app, patience):
    return serve(app, program=[*PROBED, str(patience)])


@pytest.fixture(scope="module")
def league(tmp_path_factory, playing_template):
    with new_app(tmp_path_factory.mktemp("slow") / "league", playing_template) as app:
        yield app


@pytest.fixture(scope="module")
def patient(league):
    """It outwaits the test: whatever is answered, is answered while the others still stall."""
    with server_with(league, 10 * PATIENCE) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture
def connect():
    with ExitStack() as stack:

        def sending(server, data):
            line = stack.enter_context(socket.create_connection((LOOPBACK, urlsplit(server.url).port), PATIENCE))
            line.sendall(data)
            return line

        yield sending


def head(path, length, kind=FORM, visitor=None):
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in visitor.cookies) if visitor else ""
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Cookie: {cookies}", f"Content-Type: {kind}"]
    return "\r\n".join([*lines, f"Content-Length: {length}", "", ""]).encode()


def get(path, headers=b""):
    return b"GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n" % (path, headers)


def answer(line):
    with HTTPResponse(line) as response:
        response.begin()
        return response.status, response.read()


def is_quiet(line, seconds=0):
    return not select([line], [], [], seconds)[0]


def until_closed(line):
    heard = b""
    with suppress(ConnectionResetError):
        while data := line.recv(65536):
            heard += data
    return heard


def card(league, captain):
    path, values = filled_card(league, "Aster 1", "1=01=010")
    action, held = captain.form(path)
    return action, urlencode(held | values, doseq=True).encode()


def test_forty_stalled_forms_and_readers_who_do_not_read_hold_up_nobody(league, patient, connect):
    captain, rtn = patient.visitor("aster-captain"), patient.visitor("rtn")
    action, body = card(league, captain)
    forms = [connect(patient, head(action, len(body), visitor=captain) + body[:100]) for _ in range(40)]
    uploads = [connect(patient, head("/upload", 2_000_000, MULTIPART, rtn) + b"--edge") for _ in range(6)]
    headers = [connect(patient, b"GET / HTTP/1.1\r\nHo") for _ in range(6)]
    readers = [connect(patient, get(b"/large")) for _ in range(6)]
    eventually(lambda: not any(map(is_quiet, readers)))

    assert [patient.visitor().get(path).status_code for path in ("/healthz", "/", "/login")] == [200] * 3
    assert all(map(is_quiet, forms + uploads + headers))
    forms[0].sendall(body[100:])
    assert answer(forms[0])[0] == 302
    assert answer(readers[0]) == (200, b"x" * 10_000_000)


def test_a_form_that_is_cut_short_stores_nothing(league, patient, connect):
    captain = patient.visitor("aster-captain")
    action, body = card(league, captain)
    before, logged = stored(league), len(patient.log)
    line = connect(patient, head(action, len(body) + 1, visitor=captain) + body)
    assert is_quiet(line, 0.2)
    line.close()
    eventually(lambda: "/card 400" in patient.log[logged:])
    assert stored(league) == before


def test_a_body_past_its_routes_limit_is_refused_before_any_of_it_is_sent(patient, connect):
    rtn, captain = patient.visitor("rtn"), patient.visitor("aster-captain")
    too_large = [
        head("/login", 1_000_001),
        head("/upload", 1_000_001, MULTIPART),
        head("/upload", 1_000_001, MULTIPART, captain),
        head("/upload", 1_000_001, FORM, rtn),
        head("/upload", MAX_UPLOAD + 1, MULTIPART, rtn),
    ]
    assert [answer(connect(patient, request))[0] for request in too_large] == [413] * 5
    endless = head("/login", 0).replace(b"Content-Length: 0", b"Transfer-Encoding: chunked")
    assert answer(connect(patient, endless))[0] == 411


def test_a_client_that_sends_all_before_it_listens_still_gets_the_refusal(patient, connect):
    status, page = answer(connect(patient, head("/login", MAX_UPLOAD) + bytes(MAX_UPLOAD)))
    assert (status, b"larger than the 1 MB" in page) == (413, True)


def test_an_upload_that_the_disk_does_not_take_gets_503(patient, connect):
    line = connect(patient, head("/upload", MAX_FILE + 1, MULTIPART, patient.visitor("rtn")) + bytes(MAX_FILE + 1))
    assert answer(line)[0] == 503
    assert "An upload cannot be kept in the temporary folder: File too large" in patient.log


def test_no_route_takes_less_than_what_is_received_without_asking(league):
    assert min(getattr(view, "max_bytes", 10**6) for view in league.view_functions.values()) > SMALL_BODY


def test_the_application_gets_the_address_and_the_headers_as_they_were_sent(patient, connect):
    headers = b"Cookie: a=1\r\nCookie: b=2\r\nX_Forwarded_For: forged\r\nUser-Agent: \xe9\r\n"
    status, text = answer(connect(patient, get(b"/echo/Li%C3%A8ge%2541?q=%C3%A9%26", headers)))
    assert status == 200
    assert json.loads(text) == {
        "name": "Liège%41",
        "query": {"q": "é&"},
        "cookies": {"a": "1", "b": "2"},
        "from": [LOOPBACK, LOOPBACK],
        "root": "http://localhost/",
    }
    assert answer(connect(patient, get(b"/%ff%fe")))[0] == 404


@pytest.mark.skipif(sys.platform != "linux", reason="Only there does a thread have a priority of its own.")
def test_a_save_runs_at_a_higher_priority_than_a_page(patient, connect):
    page, save = (answer(connect(patient, request)) for request in (get(b"/priority"), head("/priority", 0)))
    assert (int(save[1]), int(page[1])) == (os.nice(0), min(os.nice(0) + READING_NICENESS, 19))


def test_what_stalls_or_drips_is_dropped_and_a_slow_steady_upload_is_not(league, connect):
    with server_with(league, 2) as server:
        rtn = server.visitor("rtn")
        token, content = rtn.form("/rule-files/", "#add")[1]["csrf_token"], bytes(range(256)) * 8000
        body = encode_multipart({"csrf_token": token, "file": FileStorage(BytesIO(content), "list")}, "edge")[1]
        silent, half_headers = connect(server, b""), connect(server, b"GET / HTTP/1.1\r\nHo")
        stalled = connect(server, head("/login", 5000) + b"email=")
        # What it has sent earns it no longer pause.
        stalled_late = connect(server, head("/upload", len(body), MULTIPART, rtn) + body[:1_000_000])
        refused = connect(server, head("/login", 1_000_001))
        drips = [connect(server, b"GET / HTTP/1.1\r\nLong: "), connect(server, head("/login", 50_000))]
        steady = connect(server, head("/upload", len(body), MULTIPART, rtn))

        def drip():
            for line in filter(is_quiet, drips):
                with suppress(ConnectionError):
                    line.sendall(b"x")
            return not any(map(is_quiet, drips))

        for start in range(0, len(body), 70_000):  # 3 seconds
            steady.sendall(body[start : start + 70_000])
            drip()
            time.sleep(0.1)
        assert answer(steady) == (200, sha256(content).hexdigest().encode())
        eventually(drip)
        assert [until_closed(line)[:12] for line in (stalled, stalled_late, drips[1])] == [b"HTTP/1.1 408"] * 3
        assert [until_closed(line) for line in (silent, half_headers, drips[0])] == [b""] * 3
        assert until_closed(refused)[:12] == b"HTTP/1.1 413"
        server.stop()
        assert (server.process.returncode, "Traceback" in server.log) == (0, False)
