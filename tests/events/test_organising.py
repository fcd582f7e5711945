import json
from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy.event import listen, remove

from interclub.accounts.operations.accounts import add_user, remove_role
from interclub.core import clock
from interclub.core.actor import SYSTEM, Actor
from interclub.core.database import db
from interclub.core.models import changes_to
from interclub.core.rule_files import RuleFileKind, RuleFileRow
from interclub.core.users import Role
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations.configuring import configure
from interclub.events.operations.creating import create_event
from interclub.events.operations.entrants import edit_player
from interclub.events.operations.finishing import delete_event, finish, reopen
from interclub.events.queries.dates import checked_dates, spread
from interclub.events.queries.presets import installed, load_preset, offers
from interclub.events.queries.progress import EventStep, EventTask, next_step, own_events
from interclub.events.systems.base import system_of
from interclub.league.entries.queries.contacts import possible_contacts
from interclub.people.models.people import ERASED
from interclub.rating.queries.tournaments import TournamentState, tournaments
from interclub.rules.common.results import Result
from interclub.rules.events.event import Absence, AbsenceKind, EventBoard, EventNote, Pairing, Round
from interclub.rules.events.rated import rated_boards
from interclub.site.privacy.operations import erasing, exporting
from interclub.site.privacy.queries import subjects
from tests.events.builder import new_event, played
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of_four
from tests.support.league import ASTER, BIRCH, player, user
from tests.support.pages import text_of

DAY = date(2026, 10, 6)


def after_round_one(**settings):
    """1 beat 3 and 4 beat 2. All but 4 are members."""
    event = swiss_of_four().after(1)
    members = [
        replace(one, players=(replace(one.players[0], person_id=player(ASTER, one.id)),)) for one in event.entrants[:3]
    ]
    return replace(event, entrants=(*members, event.entrants[3]), preset=event.preset.model_copy(update=settings))


def set_up(event_id, dates=None, **settings):
    row = event_by_id(event_id)
    configure(SYSTEM, event_id, name=row.name, place="", dates=dates or row.dates, settings=settings)


def test_weekly_rounds_step_over_skipped_days():
    assert spread(DAY, 3, 7, {date(2026, 10, 13)}) == (DAY, date(2026, 10, 20), date(2026, 10, 27))
    assert spread(DAY, 2, 1) == (DAY, date(2026, 10, 7))
    assert spread(DAY, 9, 0) == (DAY,)


def test_a_skipped_day_on_which_no_round_falls_is_refused():
    with pytest.raises(UserError, match="2026-10-14"):
        spread(DAY, 3, 7, {date(2026, 10, 14)})


@pytest.mark.parametrize(
    ("dates", "cause"), [([], "first round"), ([DAY, date(2026, 10, 5)], "Round 2"), ([date(26, 1, 1)], "year")]
)
def test_dates_must_be_plausible_and_in_order(dates, cause):
    with pytest.raises(UserError, match=cause):
        checked_dates(dates, 5)


def test_there_is_always_one_next_step():
    draft = swiss_of_four()
    published = replace(draft, rounds=(draft.rounds[0], replace(draft.rounds[1], published=True)))
    assert next_step(new_event(1, system="swiss")) == EventStep(EventTask.ENTER)
    assert next_step(draft.after(1)) == EventStep(EventTask.PAIR, 2)
    assert next_step(draft) == EventStep(EventTask.PUBLISH, 2)
    assert next_step(published) == EventStep(EventTask.RESULTS, 2)
    assert next_step(after_round_one(rounds=1)) == EventStep(EventTask.FINISH)


def test_forfeits_are_not_rated():
    event = after_round_one(rated=True)
    assert len(list(rated_boards(event, system_of(event.preset).rated_rounds(event)))) == 1
    forfeited = played(event, lambda pairing: "+")
    assert not list(rated_boards(forfeited, system_of(event.preset).rated_rounds(forfeited)))


def test_all_seven_presets_are_offered_with_a_line_on_their_use():
    good = {one.name for one in offers() if one.preset and one.summary}
    assert good >= {"swiss", "round-robin", "youth", "schools", "youth-interclubs-u20", "keizer", "bughouse"}
    assert good == set(installed())


def test_a_leagues_own_preset_is_offered_and_a_faulty_one_is_refused_by_key(league):
    def store(text):
        """Unchecked, as a file that a later version finds invalid."""
        db.session.add(RuleFileRow(kind=RuleFileKind.PRESET, name="own", text=text, at=clock.now()))
        db.session.commit()

    problems = {
        "round = 5": "round: is not a setting; did you mean `rounds`",
        "rounds = 0": "rounds: must be 1 or more",
        "rounds = true": "rounds: must be a whole number",
        'tie_breaks = ["luck"]': "tie_breaks: has luck",
        'pace = "blitz"\nrated = true': "rated: must be off",
        "[honours]\ngirl = true": "honours.girl: .*`girls`",
        "teams = true": "teams: must be false",
        "boards = 4": "boards: must be 1 at most",
        "rounds =": "cannot be read",
    }
    for text, problem in problems.items():
        store(f'system = "swiss"\n{text}')
        with pytest.raises(UserError, match=problem):
            load_preset("own")
    assert [one.name for one in offers() if one.problem] == ["own"]
    store('title = "Summer"\nsystem = "swiss"\nrounds = 4')
    assert [(one.title, one.preset.rounds) for one in offers() if one.name == "own"] == [("Summer", 4)]


