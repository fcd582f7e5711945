"""Reads the series, their teams and their calendars. A round that the source leaves out follows from the pairings.

A series whose pairings fit no Berger table becomes a list of fixtures.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import count, islice
from math import ceil

from interclub.core.language import _
from interclub.league.moving_over.formats.answers import BYE, MAX_PLACES, EncounterAnswer, RoundAnswer, SeriesAnswer
from interclub.league.moving_over.formats.client import SourceError
from interclub.league.moving_over.formats.download import Download
from interclub.league.season_folder.formats.draw import default_line
from interclub.rules.common.berger import rounds_needed, schedule
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.listing import ListedMatch, listed
from interclub.rules.league.match import Match, MatchKey, TeamName
from interclub.rules.league.plan import Plan
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Season, Series, SeriesCode, Team

WEEK, DAY = timedelta(weeks=1), timedelta(days=1)
MAX_LEGS = 10


class SourceSeries:
    """One series as the source has it."""

    def __init__(self, route: str, answer: SeriesAnswer, rulebook: Rulebook) -> None:
        self.route, self.answer, self.code, self._rulebook = route, answer, answer.code, rulebook
        if answer.division not in rulebook.divisions:
            values = {"name": rulebook.name, "number": answer.division}
            raise SourceError(route, _("the rulebook %(name)s has no division %(number)s.", **values))
        self.rules = rulebook.divisions[answer.division]
        self.teams: dict[int, Team] = {}
        for one in (team for team in answer.teams if team.idclub != BYE):
            if one.pairingnumber in self.teams or not one.name:
                problem = _("pairing number %(number)s needs one team, with a name.", number=one.pairingnumber)
                raise SourceError(route, problem)
            team = Team(one.name, one.idclub, answer.division, answer.letter, one.pairingnumber)
            self.teams[one.pairingnumber] = replace(team, line=default_line(team))
        self.rounds = self._numbered(answer.rounds)
        self.encounters = list(self._encounters())

    def _numbered(self, rounds: Sequence[RoundAnswer]) -> dict[int, RoundAnswer]:
        """By the series' own numbers. A division that skips rounds may be given by the common ones."""
        if len({one.round for one in rounds}) < len(rounds):
            raise SourceError(self.route, _("series %(code)s has a round twice.", code=self.code))
        skips, held = self.rules.skips, {one.round for one in rounds if one.encounters}
        if skips and held.isdisjoint(skips) and max(held, default=0) > min(skips):
            kept = (one for one in rounds if one.round not in skips)
            return {one.round - sum(skip < one.round for skip in skips): one for one in kept}
        return {one.round: one for one in rounds}

    def _encounters(self) -> Iterator[tuple[int, EncounterAnswer]]:
        """Without the byes."""
        for number, one in self.rounds.items():
            seen = set()
            for match in one.encounters:
                if BYE in match.clubs or not self.teams.keys() >= set(match.pairing):
                    continue
                if match.pairing in seen or match.clubs != tuple(self.teams[place].club_id for place in match.pairing):
                    raise self.refusal(number, match, _("is given twice, or with other clubs than its teams have."))
                if any(game.result or any(game.players) for game in match.games[self.rules.boards :]):
                    cause = _("has more than the rulebook's %(boards)s boards.", boards=self.rules.boards)
                    raise self.refusal(number, match, cause)
                seen.add(match.pairing)
                yield number, match

    def refusal(self, number: int, match: EncounterAnswer, cause: str) -> SourceError:
        home, away = (self.teams[place].name for place in match.pairing)
        values = {"home": home, "away": away, "number": number, "cause": cause}
        return SourceError(self.route, _("%(home)s – %(away)s of round %(number)s %(cause)s", **values))

    def shapes(self) -> Iterator[tuple[int, int]]:
        """The sizes that it may have, each with its legs. A source that shows no bye may have left them out."""
        places = [place for one in self.rounds.values() for match in one.encounters for place in match.pairing]
        highest = max([2, *places, *(team.pairingnumber for team in self.answer.teams)])
        last_round = max((number for number, _match in self.encounters), default=1)
        even = highest + highest % 2
        shows_byes = not self.teams.keys() >= {*places, *(team.pairingnumber for team in self.answer.teams)}
        for size in dict.fromkeys((even, even if shows_byes else max(highest, self.rules.series_size))):
            least = 2 if size <= self._rulebook.calendar.double_up_to else 1
            yield size, min(max(least, ceil(last_round / rounds_needed(size))), MAX_LEGS)

    def misfits(self, shape: tuple[int, int], start: int) -> list[tuple[int, EncounterAnswer]]:
        table = dict(enumerate(schedule(*shape, start), 1))
        return [(number, match) for number, match in self.encounters if match.pairing not in table.get(number, ())]

    def best_shape(self, start: int) -> tuple[int, int]:
        return min(self.shapes(), key=lambda shape: len(self.misfits(shape, start)))

    def pairings(self, start: int) -> list[tuple[int, tuple[int, int]]]:
        """Those that the source gives, by round. A missing round takes a round of the table that is still to play."""
        (size, legs), found, busy = self.best_shape(start), [], set[tuple[int, int]]()
        for number, match in self.encounters:
            if number > rounds_needed(size, legs):
                raise self.refusal(number, match, _("comes after the last round that its series can have."))
            seats = {(number, place) for place in match.pairing}
            if seats & busy or len(seats) == 1:
                raise self.refusal(number, match, _("has a team that plays twice in that round."))
            busy |= seats
            found.append((number, match.pairing))
        table = [[one for one in own if self.teams.keys() >= set(one)] for own in schedule(size, legs, start)]
        left = Counter(frozenset(one) for own in table for one in own) - Counter(frozenset(one) for _n, one in found)
        missing = [n for n in range(1, len(table) + 1) if not (n in self.rounds and self.rounds[n].encounters)]
        for number in missing:
            in_turn = table[number - 1 :] + table[: number - 1]
            for pairing in next((own for own in in_turn if all(left[frozenset(one)] for one in own)), ()):
                left[frozenset(pairing)] -= 1
                found.append((number, pairing))
        if missing and +left:
            cause = _("does not follow from the pairing numbers, so the rounds that are left out are unknown.")
            raise self.refusal(*self.misfits((size, legs), start)[0], cause)
        return found

    def common_rounds(self, length: int) -> list[int]:
        """For each of its rounds, the round of the common calendar."""
        return list(islice((number for number in count(1) if number not in self.rules.skips), length))


