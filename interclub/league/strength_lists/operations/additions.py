"""Adding players to a published list (art. 31.g)."""

from dataclasses import replace

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role, users_with
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.assessment import reassess
from interclub.league.models.lists import DraftLine, awaits_publication
from interclub.league.strength_lists.operations.revisions import store
from interclub.league.strength_lists.queries.checks import require_legal
from interclub.league.strength_lists.queries.club_list import ClubList, only_untimely
from interclub.league.strength_lists.queries.editing import entries_of
from interclub.rules.league.lists import in_order
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow


def add(actor: Actor, season: SeasonRow, club_id: int, line: DraftLine) -> None:
    """The RTN may also do so outside the windows."""
    with writing(actor) as write:
        club_list = ClubList.to_change(actor, season, club_id)
        if club_list.filed is None or not club_list.state.published:
            raise UserError(_("Additions go on a list that the {director} has published."))
        if any(entry.player_id == line.player_id for entry in club_list.filed):
            return
        rules = season.rulebook.lists
        if not rules.adjusts:
            line = replace(line, rating=str(min((entry.adjusted_rating for entry in club_list.filed), default=2) - 1))
        team = line.titular_of if rules.squad == "team" else ""
        (entry,) = entries_of(club_list, [replace(line, listed=True, titular_of=team)])
        entries = in_order([*club_list.filed, replace(entry, added_on=season.rulebook.day_of(write.now))])
        own = (
            problem
            for problem in club_list.problems(entries)
            if problem.player_id == line.player_id or (team and problem.team == team)
        )
        require_legal(club_list, [problem for problem in own if not (actor.has(Role.RTN) and only_untimely(problem))])
        store(write, club_list, entries, "list.added")
        reassess(write, season)
        if not actor.has(Role.RTN):
            season_mail(write, season, users_with([Role.RTN]), "list-added", club=club_list.club.name)


def withdraw(actor: Actor, season: SeasonRow, club_id: int, player_id: str) -> None:
    """Until it is published."""
    with writing(actor) as write:
        club_list = ClubList.to_change(actor, season, club_id)
        entry = next((entry for entry in club_list.filed or () if entry.player_id == player_id), None)
        if entry is None:
            return
        if not awaits_publication(entry):
            raise UserError(_("Only the {director} can take a published player off the list."))
        store(write, club_list, (other for other in club_list.filed or () if other != entry), "list.withdrawn")
        reassess(write, season)
