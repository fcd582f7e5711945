"""The demo's events get their notices, prizes, free evenings and reports."""

from datetime import datetime

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.models import EventRow
from interclub.events.operations.arbiters import add_arbiter
from interclub.events.operations.holidays import set_free_evenings
from interclub.events.operations.notices import set_championship, set_notice
from interclub.events.prizes.operations import set_prizes, set_terms
from interclub.events.prizes.queries import PrizeTerms
from interclub.events.reports.operations import send_report
from interclub.rules.events.championships import Championship
from interclub.seasons.models import SeasonRow

PHONES = "Phones are switched off, and stay in your bag.\nAnalyse in the bar, not in the playing hall."
REPORT = "All rounds started on time, and no complaint was made. The hall was too warm on the second day."


def add_to(_row: SeasonRow, _now: datetime) -> None:
    """The youth championship's report is still to come."""
    events = {row.name: row.id for row in db.session.scalars(select(EventRow).order_by(EventRow.id.desc()))}
    experts, youth, ladder = events["National championship"], events["Youth championship"], events["Club ladder"]
    draws = {"draw_moves": 20, "draw_minutes": 60, "draw_by_arbiter": True}
    set_notice(SYSTEM, experts, {"start": "14:00", "last_day_start": "11:00", "house_rules": PHONES, **draws})
    add_arbiter(SYSTEM, experts, name="Odile Marneffe", chief=True)
    set_championship(SYSTEM, experts, Championship.EXPERTS)
    set_prizes(SYSTEM, experts, "overall", [(50000, "Cup", 4000), (30000, "", 0), (20000, "", 0), (10000, "", 0)])
    set_terms(SYSTEM, experts, PrizeTerms(other_fees=30000, subsidy=80000))
    send_report(SYSTEM, experts, REPORT)

    set_notice(SYSTEM, youth, {"start": "13:30"})
    set_championship(SYSTEM, youth, Championship.YOUTH)
    set_prizes(SYSTEM, youth, "under-20", [(6000, "", 0), (4000, "", 0), (2500, "", 0)], also=["girls-20"])
    set_prizes(SYSTEM, youth, "under-14", [(0, "Chess clock", 4500), (0, "Book", 2000)], also=["girls-14"])
    set_terms(SYSTEM, youth, PrizeTerms(other_fees=28000))

    set_notice(SYSTEM, events["Open"], {"start": "14:00", "house_rules": PHONES})
    set_prizes(SYSTEM, events["Open"], "overall", [(20000, "", 0), (12000, "", 0), (8000, "", 0)])
    set_prizes(SYSTEM, events["Open"], "women", [(6000, "", 0)])

    set_notice(SYSTEM, ladder, {"house_rules": PHONES})
    set_free_evenings(SYSTEM, ladder, db.session.get_one(EventRow, ladder).dates[-4:-2])
