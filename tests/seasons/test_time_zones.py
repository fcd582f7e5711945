"""Each season is shown, and typed, in its own time zone."""

import re
from datetime import UTC, date, datetime

import pytest

from interclub.core import clock, paths
from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.seasons.zones import local_today
from tests.support.league import ASTER, brussels, mail_to, match_of, prepare
from tests.support.pages import form_values, text_of

#: What these show belongs to no season and no event.
WITHOUT_SEASON = (
    "accounts/",
    "entries/contacts",
    "finance/",
    "grades/",
    "identity/",
    "privacy/",
    "rating/",
    "rule_files/",
    "selections/",
    "tasks/index",
    "disputes/circular",
)
NO_OWNER = re.compile(r"(?<!circular\.at)\|(moment|deadline|local_(short_)?day)\b(?!\()|history\((?!.*of=|changes)")


@pytest.fixture
def match(app):
    """It starts at 14:00 in Brussels. The season after it is played in Honolulu, where that is 02:00."""
    with app.app_context():
        coming = prepare()
        with writing(SYSTEM) as write:
            coming.overrides = {"timezone": "Pacific/Honolulu"}
            write.housekeeping()
        return match_of("Aster 1")


def test_pages_show_a_season_in_its_own_zone(app, browser, match, printed_as_text):
    client = browser("aster-club")
    for url in (
        f"/matches/{match.id}",
        f"/matches/{match.id}/calendar",
        f"/teams/{match.home_id}",
        f"/teams/{match.home_id}/fixtures.pdf",
        f"/me/clubs/{ASTER}/calendar",
        "/me",
    ):
        text = text_of(client.page(url))
        assert "27 Sept, 14:00" in text, url
        assert "02:00" not in text, url


def test_a_time_is_typed_mailed_and_remembered_in_its_own_seasons_zone(app, browser, match):
    rtn, url = browser("rtn"), f"/desk/matches/{match.id}/move"
    assert form_values(rtn.page(url).select_one("main form"))["starts_at"] == "2026-09-27T14:00"
    page = text_of(rtn.submit(url, {"starts_at": "2026-09-27T10:00", "reason": "The hall closes early."}))
    assert "Fri 25 Sept, 20:00" in page
    assert "Sun 27 Sept, 14:00 → Sun 27 Sept, 10:00" in page
    with app.app_context():
        assert match_of("Aster 1").starts_at == brussels("2026-09-27T10:00")
        assert "Sun 27 Sept, 10:00" in mail_to("birch-captain")[-1].body


def test_every_time_in_a_template_names_its_season_or_event():
    names = (path.relative_to(paths.TEMPLATES).as_posix() for path in paths.TEMPLATES.rglob("*.*"))
    own = [name for name in names if not name.startswith(WITHOUT_SEASON)]
    assert [name for name in own if NO_OWNER.search((paths.TEMPLATES / name).read_text(encoding="utf-8"))] == []


def test_today_is_the_day_in_the_owners_zone_and_else_in_the_leagues(app, match, monkeypatch):
    monkeypatch.setattr(clock, "peek", lambda: datetime(2026, 9, 26, 22, 30, tzinfo=UTC))
    with app.app_context():
        assert local_today(match_of("Aster 1").season) == date(2026, 9, 27)
        assert local_today() == date(2026, 9, 26)


def test_before_the_first_season_today_is_belgiums(app, monkeypatch):
    monkeypatch.setattr(clock, "peek", lambda: datetime(2026, 9, 26, 22, 30, tzinfo=UTC))
    with app.app_context():
        assert local_today() == date(2026, 9, 27)
