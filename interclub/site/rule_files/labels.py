"""The names of the kinds of rule files, and of the changes to them."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import lazy_gettext
from interclub.core.rule_files import RuleFileKind

KINDS = {
    RuleFileKind.RULEBOOK: lazy_gettext("Rulebook"),
    RuleFileKind.PRESET: lazy_gettext("Event preset"),
    RuleFileKind.SELECTION: lazy_gettext("Selection preset"),
    RuleFileKind.RATING: lazy_gettext("Rating numbers"),
}


ACTIONS = {
    "rule-file.added": lazy_gettext("File added"),
    "rule-file.replaced": lazy_gettext("File replaced"),
    "rule-file.removed": lazy_gettext("File removed"),
    # Only in the audit log of a league that began with 0.1.0.
    "rule-file.taken-in": lazy_gettext("File taken from a server's data folder"),
}


def describe(values: Mapping[str, Any]) -> dict[str, str]:
    return {str(KINDS[RuleFileKind(values["kind"])]): values["name"]}
