"""What the tests of the tick share."""

from sqlalchemy import select

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.matchday.operations.lineups import save_lineups
from interclub.league.matchday.queries.lineups import LineupDraft
from interclub.league.rulings.operations.rulings import append
from interclub.league.tasks.operations.tick import tick
from interclub.rules.league.ruling import Ruling
from interclub.seasons.models import latest_season
from tests.support.league import DATES, brussels, captain_of, club_of, enter, titulars

HOME_TEAMS = {"Aster 1": "1111====", "Cedar 1": "11111111", "Aster 2": "11==", "Aster 3": "0000"}
VISITORS = {"Birch 1": "Aster 1", "Dune 1": "Cedar 1", "Birch 3": "Aster 2", "Birch 2": "Aster 3"}


def outbox():
    return db.session.scalars(select(Mail).order_by(Mail.id)).all()


def mailed(time, subject="", to=""):
    """Ticks, and gives the mail that this queued, of those subjects and recipients that hold these words."""
    before = len(outbox())
    assert not tick(brussels(time)).failing
    return [mail for mail in outbox()[before:] if subject in mail.subject and to in mail.recipient]


def clubs_of(mails):
    return {mail.recipient.partition("-")[0] for mail in mails}


def field(team, empty=(), day=DATES[0]):
    players = tuple(None if board in empty else player for board, player in enumerate(titulars(team), 1))
    save_lineups(captain_of(team), latest_season(), club_of(team), day, {team: LineupDraft(players, ())})


def play_round_one(**changed):
    """Every card is entered and signed. `Aster_2="11=-"` gives that team's match other results."""
    results = HOME_TEAMS | {team.replace("_", " "): signs for team, signs in changed.items()}
    for visitor, home in VISITORS.items():
        enter(home, results[home])
        enter(visitor, results[home])


def rule(kind, team, round_number=1, **values):
    with writing(SYSTEM) as write:
        append(write, latest_season(), Ruling(0, kind, write.now, round_number, team, "As agreed.", **values))
        reassess(write, latest_season())
