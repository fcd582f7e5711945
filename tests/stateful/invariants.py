"""What holds after every step. None of it asks the product's own code what it should be."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import text

from interclub.core import clock
from interclub.core.database import db
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow
from interclub.league.rulings.queries import rulings
from interclub.league.season_folder.operations import seasons
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Status
from interclub.rules.league.ledger import BY_HAND, IMPOSED, EntryKind, payment_reference
from interclub.rules.league.plea import PleaKind
from tests.stateful.lineups import bad_lineups_are_known
from tests.stateful.world import SEASON, Matter, findings, matches, today
from tests.support.league import CLUBS, player

DAYS_TO_ANSWER = 8
BRUSSELS = ZoneInfo("Europe/Brussels")


def nothing_else_changes(world, before, after, matter):
    """An upheld finding, a table or an amount changes only by a ruling on its matter, or a correction of that."""
    begun = matches(MatchRow.starts_at > before.as_of, MatchRow.starts_at <= after.as_of)
    # An announced forfeit takes effect when its match starts.
    reach = _reach(before, after, matter | Matter.of(*(match for match in begun if match.notices)))
    for key, was in before.findings.items():
        now = after.findings.get(key)
        if was.upheld and key[1:3] not in reach:
            assert now, f"The upheld finding {key} has vanished"
            assert (now.status, now.fine) == (was.status, was.fine), f"The upheld finding {key} has changed"
    for match in before.scores.keys() - reach:
        assert after.scores[match] == before.scores[match], f"The score of {match} has changed"
    for series in before.tables.keys() - {before.places[match][2] for match in reach}:
        assert after.tables[series] == before.tables[series], f"The table of {series} has changed"
    for part in ("published", "ratings", "ledger", "statements"):
        assert getattr(before, part).items() <= getattr(after, part).items(), f"Something in {part} has changed"
    for entry in _posted(before, after):
        if entry.kind not in BY_HAND and not entry.carried_from and (entry.round, entry.team) not in reach:
            assert _upheld_in(before, after, entry), f"{entry} rests on no finding that has just been upheld"


def _reach(before, after, matter):
    """The matches that a matter bears on: through players that clubs share, and through an exclusion."""
    clubs = set(matter.clubs)
    for _ in CLUBS:
        shared = {one for club in clubs for one in after.players.get(club, ())}
        clubs |= {club for club, own in after.players.items() if own & shared}
    if clubs and before.excluded != after.excluded:
        return set(before.places)
    return {match for match, (playing, day, _) in before.places.items() if playing & clubs and day >= matter.since}


def _posted(before, after):
    """A write first catches up on what time has upheld, which it may then take back: only the sum counts."""
    net = {}
    for number in sorted(after.ledger.keys() - before.ledger.keys()):
        entry = after.ledger[number]
        net[entry.key] = replace(entry, amount=entry.amount + (net[entry.key].amount if entry.key in net else 0))
    return [entry for entry in net.values() if entry.amount]


def _upheld_in(before, after, entry):
    """Time upholds an absence. Its fine takes the place of another on that board, and the opponent gets a share."""
    was = {key for key, one in before.findings.items() if one.upheld}
    new = [one for key, one in after.findings.items() if one.upheld and key not in was]
    on_board = [one for one in new if (one.round, one.board) == (entry.round, entry.board)]
    return any(one.team == entry.team or entry.kind is EntryKind.COMPENSATION for one in on_board)


def clubs_are_heard(world, before, after, matter):
    """Without a ruling, no fine is posted before the end of the eighth day after its finding arose."""
    for entry in _posted(before, after):
        if entry.code and entry.amount > 0 and entry.kind not in {*IMPOSED, EntryKind.COMPENSATION}:
            finding = after.findings[entry.code, entry.round, entry.team, entry.board]
            assert finding.upheld, f"{entry} is posted for a finding that is {finding.status}"
    for key, finding in after.findings.items():
        was = before.findings.get(key)
        if finding.upheld and not finding.ruling and not (was and was.upheld):
            assert clock.now() >= _time_to_answer(world, finding), f"{key} has upheld itself too soon"
    for row in findings(FindingRow.code == Code.TEAM_FORFEIT, FindingRow.status == Status.UPHELD):
        if clock.now() < _time_to_answer(world, row.record):
            assert PleaKind.FORCE_MAJEURE in rulings.kinds_open(row, clock.now()), f"{row.record.key} allows no plea"


def _time_to_answer(world, finding):
    arose = world.arose[finding.key][0].astimezone(BRUSSELS)
    return datetime.combine(arose.date() + timedelta(days=DAYS_TO_ANSWER + 1), time(), BRUSSELS)


def the_books_agree(world, before, after, matter):
    """Balances, statements and the list of debtors tell one story."""
    day = today()
    for club in CLUBS:
        entries = {number: entry for number, entry in after.ledger.items() if entry.club_id == club}
        assert after.balances[club] == sum(entry.amount for entry in entries.values())
        debt, left = after.debts.get(club, 0), []
        assert 0 <= debt <= max(after.balances[club], 0), f"Club {club} is overdue for more than it owes"
        for number, (owner, last, statement) in after.statements.items():
            if owner != club:
                continue
            assert statement.amount == sum(entry.amount for at, entry in entries.items() if at <= last)
            assert world.billed.setdefault(payment_reference(number), club) == club, f"{number} went to two clubs"
            if statement.due_on < day:
                left.append(after.left_to_pay[number])
                assert last != max(entries) or debt == max(after.balances[club], 0), f"All of {number} is overdue"
        assert max(left, default=0) <= debt <= sum(left), f"Club {club}'s debt is not what is left of its statements"
        assert before.debts.get(club, 0) - debt <= _credited(before, after, club), f"Club {club}'s debt melts away"


def _credited(before, after, club):
    """A fine that is taken back and posted again lower counts for the difference."""
    net = Counter()
    for entry in _posted(before, after):
        if entry.club_id == club:
            net[entry.kind, entry.round, entry.team, entry.board] += entry.amount
    return -sum(amount for amount in net.values() if amount < 0)


def all_is_as_judged(world, before, after, matter):
    assert seasons.verify() == []


def erased_names_are_gone(world, before, after, matter):
    if world.erased:
        stored = repr([db.session.execute(text(f'SELECT * FROM "{name}"')).all() for name in db.metadata.tables])
        assert not [name for name in world.erased if name in stored], "An erased name is still stored"


AFTER_A_WRITE = (
    nothing_else_changes,
    clubs_are_heard,
    the_books_agree,
    all_is_as_judged,
    erased_names_are_gone,
    bad_lineups_are_known,
)


def public_pages(world):
    """Each address, with what it must not show besides the secrets: a match's lineups, until it starts."""
    pages = {}
    base, api = f"/seasons/{SEASON}", f"/api/v1/seasons/{SEASON}"
    for match in matches():
        early = match.starts_at > clock.now() and not match.cards
        hidden = [f"{CLUBS[club]}{place:02}" for club in match.clubs for place in range(1, 22)] if early else []
        pages |= dict.fromkeys((f"/matches/{match.id}", f"/api/v1/matches/{match.id}"), hidden)
    others = [
        *(f"{root}/series/{code}{part}" for code in ("1A", "4A") for root, part in ((base, ""), (api, "/standings"))),
        *(f"{root}/clubs/{club}" for club in CLUBS for root in (base, api)),
        *(f"{root}/players/{player(club, place)}" for club in CLUBS for place in (1, 9) for root in ("", "/api/v1")),
        *(f"{root}/events/{world.event_id}" for root in ("", "/api/v1")),
        *(f"{api}/{part}" for part in ("findings", "fines", "rulings", "cards", "lists")),
    ]
    return pages | {address: [] for address in others}


def nothing_private_is_public(world, pages):
    visitor = world.app.test_client()
    for address, hidden in pages.items():
        response = visitor.get(address, follow_redirects=True)
        assert response.status_code == 200, address
        leaked = [one for one in (*world.secrets, *world.erased, *hidden) if one in response.text]
        assert not leaked, f"{address} shows {leaked}"
