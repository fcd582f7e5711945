"""How the kinds of rule files, and the changes to them, read."""

from collections.abc import Mapping
from typing import Any

from interclub.language import lazy_gettext
from interclub.store.revisions import TAKEN_IN
from interclub.store.rule_files import Kind
from interclub.web import history

KINDS = {
    Kind.RULEBOOK: lazy_gettext("Rulebook"),
    Kind.PRESET: lazy_gettext("Event preset"),
    Kind.RATING: lazy_gettext("Rating numbers"),
}
ACTIONS = {
    "rule-file.added": lazy_gettext("File added"),
    "rule-file.replaced": lazy_gettext("File replaced"),
    "rule-file.removed": lazy_gettext("File removed"),
    TAKEN_IN: lazy_gettext("File taken from a server's data folder"),
}


def _describe(values: Mapping[str, Any]) -> dict[str, str]:
    return {str(KINDS[Kind(values["kind"])]): values["name"]}


for _action, _title in ACTIONS.items():
    history.register(_action, _title, _describe)
