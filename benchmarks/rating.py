"""Times a rating list of 28,000 players and 30,000 games: `python benchmarks/rating.py`."""

import os
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from random import Random
from typing import TypeVar

from interclub.cli.context import database
from interclub.core.actor import SYSTEM
from interclub.events.formats.trf import Colour, Trf, TrfPairing, TrfPlayer, TrfResult
from interclub.people.formats.member_list import ListedMember
from interclub.rating.operations import publishing, starting, uploads
from interclub.rating.queries.next_list import compute_list

T = TypeVar("T")
PLAYERS, TOURNAMENTS, FIELD, ROUNDS = 28_000, 30, 200, 10
START = date(2025, 1, 1)


def timed(label: str, work: Callable[[], T]) -> T:
    began = time.process_time()
    result = work()
    print(f"{label}: {time.process_time() - began:.2f} s of CPU")
    return result


def tournament(rng: Random, number: int) -> Trf:
    def rounds(own: int) -> tuple[TrfPairing, ...]:
        pairs = (((2 * shift + 1 - own) % FIELD, own % 2) for shift in range(ROUNDS))
        sides = ((Colour.WHITE, TrfResult.WIN), (Colour.BLACK, TrfResult.LOSS))
        return tuple(TrfPairing(other + 1, *sides[side]) for other, side in pairs)

    ids = enumerate(rng.sample(range(1, PLAYERS + 1), FIELD))
    players = tuple(TrfPlayer(own + 1, f"Player{id_}", fide_id=id_, rounds=rounds(own)) for own, id_ in ids)
    day = START + timedelta(number)
    return Trf(f"Open {number}", start=day, end=day, players=players)


def main() -> None:
    rng = Random(1)
    members = [
        ListedMember(str(id_), {"last_name": f"Player{id_}", "national_rating": rng.randint(1150, 2500)}, True, 150)
        for id_ in range(1, PLAYERS + 1)
    ]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INTERCLUB_DATA"] = folder
        with database():
            timed("starting list", lambda: starting.start(SYSTEM, START, members))
            timed("uploads", lambda: [uploads.add(SYSTEM, tournament(rng, n), 120) for n in range(TOURNAMENTS)])
            draft = timed("compute", lambda: compute_list(SYSTEM))
            timed("fingerprint", lambda: draft.fingerprint)
            timed("store, under the write lock", lambda: publishing.store(SYSTEM, draft))
            print(f"{len(draft.entries)} players, {len(draft.games)} games")


if __name__ == "__main__":
    main()
