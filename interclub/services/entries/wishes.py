"""What a club wishes of the draw: two of its teams at home together, or in turn."""

from interclub.errors import UserError
from interclub.language import _
from interclub.rules.league.site import Wish
from interclub.services.actor import Actor
from interclub.services.entries.access import managed_club, require_before_draw, subject
from interclub.services.entries.teams import team_labels
from interclub.services.write import writing
from interclub.store.database import db
from interclub.store.entries import WishRow, wish_rows
from interclub.store.seasons import SeasonRow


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


def club_wishes(season: SeasonRow, club_id: int) -> list[WishRow]:
    """Without those for a team that is no longer entered."""
    keys = team_labels(season, club_id).keys()
    return [row for row in wish_rows(season, club_id) if set(row.teams) <= keys]


def _particulars(season: SeasonRow, row: WishRow) -> dict[str, str]:
    labels = team_labels(season, row.club_id)
    return {"teams": " + ".join(labels.get(key, key) for key in row.teams), "kind": row.kind.value}
