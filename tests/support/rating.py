"""A small tournament among the players of tests/support/league.py."""

from datetime import date

from interclub.events.formats.trf import Colour, Trf, TrfPairing, TrfPlayer, TrfResult
from interclub.rating.operations import returns
from interclub.rating.queries.returns import Particulars
from interclub.rules.common.time_control import read_time_control
from tests.support.league import ASTER, actor

ASTERS = tuple((f"Aster{place:02}, Ann", 10100 + place) for place in range(1, 7))


def tournament(people=ASTERS, name="Summer Open", day=date(2026, 8, 15), rounds=1):
    """In each round the first beats the second, the third beats the fourth, and so on."""

    def player(number, name, id_):
        won = TrfPairing(number + 1, Colour.WHITE, TrfResult.WIN)
        pairing = won if number % 2 else TrfPairing(number - 1, Colour.BLACK, TrfResult.LOSS)
        return TrfPlayer(number, name, rating=2000, fide_id=id_, rounds=(pairing,) * rounds)

    return Trf(name, start=date(2026, 8, 1), end=day, players=tuple(player(n, *one) for n, one in enumerate(people, 1)))


def particulars(
    name="Summer Open", days=(date(2026, 8, 15),), control="90 min + 30 s", youth=False, arbiter="Zoë Claes"
):
    return Particulars(name, tuple(days), arbiter, read_time_control(control), youth)


def registered(*arguments, fide_rated=False, **changes):
    """The id of a tournament that Aster runs elsewhere."""
    about = particulars(*arguments, **changes)
    return returns.register(actor("aster-club"), ASTER, about, "Fien Maes", fide_rated=fide_rated)
