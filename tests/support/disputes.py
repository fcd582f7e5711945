"""Disputes about Aster 1 – Birch 1, of Sunday 27 September 2026."""

from interclub.core import clock
from interclub.league.disputes import queries as disputes_queries
from interclub.league.disputes.operations import filing
from interclub.league.models.review import findings_where
from interclub.league.rulings.operations import measures, rulings
from interclub.league.rulings.queries import rulings as reading
from interclub.rules.league.dispute import DisputeKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import latest_season
from tests.support.league import ASTER, BIRCH, actor, enter, match_of

WHO = {ASTER: "aster-captain", BIRCH: "birch-captain"}


def of_club(found, club):
    return next(ground for ground in found if ground.club_id == club)


def on_match(kind, club=BIRCH):
    return of_club([ground for ground in disputes_queries.on_match(match_of("Aster 1")) if ground.kind is kind], club)


def on_ruling(number, club=ASTER):
    return of_club(disputes_queries.on_ruling(reading.ruling_numbered(latest_season(), number)), club)


def file(ground, text="We object."):
    return filing.file(actor(WHO[ground.club_id]), ground, text)


def reserve(text="The room is cold."):
    return file(on_match(DisputeKind.RESERVE), text)


def rule_on_absence(at, kind=RulingKind.UPHOLD):
    """Aster 1 leaves board 8 empty, which costs 75 euros. Gives the number of the ruling, made that evening."""
    at("2026-09-27T19:00")
    enter("Aster 1", "=======-")
    rulings.decide(actor("rtn"), latest_season(), [absence().key], kind, "As the card shows.")
    return absence().ruling


def absence():
    return next(row.record for row in findings_where() if row.code == "board-forfeit")


def fine(cents):
    draft = Ruling(0, RulingKind.FINE, clock.now(), 1, "Aster 1", "No clocks.", amount=cents)
    return measures.take(actor("rtn"), match_of("Aster 1").id, draft, heard=True)
