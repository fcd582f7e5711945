"""The letter that tells a club of a ruling, and how to appeal (art. 14 and 15)."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select
from werkzeug import Response

from interclub.language import _, figures
from interclub.language.findings import cost, players_in, what_happened
from interclub.language.rulings import plea_name
from interclub.rules.league.codes import Code
from interclub.rules.league.dispute import commission_deadline
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.fines import imposed, team_fines
from interclub.rules.league.review import concerns
from interclub.rules.league.ruling import SANCTIONS, Ruling, RulingKind
from interclub.services.rulings import matches_of, reversal_of, ruling_numbered
from interclub.store.accounts import Role
from interclub.store.database import db
from interclub.store.people import Member, SeasonClub, members
from interclub.store.review import FindingRow, PleaRow, RulingRow, findings_where
from interclub.store.seasons import season_named
from interclub.web.access import current_actor, for_captains
from interclub.web.paper.blueprint import blueprint
from interclub.web.paper.responses import pdf_response


@blueprint.get("/seasons/<season>/rulings/<int:number>/letter.pdf")
@for_captains
def letter(season: str, number: int) -> Response:
    row = ruling_numbered(season_named(season), number)
    club_id = _authorised_club(row)
    ruling, rulebook = row.record, row.season.rulebook
    of_team = [found.record for found in findings_where(FindingRow.team_id == row.team_id)]
    findings = _ruled_on(row, of_team)
    names = {player: member.name for player, member in members(row.season_id, players_in(findings)).items()}
    reversal = reversal_of(row.season, number)
    return pdf_response(
        "paper/letter.html",
        f"ruling-{season}-{number}.pdf",
        ruling=row,
        club=db.session.get(SeasonClub, (row.season_id, club_id)) if club_id else None,
        matches=matches_of(row) if row.team else [],
        facts=[(finding, what_happened(finding, rulebook, names)) for finding in findings],
        outdated=bool(row.seen) and not findings,
        articles=_articles(row, findings),
        pleas=_pleas(row, findings),
        costs=[] if reversal else _costs(ruling, findings, of_team),
        reversal=ruling_numbered(row.season, reversal) if reversal else None,
        later=sorted({found.ruling for found in findings if found.ruling and found.ruling > number}),
        appeal_by=commission_deadline(rulebook, row.at) if row.kind in SANCTIONS and not reversal else None,
    )


def _authorised_club(row: RulingRow) -> int | None:
    """The team's club, or else the player's. A ruling on neither is the RTN's alone."""
    player = db.session.get(Member, (row.season_id, row.player_id)) if row.player_id else None
    club_id = row.team.club_id if row.team else player.club_id if player else None
    if club_id is None:
        current_actor().require(Role.RTN)
    else:
        current_actor().require_club(club_id)
    return club_id


def _ruled_on(row: RulingRow, of_team: Sequence[Finding]) -> list[Finding]:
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


def _articles(row: RulingRow, findings: Sequence[Finding]) -> list[str]:
    rulebook = row.season.rulebook
    codes = {row.code, *(found.code for found in findings)}
    if row.kind is RulingKind.HIDDEN_RATING:
        codes.add(Code.HIDDEN_RATING)
    articles = {rulebook.article(code) for code in codes if code}
    articles |= {due.article(rulebook) for due in imposed([row.record])}
    return sorted(articles or {rulebook.review.sanctions_article})


def _pleas(row: RulingRow, findings: Sequence[Finding]) -> list[tuple[PleaRow, str]]:
    """What the club had said when the ruling was made."""
    keys = {(row.code, row.round, row.board), *((found.code, found.round, found.board) for found in findings)}
    query = select(PleaRow).where(PleaRow.team_id == row.team_id, PleaRow.at <= row.at).order_by(PleaRow.id)
    return [
        (plea, plea_name(plea.kind))
        for plea in db.session.scalars(query)
        if (plea.code, plea.round, plea.board) in keys
    ]


def _costs(ruling: Ruling, findings: Sequence[Finding], of_team: Sequence[Finding]) -> list[str]:
    """Findings can share one fine, which stands in one letter only."""
    if fines := imposed([ruling]):
        return [figures.euros(due.amount) for due in fines]
    lines = []
    for found in findings:
        if found.status is not Status.UPHELD or found.ruling != ruling.number:
            continue
        peers = [other for other in of_team if other.upheld and (other.round, other.team) == (found.round, found.team)]
        if peers and found.fine and all(due.cause != found for due in team_fines(peers)):
            lines.append(_("%(cost)s (it shares the fine for another finding)", cost=cost(replace(found, fine=0))))
        else:
            lines.append(cost(found))
    return lines
