"""Steps that run a selection: any of its writes, in any order. And the papers of a school's team."""

from contextlib import suppress
from datetime import timedelta
from io import BytesIO

from PIL import Image
from sqlalchemy import select

from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.models import EventRow, event_by_id, load_event
from interclub.events.operations import entries, team_lists
from interclub.events.operations.creating import create_event
from interclub.rules.events.event import EventPlayer
from interclub.rules.selections.call import BoardDecision
from interclub.selections.models import CallApplicationRow, CallRow
from interclub.selections.operations import applications, calls, candidates, entering, invitations
from tests.stateful.world import today
from tests.support.league import ASTER, BIRCH, actor, player
from tests.support.selections import loaded


def _call(world):
    found = db.session.scalars(select(CallRow.id)).all()
    if found and world.rng.random() < 0.9:
        return world.rng.choice(found)
    preset = world.rng.choice(("experts", "national-teams", "youth"))
    call_id = calls.open_call(actor("rtn"), preset, f"Call {len(world.log)}", today() + timedelta(60))
    dates = dict.fromkeys(("apply_by", "nominate_by"), today() + timedelta(2))
    calls.change_call(actor("rtn"), call_id, dates | {"places": 4, "terms": "None.", "amounts": {"flight": 5000}})
    return call_id


def run_a_selection(world):
    rng, rtn, call_id = world.rng, actor("rtn"), _call(world)
    number = player(rng.choice((ASTER, BIRCH)), rng.randint(1, 3))
    is_finished = loaded(call_id).row.finished_at
    if is_finished:
        if rng.random() < 0.5 and loaded(call_id).row.preset.event:
            entering.enter(rtn, call_id)
        calls.reopen(rtn, call_id)
    key = candidates.add_candidate(rtn, call_id, number, "applicants", motivation="Keen.")
    if rng.random() < 0.7:
        candidates.set_exception(rtn, call_id, key, "Please.", BoardDecision.PLACE, "Merit.")
        candidates.set_details(rtn, call_id, key, {"email": f"p{number}@example.org", "photo_elsewhere": True})
    invitations.invite(rtn, call_id)
    token = loaded(call_id).rows[key].token

    def apply():
        applications.apply(call_id, number, f"p{number}@example.org", "Keen.")
        applications.confirm_application(db.session.scalars(select(CallApplicationRow.token)).all()[-1])

    def send_photo():
        Image.new("RGB", (16, 20)).save(photo := BytesIO(), "PNG")
        invitations.send_photo(token, photo.getvalue())

    steps = (
        send_photo,
        apply,
        invitations.report_lapses,
        lambda: applications.withdraw_application(token),
        lambda: invitations.reply(token, accepts=True, agrees=True),
        lambda: invitations.reply(token, accepts=False),
        lambda: invitations.record_reply(rtn, call_id, key, accepts=True),
        lambda: invitations.extend(rtn, call_id, key, today() + timedelta(rng.randint(0, 5))),
        lambda: invitations.take_back(rtn, call_id, key),
        lambda: candidates.withdraw_claim(rtn, call_id, key, nomination=False),
        lambda: calls.order_boards(rtn, call_id, [one.key for one in reversed(loaded(call_id).lineup)]),
        lambda: calls.finish(rtn, call_id),
    )
    for step in rng.sample(steps, 3):
        with suppress(UserError):
            step()
        _check(loaded(call_id))
    if rng.random() < 0.1:
        for own in list(loaded(call_id).rows):
            invitations.take_back(rtn, call_id, own)
        calls.delete_call(rtn, call_id)


def _check(call):
    """No call is overfull, nobody is left without a reason, and nothing is asked of somebody who has said no."""
    assert len(call.proposal.selected) <= call.row.preset.places
    assert all(one.grounds or one.warnings for one in call.proposal.by_key.values())
    assert not any(one.state.holds_place for one in call.proposal.others)
    assert not any(row.bill.left for row in call.rows.values() if row.bill and row.reply != "accepted")


def certify_a_school(world):
    """Whatever is saved or refused, each pupil is of the team's school or of the one that is linked to it."""
    rng, rtn = world.rng, actor("rtn")
    event_id = db.session.scalar(select(EventRow.id).filter_by(preset_name="schools"))
    event_id = event_id or create_event(rtn, "schools", "Schools final", [today() + timedelta(90)]).id
    school = f"School {len(world.log)}"
    team_id = entries.enter_team(rtn, event_id, school, [EventPlayer(0, "Pupil", club=school)])
    saved = (False, "")
    for number in range(3):
        sent = (rng.random() < 0.5, rng.choice(("", "Primary", "Nursery")))
        with suppress(UserError):
            team_lists.set_school(rtn, event_id, team_id, certified=sent[0], linked_school=sent[1])
            saved = sent
        with suppress(UserError):
            entries.enter_guest(rtn, event_id, EventPlayer(0, f"Small{number}", school, club="Primary"), team_id)
        team = load_event(event_by_id(event_id)).by_id[team_id]
        assert (team.certified, team.linked_school) == saved
        assert {one.club for one in team.players} <= {school, team.linked_school}


WEIGHTS = {run_a_selection: 2, certify_a_school: 1}
