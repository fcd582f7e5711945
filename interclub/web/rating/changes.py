"""How the changes to the national rating read in its history."""

from interclub.language import lazy_gettext
from interclub.web import history

LABELS = {
    "day": lazy_gettext("Date"),
    "games": lazy_gettext("Games"),
    "players": lazy_gettext("Players"),
    "player": lazy_gettext("Player"),
    "season": lazy_gettext("Season"),
}
ACTIONS = {
    "rating.started": lazy_gettext("Starting list set"),
    "rating.published": lazy_gettext("Rating list published"),
    "rating.uploaded": lazy_gettext("Tournament added"),
    "rating.matched": lazy_gettext("Players matched"),
    "rating.withdrawn": lazy_gettext("Tournament withdrawn"),
    "rating.basis": lazy_gettext("Choice between the national and the FIDE rating changed"),
    "rating.taken-over": lazy_gettext("Ratings given to a season"),
}
for _action, _title in ACTIONS.items():
    history.register(_action, _title, history.labelled(**LABELS))
