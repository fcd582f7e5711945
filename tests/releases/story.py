"""Fills the small league with a little of everything that can be stored. All of it is invented."""

from dataclasses import replace
from datetime import timedelta

import pyotp
from flask_security.utils import hash_password
from sqlalchemy import select

from interclub.accounts.operations import role_offers, two_factor
from interclub.accounts.queries.two_factor import new_offer
from interclub.core import clock, uploads
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.rule_files import RuleFileKind
from interclub.core.users import Grant, Role, User
from interclub.core.write import writing
from interclub.demo import rating
from interclub.demo.event_play import played
from interclub.events.operations.creating import store_event
from interclub.events.operations.finishing import finish
from interclub.events.queries import roster
from interclub.events.queries.presets import changed, load_preset
from interclub.finance.formats.bank_file import read_bank_file
from interclub.finance.formats.banking import structured
from interclub.finance.operations import bank, ledger, payouts, statements
from interclub.league.arbiters.operations import assign, file_report
from interclub.league.availability.models import Answer
from interclub.league.availability.operations import make_links
from interclub.league.disputes.operations import circulars, filing, outcomes
from interclub.league.draw import operations as draw_operations
from interclub.league.entries.operations import teams, venues, wishes
from interclub.league.fixtures.operations import drafting
from interclub.league.hall import operations as hall
from interclub.league.matchday.operations import cards, lineups, notices
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.members.operations import clubs, players
from interclub.league.models.review import findings_where
from interclub.league.press import operations as press
from interclub.league.rescheduling.operations import agreements, games
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.rulings.operations import pleas, rulings
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.season_setup import operations as season_setup_operations
from interclub.league.season_setup.operations import create_teams
from interclub.league.season_setup.queries.proposals import from_season
from interclub.league.strength_lists.operations import loans
from interclub.league.strength_lists.operations.filing import file_list
from interclub.league.strength_lists.queries import editing
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.league.tasks.operations.tick import tick
from interclub.people.models.people import Office
from interclub.rating.models import RatingUpload
from interclub.rating.operations import decisions, publishing
from interclub.rating.operations import uploads as rating_uploads
from interclub.rating.queries.next_list import compute_list
from interclub.rules.common.bars import Bar, BarKind
from interclub.rules.common.results import Side
from interclub.rules.events.event import Absence, AbsenceKind, Entrant, Event
from interclub.rules.league.dispute import Deposit, DisputeOutcome
from interclub.rules.league.entry import Request
from interclub.rules.league.hall import Presence
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.site import Site, Wish, WishKind
from interclub.rules.rating.lists import Basis
from interclub.site.identity.operations import change_identity
from interclub.site.privacy.operations.initials import set_initials
from interclub.site.rule_files import operations as rule_files_operations
from interclub.site.rule_files import queries as rule_files_queries
from tests.league.competitions.cups import add_cup
from tests.releases.story_federation import tell_of_the_federation
from tests.support import disputes, ended, league
from tests.support.bars import add_period
from tests.support.league import ASTER, BIRCH, actor, captain_of, match_of
from tests.support.rating import tournament
from tests.support.source import Source, pull, served

SEASON, KEPT_AT = "2026-27", "2026-10-14T12:00"
#: The treasurer's authenticator app.
TOTP_SECRET = "KEPTKEPTKEPTKEPTKEPTKEPTKEPTKEPT"
GAME = b'[White "Aster01, Ann"]\n[Black "Birch01, Ann"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Ke7 3. Qxe5# 1-0\n'


def tell(at):
    """`at` sets the clock."""
    at("2026-09-24T12:00")
    season = import_season(SYSTEM, league.small_season())
    _accounts()
    _last_season(at)
    _round_one(at, season)
    _round_two(at, season)
    at(KEPT_AT)
    for part in (_money, _register, _people, _corrections, _availability, _events, _next_season, _rule_files):
        part(season)
    _match_day()
    tell_of_the_federation(season)
    _rehearsal()
    add_cup()
    change_identity(SYSTEM, name="Invented League")
    tick(clock.now())


def _accounts():
    password = hash_password(league.PASSWORD)
    with writing(SYSTEM) as write:
        for name, (role, club) in league.ACCOUNTS.items():
            grants = [Grant(role=Role(role), club_id=club)]
            db.session.add(User(email=f"{name}@example.org", password=password, grants=grants))
        league.user("arbiter").name = "Ann Aerts"
        write.housekeeping()
    offer = replace(new_offer(), secret=TOTP_SECRET)
    two_factor.switch_on(actor("treasurer"), league.PASSWORD, offer, pyotp.TOTP(TOTP_SECRET).at(clock.now()))


