"""A cached answer equals a fresh one, on a node that knows of the writes only through the database."""

import os

from tests.support.caching import READERS, Asked, cached_addresses

#: How many pages are followed at a time. Each is asked for after every write, and after every move of the clock.
FOLLOWED = int(os.environ.get("STATEFUL_PAGES", 3))
#: These know the topics that they depend on, and so have the most to get wrong.
NARROW = (
    *(f"public.{name}" for name in ("home", "day", "match", "team", "club", "player", "series", "scorers")),
    *(f"federation_api.{name}" for name in ("icseries", "icstandings")),
)


class Followed:
    def __init__(self, node, rng):
        self.node, self.rng, self.pages = node, rng, []

    def compare(self):
        for asked in self.pages:
            self.node.agrees(asked)

    def move_on(self):
        """One page makes room for another."""
        addresses, rng = cached_addresses(self.node.source), self.rng
        del self.pages[:1]
        while len(self.pages) < FOLLOWED:
            endpoint = rng.choice(rng.choice([NARROW, sorted(addresses)]))
            self.pages.append(Asked(rng.choice(addresses[endpoint]), *rng.choice([READERS[0], rng.choice(READERS)])))
            # A login's first page is not the shared one.
            for _time in range(2 if self.pages[-1].account else 1):
                self.node.get(*self.pages[-1])
