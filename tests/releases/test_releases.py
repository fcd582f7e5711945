"""What a release wrote, every later one opens with the same outcome."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing

import pyotp
import pytest
from flask import url_for
from flask_security.utils import verify_password
from sqlalchemy import select

from interclub.accounts.operations import two_factor
from interclub.accounts.queries.two_factor import ticket_for
from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.backups.files import opened
from interclub.core.backups.rows import replace_rows, tables_of
from interclub.core.database import db
from interclub.core.database.revisions import known_revision, upgrade
from interclub.core.database.schema import migrate
from interclub.core.files.writing import write_csv
from interclub.core.rule_files import RuleFileKind, own_files
from interclub.events.models import EventRow
from interclub.league import reports
from interclub.league.season_folder.formats import read_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.site.rule_files.queries import checked_text
from tests.releases.kept import KEPT, THIS_RELEASE, unpacked
from tests.releases.story import KEPT_AT, SEASON, TOTP_SECRET
from tests.support.apps import POSTGRES
from tests.support.league import ASTER, PASSWORD, enter, match_of, user

each_release = pytest.mark.parametrize("release", KEPT, ids=lambda path: path.name)

_COUNTERS = {
    "job_failure": "only a scheduled job that fails leaves a row",
    "rate_counter": "only requests are counted, and the story makes none",
}
#: By release, the tables that its story leaves empty, and why.
LEFT_EMPTY = {
    "0.1.0": _COUNTERS,
    "0.2.0": _COUNTERS
    | {
        "task": "a row lasts only while its work is running, or has failed",
        "rating_exempt_event": "only the upgrade from 0.1.0 fills it",
    },
}


def assert_as_it_was(release):
    """A later release may add columns to a report, and word its explanations anew."""
    assert verify() == []
    season = stored_season(SEASON)
    for title, kept in json.loads((release / "reports.json").read_text()).items():
        name, *options = title.split()
        out, found = io.StringIO(), reports.report(name, season, clock.now(), assume_upheld=bool(options))
        write_csv(out, reports.REPORTS[name].columns, found)
        today = list(csv.DictReader(io.StringIO(out.getvalue())))
        columns = [column for row in kept[:1] for column in row if column != "explanation"]
        new, old = ([[row[column] for column in columns] for row in rows] for rows in (today, kept))
        assert new == old if name == "standings" else sorted(new) == sorted(old), title


def test_this_release_is_kept():
    assert THIS_RELEASE in KEPT, "Run python -m tests.releases.keep"


@each_release
def test_a_kept_database_has_rows_in_every_table_or_a_reason(release, tmp_path):
    with closing(sqlite3.connect(unpacked(release, tmp_path / "kept.sqlite"))) as kept:
        tables = [name for (name,) in kept.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        empty = {name for name in tables if not kept.execute(f'SELECT 1 FROM "{name}"').fetchone()}
    assert empty == LEFT_EMPTY[release.name].keys()
    if release == THIS_RELEASE:
        assert set(tables) >= db.metadata.tables.keys(), "Keep it again, as docs/developing.md says."


def put_in_place(file):
    """With the schema that it had, so that the later migrations meet its rows on PostgreSQL too."""
    db.engine.dispose()
    if not POSTGRES:
        shutil.copy(file, db.engine.url.database)
        return
    with opened(file) as kept, db.engine.connect() as target:
        target.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        upgrade(target, known_revision(kept))
        replace_rows(tables_of(kept), kept, target)
        target.commit()


@each_release
def test_a_kept_database_is_upgraded(release, league, at, tmp_path):
    at(KEPT_AT)
    put_in_place(unpacked(release, tmp_path / "kept.sqlite"))
    migrate()
    assert_as_it_was(release)
    # Reading a row checks the records that it keeps as JSON.
    filled = {name for name, table in db.metadata.tables.items() if db.session.execute(select(table)).all()}
    assert filled >= {"card", "ruling", "ledger", "statement", "dispute", "decision", "event_round", "availability"}
    usable = {kind: checked_text(kind, *file) for kind in RuleFileKind for file in own_files(kind).items()}
    assert set(RuleFileKind) - usable.keys() == ({RuleFileKind.SELECTION} if release.name == "0.1.0" else set())
    treasurer = user("treasurer")
    assert verify_password(PASSWORD, treasurer.password)
    assert two_factor.admit(ticket_for(treasurer), pyotp.TOTP(TOTP_SECRET).at(clock.now())) == treasurer
    at("2026-10-25T20:00")
    assert len(enter(match_of("Aster 2", 3).home.name, "1111", 3).cards) == 1
    assert verify() == []


@pytest.mark.slow
@each_release
def test_an_upgraded_database_opens_the_pages_of_later_features(release, app, browser, at, tmp_path):
    at(KEPT_AT)
    with app.test_request_context():
        put_in_place(unpacked(release, tmp_path / "kept.sqlite"))
        migrate()
        pages = "standing.index selections.index cases.index organise.reports"
        pages += " rating.returns rating.receipts rating.register_tournament"
        addresses = [*map(url_for, pages.split()), url_for("standing.ban", club=ASTER)]
        grades = url_for("grades.index"), url_for("grades.file", arbiter_id=user("arbiter").id)
        pages = "events.notice organise.notice organise.prizes organise.registration_form"
        events = db.session.scalars(select(EventRow.id)).all()
        addresses += [url_for(page, event_id=event) for event in events for page in pages.split()]
    rtn = browser("rtn")
    assert events
    assert {one: status for one in addresses if (status := rtn.get(one).status_code) != 200} == {}
    # A season keeps its rulebook, and those of 0.1.0 have no grades.
    assert {rtn.get(one).status_code for one in grades} == {404 if release.name == "0.1.0" else 200}


@each_release
def test_a_kept_export_is_imported(release, empty_app, at, tmp_path):
    at(KEPT_AT)
    shutil.unpack_archive(release / "season.zip", tmp_path / "season")
    with empty_app.app_context():
        import_season(SYSTEM, read_season(tmp_path / "season", []))
        assert_as_it_was(release)
