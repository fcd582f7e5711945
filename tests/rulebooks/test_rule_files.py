"""A league's own rulebooks, presets and rating numbers are kept in the database."""

from datetime import date
from io import BytesIO

import pytest

from interclub.errors import ForbiddenError, UserError
from interclub.formats.rulebooks import find_rulebook
from interclub.services.actor import SYSTEM
from interclub.services.backups import restore
from interclub.services.events.presets import installed, load_preset
from interclub.services.planning.creating import from_rulebook
from interclub.services.rating.register import current_rules
from interclub.services.rule_files.changing import SUBJECT, remove, save, take_in
from interclub.store.backups.taking import back_up
from interclub.store.database import db
from interclub.store.operations import changes_to
from interclub.store.rule_files import Kind
from tests.apps import change_settings
from tests.cli.commands import SAMPLE, invoke
from tests.league import actor
from tests.pages import soup, text_of

PAGE = "/rule-files/"
DEARER = find_rulebook("frbe-2016").replace("= 305", "= 400")


def swiss(rounds):
    return f'title = "Été"\nsystem = "swiss"\nrounds = {rounds}\n'


def upload(text, name="ours.toml"):
    return {"file": (BytesIO(text if isinstance(text, bytes) else text.encode()), name)}


def put(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, "utf-8")


def actions():
    return [entry.action.removeprefix("rule-file.") for entry in reversed(changes_to(SUBJECT))]


def alert(answer):
    return answer.status_code, text_of(soup(answer).select_one("[role=alert]"))


@pytest.fixture
def folder(app):
    return app.config["SETTINGS"].data


def test_each_kind_is_added_by_clicking_and_then_counts(app, browser):
    client = browser("rtn")
    for kind, text in (("rulebook", DEARER), ("preset", swiss(4).encode("utf-16")), ("rating", "floor = 1400")):
        assert client.submit(PAGE, {"kind": kind, **upload(text)}, form="#add").status_code == 200
    assert "Été" in text_of(client.page("/organise/new"))
    with app.app_context():
        assert from_rulebook("ours", date(2027, 9, 26)).pinned.rulebook.divisions[1].entry_fee == 40000
        assert (load_preset("ours").rounds, current_rules().floor) == (4, 1400)
        assert [entry.actor.email for entry in changes_to(SUBJECT)] == ["rtn@example.org"] * 3


def test_a_file_hides_the_built_in_one_until_it_is_removed(app, browser):
    def downloaded(link):
        return client.get(client.page(PAGE).select_one(link)["href"]).text

    client, own = browser("admin"), "#preset-swiss"
    client.submit(PAGE, {"kind": "preset", "name": "swiss", **upload(swiss(4))}, form="#add")
    client.submit(PAGE, upload(swiss(5)), form=f"{own} form[action$=replace]")
    assert "takes the place of the built-in one" in text_of(client.page(PAGE).select_one(own))
    assert (downloaded(f"{own} a"), "Été" in downloaded('a[href$="/swiss.toml?built-in"]')) == (swiss(5), False)
    assert "File removed" in text_of(client.submit(PAGE, form=f"{own} form[action$=remove]"))
    with app.app_context():
        assert (load_preset("swiss").rounds, actions()) == (9, ["added", "replaced", "removed"])


