"""Who may see or sign a case, and what its decision can change."""

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.users import Role
from interclub.errors import ForbiddenError, UserError
from interclub.league.disputes.queries import DisputeGround
from interclub.league.models.disputes import DisputeRow, dispute_by_id
from interclub.league.models.review import FindingRow, RulingRow, findings_where
from interclub.league.rulings.queries.rulings import reversal_of
from interclub.rules.league.dispute import DisputeKind
from interclub.rules.league.finding import Finding
from interclub.rules.league.fines import team_fines
from interclub.rules.league.review import concerns
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow


def visible(actor: Actor, dispute_id: int) -> DisputeRow:
    row = dispute_by_id(dispute_id)
    if not any(actor.acts_for(club) for club in row.clubs):
        raise ForbiddenError(_("This is between other clubs and the {director}."))
    return row


def to_countersign(actor: Actor, dispute_id: int) -> DisputeRow:
    row = visible(actor, dispute_id)
    if row.kind is not DisputeKind.RESERVE or row.opponent is None:
        raise UserError(_("Only a written reserve is countersigned."))
    require_party(actor, row.season, row.opponent.club_id)
    return row


def require_party(actor: Actor, season: SeasonRow, club_id: int) -> None:
    actor.require_club(club_id)
    if season.archived and not actor.has(Role.RTN):
        raise ForbiddenError(_("Season %(name)s is archived. Only the {director} can correct it.", name=season.name))


def may_set_result(ground: DisputeGround) -> bool:
    return ground.match is not None and ground.ruling is None and ground.fine is None


def fine_at_stake(ground: DisputeGround) -> int:
    """In cents; 0 if the appeal is not against one fine that could be lowered."""
    ruling = ground.ruling
    if ruling is None:
        return sum(due.amount for due in team_fines([row.record for row in ground.fined()]))
    if ruling.kind is RulingKind.UPHOLD:
        findings = ruled_on(ruling)
        return findings[0].fine if len(findings) == 1 and findings[0].upheld else 0
    is_fine = ruling.kind in (RulingKind.FINE, RulingKind.WRONG_DATA)
    return (ruling.amount or 0) if is_fine and not reversal_of(ruling.season, ruling.number) else 0


def ruled_on(row: RulingRow) -> list[Finding]:
    """The findings that the ruling settled, without those whose evidence has changed since."""
    ruling = row.record
    found = (one.record for one in findings_where(FindingRow.team_id == row.team_id, FindingRow.round == row.round))
    return [
        finding
        for finding in found
        if concerns(ruling, finding)
        and (ruling.seen == finding.fingerprint if ruling.seen else finding.ruling == ruling.number)
    ]
