"""A ban, a suspension, unpaid dues, a hidden rating and foreigners' residence in the invented league."""

from datetime import datetime, timedelta

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.demo.logins import featured_club
from interclub.events.models import EventRow, load_events
from interclub.finance.queries.ledgers import debts
from interclub.league.members.operations import records
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import MatchRow
from interclub.people.models.people import members
from interclub.people.models.standing import Attribute
from interclub.rules.common.bars import SELECTIONS, Authority, BanCause, Bar, BarKind, ClubBan
from interclub.rules.events.annulment import boards_of
from interclub.rules.events.rated import PLAYED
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
        records.record_bars([(max(people), bar), *_lapses(row)])
        for entry in [one for club in others for one in lists[club] if not (one.national_rating or one.fide_rating)][
            :1
        ]:
            years_ago = ((today - timedelta(days=days), rating) for days, rating in ((3000, 1720), (2000, None)))
            records.record_values([(entry.player_id, Attribute.FIDE_RATING, *one) for one in years_ago])
        write.housekeeping()
    for person in [one for one in people.values() if one.nationality not in ("", "BEL")][:2]:
        residents.set_residence(SYSTEM, person.id, today - timedelta(days=900))


def _lapses(row: SeasonRow) -> list[tuple[str, Bar]]:
    """Of one day without a league match: for a player in an event of the federation's, and one in a club's."""
    match_days = {row.rulebook.day_of(one) for one in db.session.scalars(select(MatchRow.starts_at).distinct())}
    found: dict[bool, tuple[str, Bar]] = {}
    for event in load_events(db.session.scalars(select(EventRow).order_by(EventRow.id)).all()).values():
        for (number, _first, _index), board in boards_of(event):
            day, player = event.day(number), event.players.get(board.players[0] or 0)
            if event.preset.rated and board.result in PLAYED and day not in match_days and player and player.person_id:
                found[event.club_id is None] = player.person_id, Bar(BarKind.LAPSE, day, day)
    return list(found.values())
