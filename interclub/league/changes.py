"""The topics of what a Sunday changes, so that a card ends the pages of its match, its series and its players only.

A change to a match's facts, findings or result has the topics of the match and of its series. Whatever decides which
matches there are, or when and where, is a change to the whole table.
"""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import bindparam, select

from interclub.core.database import rows_of
from interclub.core.database.changes import describe, hide_columns, widen_with
from interclub.league.models.matches import CardRow, Fielded, LineupRow, MatchRow, NoticeRow, StepRow
from interclub.league.models.review import ArisingRow, FindingRow
from interclub.league.models.tasks import StakesRow
from interclub.seasons.models import SeasonRow, SeriesRow

_MATCH = "match:"
_SERIES_OF = select(MatchRow.series_id).distinct().where(MatchRow.id.in_(bindparam("ids", expanding=True)))


def of_matches(ids: Iterable[int]) -> Iterable[str]:
    return (f"{_MATCH}{one}" for one in ids)


def of_series(ids: Iterable[int]) -> Iterable[str]:
    """Their tables, their stakes, and every match in them."""
    return (f"series:{one}" for one in ids)


def of_players(ids: Iterable[str | None]) -> Iterable[str]:
    """A card that names them. One that no longer does is a change to a match that they played."""
    return (f"player:{one}" for one in ids if one)


def _fact(row: Any, changed: set[str] | None) -> Iterable[str] | None:
    return None if changed and "match_id" in changed else of_matches([row.match_id])


def _card(row: CardRow, changed: set[str] | None) -> Iterable[str] | None:
    players = (player for board in row.boards for player in board.players)
    return None if changed else (*of_matches([row.match_id]), *of_players(players))


def _match(row: MatchRow, changed: set[str] | None) -> Iterable[str] | None:
    return () if changed == {"reassess_at"} else None


def _series(row: SeriesRow, changed: set[str] | None) -> Iterable[str] | None:
    return of_series([row.id]) if changed == {"standings"} else None


def _with_series(topics: Collection[str]) -> Iterable[str]:
    ids = [int(topic.removeprefix(_MATCH)) for topic in topics if topic.startswith(_MATCH)]
    return of_series(series_id for (series_id,) in rows_of(_SERIES_OF, ids=ids)) if ids else ()


for _model in (StepRow, NoticeRow, LineupRow, FindingRow):
    describe(_model, _fact)
describe(CardRow, _card)
describe(MatchRow, _match)
describe(SeriesRow, _series)
describe(StakesRow, lambda row, _changed: of_series([row.series_id]))
describe(Fielded, lambda row, _changed: of_players([row.person_id]))
# Its effect shows in its finding.
describe(ArisingRow, lambda row, _changed: [f"arising:{row.team_id}"])
hide_columns(SeasonRow, "assessed_at")
widen_with(_with_series)
