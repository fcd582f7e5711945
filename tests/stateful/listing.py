"""FIDE's lists, the clubs' regions, and the replies for the European Club Cup."""

from interclub.league.closing.operations import club_cup
from interclub.league.closing.queries import club_cup_of
from interclub.league.members.operations import clubs, fide_lists, players
from interclub.league.members.operations.players import Particulars
from interclub.league.members.queries import register
from interclub.league.members.queries.register import ListSource
from interclub.people.queries.fide import fide_list_days
from tests.league.members.files import as_fide, take_in
from tests.stateful.world import SEASON, season
from tests.support.league import ASTER, CLUBS, actor, player


def import_a_fide_list(world):
    member = register.member_in(season(), player(ASTER, world.rng.randint(1, 8)))
    known = register.particulars_of(season(), member) | {"fide_id": int(member.id)}
    particulars = Particulars(**{name: known[name] for name in Particulars.__annotations__ if name in known})
    players.edit_player(actor("ratings"), SEASON, member.id, particulars)
    month = world.rng.choice(["MAR26", "SEP26", "OCT26", "SRtng"])
    take_in(as_fide({int(member.id): world.rng.randint(1900, 2300)}, month), SEASON, ListSource.FIDE)


def remove_a_fide_list(world):
    if days := fide_list_days():
        fide_lists.remove_list(actor("ratings"), world.rng.choice(days))


def set_a_region(world):
    club = register.club_in(season(), world.rng.choice(list(CLUBS)))
    clubs.edit_club(actor("rtn"), SEASON, club.id, club.name, club.postcode, world.rng.choice(["VSF", "fefb", ""]))


def reply_for_the_club_cup(world):
    """It is refused until the top division has finished."""
    club_cup.reply(actor("rtn"), season(), world.rng.choice(list(CLUBS)), world.rng.choice([True, False, False, None]))
    cup = club_cup_of(season())
    assert sum(one.has_place for one in cup.candidates) + cup.vacant <= season().rulebook.closing.cup_qualified


WEIGHTS = {reply_for_the_club_cup: 1, import_a_fide_list: 1, remove_a_fide_list: 0.5, set_a_region: 0.5}
