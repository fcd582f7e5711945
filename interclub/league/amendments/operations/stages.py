"""Taking a season one stage back: reopening its entries, or taking back its fixtures.

`seen` is the fingerprint of the `Amendment`.
"""

from interclub.core import tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.deletion import belonging_to, delete_rows
from interclub.core.language import _
from interclub.core.text import prose
from interclub.core.users import CLUB_ROLES, users_with
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.finance.models import balances
from interclub.league.amendments.operations.amending import difference, form_pools, layout_of, pool_of
from interclub.league.amendments.operations.movements import take_back_movements
from interclub.league.amendments.queries.teams import (
    Amendment,
    DrawFate,
    entry_key,
    match_facts,
    reasons_to_stay_published,
)
from interclub.league.arbiters.operations import release_arbiters
from interclub.league.assessment import reassess
from interclub.league.draw.models import draw_of
from interclub.league.entries.models import entries_of
from interclub.league.entries.operations.closing import rename_in_venues
from interclub.league.entries.operations.fees import charge_entries
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.entries.queries.club import subject
from interclub.league.entries.queries.outlook import DivisionsPreview
from interclub.league.models.matches import MatchRow
from interclub.league.rulings.operations.rulings import require_rtn
from interclub.league.season_setup.queries import setups
from interclub.rules.league.amendment import TeamChange, TeamSeat
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, Stage, TeamRow, club_names, competitions_of, teams_of


def reopen_entries(actor: Actor, season: SeasonRow, reason: str = "", seen: str | None = None) -> None:
    """Entries, lists, venues, wishes and captains stay. The preview's `teams` are those that closing would change."""
    with writing(actor) as write:
        require_rtn(actor, season)
        if season.stage is not Stage.DRAW:
            raise ConflictError(_("Entries can be reopened once they are closed, until the fixtures are published."))
        reason, owed, draw, teams = prose(reason), balances(), draw_of(season), teams_of(season).values()
        amendment = Amendment(draw=DrawFate.LOST if draw.layout else None, club_names=club_names(season))
        allowances = Allowances.load(season, write.now)
        keys = {(team.club_id, team.name): entry_key(allowances, team) for team in teams}
        before = {(one.club_id, keys[one.club_id, one.name]): TeamSeat(one.name, one.series.division) for one in teams}
        rename_in_venues(season, keys)
        for club_id, entry in entries_of(season).items():
            entry.captains = {keys[club_id, one.name]: one.captain_id for one in teams if one.club_id == club_id}
        draw.layout, draw.seed, season.stage = (), None, Stage.ENTRIES
        tasks.cancel(draw.subject)
        uploads.discard(draw.subject)
        delete_rows(write, belonging_to(TeamRow, TeamRow.season_id == season.id))
        form_pools(write, season)
        amendment.movements = take_back_movements(write, season)
        charge_entries(write, season)
        seats = DivisionsPreview.load(season, write.now).seats
        after = {(one.team.club_id, one.request.key): TeamSeat(one.team.name, one.team.division) for one in seats}
        changes = (TeamChange(key[0], before.get(key), after.get(key)) for key in before | after)
        amendment.teams = [change for change in changes if change.before != change.after]
        amendment.owed = difference(owed)
        require_confirmed(seen, amendment)
        _announce(write, season, subject(season), "entries-reopened", {club for club, _key in before}, reason)


def unpublish(actor: Actor, season: SeasonRow, reason: str = "", seen: str | None = None) -> None:
    """Until play begins. The series and pairing numbers stay as the draw, ready to be published again."""
    with writing(actor) as write:
        require_rtn(actor, season)
        for competition in competitions_of(season):
            raise UserError(_("The competition %(name)s rests on it.", name=competition.title))
        if refusal := next(reasons_to_stay_published(season, write.now), None):
            raise UserError(refusal)
        reason = prose(reason)
        require_confirmed(seen, Amendment(unpublished=match_facts(season)))
        db.session.add(draw := draw_of(season))
        draw.layout = layout_of(season)
        release_arbiters(write, MatchRow.season_id == season.id)
        delete_rows(write, belonging_to(MatchRow, MatchRow.season_id == season.id))
        teams = teams_of(season).values()
        for team in teams:
            team.series, team.published_as = pool_of(season, team.series.division), ""
        clubs, season.stage = {team.club_id for team in teams}, Stage.DRAW
        form_pools(write, season)
        for pool in season.series:
            pool.listing = None
            pool.letter, pool.legs, pool.dates = "A", 1, setups.setup_of(season).plan.dates_of(pool.division)
        reassess(write, season)
        _announce(write, season, setups.subject(season), "fixtures-unpublished", clubs, reason)


def _announce(write: Write, season: SeasonRow, about: str, action: str, clubs: set[int], reason: str) -> None:
    """The mail's template is named after the action."""
    write.audit(about, action, after={"reason": reason}, personal=True)
    for club_id in sorted(clubs):
        season_mail(write, season, users_with(CLUB_ROLES, club_id), action, club_id=club_id, reason=reason)
