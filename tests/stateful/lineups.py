"""No captain is falsely reassured. What is wrong with a lineup is read from the facts, not from the lineup check."""

from interclub.core import clock
from interclub.league.availability.models import answers
from interclub.league.matchday.queries.agenda import agenda
from interclub.league.models.matches import MatchRow
from interclub.people.queries.standing import standing_in
from interclub.rules.common.bars import BarKind
from interclub.rules.common.results import SIDES
from tests.stateful.world import matches, season
from tests.support.league import captain_of, mail_to


def saved_lineups():
    """Those of matches to come in which no forfeit is announced, each with its team and its day of play."""
    return [
        (lineup, match.teams[side], season().rulebook.day_of(match.starts_at))
        for match in matches(MatchRow.starts_at > clock.now(), ~MatchRow.bye)
        if not match.cards and all(notice.withdrawn_at for notice in match.notices)
        for side in SIDES
        if (lineup := match.lineup(side))
    ]


def _boards_without_a_player(lineup, team, day):
    said = answers(team.season_id, team.club_id, day)

    def is_suspended(player):
        bars = (bar for bar in standing_in(season(), player).bars if bar.kind is BarKind.SUSPENSION)
        return any((bar.first_day or day) <= day <= (bar.last_day or day) for bar in bars)

    return {board for board, one in enumerate(lineup.players, 1) if said.get(one) is False or is_suspended(one)}


def bad_lineups_are_known(world, before, after, matter):
    """The home page warns at once. What has come up since the save is in a mail after the next tick."""
    for lineup, team, day in saved_lineups():
        boards = _boards_without_a_player(lineup, team, day)
        known = world.lineups.setdefault((team.id, lineup.match_id, lineup.at, lineup.revision), boards)
        if not boards:
            continue
        bad = agenda(captain_of(team.name), season(), team.club_id, clock.now()).bad_lineups
        shown = {problem.board for one in bad if one.row is lineup for problem in one.problems}
        assert boards <= shown, f"The home page does not warn of boards {boards - shown} of {team.name}"
        if world.log[-1].endswith("run_jobs"):
            mails = [one for one in mail_to(f"{team.name.split()[0].lower()}-club") if one.created_at >= lineup.at]
            told = "".join(one.body for one in mails if one.subject.startswith("Check the lineup"))
            assert all(f"- Board {board}:" in told for board in boards - known), f"{team.name} has had no mail"
