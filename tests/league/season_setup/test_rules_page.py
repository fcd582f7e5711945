import re
import tomllib
from datetime import time
from enum import Enum
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from interclub.league.rulebooks import find_rulebook, with_overrides_noted
from interclub.league.season_setup.labels import chapters
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.rulebook_keys import own_values
from interclub.rules.league.rulebook_sections import Limit

OLD, NEW = (PinnedRulebook(find_rulebook(name)) for name in ("frbe-2016", "frbe-2026"))
#: Every rule that can be switched off is on.
EVERYTHING = PinnedRulebook(
    NEW.text,
    {
        "arbiters": {"day_allowance": 25, "kilometre_allowance": 0.3},
        "fixtures": {"dates": "home-nights", "derbies_by": "12-31"},
        "moving": {"latest": "04-30", "last_round_fixed": True, "notice_days": 7},
        "results": {"fined_from": "last-hour"},
        "lists": {"additions": {"nationality": "BEL", "affiliated_after": "09-01"}},
        "divisions": {"1": {"skips": [3], "extra_promoted": 1, "extra_relegated": 1, "series": 1, "byes": 1}},
    },
)
#: The page itself shows these: its heading, and the marks.
ABOUT_THE_FILE = {"name", "unconfirmed", "confirm_first", "federation", "country", "currency"}
#: Belgium has no use for these, or tells them in its own sentences. See test_editing_rules.py for other leagues.
UNTOLD = re.compile(
    r"(divisions.1.)?eligibility\.|game_points\.|withdrawals\.|tables.forfeit|calendar.rounds_by_date"
    r"|forfeits.(score|match_points|replay|excluded_after|team_fine|boards_per_point)"
    r"|lists.(squad|size|order|nominees|shared_ratings|additions.any_time|additions.waiting_days)"
)


def values(rulebook):
    return {key: value for key, value in own_values(rulebook).items() if not UNTOLD.match(key)}


def statements(pinned):
    for chapter in chapters(pinned):
        yield from chapter.statements
        yield from (cell for table in chapter.tables for row in table.rows for cell in row)


def telling(pinned, key):
    return next(one for one in statements(pinned) if key in one.settings)


def another(value):
    match value:
        case bool():
            return not value
        case Enum():
            return next(other for other in type(value) if other is not value)
        case int() | Fraction():
            return value + 1
        case str():
            return "02-02"
        case time():
            return time(9, 9)
        case ZoneInfo():
            return ZoneInfo("UTC")
        case Limit():
            return value.model_copy(update={"day": value.day + 1})
    return value ^ {2} if isinstance(value, frozenset) else value[1:] if len(value) != 4 else value[::-1]


def replaced(table, path, value):
    name = int(path[0]) if path[0].isdigit() else path[0]
    new = replaced(dict(table)[name], path[1:], value) if path[1:] else value
    return table | {name: new} if isinstance(table, dict) else table.model_copy(update={name: new})


def test_every_setting_is_shown():
    """A new setting fails here until the page tells it."""
    shown = {key for one in statements(EVERYTHING) for key in one.settings}
    settings = values(EVERYTHING.rulebook)
    in_use = {key for key in settings if key.startswith("divisions.1.") or not key.startswith("divisions.")}
    assert in_use - shown == ABOUT_THE_FILE


def test_the_words_follow_each_value():
    def words(pinned):
        return [(one.text, one.articles) for one in statements(pinned)]

    usual, ignored = words(EVERYTHING), set()
    for key, value in values(EVERYTHING.rulebook).items():
        if not key.startswith(("divisions.", "articles.")) or key.startswith("divisions.1."):
            other = PinnedRulebook(EVERYTHING.text)
            vars(other)["rulebook"] = replaced(EVERYTHING.rulebook, key.split("."), another(value))
            ignored |= {key} if words(other) == usual else set()
    assert ignored == ABOUT_THE_FILE


@pytest.mark.parametrize(
    ("pinned", "key", "text", "articles", "unconfirmed"),
    [
        (OLD, "lists.late_fine", "A late list costs €10.00.", ("31.b",), False),
        (
            OLD,
            "results.boards",
            "The home team enters the boards before midnight, on the day of the match.",
            ("36.a",),
            False,
        ),
        (NEW, "lists.base_floor", "A rating under 1000 counts as 1000.", ("31.c",), False),
        (NEW, "eligibility.reserve-cap.fine", "That loses the game, and costs the board fine.", ("33.d",), True),
        (NEW, "divisions.5.eligibility.reserve-cap.limit", "1800", (), False),
        (NEW, "divisions.6.eligibility.reserve-cap.limit", "1600", (), False),
    ],
)
def test_a_value_comes_with_its_article_and_its_doubt(pinned, key, text, articles, unconfirmed):
    told = telling(pinned, key)
    assert (told.text, told.articles, told.unconfirmed) == (text, articles, unconfirmed)


def test_a_tariff_names_its_boards():
    text = telling(OLD, "divisions.2.announced").text.replace("\N{NO-BREAK SPACE}", " ")
    assert text == "board 1: €100.00; board 2: €80.00; board 3: €60.00; board 4: €40.00; boards 5–8: €25.00"


def test_an_override_is_marked_and_no_longer_in_doubt():
    pinned = PinnedRulebook(NEW.text, {"divisions": {"6": {"reserve_cap": 1750}}})
    assert [(one.text, one.unconfirmed) for one in statements(pinned) if one.overridden] == [("1750", False)]
    assert with_overrides_noted(pinned).endswith("# divisions.6.reserve_cap = 1750\n")
    assert tomllib.loads(with_overrides_noted(pinned)) == tomllib.loads(NEW.text)


def test_a_rule_that_the_season_takes_away_is_told():
    pinned = PinnedRulebook(OLD.text, {"divisions": {"1": {"team_score": None}}})
    assert [one.text for one in statements(pinned) if one.overridden] == ["No longer applies: Sending the team score."]


def test_the_public_reaches_the_rules_from_the_season_page_and_the_api(browser):
    public = browser()
    season = public.get("/api/v1/seasons").json["seasons"][0]["name"]
    address = f"/seasons/{season}/rules"
    assert f'href="{address}"' in public.get(f"/seasons/{season}").text
    page, answer = public.get(address).text, public.get(f"/api/v1{address}").json
    told = [one["text"] for chapter in answer["chapters"] for one in chapter["statements"]]
    assert "A late list costs €10.00." in told
    assert all(text in page for text in told if "'" not in text)
    assert public.get(f"{address}.toml").text == answer["toml"]
    assert public.get("/seasons/1066/rules").status_code == 404


def test_the_page_names_the_divisions_from_which_an_excluded_team_does_not_go_down():
    counts = {"3": {"relegated": 0, "extra_relegated": 1}, "4": {"relegated": 0}}
    kept = [one.text for one in statements(PinnedRulebook(NEW.text, {"divisions": counts})) if "not even" in one.text]
    assert kept == ["No place goes down in these divisions, so not even an excluded team does: IV."]
    assert not any("not even" in one.text for one in statements(NEW))
