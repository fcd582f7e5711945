from dataclasses import replace
from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.errors import UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations.holidays import set_free_evenings
from interclub.rules.events.event import Pairing
from interclub.rules.events.keizer.holidays import coming_evenings, free_evenings, with_free_evenings
from tests.events.ladders import away, ladder, with_entrant
from tests.events.stored import stored
from tests.support.pages import soup, text_of

#: Of rounds 1 to 6.
DAYS = [
    date(2026, 9, 8),
    date(2026, 9, 15),
    date(2026, 9, 22),
    date(2026, 9, 29),
    *(date(2026, 10, d) for d in (6, 13)),
]
NEXT, AFTER_NEXT = date(2026, 10, 20), date(2026, 10, 27)


def running(**settings):
    """Player 1 is away in rounds 3 and 4, 2 and 3 play for the cup in round 5, and 4 leaves from round 5."""
    event = away(away(ladder(4, "1-2:1 3-4:1", rounds=6, **settings), 3, 1), 4, 1)
    return replace(with_entrant(event, 4, withdrawn_from=5), arranged=((5, Pairing(2, 3, cup=True)),))


def by_date(event):
    absences = [event.day(one.round) for one in event.absences]
    return absences, event.day(event.arranged[0][0]), event.day(event.entrants[3].withdrawn_from)


def test_a_new_ladder_skips_the_presets_holidays(browser):
    typed = {"name": "Ladder", "first_day": "2026-12-10", "rounds": "4", "skipped": "14/1/2027"}
    event_id = browser("aster-club").submit("/organise/new/keizer", typed).request.path.split("/")[2]
    assert text_of(browser().page(f"/events/{event_id}/notice").select_one("#days dl")) == (
        "Thu 10 Dec 2026 Round 1 Thu 17 Dec 2026 Round 2 Thu 24 Dec 2026 No play Thu 31 Dec 2026 No play "
        "Thu 7 Jan 2027 Round 3 Thu 14 Jan 2027 No play Thu 21 Jan 2027 Round 4"
    )


@pytest.mark.parametrize(("keep_rounds", "added"), [(True, [NEXT]), (False, [])])
def test_a_later_holiday_moves_the_rounds_and_nothing_that_has_a_date(keep_rounds, added):
    event = running()
    new = with_free_evenings(event, [DAYS[1]], keep_rounds=keep_rounds).event
    assert (list(new.dates), new.preset.rounds) == ([DAYS[0], *DAYS[2:], *added], 5 + len(added))
    assert by_date(new) == by_date(event)
    assert free_evenings(new) == [DAYS[1]]
    assert with_free_evenings(new, [], keep_rounds=keep_rounds).event == event


def test_the_evening_that_is_added_is_no_yearly_holiday():
    assert with_free_evenings(running(holidays=["10-20"]), [DAYS[1]], keep_rounds=True).event.dates[-1] == AFTER_NEXT


def test_a_round_that_moved_within_its_week_leaves_no_evening_free():
    event = replace(running(), dates=(*DAYS[:2], date(2026, 9, 24), *DAYS[3:]))
    assert (free_evenings(event), len(coming_evenings(event))) == ([], 5)


def test_the_organiser_sees_what_a_holiday_does_before_it_is_stored(app, browser):
    with app.app_context():
        event_id = stored(running())
    organiser, url = browser("aster-club"), f"/organise/{event_id}/ladder/holidays"
    preview = soup(organiser.submit(url, {"free": str(DAYS[2])}))
    assert "Last evening Tue 20 Oct 2026 Absences that lapse Ann Player001, Tue 22 Sep" in text_of(preview)
    assert "less than 14 days' notice" in text_of(preview)
    with app.app_context():
        assert list(event_by_id(event_id).dates) == DAYS
    assert "Saved." in text_of(organiser.submit(url, page=preview))
    with app.app_context():
        assert by_date(load_event(event_by_id(event_id))) == ([DAYS[3]], DAYS[4], DAYS[4])
    assert "Free evenings changed" in text_of(organiser.page(f"/organise/{event_id}/"))


@pytest.mark.parametrize(("day", "words"), [(DAYS[0], "its round is paired"), (DAYS[4], "cup game is arranged")])
def test_an_evening_that_is_paired_or_has_a_cup_game_is_not_freed(league, day, words):
    with pytest.raises(UserError, match=words):
        set_free_evenings(SYSTEM, stored(running()), [day])
