"""Opening a call, changing its settings, finishing it, and deleting it."""

from collections.abc import Sequence
from datetime import date
from secrets import token_hex
from typing import Any

from sqlalchemy import delete, select

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.text import line, prose
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.finance.operations import bills
from interclub.finance.operations.ledger import MAX_AMOUNT
from interclub.rules.selections.call import CallBudget, CandidateKey, InvitationState, usual_dates
from interclub.rules.selections.settings import MAX_PLACES
from interclub.selections.models import CallApplicationRow, CallRow, CandidateRow
from interclub.selections.operations.access import CallWrite, Values, changing, checked_day
from interclub.selections.queries import sources
from interclub.selections.queries.calls import require_officer
from interclub.selections.queries.overview import why_unfinished
from interclub.selections.queries.presets import checked_preset, load_call_preset

DATES = ("starts_on", "apply_by", "nominate_by", "confirm_by")


def open_call(actor: Actor, preset_name: str, name: str, starts_on: date) -> int:
    """Its deadlines are the preset's. Asking twice for the same call gives the one that is there."""
    require_officer(actor)
    preset, name = load_call_preset(preset_name), _checked_name(name)
    with writing(actor) as write:
        if twin := db.session.scalar(select(CallRow.id).filter_by(name=name, starts_on=checked_day(starts_on))):
            return twin
        events = sources.events_of(preset, starts_on, sources.championships())
        ended = max((one.dates[-1] for own in events.values() for one in own), default=None)
        row = CallRow(name=name, preset=preset, starts_on=starts_on, seed=token_hex(16), officer_id=actor.user_id)
        row.apply_by, row.nominate_by, row.confirm_by = usual_dates(preset, starts_on, ended)
        db.session.add(row)
        db.session.flush()
        CallWrite(write, row).audit("opened", after={key: getattr(row, key) for key in ("name", *DATES)})
        return row.id


def _checked_name(text: str) -> str:
    if name := line(text):
        return name
    raise UserError(_("Give the selection a name."))


def settings_of(row: CallRow) -> dict[str, Any]:
    """What `change_call` can set."""
    return {key: getattr(row, key) for key in ("name", *DATES, "terms", "captain", "escort")} | {
        "places": row.preset.places,
        "boards": row.preset.boards,
        "quotas": {one.key: one.places for one in row.preset.criteria if one.places is not None},
        "sources": {key: list(ids) for key, ids in row.sources},
        "amounts": dict(row.budget.amounts),
        "limit": row.budget.limit,
        "lodgings": row.budget.lodgings,
    }


def change_call(actor: Actor, call_id: int, values: Values, seen: str | None = None) -> None:
    """`values` are some of `settings_of`, and `seen` is the fingerprint of all of those as the form was opened."""
    with changing(actor, call_id) as change:
        row, before = change.row, settings_of(change.row)
        require_confirmed(
            seen, before, _("Somebody else has changed these settings meanwhile. Save again to replace theirs.")
        )
        held = sum(one.state.holds_place for one in change.loaded.proposal.selected)
        new = before | dict(values)
        if new["places"] is not None and 0 < new["places"] < held:
            raise UserError(_("%(number)s invitations stand, so there cannot be fewer places.", number=held))
        if prose(new["terms"]) != row.terms and row.preset.confirming.terms and change.loaded.proposal.confirmed:
            raise UserError(_("The terms have been accepted. Clear those invitations first, and send them again."))
        _set_dates(row, new)
        _set_places(row, new)
        _set_budget(row, new)
        known = {one.id for one in sources.choices(row)} if new["sources"] != before["sources"] else None
        row.sources = tuple(
            (one.key, tuple(sorted(number for number in new["sources"][one.key] if known is None or number in known)))
            for one in sources.readers(row.preset)
            if one.key in new["sources"]
        )
        row.name, row.terms = _checked_name(new["name"]), prose(new["terms"])
        row.captain, row.escort = line(new["captain"]), line(new["escort"])
        change.audit_changes("changed", before, settings_of(row))


