from interclub.core.actor import SYSTEM
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import rounds
from interclub.events.queries.rounds import review_round
from interclub.events.systems.base import system_of
from interclub.rules.events.groups import stages
from tests.events.builder import new_event, paired, played
from tests.events.stored import stored
from tests.support.pages import text_of


def test_the_organiser_moves_teams_between_groups_until_round_1_is_paired(app, browser):
    with app.app_context():
        event_id = stored(new_event(7, system="groups", teams=True, boards=4))
        teams = [one.id for one in load_event(event_by_id(event_id)).entrants]
    manager = browser("aster-club")
    url = manager.page(f"/organise/{event_id}/entries").select_one("#groups a")["href"]

    refused = manager.submit(url, {f"team_{team}": int(team == teams[0]) for team in teams})
    assert "Each group needs 3 to 4 teams, and these have 6, 1." in text_of(refused)
    assert "The groups are saved." in text_of(manager.submit(url, {f"team_{t}": int(t in teams[3:]) for t in teams}))

    with app.app_context():
        rounds.pair(SYSTEM, event_id)
        event = load_event(event_by_id(event_id))
    assert [sorted(group) for group in stages.members(event, stages.stages(event)[0]).values()] == [
        teams[:3],
        teams[3:],
    ]
    assert "The groups are fixed once round 1 is paired." in text_of(manager.page(url))


def test_the_whole_schedule_is_public_from_the_first_publication(app, browser):
    with app.app_context():
        started = stored(paired(new_event(5, system="round-robin")))
        draft = stored(new_event(5, system="round-robin"))
        rounds.pair(SYSTEM, draft)
    assert len(browser().page(f"/events/{started}").select("#schedule li")) == 4 * 3
    assert not browser().page(f"/events/{draft}").select("#schedule")


def test_a_stored_lot_holds_and_a_group_round_says_that_a_correction_changes_no_pairing(app, browser):
    event = new_event(8, system="groups", teams=True, boards=4)
    for _ in range(7):
        event = played(paired(event), lambda pairing: "====")
    with app.app_context():
        stored(new_event(3, system="round-robin"))
        event_id = stored(event)
    text = text_of(browser("aster-club").page(f"/organise/{event_id}/rounds/3"))
    assert "A correction here changes the table, but no pairing." in text
    assert "would go through" not in text


def test_the_organiser_pairs_a_play_off_by_clicking_and_the_public_sees_it(app, browser):
    event = new_event(3, system="groups", teams=True, boards=4)
    for _ in range(3):
        event = played(paired(event), lambda pairing: "====")
    with app.app_context():
        event_id = stored(event)
    manager = browser("aster-club")
    assert "so a play-off decides" in text_of(browser().page(f"/events/{event_id}/standings"))
    assert "Pair round 4" in text_of(manager.page(f"/organise/{event_id}/").select_one("#next-step"))
    manager.submit(f"/organise/{event_id}/rounds")
    draft = manager.page(f"/organise/{event_id}/rounds/4")
    assert "Play-off for the title" in [badge.text for badge in draft.select(".badge")]
    assert "PO-" not in text_of(draft)


def test_the_matches_needed_for_a_play_off_can_change_once_it_is_due(app, browser):
    event = new_event(3, system="groups", teams=True, boards=4)
    for _ in range(3):
        event = played(paired(event), lambda pairing: "====")
    with app.app_context():
        event_id = stored(event)
    manager, url = browser("aster-club"), f"/organise/{event_id}/settings"
    manager.submit(url, {manager.page(url).select_one("[name*=play_off_matches]")["name"]: "1"})
    with app.app_context():
        assert event_by_id(event_id).preset.groups.play_off_matches == 1


def test_a_play_off_can_be_paired_by_hand(league):
    event = new_event(3, system="groups", teams=True, boards=4)
    for _ in range(3):
        event = played(paired(event), lambda pairing: "====")
    event_id = stored(event)
    rounds.pair(SYSTEM, event_id, rounds.BY_HAND)
    event = load_event(event_by_id(event_id))
    due = review_round(event, 4).unpaired
    assert [system_of(event.preset).group_of(event, 4, team.id) for team in due] == ["PO-F", "PO-F"]
