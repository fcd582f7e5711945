"""Acting as the RTN, and answering as a club, in the league of tests/support/league.py."""

from interclub.core import clock
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.rulings.operations import measures, pleas, rulings
from interclub.rules.league.ruling import Ruling
from interclub.seasons.models import latest_season
from tests.support.league import actor, match_of
from tests.support.pages import soup


def finding(code):
    (row,) = findings_where(FindingRow.code == code)
    return row


def seen(row):
    return row.record.key


def decide(kind, code, amount=None):
    return rulings.decide(actor("rtn"), latest_season(), [seen(finding(code))], kind, "As discussed.", amount).done


def measure(kind, team="Aster 2", *, heard=True, **values):
    draft = Ruling(0, kind, clock.now(), 1, team, "As discussed.", **values)
    return measures.take(actor("rtn"), match_of(team).id, draft, heard=heard)


def answer(code, kind, who="aster-captain"):
    row = finding(code)
    pleas.plead(actor(who), row.team, code, row.round, row.board, kind, "The car broke down.")


def confirmed(client, response):
    """Confirms the preview that a form came back with, if it did."""
    page, form = soup(response), "form:has(#effects)"
    return client.submit(response.request.url, page=page, form=form) if page.select_one(form) else response
