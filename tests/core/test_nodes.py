import os
import shutil

import pytest
from sqlalchemy import update

from interclub.cli.context import database
from interclub.core import clock, uploads
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.database.nodes import secret_key
from interclub.core.database.schema import migrate
from interclub.core.models import League, PendingUpload
from interclub.core.models import league as league_row
from interclub.errors import UserError
from interclub.site.privacy.operations import erasing
from interclub.site.privacy.operations.retention import tidy


@pytest.fixture
def other(league, tmp_path):
    """The settings of a second node, with an empty data folder."""
    own = league.config["SETTINGS"]
    return own.model_copy(update={"data": tmp_path, "database_url": own.database})


def test_a_second_node_takes_the_databases_key_and_keeps_a_copy_for_when_it_is_away(league, other):
    assert secret_key(other) == other.secret() == league.config["SECRET_KEY"] == league_row().secret_key


def test_a_key_that_gives_way_to_the_databases_is_put_aside(league, other, caplog):
    (other.data / "secret-key").write_text("mine")
    assert secret_key(other) == league.config["SECRET_KEY"]
    assert (other.data / "secret-key.old").read_text() == "mine"
    assert "secret-key.old" in caplog.text


def test_a_database_with_no_key_takes_the_data_folders_and_never_one_that_is_set(league, other):
    db.session.execute(update(League).values(secret_key=None))
    db.session.commit()
    league.config["SETTINGS"] = other.model_copy(update={"secret_key": "chosen"})
    migrate()
    assert (league.config["SECRET_KEY"], league_row().secret_key) == ("chosen", None)
    db.session.rollback()
    league.config["SETTINGS"] = other
    (other.data / "secret-key").write_text("released\n")
    migrate()
    assert league.config["SECRET_KEY"] == league_row().secret_key == "released"
    assert secret_key(other.model_copy(update={"secret_key": "chosen"})) == "chosen"


def test_a_database_in_a_folder_that_is_missing_is_refused(other, tmp_path):
    missing = other.model_copy(update={"database_url": f"sqlite:///{tmp_path}/missing/league.sqlite"})
    with pytest.raises(UserError, match="cannot be opened"), database(missing):
        pass


def test_a_refusal_leaves_out_the_parameters_of_the_url_which_may_hold_a_password(other, tmp_path):
    url = f"postgresql://league@/league?host={tmp_path}&password=hunter2"
    absent = other.model_copy(update={"database_url": url})
    with pytest.raises(UserError, match="cannot be opened") as refusal, database(absent):
        pass
    assert "hunter2" not in str(refusal.value)


def test_an_erasure_reaches_the_pdfs_of_another_node_and_every_waiting_list(league, at):
    token, folder = uploads.keep("national", b"Aster01"), league.extensions["render_queue"].folder
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    ordered = clock.now().timestamp()

    def after_tidying(name, stored):
        (folder / name).write_bytes(b"Aster01")
        os.utime(folder / name, (stored, stored))
        tidy()
        return [path.name for path in folder.iterdir()]

    assert after_tidying("old.pdf", ordered - 8 * 24 * 3600) == []
    assert after_tidying("sheet.pdf", ordered) == ["sheet.pdf"]
    erasing.erase(SYSTEM, "10101")
    assert db.session.get(PendingUpload, token) is None
    assert after_tidying("in-press.pdf", ordered + 60) == []
    at("2026-09-25T21:00")
    assert after_tidying("new.pdf", clock.now().timestamp()) == ["new.pdf"]


def test_a_waiting_list_serves_only_its_own_kind_of_import_and_goes_after_a_day(league, at):
    token = uploads.keep("national", b"list")
    tidy()
    assert uploads.content_of("national", token) == b"list"
    for source, sent in (("fide", token), ("national", "\0")):
        with pytest.raises(UserError, match="expired"):
            uploads.content_of(source, sent)
    at("2026-09-26T20:00")
    tidy()
    assert db.session.get(PendingUpload, token) is None
