"""A league and an event go through every kind of write, in random order and with the clock moving.

`STATEFUL_SEEDS=100-199 pytest tests/stateful` tries other seeds, and `STATEFUL_STEPS` makes each run longer.
"""

import os
from datetime import timedelta
from random import Random

import pytest

from interclub.core import clock
from interclub.errors import UserError
from tests.stateful import invariants, steps
from tests.stateful.cached import Followed
from tests.stateful.world import Matter, State, World
from tests.support import surfaces
from tests.support.caching import caching_node
from tests.support.league import brussels

FIRST, _, LAST = os.environ.get("STATEFUL_SEEDS", "0-2").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)
STEPS = int(os.environ.get("STATEFUL_STEPS", 150))
#: A run lasts about this long, however many steps it has: past the last round, and the time to answer and to appeal.
LENGTH = timedelta(days=60)
#: The rest are opened at the end.
PAGES_PER_STEP = 2
#: For each match whose state a step has changed. At the end, each surface is asked about each match.
SURFACES_PER_CHANGE = int(os.environ.get("STATEFUL_SURFACES", 2))


def take(world, step, last_look):
    """A step that is refused must leave everything in order too."""
    if clock.now() > last_look:
        world.let_time_pass(last_look)
    matter = None
    try:
        matter = step(world)
    except UserError as error:
        world.log[-1] += f": {error}"
    else:
        world.done[step] += 1
    before, world.state = world.state, State.read()
    if world.state.as_of == clock.now():
        world.note_findings(world.state.findings.values(), clock.now())
    for invariant in invariants.AFTER_A_WRITE:
        invariant(world, before, world.state, matter or Matter())


@pytest.fixture
def node(app):
    with caching_node(app) as node:
        yield node


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_wrong_leaked_or_lost_after_any_sequence_of_writes(app, node, at, tmp_path, printed_as_text, seed):
    world, moment = World(app, Random(seed), tmp_path), brussels("2026-09-25T20:00")
    # Apart, so that looking at more surfaces leaves the steps as they are.
    looks = Random(seed)
    followed = Followed(node, Random(seed))
    with app.app_context():
        steps.begin(world)
        expected = surfaces.expectations()
    try:
        for step in world.rng.choices(list(steps.WEIGHTS), list(steps.WEIGHTS.values()), k=STEPS):
            last_look = clock.now()
            moment += timedelta(
                minutes=LENGTH / STEPS * world.rng.choice([0, 0, 0.1, 0.9, 1, 4]) // timedelta(minutes=1)
            )
            at(moment.replace(tzinfo=None).isoformat())
            world.log.append(f"{len(world.log)} {moment:%a %d %b %H:%M} {step.__name__}")
            followed.compare()
            with app.app_context():
                take(world, step, last_look)
                pages = invariants.public_pages(world)
                before, expected = expected, surfaces.expectations()
            followed.compare()
            followed.move_on()
            for match in expected.values():
                if match != before.get(match.id):
                    surfaces.all_agree(app, [match], looks.sample(surfaces.SURFACES, SURFACES_PER_CHANGE))
            invariants.nothing_private_is_public(world, dict(world.rng.sample(list(pages.items()), PAGES_PER_STEP)))
        invariants.nothing_private_is_public(world, pages)
        surfaces.all_agree(app, expected.values())
    finally:
        print("\n".join(world.log))
    assert node.compared > STEPS / 2
    assert len(world.done) > len(steps.WEIGHTS) / 2
