"""The server's clock, the only one that a deadline or a tariff goes by."""

from datetime import UTC, datetime


def now() -> datetime:
    """Whole seconds, so that "by 12:00" includes all of 12:00:00."""
    return datetime.now(UTC).replace(microsecond=0)
