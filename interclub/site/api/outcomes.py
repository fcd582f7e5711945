"""What a season costs and brings: fines, and once it is closed, movements and prizes."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from marshmallow import Schema

from interclub.finance import labels as finance_labels
from interclub.finance.queries.lines import LedgerLine
from interclub.league.fines.queries import fine_lines
from interclub.league.labels.closing import explanation
from interclub.people.queries.initials import Initials
from interclub.rules.league.decision import Placing, Reason, TieState
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.models import TeamRow, season_named, teams_of
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import (
    choice,
    club_choice,
    club_field,
    flag,
    halves,
    integer,
    many,
    moment,
    number,
    one,
    text,
    word,
)
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged
from interclub.site.api.schemas import TeamRef
from interclub.site.public.queries.movements import published_movements

TOPIC = "Fines and movements"


class Fine(Schema):
    round = integer("Null for a fine on a strength list.", null=True)
    club_id = club_field()
    team = text(null=True)
    match_id = integer(null=True)
    board = integer(null=True)
    kind = word(EntryKind)
    title = text()
    article = text()
    amount = number("In the season's `currency`; negative for a compensation.")


class FineQuery(PageQuery):
    round = choice("Only this round.")
    club_id = club_choice("Only this club.")


class FinalPlace(Schema):
    team = one(TeamRef)
    series = text("Such as 2A.")
    rank = integer()
    played = integer()
    match_points = halves()
    board_points = number()
    from_division = integer()
    to_division = integer("Null for a team that withdraws.", null=True)
    reason = word(Reason)
    tie = word(TieState, null=True)
    explanation = text()
    prize = number("In the season's `currency`.")
    cup_order = integer("1 qualifies for the European Club Cup; the others replace it in this order.", null=True)


class Entitlement(Schema):
    club_id = club_field()
    divisions = many(integer(), "One for each place that the club has next season.")
    cap = integer("How many teams it may enter, if that is limited.", null=True)


class Movements(Schema):
    final = flag("False until the entries for next season close.")
    revision = integer()
    published_at = moment()
    movements = many(FinalPlace, "The teams that change division or withdraw.")
    staying = many(FinalPlace, "All other teams.")
    entitlements = many(Entitlement)


@resource("/seasons/<season>/fines", TOPIC, page_schema("Fines", "fines", Fine), FineQuery)
def fines(season: str, page: int, per_page: int, **wanted: int | None) -> Paged:
    """The fines that are upheld, by round and team."""
    lines = sorted(
        fine_lines(season_named(season)),
        key=lambda line: (line.entry.round or 0, line.entry.team or "", line.entry.board or 0),
    )
    kept = [line for line in lines if all(value in (None, getattr(line.entry, key)) for key, value in wanted.items())]
    return paged("fines", kept, page, per_page, lambda shown: map(_fine, shown))


@resource("/seasons/<season>/movements", TOPIC, Movements)
def movements(season: str) -> dict[str, Any]:
    """Promotion, relegation and prizes, once the season is closed."""
    row = season_named(season)
    found, teams, initials = published_movements(row), teams_of(row), Initials()
    overrides = {team: initials.text(reason) for team, reason in found.overrides.items()}
    places = [_place(placing, teams[placing.team], overrides) for placing in found.revision.placings]
    return {
        "final": found.is_final,
        "revision": found.number,
        "published_at": found.at,
        "movements": [place for place in places if place["from_division"] != place["to_division"]],
        "staying": [place for place in places if place["from_division"] == place["to_division"]],
        "entitlements": found.revision.entitlements,
    }


def _fine(line: LedgerLine) -> dict[str, Any]:
    entry = line.entry
    return asdict(entry) | {
        "match_id": line.match_id,
        "title": finance_labels.title(entry),
        "amount": entry.amount / 100,
    }


def _place(placing: Placing, team: TeamRow, overrides: Mapping[str | None, str]) -> dict[str, Any]:
    motive = overrides.get(placing.team, "") if placing.reason is Reason.OVERRIDE else ""
    return asdict(placing) | {
        "team": team,
        "series": team.series.code,
        "board_points": placing.halves / 2,
        "from_division": team.series.division,
        "explanation": f"{explanation(placing)} {motive}".strip(),
        "prize": placing.prize / 100,
    }
