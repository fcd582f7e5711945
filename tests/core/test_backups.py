"""Backing up and restoring. The commands, beside real servers, are in tests/drills/test_backups.py."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import event, func, select, text
from sqlalchemy.exc import IntegrityError

from interclub.core import clock, paths
from interclub.core.backups import folder
from interclub.core.backups.taking import back_up
from interclub.core.database import db, schema
from interclub.core.database.revisions import known_revision
from interclub.core.models import League
from interclub.errors import UserError
from interclub.league.models.tasks import Claim, Job, failures
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.tasks.operations.tick import tick
from interclub.site import backups
from tests.support.apps import POSTGRES, at_once, change_settings, sqlite_failure
from tests.support.league import enter


def latest_backup_at():
    return db.session.scalar(select(func.max(Claim.done_at)).where(Claim.job == Job.BACKUP))


@pytest.fixture
def file(league, tmp_path):
    back_up(tmp_path / "backup.sqlite")
    return tmp_path / "backup.sqlite"


def everything():
    tables = (table for table in db.metadata.sorted_tables if table.name not in ("league", "commit_log"))
    found = {table.name: db.session.execute(select(table).order_by(*table.primary_key)).all() for table in tables}
    db.session.rollback()
    return found


def change(path, statement):
    """As an unsealed file, such as a league's own."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA application_id = 0; {statement}")


def assert_append_only():
    with pytest.raises(IntegrityError, match="append-only"):
        db.session.execute(text("DELETE FROM audit"))
    db.session.rollback()


def test_a_restore_brings_back_every_row_and_keeps_what_it_replaces(file, at):
    before = everything()
    at("2026-09-27T20:00")
    enter("Aster 2", "1111")
    seen = db.session.scalar(select(League.revision))
    with pytest.raises(UserError, match="--force"):
        backups.restore(file)
    replaced = backups.restore(file, force=True).replaced
    assert everything() == before
    assert db.session.scalar(select(League.revision)) > seen
    assert_append_only()
    assert len(enter("Aster 2", "0000").cards) == 1
    assert verify() == []
    with closing(sqlite3.connect(replaced)) as kept:
        assert kept.execute("SELECT count(*) FROM card").fetchone() == (1,)
    assert {path.stat().st_mode & 0o777 for path in (file, replaced)} == {0o600}


def test_a_restore_that_fails_halfway_changes_nothing(file):
    before = everything()
    change(file, "ALTER TABLE team ADD COLUMN unheard_of TEXT")
    with pytest.raises(UserError, match=r"Nothing was restored.*unheard_of"):
        backups.restore(file, force=True)
    assert everything() == before
    assert_append_only()


@pytest.mark.own_app
@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("SQLITE_FULL", "^Nothing was restored"),
        ("SQLITE_IOERR_FSYNC", "^The restore .* may or may not have gone through: it failed. .*before-restore"),
    ],
)
def test_a_restore_whose_commit_fails_is_called_undone_only_if_that_is_certain(file, code, message):
    def fail(_connection):
        raise sqlite_failure(code)

    event.listen(db.engine, "commit", fail)
    with pytest.raises(UserError, match=message):
        backups.restore(file, force=True)


