from datetime import date

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.closing.operations.decisions import decide
from interclub.league.models.matches import MatchRow
from interclub.rules.league.decision import DecisionKind
from interclub.rules.league.match import MatchKind
from tests.site.routes.who import ANY_CAPTAIN, ANYONE, OWN_CAPTAIN, RTN
from tests.support.league import brussels, match_of

TABLE = [
    (ANYONE, "closing.movements"),
    (OWN_CAPTAIN, "closing.club_cup"),
    (ANY_CAPTAIN - {"cedar-captain"}, "closing.play_off"),
    (RTN, "closing.index closing.decide closing.reverse closing.close closing.finalise closing.reopen"),
    (RTN, "closing.counts closing.hutton closing.order closing.move closing.draw_lot closing.cancel"),
]


def arguments():
    """The play-off is added by hand: the service orders none before a series has finished."""
    first = match_of("Aster 1")
    decide(SYSTEM, first.season, DecisionKind.WITHDRAW, "Aster 3", "Too few players")
    shared = {name: getattr(first, name) for name in ("season_id", "series_id", "home_id", "away_id")}
    after = len(first.series.dates) + 1
    when = {"round": after, "first_date": date(2026, 11, 8), "starts_at": brussels("2026-11-08T14:00")}
    play_off = MatchRow(kind=MatchKind.PLAY_OFF, venue="Town hall", timed=False, **shared, **when)
    db.session.add(play_off)
    db.session.commit()
    return {"play_off_id": play_off.id, "decision_kind": "step-down", "decision_number": 1}
