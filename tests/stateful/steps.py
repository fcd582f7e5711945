"""Every kind of write, with random choices. A step gives the `Matter` that it rules on or corrects, if any."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from sqlalchemy import select

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.database import db
from interclub.errors import UserError
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import creating, entries, finishing, results, rounds
from interclub.events.queries import progress
from interclub.events.queries.rounds import result_cells
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.formats.banking import structured
from interclub.finance.models import TO_ASSIGN, BankLineRow, EntryRow, balances, entries_where
from interclub.finance.operations import bank, ledger, payouts, statements
from interclub.league.availability.models import answers_where
from interclub.league.availability.operations import AvailabilityMark, fill_in
from interclub.league.disputes.operations import filing, outcomes
from interclub.league.disputes.queries import DisputeGround, open_appeals
from interclub.league.disputes.queries.cases import fine_at_stake
from interclub.league.entries.operations import venues
from interclub.league.fixtures.operations import drafting, editing
from interclub.league.hall import operations as hall
from interclub.league.matchday.operations import cards, lineups, merging, notices
from interclub.league.matchday.queries.lineups import LineupDraft, club_day
from interclub.league.members.operations import players
from interclub.league.models.disputes import DisputeRow, disputes_where
from interclub.league.models.matches import MatchRow
from interclub.league.models.review import FindingRow, rulings_of
from interclub.league.moving_over.operations import pulling
from interclub.league.press import operations as press
from interclub.league.rescheduling.operations import agreements, moving
from interclub.league.rulings.operations import measures, pleas, rulings
from interclub.league.rulings.queries.rulings import PRIVATE, kinds_open, matches_of
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations import seasons
from interclub.league.season_setup import operations as season_setup_operations
from interclub.league.season_setup.queries.proposals import from_season
from interclub.league.tasks.operations.tick import tick
from interclub.people.models.people import Person
from interclub.rating.operations import decisions, publishing, starting
from interclub.rating.queries.next_list import compute_list
from interclub.rules.common.bars import Bar, BarKind
from interclub.rules.common.cases import DECISIONS
from interclub.rules.common.results import SIDES, Result
from interclub.rules.league.codes import Code
from interclub.rules.league.dispute import DisputeKind, DisputeOutcome
from interclub.rules.league.finding import Status
from interclub.rules.league.hall import Presence
from interclub.rules.league.ledger import BY_HAND, EntryKind
from interclub.rules.league.rulebook_sections import Weekday
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.seasons.models import every_season
from interclub.seasons.sites import SiteRow
from interclub.site import backups
from interclub.site.privacy.operations import erasing
from tests.league.members.files import as_csv, take_in
from tests.stateful import amending, arbiters, barring, complaining, listing, prize_giving, returns, selecting, signups
from tests.stateful.lineups import saved_lineups
from tests.stateful.world import SEASON, Backup, Matter, State, findings, matches, season, today
from tests.support import league, surfaces
from tests.support.apps import new_app
from tests.support.bars import add_period
from tests.support.desk import seen
from tests.support.league import ASTER, CLUBS, actor, captain_of, player, titulars
from tests.support.source import Source, served

BORN = date(2013, 5, 17)


def begin(world):
    statements.set_payee(SYSTEM, "Invented Chess Federation", "BE68 5390 0754 7034", 7)
    take_in(_member_list({player(club, place): (club, 1) for club in CLUBS for place in range(1, 22)}))
    starting.start(SYSTEM, date(2026, 7, 1))
    days = [today() + timedelta(weeks=week) for week in range(3)]
    world.event_id = creating.create_event(actor("aster-club"), "swiss", "Autumn", days, ASTER, rounds=3).id
    entries.enter_members(actor("aster-club"), world.event_id, [player(ASTER, place) for place in range(1, 7)])
    world.secrets |= {"@example.org", BORN.isoformat(), f"{BORN:%Y/%m/%d}", f"{BORN.day} May {BORN.year}"}
    surfaces.hand_out_links()
    world.state = State.read()


def pick(world, options):
    if not (options := list(options)):
        raise UserError("There is nothing to do this to.")
    return world.rng.choice(options)


def someone(world):
    """From few enough people that steps meet on the same one."""
    return player(world.rng.choice(list(CLUBS)), world.rng.choice([1, 2, 9, 13]))


def reason(world):
    """It names a person, who may be erased later."""
    return f"As {db.session.get(Person, someone(world)).name} reported."


def manager(club):
    return actor(f"{CLUBS[club].lower()}-club")


def started():
    return matches(MatchRow.starts_at <= clock.now())


def ahead():
    return matches(MatchRow.starts_at > clock.now())


def _lineup(rng, team):
    """Mostly legal; now and then with anybody at all."""
    chosen = titulars(team.name)
    while rng.random() < 0.2:
        club = team.club_id if rng.random() < 0.8 else rng.choice(list(CLUBS))
        chosen[rng.randrange(len(chosen))] = player(club, rng.randint(1, 21))
    return chosen


def _boards(rng, match):
    signs = rng.choice(["10="] * 3 + ["10=10=+-", "10=10=+-x", "10=."] * 2 + ["--1"])
    seated = (_lineup(rng, team) for team in match.teams)
    return league.entries(match, rng.choices(signs, k=match.series.rules.boards), *seated)


# Match day


def save_lineup(world):
    match, side = pick(world, ahead()), world.rng.choice(SIDES)
    team, who = match.teams[side], captain_of(match.teams[side].name)
    day = club_day(who, match.season, team.club_id, match.first_date, clock.now())
    saved = next((slot.saved for slot in day.slots if slot.team is team), None)
    draft = LineupDraft(tuple(titulars(team.name)), saved or (None,) * match.series.rules.boards)
    lineups.save_lineups(who, match.season, team.club_id, match.first_date, {team.name: draft})


def cry_off(world):
    """A player of a saved lineup says no, or takes that back."""
    lineup, team, day = pick(world, saved_lineups())
    who = world.rng.choice(lineup.players)
    given = answers_where(team.season_id, team.club_id, day=day).get((day, who))
    mark = AvailabilityMark(world.rng.random() < 0.2, given.revision if given else 0)
    fill_in(captain_of(team.name), season(), team.club_id, day, {who: mark})


def enter_card(world):
    match = pick(world, [one for one in started() if not one.cards] or started())
    side = SIDES[0] if not match.cards else world.rng.choice(SIDES)
    cards.save_card(captain_of(match.teams[side].name), match.id, side, _boards(world.rng, match), len(match.cards))
    return Matter.of(match)


def correct_card(world):
    """The RTN changes one board, however long after."""
    match = pick(world, [one for one in started() if one.cards])
    boards = [cards.BoardEntry(board.players, board.result) for board in match.cards[-1].boards]
    number = world.rng.randrange(len(boards))
    boards[number] = _boards(world.rng, match)[number]
    if world.rng.random() < 0.5:
        boards[number] = replace(boards[number], result=Result(world.rng.choice(["1-0F", "0-1F"])))
    cards.save_card(actor("rtn"), match.id, None, boards, len(match.cards))
    return Matter.of(match)


def merge_a_typed_name(world):
    """The RTN mistypes a name on a card, and merges it into the player who stood there."""
    match = pick(world, [one for one in started() if one.cards and one.cards[-1].boards[0].players[0]])
    first, *rest = (cards.BoardEntry(board.players, board.result) for board in match.cards[-1].boards)
    typed = replace(first, typed=(f"Mistyped {'x' * len(match.cards)}{chr(97 + match.id % 26)}", ""))
    cards.save_card(actor("rtn"), match.id, None, [typed, *rest], len(match.cards))
    with suppress(UserError):
        merging.merge(actor("rtn"), match.season, match.cards[-1].boards[0].players[0], first.players[0])
    return Matter.of(match)


def send_score(world):
    match = pick(world, [one for one in started() if one.series.rules.team_score and not one.cards])
    halves = world.rng.randint(0, 2 * match.series.rules.boards)
    cards.send_score(captain_of(match.home.name), match.id, (halves, 2 * match.series.rules.boards - halves))
    return Matter.of(match)


def sign_card(world):
    match, side = pick(world, [one for one in started() if one.cards]), world.rng.choice(SIDES)
    cards.sign_card(captain_of(match.teams[side].name), match.id, side, len(match.cards))


def announce(world):
    match, side = pick(world, ahead()), world.rng.choice(SIDES)
    notices.announce(captain_of(match.teams[side].name), match.id, side, world.rng.choice([None, None, 1, 2, 3, 4, 4]))
    return Matter.of(match)


def withdraw_notice(world):
    match, notice = pick(world, [(m, n) for m in matches() for n in m.notices if not n.withdrawn_at])
    who = world.rng.choice([actor("rtn"), captain_of(match.teams[notice.side].name)])
    notices.withdraw(who, match.id, notice.side, notice.board)
    return Matter.of(match)


def move_match(world):
    match = pick(world, matches())
    when = clock.now() + timedelta(days=world.rng.randint(1, 9))
    venue = world.rng.choice(["", "", "Town Hall"])
    moving.move_match(actor("rtn"), match.id, when, venue, reason(world), replay=world.rng.random() < 0.3)
    return Matter.of(match)


def agree_on_a_date(world):
    match = pick(world, ahead())
    home, away = (manager(team.club_id) for team in match.teams)
    change = agreements.propose(home, match.id, SIDES[0], match.starts_at - timedelta(days=1))
    agreements.answer(away, change.id, agree=True)
    return Matter.of(match)


def redate_a_fixture(world):
    match = pick(world, ahead())
    editing.redate(actor("rtn"), match.id, match.first_date + timedelta(days=world.rng.randint(1, 3)))
    return Matter.of(match)


def set_a_home_night(world):
    team = pick(world, matches()).home
    night = (world.rng.choice(list(Weekday)), season().rulebook.matches.start)
    drafting.set_home_nights(manager(team.club_id), season().name, {team.name: night})


def note_in_the_hall(world):
    match, rng = pick(world, matches()), world.rng
    presence = Presence(agreed=rng.choice(("", "Vera Verhulst")), visiting_captain=rng.choice((None, True, False)))
    hall.note(manager(match.home.club_id), match.id, presence, rng.sample(range(1, 5), rng.randrange(2)))


def add_to_the_press_list(world):
    press.add(actor("rtn"), f"paper{world.rng.randrange(3)}@example.org", "en")


def change_venue(world):
    site = pick(world, db.session.scalars(select(SiteRow).filter_by(season_id=season().id).order_by(SiteRow.id)))
    changed = replace(site.record, address=f"Hall {len(world.log)}", postcode="1000", capacity=40, wheelchair=True)
    venues.save_venue(manager(site.club_id), season(), changed, site.id)


def run_jobs(world):
    assert not tick(clock.now()).failing, "A job has failed"


# Review


def plead(world):
    row = pick(world, [one for one in findings() if kinds_open(one, clock.now())])
    kind = world.rng.choice(kinds_open(row, clock.now()))
    pleas.plead(captain_of(row.team.name), row.team, row.code, row.round, row.board, kind, world.secret())


def decide(world):
    rng, found = world.rng, findings(FindingRow.status == Status.OPEN)
    weighty = [row for row in found if not row.code.startswith("late-")]
    rows = {pick(world, rng.choice([weighty, weighty, found, findings()]) or found) for _ in range(rng.randint(1, 2))}
    rows = sorted(rows, key=lambda row: row.id)
    kind, amount = rng.choice([(RulingKind.UPHOLD, None)] * 2 + [(RulingKind.UPHOLD, 333), (RulingKind.DISMISS, None)])
    matter = Matter.of(*(row.match for row in rows))
    rulings.decide(actor("rtn"), season(), list(map(seen, rows)), kind, reason(world), amount)
    return matter


def rule(world):
    match = pick(world, started())
    team = world.rng.choice(match.teams)
    suspended = {"player_id": titulars(team.name)[0], "first_day": today() + timedelta(days=1)}
    kind, values = world.rng.choice(
        [
            (RulingKind.RESULT, {"board": 1, "result": world.rng.choice(list(Result))}),
            (RulingKind.SCORE, {"home_score": 3, "away_score": 1}),
            *[(RulingKind.FINE, {"amount": world.rng.randint(100, 20000)})] * 3,
            (RulingKind.WARNING, {}),
            (RulingKind.EXTEND, {"until": clock.now() + timedelta(days=1)}),
            (RulingKind.DISPENSE, {"code": Code.BOARD_ORDER}),
            (RulingKind.SUSPEND, suspended | {"last_day": today() + timedelta(days=20)}),
        ]
    )
    text = world.secret() if kind in PRIVATE else reason(world)
    measures.take(actor("rtn"), match.id, Ruling(0, kind, clock.now(), 0, team.name, text, **values), heard=True)
    return Matter() if kind in PRIVATE - {RulingKind.FINE} else Matter.of(match)


def _ruled_on(ruling):
    """A suspension reaches whichever club the player has played for."""
    matter = Matter.of(*matches_of(ruling))
    return replace(matter, clubs=frozenset(CLUBS)) if ruling.kind in rulings.WIDE else matter


def reverse(world):
    ruling = pick(world, rulings_of(season()))
    rulings.reverse(actor("rtn"), season(), ruling.number, reason(world))
    return _ruled_on(ruling)


def appeal(world):
    ground = pick(world, [one for club in CLUBS for one in open_appeals(season(), club, clock.now())])
    filing.file(manager(ground.club_id), ground, world.secret())


def decide_appeal(world):
    row = pick(world, disputes_where(DisputeRow.kind == DisputeKind.COMMISSION, DisputeRow.outcome.is_(None)))
    ground = DisputeGround.of(row)
    lower = outcomes.Remedy(fine=fine_at_stake(ground) * 3 // 4 or None)
    choices = [(DisputeOutcome.ALLOWED, lower)] * 2 + [(outcome, outcomes.NO_REMEDY) for outcome in DECISIONS]
    outcome, remedy = world.rng.choice(sorted(choices, key=repr))
    outcomes.decide(actor("rtn"), row.id, outcome, reason(world), remedy)
    if outcome is DisputeOutcome.ALLOWED:
        return _ruled_on(ground.ruling) if ground.ruling else Matter.of(ground.match)
    return None


# Money


def issue_statements(world):
    statements.issue_all(actor("treasurer"))


def pay_by_hand(world):
    club = world.rng.choice(list(CLUBS))
    cents = world.rng.choice([balances()[club], 2500])
    ledger.enter(actor("treasurer"), club, EntryKind.PAYMENT, cents, reason(world), today())


def charge(world):
    kind = world.rng.choice([EntryKind.CHARGE, EntryKind.CREDIT])
    ledger.enter(actor("treasurer"), world.rng.choice(list(CLUBS)), kind, world.rng.randint(1, 9000), reason(world))


def cancel_entry(world):
    row = pick(world, entries_where(EntryRow.kind.in_(BY_HAND), EntryRow.offsets.is_(None)))
    ledger.cancel(actor("treasurer"), row.id, reason(world))


def pay_out(world):
    club, treasurer = pick(world, [club for club, cents in balances().items() if cents < 0]), actor("treasurer")
    payouts.set_account(treasurer, club, "The club", "BE71096123456769")
    number = payouts.pay(treasurer, [club], today(), "GEBABEBB", "Interclubs")
    assert balances()[club] == 0, "The credit could be paid again"
    if world.rng.random() < 0.7:
        payouts.mark_sent(treasurer, number)
    if world.rng.random() < 0.3:
        payouts.withdraw(treasurer, number, reason(world))


def pay_by_bank(world):
    """With the reference of any statement that was ever sent."""
    number, club = pick(world, world.billed.items())
    before, euros = balances(), world.rng.randint(100, 30000) / 100
    file = f"Datum;Bedrag;Naam tegenpartij;Mededeling\n{today()};{euros:.2f};{world.secret()};{structured(number)}"
    bank.import_lines(actor("treasurer"), read_bank_file(file.encode(), "bank.csv").incoming)
    assert {other for other, owed in balances().items() if owed != before[other]} <= {club}, "Booked to another club"


def assign_bank_line(world):
    line = pick(world, db.session.scalars(select(BankLineRow).where(TO_ASSIGN)))
    bank.assign(actor("treasurer"), line.id, world.rng.choice(list(CLUBS)))


# People


def _member_list(members):
    def row(number, club, affiliated):
        name = f"{CLUBS[int(number[:3])]}{number[3:]}, Ann"
        return number, name, "F", BORN, "V", club, affiliated, 2200 - 20 * int(number[3:]), 0

    return as_csv([row(number, *values) for number, values in members.items()])


def import_members(world):
    """Some lapse and some renew, in whichever season the officer has open."""
    listed = {number: (int(number[:3]), world.rng.randint(0, 1)) for number in [someone(world) for _ in range(12)]}
    take_in(_member_list(listed), pick(world, [one.name for one in every_season() if not one.archived]))


def suspend(world):
    first = today() + timedelta(days=1)
    add_period(actor("rtn"), SEASON, someone(world), Bar(BarKind.SUSPENSION, first, first + timedelta(days=15)))


def transfer(world):
    players.transfer(actor("rtn"), SEASON, someone(world), world.rng.choice(list(CLUBS)), world.secret())


def erase(world):
    person = db.session.get(Person, someone(world))
    number = person.id
    erasing.erase(actor("admin"), number)
    world.erased.add(f"{CLUBS[int(number[:3])]}{number[3:]}")


def prepare_next_season(world):
    if len([one for one in every_season() if not one.archived]) > 1:
        raise UserError("It is there already.")
    season_setup_operations.create(actor("rtn"), from_season(season()), season())


def import_old_season(world):
    """It knows the same people otherwise."""
    dates = tuple(day.replace(year=2020) for day in league.DATES)
    old, lapsed = league.small_season("2020-21", dates), someone(world)
    known = old.players | {lapsed: replace(old.players[lapsed], bars=(Bar(BarKind.LAPSE, dates[1]),), club_id=ASTER)}
    seasons.import_season(SYSTEM, replace(old, players=known))


def pull_rehearsal(world):
    """Of the same clubs and people, with other results each time."""
    with served(Source(dates=[day.replace(year=2021) for day in league.DATES])) as source:
        source.play("Aster 2", "".join(world.rng.choices("10=+-", k=4)))[0]["overruled"] = world.rng.choice(
            ["NOR", "0-1"]
        )
        pulling.pull(SYSTEM, "copy", source.address, "frbe-2016")


# The event and the rating


def _event(world):
    return load_event(event_by_id(world.event_id))


def enter_event(world):
    entries.enter_members(actor("aster-club"), world.event_id, [someone(world)])


def play_event(world):
    """The next thing that its organiser has to do, or else a correction."""
    who, event = actor("aster-club"), _event(world)
    cells = {} if not event.rounds else result_cells(event, event.rounds[-1])
    if event_by_id(world.event_id).outcome:
        finishing.reopen(who, world.event_id, reason(world))
    elif cells and (not all(cells.values()) or world.rng.random() < 0.2):
        typed = ["1-0", "0-1", "1/2-1/2"]
        edits = [results.Edit(cell, shown, world.rng.choice(typed)) for cell, shown in cells.items()]
        results.enter(who, world.event_id, len(event.rounds), edits)
    elif progress.rounds_left(event):
        rounds.publish(who, world.event_id, rounds.pair(who, world.event_id), confirmed=True)
    else:
        finishing.finish(who, world.event_id)
        decisions.accept(actor("ratings"), world.event_id)


def publish_ratings(world):
    publishing.publish(actor("ratings"), compute_list(actor("ratings")).fingerprint)


# Copies


def take_backup(world):
    path = world.folder / f"backup-{len(world.log)}.sqlite"
    back_up(path)
    world.backup = Backup(path, world.state, today(), dict(world.arose))


def restore_backup(world):
    backup = pick(world, filter(None, [world.backup]))
    db.session.remove()
    backups.restore(backup.path, force=True)
    world.state = State.read()
    kept = backup.state if backup.day == today() else replace(backup.state, debts=world.state.debts)
    assert world.state == kept, "The backup did not come back as it was"
    world.arose, world.backup = dict(backup.arose), None
    world.let_time_pass(backup.state.as_of)


def export_and_import(world):
    """On another installation, the same is public and owed."""
    run_jobs(world)
    write_season(seasons.stored_season(SEASON), folder := world.folder / f"export-{len(world.log)}")
    here = State.read()
    with new_app(world.folder / f"other-{len(world.log)}", quick=True) as other, other.app_context():
        seasons.import_season(SYSTEM, read_season(folder, []))
        there = State.read()
        assert seasons.verify() == []
    for part in ("findings", "scores", "tables", "excluded", "balances", "left_to_pay", "debts"):
        assert getattr(there, part) == getattr(here, part), part
    assert sorted(map(repr, there.published.values())) == sorted(map(repr, here.published.values()))


#: How often each is tried.
WEIGHTS = {
    save_lineup: 5,
    cry_off: 4,
    enter_card: 9,
    correct_card: 4,
    send_score: 2,
    redate_a_fixture: 1,
    set_a_home_night: 1,
    sign_card: 3,
    announce: 2,
    withdraw_notice: 1,
    move_match: 2,
    agree_on_a_date: 1,
    note_in_the_hall: 1,
    add_to_the_press_list: 1,
    merge_a_typed_name: 1,
    change_venue: 1,
    run_jobs: 5,
    plead: 3,
    decide: 7,
    rule: 4,
    reverse: 2,
    appeal: 4,
    decide_appeal: 4,
    issue_statements: 4,
    pay_by_hand: 2,
    charge: 1,
    cancel_entry: 2,
    pay_by_bank: 2,
    pay_out: 1,
    assign_bank_line: 1,
    import_members: 5,
    suspend: 1,
    transfer: 1,
    erase: 1,
    prepare_next_season: 1,
    import_old_season: 1,
    pull_rehearsal: 1,
    enter_event: 1,
    play_event: 5,
    publish_ratings: 1,
    take_backup: 1,
    restore_backup: 1,
    export_and_import: 1,
    **amending.WEIGHTS,
    **returns.WEIGHTS,
    **arbiters.WEIGHTS,
    **barring.WEIGHTS,
    **complaining.WEIGHTS,
    **listing.WEIGHTS,
    **prize_giving.WEIGHTS,
    **selecting.WEIGHTS,
    **signups.WEIGHTS,
}