def test_a_damaged_a_foreign_and_a_later_file_are_refused(file):
    whole, before = file.read_bytes(), everything()
    spoilt = [
        (whole.replace(b"Aster03", b"Astor03"), "", "damaged"),
        (whole[: len(whole) // 2], "", "damaged"),
        (whole, "DELETE FROM club", "damaged"),
        (b"round,date\n", "", "not a backup"),
        (b"", "CREATE TABLE recipe (name)", "not a backup"),
        (whole, "UPDATE alembic_version SET version_num = '9999'", "later version"),
    ]
    for content, statement, refusal in spoilt:
        file.write_bytes(content)
        if statement:
            change(file, statement)
        with pytest.raises(UserError, match=refusal):
            backups.restore(file, force=True)
    assert everything() == before


def test_a_backup_replaces_only_a_backup(file, tmp_path):
    back_up(file)
    file.write_text("minutes")
    with pytest.raises(UserError, match="no backup"):
        back_up(file)
    with pytest.raises(UserError, match="No such file"):
        back_up(tmp_path / "missing" / "backup.sqlite")
    assert file.read_text() == "minutes"
    assert not list(tmp_path.glob(".*"))


@pytest.mark.skipif(bool(POSTGRES), reason="only SQLite has files")
def test_a_backup_never_takes_the_name_of_one_of_the_databases_files(league):
    for ending in ("", "-wal", "-journal"):
        with pytest.raises(UserError, match="database itself"):
            back_up(Path(f"{db.engine.url.database}{ending}"))


def test_a_restore_says_when_it_brings_another_key_and_keeps_the_present_one_if_it_brings_none(file):
    assert not backups.restore(file, force=True).key_changed
    change(file, "UPDATE league SET secret_key = 'another'")
    assert backups.restore(file, force=True).key_changed
    change(file, "UPDATE league SET secret_key = NULL")
    assert not backups.restore(file, force=True).key_changed
    assert db.session.scalar(select(League.secret_key)) == folder.settings().secret() == "another"


def test_a_database_of_a_later_version_is_not_replaced(file):
    db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    db.session.commit()
    with pytest.raises(UserError, match=r"later version.*\nNothing was restored. To give this database up"):
        backups.restore(file, force=True)


@pytest.mark.skipif(bool(POSTGRES), reason="it spoils SQLite's file")
@pytest.mark.parametrize("spared", [0, 0.5], ids=["all of it", "its second half"])
def test_a_damaged_database_is_restored_once_it_is_moved_away(file, spared):
    before, live = everything(), Path(db.engine.url.database)
    db.engine.dispose()
    whole = live.read_bytes()
    live.write_bytes(whole[: int(len(whole) * spared)].ljust(len(whole), b"?"))
    with pytest.raises(UserError, match="move its file away"):
        backups.restore(file, force=True)
    db.engine.dispose()
    live.rename(live.with_suffix(".damaged"))
    backups.restore(file)
    assert everything() == before


@pytest.fixture
def next_release(league, tmp_path, monkeypatch):
    """Adds a migration, with the given statements."""

    def install(*statements):
        scripts = shutil.copytree(paths.MIGRATIONS, tmp_path / "migrations")
        steps = "; ".join(f"op.execute({statement!r})" for statement in statements)
        heading = f"from alembic import op\nrevision, down_revision = 'next', {revision()!r}"
        (scripts / "versions" / "next.py").write_text(f"{heading}\ndef upgrade(): {steps}")
        monkeypatch.setattr(paths, "MIGRATIONS", scripts)

    return install


def revision():
    with db.engine.connect() as connection:
        return known_revision(connection)


def test_no_migration_runs_without_a_backup(next_release):
    old, before, obstacle = revision(), everything(), folder.settings().backups
    next_release("ALTER TABLE team ADD COLUMN motto TEXT")
    obstacle.touch()
    with pytest.raises(UserError, match="backed up first"):
        schema.migrate()
    assert revision() == old
    obstacle.unlink()
    schema.migrate()
    (kept,) = obstacle.iterdir()
    with closing(sqlite3.connect(kept)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchone() == (old,)
    backups.restore(kept, force=True)
    assert (revision(), everything()) == ("next", before)


def test_a_migration_that_fails_changes_nothing_and_leaves_no_backup(next_release):
    old, before = revision(), everything()
    next_release("DROP TABLE stakes", "DELETE FROM unheard_of")
    with pytest.raises(UserError, match=r"not upgraded.*unheard_of"):
        schema.migrate()
    assert (revision(), everything(), list(folder.settings().backups.iterdir())) == (old, before, [])


def test_workers_take_one_backup_a_night_and_remove_only_their_own(league, at):
    change_settings(league, backup_nights=1, backup_months=0)
    (item,) = backups.nightly(clock.now())
    assert at_once(league, item.run, item.run, item.run) == [None] * 3
    (first,) = folder.settings().backups.iterdir()
    others = {first.with_name("mine.sqlite"), first.with_name("interclub-nightly-20200101T020000Z.sqlite")}
    for path, content in zip(sorted(others), (b"not ours", first.read_bytes()), strict=True):
        path.write_bytes(content)
    at("2026-09-26T03:59")
    assert [item.run() for item in backups.nightly(clock.now())] == [0]
    at("2026-09-26T04:00")
    assert [item.run() for item in backups.nightly(clock.now())] == [1]
    assert set(first.parent.iterdir()) == {*others, first.with_name("interclub-nightly-20260926T020000Z.sqlite")}
    assert latest_backup_at() == clock.now()


def test_a_failed_backup_is_shown_and_tried_again(league, at):
    folder.settings().backups.touch()
    tick(clock.now(), backups.nightly(clock.now()))
    assert [(one.job, "backup folder" in one.error) for one in failures()] == [(Job.BACKUP, True)]
    assert latest_backup_at() is None
    folder.settings().backups.unlink()
    at("2026-09-25T20:01")
    assert tick(clock.now(), backups.nightly(clock.now())).done[Job.BACKUP] == 1
    assert failures() == []


def test_old_backups_that_cannot_be_removed_bring_no_second_one(league, at, monkeypatch):
    monkeypatch.setattr(backups, "prune", lambda now: 1 / 0)
    assert tick(clock.now(), backups.nightly(clock.now())).failing == {"backup"}
    at("2026-09-25T21:00")
    tick(clock.now(), backups.nightly(clock.now()))
    assert len(folder.taken_on(folder.Occasion.NIGHTLY)) == 1


@pytest.mark.parametrize("occasion", [folder.Occasion.MIGRATION, folder.Occasion.RESTORE])
@pytest.mark.parametrize(("months", "days"), [(0, 31), (6, 186)])
def test_a_backup_from_before_a_change_goes_after_the_months_that_are_kept(league, occasion, months, days):
    change_settings(league, backup_months=months)
    kept = folder.keep_backup(occasion)
    folder.prune(clock.now() + timedelta(days))
    assert kept.exists()
    folder.prune(clock.now() + timedelta(days + 1))
    assert not kept.exists()


@pytest.mark.slow
def test_14_nights_are_kept_and_the_first_of_6_months(league, at):
    for month, day in (*((month, 1) for month in range(3, 10)), (8, 2), *((9, day) for day in range(6, 21))):
        at(f"2026-{month:02}-{day:02}T04:00")
        folder.keep_backup(folder.Occasion.NIGHTLY)
    folder.prune(clock.now())
    kept = sorted((night.month, night.day) for night in folder.taken_on(folder.Occasion.NIGHTLY))
    assert kept == [*((month, 1) for month in range(4, 10)), *((9, day) for day in range(7, 21))]


def test_no_nights_means_no_backups(league):
    change_settings(league, backup_nights=0)
    assert backups.nightly(clock.now()) == []


def test_the_latest_nights_are_kept_and_the_first_of_the_latest_months():
    nights = [datetime(2026, 8, 20, tzinfo=UTC) + timedelta(days) for days in range(50)]
    kept = folder.to_keep(nights, nights=2, months=2)
    assert sorted(f"{night:%m-%d}" for night in kept) == ["09-01", "10-01", "10-07", "10-08"]
