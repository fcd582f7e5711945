"""Each kind of dispute, at different stages, and two circulars."""

from datetime import datetime

from interclub.core.actor import SYSTEM
from interclub.demo.featured import CURRENT_ROUND
from interclub.demo.logins import featured_club
from interclub.league.disputes import queries as disputes_queries
from interclub.league.disputes.operations import circulars, filing, outcomes
from interclub.league.disputes.queries import DisputeGround
from interclub.league.models.matches import MatchRow, matches_where, of_clubs
from interclub.league.models.review import RulingRow, rulings_of
from interclub.rules.league.dispute import Deposit, DisputeKind, DisputeOutcome
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import SeasonRow


def add_to(row: SeasonRow, now: datetime) -> None:
    club_id = featured_club()
    own = matches_where(MatchRow.season_id == row.id, of_clubs([club_id]), ~MatchRow.bye)
    today = next(match for match in own if match.round == CURRENT_ROUND and match.home.club_id == club_id)
    last_week = [match for match in own if match.round == CURRENT_ROUND - 1]
    _settled_reserve(last_week[0], club_id)
    _arbiter_appeal(last_week[-1], club_id)
    _commission_appeal(row)
    visitors = _ground(today, DisputeKind.RESERVE, today.away.club_id)
    filing.file(SYSTEM, visitors, "Two of the clocks cannot add the increment. We play under reserve.")
    text = "Round 4 fell on the weekend of the youth championship. Please avoid that in next season's calendar."
    filing.file(SYSTEM, disputes_queries.on_competition(row, today.away.club_id), text)
    circulars.send(SYSTEM, "Phones in the playing room", "Phones are switched off, and stay in a bag during play.")
    circulars.send(SYSTEM, "Scores for the press", "Send the team score on the evening of the match, please.", [1])


def _ground(match: MatchRow, kind: DisputeKind, club_id: int) -> DisputeGround:
    return next(
        ground for ground in disputes_queries.on_match(match) if (ground.kind, ground.club_id) == (kind, club_id)
    )


def _settled_reserve(match: MatchRow, club_id: int) -> None:
    text = "A band is rehearsing in the next room. We ask for the match to be played again."
    reserve = filing.file(SYSTEM, _ground(match, DisputeKind.RESERVE, club_id), text, match.starts_at)
    filing.countersign(SYSTEM, reserve.id, "The band stopped ten minutes after the start.", match.starts_at)
    outcomes.decide(SYSTEM, reserve.id, DisputeOutcome.REJECTED, "The noise was short, and the same for both teams.")


def _arbiter_appeal(match: MatchRow, club_id: int) -> None:
    text = "Our claim of a threefold repetition on board 2 was refused without replaying the game."
    filing.file(SYSTEM, _ground(match, DisputeKind.ARBITER, club_id), text, match.starts_at)


def _commission_appeal(row: SeasonRow) -> None:
    """Against the latest finding that was upheld, by a letter of the same day."""
    for ruling in rulings_of(row, RulingRow.kind == RulingKind.UPHOLD):
        ground = next(ground for ground in disputes_queries.on_ruling(ruling) if ground.team is ruling.team)
        if not ground.obstacle(ruling.at):
            appeal = filing.file(SYSTEM, ground, "The card was filled in wrongly; the scoresheets show it.", ruling.at)
            outcomes.record_deposit(SYSTEM, appeal.id, Deposit.RECEIVED)
            return
