"""What the letter about a ruling states: its findings, its articles and the club's pleas."""

from collections.abc import Sequence

from sqlalchemy import select

from interclub.core.database import db
from interclub.league.models.review import (
    FindingRow,
    PleaRow,
    RulingRow,
    findings_where,
    pleaded_since_ruled,
    rulings_of,
)
from interclub.people.queries.standing import standing_in
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding
from interclub.rules.league.fines import imposed, team_fines
from interclub.rules.league.review import concerns
from interclub.rules.league.ruling import SANCTIONS, RulingKind
from interclub.seasons.models import SeasonClub, SeasonRow, TeamRow


def sanctions_on_club(season: SeasonRow, club_id: int) -> Sequence[RulingRow]:
    """Latest first, reversed ones too."""
    teams = select(TeamRow.id).where(TeamRow.club_id == club_id)
    return rulings_of(season, RulingRow.kind.in_(SANCTIONS), RulingRow.team_id.in_(teams))


def addressee(row: RulingRow) -> int | None:
    """The team's club, or else the player's."""
    player = standing_in(row.season, row.player_id) if row.player_id else None
    return row.team.club_id if row.team else player.club_id if player else None


def season_club(row: RulingRow, club_id: int) -> SeasonClub | None:
    return db.session.get(SeasonClub, (row.season_id, club_id))


def team_findings(row: RulingRow) -> list[Finding]:
    return [found.record for found in findings_where(FindingRow.team_id == row.team_id)]


def ruled_on(row: RulingRow, of_team: Sequence[Finding]) -> list[Finding]:
    """Evidence that changed after the ruling is not what was ruled on, so the letter does not state it."""
    ruling = row.record
    if row.kind is RulingKind.HIDDEN_RATING:
        of_team = [
            found.record
            for found in findings_where(FindingRow.season_id == row.season_id, FindingRow.ruling == row.number)
        ]
    return [
        found
        for found in of_team
        if (found.ruling == ruling.number or (found.round == ruling.round and concerns(ruling, found)))
        and ruling.seen in ("", found.fingerprint)
    ]


def articles(row: RulingRow, findings: Sequence[Finding]) -> list[str]:
    rulebook = row.season.rulebook
    codes = {row.code, *(found.code for found in findings)}
    if row.kind is RulingKind.HIDDEN_RATING:
        codes.add(Code.HIDDEN_RATING)
    articles = {rulebook.article(code) for code in codes if code}
    articles |= {due.article(rulebook) for due in imposed([row.record])}
    return sorted(articles or {rulebook.review.sanctions_article})


def pleas(row: RulingRow, findings: Sequence[Finding]) -> list[PleaRow]:
    """What the club had said when the ruling was made."""
    keys = {(row.code, row.round, row.board), *((found.code, found.round, found.board) for found in findings)}
    query = select(PleaRow).where(PleaRow.team_id == row.team_id, PleaRow.at <= row.at).order_by(PleaRow.id)
    return [plea for plea in db.session.scalars(query) if (plea.code, plea.round, plea.board) in keys]


def shares_fine(found: Finding, of_team: Sequence[Finding]) -> bool:
    """Whether its fine is charged for another finding."""
    peers = [other for other in of_team if other.upheld and (other.round, other.team) == (found.round, found.team)]
    return bool(peers and found.fine) and all(due.cause != found for due in team_fines(peers))


def has_waiting_plea(row: RulingRow) -> bool:
    """Whether the club has pleaded against it since, and the RTN has yet to decide on that."""
    ruled = findings_where(FindingRow.season_id == row.season_id, FindingRow.ruling == row.number)
    return bool(pleaded_since_ruled(ruled))
