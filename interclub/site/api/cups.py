"""The bracket of a knockout cup."""

from typing import Any

from marshmallow import Schema

from interclub.league.competitions.queries import Cup
from interclub.rules.league.competition import Ground
from interclub.rules.league.knockout import Tie
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.seasons.models import season_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import day, flag, integer, many, one, word
from interclub.site.api.schemas import TeamRef

TOPIC = "Cups"


class CupSide(Schema):
    team = one(TeamRef, "None for a bye, and until the earlier tie is decided.", null=True)
    from_tie = integer("The tie of the round before whose winner this is.", null=True)


class CupTie(Schema):
    number = integer("From 1 within its round.")
    sides = many(CupSide)
    match_ids = many(integer(), "A replay comes after the match that it repeats.")
    decided = flag("A tie can be decided with no winner.")
    winner = one(TeamRef, null=True)
    decided_by = word(Ground, null=True)
    tie_break = word(TieBreak, null=True)


class CupRound(Schema):
    round = integer()
    play_by = day()
    ties = many(CupTie, "Empty until the round is drawn.")


class CupBracket(Schema):
    rounds = many(CupRound)
    winner = one(TeamRef, null=True)
    set_aside = many(integer(), "The ids of the matches that were played, but no longer count.")


@resource("/seasons/<season>/bracket", TOPIC, CupBracket)
def bracket(season: str) -> dict[str, Any]:
    """The rounds of a cup, which is a season whose `kind` is `cup`. Its series has no ranks."""
    cup = Cup(season_named(season))
    rounds = [
        {"round": number, "play_by": last, "ties": [_tie(cup, tie) for tie in cup.bracket.ties if tie.round == number]}
        for number, last in enumerate(cup.knockout.play_by, 1)
    ]
    return {"rounds": rounds, "winner": cup.champion, "set_aside": [row.id for row in cup.set_aside]}


def _tie(cup: Cup, tie: Tie) -> dict[str, Any]:
    sides = zip(tie.teams, tie.slots, strict=True)
    return {
        "number": tie.number,
        "sides": [{"team": cup.teams.get(team or 0), "from_tie": slot.tie or None} for team, slot in sides],
        "match_ids": [cup.row(match).id for match in tie.matches],
        "decided": tie.is_decided,
        "winner": cup.teams.get(tie.winner or 0),
        "decided_by": tie.ground,
        "tie_break": tie.tie_break,
    }
