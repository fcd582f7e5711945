"""Whom a club's opponents contact."""

from collections.abc import Mapping

from interclub.accounts.operations.accounts import set_contact
from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import writing
from interclub.errors import ForbiddenError, NotFoundError, UserError
from interclub.league.entries.queries.contacts import entry_of, possible_contacts, season_of, teams_of
from interclub.seasons.models import SeasonClub


def set_contacts(actor: Actor, club_id: int, contacts: Mapping[int, int | None]) -> None:
    """`contacts` gives an account's id by team id; a team that it leaves out keeps its contact."""
    with writing(actor) as write:
        actor.require_club(club_id, Role.CLUB)
        club = _open_entry(actor, club_id)
        teams = {team.id: team for team in teams_of(club)}
        allowed = {None, *(user.id for user in possible_contacts(club_id))}
        for team_id, user_id in contacts.items():
            if team_id not in teams:
                raise NotFoundError(_("The club has no such team this season."))
            if user_id not in allowed:
                raise UserError(_("The contact of %(team)s needs a role in the club.", team=teams[team_id].name))
            set_contact(write, teams[team_id], user_id)


def _open_entry(actor: Actor, club_id: int) -> SeasonClub:
    club = entry_of(club_id)
    if club is None:
        raise NotFoundError(_("The club does not play this season."))
    if season_of(club).archived and not actor.has(Role.RTN):
        raise ForbiddenError(_("The season is archived: only the {director} can correct it."))
    return club