def _last_season(at):
    ended.add_ended()
    title_match = ended.order_title_match()
    at("2026-09-26T19:00")
    ended.play(title_match, "11111===")
    ended.close()


def _round_one(at, season):
    notices.announce(captain_of("Dune 1"), match_of("Dune 1").id, Side.AWAY, 8)
    assign(SYSTEM, {match_of("Aster 1").id: league.user("arbiter").id})
    at("2026-09-27T20:00")
    cards.send_score(captain_of("Aster 1"), match_of("Aster 1").id, (10, 6))
    _card("Aster 1", "1=10=101", home=league.titulars("Aster 1")[::-1])
    _card("Cedar 1", "=0=110=+")
    _card("Aster 2", "10=-")
    _card("Aster 3", "====")
    games.upload(captain_of("Aster 1"), match_of("Aster 1").id, GAME)
    file_report(actor("arbiter"), match_of("Aster 1").id, "A quiet room.", 21)
    reserve = disputes.reserve()
    filing.countersign(captain_of("Aster 1"), reserve.id, "The heating was on.")
    at("2026-09-29T12:00")
    tick(clock.now())
    outcomes.decide(actor("rtn"), reserve.id, DisputeOutcome.REJECTED, "It was the same for both teams.")
    _rulings(season)


def _rulings(season):
    first, *_, last = findings_where()
    plea = PleaKind.CONTEST, "The card is wrong."
    pleas.plead(captain_of(first.team.name), first.team, first.code, first.round, first.board, *plea)
    for row, kind in ((first, rulings.RulingKind.UPHOLD), (last, rulings.RulingKind.DISMISS)):
        rulings.decide(actor("rtn"), season, [row.record.key], kind, "Décidé après « examen ».")
    appeal = disputes.file(disputes.on_ruling(disputes.fine(2500)))
    outcomes.record_deposit(SYSTEM, appeal.id, Deposit.RECEIVED)
    circulars.send(actor("rtn"), "Phones", "Phones are switched off.", [1])


def _round_two(at, season):
    draft = LineupDraft(*[tuple(league.titulars("Aster 1"))] * 2)
    lineups.save_lineups(captain_of("Aster 1"), season, ASTER, league.DATES[1], {"Aster 1": draft})
    later = match_of("Cedar 1", 3)
    agreements.propose(SYSTEM, later.id, Side.HOME, later.starts_at - timedelta(days=1), note="Our hall is taken.")
    at("2026-10-11T20:00")
    _card("Aster 1", "11=001==", 2)
    _card("Aster 2", "0=11", 2)


def _card(team, results, number=1, **seated):
    match = league.enter(match_of(team, number).home.name, results, number, **seated)
    cards.sign_card(captain_of(match.away.name), match.id, Side.AWAY, len(match.cards))


def _money(season):
    # The standard's own example for Belgium.
    statements.set_payee(SYSTEM, "Invented Chess Federation", "BE68 5390 0754 7034", 30)
    reference = structured(statements.issue(SYSTEM, BIRCH))
    file = f"Datum;Bedrag;Naam tegenpartij;Mededeling\n2026-10-14;10.00;Birch;{reference}\n2026-10-14;5.00;Dune;fines"
    bank.import_lines(SYSTEM, read_bank_file(file.encode(), "bank.csv").incoming)
    ledger.enter(actor("treasurer"), league.CEDAR, EntryKind.CREDIT, 150_000, "A subsidy.")
    payouts.set_account(actor("treasurer"), league.CEDAR, "Cedar", "BE71096123456769")
    payouts.pay(actor("treasurer"), [league.CEDAR], clock.now().date(), "GEBABEBB", "Interclubs")


def _match_day():
    abandoned = match_of("Cedar 1", 2)
    assign(SYSTEM, {abandoned.id: league.user("arbiter").id})
    file_report(actor("arbiter"), abandoned.id, "The hall was flooded.", 34)
    move_match(actor("rtn"), abandoned.id, league.brussels("2026-10-18T14:00"), "The barn", "A flood", replay=True)
    hall.note(captain_of("Aster 1"), match_of("Aster 1", 3).id, Presence(agreed="Ann Aster20"), [2])
    press.add(actor("rtn"), "paper@example.org", "nl")


