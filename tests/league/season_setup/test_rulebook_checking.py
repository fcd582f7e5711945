import re
import shutil
from pathlib import Path

import pytest

from interclub.errors import UserError
from interclub.league.rulebooks import find_rulebook, installed, problems
from interclub.league.season_folder.formats import read_season
from interclub.league.season_setup.queries.numbers import InvalidValuesError, overridden
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.rulebook_eligibility import RULES
from interclub.rules.league.rulebook_keys import values
from tests.cli.commands import SAMPLE, invoke

TEXT = find_rulebook("frbe-2016")
#: What the model has always accepted, so that a season may have pinned it.
CONTRADICTIONS = [
    ("[divisions.5]", "[divisions.7]", "divisions.7: must be number 5"),
    ('name = "II"', 'name = "I"', "divisions.2.name: must be a name that no other"),
    ("[[4, 5]]", "[[4, 6]]", "eligibility.average-rating.not_compared: names division 6"),
    ("central_divisions = [1, 2]", "central_divisions = [0]", "preparation.central_divisions: names division 0"),
    ("double_drop_from = [1, 2, 3]", "double_drop_from = [9]", "closing.double_drop_from: names division 9"),
    ("promoted = 1", "promoted = 11", "divisions.2.relegated: together with `promoted`, exceeds the 12"),
    ("promoted = 0", "promoted = 1", "divisions.1.promoted: must be 0"),
    ("promoted = 0", "promoted = 0\nextra_promoted = 1", "divisions.1.extra_promoted: must be 0"),
    ("promoted = 0", "promoted = 0\nseries = 1\nbyes = 12", "divisions.1.byes: leaves the division no place"),
    ("promoted = 1", "promoted = 10\nextra_relegated = 1", "divisions.2.relegated: together with `promoted`, exceeds"),
    ("promoted = 1", "promoted = 10\nextra_promoted = 1", "divisions.2.relegated: together with `promoted`, exceeds"),
    ('"1/2"', "true", "forfeits.minimum_present: must be a share"),
    ("[lists]", '[lists]\none_span = "no"', "lists.one_span: must be true or false"),
    ('"BE"', '"HolidayBase"', "disputes.holidays: must be the code of a country"),
    ('"BE"', '"NYSE"', "disputes.holidays: must be the code of a country"),
    ("relegated = 0", "relegated = 1", "divisions.5.relegated: must be 0"),
    ('"BE"', '"Atlantis"', "disputes.holidays: must be the code of a country"),
    ('"BE"', '"utils"', "disputes.holidays: must be the code of a country"),
    ("win = 2", "win = 0", "tables.win: must be more than `loss`"),
    ("draw = 1", "draw = 3", "tables.draw: must lie between"),
    ('"play-off"', '"board-points"', "tables.tie_breaks: names a tie-break twice"),
    ("signature = { day = 1", "signature = { day = 0", "results.signature: must not come before `boards`"),
    ('by = "10:00"', 'by = "14:01"', "divisions.2.board_notice: must not come after the start"),
    ('before = "21:00"', 'before = "14:00"', "divisions.1.team_score: must come after the start"),
    ("boards = 6", 'boards = "6"', "divisions.3.boards: must be a whole number"),
    ("boards = 6", "boards = true", "divisions.3.boards: must be a whole number"),
    ("boards = 6", "boards = 6\nskips = [13]", "divisions.3.skips: must be among the first 12"),
    ("boards = 6", "boards = 6\nmost_titulars = 7", "divisions.3.most_titulars: has no effect"),
    ("[lists]", "[lists]\nlowest_rating = 1001", "lists.lowest_rating: must not exceed"),
    ("[matches]", 'unconfirmed = ["tables.wins"]\n[matches]', "unconfirmed: `tables.wins` is not a setting; did you"),
]
UNREADABLE = [
    ("win = 2", "winn = 2", "tables.winn: is not a setting; did you mean `win`?"),
    ("[closing]", "[Closeing]", "Closeing: is not a setting; did you mean `closing`?"),
    ("boards = 6", "bords = 6", "divisions.3.bords: is not a setting; did you mean `boards`?"),
    ("filed_by", "filedby", "lists.additions.windows[1].filedby: is not a setting; did you mean `filed_by`?"),
    ("late-score =", "late_score =", "articles.late_score: is not a setting; did you mean `late-score`?"),
    ('name = "frbe-2016"', f'name = "{"é" * 61}"', "name: must be at most 60 letters, digits and hyphens"),
    ('name = "frbe-2016"', 'name = "frbe 2016"', "name: must be at most 60 letters, digits and hyphens"),
    ("boards = 6", "", "divisions.3.boards: is missing"),
    ("win = 2", 'win = "two"', "tables.win: must be a whole or half number"),
    ("[[4, 5]]", "[4, 5]", "eligibility.average-rating.not_compared[1]: must be a list"),
    ('"WB"', '"odd"', "matches.colours: must be a pattern of W and B"),
    ("Europe/Brussels", "Europe/Brusels", "timezone: must be a time zone"),
    ("Europe/Brussels", "Europe", "timezone: must be a time zone"),
    ('"1/2"', '"1/0"', "forfeits.minimum_present: must be a share"),
    ('"1/2"', "[1]", "forfeits.minimum_present: must be a share"),
    ("[divisions.5]", "[divisions.V]", "divisions.V: must be a whole number"),
]


