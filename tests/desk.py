"""Acting as the RTN, and answering as a club, in the league of tests/league.py."""

from interclub import clock
from interclub.rules.league.ruling import Ruling
from interclub.services import measures, pleas, rulings
from interclub.store.review import FindingRow, findings_where
from interclub.store.seasons import latest_season
from tests.league import actor, match_of


def finding(code):
    (row,) = findings_where(FindingRow.code == code)
    return row


def seen(row):
    return rulings.Seen(row.record.key, row.record.fingerprint)


def decide(kind, code, amount=None):
    return rulings.decide(actor("rtn"), latest_season(), [seen(finding(code))], kind, "As discussed.", amount)


def measure(kind, team="Aster 2", *, heard=True, **values):
    draft = Ruling(0, kind, clock.now(), 1, team, "As discussed.", **values)
    return measures.take(actor("rtn"), match_of(team).id, draft, heard=heard)


def answer(code, kind, who="aster-captain"):
    row = finding(code)
    pleas.plead(actor(who), row.team, code, row.round, row.board, kind, "The car broke down.")