class SourceDraw:
    def __init__(self, found: Download, rulebook: Rulebook, known: Season | None, today: date) -> None:
        self._rulebook, self._known = rulebook, known
        #: A round that the current season leaves out has not started.
        self._earliest = None if found.is_past else today + DAY
        read = (SourceSeries(route, answer, rulebook) for route, answer in found.series)
        self.sources = [one for one in read if one.teams]
        if not self.sources:
            raise SourceError(found.series[0][0], _("the answer has no teams."))
        self.teams: dict[TeamName, Team] = {}
        self.encounters: dict[MatchKey, EncounterAnswer] = {}
        for one in self.sources:
            for team in one.teams.values():
                if self.teams.setdefault(team.name, team) is not team:
                    raise SourceError(one.route, _("two teams are named %(name)s.", name=team.name))
            self.encounters |= {(n, one.teams[match.pairingnr_home].name): match for n, match in one.encounters}
        #: By series and the source's pairing number.
        self.names = {(team.series, team.pairing_number): team.name for team in self.teams.values()}
        self.berger_start = self._berger_start()
        #: The rounds for which the source gives no date.
        self.estimated: list[tuple[SeriesCode, int]] = []
        self.series = self._dated({one.code: one.best_shape(self.berger_start) for one in self.sources})
        self.matches = sorted((match for one in self.sources for match in self._fixtures(one)), key=lambda m: m.key)

    def _fixtures(self, source: SourceSeries) -> list[Match]:
        """A list of fixtures takes the place of the series, and numbers its teams without gaps."""
        series, start = self.series[source.code], self.berger_start
        if not source.misfits((series.size, series.legs), start):
            return fixtures(self._rulebook, series, self.teams.values(), start)
        lines = [
            ListedMatch(
                (source.teams[home].name, source.teams[away].name),
                self._rulebook.usual_start(series.division, series.dates[number - 1]),
                number,
            )
            for number, (home, away) in source.pairings(start)
        ]
        teams = [replace(team, pairing_number=n) for n, (_place, team) in enumerate(sorted(source.teams.items()), 1)]
        found, matches = listed(self._rulebook, teams, lines, series.first_day)
        self.teams |= {team.name: team for team in teams}
        self.series |= found
        last = len(found[source.code].dates)
        self.estimated = [(code, number) for code, number in self.estimated if code != source.code or number <= last]
        return matches

    def _berger_start(self) -> int:
        """The round of the Berger table that was played first. A season has one: that which most matches fit."""
        longest = max(rounds_needed(size) for one in self.sources for size, _legs in one.shapes())
        misfits: dict[int, int] = {}
        for start in (self._known.berger_start if self._known else 1, *range(1, min(longest + 1, MAX_PLACES))):
            misfits[start] = sum(len(one.misfits(one.best_shape(start), start)) for one in self.sources)
            if not misfits[start]:
                break
        return min(misfits, key=misfits.__getitem__)

    def _dated(self, shapes: Mapping[SeriesCode, tuple[int, int]]) -> dict[SeriesCode, Series]:
        given = self._common_dates(shapes)
        length = max(one.common_rounds(rounds_needed(*shapes[one.code]))[-1] for one in self.sources)
        earlier = self._known.common_dates if self._known else ()
        common = self._filled([given.get(number) for number in range(1, length + 1)], earlier)
        series = {}
        for one in self.sources:
            (size, legs), division = shapes[one.code], one.answer.division
            usual = tuple(day for number, day in enumerate(common, 1) if number not in one.rules.skips)
            days = []
            for own, number in enumerate(one.common_rounds(rounds_needed(size, legs)), 1):
                day = one.rounds[own].rdate if own in one.rounds else None
                days.append(day or (given.get(number) if legs == 1 else None))
            self.estimated += [(one.code, own) for own, day in enumerate(days, 1) if day is None]
            stored = self._known.series.get(one.code) if self._known else None
            guesses = (stored.dates if stored else (), Plan(usual).series_dates(division, size, legs))
            series[one.code] = Series(division, one.answer.letter, size, self._filled(days, *guesses), legs)
        return series

    def _common_dates(self, shapes: Mapping[SeriesCode, tuple[int, int]]) -> dict[int, date]:
        """By round, the date that most series give it."""
        votes: dict[int, Counter[date]] = defaultdict(Counter)
        for one in (one for one in self.sources if shapes[one.code][1] == 1):
            for own, number in enumerate(one.common_rounds(rounds_needed(*shapes[one.code])), 1):
                if own in one.rounds and (day := one.rounds[own].rdate):
                    votes[number][day] += 1
        return {number: days.most_common(1)[0][0] for number, days in votes.items()}

    def _filled(self, days: Sequence[date | None], *guesses: Sequence[date]) -> tuple[date, ...]:
        """A gap takes the first guess that fits between its neighbours, or else follows two weeks on."""
        filled: list[date] = []
        for index, day in enumerate(days):
            following = next(((later, steps) for steps, later in enumerate(days[index:]) if later), None)
            first = filled[-1] + DAY if filled else date.min
            if following:
                last = following[0] - following[1] * DAY
                fallback = max(first, following[0] - following[1] * WEEK)
            else:
                first, last = max(first, self._earliest or date.min), date.max
                soonest = max(first, filled[-1] + 2 * WEEK) if filled else max(first, date(2000, 1, 1))
                fallback = soonest + (self._rulebook.matches.weekday.number - soonest.weekday()) % 7 * DAY
            fitting = (one[index] for one in guesses if index < len(one) and first <= one[index] <= last)
            filled.append(day or next(fitting, fallback))
        return tuple(filled)
