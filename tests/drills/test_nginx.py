"""The manual's nginx example and its settings, as they stand there, in front of a real server."""

import re
import shutil
import socket
import ssl
import subprocess
import tomllib
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import httpx
import pytest

from tests.cli.commands import PATIENCE, eventually
from tests.drills.outages import LOOPBACK, stored
from tests.drills.probed import PROBED
from tests.drills.servers import filled_card, free_port, serve
from tests.support.apps import POSTGRES
from tests.support.league import PASSWORD
from tests.support.mail_server import make_certificate
from tests.support.pages import form_values, soup

MANUAL = Path(__file__).parents[2] / "docs" / "reference" / "operations.md"
NGINX = shutil.which("nginx") or "/usr/sbin/nginx"
NAME = "league.example.org"
#: On loopback too, but not the proxy's address.
VISITOR = "127.0.0.2"
#: What Debian's nginx.conf has around a site, with every file in the drill's own folder.
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    include site.conf;
}
"""

pytestmark = pytest.mark.skipif(bool(POSTGRES), reason="The database plays no part.")


def example(language):
    return re.search(rf"^```{language}\n(.*?)^```", MANUAL.read_text(encoding="utf-8"), re.M | re.S)[1]


@contextmanager
def nginx(folder, server):
    """Only the ports and the certificate differ from the manual's. Gives the ports for HTTPS and HTTP."""
    site, secure, plain = example("nginx"), free_port(), free_port()
    own = {
        "listen 443 ": f"listen {LOOPBACK}:{secure} ",
        "listen 80;": f"listen {LOOPBACK}:{plain};",
        f"/etc/letsencrypt/live/{NAME}/fullchain.pem": "certificate.pem",
        f"/etc/letsencrypt/live/{NAME}/privkey.pem": "key.pem",
        "http://127.0.0.1:8000": server.url,
    }
    assert site.count("listen ") == 2, "It would listen beyond loopback."
    for theirs, ours in own.items():
        assert site.count(theirs) == 1, theirs
        site = site.replace(theirs, ours)
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(AROUND)
    process = subprocess.Popen([NGINX, "-p", folder, "-e", "error.log", "-c", "nginx.conf"])
    try:
        eventually(lambda: process.poll() is not None or (folder / "nginx.pid").exists())
        assert process.poll() is None, (folder / "error.log").read_text()
        yield secure, plain
    finally:
        process.terminate()
        process.wait(PATIENCE)


class ToLoopback(httpx.HTTPTransport):
    """Takes the place of DNS: whatever the address, the request goes to nginx's port for its scheme."""

    def __init__(self, trust, secure, plain):
        super().__init__(verify=trust, local_address=VISITOR)
        self._ports = {"https": secure, "http": plain}

    def handle_request(self, request):
        url = request.url.copy_with(host=LOOPBACK, port=self._ports[request.url.scheme])
        extensions = request.extensions | {"sni_hostname": NAME}
        sent = httpx.Request(request.method, url, headers=request.headers, stream=request.stream, extensions=extensions)
        return super().handle_request(sent)


def submit(browser, path, values):
    form = soup(browser.get(path)).select_one("main form")
    return browser.post(
        form.get("action") or path, data=form_values(form) | values, headers={"Referer": str(browser.base_url)}
    )


def status_before_the_body(trust, port, length):
    with trust.wrap_socket(socket.create_connection((LOOPBACK, port), PATIENCE), server_hostname=NAME) as line:
        line.sendall(f"POST /login HTTP/1.1\r\nHost: {NAME}\r\nContent-Length: {length}\r\n\r\n".encode())
        return line.recv(4096)


@pytest.mark.skipif(not Path(NGINX).exists(), reason="needs nginx")
def test_the_manuals_nginx_example_serves_a_league_over_https(playing, tmp_path):
    settings = tomllib.loads(example("toml"))
    root = settings["base_url"]
    trust = ssl.create_default_context(cafile=make_certificate(tmp_path, f"DNS:{NAME}")[0])
    with (
        serve(playing, program=[*PROBED, str(PATIENCE)], **settings) as server,
        nginx(tmp_path, server) as ports,
        httpx.Client(base_url=root, transport=ToLoopback(trust, *ports), timeout=PATIENCE) as browser,
    ):
        moved = browser.get(f"http://{NAME}/login?next=/me/")
        assert (moved.status_code, moved.headers["Location"]) == (301, f"{root}/login?next=/me/")
        assert [browser.get(path).status_code for path in ("/", "/healthz", "/static/interclub.css")] == [200] * 3
        assert browser.get("/", headers={"Host": "other.example.org"}).status_code == 400

        forged = {"For": "192.0.2.1", "Proto": "http", "Host": "other.example.org"}
        headers = {f"X-Forwarded-{name}": value for name, value in forged.items()} | {"X-Request-ID": "my-own-choice"}
        echo = browser.get("/echo/it", headers=headers)
        assert (echo.json()["from"][0], echo.json()["root"]) == (VISITOR, f"{root}/")
        assert echo.headers["X-Request-ID"] != "my-own-choice"
        assert "Strict-Transport-Security" in echo.headers

        assert submit(browser, "/login", {"email": "rtn@example.org", "password": PASSWORD}).status_code == 302
        assert {cookie.secure for cookie in browser.cookies.jar} == {True}
        before = stored(playing)[0]
        assert submit(browser, *filled_card(playing, "Aster 1", "1=01=010")).status_code == 302
        assert stored(playing)[0] == before + 1

        content = bytes(range(256)) * 20_000
        token = soup(browser.get("/rule-files/")).select_one("[name=csrf_token]")["value"]
        upload = browser.post("/upload", data={"csrf_token": token}, files={"file": content}, headers={"Referer": root})
        assert upload.text == sha256(content).hexdigest()
        assert browser.get("/large").content == b"x" * 10_000_000

        # nginx lets the largest upload through, so the page's own limit must strike before nginx has stored the body.
        largest = max(getattr(view, "max_bytes", 0) for view in playing.view_functions.values())
        refusal = status_before_the_body(trust, ports[0], largest)
        assert (refusal[:12], b"x-request-id" in refusal.lower()) == (b"HTTP/1.1 413", True)
        too_large = browser.post("/login", files={"file": content})
        assert (too_large.status_code, "larger than the 1 MB" in too_large.text) == (413, True)
    assert (tmp_path / "access.log").read_text() == ""
