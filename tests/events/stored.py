"""Events in the database of tests/support/league.py."""

from interclub.core.actor import SYSTEM
from interclub.events.operations.creating import store_event
from tests.support.league import ASTER


def stored(event, club_id=ASTER):
    """The id of an event of tests/events/builder.py. Its entrants and players get new ids, in the same order."""
    return store_event(SYSTEM, event, event.preset.system.value, club_id).id
