"""Aster 1 and Birch 1 play round 1 on 27 September 2026, at Aster's."""

from datetime import date

from interclub.league.arbiters.operations import assign
from interclub.league.rescheduling.operations import agreements, postponements
from interclub.league.season_setup.operations import change_numbers
from interclub.rules.common.results import Side
from interclub.seasons.models import latest_season
from tests.support.league import actor, brussels, match_of, user

GAME = '[Event "Interclub"]\n[White "Dupré, Zoé"]\n[Black "Claes, Ann"]\n\n1. e4 e5 2. Nf3 {é} (2. f4) Nc6 1-0'


def propose(start="2026-09-26T14:00", venue="", who="aster-club", side=Side.HOME):
    return agreements.propose(actor(who), match_of("Aster 1").id, side, brussels(start), venue)


def agree(**wish):
    change = propose(**wish)
    agreements.answer(actor("birch-club"), change.id, agree=True)
    return change


def ask(players=("10101", "10102"), entered=date(2026, 9, 18)):
    return postponements.ask(actor("aster-club"), match_of("Aster 1").id, Side.HOME, players, entered, "Olympiad")


def appoint(*teams):
    assign(actor("rtn"), {match_of(team).id: user("arbiter").id for team in teams})


def place(team="Aster 1"):
    return (match_of(team).starts_at, match_of(team).venue)


def set_allowances():
    rates = {"arbiters.day_allowance": "25", "arbiters.kilometre_allowance": "0,30"}
    change_numbers(actor("rtn"), latest_season(), rates, seen=None)
