"""What the rules leave a club to choose on one date, and what its captain wishes.

Who may play where is asked of the judge, never restated.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from enum import Enum, auto
from fractions import Fraction

from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.codes import REPEAT, Code
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.forfeits import Tariff, attendance, may_stay_home, notice_time, players_needed, tariff
from interclub.rules.league.judge import Judgement, judge_so_far
from interclub.rules.league.lineups import LineupJudge
from interclub.rules.league.lists import shown_rating, titulars
from interclub.rules.league.match import Board, Match, MatchKind, PlayerId, TeamName
from interclub.rules.league.offences.eligibility import CHECKS, Bound, Cap, Order
from interclub.rules.league.offences.lineups import Fielding, LineupContext, Seat
from interclub.rules.league.play_offs import may_play
from interclub.rules.league.preview import Players, as_planned, is_called_off, lineup_findings
from interclub.rules.league.review import Review
from interclub.rules.league.rulebook_eligibility import CapRule, OrderRule, Rule
from interclub.rules.league.season import ClubId, Season, Team

# The cheapest way for a team to turn up with each number of players (art. 35).


@dataclass(frozen=True, slots=True)
class PricedForfeit:
    #: None for the whole team.
    board: int | None
    #: With the notice that stands, or else with one given now.
    price: Tariff
    #: The fine without any notice, in cents.
    unannounced: int
    has_notice: bool


@dataclass(frozen=True, slots=True)
class LineupShape:
    #: The boards that get a player, from the top.
    boards: tuple[int, ...]
    forfeits: tuple[PricedForfeit, ...] = ()

    @property
    def cost(self) -> int:
        return sum(forfeit.price.fine for forfeit in self.forfeits)

    @property
    def is_team_forfeit(self) -> bool:
        return any(forfeit.board is None for forfeit in self.forfeits)

    def seat(self, strongest_first: Sequence[PlayerId], boards: int) -> Players:
        seats = dict(zip(self.boards, strongest_first, strict=True))
        return tuple(seats.get(board) for board in range(1, boards + 1))


def shapes(season: Season, match: Match, side: Side, now: datetime) -> list[LineupShape]:
    """Fullest first. Any players can sit in order on any boards, so only the price decides which stay empty."""
    boards = range(1, season.division_of(match.teams[side]).boards + 1)
    if match.kind is MatchKind.PLAY_OFF:
        return [LineupShape(tuple(boards[:count])) for count in range(len(boards), -1, -1)]
    fined = {n: _forfeit(season, match, side, n, now) for n in boards if not may_stay_home(season, match, side, n)}
    playable = [board for board in boards if not notice_time(match, side, board)]
    dearest_first = sorted(playable, key=lambda n: (n not in fined, -fined[n].price.fine if n in fined else 0, n))
    spare = len(boards) - players_needed(season, match.teams[side])
    found = []
    for count in range(len(playable), -1, -1):
        filled = dearest_first[:count]
        forfeits = tuple(forfeit for board, forfeit in fined.items() if board not in filled)
        if len(forfeits) <= spare:
            found.append(LineupShape(tuple(sorted(filled)), forfeits))
    return [*found, LineupShape((), (_forfeit(season, match, side, None, now),))]


def _forfeit(season: Season, match: Match, side: Side, board: int | None, now: datetime) -> PricedForfeit:
    told = notice_time(match, side, board)
    price, full = (tariff(season, match, board, moment) for moment in (told or now, None))
    return PricedForfeit(board, price, full.fine, told is not None)


@dataclass(frozen=True)
class TeamToFill:
    """A team whose lineup is still open."""

    team: Team
    match: Match
    side: Side
    boards: int
    #: Whoever may play for it, strongest first, with the adjusted rating.
    ratings: Mapping[PlayerId, int]
    #: What fielding another player of the list would lead to.
    obstacles: Mapping[PlayerId, Finding]
    titulars: frozenset[PlayerId]
    shapes: Sequence[LineupShape]
    #: What caps and quotas ask of the team as a whole.
    bounds: Sequence[Bound] = ()


@dataclass(frozen=True)
class ClubSituation:
    season: Season
    now: datetime
    club_id: ClubId
    day: date
    given: Sequence[Finding]
    #: Highest team first.
    squads: Mapping[TeamName, TeamToFill]
    #: The players of the teams that have started.
    booked: Mapping[PlayerId, TeamName]
    #: The averages of those teams.
    averages: Mapping[TeamName, Fraction]
    #: Art. 33.f: the first team's average may not exceed the second's. At least one of them is open.
    ceilings: Sequence[tuple[TeamName, TeamName]]
    #: The findings that the teams that have started draw, whatever the others do.
    unavoidable: Sequence[Finding]

    def offences(self, lineups: Mapping[TeamName, Players]) -> list[Finding]:
        """What the rules core finds that is due to these lineups."""
        known = {finding.key for finding in self.unavoidable}
        found = lineup_findings(self.season, self.now, self.club_id, self.day, lineups, self.given)
        return [finding for finding in found if finding.key not in known]


def survey(season: Season, now: datetime, club_id: ClubId, day: date, given: Iterable[Finding] = ()) -> ClubSituation:
    """`given` is as for `judge_clubs`."""
    given = tuple(given)
    ahead = [(m, side) for m, side in _sides(season, season.matches, club_id, day) if _is_open(m, now)]
    empty: dict[TeamName, Players] = {
        match.teams[side]: (None,) * season.division_of(match.teams[side]).boards for match, side in ahead
    }
    planned = as_planned(season, club_id, day, empty)
    judgement, judge = judge_so_far(replace(season, matches=planned), now, club_id, given)
    started = [
        judge.fielding(match, side, match.card.boards)
        for match, side in _sides(season, planned, club_id, day)
        if match.card and match.teams[side] not in empty and _counts(match, judgement)
    ]
    booked = {seat.player: fielding.team.name for fielding in started for seat in fielding.seats}
    squads = {
        match.teams[side]: _squad(season, judge, match, side, now, booked)
        for match, side in ahead
        if not any(judgement.exclusions.get(team, match.round + 1) <= match.round for team in match.teams)
    }
    averages = {fielding.team.name: fielding.average for fielding in started if fielding.average is not None}
    playing: list[TeamToFill | Fielding] = [*squads.values(), *(one for one in started if one.team.name in averages)]
    ceilings = [pair for pair in _ceilings(Review(season, now), judge, playing) if not averages.keys() >= set(pair)]
    rounds = {(fielding.match.round, fielding.team.name) for fielding in started}
    unavoidable = [finding for finding in judgement.findings if (finding.round, finding.team) in rounds]
    return ClubSituation(season, now, club_id, day, given, squads, booked, averages, ceilings, unavoidable)


def _sides(season: Season, matches: Iterable[Match], club_id: ClubId, day: date) -> list[tuple[Match, Side]]:
    """Highest team first."""
    sides = {match.teams[side]: (match, side) for match in matches if match.first_date == day for side in SIDES}
    return [sides[team.name] for team in season.teams_of(club_id) if team.name in sides]


def _is_open(match: Match, now: datetime) -> bool:
    return now < match.starts_at and match.card is None and not is_called_off(match)


def _counts(match: Match, judgement: Judgement) -> bool:
    """Art. 33: with a team forfeit by absence, neither lineup counts for any rule."""
    if match.key in judgement.byes or match.kind is not MatchKind.LEAGUE:
        return False
    return not any(judgement.outcomes[match.key].team_forfeit)


def _squad(
    season: Season, judge: LineupJudge, match: Match, side: Side, now: datetime, booked: Mapping[PlayerId, TeamName]
) -> TeamToFill:
    """The whole list is tried at once, in order, as if the team had that many boards."""
    team = season.teams[match.teams[side]]
    listed = [entry.player_id for entry in season.list_of(team.club_id) if entry.player_id not in booked]
    everybody = judge.fielding(match, side, [Board((player, player), None) for player in listed])
    judge = judge.before(everybody)
    rules, context = season.rulebook.rules_in(team.division), judge.context
    strength = {entry.player_id: shown_rating(season.rulebook.lists, entry) for entry in season.list_of(team.club_id)}
    seats = _in_board_order(everybody, rules.values(), context)
    obstacles: dict[PlayerId, Finding] = {}
    if match.kind is MatchKind.PLAY_OFF:
        allowed = set(may_play(season, match, side))
    else:
        found = _trial(judge, replace(everybody, seats=seats), _played_since(season, judge, match, team, now))
        joint = {code for code, rule in rules.items() if not CHECKS[rule.kind].judges_each_alone(rule)}
        found = [finding for finding in found if finding.code.removesuffix(REPEAT) not in joint]
        found = [finding for finding in found if finding.evidence.get("reason") != "squad-full"]
        obstacles = {f.player_id: f for f in reversed(found) if f.player_id and f.status is not Status.DISMISSED}
        allowed = set(listed) - obstacles.keys()
    playing = (seat for seat in seats if seat.player in allowed and (seat.rating is not None or not context.has_lists))
    ratings = {seat.player: (context.adjusts and seat.rating) or strength[seat.player] for seat in playing}
    own = frozenset(player for player, name in titulars(season, team.club_id).items() if name == team.name)
    boards = season.division_of(team.name).boards
    judged = rules.values() if match.kind is not MatchKind.PLAY_OFF else ()
    bounds = [bound for rule in judged for bound in CHECKS[rule.kind].bounds(rule, everybody, boards, context)]
    return TeamToFill(team, match, side, boards, ratings, obstacles, own, shapes(season, match, side, now), bounds)


def _in_board_order(everybody: Fielding, rules: Iterable[Rule], context: LineupContext) -> list[Seat]:
    """As the first `order` rule ranks them. Whom it does not rank follows, by the list."""
    seats = sorted(everybody.seats, key=lambda seat: -(seat.rating or 0))
    order = next((rule for rule in rules if isinstance(rule, OrderRule)), None)
    rank = dict(Order.ranked(order, everybody, context)) if order else {}
    return sorted(seats, key=lambda seat: (seat not in rank, -rank.get(seat, 0)))


def _played_since(season: Season, judge: LineupJudge, match: Match, team: Team, now: datetime) -> list[Fielding]:
    """The lineups of the club's teams in the series, in the later rounds that have overtaken a postponed match."""
    own = {one.name for one in season.teams_of(team.club_id) if one.series == team.series}
    later = (m for m in season.matches if m.first_date > match.first_date and m.card and m.kind is MatchKind.LEAGUE)
    return [
        judge.fielding(one, side, present.boards)
        for one in sorted(later, key=lambda m: m.first_date)
        if (present := attendance(season, one, now)) and not any(present.team_forfeit)
        for side in SIDES
        if one.teams[side] in own
    ]