def test_storing_gives_new_ids_everywhere(league):
    stored(new_event(5, system="swiss"))
    event = new_event(2, system="schools", teams=True, boards=2)
    first = replace(event.entrants[0], earlier_orders=((1, (102, 101)),))
    one = Round(1, (Pairing(2, 1, (EventBoard((201, 102), Result.DRAW),)),), True, (EventNote("%(first)s", (2,)),))
    event = replace(event, entrants=(first, event.entrants[1]), rounds=(one,))
    back = load_event(event_by_id(stored(replace(event, absences=(Absence(2, 2, AbsenceKind.NO_POINT),)))))
    [pairing], team = back.rounds[0].pairings, back.entrants[1].id
    assert pairing.first == back.absences[0].entrant == back.rounds[0].notes[0].entrants[0] == team != 2
    assert [back.players[key].last_name for key in pairing.boards[0].players] == ["Player201", "Player102"]
    assert back.entrants[0].order_in(1)[0].last_name == "Player102"


def test_a_clubs_organiser_runs_that_clubs_events_and_nothing_else(league):
    manager = Actor.of(user("aster-club"))
    account = add_user(manager, "aster-captain@example.org", Role.ORGANISER, ASTER)
    remove_role(manager, account.id, account.grants[0].id)
    organiser = Actor.of(account)
    own = create_event(organiser, "swiss", "Open", [DAY], ASTER)
    assert create_event(organiser, "swiss", "Open", [DAY], ASTER).id == own.id
    for other in (BIRCH, None):
        create_event(SYSTEM, "swiss", "Open", [DAY], other)
        with pytest.raises(ForbiddenError):
            create_event(organiser, "swiss", "Open", [DAY], other)
        with pytest.raises(ForbiddenError):
            add_user(manager, "other@example.org", Role.ORGANISER, other)
    with pytest.raises(ForbiddenError):
        add_user(Actor.of(user("rtn")), "other@example.org", Role.ORGANISER)
    assert db.session.scalars(own_events(organiser)).all() == [own]
    assert not organiser.acts_for(ASTER)
    assert account not in possible_contacts(ASTER)


def test_what_a_paired_round_rests_on_cannot_change(league):
    event_id = stored(swiss_of_four())
    for changes, cause in (
        ({"seeding": "fide"}, "seeding: cannot change"),
        ({"rounds": 1}, "rounds: must be 2 or more"),
        ({"pace": "rapid", "rated": True}, "never rated"),
        ({"system": "keizer"}, "system: is not a setting"),
        ({"dates": [DAY]}, "Round 1 has results"),
    ):
        with pytest.raises(UserError, match=cause):
            set_up(event_id, **changes)
    set_up(event_id, rounds=2, rated=True)
    row = event_by_id(event_id)
    assert (row.preset.rounds, row.preset.rated, len(row.dates)) == (2, True, 2)


def test_finishing_needs_every_result_and_a_confirmation_if_early(league):
    draft = swiss_of_four()
    unplayed = replace(draft, rounds=(draft.rounds[0], replace(draft.rounds[1], published=True)))
    for event, cause in ((draft.after(0), "No round"), (draft, "draft"), (unplayed, "round 2 are missing")):
        with pytest.raises(UserError, match=cause):
            finish(SYSTEM, stored(event), early=True)
    event_id = stored(draft.after(1))
    with pytest.raises(UserError, match="ends early"):
        finish(SYSTEM, event_id)
    with pytest.raises(ConflictError):
        finish(SYSTEM, event_id, early=True, seen="another outcome")
    for _tap in range(2):
        finish(SYSTEM, event_id, early=True)
    assert [line.values[0] for line in event_by_id(event_id).outcome.tables[0].lines] == [1, 1, 0, 0]
    assert [one.action for one in changes_to(f"event:{event_id}")].count("event.finished") == 1


def counting():
    return [game for one in tournaments(date(2026, 7, 1)) if one.state is TournamentState.COUNTS for game in one.games]


def test_games_between_members_are_rated_while_the_event_is_finished(league):
    event_id = stored(after_round_one(rated=True), None)
    finish(SYSTEM, stored(after_round_one()), early=True)
    assert not counting()
    finish(SYSTEM, event_id, early=True)
    [game] = counting()
    assert (game.day, game.players, game.halves) == (date(2026, 9, 8), (player(ASTER, 1), player(ASTER, 3)), (2, 0))
    with pytest.raises(UserError, match="reason"):
        reopen(SYSTEM, event_id, " ")
    reopen(SYSTEM, event_id, "A wrong result")
    assert not counting()
    finish(SYSTEM, event_id, early=True)
    assert counting() == [game]


