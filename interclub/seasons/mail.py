"""Mail about a season."""

from collections.abc import Iterable
from typing import Any

from interclub.core.write import MailReader, Write
from interclub.seasons.models import SeasonRow


def season_mail(write: Write, season: SeasonRow, users: Iterable[MailReader], template: str, /, **context: Any) -> None:
    """An archived season, which a rehearsal is, tells nobody. The template gets `season` too."""
    if not season.archived:
        write.mail(users, template, season=season, **context)
