"""A league's own rulebooks, presets and rating numbers are kept in the database."""

from datetime import date
from io import BytesIO

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.models import changes_to
from interclub.core.rule_files import RuleFileKind
from interclub.errors import ForbiddenError
from interclub.events.queries.presets import load_preset
from interclub.league.rulebooks import find_rulebook
from interclub.league.season_setup.queries.proposals import from_rulebook
from interclub.rating.queries.register import current_rules
from interclub.site.backups import restore
from interclub.site.rule_files.operations import SUBJECT, remove, save
from tests.cli.commands import SAMPLE, invoke
from tests.support.league import actor
from tests.support.pages import soup, text_of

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
    status, warning = alert(client.submit(PAGE, {"kind": "preset", **upload(swiss(4), "swiss.toml")}, form="#add"))
    assert (status, "swiss is the name of a built-in file" in warning) == (400, True)
    client.submit(PAGE, {"kind": "preset", "name": "swiss", "may_hide": "y", **upload(swiss(4))}, form="#add")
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
    save(actor("admin"), RuleFileKind.RATING, "rating", "floor = 1400")
    with pytest.raises(ForbiddenError):
        save(actor("ratings"), RuleFileKind.RATING, "rating", "", None)
    with pytest.raises(ForbiddenError):
        remove(actor("organiser"), RuleFileKind.RATING, "rating")


def test_a_backup_holds_them(app, empty_app, tmp_path):
    with app.app_context():
        save(SYSTEM, RuleFileKind.PRESET, "ours", swiss(4))
        back_up(tmp_path / "backup.sqlite")
    with empty_app.app_context():
        restore(tmp_path / "backup.sqlite")
        assert load_preset("ours").rounds == 4


@pytest.mark.parametrize("command", ["verify", "rulebook list"])
@pytest.mark.slow
def test_a_file_in_the_data_folder_is_not_used_and_is_named_until_it_is_stored(tmp_path, caplog, command):
    def warnings():
        caplog.clear()
        assert invoke(*command.split(), data=tmp_path).exit_code == 0
        return [name for name in files.values() if f"{tmp_path / name} is not used" in caplog.text]

    files = {"rulebook": "rulebooks/ours.toml", "preset": "events/ours.toml", "rating": "rating.toml"}
    for name, text in zip(files.values(), (DEARER, swiss(4), "floor = 1400"), strict=True):
        put(tmp_path, name, text)
    assert warnings() == list(files.values())
    assert invoke("rulebook", "show", "ours", data=tmp_path).exit_code == 2
    for kind, name in files.items():
        assert invoke("rule-file", "add", kind, tmp_path / name, "--replace", data=tmp_path).exit_code == 0
    assert warnings() == []
    put(tmp_path, "rating.toml", "flor = 1500")
    assert warnings() == ["rating.toml"]


@pytest.mark.slow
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


def test_a_copy_of_a_rulebook_goes_by_the_name_that_it_was_added_under(app, browser):
    rtn = browser("rtn")
    rtn.submit(PAGE, {"kind": "rulebook", "name": "mine", **upload(DEARER)}, form="#add")
    assert "Rulebook mine." in text_of(rtn.page("/desk/season/new?source=rulebook:mine&first=2027-09-26"))
    with app.app_context():
        rulebook = from_rulebook("mine", date(2027, 9, 26)).pinned.rulebook
        assert (rulebook.name, rulebook.divisions[1].name, rulebook.divisions[1].entry_fee) == ("mine", "I", 40000)
