"""The RTN publishes the lists (art. 31.e) and their additions (art. 31.g)."""

from collections.abc import Mapping
from dataclasses import replace

from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.league.access import require_open
from interclub.league.assessment import reassess
from interclub.league.models.lists import ListState, awaits_publication
from interclub.league.strength_lists.operations.revisions import store, tell
from interclub.league.strength_lists.queries.club_list import ClubList, subject
from interclub.league.strength_lists.queries.progress import survey
from interclub.seasons.models import SeasonRow


def publish(actor: Actor, season: SeasonRow, seen: Mapping[int, str] | None = None) -> int:
    """Publishes all of the lists whose fingerprints `seen` has by club, or none of them; without it, all that wait.

    It gives the number of lists.
    """
    with writing(actor) as write:
        actor.require(Role.RTN)
        require_open(actor, season)
        state, today = survey(season), season.rulebook.day_of(write.now)
        chosen = state.waiting if seen is None else state.waiting & seen.keys()
        for club_id in chosen:
            message = _(
                "A list changed after you opened the page, so nothing is published. Check it, and tick it again."
            )
            require_confirmed(seen[club_id] if seen else None, state.filed[club_id], message)
        for club_id in sorted(chosen):
            if club_id in state.with_additions:
                entries = (replace(e, published_on=today) if awaits_publication(e) else e for e in state.filed[club_id])
                store(write, ClubList(season, club_id), entries, "list.published")
            else:
                write.audit(subject(season, club_id), "list.published")
            row = db.session.get_one(ListState, (season.id, club_id))
            row.published, row.draft = True, None
            tell(write, season, club_id, "list-published")
        if chosen:
            reassess(write, season)
        return len(chosen)
