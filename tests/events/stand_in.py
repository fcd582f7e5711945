"""A system that pairs down the list and warns of rematches, so that the flow is tested apart from any engine."""

import pytest

from interclub.events.systems import base
from interclub.events.systems.base import ProposedRound, Reasons, System
from interclub.rules.events.event import AbsenceKind, EventNote, Pairing
from interclub.rules.events.table import EventOutcome

REMATCH = "%(first)s and %(second)s have met."


class DownTheList(System):
    absences = (AbsenceKind.NO_POINT,)
    most_entrants = 20

    def while_pairing(self, way):
        """For a test to replace."""

    def pair(self, event, number, way=""):
        self.while_pairing(way)
        ids = [one.id for one in event.present(number)]
        games = [Pairing(*two, self.seat(event, number, *two)) for two in zip(ids[::2], ids[1::2], strict=False)]
        return ProposedRound((*games, Pairing(ids[-1], None)) if len(ids) % 2 else tuple(games))

    def warnings(self, event, number):
        met = [set(pairing.entrants) for one in event.rounds[: number - 1] for pairing in one.pairings]
        games = (one for one in event.rounds[number - 1].pairings if one.second)
        return [EventNote(REMATCH, one.entrants) for one in games if set(one.entrants) in met]

    def reasons(self, event, number):
        return Reasons(("Start",), {one.id: (f"no. {one.number}",) for one in event.entrants})

    def outcome(self, event):
        return EventOutcome(())


@pytest.fixture
def stand_in(monkeypatch):
    one = DownTheList()
    monkeypatch.setattr(base, "_system", lambda name: one)
    return one
