"""Compiling the routes is most of the work of making an application, so the tests do it once."""

from typing import ClassVar

from werkzeug.routing import Rule


class SharedRule(Rule):
    """The first application to have a route compiles it, and lends it to the others. They have the same converters."""

    known: ClassVar = {}

    def get_rules(self, _map):
        options = self.get_empty_kwargs() | {"methods": sorted(self.methods)}
        yield self.known.setdefault((self.rule, repr(options)), self)

    def bind(self, url_map, rebind=False):
        if self.map is None:
            super().bind(url_map)
