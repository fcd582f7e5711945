"""Upheld findings, and the rulings that change a score or a table. Pleas and reasons stay with the clubs."""

from collections.abc import Sequence
from typing import Any

from marshmallow import Schema

from interclub.league.labels.findings import players_in, sentence
from interclub.league.labels.rulings import public_ruling_text
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow, RulingRow, rulings_on
from interclub.league.visibility import public_last_names
from interclub.rules.league.codes import FIXED_CODES
from interclub.seasons.models import SeasonRow, season_named
from interclub.site.api.blueprint import resource
from interclub.site.api.fields import choice, integer, one, text, word
from interclub.site.api.paging import Paged, PageQuery, page_schema, paged
from interclub.site.api.schemas import TeamRef
from interclub.site.public.queries import sanctions
from interclub.site.public.queries.sanctions import ANNOUNCED

TOPIC = "Findings and rulings"


class Finding(Schema):
    match_id = integer()
    round = integer()
    team = one(TeamRef)
    board = integer("Null for a whole team.", null=True)
    code = text(f"The name of one of the rulebook's eligibility rules, or one of {', '.join(FIXED_CODES)}.")
    article = text()
    explanation = text()


class Ruling(Schema):
    number = integer()
    round = integer()
    team = one(TeamRef, null=True)
    board = integer(null=True)
    kind = word(ANNOUNCED)
    explanation = text()


class SanctionQuery(PageQuery):
    round = choice("Only this round.")


@resource("/seasons/<season>/findings", TOPIC, page_schema("Findings", "findings", Finding), SanctionQuery)
def findings(season: str, page: int, per_page: int, **wanted: int | None) -> Paged:
    """The findings that are upheld, by round and team."""
    row = season_named(season)
    query = sanctions.findings_to_page(row, wanted["round"])
    return paged("findings", query, page, per_page, lambda rows: _findings(row, rows))


@resource("/seasons/<season>/rulings", TOPIC, page_schema("Rulings", "rulings", Ruling), SanctionQuery)
def rulings(season: str, page: int, per_page: int, **wanted: int | None) -> Paged:
    """The rulings in force that set a result, exclude a team or settle a lot, oldest first."""
    shown = [one for one in sanctions.announced(season_named(season)) if wanted["round"] in (None, one.round)]
    return paged("rulings", shown, page, per_page, _rulings)


def sanctions_on(match: MatchRow) -> dict[str, Any]:
    return {
        "findings": _findings(match.season, sanctions.findings_of_match(match)),
        "rulings": _rulings([row for row in rulings_on(match) if row.kind in ANNOUNCED]),
    }


def _findings(season: SeasonRow, rows: Sequence[FindingRow]) -> list[dict[str, Any]]:
    rulebook, names = season.rulebook, public_last_names(season.id, players_in(row.record for row in rows))
    return [
        {"match_id": row.match_id, "round": row.round, "team": row.team, "board": row.board, "code": row.code}
        | {"article": rulebook.article(row.code), "explanation": sentence(row.record, rulebook, names)}
        for row in rows
    ]


def _rulings(rows: Sequence[RulingRow]) -> list[dict[str, Any]]:
    return [
        {"number": row.number, "round": row.round, "team": row.team, "board": row.board, "kind": row.kind}
        | {"explanation": public_ruling_text(row)}
        for row in rows
    ]
