"""Little seasons for the tests of the rules.

A team "Ant 2" belongs to the club "Ant". Each club gets a legal list, on which "Ant#3" is the third player; a lineup
names the club's own players by that place. Results are written board by board, as the named team sees them:

    1 won    = drawn    0 lost    + opponent absent    - own player absent    x both absent    . no result yet
"""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from interclub.core.paths import RULEBOOKS
from interclub.rules.common.berger import rounds_needed
from interclub.rules.common.results import Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.judge import judge
from interclub.rules.league.match import Board, Card, Match, MatchKind, Notice, Step, StepKind
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.season import Club, ListEntry, Player, Season, Series, Team
from tests.support.results import RESULTS

FRBE = (RULEBOOKS / "frbe-2016.toml").read_text(encoding="utf-8")
#: Every other Sunday from 25 September 2016; the eleventh is 12 February 2017.
SUNDAYS = [date(2016, 9, 25) + timedelta(weeks=2 * index) for index in range(22)]
AFTER_THE_SEASON = "2017-03-01 12:00"
RESERVES = 8

_MIRROR = str.maketrans("10+-", "01-+")


def at(text):
    """A time on a Belgian clock."""
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Brussels")).astimezone(UTC)


def club_name(team):
    return team.rsplit(" ", 1)[0]


def duel(division=4, first_day=SUNDAYS[0], **overrides):
    """A series of 12, in whose first round Ant 1 is at home to Bee 1."""
    dates = [first_day + (day - SUNDAYS[0]) for day in SUNDAYS]
    return League(**overrides).series(f"{division}A", "Ant 1", ..., "Bee 1", dates=dates)


