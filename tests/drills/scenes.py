"""States of a season or an event that the running league lacks, and in which a page exists or shows other rows.

A scene is the arguments that lead to it. Every route that takes one of them is opened in that scene too.
"""

from datetime import date, timedelta

from interclub.core.actor import SYSTEM
from interclub.events.models import event_by_id, load_event
from interclub.events.operations import finishing
from interclub.events.operations.ladder_reports import make_links
from interclub.events.prizes.operations import set_prizes
from interclub.events.reports.operations import send_report
from interclub.league.competitions.operations.creating import CupSetup, create_cup
from interclub.league.draw import operations as draw_operations
from interclub.league.entries.operations.teams import enter
from interclub.league.entries.operations.venues import save_venue
from interclub.league.moving_over.operations import taking_over
from interclub.league.moving_over.queries.takeover import Choices
from interclub.league.strength_lists.operations import filing, publishing
from interclub.league.strength_lists.queries import editing
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.rules.league.competition import CupDraw
from interclub.rules.league.entry import new_teams
from interclub.rules.league.knockout import rounds_needed
from interclub.rules.league.site import Site
from interclub.rules.selections.call import BoardDecision
from interclub.selections.models import member_key
from interclub.selections.operations import calls, candidates, invitations
from tests.events.builder import new_event, paired, played
from tests.events.ladders import ladder
from tests.events.stored import stored
from tests.site.routes.organise import swiss_of
from tests.support import ended
from tests.support.league import actor, prepare, titulars
from tests.support.registrations import filled
from tests.support.selections import call_with, token
from tests.support.source import Source, pull, served


def ended_in(year, groups, **changes):
    """Its last round was on the 13th of September, so the RTN can still rule on the latest."""
    rounds = len(groups["1A"]) - 1
    later = (date(year, 9, 13) - timedelta(weeks=weeks) for weeks in reversed(range(rounds - 1)))
    dates = (date(year - 1, 9, 28), *later)
    return ended.add_ended(name=f"{year - 1}-{year % 100}", dates=dates, groups=groups, **changes).name


def past_seasons(groups, count):
    """So many that are closed, and one whose title needs a play-off."""
    closed = [ended_in(year, groups, level=frozenset()) for year in range(2025 - count, 2025)]
    for name in closed:
        ended.close(name)
    # The first, because closing looks back over as many seasons as a step-down lasts, if they are there.
    return {"closed": {"season": closed[0]}, "ended": {"season": ended_in(2026, groups)}}


def entering(last):
    season = prepare("2028-29", last=last)
    for club in last.clubs:
        save_venue(SYSTEM, season, Site(club, f"Hall {club}", "1000", 40, True))
        new = new_teams([max(season.rulebook.divisions)] * len(last.teams_of(club)))
        enter(actor("rtn"), season, club, new, waiver="The debt is being paid.")
    return {"season_name": season.name}


def drawn(last):
    """The lists are published, and the draw is made."""
    season = prepare("2029-30", with_teams=True, last=last)
    for club in last.clubs:
        roll = ClubList(season, club)
        filing.file_list(SYSTEM, season, club, editing.starting_lines(roll), roll.state.version)
    publishing.publish(SYSTEM, season)
    draw_operations.work(draw_operations.start(SYSTEM, season.name, seed=1))
    return {"season_name": season.name}


def rehearsal(groups, dates):
    """A copy of the running season, with a takeover that waits for its confirmation."""
    with served(Source(groups, dates)) as source:
        for team, *_others in groups.values():
            source.play(team, "1" * (len(titulars(team)) - 1) + "-")[0]["overruled"] = "0-1"
        pull(source, "copy")
    taking_over.choose(SYSTEM, "copy", Choices(1, last_pull=False))
    return {"rehearsal": "copy"}


def cup(season):
    """Of all the teams, in which the best seeds play at home. Its rounds end after the season's."""
    rounds = rounds_needed([1] * len(season.teams))
    days = [season.last_day + timedelta(weeks=number) for number in range(1, rounds + 1)]
    name = create_cup(SYSTEM, season.name, CupSetup("Cup", days, pairing=CupDraw.SEEDED), "known").name
    return {"season": name, "season_name": name, "round_number": 1}


def selections(size):
    """A youth call in which so many have a bill and so many are still to be invited, and a finished one."""
    numbers, found = [f"101{place:02}" for place in range(1, 2 * size + 1)], {}
    for name, preset in (("youth call", "youth"), ("finished call", "experts")):
        call_id = call_with(preset, numbers, amounts={"flight": 80000})
        keys = list(map(member_key, numbers if preset == "youth" else numbers[:size]))
        for key in keys:
            candidates.set_exception(SYSTEM, call_id, key, "Please.", BoardDecision.PLACE, "Merit.")
        invitations.invite(SYSTEM, call_id, keys[:size])
        for key in keys[:size]:
            invitations.record_reply(SYSTEM, call_id, key, accepts=True)
        found[name] = {"call_id": call_id, "candidate_token": token(call_id, numbers[0])}
    for number in numbers[size:]:
        candidates.withdraw_claim(SYSTEM, call_id, member_key(number), nomination=False)
    calls.finish(SYSTEM, call_id)
    return found


def event_scene(event):
    event_id = stored(event)
    first = load_event(event_by_id(event_id)).entrants[0]
    return {"event_id": event_id, "entrant_id": first.id, "event_player_id": first.players[0].id}


def after_a_round(size, **settings):
    return event_scene(played(paired(new_event(size, **settings)), lambda pairing: "1" * len(pairing.boards)))


def events(size):
    teams = {"teams": True, "boards": 4}
    scenes = {
        "swiss": event_scene(swiss_of(size)),
        "finished": event_scene(swiss_of(size).after(1)),
        "registering": filled(size),
        "round robin": after_a_round(size, system="round-robin"),
        "ladder": event_scene(ladder(size, " ".join(f"{one}-{one + 1}:1" for one in range(1, size, 2)))),
        "groups to choose": event_scene(new_event(size + 4, system="groups", **teams)),
        "groups": after_a_round(size + 4, system="groups", **teams),
        "schools": after_a_round(size + 4, system="schools", rounds=3, **teams),
        "bughouse": after_a_round(size + 4, system="bughouse", rounds=3, teams=True, boards=2),
    }
    finishing.finish(SYSTEM, scenes["finished"]["event_id"], early=True)
    set_prizes(SYSTEM, scenes["finished"]["event_id"], "overall", [(1000, "Book", 500)] * size)
    for number in range(size // 2):
        finishing.finish(SYSTEM, reported := stored(swiss_of(4).after(1), None), early=True)
        if number % 2:
            send_report(SYSTEM, reported, "All went well.")
    make_links(SYSTEM, scenes["ladder"]["event_id"])
    return scenes
