"""What a club wishes of the draw: two of its teams at home together, or in turn."""

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.entries.models import WishRow, wish_rows
from interclub.league.entries.queries.club import managed_club, require_before_draw, subject, team_labels
from interclub.rules.league.site import Wish
from interclub.seasons.models import SeasonRow


def add_wish(actor: Actor, season: SeasonRow, club_id: int, wish: Wish) -> None:
    """It replaces an earlier wish for the same two teams."""
    with writing(actor) as write:
        managed_club(actor, season, club_id)
        require_before_draw(season)
        if len(set(wish.teams) & team_labels(season, club_id).keys()) != 2:
            raise UserError(_("Choose two different teams of the club."))
        row = next((row for row in wish_rows(season, club_id) if set(row.teams) == set(wish.teams)), None)
        if row and row.kind is wish.kind:
            return
        before = _particulars(season, row) if row else None
        row = row or WishRow(season_id=season.id, club_id=club_id, teams=wish.teams)
        row.kind = wish.kind
        db.session.add(row)
        write.audit(subject(season, club_id), "wish-saved", before, _particulars(season, row))


def remove_wish(actor: Actor, season: SeasonRow, club_id: int, wish_id: int) -> None:
    with writing(actor) as write:
        managed_club(actor, season, club_id)
        require_before_draw(season)
        if row := next((row for row in wish_rows(season, club_id) if row.id == wish_id), None):
            write.audit(subject(season, club_id), "wish-removed", _particulars(season, row))
            db.session.delete(row)


def _particulars(season: SeasonRow, row: WishRow) -> dict[str, str]:
    labels = team_labels(season, row.club_id)
    return {"teams": " + ".join(labels.get(key, key) for key in row.teams), "kind": row.kind.value}