class League:
    def __init__(self, text=FRBE, **overrides):
        self.pinned = PinnedRulebook(text, overrides)
        self.club_ids, self.all_series, self.teams, self.matches = {}, {}, {}, []
        self.lists, self.player_facts, self.rulings = {}, {}, []

    def series(self, code, *names, size=None, legs=1, dates=SUNDAYS):
        """In the order of the pairing numbers; `...` fills the series with other clubs."""
        size = size or (12 if ... in names else len(names))
        if ... in names:
            gap = names.index(...)
            others = (f"Other{code}{number} 1" for number in range(size - len(names) + 1))
            names = (*names[:gap], *others, *names[gap + 1 :])
        series = Series(int(code[0]), code[1], size, tuple(dates[: rounds_needed(size, legs)]), legs)
        self.all_series[code] = series
        for number, name in enumerate(names, 1):
            club_id = self.club_ids.setdefault(club_name(name), len(self.club_ids) + 1)
            self.teams[name] = Team(name, club_id, series.division, series.letter, number)
        self.matches += fixtures(self.pinned.rulebook, series, self.teams.values())
        return self

    def list_of(self, club):
        """Ten points a place from 2400 down; each team takes the next players. Tests may edit it."""
        if club not in self.lists:
            teams = sorted((t for t in self.teams.values() if club_name(t.name) == club), key=lambda t: t.seniority)
            marks = [team.name for team in teams for _ in range(self.boards(team.name))] + [None] * RESERVES
            ratings = range(2400, 0, -10)
            self.lists[club] = [
                ListEntry(f"{club}#{place}", rating, mark, national_rating=rating)
                for place, (mark, rating) in enumerate(zip(marks, ratings, strict=False), 1)
            ]
        return self.lists[club]

    def edit_list(self, club, place, **changes):
        entries = self.list_of(club)
        entries[place - 1] = replace(entries[place - 1], **changes)
        return self

    def player(self, player_id, **facts):
        self.player_facts[player_id] = facts
        return self

    def boards(self, team):
        return self.pinned.rulebook.divisions[self.teams[team].division].boards

    def match(self, round_, team):
        (match,) = (match for match in self.matches if match.round == round_ and team in match.teams)
        return match

    def opponent(self, round_, team):
        (other,) = set(self.match(round_, team).teams) - {team}
        return other

    def change(self, round_, team, **changes):
        match = self.match(round_, team)
        self.matches[self.matches.index(match)] = replace(match, **changes)
        return self

    def move(self, round_, team, start):
        return self.change(round_, team, starts_at=at(start))

    def play(self, round_, team, results=None, players=None, against=None):
        """Saves a revision of the card. Unless told otherwise, the titulars play and every game is drawn."""
        match = self.match(round_, team)
        results = results or "=" * self.boards(team)
        lineups = [self._lineup(team, players), self._lineup(self.opponent(round_, team), against)]
        if match.teams[Side.AWAY] == team:
            results, lineups = results.translate(_MIRROR), lineups[::-1]
        boards = tuple(
            Board((home, away), None if sign == "." else Result(RESULTS[sign]))
            for home, away, sign in zip(*lineups, results, strict=True)
        )
        return self.change(round_, team, cards=(*match.cards, Card(boards, match.starts_at)))

    def _lineup(self, team, players):
        club = club_name(team)
        players = players or [entry.player_id for entry in self.list_of(club) if entry.titular_of == team]
        return [f"{club}#{player}" if isinstance(player, int) else player for player in players]

    def meet(self, team, other, results):
        """Plays the first match of the two that has no card yet."""
        match = next(match for match in self.matches if set(match.teams) == {team, other} and not match.cards)
        return self.play(match.round, team, results)

    def play_the_rest(self):
        """In every match without a card, the lower pairing number wins on board 1 and the other games are drawn."""
        for match in [match for match in self.matches if not match.cards]:
            winner = min(match.teams, key=lambda team: self.teams[team].pairing_number)
            self.play(match.round, winner, "1".ljust(self.boards(winner), "="))
        return self

    def play_off(self, round_, home, away):
        day = SUNDAYS[round_ - 1]
        self.matches.append(Match(round_, (home, away), day, at(f"{day} 14:00"), MatchKind.PLAY_OFF))
        return self

    def announce(self, round_, team, when, board=None, withdrawn=None):
        match = self.match(round_, team)
        notice = Notice(Side(match.teams.index(team)), board, at(when), withdrawn and at(withdrawn))
        return self.change(round_, team, notices=(*match.notices, notice))

    def steps(self, round_, team, **times):
        """Such as `entered="2016-09-25 22:00"`. From now on the match's deadlines are judged."""
        match = self.match(round_, team)
        steps = [Step(StepKind(kind), at(when), len(match.cards)) for kind, when in times.items() if when]
        return self.change(round_, team, timed=True, steps=tuple(sorted([*match.steps, *steps], key=lambda s: s.at)))

    def rule(self, kind, round_, team, code=None, when="2016-09-26 09:00", **details):
        number = len(self.rulings) + 1
        self.rulings.append(
            Ruling(number, RulingKind(kind), at(when), round_, team, code=code and Code(code), **details)
        )
        return self

    def reverse(self, number):
        ruling = self.rulings[number - 1]
        return self.rule("reverse", ruling.round, ruling.team, reverses=number)

    def season(self):
        lists = {
            club_id: tuple(sorted(self.list_of(club), key=lambda entry: -entry.adjusted_rating))
            for club, club_id in self.club_ids.items()
        }
        cards = [match.card for match in self.matches if match.card]
        club_of = {player: None for card in cards for board in card.boards for player in board.players if player}
        club_of |= {entry.player_id: club_id for club_id, entries in lists.items() for entry in entries}
        return Season(
            "2016-17",
            self.pinned,
            {club_id: Club(club_id, club) for club, club_id in self.club_ids.items()},
            {key: Player(key, key, "", club, **self.player_facts.get(key, {})) for key, club in club_of.items()},
            self.all_series,
            self.teams,
            lists,
            tuple(sorted(self.matches, key=lambda match: match.key)),
            tuple(self.rulings),
        )

    def at(self, now=AFTER_THE_SEASON):
        """With the rulings made so far."""
        return Verdict(self, judge(self.season(), at(now)))

    def upheld(self, now=AFTER_THE_SEASON):
        """As if the RTN upheld everything else."""
        return Verdict(self, judge(self.season(), at(now), assume_upheld=True))


class Verdict:
    """A judgement in plain values: points as points, and amounts in euros."""

    def __init__(self, league, judgement):
        self.league, self.judgement = league, judgement
        self.findings = {(f.round, f.team, f.board, f.code) for f in judgement.findings}
        self.codes = sorted(finding.code for finding in judgement.findings)
        self.fines = sorted(((d.team, d.board, d.kind, d.amount / 100) for d in judgement.dues), key=str)
        self.rows = {row.team: row for table in judgement.tables.values() for row in table}
        self.excluded = judgement.exclusions

    def finding(self, code):
        (finding,) = (finding for finding in self.judgement.findings if finding.code == code)
        return finding

    def boards(self, code):
        return sorted(finding.board for finding in self.judgement.findings if finding.code == code)

    def outcome(self, round_, team):
        return self.judgement.outcomes[self.league.match(round_, team).key]

    def score(self, round_, team):
        """Board points for and against."""
        outcome = self.outcome(round_, team)
        side = Side(outcome.teams.index(team))
        return (outcome.halves[side] / 2, outcome.halves[side.other] / 2)

    def line(self, team):
        """Matches played, match points and board points."""
        row = self.rows[team]
        return (row.played, row.match_points, row.halves / 2)

    def ranking(self, series):
        return [(row.rank, row.team) for row in self.judgement.tables[series]]
