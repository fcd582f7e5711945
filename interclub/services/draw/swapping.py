"""Adjusting the draw by hand."""

from interclub.errors import UserError
from interclub.language import _
from interclub.rules.league.draw.layout import Layout, Place, occupants, swapped
from interclub.services.actor import Actor
from interclub.services.draw.state import open_draw, require_layout
from interclub.services.write import writing
from interclub.store.seasons import SeasonRow


def swap(actor: Actor, name: str, revision: int, one: Place, other: Place) -> None:
    """Two teams of a division, or a team and a bye, change places."""
    with writing(actor) as write:
        season, draw = open_draw(actor, name, revision)
        layout = require_layout(season, draw)
        teams, divisions = occupants(layout), {group.code: group.division for group in layout}
        if one not in teams or other not in teams or divisions[one[0]] != divisions[other[0]]:
            raise UserError(_("Choose two places in the same division."))
        if teams[one] == teams[other]:
            raise UserError(_("Choose two different teams, or a team and a bye."))
        draw.layout = swapped(layout, one, other)
        _require_fit(season, layout, draw.layout)
        draw.revise()
        before, after = (
            {f"{code} {number}": occupants(state)[code, number] for code, number in (one, other)}
            for state in (layout, draw.layout)
        )
        write.audit(draw.subject, "draw-swapped", before, after)


def _require_fit(season: SeasonRow, before: Layout, after: Layout) -> None:
    for old, new in zip(before, after, strict=True):
        most = season.rulebook.divisions[new.division].series_size
        if len(new.teams) != len(old.teams) and not 2 <= len(new.teams) <= most:
            raise UserError(_("Series %(code)s must keep from 2 to %(most)s teams.", code=new.code, most=most))
