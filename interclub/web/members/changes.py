"""How the changes to clubs and members read in a history."""

from interclub.language import lazy_gettext
from interclub.services.members.importing import Source, action_of
from interclub.web import history
from interclub.web.members.blueprint import LABELS, OFFICES

ACTIONS = {
    "members.club-added": lazy_gettext("Club added"),
    "members.club-edited": lazy_gettext("Club changed"),
    "members.added": lazy_gettext("Player added"),
    "members.edited": lazy_gettext("Player changed"),
    "members.standing": lazy_gettext("Affiliation or suspension changed"),
    "members.transferred": lazy_gettext("Transferred"),
    "members.listed": lazy_gettext("Changed by an import"),
    action_of(Source.NATIONAL): lazy_gettext("Member list imported"),
    action_of(Source.FIDE): lazy_gettext("FIDE list imported"),
    **{f"members.officer.{office}": title for office, title in OFFICES.items()},
}
for _action, _title in ACTIONS.items():
    history.register(_action, _title, history.labelled(**LABELS))
