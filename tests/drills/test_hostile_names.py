"""Names with markup, quotes, formulas and line breaks stay text in everything that the league puts out."""

import csv
import io
import json
import re
import socket
import zipfile
from collections import Counter
from email import message_from_bytes, policy
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from aiosmtpd.controller import Controller
from icalendar import Calendar
from sqlalchemy import Text, cast, event, func, select, update
from sqlalchemy.orm import Mapper

from interclub.core import clock, outbox
from interclub.core.actor import SYSTEM
from interclub.core.database import Base, db
from interclub.core.files import workbooks
from interclub.core.models import Mail
from interclub.core.users import User
from interclub.events.formats.trf import read_trf
from interclub.league.matchday.operations.cards import save_card
from interclub.league.rescheduling.formats import read_games
from interclub.league.rescheduling.operations.games import upload
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from tests.league.rescheduling.steps import GAME
from tests.site.routes import ALLOWED, addresses, reader_of
from tests.support.apps import new_app
from tests.support.league import CLUBS, actor, entries, match_of, titulars

HOSTILE = (
    "=cmd|x!A1 \"'><x-tag> x-attr=1 </textarea></title></style><script>x-code</script> %(x)s {x} {{7*7}}x-sum\\"
    "\r\nX-Line: 1\n=cmd;=cmd,=cmd x-end "
)
#: The tables in which the names of clubs, and so of their teams, players and venues, are replaced.
NAMED = {"club", "season_club", "team", "person", "member", "match", "site", "wish", "strength_list", "list_state"}
NAMED |= {"series", "club_entry", "draw", "stakes", "finding", "rating_entrant"}
#: Free text, which becomes hostile as it is stored.
COLUMNS = {
    "bank_line": "payer message",
    "calendar_change": "note reason new_venue",
    "circular": "title body",
    "dispute": "text",
    "event": "name place",
    "event_player": "last_name club",
    "prose": "text",
    "rating_upload": "name",
}
REPORT = "?download=1&federation=BEL&club=101&sender=a@example.org&event=A%0A001&place=B%0D001&officer=C"


class Page(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag != "x-tag"
        assert "x-attr" not in dict(attributes)
        self.check_value(" ".join(value or "" for _, value in attributes))

    def handle_data(self, data):
        assert not (self.cdata_elem and "x-code" in data)
        self.check_value(data)

    def check_value(self, text):
        assert "&lt;x-tag" not in text, "escaped twice"
        assert "49x-sum" not in text


def check_html(data):
    Page().feed(data.decode())


def check_csv(data):
    """A spreadsheet splits at the separator of its own language, whichever the file has."""
    text = data.decode("utf-8-sig")
    assert len({len(row) for row in csv.reader(io.StringIO(text, newline=""))}) == 1
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith("=cmd")]


def check_xlsx(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheets = [ElementTree.fromstring(archive.read(name)) for name in archive.namelist() if "/sheet" in name]
    assert sheets
    assert not [found for sheet in sheets for tag in ("f", "hyperlink") for found in sheet.findall(f".//{{*}}{tag}")]


def check_calendar(data):
    calendar = Calendar.from_ical(data)
    assert not [part for part in calendar.walk() if part.errors or "X-Line" in part]
    assert all("X-Line: 1" in one["summary"] for one in calendar.walk("VEVENT"))


def check_trf(data):
    assert all(re.match(rb"[0-9A-Z#]{3}( |$)", line) for line in data.splitlines() if line)
    assert all(player.name.startswith("=cmd") for player in read_trf(data, "report").players)


def check_pgn(data):
    assert [game.text for game in read_games(data)] == [GAME]


CHECKS = {
    "html": check_html,
    "pdf": check_html,
    "csv": check_csv,
    "xlsx": check_xlsx,
    "calendar": check_calendar,
    "trf": check_trf,
    "pgn": check_pgn,
    "json": json.loads,
}


def kind_of(response):
    if response.data.startswith((b"012 ", b"00A ")):
        return "trf"
    return response.mimetype.replace("spreadsheetml.sheet", "xlsx").replace("-", "/").replace(".", "/").split("/")[-1]


def holds_a_name(kind, data):
    return "=cmd" in str([list(rows()) for rows in workbooks.sheets(data)] if kind == "xlsx" else data)


def make_hostile(mapper, connection, row):
    for name in COLUMNS.get(mapper.local_table.name, "").split():
        setattr(row, name, HOSTILE + (getattr(row, name) or ""))


def rename():
    """In the database, so that no form's own checks keep a name away from the writers."""
    for table in Base.metadata.sorted_tables:
        for column in table.columns if table.name in NAMED else ():
            is_json = "JSON" in str(column.type)
            if is_json or isinstance(column.type, Text):
                value, start = cast(column, Text), json.dumps(HOSTILE)[1:-1] if is_json else HOSTILE
                for name in CLUBS.values():
                    value = func.replace(value, name, start + name)
                as_stored = cast(value, column.type) if db.engine.name == "postgresql" else value
                db.session.execute(update(table).where(value != cast(column, Text)).values({column: as_stored}))
    db.session.execute(update(User).values(name=HOSTILE))
    db.session.commit()


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"


@pytest.fixture
def smtp():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Inbox(), hostname="127.0.0.1", port=port)
    server.start()
    yield server
    server.stop()


