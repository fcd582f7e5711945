from dataclasses import replace
from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.files.problems import ValidationProblems
from interclub.errors import ForbiddenError, UserError
from interclub.events.models import EventRow, event_by_id
from interclub.events.operations.creating import create_event
from interclub.events.operations.notices import set_championship
from interclub.events.operations.trf_import import event_from_trf
from interclub.events.queries.presets import installed, load_preset
from interclub.events.queries.trf_export import export_trf
from interclub.rules.common.time_control import notation
from interclub.rules.events.championships import Championship
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of_four
from tests.support import other_league
from tests.support.league import ASTER, actor
from tests.support.pages import text_of
from tests.support.registrations import open_event

LONG = "90 min/40 + 30 min + 30 s"
CLOCKS = dict.fromkeys(("blitz", "bughouse", "youth-blitz"), "5 min") | {
    "rapid": "30 min",
    "youth-rapid": "25 min",
    "schools": "15 min",
    "schools-primary": "15 min",
    "keizer": "100 min + 10 s",
}


def test_every_preset_has_the_time_control_of_its_regulations():
    found = {name: notation(load_preset(name).play.time_control) for name in installed()}
    assert found == dict.fromkeys(found, LONG) | CLOCKS


@pytest.mark.parametrize(("name", "rounds"), [("youth-rapid", 7), ("youth-blitz", 11)])
def test_youth_rapid_and_blitz_are_unrated_and_pay_in_goods(name, rounds):
    preset = load_preset(name)
    assert (preset.rounds, preset.rated, preset.prizes.paid_in, preset.admission.under) == (rounds, False, "goods", 20)


def test_a_league_without_a_federation_is_asked_for_no_share_and_no_report(empty_app):
    other_league.install(empty_app)
    with empty_app.app_context():
        preset = load_preset("swiss")
    assert (preset.prizes.least_percent, preset.report.days) == (0, 0)


def test_play_ends_as_announced_or_else_by_the_clocks_of_that_days_rounds():
    def end(number, **play):
        event = new_event(2, system="swiss", rounds=3, play={"start": "10:00", "time_control": "25"} | play)
        event = replace(event, dates=(date(2026, 7, 3), date(2026, 7, 3), date(2026, 7, 4)))
        return f"{event.ends_at(number):%d %H:%M}"

    assert end(1) == "03 11:40"
    assert end(3, last_day_start="09:00") == "04 09:50"
    assert end(1, end="00:30") == "04 00:30"


@pytest.mark.parametrize("name", ["youth-rapid", "youth-blitz"])
def test_a_youth_notice_says_where_to_register_and_when_to_check_in(app, browser, printed_as_text, name):
    with app.app_context():
        event = f"/events/{open_event(name)}"
    for address in ("notice", "notice.pdf"):
        page = browser().get(f"{event}/{address}")
        assert "at least 60 minutes before round 1" in text_of(page)
        assert f"{event}/register" in page.text


def test_the_notice_is_shown_and_printed(app, browser, printed_as_text):
    with app.app_context():
        event_id = create_event(SYSTEM, "keizer", "Ladder", [date(2026, 9, 8)], ASTER).id
    typed = {"draw_moves": "20", "draw_minutes": "60", "draw_by_arbiter": "y", "house_rules": "No <b>phones</b>"}
    assert "Saved." in text_of(browser("aster-club").submit(f"/organise/{event_id}/notice", typed))
    for address in ("notice", "notice.pdf"):
        page = text_of(browser().get(f"/events/{event_id}/{address}"))
        for words in (
            "Play starts at 20:00.",
            "Each player has 100 minutes, with 10 seconds added",
            "A player under 17 may choose 70 minutes, with 10 seconds added",
            "cannot keep score gets 10 minutes less",
            "before each player has made 20 moves. No draw may be offered in the first 60 minutes of play. The arbiter",
            "No <b>phones</b>",
        ):
            assert words in page
    assert "House rules: No <b>phones</b>" in text_of(browser("aster-club").page(f"/organise/{event_id}/"))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"time_control": "fast"}, "Give the minutes"),
        ({"young_under": "17"}, "Time control for young players: goes with an age"),
        ({"time_control": "5", "minutes_without_notation": "10"}, "must leave time on the clock"),
        ({"draw_moves": "-1"}, "must be 0 or more"),
        ({"opened": "stale"}, "Somebody changed the notice meanwhile"),
    ],
)
def test_a_notice_that_cannot_be_is_refused_whole(app, browser, typed, words):
    with app.app_context():
        event_id = stored(swiss_of_four())
    page = browser("aster-club").submit(f"/organise/{event_id}/notice", typed | {"house_rules": "Quiet"})
    assert words in text_of(page)
    assert "Quiet" in page.text
    with app.app_context():
        assert event_by_id(event_id).house_rules == ""


def test_a_trf_file_gives_its_time_control_or_keeps_the_text():
    event = new_event(4, system="swiss", rounds=3, play={"time_control": LONG})
    data, problems = export_trf(EventRow(), event, SYSTEM), ValidationProblems()
    assert event_from_trf(data, "a.trf", date(2026, 9, 1)).preset.play == event.preset.play
    odd = event_from_trf(data.replace(b"122 90", b"122 Bronstein 90"), "a.trf", date(2026, 9, 1), None, problems)
    assert (odd.preset.play.time_control, odd.house_rules[:16]) == (None, "Bronstein 90 min")
    assert "kept among the house rules" in problems.notes[0]


def test_only_the_federation_says_which_championship_an_event_is(app, browser):
    with app.app_context():
        event_id = stored(swiss_of_four())
        with pytest.raises(ForbiddenError):
            set_championship(actor("aster-club"), event_id, Championship.OPEN)
        with pytest.raises(UserError, match="for teams"):
            set_championship(SYSTEM, event_id, Championship.SCHOOLS_FINAL)
        schools = stored(new_event(4, system="schools", teams=True, boards=4, rounds=3))
        with pytest.raises(UserError, match="regional federation"):
            set_championship(SYSTEM, schools, Championship.SCHOOLS_QUALIFIER)
    browser("organiser").submit(f"/organise/{event_id}/championship", {"championship": "junior"})
    browser("rtn").submit(f"/organise/{schools}/championship", {"championship": "schools-qualifier", "region": "VSF"})
    assert "Regional qualifier for schools (VSF)" in text_of(browser().page(f"/events/{schools}/notice"))
    assert "Level: Local or regional → National" in text_of(browser("rtn").page(f"/organise/{event_id}/"))
