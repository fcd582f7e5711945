"""A club's ban, a suspension by the board, and a foreigner's residence in the invented league."""

from datetime import datetime, timedelta

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.demo.logins import featured_club
from interclub.finance.queries.ledgers import debts
from interclub.league.members.operations import records
from interclub.league.models.lists import current_lists
from interclub.people.models.people import members
from interclub.rules.common.bars import SELECTIONS, Authority, BanCause, Bar, BarKind, ClubBan
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow
from interclub.standing.operations import bans, residents


def add_to(row: SeasonRow, now: datetime) -> None:
    """Both periods start tomorrow, so that no game is judged again. The other debtors are left to decide on."""
    if not row.rulebook.has(Part.STANDING):
        return
    today, lists = row.rulebook.day_of(now), current_lists(row.id)
    tomorrow, others = today + timedelta(days=1), sorted(lists.keys() - {featured_club()})
    for club_id in sorted(debts(today).keys() & others)[:1]:
        officers = [entry.player_id for entry in lists[club_id][-5:]]
        bans.save_ban(SYSTEM, ClubBan(club_id, BanCause.DEBT, tomorrow), officers, "Entry fees, after two reminders")
    people = members(row.id, (entry.player_id for club_id in others[:5] for entry in lists[club_id]))
    with writing(SYSTEM, now) as write:
        bar = Bar(BarKind.SUSPENSION, tomorrow, today + timedelta(days=365), Authority.BOARD, SELECTIONS)
        records.record_bars([(max(people), bar)])
        write.housekeeping()
    for person in [one for one in people.values() if one.nationality not in ("", "BEL")][:2]:
        residents.set_residence(SYSTEM, person.id, today - timedelta(days=900))
