"""A stored ladder. Round 1 is on 8 September 2026."""

from dataclasses import replace

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.language.wording import Wording
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import absences, entrants, ladder_reports, rounds
from interclub.events.operations import ladder as cups
from interclub.events.queries import ladder_places
from interclub.events.queries.rounds import review_round
from interclub.league.availability.operations import make_links
from interclub.people.personal_links import links_of
from interclub.rules.common.results import Side
from interclub.rules.events.event import AbsenceKind
from interclub.rules.events.keizer.ladder import Ladder
from interclub.seasons.models import season_named
from interclub.site.privacy.operations.erasing import erase
from tests.events.ladders import ladder, tables, with_entrant
from tests.events.stored import stored
from tests.support.league import ASTER, BIRCH, actor
from tests.support.pages import form_values, text_of


def loaded(event_id):
    return load_event(event_by_id(event_id))


def opened(event, club=ASTER):
    """Its id, its entrants' ids from place 1, and their links."""
    event_id = stored(event, club)
    ladder_reports.make_links(SYSTEM, event_id)
    return event_id, [None, *loaded(event_id).by_id], ladder_places.tokens_of(event_id)


def with_member(event):
    return with_entrant(event, 1, players=(replace(event.players[1], person_id="10101"),))


def test_4_5_a_guest_reports_and_takes_back_until_18_00_in_the_events_zone(league, at):
    event_id, ids, tokens = opened(ladder(4))
    at("2026-09-08T17:59")
    for absent in (True, True, False, True):
        ladder_reports.report(tokens[ids[1]], ids[1], 1, absent=absent)
        assert loaded(event_id).absent == ({(ids[1], 1): "notified"} if absent else {})
    at("2026-09-08T18:00")
    for one, absent in ((ids[1], False), (ids[2], True)):
        with pytest.raises(UserError, match="closed"):
            ladder_reports.report(tokens[one], one, 1, absent=absent)


def test_a_link_speaks_for_its_own_player_until_it_is_replaced(league):
    event_id, ids, tokens = opened(ladder(4))
    with pytest.raises(NotFoundError):
        ladder_reports.report(tokens[ids[1]], ids[2], 5, absent=True)
    with pytest.raises(UserError, match="no game to come"):
        ladder_reports.report(tokens[ids[1]], ids[1], 33, absent=True)
    absences.mark_run(SYSTEM, event_id, [ids[1]], 5, 5, AbsenceKind.CLUB_DUTY)
    with pytest.raises(UserError, match="organiser entered"):
        ladder_reports.report(tokens[ids[1]], ids[1], 5, absent=False)
    with pytest.raises(ForbiddenError):
        ladder_reports.make_links(actor("birch-club"), event_id)
    ladder_reports.end_link(SYSTEM, event_id, ids[1], tokens[ids[1]], renew=True)
    with pytest.raises(NotFoundError):
        ladder_places.places_of(tokens[ids[1]])


def test_a_clubs_link_shows_that_clubs_ladders_only(app, browser):
    with app.app_context():
        event_id, ids, _ = opened(with_member(ladder(4)))
        opened(replace(with_member(ladder(4)), name="Elsewhere"), BIRCH)
        make_links(SYSTEM, season_named("2026-27"), ASTER, "10101")
        address = f"/p/{links_of(ASTER)['10101'].token}"
    text = text_of(browser().submit(address, form=f"#r{ids[1]}-4 form"))
    assert ("Reported absent" in text, "Elsewhere" in text) == (True, False)
    with app.app_context():
        assert loaded(event_id).absent == {(ids[1], 4): "notified"}


def test_a_report_after_publishing_warns_the_organiser_who_pairs_again(league, at):
    event_id, ids, tokens = opened(ladder(3, "1-2:? 3b"))
    at("2026-09-08T17:00")
    ladder_reports.report(tokens[ids[2]], ids[2], 1, absent=True)
    assert [note.entrants for note in review_round(loaded(event_id), 1).warnings] == [(ids[2],)]
    cups.settle(SYSTEM, event_id, 1, {})
    assert tables(loaded(event_id).rounds[0]) == [(ids[3], ids[1])]