@pytest.fixture
def app(tmp_path, league_template, at, smtp, printed_as_text):
    mail = {"INTERCLUB_MAIL_SERVER": smtp.hostname, "INTERCLUB_MAIL_PORT": str(smtp.port)}
    with new_app(tmp_path / "league", league_template, **mail) as app:
        app.extensions["render_queue"].long.timeout = 60
        yield app


def hostile_league(app, at, played):
    """Gives its routes. Aster 1 fields its players out of order, so that there are findings."""
    event.listen(Mapper, "before_insert", make_hostile)
    try:
        routes = addresses(app, "GET")
    finally:
        event.remove(Mapper, "before_insert", make_hostile)
    with app.app_context():
        match = match_of("Aster 1")
        card = entries(match, "1=01=01=", home=titulars("Aster 1")[::-1])
        rename()
        if played:
            at("2026-09-27T19:00")
            save_card(actor("aster-captain"), match.id, Side.HOME, card, 0)
            upload(SYSTEM, match.id, GAME.encode())
    return routes


def variants(endpoint, address):
    if endpoint in ("reports.national", "reports.fide", "reports.games"):
        return [address, address + REPORT]
    if endpoint.startswith("exports") and address.endswith(".csv"):
        return [address.removesuffix("csv") + kind for kind in ("csv", "xlsx", "pdf")]
    return [f"{address}?q=cmd" if endpoint.endswith("search") else address]


@pytest.mark.parametrize("played", [False, True], ids=["before the round", "after the round"])
def test_names_stay_text_in_every_page_and_file(app, browser, at, played):
    routes, named = hostile_league(app, at, played), Counter()
    clients = {who: browser(who) for who in set().union(*ALLOWED.values())}
    for endpoint, route in routes:
        who = reader_of(endpoint)
        for address in variants(endpoint, route):
            with clients[who].get(address) as response:
                kind, data = kind_of(response), response.data
                assert response.status_code < 500, address
                assert response.status_code not in (403, 429), address
                assert "X-Line" not in response.headers, address
            if kind in CHECKS:
                print(address)
                CHECKS[kind](data)
                named[kind] += kind == "pgn" or holds_a_name(kind, data)
            else:
                assert b"x-tag" not in data, address
    print(named)
    assert named["html"] > 80
    assert {*+named} >= CHECKS.keys() - (set() if played else {"pgn"})


def test_names_stay_text_in_mail_headers(app, at, smtp):
    hostile_league(app, at, played=True)
    with app.app_context():
        for moment in ("2026-09-27T23:30", "2026-09-29T12:00", "2026-10-09T20:00"):
            at(moment)
            tick(clock.now())
        while outbox.deliver_due():
            pass
        queued = db.session.scalars(select(Mail)).all()
        sent = [([one.recipient], one.subject) for one in queued]
    # A subject that is folded straight after its colon is read back with that space.
    assert sorted((to, message["Subject"].lstrip()) for to, message in smtp.handler) == sorted(sent)
    assert len({tuple(message.keys()) for _, message in smtp.handler}) == 1
    assert any("<x-tag>" in subject for _, subject in sent)
