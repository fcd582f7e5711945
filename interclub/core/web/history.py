"""How the actions in the audit log read. Each feature registers its own."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

#: From the values that an entry holds, before or after, to a text or a moment per label.
Describe = Callable[[Mapping[str, Any]], Mapping[str, str | datetime]]

ACTIONS: dict[str, tuple[str, Describe]] = {}


def labelled(**labels: str) -> Callable[[Mapping[str, Any]], dict[str, str]]:
    return lambda values: {str(labels.get(key, key)): str(value or "") for key, value in values.items()}


def register(action: str, title: str, describe: Describe | None = None) -> None:
    ACTIONS[action] = (title, describe or labelled())