def _register(season):
    clubs.set_officer(SYSTEM, SEASON, ASTER, Office.SECRETARY, "Ann Aster01", "secretary@example.org")
    players.transfer(SYSTEM, SEASON, league.player(ASTER, 21), BIRCH, "She has moved.")
    venues.save_venue(SYSTEM, season, Site(ASTER, "Aster Hall", "1000", 16, wheelchair=True))
    rating.add_to(season, clock.now())
    decisions.set_basis(SYSTEM, league.player(BIRCH, 1), next(iter(Basis)))
    uploads.keep("national", b"\x00\xff is no text")


def _people(_season):
    today = clock.now().date()
    add_period(SYSTEM, SEASON, league.player(BIRCH, 20), Bar(BarKind.SUSPENSION, today, today + timedelta(30)))
    set_initials(SYSTEM, league.player(BIRCH, 2), wanted=True)
    role_offers.invite(actor("aster-club"), "newcomer@example.org", Role.CAPTAIN, ASTER)


def _corrections(_season):
    """A fine that arises after its match's eighth day, and a tournament that is withdrawn after it was rated."""
    match = match_of("Aster 3")
    cards.save_card(actor("rtn"), match.id, None, league.entries(match, "===+"), len(match.cards))
    rating_uploads.withdraw(SYSTEM, db.session.scalar(select(RatingUpload.id)))
    rating_uploads.add(SYSTEM, tournament(), minutes=150)
    publishing.store(SYSTEM, compute_list(SYSTEM))


def _availability(season):
    make_links(SYSTEM, season, ASTER)
    with writing(SYSTEM) as write:
        key = {"season_id": season.id, "club_id": ASTER, "day": league.DATES[-1]}
        for place in range(1, 7):
            answer = {"available": place != 3, "revision": 1, "at": write.now, "by_player": True}
            db.session.add(Answer(person_id=league.player(ASTER, place), **key, **answer))
        write.housekeeping()


def _events(season):
    members = enumerate(roster.of_club(ASTER)[:8], 1)
    entrants = tuple(Entrant(number, (replace(player, id=number),), "") for number, player in members)
    days = tuple(clock.now().date() + timedelta(weeks=weeks) for weeks in range(-3, 2))

    def event(name, entrants, **changes):
        return Event(f"Club {name}", changed(load_preset(name), changes), days, "kept", entrants, club_id=ASTER)

    ladder = replace(event("keizer", entrants, rounds=5), absences=(Absence(2, 1, AbsenceKind.NOTIFIED),))
    store_event(SYSTEM, played(ladder, 3), "keizer", ASTER)
    store_event(SYSTEM, played(event("swiss", entrants, rounds=5), 2, open_tables=1), "swiss", ASTER)
    finish(SYSTEM, store_event(SYSTEM, played(event("round-robin", entrants[:6])), "round-robin", ASTER).id)


def _next_season(season):
    """Up to a draw and a list of fixtures, of which neither is published."""
    setup, today = from_season(season), clock.now().date()
    coming = season_setup_operations.create(
        SYSTEM, setup.with_windows(today, today + timedelta(weeks=4), *setup.windows[2:]), season
    )
    for club in league.CLUBS:
        own = [team for names in league.SERIES.values() for team in names if league.club_of(team) == club]
        teams.enter(SYSTEM, coming, club, list(map(Request, own)))
    wishes.add_wish(SYSTEM, coming, ASTER, Wish(WishKind.TOGETHER, ("Aster 1", "Aster 2")))
    # Closing the entries would have to wait for the end of the running season.
    with writing(SYSTEM) as write:
        create_teams(write, coming, list(league.small_season().teams.values()))
        write.housekeeping()
    loans.ask(SYSTEM, coming, ASTER, league.player(league.CEDAR, 21))
    roll = ClubList(coming, BIRCH)
    file_list(SYSTEM, coming, BIRCH, editing.starting_lines(roll), roll.state.version)
    draw_operations.work(draw_operations.start(SYSTEM, coming.name, seed=1))
    drafting.generate(SYSTEM, coming.name, seed=1)


def _rule_files(_season):
    copies = (
        (RuleFileKind.RULEBOOK, "regional", "frbe-2026"),
        (RuleFileKind.PRESET, "summer", "swiss"),
        (RuleFileKind.SELECTION, "veterans", "experts"),
    )
    for kind, name, source in copies:
        rule_files_operations.save(SYSTEM, kind, name, rule_files_queries.built_in_text(kind, source).encode())
    rule_files_operations.save(SYSTEM, RuleFileKind.RATING, "rating", b"floor = 1400\n")


def _rehearsal():
    with served(Source()) as source:
        source.play("Aster 1", "1111=000")
        pull(source, "rehearsal")
