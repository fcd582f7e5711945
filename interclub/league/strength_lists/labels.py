"""What a correction has changed in a list, in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from interclub.core.language import _
from interclub.rules.league.lists import in_order
from interclub.rules.league.rulebook_sections import Lists
from interclub.rules.league.season import ListEntry
from interclub.rules.league.site import AccessNeed


def list_changes(
    old: Sequence[ListEntry], new: Sequence[ListEntry], names: Mapping[str, str], rules: Lists
) -> list[str]:
    """A sentence for each player whose own line differs. One who only shifts because of another is left out."""
    was, now = (
        {entry.player_id: (place, entry) for place, entry in enumerate(in_order(entries), 1)} for entries in (old, new)
    )
    lines = []
    for player in now | was:
        if player not in now:
            text = _("taken off the list")
        elif player not in was:
            place, entry = now[player]
            text = _("added in place %(place)s, rated %(rating)s", place=place, rating=entry.adjusted_rating)
            text = text if rules.adjusts else _("number %(place)s on the list", place=place)
            text = f"{text}; {_role(entry)}"
        else:
            text = "; ".join(_differences(*was[player], *now[player], rules))
        if text:
            lines.append(f"{names.get(player, player)}: {text}")
    return lines


def _differences(old_place: int, old: ListEntry, place: int, new: ListEntry, rules: Lists) -> Iterator[str]:
    if old.adjusted_rating != new.adjusted_rating:
        if rules.adjusts:
            yield _("rated %(new)s instead of %(old)s", new=new.adjusted_rating, old=old.adjusted_rating)
        if place != old_place:
            yield _("place %(new)s instead of %(old)s", new=place, old=old_place)
    if old.titular_of != new.titular_of:
        yield _("%(new)s instead of %(old)s", new=_role(new), old=_role(old))
    if replace(old, adjusted_rating=new.adjusted_rating, titular_of=new.titular_of) != new:
        yield _("official ratings or other details updated")


def _role(entry: ListEntry) -> str:
    return _("titular of %(team)s", team=entry.titular_of) if entry.titular_of else _("reserve player")


def access_text(need: AccessNeed, team: str) -> str:
    return {
        AccessNeed.WHEELCHAIR: _("%(team)s may bring a wheelchair user.", team=team),
        AccessNeed.WHEELCHAIR_UNKNOWN: _(
            "%(team)s may bring a wheelchair user: check that the venue is accessible.", team=team
        ),
        AccessNeed.WHEELCHAIR_BARRED: _(
            "%(team)s may bring a wheelchair user, and the venue is not accessible.", team=team
        ),
        AccessNeed.SIGHT: _("%(team)s may bring a visually impaired player.", team=team),
    }[need]
