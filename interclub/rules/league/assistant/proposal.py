"""From a club's situation and the captain's wishes to lineups that the rules core has passed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from interclub.rules.league.assistant.search import Pick, Search
from interclub.rules.league.assistant.situation import ClubSituation, LineupShape, Refusal, Wishes, WishReason
from interclub.rules.league.match import TeamName
from interclub.rules.league.preview import Players
from interclub.rules.league.rulebook_keys import has_belgian_rules


@dataclass(frozen=True)
class Proposal:
    """Lineups for every open team, or else the reasons why there are none."""

    lineups: Mapping[TeamName, Players] = field(default_factory=dict)
    shapes: Mapping[TeamName, LineupShape] = field(default_factory=dict)
    #: Whether it is proven that no legal lineups cost less.
    cheapest: bool = False
    #: Whether it is proven that none are better by any aim.
    best: bool = False
    refusals: Sequence[Refusal] = ()

    @property
    def cost(self) -> int:
        """In cents, if every forfeit that lacks a notice is announced now."""
        return sum(shape.cost for shape in self.shapes.values())


def propose(situation: ClubSituation, wishes: Wishes) -> Proposal:
    """Beyond Belgium's rules and rounds, the judge vouches for the lineups, but nothing is proven of better ones."""
    if refusals := list(_impossible_pins(situation, wishes)):
        return Proposal(refusals=refusals)
    if not situation.squads:
        return Proposal()
    picks, cheapest, best = Search(situation, wishes).run()
    if not has_belgian_rules(situation.season.rulebook) or any(one.listing for one in situation.season.series.values()):
        cheapest = best = False
        if _filled(picks) < sum(squad.boards for squad in situation.squads.values()) and (
            refusals := _costs_boards(situation, wishes, picks)
        ):
            return Proposal(refusals=refusals)
    if picks is None:
        return Proposal(refusals=[_why_none(situation, wishes) if cheapest else Refusal(WishReason.NOT_FOUND)])
    lineups = _seated(situation, picks)
    if offences := situation.offences(lineups):
        return Proposal(refusals=[Refusal(WishReason.REJECTED, (f.team,), f.player_id, f) for f in offences])
    shapes = {team: pick.shape for team, pick in picks.items()}
    # With teams put before euros, the search says nothing about lineups that give up more teams.
    may_pay_more = wishes.keep_teams and any(shape.cost for shape in shapes.values())
    return Proposal(lineups, shapes, cheapest and not may_pay_more, best)


def _seated(situation: ClubSituation, picks: Mapping[TeamName, Pick]) -> dict[TeamName, Players]:
    return {team: pick.shape.seat(pick.players, situation.squads[team].boards) for team, pick in picks.items()}


def _filled(picks: Mapping[TeamName, Pick] | None) -> int:
    return sum(len(pick.players) for pick in picks.values()) if picks else -1


def _costs_boards(situation: ClubSituation, wishes: Wishes, picks: Mapping[TeamName, Pick] | None) -> list[Refusal]:
    """A breach of a cap or a quota may cost less than the forfeits that avoid it, which is for the captain to weigh."""
    free = Search(situation, wishes, with_averages=False).run().picks
    if free is None or _filled(free) <= _filled(picks):
        return []
    found = {(one.team, one.code): one for one in situation.offences(_seated(situation, free))}
    refusals = [Refusal(WishReason.OTHER_RULES, (one.team,), finding=one) for one in found.values()]
    return refusals or [Refusal(WishReason.NOT_FOUND)]


def _impossible_pins(situation: ClubSituation, wishes: Wishes) -> Iterator[Refusal]:
    for player, team in wishes.pins.items():
        squad = situation.squads.get(team)
        if squad is None:
            yield Refusal(WishReason.TEAM_CLOSED, (team,), player)
        elif player in situation.booked:
            yield Refusal(WishReason.PLAYER_BOOKED, (situation.booked[player],), player)
        elif player not in squad.ratings:
            yield Refusal(WishReason.PLAYER_BARRED, (team,), player, squad.obstacles.get(player))
    for team, count in Counter(wishes.pins.values()).items():
        if team in situation.squads and count > len(situation.squads[team].shapes[0].boards):
            yield Refusal(WishReason.TOO_MANY_PINS, (team,))


def _why_none(situation: ClubSituation, wishes: Wishes) -> Refusal:
    """Every team can always forfeit, so the pins are the cause: either of too few players, or of an average."""
    pinned = tuple(team for team in situation.squads if team in wishes.pins.values())
    enough = Search(situation, wishes, with_averages=False).run().picks is not None
    return Refusal(WishReason.AVERAGES if enough else WishReason.TOO_FEW_PLAYERS, pinned)