def test_the_games_of_three_rated_events_take_as_many_queries_as_those_of_one(league):
    counts, seen = [], []
    listener = (db.engine, "before_cursor_execute", lambda *_: seen.append(1))
    for events in (1, 2, 3):
        finish(SYSTEM, stored(after_round_one(rated=True), None), early=True)
        seen.clear()
        listen(*listener)
        games = counting()
        remove(*listener)
        assert len(games) == len({game.group for game in games}) == events
        counts.append(len(seen))
    assert len(set(counts)) == 1


def test_only_an_event_with_no_published_round_is_deleted_and_its_id_is_not_used_again(league):
    event = swiss_of_four()
    with pytest.raises(UserError, match="published"):
        delete_event(SYSTEM, stored(event))
    draft = (replace(event.rounds[1], number=1),)
    gone = stored(replace(event, rounds=draft, absences=(Absence(1, 2, AbsenceKind.NO_POINT),)))
    delete_event(SYSTEM, gone)
    assert len(db.session.scalars(own_events(SYSTEM)).all()) == 1
    assert stored(event) > gone


def test_export_and_erasure_cover_members_and_guests_and_leave_the_outcome(league):
    event_id = stored(after_round_one())
    finish(SYSTEM, event_id, early=True)
    outcome = event_by_id(event_id).outcome
    [guest] = subjects.find(SYSTEM, "Ann Player004")
    for key in (player(ASTER, 1), guest.key):
        [entry] = json.loads(exporting.export(SYSTEM, key))["events"]
        assert entry["games"] == [{"round": 1, "side": "home", "board": 1, "result": "1-0"}]
        erasing.erase(SYSTEM, key)
    row = event_by_id(event_id)
    assert [one.name for one in load_event(row).entrants] == [ERASED, "Ann Player002", "Ann Player003", ERASED]
    assert row.outcome == outcome


def test_erasing_a_guest_clears_their_earlier_details_from_the_history(league):
    event_id = stored(after_round_one())
    [guest] = subjects.find(SYSTEM, "Ann Player004")
    edit_player(SYSTEM, event_id, guest.guest.id, birth_year=1987)
    edit_player(SYSTEM, event_id, guest.guest.id, last_name="Renamed")
    erasing.erase(SYSTEM, guest.key)
    edits = [one for one in changes_to(f"event:{event_id}") if one.action == "event.player-edited"]
    assert [one.personal for one in edits] == [None, None]


def test_a_manager_creates_sets_up_and_deletes_an_event(app, browser):
    client = browser("aster-club")
    values = {"name": "Autumn", "rounds": "3", "first_day": "2026-10-06", "days_apart": "7", "skipped": "13/10/2026"}
    made = client.submit("/organise/new/swiss", values)
    assert "Add entrants" in text_of(made)
    url = made.request.path
    refused = client.submit(f"{url}settings", {"set-rounds": "many"})
    assert "Number of rounds: must be a whole number." in text_of(refused)
    assert 'value="many"' in refused.text
    client.submit(f"{url}settings", {"set-seeding": "fide", "set-honours.veterans": "65, 50", "day-3": ""})
    with app.app_context():
        [row] = db.session.scalars(own_events(SYSTEM))
        assert (row.club_id, row.dates, row.preset.honours.veterans) == (ASTER, (DAY, date(2026, 10, 20)), (50, 65))
    assert "The FIDE rating" in text_of(client.page(url).select_one("details"))
    assert "There is no event yet" in text_of(client.submit(f"{url}delete"))


def test_saving_any_systems_settings_as_they_stand_changes_nothing(app, browser):
    with app.app_context():
        names = {one.preset.system: one.name for one in offers()}.values()
        ids = [create_event(SYSTEM, name, name, [DAY]).id for name in names]
    client = browser("organiser")
    for event_id in ids:
        assert "The settings are saved." in text_of(client.submit(f"/organise/{event_id}/settings"))
    with app.app_context():
        assert {event_by_id(event_id).revision for event_id in ids} == {0}


def test_an_organiser_finishes_early_and_reopens(app, browser):
    with app.app_context():
        url = f"/organise/{stored(after_round_one())}/"
    client = browser("organiser")
    assert "The settings are saved." in text_of(client.submit(f"{url}settings", {"day-3": "2026-12-01"}))
    assert "Confirm that the event ends early" in text_of(client.submit(f"{url}finish"))
    assert "See the final standings" in text_of(client.submit(f"{url}finish", {"early": "y"}))
    reopened = text_of(client.submit(f"{url}reopen", {"reason": "One more evening"}))
    assert "Pair round 2" in reopened
    assert "One more evening" in reopened
