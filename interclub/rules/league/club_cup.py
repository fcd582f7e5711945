"""Art. 42bis: which clubs have a place in the European Club Cup, after their replies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from interclub.rules.league.decision import CUP_REPLIES, Decision, DecisionKind, standing
from interclub.rules.league.match import TeamName
from interclub.rules.league.ranking import level_by, through_play_off
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.season import ClubId
from interclub.rules.league.second_phase import Pools, reseated
from interclub.rules.league.tables import Standing


class CupState(StrEnum):
    #: It has a place, and has not replied.
    OFFERED = "offered"
    ENTERED = "entered"
    DECLINED = "declined"
    #: It is level with others, and there is no place for all of them.
    PLAY_OFF_DUE = "play-off-due"
    #: Likewise, where the rulebook has no play-off.
    TIED = "tied"
    RESERVE = "reserve"


@dataclass(frozen=True, slots=True)
class CupCandidate:
    #: The club's highest.
    team: TeamName
    club_id: ClubId
    rank: int
    state: CupState
    #: Whether it wants a place; None without a reply.
    wants: bool | None

    @property
    def has_place(self) -> bool:
        return self.state in (CupState.OFFERED, CupState.ENTERED)


@dataclass(frozen=True)
class ClubCup:
    candidates: tuple[CupCandidate, ...] = ()
    #: The places that no club is left to take.
    vacant: int = 0

    def teams(self, state: CupState) -> list[TeamName]:
        return [one.team for one in self.candidates if one.state == state]

    def of_club(self, club_id: ClubId) -> CupCandidate | None:
        return next((one for one in self.candidates if one.club_id == club_id), None)


def club_cup(
    rulebook: Rulebook,
    table: Sequence[Standing],
    clubs: Mapping[TeamName, ClubId],
    decisions: Sequence[Decision],
    phases: Sequence[Pools] = (),
) -> ClubCup:
    """From the top division's table, and any second phases of that division.

    Level teams stand together until a play-off parts them (art. 37.a), also across the last place that may qualify.
    """
    tie_breaks = rulebook.divisions[min(rulebook.divisions)].tables.tie_breaks
    tie = CupState.PLAY_OFF_DUE if TieBreak.PLAY_OFF in tie_breaks and not phases else CupState.TIED
    wishes = _wishes(decisions, clubs)
    found: dict[ClubId, CupCandidate] = {}
    left, reach = rulebook.closing.cup_qualified, rulebook.closing.cup_places
    for group in _level_groups(table, tie_breaks, phases):
        if reach <= 0:
            break
        rows = {clubs[row.team]: row for row in reversed(group) if clubs[row.team] not in found}
        willing, room = sum(wishes.get(club) is not False for club in rows), min(left, reach)
        for club, row in sorted(rows.items(), key=lambda item: group.index(item[1])):
            wants = wishes.get(club)
            placed = CupState.ENTERED if wants else CupState.OFFERED
            state = CupState.RESERVE if not room else tie if willing > room else placed
            found[club] = CupCandidate(row.team, club, row.rank, CupState.DECLINED if wants is False else state, wants)
        left, reach = left - min(willing, room), reach - len(group)
    return ClubCup(tuple(found.values()), left if found else 0)


def _wishes(decisions: Sequence[Decision], clubs: Mapping[TeamName, ClubId]) -> dict[ClubId, bool | None]:
    """A club's latest reply counts, whichever of its teams stood highest then."""
    meaning = {DecisionKind.CUP_ACCEPT: True, DecisionKind.CUP_DECLINE: False}
    replies = standing(decisions, *CUP_REPLIES)
    return {clubs[one.team]: meaning.get(one.kind) for one in replies if one.team and one.team in clubs}


def _level_groups(
    table: Sequence[Standing], tie_breaks: Sequence[TieBreak], phases: Sequence[Pools]
) -> list[list[Standing]]:
    for phase in phases:
        table = reseated({"": table}, phase.order([table]))[""]
    rows = [row for row in table if row.played and row.excluded_in is None]
    if phases:
        return [list(group) for _rank, group in groupby(rows, key=lambda row: row.rank)]
    return level_by(rows, through_play_off(tie_breaks))
