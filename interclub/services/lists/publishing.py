"""The RTN publishes the lists (art. 31.e) and their additions (art. 31.g)."""

from dataclasses import dataclass, replace

from sqlalchemy import select

from interclub.rules.league.season import ListEntry
from interclub.services.actor import Actor
from interclub.services.lists.revisions import store, tell
from interclub.services.lists.roll import Roll, subject
from interclub.services.matchday import require_open
from interclub.services.write import writing
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.lists import ListState, awaits_publication, withheld_clubs
from interclub.store.people import current_lists
from interclub.store.seasons import SeasonRow, TeamRow


@dataclass(frozen=True)
class Survey:
    """How far each club is, by id."""

    fielding: set[int]
    filed: dict[int, tuple[ListEntry, ...]]
    unpublished: set[int]
    with_additions: set[int]

    @property
    def missing(self) -> set[int]:
        return self.fielding - self.filed.keys()

    @property
    def waiting(self) -> set[int]:
        return self.unpublished | self.with_additions


def survey(season: SeasonRow) -> Survey:
    filed = current_lists(season.id)
    fielding = set(db.session.scalars(select(TeamRow.club_id).filter_by(season_id=season.id)))
    added = {club_id for club_id, entries in filed.items() if any(map(awaits_publication, entries))}
    return Survey(fielding, filed, withheld_clubs(season.id) & filed.keys(), added)


def publish(actor: Actor, season: SeasonRow, clubs: set[int] | None = None) -> int:
    """All that waits, or only that of `clubs`. It gives the number of lists."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        require_open(actor, season)
        state, today = survey(season), season.rulebook.day_of(write.now)
        chosen = state.waiting if clubs is None else state.waiting & clubs
        for club_id in sorted(chosen):
            if club_id in state.with_additions:
                entries = (replace(e, published_on=today) if awaits_publication(e) else e for e in state.filed[club_id])
                store(write, Roll(season, club_id), entries, "list.published")
            else:
                write.audit(subject(season, club_id), "list.published")
            row = db.session.get_one(ListState, (season.id, club_id))
            row.published, row.draft = True, None
            tell(write, season, club_id, "list-published")
        if chosen:
            write.reassess(season)
        return len(chosen)
