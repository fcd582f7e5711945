"""A change to a season's teams in the reader's words."""

from collections.abc import Mapping

from interclub.core.language import _, figures
from interclub.rules.league.amendment import TeamChange, TitularChange
from interclub.rules.league.rulebook import Rulebook


def team(change: TeamChange, rulebook: Rulebook) -> str:
    old, new = change.before, change.after
    if new is None:
        return _("%(team)s is withdrawn.", team=old and old.name)
    division = rulebook.divisions[new.division].name
    if old is None:
        return _("%(team)s is added to {division} %(name)s.", team=new.name, name=division)
    if old.division == new.division:
        return _("%(team)s is now called %(new)s.", team=old.name, new=new.name)
    if old.name == new.name:
        return _("%(team)s moves to {division} %(name)s.", team=old.name, name=division)
    return _("%(team)s moves to {division} %(name)s, as %(new)s.", team=old.name, name=division, new=new.name)


def titular(change: TitularChange, names: Mapping[str, str]) -> str:
    player = names[change.player_id]
    if change.after:
        return _("%(player)s becomes a titular of %(team)s.", player=player, team=change.after)
    return _("%(player)s becomes a reserve.", player=player)


def owed(club: str, cents: int) -> str:
    if cents > 0:
        return _("%(club)s owes %(amount)s more", club=club, amount=figures.euros(cents))
    return _("%(club)s owes %(amount)s less", club=club, amount=figures.euros(-cents))
