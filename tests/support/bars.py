"""Lapses and suspensions, by their ISO days."""

from datetime import date

from interclub.league.members.operations.periods import correct_period
from interclub.rules.common.bars import Bar, BarKind


def _day(day):
    return date.fromisoformat(day) if isinstance(day, str) else day


def lapse(first=None, last=None):
    return Bar(BarKind.LAPSE, _day(first), _day(last))


def suspension(first=None, last=None):
    return Bar(BarKind.SUSPENSION, _day(first), _day(last))


def add_period(actor, season_name, player_id, new):
    correct_period(actor, season_name, player_id, None, new)
