"""What deleting a season would take away, and why it may have to stay."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, exists, func, select, true

from interclub.core.database import Base, db
from interclub.core.language import _
from interclub.finance.models import BankLineRow, EntryRow, StatementRow
from interclub.league.entries.models import ClubEntry
from interclub.league.entries.queries.allowances import previous_of
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import CardRow, MatchRow
from interclub.league.models.review import RulingRow
from interclub.rules.league.ledger import BY_HAND
from interclub.seasons.models import SeasonRow, TeamRow, all_seasons, every_season


@dataclass(frozen=True)
class Contents:
    """What the RTN confirms."""

    name: str
    entries: int
    teams: int
    lists: int
    matches: int
    cards: int
    rulings: int
    #: By club, the cents that leave its account.
    charged: dict[int, int]


def contents_of(season: SeasonRow) -> Contents:
    sums = select(EntryRow.club_id, func.sum(EntryRow.amount)).filter_by(season_id=season.id).group_by(EntryRow.club_id)
    matches = MatchRow.season_id == season.id
    return Contents(
        season.name,
        _count(ClubEntry, ClubEntry.season_id == season.id),
        _count(TeamRow, TeamRow.season_id == season.id),
        len(current_lists(season.id)),
        _count(MatchRow, matches),
        _count(MatchRow, matches, MatchRow.cards.any()),
        _count(RulingRow, RulingRow.season_id == season.id),
        {club: int(cents) for club, cents in db.session.execute(sums) if cents},
    )


def reasons_to_keep(season: SeasonRow) -> list[str]:
    """What came with an import does not count: its folder still has it. Nor does the play of a rehearsal."""
    return [*(() if season.rehearsal else _played(season)), *_paid(season), *_built_upon(season)]


def _played(season: SeasonRow) -> Iterator[str]:
    def made_here(author: Any) -> ColumnElement[bool]:
        return author.is_not(None) if season.imported_at else true()

    if season.closed_at:
        yield _("It is closed.")
    if _any(MatchRow.season_id == season.id, CardRow.match_id == MatchRow.id, made_here(CardRow.author_id)):
        yield _("Cards have been entered in it.")
    if _any(RulingRow.season_id == season.id, made_here(RulingRow.author_id)):
        yield _("Rulings have been made in it.")


def _paid(season: SeasonRow) -> Iterator[str]:
    def since_import(moment: Any) -> ColumnElement[bool]:
        return moment >= season.imported_at if season.imported_at else true()

    own = EntryRow.season_id == season.id
    banked = _any(own, BankLineRow.entry_id == EntryRow.id)
    if banked or _any(own, EntryRow.kind.in_(BY_HAND), since_import(EntryRow.at)):
        yield _("The treasurer has recorded payments or other entries in it.")
    firsts = select(EntryRow.club_id, func.min(EntryRow.id).label("id")).where(own).group_by(EntryRow.club_id)
    first = firsts.subquery()
    covers = (StatementRow.entry_id == EntryRow.id, EntryRow.club_id == first.c.club_id, EntryRow.id >= first.c.id)
    if _any(*covers, ~own | since_import(StatementRow.issued_at)):
        yield _("A club has had a statement that counts its charges.")


def _built_upon(season: SeasonRow) -> Iterator[str]:
    carried = set(db.session.scalars(select(EntryRow.carried_from).filter_by(season_id=season.id).distinct()))
    entered = set(db.session.scalars(select(ClubEntry.season_id).distinct()))
    published = all_seasons()
    for other in every_season():
        if other.parent_id == season.id:
            yield _("The competition %(name)s rests on it.", name=other.title)
        elif other.name in carried:
            yield _("It holds a part of the ledger of season %(name)s.", name=other.name)
        elif other.id in entered and previous_of(other, published) is season:
            yield _("The entries of season %(name)s rest on its tables.", name=other.name)


def _count(model: type[Base], *conditions: ColumnElement[bool]) -> int:
    return db.session.scalars(select(func.count()).select_from(model).where(*conditions)).one()


def _any(*conditions: ColumnElement[bool]) -> bool:
    return bool(db.session.scalar(select(exists().where(*conditions))))