def test_4_4_a_no_show_can_turn_out_late_or_play_after_all_and_a_second_tap_does_nothing(league):
    event_id, ids, _ = opened(ladder(4, "1-2:? 3-4:1"))
    for kind, articles in [("unannounced", ["4.4, 8.1", "8.11"]), ("notified", ["4.4, 8.1", "8.8"]), (None, ["", ""])]:
        cups.settle(SYSTEM, event_id, 1, {ids[2]: kind and AbsenceKind(kind)})
        revision = event_by_id(event_id).revision
        cups.settle(SYSTEM, event_id, 1, {ids[2]: kind and AbsenceKind(kind)})
        assert event_by_id(event_id).revision == revision
        assert [
            Wording(federation="frbe").article(Ladder(loaded(event_id)).items(one)[0].topics) for one in ids[1:3]
        ] == articles
    with pytest.raises(UserError, match="has played"):
        cups.settle(SYSTEM, event_id, 1, {ids[2]: AbsenceKind.NOTIFIED, ids[3]: AbsenceKind.NOTIFIED})
    assert loaded(event_id).absent == {}


def test_cup_games_are_arranged_once_and_before_their_round(league):
    event_id, ids, _ = opened(ladder(5))
    cups.arrange(SYSTEM, event_id, 1, ids[1], Side.AWAY, ids[5])
    cups.arrange(SYSTEM, event_id, 1, ids[2], Side.AWAY, rating=1540)
    for opponent, cause in ((ids[1], "already has"), (ids[3], "different"), (None, "rating")):
        with pytest.raises(UserError, match=cause):
            cups.arrange(SYSTEM, event_id, 1, ids[3], Side.HOME, opponent)
    rounds.pair(SYSTEM, event_id)
    assert tables(loaded(event_id).rounds[0]) == [(ids[4], ids[3]), (ids[5], ids[1]), (ids[2],)]
    with pytest.raises(UserError, match="still to be paired"):
        cups.cancel(SYSTEM, event_id, 1, ids[1])


def test_10_1_a_temporary_withdrawal_stays_paid_after_the_return(league):
    event_id, ids, _ = opened(with_entrant(ladder(3, "1-2:1"), 3, withdrawn_from=1))
    with pytest.raises(UserError, match="withdrawn"):
        cups.hide(SYSTEM, event_id, ids[1], hidden=True)
    entrants.bring_back(SYSTEM, event_id, ids[3])
    assert Ladder(loaded(event_id)).items(ids[3])[0].score * 3 == 109


def test_the_organisers_pages_arrange_hide_share_and_keep_the_settings(app, browser):
    with app.app_context():
        event = with_entrant(ladder(4, "1-2:1 3u", "1n 3u 2@0:1", "1n"), 4, withdrawn_from=1)
        event_id, ids, tokens = opened(event)
    client, base = browser("aster-club"), f"/organise/{event_id}"
    assert "Give the outsider's rating" in text_of(client.submit(f"{base}/ladder/cup", form="#cup"))
    assert "is arranged" in text_of(client.submit(f"{base}/ladder/cup", {"rating": "1540"}, form="#cup"))
    overview = text_of(client.submit(base, form="form[action*=hide]"))
    assert all(text in overview for text in ("without notice 2 times", "Cup game arranged", "Hidden from"))
    assert client.page(f"{base}/ladder/links/{ids[1]}").select_one("#address")["value"].endswith(tokens[ids[1]])
    assert "85% of 110, art. 8.8" in text_of(client.page(f"/events/{event_id}/entrants/{ids[1]}"))
    assert len(form_values(client.page(f"{base}/settings").select_one("main form"))) > 35
    client.submit(f"{base}/settings", {"name": "Renamed"})
    with app.app_context():
        assert (loaded(event_id).name, loaded(event_id).preset) == ("Renamed", event.preset)


def test_erasing_a_member_ends_their_ladder_link(league):
    event_id, ids, _ = opened(with_member(ladder(2)))
    erase(SYSTEM, "10101")
    assert list(ladder_places.tokens_of(event_id)) == [ids[2]]