def changed(old, new):
    assert old in TEXT
    return PinnedRulebook(TEXT.replace(old, new, 1))


@pytest.mark.parametrize(("old", "new", "problem"), CONTRADICTIONS + UNREADABLE)
def test_a_faulty_rulebook_is_refused_by_its_key(old, new, problem):
    assert any(found.startswith(problem) for found in problems(changed(old, new))), problems(changed(old, new))


def test_a_contradiction_that_a_season_has_pinned_still_opens():
    assert {changed(old, new).rulebook.name for old, new, _ in CONTRADICTIONS} == {"frbe-2016"}


def test_the_limits_themselves_are_allowed():
    assert problems(changed("promoted = 1", "promoted = 10")) == problems(changed('by = "10:00"', 'by = "14:00"')) == []


@pytest.mark.parametrize("name", installed())
def test_a_built_in_rulebook_is_listed_shown_and_in_order(name):
    assert name in invoke("rulebook", "list").stdout.split()
    assert invoke("rulebook", "show", name).stdout == find_rulebook(name)
    assert invoke("rulebook", "check", name).stdout.startswith(f"{name} is in order.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rulebook check ours.toml", "disputes.holidays: must be"),
        ("rulebook check missing.toml", "missing.toml is missing"),
        ("rulebook show frbe-2062", "frbe-2016, frbe-2026"),
        ("demo --rulebook frbe-2062", "frbe-2016, frbe-2026"),
    ],
)
def test_the_commands_name_the_cause(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ours.toml").write_text(changed('"BE"', '"XX"').text, "utf-8")
    result = invoke(*arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_an_import_refuses_a_faulty_installed_rulebook_but_only_warns_of_an_exports_copy(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "season")
    invalid = changed('"BE"', '"XX"').text
    with pytest.raises(UserError, match=r"disputes\.holidays"):
        read_season(folder, [{"frbe-2016": invalid}], print)

    (folder / "frbe-2016.toml").write_text(invalid, "utf-8")
    said = []
    assert read_season(folder, [], said.append).rulebook.disputes.holidays == "XX"
    assert any("disputes.holidays" in line for line in said)


def test_an_edit_may_keep_an_old_contradiction_but_not_add_one():
    pinned = changed('"BE"', '"XX"')
    assert overridden(pinned, {"tables.win": "3"}).rulebook.tables.win == 3
    with pytest.raises(InvalidValuesError) as refusal:
        overridden(pinned, {"arbiters.divisions": "1; 9"})
    assert refusal.value.problems == {"arbiters.divisions": "names division 9, which does not exist."}


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[3] / "docs/reference/rulebooks.md").read_text("utf-8")
    keys = [key for key in values(PinnedRulebook(TEXT).rulebook) if not key.startswith("articles.")]
    keys += [name for rule in RULES.values() for name in rule.model_fields]
    assert {key.rpartition(".")[2] for key in keys} - set(re.findall(r"`(\w+)`", manual)) == set()
