"""The director changes any rulebook in the browser."""

import pytest

from interclub.errors import UserError
from interclub.league.rulebooks import choose_rulebook, installed
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.season_setup.labels import chapters
from interclub.league.season_setup.labels.eligibility import kind_names, rule_text
from interclub.league.season_setup.queries import numbers
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.rulebook_eligibility import GapRule, Rule, RuleKind
from interclub.seasons.models import latest_season
from tests.support import other_league
from tests.support.league import ASTER, enter, findings, player
from tests.support.pages import client_of, form_values, soup, text_of

RULES = "/desk/season/2026-27/rules"
RULE = "/desk/season/2026-27/eligibility"
PLAIN = choose_rulebook("plain")


def change(rtn, address, values):
    """Gives the preview's text."""
    shown = soup(rtn.submit(address, values, form="#setup"))
    assert shown.select_one("#preview"), text_of(shown)
    assert "Saved." in text_of(rtn.submit(address, form="#preview", page=shown))
    return text_of(shown.select_one("#preview"))


@pytest.mark.parametrize("name", installed())
@pytest.mark.slow
def test_every_rule_can_be_saved_as_it_is_shown_removed_and_restored(name):
    pinned = choose_rulebook(name)
    assert numbers.overridden(pinned, {one.key: one.text for one in numbers.settings(pinned.rulebook)}).overrides == {}
    for key, rule in pinned.rulebook.eligibility.items():
        shown = {one.key: one.text for one in numbers.rule_settings(pinned, f"eligibility.{key}", rule.kind)}
        assert numbers.overridden(pinned, shown).overrides == {}
        without = numbers.overridden(pinned, {f"eligibility.{key}.kind": ""})
        assert key not in dict(without.rulebook.rules)
        assert numbers.overridden(without, shown).rulebook.divisions == pinned.rulebook.divisions
    assert chapters(pinned)


@pytest.mark.slow
def test_a_rule_is_added_changed_and_removed_with_its_effect_shown(empty_app, at):
    other_league.install(empty_app)
    at("2026-09-27T20:00")
    with empty_app.app_context():
        enter("Aster 3", "1=0=", home=[player(ASTER, place) for place in (16, 13, 14, 15)])
    rtn = client_of(empty_app, "rtn")
    assert rtn.page(RULES).select_one(f'#eligibility a[href="{RULE}/order"]')
    shown = change(rtn, f"{RULE}/order", {"eligibility-order-tolerance": "40"})
    assert "Aster 3, board 2 · Players out of order: none → under review" in shown
    with empty_app.app_context():
        assert (findings(), verify()) == ([("Aster 3", 2, "order")], [])
    assert "up to 40 points apart" in text_of(rtn.page("/seasons/2026-27/rules"))
    typed = {"eligibility-order-tolerance": "0", "eligibility-order-repeat-sanction": "match"}
    assert "On a repeat: Sanction: all games lost" in change(rtn, f"{RULE}/eligibility.order", typed)
    change(rtn, f"{RULE}/eligibility.order", {"remove": "1"})
    with empty_app.app_context():
        assert (findings(), latest_season().overrides) == ([], other_league.SHAPE)


@pytest.mark.slow
def test_scoring_and_tie_breaks_are_chosen_from_lists(empty_app, at):
    other_league.install(empty_app)
    rtn = client_of(empty_app, "rtn")
    typed = {"tables-draw": "0,5", "tables-tie_breaks-1": "direct-berlin", "tables-tie_breaks-3": "board-points"}
    change(rtn, f"{RULES}/tables", typed | {"tables-win_by": "over-half"})
    with empty_app.app_context():
        tables = latest_season().rulebook.tables
    assert (tables.draw, tables.tie_breaks, tables.win_by) == (0.5, ("direct-berlin", "board-points"), "over-half")
    assert form_values(rtn.page(f"{RULES}/tables").select_one("#setup"))["tables-tie_breaks-2"] == "board-points"
    page = text_of(rtn.page("/seasons/2026-27/series/1A"))
    assert ("The Berlin score weighs" in page, "Sonneborn" in page) == (True, False)


@pytest.mark.slow
def test_a_part_is_switched_on_and_off_again(empty_app, at):
    other_league.install(empty_app)
    rtn = client_of(empty_app, "rtn")
    change(rtn, f"{RULES}/disputes", {})
    assert rtn.get("/desk/disputes").status_code == 200
    change(rtn, f"{RULES}/disputes", {"disputes-on": "0"})
    assert rtn.get("/desk/disputes").status_code == 404
    assert "cannot change once a club has a list" in text_of(rtn.submit(f"{RULES}/lists", form="#setup"))


def test_a_deadline_is_set_and_taken_away():
    timed = numbers.overridden(PLAIN, {"results.boards.day": "2", "results.boards.by": "20:00"})
    assert timed.rulebook.has("deadlines")
    assert numbers.overridden(timed, {"results.boards.day": ""}).overrides == {}


def test_a_second_rule_of_a_kind_gets_a_name_of_its_own():
    pinned = PinnedRulebook(PLAIN.text, {"eligibility": {"gap": {}}})
    assert numbers.new_rule_key(pinned, "gap") == "eligibility.gap-2"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"eligibility.quota.kind": "quota", "eligibility.quota.tag": "guest"}, "needs a “Minimum” or a “Maximum”"),
        ({"eligibility.play-up.kind": "play-up"}, "Matches in higher teams"),
        ({"eligibility.order.kind": "order", "eligibility.order.by": "list"}, "needs “Strength lists”"),
        ({"eligibility.order.kind": "order", "eligibility.order.divisions": "7"}, "division 7, which does not exist"),
        ({"tables.tie_breaks": "berlin; berlin"}, "names a tie-break twice"),
        ({"tables.win": "-"}, "cannot be read"),
    ],
)
def test_a_rule_that_cannot_hold_is_refused_by_name(typed, cause):
    with pytest.raises(UserError, match=cause):
        numbers.overridden(PLAIN, typed)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("english-evening", "Two players up to 80 points apart may sit in either order."),
        ("english-evening", "The cap on the team's average is 1700."),
        ("english-evening", "at most 3 matches for the club in a season. It holds for players marked “non-member”."),
        ("english-evening", "with at least 1/2 of its matches played, its results stand"),
        ("dutch-knsb", "the rating of the team's best nominee plus 40"),
        ("dutch-knsb", "Match points deducted for it: 2. The match is played again, once."),
        ("german-landesliga", "A club files its players in the order that it chooses."),
        ("ffe-2025", "A team's minimum of women of nationality FRA is 1."),
        ("ffe-2025", "An absence above a board that is played scores"),
        ("plain", "A player is registered by playing"),
    ],
)
def test_the_rules_page_tells_each_rule_with_its_numbers(name, sentence):
    assert sentence in " ".join(one.text for chapter in chapters(choose_rulebook(name)) for one in chapter.statements)


def test_a_kind_of_rule_without_words_does_not_borrow_those_of_another():
    rulebook = choose_rulebook("frbe-2016").rulebook
    assert set(kind_names(rulebook)) == set(RuleKind)
    assert "No board may be empty" in rule_text(GapRule(kind=RuleKind.GAP), rulebook)
    with pytest.raises(NotImplementedError):
        rule_text(Rule(kind=RuleKind.GAP), rulebook)
