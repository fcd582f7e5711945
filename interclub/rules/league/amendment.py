"""What follows when a season's teams change after the entries closed: their numbers, the draw and the tables."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from interclub.rules.league.draw.layout import Layout, tightened
from interclub.rules.league.match import TeamName
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Team
from interclub.rules.league.tables import Publication

#: By a team's name, the one that it gets; None for a team that goes.
Names = Mapping[TeamName, TeamName | None]


class TeamSeat(NamedTuple):
    name: str
    division: int


class TeamChange(NamedTuple):
    club_id: int
    #: None for a team that is added, and for one that goes.
    before: TeamSeat | None
    after: TeamSeat | None


class TitularChange(NamedTuple):
    club_id: int
    player_id: str
    before: str | None
    after: str | None


def renumbered(teams: Iterable[Team]) -> dict[TeamName, TeamName]:
    """One club's teams, numbered from the highest. A name that ends in no number stays."""
    ordered = sorted(teams, key=lambda team: team.seniority)
    return {team.name: re.sub(r"(?<= )\d+$", str(number), team.name) for number, team in enumerate(ordered, 1)}


def redrawn(rulebook: Rulebook, layout: Layout, names: Names, divisions: Mapping[TeamName, int]) -> Layout:
    """The draw for the teams that now play in these `divisions`; empty if it must be made again.

    A team that leaves a division leaves a bye. One that comes takes a bye's place in the series with the fewest teams.
    """

    def staying(team: TeamName | None, division: int) -> TeamName | None:
        name = team and names.get(team, team)
        return name if name and divisions.get(name) == division else None

    groups = [replace(one, places=tuple(staying(team, one.division) for team in one.places)) for one in layout]
    for team in sorted(divisions.keys() - {team for group in groups for team in group.teams}):
        most = rulebook.divisions[divisions[team]].series_size
        roomy = [
            one for one in groups if one.division == divisions[team] and len(one.teams) < min(most, len(one.places))
        ]
        if not roomy:
            return ()
        group = min(roomy, key=lambda one: len(one.teams))
        free = group.places.index(None)
        groups[groups.index(group)] = replace(group, places=(*group.places[:free], team, *group.places[free + 1 :]))
    if any(len(new.teams) == 1 < len(old.teams) for old, new in zip(layout, groups, strict=True)):
        return ()
    return tuple(tightened(group, rulebook.calendar.double_up_to) for group in groups if group.teams)


def republished(table: Publication, names: Mapping[TeamName, TeamName]) -> Publication:
    """The same table, under the teams' new names."""

    def name(team: TeamName) -> TeamName:
        return names.get(team, team)

    def both(teams: tuple[TeamName, TeamName]) -> tuple[TeamName, TeamName]:
        return name(teams[0]), name(teams[1])

    return replace(
        table,
        standings=tuple(replace(row, team=name(row.team)) for row in table.standings),
        sent=tuple(replace(score, teams=both(score.teams)) for score in table.sent),
        under_review=tuple(sorted(map(name, table.under_review))),
        missing=tuple(map(both, table.missing)),
    )