@pytest.mark.parametrize(
    ("kind", "name", "text", "cause"),
    [
        ("rulebook", "ours", DEARER.replace('"BE"', '"XX"'), "disputes.holidays: must be"),
        ("rulebook", "ours", b"\0", "not valid TOML"),
        ("rulebook", "season", DEARER, "'season' cannot be its name"),
        ("preset", "../ours", swiss(4), "cannot be its name"),
        ("preset", "ours", swiss(0), "rounds: must be 1 or more"),
        ("preset", "ours", b"\x81", "ours.toml has a damaged character"),
        ("rating", "", "flor = 1", "flor"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_faulty_file_is_refused_with_its_cause(app, browser, kind, name, text, cause):
    status, words = alert(browser("rtn").submit(PAGE, {"kind": kind, "name": name, **upload(text)}, form="#add"))
    with app.app_context():
        assert (status, cause in words, actions()) == (400, True, [])


def test_nobody_overwrites_or_removes_a_text_that_they_have_not_seen(app, browser):
    client = browser("rtn")
    client.submit(PAGE, {"kind": "preset", **upload(swiss(4))}, form="#add")
    page = client.page(PAGE)
    client.submit(PAGE, upload(swiss(5)), form="form[action$=replace]")
    assert "has ours already" in alert(client.submit(PAGE, {"kind": "preset", **upload(swiss(6))}, form="#add"))[1]
    for action in ("replace", "remove"):
        answer = client.submit(PAGE, upload(swiss(6)), form=f"form[action$={action}]", page=page)
        assert "Somebody else has changed ours" in alert(answer)[1]
    with app.app_context():
        assert load_preset("ours").rounds == 5


def test_only_the_rtn_and_the_administrator_keep_them(league):
    save(actor("admin"), Kind.RATING, "rating", "floor = 1400")
    with pytest.raises(ForbiddenError):
        save(actor("ratings"), Kind.RATING, "rating", "", None)
    with pytest.raises(ForbiddenError):
        remove(actor("organiser"), Kind.RATING, "rating")


def test_a_file_in_the_data_folder_counts_at_once_is_stored_once_and_outlives_the_folder(league, folder):
    for rounds in (4, 5):
        put(folder, "events/ours.toml", swiss(rounds))
        assert load_preset("ours").rounds == rounds
        take_in()
        take_in()
    (folder / "events/ours.toml").unlink()
    assert (load_preset("ours").rounds, actions()) == (5, ["taken-in"] * 2)


def test_nodes_whose_files_differ_settle_on_the_one_that_came_last(league, tmp_path):
    put(tmp_path / "a", "rating.toml", "floor = 1300")
    put(tmp_path / "b", "rating.toml", "floor = 1400")
    floors = []
    for node in "ababc":
        change_settings(league, data=tmp_path / node)
        take_in()
        floors.append(current_rules().floor)
    assert (floors, len(actions())) == ([1300, 1400, 1400, 1400, 1400], 2)


def test_an_old_copy_undoes_no_replacement_and_no_removal_and_is_pointed_out(app, browser, folder):
    put(folder, "events/ours.toml", swiss(4))
    browser("rtn").submit(PAGE, upload(swiss(5)), form="form[action$=replace]")
    with app.app_context():
        take_in()
        assert load_preset("ours").rounds == 5
        remove(SYSTEM, Kind.PRESET, "ours")
        take_in()
        assert ("ours" in installed(), actions()) == (False, ["taken-in", "replaced", "removed"])
    assert "has an old copy" in text_of(browser("rtn").page(PAGE))


def test_a_faulty_file_in_the_data_folder_is_not_stored_and_no_other_numbers_are_used_for_it(app, browser, folder):
    with app.app_context():
        save(SYSTEM, Kind.RATING, "rating", "floor = 1400")
        put(folder, "rating.toml", "flor = 1500")
        take_in()
        with pytest.raises(UserError, match="flor"):
            current_rules()
        assert actions() == ["added"]
    assert "flor" in text_of(browser("rtn").page(PAGE).select_one("#rating-rating"))
    assert browser("rtn").get(f"{PAGE}rating/rating.toml").text == "floor = 1400"


def test_a_backup_fills_a_new_database_in_which_a_server_has_only_stored_its_folders_files(app, empty_app, tmp_path):
    with app.app_context():
        save(SYSTEM, Kind.PRESET, "ours", swiss(4))
        back_up(tmp_path / "backup.sqlite")
    put(empty_app.config["SETTINGS"].data, "rating.toml", "floor = 1400")
    with empty_app.app_context():
        take_in()
        db.session.remove()
        restore(tmp_path / "backup.sqlite")
        assert (load_preset("ours").rounds, current_rules().floor) == (4, 1400)


def test_the_commands_do_the_same_and_every_command_knows_a_stored_rulebook(tmp_path):
    def run(*arguments):
        return invoke(*arguments, data=tmp_path / "data")

    def fines():
        return run("report", "fines", "--from", SAMPLE, "--assume-upheld").stdout

    usual, file = fines(), tmp_path / "frbe-2016.toml"
    assert not (tmp_path / "data").exists()
    file.write_text(text := find_rulebook("frbe-2016").replace("35.b", "53.b"), "utf-8")
    assert run("rule-file", "add", "rulebook", file).exit_code == 0
    assert run("rulebook", "show", "frbe-2016").stdout == text
    assert fines() == usual.replace("35.b", "53.b") != usual
    file.write_text(DEARER, "utf-8")
    assert "add --replace" in run("rule-file", "add", "rulebook", file).stderr
    run("rule-file", "add", "rulebook", file, "--replace")
    assert run("rule-file", "show", "rulebook", "frbe-2016").stdout == DEARER
    assert run("rule-file", "list").stdout.split()[:3] == ["rulebook", "frbe-2016", "stored"]
    assert run("rule-file", "remove", "rulebook", "frbe-2016").exit_code == 0
    assert fines() == usual
