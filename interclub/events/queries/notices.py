"""What an event's notice holds."""

from typing import Any

from interclub.events.models import EventRow


def notice_values(row: EventRow) -> dict[str, Any]:
    """As plain JSON: the preset's `play`, and the notice's own texts."""
    return row.preset.play.model_dump(mode="json") | {"house_rules": row.house_rules, "federation": row.federation}
