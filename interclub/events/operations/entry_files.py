"""Entering a whole file: every problem is named, and it is stored whole or not at all."""

from collections.abc import Sequence
from dataclasses import replace

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.files.problems import ValidationProblems
from interclub.events.formats.entry_list import ListedEntry
from interclub.events.operations.access import changing
from interclub.events.operations.entries import admit
from interclub.events.queries.entry_files import applicants
from interclub.rules.events.event import EventPlayer


def enter_listed(actor: Actor, event_id: int, listed: Sequence[ListedEntry], file: str, seen: str | None = None) -> int:
    """Returns how many are new. They are judged again, since the event may have changed after the preview."""
    with changing(actor, event_id) as change:
        there = {_mark(one) for one in change.event.players.values()}
        if all(_mark(one.player) in there for one in listed):
            return 0
        found = applicants(change.event, listed, file, ValidationProblems())
        require_confirmed(seen, found)
        admit(change, found)
        return len(listed)


def _mark(player: EventPlayer) -> str | EventPlayer:
    return player.person_id or replace(player, id=0, plays_from=1)
