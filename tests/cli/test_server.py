"""`serve` and `demo`, as real processes."""

import re
import signal
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from interclub.cli.listening import Address, free_address, served_at
from interclub.core.settings import load_settings
from interclub.core.users import Role
from interclub.demo.setup import PASSWORD
from tests.cli.commands import SAMPLE, eventually, invoke
from tests.drills.servers import serving


def query(data, sql):
    with closing(sqlite3.connect(data / "interclub.sqlite")) as connection:
        return connection.execute(sql).fetchall()


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


def test_serve_answers_runs_its_jobs_keeps_its_port_and_stops_on_sigterm(tmp_path):
    invoke("season", "import", SAMPLE, data=tmp_path)
    with serving("serve", "--workers", "2", INTERCLUB_DATA=tmp_path) as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert "Liège 1" in server.visitor().get("/seasons/2016-17/series/5A").text
        assert eventually(lambda: query(tmp_path, "SELECT last_tick_at FROM league")[0][0])
        assert server.visitor().get("/healthz").status_code == 200

        second = invoke("serve", "--port", urlsplit(server.url).port)
        assert second.exit_code == 2
        assert "is in use" in second.stderr

        server.stop()
        messages = server.log
    assert server.process.returncode == 0
    assert "ERROR" not in messages
    assert "Traceback" not in messages
    assert not is_listening(server.url)


@pytest.mark.slow
def test_the_workers_give_up_the_port_if_the_first_process_is_killed(tmp_path):
    with serving("serve", "--workers", "2", INTERCLUB_DATA=tmp_path) as server:
        assert server.visitor().get("/healthz").status_code == 200
        server.process.kill()
        assert eventually(lambda: not is_listening(server.url))


@pytest.mark.slow
def test_the_first_administrators_link_and_the_secret_key_outlast_ctrl_c(tmp_path):
    with (tmp_path / "errors").open("w") as errors, serving("serve", errors=errors, INTERCLUB_DATA=tmp_path) as server:
        link = re.search(rf"^  {server.url}(/\S+)$", server.log, re.MULTILINE)[1]
        assert 'type="password"' in server.visitor().get(link).text
        key = (tmp_path / "secret-key").read_text()
        server.stop(signal.SIGINT)
    messages = (tmp_path / "errors").read_text()
    assert server.process.returncode == 0
    assert "No mail server is set" in messages
    assert "ERROR" not in messages
    assert "Traceback" not in messages

    with serving("serve", INTERCLUB_DATA=tmp_path, INTERCLUB_BASE_URL="https://league.example.org") as server:
        assert "  https://league.example.org/" in server.log
        assert server.visitor().get("/").status_code == 200
        assert (tmp_path / "secret-key").read_text() == key


@pytest.mark.slow
def test_the_demo_is_a_league_apart_with_working_logins_and_leaves_nothing_behind(tmp_path):
    real = {"INTERCLUB_DATA": tmp_path / "real", "INTERCLUB_DATABASE_URL": "nonsense", "INTERCLUB_MAIL_PORT": "none"}
    with serving("demo", TMPDIR=tmp_path, **real) as server:
        assert all(f"  {role}@example.org " in server.log for role in [*Role, "opponent"])
        assert PASSWORD in server.log
        (data,) = tmp_path.iterdir()
        reachable = "SELECT count(*) FROM team JOIN account ON account.id = captain_id WHERE phone LIKE '+32 000 %'"
        assert query(data, reachable) == query(data, "SELECT count(*) FROM team WHERE season_id = 1") > [(300,)]

        assert server.visitor().log_in("captain", PASSWORD).get("/me/").status_code == 200

        assert re.search(r"Sun \d+ Dec \d+, 20:", server.visitor().get("/").text)

        server.stop(signal.SIGHUP)
        messages = server.log
    assert "Traceback" not in messages
    assert list(tmp_path.iterdir()) == []
    assert not is_listening(server.url)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serve", "--port", "70000"], "--port"),
        (["serve", "--workers", "0"], "--workers"),
        (["serve", "--host", "two..dots"], "'two..dots' is not known"),
        (["demo", "--port", "http"], "--port"),
    ],
)
def test_bad_options_exit_2(arguments, cause):
    result = invoke(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.1"])
def test_beyond_loopback_serve_needs_a_base_url_before_it_binds_or_stores_anything(host, tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It binds."))
    result = invoke("serve", "--host", host, data=tmp_path / "league")
    assert (result.exit_code, "set base_url" in result.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.parametrize(("ip", "local"), [("0.0.0.0", False), ("127.0.0.1", True)])
def test_only_a_server_on_loopback_answers_to_more_than_its_base_url(ip, local, monkeypatch):
    monkeypatch.setenv("INTERCLUB_BASE_URL", "https://league.example.org")
    settings = served_at(Address(ip, 8000), load_settings())
    assert (settings.host, "localhost" in settings.trusted_hosts) == ("league.example.org", local)


def test_a_host_may_be_given_by_name():
    assert free_address("localhost", 0).ip == "127.0.0.1"


@pytest.mark.parametrize(("ip", "url"), [("0.0.0.0", "http://localhost:8000"), ("::1", "http://[::1]:8000")])
def test_the_printed_address_is_one_that_a_browser_opens(ip, url):
    assert Address(ip, 8000).url == url
