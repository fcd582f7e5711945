from dataclasses import replace

from interclub.events.models import event_by_id, load_event
from interclub.rules.events.event import EventBoard, Pairing, Round
from tests.events.builder import new_event, played
from tests.events.stored import stored
from tests.site.routes.who import ANY_ORGANISER, OWN_ORGANISER

TABLE = [
    (ANY_ORGANISER, "organise.index organise.presets organise.create"),
    (OWN_ORGANISER, "organise.event organise.settings organise.finish organise.reopen organise.delete"),
    (OWN_ORGANISER, "organise.arbiters organise.change_arbiter"),
]


def swiss_of_four():
    return swiss_of(4)


def swiss_of(size):
    """Round 1 is played, and round 2 is a draft."""
    top, bottom = list(range(1, size // 2 + 1)), list(range(size // 2 + 1, size + 1))
    first = [pair[::-1] if index % 2 else pair for index, pair in enumerate(zip(top, bottom, strict=True))]
    second = list(zip(bottom[1:] + bottom[:1], top, strict=True))

    def round_of(number, pairs):
        return Round(number, tuple(Pairing(*pair, (EventBoard(pair),)) for pair in pairs), published=number == 1)

    event = new_event(size, system="swiss", rounds=3)
    entrants = tuple(replace(one, number=one.id) for one in event.entrants)
    event = played(replace(event, entrants=entrants, rounds=(round_of(1, first),)), lambda pairing: "1")
    return replace(event, rounds=(*event.rounds, round_of(2, second)))


def arguments():
    event_id = stored(swiss_of_four())
    entrant_id = load_event(event_by_id(event_id)).entrants[0].id
    return {"event_id": event_id, "event_round": 1, "entrant_id": entrant_id, "preset_name": "swiss"}
