"""Bans, dues, annulled results, alerts and residence."""

from datetime import timedelta

from interclub.events.models import load_event
from interclub.events.operations import creating, entries, results, rounds
from interclub.events.queries.rounds import result_cells
from interclub.people.queries.clearance import obstacles
from interclub.rules.common.bars import IN_LEAGUE, BanCause, BarKind, ClubBan
from interclub.standing.operations import annulments, bans, dues, residents, unrated
from interclub.standing.queries.annulments import annulled, unpaid_entries
from interclub.standing.queries.bans import ban_rows
from interclub.standing.queries.dues import dues_cases
from tests.stateful.world import SEASON, Matter, debts, season, today
from tests.support.league import CLUBS, actor, player


def ban_a_club(world):
    """One for debt has no officers: the step that pays it would change a score without saying so."""
    club = world.rng.choice(list(CLUBS))
    cause, officers = (BanCause.DEBT, []) if club in debts() else (BanCause.NOTICE, [player(club, 2)])
    bans.save_ban(actor("rtn"), ClubBan(club, cause, today() + timedelta(days=1)), officers, world.secret())


def take_a_ban_back(world):
    for row in ban_rows()[:1]:
        since = row.first_day - timedelta(days=60)
        bans.take_back(actor("rtn"), row.id)
        return Matter(frozenset(CLUBS), since)
    return None


def decide_dues(world):
    who = actor("treasurer")
    for case in world.rng.sample(cases := dues_cases(season()), min(len(cases), 2)):
        if not case.is_open:
            dues.undo(who, SEASON, (case.charge or case.exemption).origin)
        elif world.rng.random() < 0.7:
            dues.charge(who, SEASON, case.first.origin, 2500)
        else:
            dues.exempt(who, SEASON, case.first.origin, foreign_licence=True)


def annul_or_give_back(world):
    rtn = actor("rtn")
    if done := annulled():
        annulments.restore(rtn, done[0][0].player_id)
        return
    lapsed = sorted(one for one, why in obstacles(IN_LEAGUE, today()).items() if why.bar.kind is BarKind.LAPSE)
    if lapsed and not unpaid_entries(today()):
        row = creating.create_event(rtn, "swiss", "Nationals", [today()], None, rounds=1)
        entries.enter_members(rtn, row.id, [lapsed[0], player(min(CLUBS), 5)])
        rounds.publish(rtn, row.id, rounds.pair(rtn, row.id), confirmed=True)
        cells = result_cells(event := load_event(row), event.rounds[0])
        results.enter(rtn, row.id, 1, [results.Edit(*cell, "1/2-1/2") for cell in cells.items()])
    for entry in unpaid_entries(today())[:1]:
        annulments.annul(rtn, entry.player_id)


def note_on_a_player(world):
    person = player(world.rng.choice(list(CLUBS)), world.rng.choice([1, 2, 9]))
    unrated.set_aside(actor("rtn"), SEASON, person, dismissed=world.rng.random() < 0.5)
    residents.set_residence(actor("rtn"), person, world.rng.choice([today(), None]))


WEIGHTS = {ban_a_club: 2, take_a_ban_back: 1, decide_dues: 2, annul_or_give_back: 1, note_on_a_player: 1}
