"""Each step in a dispute is audited, and mailed to everybody concerned."""

from collections.abc import Mapping
from typing import Any

from interclub.services.actor import Actor
from interclub.services.disputes.grounds import teams_of
from interclub.services.matchday import to_tell
from interclub.services.write import Write
from interclub.store.accounts import User
from interclub.store.disputes import DisputeRow


def tell(
    write: Write,
    row: DisputeRow,
    action: str,
    before: Mapping[str, Any] | None = None,
    after: Mapping[str, Any] | None = None,
) -> None:
    write.audit(row.subject, action, before, after)
    write.mail(_concerned(row), "dispute", dispute=row, action=action, at=write.now)


def _concerned(row: DisputeRow) -> list[User]:
    """Whoever filed it need not be a team's contact."""
    if row.season.archived:
        return []
    teams = row.match.teams if row.match else [row.team] if row.team else teams_of(row.season, row.club_id)
    author = [row.author] if row.author and Actor.of(row.author).acts_for(row.club_id) else []
    return [*to_tell(*teams, rtn=True), *author]