def _set_dates(row: CallRow, new: Values) -> None:
    days = [checked_day(new[key]) for key in DATES if new[key]]
    if not all(new[key] for key in DATES[:3]):
        raise UserError(_("Give a date."))
    if max(days) > new["starts_on"]:
        raise UserError(_("No deadline can be later than the first day."))
    for key in DATES:
        setattr(row, key, new[key])


def _set_places(row: CallRow, new: Values) -> None:
    values = row.preset.model_dump(mode="json") | {"places": new["places"], "boards": new["boards"]}
    for criterion in (one for one in values["criteria"] if one["places"] is not None):
        criterion["places"] = new["quotas"].get(criterion["key"], criterion["places"])
    row.preset = checked_preset(values, row.name)


def _set_budget(row: CallRow, new: Values) -> None:
    amounts = tuple((one.key, new["amounts"][one.key]) for one in row.preset.costs if one.key in new["amounts"])
    cents = [amount for _key, amount in amounts]
    if not all(0 <= one <= MAX_AMOUNT for one in (*cents, sum(cents), new["limit"] or 0)):
        raise UserError(_("The amounts must be zero or more, and together less than ten million."))
    if not 0 <= new["lodgings"] <= MAX_PLACES:
        raise UserError(_("There can be 0 to %(most)s free stays.", most=MAX_PLACES))
    row.budget = CallBudget(amounts, new["limit"], new["lodgings"])


def order_boards(actor: Actor, call_id: int, keys: Sequence[CandidateKey]) -> None:
    """The captain's order (art. 41.c), also of a finished selection. With no keys, the ratings decide again."""
    with changing(actor, call_id, finished_too=True) as change:
        names = {one.key: one.name for one in change.loaded.lineup}
        if keys and sorted(keys) != sorted(names):
            raise UserError(_("Put each player who has confirmed on one board."))
        if tuple(keys) != change.row.board_order:
            change.row.board_order = tuple(keys)
            change.audit(
                "changed", {"order": ", ".join(names.values())}, {"order": ", ".join(names[one] for one in keys)}
            )


def finish(actor: Actor, call_id: int, seen: str | None = None) -> None:
    """Publishes the list (art. 20.f), and tells those who are not on it why. `seen` is of the keys of the lineup."""
    with changing(actor, call_id, finished_too=True) as change:
        if change.row.finished_at:
            return
        loaded = change.loaded
        if cause := why_unfinished(loaded):
            raise UserError(cause)
        require_confirmed(seen, [one.key for one in loaded.lineup])
        change.row.finished_at = change.write.now
        # Championships that are entered later must not change what it rests on.
        change.row.sources = tuple(
            (key, tuple(sorted(one.id for one in own))) for key, own in loaded.events.items() if own
        )
        change.audit("finished", after={"order": ", ".join(one.name for one in loaded.lineup)})
        for key, candidate in loaded.rows.items():
            verdict = loaded.verdict(key)
            # Not at the lapse itself: a later bank file may still show a payment that was in time.
            if candidate.bill and verdict.state is InvitationState.LAPSED:
                bills.set_amount(change.write, candidate.bill, 0)
            if verdict.has_place or (verdict.state is InvitationState.NONE and verdict.grounds):
                is_sent = loaded.proposal.is_team_complete
                change.tell(candidate, "selection-result", verdict=verdict, is_sent=is_sent)


def reopen(actor: Actor, call_id: int) -> None:
    with changing(actor, call_id, finished_too=True) as change:
        if change.row.finished_at:
            change.row.finished_at = None
            change.audit("reopened")


def delete_call(actor: Actor, call_id: int) -> None:
    with changing(actor, call_id) as change:
        if any(one.state.holds_place for one in change.loaded.proposal.selected):
            raise UserError(_("Invitations stand. Clear them first, so that those invited are told."))
        if any(one.bill and one.bill.left for one in change.loaded.rows.values()):
            raise UserError(
                _("Costs are still asked of somebody whose invitation lapsed. Clear that invitation first.")
            )
        change.audit("deleted", before={"name": change.row.name})
        for model in (CallApplicationRow, CandidateRow):
            db.session.execute(delete(model).where(model.call_id == call_id))
        db.session.delete(change.row)
