"""What clubs of the invented league have answered, so that the RTN's queue shows each kind of answer."""

from datetime import datetime

from interclub.core.actor import Actor
from interclub.demo.logins import featured_club
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.rulings.operations.pleas import plead
from interclub.league.rulings.queries.rulings import kinds_open
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.rules.league.plea import PleaKind
from interclub.seasons.models import SeasonRow

ANSWERS: dict[str, tuple[PleaKind, str]] = {
    Code.BOARD_ORDER: (
        PleaKind.CONTEST,
        "They sat in the right order. The home captain swapped the names on the card.",
    ),
    Code.UNQUALIFIED: (PleaKind.ACCEPT, "We thought that this player had been added to our list. Our mistake."),
    Code.AVERAGE_RATING_REPEAT: (PleaKind.CONTEST, "Two players of the higher team fell ill on the morning itself."),
    Code.BOARD_FORFEIT: (PleaKind.FORCE_MAJEURE, "The car broke down on the motorway. We have the tow truck's bill."),
}


def add_to(row: SeasonRow, now: datetime) -> None:
    """The showcase club's findings are left for the visitor to answer."""
    answers, own = dict(ANSWERS), featured_club()
    for finding in findings_where(FindingRow.season_id == row.id, FindingRow.status == Status.OPEN):
        team, answer = finding.team, answers.get(finding.code)
        if answer and team.captain and team.club_id != own and answer[0] in kinds_open(finding, now):
            del answers[finding.code]
            plead(Actor.of(team.captain), team, finding.code, finding.round, finding.board, *answer)
