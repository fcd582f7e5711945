"""The small league, and one with several times its rows. Both have some of every kind, so pages take the same turns."""

from dataclasses import replace
from datetime import date, timedelta

from interclub.accounts.operations import role_offers
from interclub.accounts.operations.accounts import add_user
from interclub.core import clock
from interclub.core.actor import SYSTEM, Actor
from interclub.core.users import Role
from interclub.events.operations.arbiters import add_arbiter
from interclub.finance.formats.bank_file import BankLine
from interclub.finance.operations import bank, ledger, statements
from interclub.grades.models import OutsideKind
from interclub.grades.operations import OutsideWork, enter_outside, record_grade
from interclub.league.arbiters.operations import assign, file_report
from interclub.league.disputes.operations import circulars, filing, outcomes
from interclub.league.disputes.queries import on_match
from interclub.league.matchday.operations.cards import save_card
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.rescheduling.operations import games
from interclub.league.rulings.operations import measures, pleas
from interclub.rating.operations.returns import register_event
from interclub.rules.common.bars import BanCause, ClubBan
from interclub.rules.common.results import Result
from interclub.rules.league.dispute import DisputeOutcome
from interclub.rules.league.grades import ArbiterGrade
from interclub.rules.league.ledger import EntryKind
from interclub.rules.league.match import MatchKind
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.standing.operations.bans import save_ban
from interclub.standing.operations.residents import set_residence
from tests.events.stored import stored
from tests.league.rescheduling.steps import GAME
from tests.rating.test_event_returns import closed
from tests.site.routes.organise import swiss_of
from tests.support.cases import add_cases
from tests.support.league import ASTER, BIRCH, DATES, actor, entries, player, small_season, titulars, user
from tests.support.rating import registered

#: Each has the first and the last team of the small league's series, who meet in round 1.
LARGER = {
    "1A": ("Aster 1", "Cedar 1", "Elm 1", "Fir 1", "Gorse 1", "Holly 1", "Dune 1", "Birch 1"),
    "4A": ("Aster 2", "Aster 3", "Elm 2", "Fir 2", "Gorse 2", "Holly 2", "Birch 2", "Birch 3"),
    "4B": ("Aster 4", "Aster 5", "Birch 4", "Birch 5"),
    "4C": ("Aster 6", "Elm 3", "Fir 3", "Birch 6"),
}


def season_of(groups):
    """One match qualifies for a play-off, so that its page names players in the small league too."""
    dates = DATES + tuple(DATES[-1] + timedelta(weeks=2 * more) for more in range(1, 5))
    return small_season(dates=dates, overrides={"closing": {"play_off_matches": 1}}, groups=groups)


def play_today():
    """Each team leaves a board empty, which is a finding. Aster's matches are fought over."""
    for match in matches_where(MatchRow.first_date == clock.now().date(), MatchRow.kind == MatchKind.LEAGUE):
        save(match, "=")
        games.upload(SYSTEM, match.id, GAME.encode())
        if match.series.division == 1:
            appoint(match)
        if ASTER in match.clubs:
            plead(match)
            rule_on(match)
            dispute(match)
            # The queue lists a card that changed after a ruling.
            save(match, "1")


def save(match, first):
    home, away = (titulars(team.name) for team in match.teams)
    results = first + "=" * (len(home) - 3) + "-+"
    card = entries(match, results, [*home[:-2], None, home[-1]], [*away[:-1], None])
    save_card(SYSTEM, match.id, None, card, len(match.cards))


def appoint(match):
    """The league's arbiter has Aster's matches still to report on. Each other match has its own, who has done so."""
    if ASTER in match.clubs:
        assign(SYSTEM, {match.id: user("arbiter").id})
    else:
        assign(SYSTEM, {match.id: add_user(SYSTEM, f"arbiter{match.id}@example.org", Role.ARBITER, None).id})
        file_report(actor("rtn"), match.id, "All was quiet.", 20)


def plead(match):
    """Each plea has its own author."""
    for found in findings_where(FindingRow.match_id == match.id):
        email = f"pleader{match.id}-{found.id}@example.org"
        author = Actor.of(add_user(SYSTEM, email, Role.CAPTAIN, found.team.club_id))
        pleas.plead(author, found.team, found.code, found.round, found.board, PleaKind.CONTEST, "The train was late.")


def rule_on(match):
    """On a board, and on a player, whose name the ruling's text then needs."""
    team = next(team for team in match.teams if team.club_id == ASTER)
    draft = Ruling(0, RulingKind.RESULT, clock.now(), match.round, team.name, "A phone rang.")
    measures.take(actor("rtn"), match.id, replace(draft, board=2, result=Result.AWAY_WINS))
    days = dict.fromkeys(("first_day", "last_day"), clock.now().date() + timedelta(days=1))
    suspension = replace(draft, kind=RulingKind.SUSPEND, player_id=titulars(team.name)[0], **days)
    measures.take(actor("rtn"), match.id, suspension, heard=True)


def dispute(match):
    """One case stays open, and one is decided."""
    filing.file(SYSTEM, on_match(match)[0], "The room is noisy.")
    case = filing.file(SYSTEM, on_match(match)[-1], "The clock was set wrongly.")
    outcomes.decide(actor("rtn"), case.id, DisputeOutcome.REJECTED, "It was not.")


def add_arbiters_work(number):
    own, day = user("arbiter").id, date(2020 + number, 10, 1)
    add_arbiter(SYSTEM, stored(swiss_of(4)), user_id=own, chief=True)
    for kind in (OutsideKind.LEAGUE, OutsideKind.NATIONAL):
        enter_outside(SYSTEM, own, OutsideWork(kind, f"Elsewhere, {kind}", day, day, 60))
    for one in (own, add_user(SYSTEM, f"graded{number}@example.org", Role.ARBITER, None).id):
        record_grade(SYSTEM, one, ArbiterGrade.B, date(2020, 1, 1))


def add_office_work(times):
    for number in range(times):
        for club in (ASTER, BIRCH):
            add_user(SYSTEM, f"captain{club}-{number}@example.org", Role.CAPTAIN, club)
            role_offers.invite(actor("aster-club"), f"offered{club}-{number}@example.org", Role.CAPTAIN, ASTER)
            ledger.enter(SYSTEM, club, EntryKind.PAYMENT, 200 + number, "")
            statements.issue(SYSTEM, club)
        bank.import_lines(SYSTEM, [BankLine(f"more-{number}", date(2026, 9, 2), 300, "Someone", "", "", None)])
        day = date(2026, 1, 1 + number)
        save_ban(SYSTEM, ClubBan(BIRCH, BanCause.NOTICE, day, day), [player(BIRCH, 1 + number)], "The region")
        set_residence(SYSTEM, player(BIRCH, 1 + number), day)
        circulars.send(SYSTEM, f"Circular {number}", "Bring clocks.", [4])
        add_arbiters_work(number)
        stored(swiss_of(4))
        add_cases(number)
        registered(f"Open {number}")
        register_event(SYSTEM, stored(closed()), "Fien Maes", fide_rated=False)
