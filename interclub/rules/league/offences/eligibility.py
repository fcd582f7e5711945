"""Who may play where: one check for each kind of eligibility rule, with its words. Each rule is judged on its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import ceil, floor
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from interclub.errors import translatable
from interclub.rules.common.bars import BarKind
from interclub.rules.league.codes import Code
from interclub.rules.league.offences.base import Evidence, Phrase, PluralPhrase, Worded, Wording
from interclub.rules.league.offences.lineups import Breach, Fielding, LineupContext, Seat
from interclub.rules.league.rulebook_eligibility import (
    AppearancesRule,
    CapRule,
    GapRule,
    NomineeRule,
    OneTeamRule,
    OrderRule,
    PlayUpRule,
    QuotaRule,
    RegisteredRule,
    Rule,
    RuleKind,
)
from interclub.rules.league.season import Season, Team

AnyRule = TypeVar("AnyRule", bound=Rule)
Rated = Sequence[tuple[Seat, int]]


class Bound(NamedTuple):
    """The weights of a team's players add up to `most` at most."""

    weights: Mapping[str, float]
    most: float


class LineupCheck(Worded, ABC, Generic[AnyRule]):
    #: For a repeat that stands beside the usual findings.
    again: ClassVar[str] = translatable("The team also broke this rule in round %(first_round)s")

    @abstractmethod
    def breaches(self, rule: AnyRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        """One for a board at most."""

    def counts_appearances(self, rule: AnyRule) -> bool:
        return False

    def judges_each_alone(self, rule: AnyRule) -> bool:
        """Whether a player's breach is the same on any board, and beside any others."""
        return True

    def bounds(self, rule: AnyRule, everybody: Fielding, boards: int, context: LineupContext) -> Iterator[Bound]:
        """For a search among all who may play: what the rule asks of a team as a whole, where a sum can say it."""
        return iter(())


class Registered(LineupCheck[RegisteredRule]):
    title = translatable("Unregistered player")
    again = translatable("The team also fielded an unqualified player in round %(first_round)s")

    def counts_appearances(self, rule: RegisteredRule) -> bool:
        return rule.most_players is not None

    def breaches(self, rule: RegisteredRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        team, start, bar = fielding.team, fielding.match.starts_at, context.eligibility.bar
        needs_list, own_team = rule.listed and context.has_lists, rule.own_team
        ignored = [BarKind.LAPSE] * (not rule.affiliated) + [BarKind.SUSPENSION, BarKind.BAN] * (not rule.not_suspended)
        beyond = self._beyond(rule.most_players, fielding, context) if rule.most_players else ()
        for seat in fielding.seats:
            if needs_list and seat.rating is None:
                yield seat, {"reason": "not-listed"}
            elif reason := bar(seat.player, fielding.day, start, ignored):
                yield seat, {"reason": reason}
            elif own_team and context.titulars.get(team.club_id, {}).get(seat.player) != team.name:
                yield seat, {"reason": "other-team"}
            elif seat.player in beyond:
                yield seat, {"reason": "squad-full", "most": rule.most_players}

    def bounds(self, rule: RegisteredRule, everybody: Fielding, boards: int, context: LineupContext) -> Iterator[Bound]:
        if most := rule.most_players:
            used = context.used.get(everybody.team.name, ())
            new = (seat.player for seat in everybody.seats if seat.player not in used[:most])
            yield Bound(dict.fromkeys(new, 1), max(most - len(used), 0))

    def _beyond(self, most: int, fielding: Fielding, context: LineupContext) -> list[str]:
        players = (*context.used.get(fielding.team.name, ()), *(seat.player for seat in fielding.seats))
        return list(dict.fromkeys(players))[most:]

    def wording(self, facts: Evidence) -> Wording:
        sentences = {
            "not-listed": translatable("%(player)s is not on the club's strength list"),
            "not-affiliated": translatable("%(player)s is not affiliated on the day of play"),
            "suspended": translatable("%(player)s is suspended on the day of play"),
            # The public reads findings, and a club's debt is not its business.
            "banned": translatable("%(player)s is suspended on the day of play"),
            "other-team": translatable("%(player)s is not listed for this team"),
            "squad-full": translatable("%(player)s comes after the %(most)s players that the team may use in a season"),
        }
        return Phrase(sentences[facts["reason"]], facts)


class Nominee(LineupCheck[NomineeRule]):
    title = translatable("Nominated for a higher team")

    def breaches(self, rule: NomineeRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        team, team_of = fielding.team, context.titulars.get(fielding.team.club_id, {})
        for seat in fielding.seats:
            name = team_of.get(seat.player)
            if name and name != team.name:
                own = context.season.teams[name]
                if own.seniority < team.seniority or (rule.equal_teams and own.division == team.division):
                    yield seat, {"team": name}

    def wording(self, facts: Evidence) -> Wording:
        if facts["code"] == Code.TITULAR:
            return Phrase(translatable("%(player)s is a titular of %(team)s and may only move up a {division}"), facts)
        return Phrase(translatable("%(player)s is nominated for %(team)s, and may not play for this team"), facts)


class OneTeam(LineupCheck[OneTeamRule]):
    """The first team keeps the player; on one date that is the highest, which is judged first."""

    title = translatable("Player in two teams")

    @staticmethod
    def terms(rule: OneTeamRule) -> tuple[object, ...]:
        """Rules with the same terms bind the same players, whatever their names and sanctions."""
        return (rule.per, rule.one, rule.across_clubs, rule.nominees_exempt)

    @classmethod
    def _bound(
        cls, rule: OneTeamRule, within: object, team: Team, context: LineupContext
    ) -> dict[str, tuple[Team, int]]:
        return context.bound.setdefault((cls.terms(rule), within, None if rule.across_clubs else team.club_id), {})

    @classmethod
    def bind(cls, rule: OneTeamRule, team: Team, day: date, seats: Sequence[Seat], context: LineupContext) -> None:
        """For a lineup of another phase, whose rounds and series are not this one's. It has round 0."""
        scopes = {"date": day, "division": team.division, "season": None}
        if rule.per in scopes:
            bound = cls._bound(rule, scopes[rule.per], team, context)
            team_of = context.titulars.get(team.club_id, {}) if rule.nominees_exempt else {}
            for seat in seats:
                if team_of.get(seat.player) != team.name:
                    bound.setdefault(seat.player, (team, 0))

    def breaches(self, rule: OneTeamRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        team, match, per = fielding.team, fielding.match, rule.per
        scopes = {"date": match.first_date, "round": match.round, "series": team.series, "division": team.division}
        if per == "round" and not context.season.series[team.series].has_rounds:
            scopes["round"] = match.first_date
        bound, here = self._bound(rule, scopes.get(per), team, context), (team, match.round)
        team_of = context.titulars.get(team.club_id) if rule.nominees_exempt else None
        for seat in fielding.seats:
            if team_of and (own := team_of.get(seat.player)) and context.season.teams[own].series == team.series:
                continue
            first, since = bound.setdefault(seat.player, here)
            if first is not team and (first.club_id != team.club_id if rule.one == "club" else first != team):
                yield (
                    seat,
                    {"team": first.name} if per == "date" else self._evidence(rule, first, since, context.season),
                )

    def _evidence(self, rule: OneTeamRule, first: Team, since: int, season: Season) -> Evidence:
        scope: Evidence = {} if rule.per == "series" else {"per": rule.per}
        by_date: Evidence = {} if since and season.series[first.series].has_rounds else {"rounds": False}
        return {"team": first.name, "round": since, **scope, **by_date}

    def wording(self, facts: Evidence) -> Wording:
        sentences = {
            "played-since": translatable(
                "%(player)s has played for %(team)s in round %(round)s, which would become an offence"
            ),
            "date": translatable("%(player)s also plays for %(team)s on this date"),
            "round": translatable("%(player)s also plays for %(team)s in round %(round)s"),
            "series": translatable("%(player)s is bound to %(team)s in this {series} since round %(round)s"),
            "division": translatable("%(player)s is bound to %(team)s in this {division} since round %(round)s"),
            "season": translatable("%(player)s is bound to %(team)s since round %(round)s"),
        }
        if not facts.get("rounds", True):
            sentences |= {
                "played-since": translatable("%(player)s has played for %(team)s since, which would become an offence"),
                "round": sentences["date"],
                "series": translatable("%(player)s has played for %(team)s, and is bound to it in this {series}"),
                "division": translatable("%(player)s has played for %(team)s, and is bound to it in this {division}"),
                "season": translatable("%(player)s has played for %(team)s, and is bound to it"),
            }
        usual = "series" if "round" in facts else "date"
        return Phrase(sentences[facts.get("reason") or facts.get("per", usual)], facts)


class Order(LineupCheck[OrderRule]):
    """Empty boards, and players without a rating or a place, are left out."""

    title = translatable("Players out of order")

    def judges_each_alone(self, rule: OrderRule) -> bool:
        return False

    @staticmethod
    def ranked(rule: OrderRule, fielding: Fielding, context: LineupContext) -> Rated:
        if rule.by == "list":
            entries = context.entries(fielding.team.club_id)
            return [(seat, -entries[seat.player][0]) for seat in fielding.seats if seat.rating is not None]
        return context.rated(rule, fielding)

    def breaches(self, rule: OrderRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        rated = self.ranked(rule, fielding, context)
        if rule.boards_off:
            return self._out_of_place(rated, rule.boards_off)
        return (self._too_low if rule.blame == "too-low" else self._too_high)(rated, rule.tolerance)

    def _too_low(self, rated: Rated, tolerance: int) -> Iterator[Breach]:
        """A place on the list is given as a rating below zero."""
        weakest, lowest = None, 0
        for seat, rating in rated:
            if weakest is None or rating < lowest:
                weakest, lowest = seat, rating
            elif rating > lowest + tolerance:
                yield seat, {"rating": rating, "above": weakest.player, "above_rating": lowest}

    def _too_high(self, rated: Rated, tolerance: int) -> Iterator[Breach]:
        for index, (seat, rating) in enumerate(rated[:-1], 1):
            strongest, highest = max(rated[index:], key=lambda one: one[1])
            if highest > rating + tolerance:
                yield seat, {"rating": rating, "below": strongest.player, "below_rating": highest}

    def _out_of_place(self, rated: Rated, tolerance: int) -> Iterator[Breach]:
        """Whoever sits further than the tolerance from his or her rank, up or down. Equal ratings share their ranks."""
        for place, (seat, rating) in enumerate(rated, 1):
            best, worst = 1 + sum(other > rating for _, other in rated), sum(other >= rating for _, other in rated)
            rank = min(max(place, best), worst)
            if abs(place - rank) > tolerance:
                yield seat, {"rating": rating, "rank": rank, "tolerance": tolerance}

    def wording(self, facts: Evidence) -> Wording:
        if facts["rating"] < 0:
            number = translatable("number %(place)s on the list")
            facts = facts | {key: Phrase(number, {"place": -facts[key]}) for key in facts if key.endswith("rating")}
        if "above" in facts:
            return Phrase(translatable("%(player)s (%(rating)s) sits below %(above)s (%(above_rating)s)"), facts)
        if "below" in facts:
            return Phrase(translatable("%(player)s (%(rating)s) sits above %(below)s (%(below_rating)s)"), facts)
        return PluralPhrase(
            "%(player)s (%(rating)s) is number %(rank)s by rating, and sits more than %(num)s board from there",
            "%(player)s (%(rating)s) is number %(rank)s by rating, and sits more than %(num)s boards from there",
            facts["tolerance"],
            facts,
        )


class PlayUp(LineupCheck[PlayUpRule]):
    title = translatable("Too often in a higher team")

    def counts_appearances(self, rule: PlayUpRule) -> bool:
        return True

    def breaches(self, rule: PlayUpRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        team = fielding.team
        for seat in fielding.seats:
            count = sum(
                one.team.club_id == team.club_id and one.team.seniority < team.seniority
                for one in context.appearances.get(seat.player, ())
                if one.from_bottom > rule.ignored_boards
            )
            if count >= rule.locks_at:
                yield seat, {"matches": count}

    def wording(self, facts: Evidence) -> Wording:
        return PluralPhrase(
            "%(player)s has played %(num)s match in higher teams, and may no longer play for this one",
            "%(player)s has played %(num)s matches in higher teams, and may no longer play for this one",
            facts["matches"],
            facts,
        )


class Cap(LineupCheck[CapRule]):
    """A limit itself is allowed, and an average is exact."""

    title = translatable("Rated too high")

    @staticmethod
    def compares(rule: CapRule, team: Team, other: Team) -> bool:
        """Whether the team may not exceed the other's average."""
        if other.division >= team.division:
            return False
        return not any(team.division in group and other.division in group for group in rule.not_compared)

    def breaches(self, rule: CapRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        """The limit is kept as a sum over a count and multiplied out, since fractions are slow."""
        found = self._limit(rule, fielding, context)
        if found is None or (rule.higher_teams and self._higher_teams(fielding.team, context) < rule.higher_teams):
            return
        limit, over, source = found
        limit += rule.margin * over
        if rule.on == "player":
            for seat, rating in context.rated(rule, fielding, self._counted(rule, fielding, context)):
                if rating * over > limit:
                    yield seat, {"rating": rating, "cap": limit // over}
            return
        counted = (
            replace(fielding, seats=self._counted(rule, fielding, context)) if rule.exempt != "nobody" else fielding
        )
        total, count = context.total(rule, counted)
        if rule.on == "total":
            if total > limit:
                yield None, {"total": total, "cap": limit}
        elif total * over > limit * count:
            average = str(Fraction(total, count))
            if source and not rule.margin:
                yield None, {"average": average, "team": source, "team_average": str(Fraction(limit, over))}
            else:
                yield None, {"average": average, "cap": limit // over}

    def judges_each_alone(self, rule: CapRule) -> bool:
        return rule.on == "player"

    def bounds(self, rule: CapRule, everybody: Fielding, boards: int, context: LineupContext) -> Iterator[Bound]:
        holds = rule.on != "player" and self._higher_teams(everybody.team, context) >= rule.higher_teams
        if holds and rule.limit != "higher-team" and (found := self._limit(rule, everybody, context)):
            cap = found[0] / found[1] + rule.margin
            rated = context.rated(rule, everybody, self._counted(rule, everybody, context))
            each, together = (0.0, cap) if rule.on == "total" else (cap, 0.0)
            yield Bound({seat.player: rating - each for seat, rating in rated}, together)

    def _higher_teams(self, team: Team, context: LineupContext) -> int:
        return sum(other.division < team.division for other in context.season.teams_of(team.club_id))

    def _counted(self, rule: CapRule, fielding: Fielding, context: LineupContext) -> list[Seat]:
        team_of = context.titulars.get(fielding.team.club_id, {})
        if rule.exempt == "own-nominees":
            return [seat for seat in fielding.seats if team_of.get(seat.player) != fielding.team.name]
        return [seat for seat in fielding.seats if rule.exempt == "nobody" or seat.player not in team_of]

    def _limit(self, rule: CapRule, fielding: Fielding, context: LineupContext) -> tuple[int, int, str] | None:
        """A sum, its count, and the team whose average that is, if any: the weakest higher one on that date."""
        team, limit = fielding.team, rule.limit
        if limit == "higher-team":
            weakest = None
            for other in context.higher.get(team.club_id, ()):
                if self.compares(rule, team, other.team):
                    total, count = context.total(rule, other)
                    if count and (
                        weakest is None or (total * weakest[1], other.team.name) < (weakest[0] * count, weakest[2])
                    ):
                        weakest = (total, count, other.team.name)
            return weakest
        if limit == "best-nominee":
            entries, team_of = context.entries(team.club_id), context.titulars.get(team.club_id, {})
            own = [Seat(0, one, entries[one][1].adjusted_rating) for one in team_of if team_of[one] == team.name]
            limit = max((rating for _seat, rating in context.rated(rule, fielding, own)), default=None)
        return None if limit is None else (limit, 1, "")

    def wording(self, facts: Evidence) -> Wording:
        if "team" in facts:
            text = translatable("The average rating (%(average)s) exceeds that of %(team)s (%(team_average)s)")
        elif "average" in facts:
            text = translatable("The average rating (%(average)s) is above the cap of %(cap)s")
        elif "total" in facts:
            text = translatable("The ratings add up to %(total)s, which is above the cap of %(cap)s")
        elif facts["code"] == Code.RESERVE_CAP:
            text = translatable("%(player)s (%(rating)s) is a reserve here, and is rated above the cap of %(cap)s")
        else:
            text = translatable("%(player)s (%(rating)s) is rated above the cap of %(cap)s")
        return Phrase(text, facts | {key: Fraction(facts[key]) for key in facts if key.endswith("average")})


class Quota(LineupCheck[QuotaRule]):
    """Going down the boards, the fault lies with each from which the quota can no longer be met."""

    title = translatable("Quota not met")

    def counts_appearances(self, rule: QuotaRule) -> bool:
        return rule.returning

    def judges_each_alone(self, rule: QuotaRule) -> bool:
        return False

    def bounds(self, rule: QuotaRule, everybody: Fielding, boards: int, context: LineupContext) -> Iterator[Bound]:
        if self._holds(rule, everybody, context):
            has = {seat.player: self._has(rule, seat, everybody, context) for seat in everybody.seats}
            yield Bound({player: 1 for player in has if has[player]}, floor(_of(rule.maximum, boards)))
            yield Bound(
                {player: -1 for player in has if has[player] is not False}, -ceil(_of(rule.minimum or 0, boards))
            )

    def _holds(self, rule: QuotaRule, fielding: Fielding, context: LineupContext) -> bool:
        is_first_match = rule.returning and not context.used.get(fielding.team.name)
        has_begun = rule.from_round == 1 or context.round_of(fielding) >= rule.from_round
        return has_begun and not is_first_match and bool(fielding.seats)

    def breaches(self, rule: QuotaRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        if not self._holds(rule, fielding, context):
            return
        boards = len(fielding.boards)
        least, most = ceil(_of(rule.minimum or 0, boards)), floor(_of(rule.maximum, boards))
        counted = {name: getattr(rule, name) for name in _COUNTED if getattr(rule, name)}
        seats = {seat.board: seat for seat in fielding.seats}
        having = lacking = 0
        for board in range(1, boards + 1):
            seat = seats.get(board)
            has = self._has(rule, seat, fielding, context) if seat else False if fielding.is_empty(board) else None
            having, lacking = having + (has is True), lacking + (has is False)
            if has is True and having > most:
                yield seat, {"maximum": most, **counted}
            elif has is False and lacking > boards - least:
                yield seat or board, {"minimum": least, **counted}

    def _has(self, rule: QuotaRule, seat: Seat, fielding: Fielding, context: LineupContext) -> bool | None:
        """None if it is not known, which is never held against the team."""
        player = context.season.players.get(seat.player)
        tags, sex, nationality = (player.tags, player.sex, player.nationality) if player else ((), "", "")
        if rule.or_tag in tags:
            return True
        pairs = ((rule.sex, sex), (rule.nationality, nationality))
        tests = [wanted == known.upper() if known else None for wanted, known in pairs if wanted]
        tests.append(not rule.tag or rule.tag in tags)
        tests.append(not rule.returning or seat.player in context.used.get(fielding.team.name, ()))
        return False if False in tests else None if None in tests else True

    def wording(self, facts: Evidence) -> Wording:
        phrases = {
            "sex": translatable("women") if facts.get("sex") == "F" else translatable("men"),
            "nationality": translatable("of nationality %(nationality)s"),
            "tag": translatable("marked “%(tag)s”"),
            "returning": translatable("who have played for this team before"),
            "or_tag": translatable("or marked “%(or_tag)s”"),
        }
        who = [Phrase(translatable("players"), {})] * ("sex" not in facts)
        who += [Phrase(text, facts) for name, text in phrases.items() if name in facts]
        if "maximum" in facts:
            text = translatable("With %(player)s there are too many %(who)s: the maximum is %(maximum)s")
        else:
            text = translatable("The team has too few %(who)s: the minimum is %(minimum)s")
        return Phrase(text, facts | {"who": who})


_COUNTED = ("sex", "nationality", "tag", "returning", "or_tag")


def _of(count: int | Fraction | None, boards: int) -> int | Fraction:
    return boards if count is None else count * boards if isinstance(count, Fraction) else count


class Appearances(LineupCheck[AppearancesRule]):
    title = translatable("Too many matches")

    def counts_appearances(self, rule: AppearancesRule) -> bool:
        return True

    def breaches(self, rule: AppearancesRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        most = context.round_of(fielding) if rule.maximum == "round" else rule.maximum
        for seat in fielding.seats:
            player = context.season.players.get(seat.player)
            if not rule.tag or (player and rule.tag in player.tags):
                earlier = context.appearances.get(seat.player, ())
                if (count := sum(one.team.club_id == fielding.team.club_id for one in earlier)) >= most:
                    yield seat, {"match": count + 1, "maximum": most}

    sentence = translatable("This is match %(match)s for %(player)s, and the maximum is %(maximum)s")


class Gap(LineupCheck[GapRule]):
    title = translatable("Gap in the lineup")
    sentence = translatable("This board is empty, although a lower one is filled")

    def breaches(self, rule: GapRule, fielding: Fielding, context: LineupContext) -> Iterator[Breach]:
        filled = [board for board in range(1, len(fielding.boards) + 1) if not fielding.is_empty(board)]
        return ((board, {}) for board in range(1, max(filled, default=0)) if board not in filled)


CHECKS: Mapping[str, LineupCheck[Any]] = {
    RuleKind.REGISTERED: Registered(),
    RuleKind.NOMINEE: Nominee(),
    RuleKind.ONE_TEAM: OneTeam(),
    RuleKind.ORDER: Order(),
    RuleKind.PLAY_UP: PlayUp(),
    RuleKind.CAP: Cap(),
    RuleKind.QUOTA: Quota(),
    RuleKind.APPEARANCES: Appearances(),
    RuleKind.GAP: Gap(),
}
