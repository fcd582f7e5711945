"""How the steps of the draw read in its history."""

from interclub.language import lazy_gettext
from interclub.web import history

_LABELS = history.labelled(
    seed=lazy_gettext("Seed"),
    series=lazy_gettext("The series"),
    matches=lazy_gettext("Matches"),
    teams=lazy_gettext("Teams created"),
    clubs=lazy_gettext("Clubs added"),
)
history.register("draw-started", lazy_gettext("Draw started"), _LABELS)
history.register("draw-made", lazy_gettext("Draw made"), _LABELS)
history.register("draw-swapped", lazy_gettext("Places swapped"))
history.register("draw-published", lazy_gettext("Fixtures published"), _LABELS)
history.register("grid-uploaded", lazy_gettext("Grid uploaded"), _LABELS)
history.register("grid-accepted", lazy_gettext("Grid accepted"), _LABELS)