def _trial(judge: LineupJudge, fielding: Fielding, later: Sequence[Fielding]) -> list[Finding]:
    """Art. 33.b goes by round, so naming a reserve now can turn a game played since into an offence."""
    found, anyway = judge.trial(fielding), {finding.key for finding in judge.trial(*later)}
    for finding in judge.trial(fielding, *later)[len(found) :] if later else ():
        if finding.code is Code.RESERVE and finding.key not in anyway:
            found.append(replace(finding, evidence={"team": finding.team, "round": finding.round}))
    return found


def _ceilings(
    review: Review, judge: LineupJudge, playing: Sequence[TeamToFill | Fielding]
) -> Iterator[tuple[TeamName, TeamName]]:
    league = [one for one in playing if one.match.kind is MatchKind.LEAGUE]
    for lower in league:
        offence = Finding(Code.AVERAGE_RATING, lower.match.round, lower.team.name)
        rule = judge.context.season.rulebook.rules_in(lower.team.division).get(Code.AVERAGE_RATING)
        if isinstance(rule, CapRule) and review.settle(offence, lower.match).status is not Status.DISMISSED:
            yield from ((lower.team.name, one.team.name) for one in league if Cap.compares(rule, lower.team, one.team))


@dataclass(frozen=True)
class Wishes:
    #: Whoever can play and is not benched; by team, since a match may have moved to another day.
    available: Mapping[TeamName, AbstractSet[PlayerId]]
    #: A pinned player plays for that team, available or not.
    pins: Mapping[PlayerId, TeamName] = field(default_factory=dict)
    priority: TeamName | None = None
    #: A team forfeit excludes the team, so a club may want as few as possible, whatever the fines.
    keep_teams: bool = False


class WishReason(Enum):
    TEAM_CLOSED = auto()
    PLAYER_BOOKED = auto()
    PLAYER_BARRED = auto()
    TOO_MANY_PINS = auto()
    TOO_FEW_PLAYERS = auto()
    AVERAGES = auto()
    NOT_FOUND = auto()
    #: The rules core finds an offence in what the search came up with.
    REJECTED = auto()
    #: Under rules that it proves nothing about, the search has found no lineups that fill every board it could.
    OTHER_RULES = auto()


@dataclass(frozen=True)
class Refusal:
    reason: WishReason
    teams: tuple[TeamName, ...] = ()
    player: PlayerId | None = None
    finding: Finding | None = None
