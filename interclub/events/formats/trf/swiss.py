"""A TRF as a Swiss tournament of players."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from interclub.core.files.problems import InvalidFilesError, ValidationProblem, ValidationProblems
from interclub.core.language import _
from interclub.errors import UserError
from interclub.events.formats.trf.options import Options, read_options
from interclub.events.formats.trf.reading import read_trf
from interclub.events.formats.trf.records import Colour, Trf, TrfPlayer, TrfResult
from interclub.rules.events.settings import MAX_ROUNDS
from interclub.rules.events.swiss import sheet
from interclub.rules.events.swiss.sheet import BLACK, PAIRING_BYE, PENDING, WHITE, SwissCard, SwissEntry, SwissSheet

_OPEN = (TrfResult.NONE, TrfResult.UNKNOWN)


@dataclass(frozen=True)
class SwissFile:
    trf: Trf
    options: Options

    @cached_property
    def players(self) -> list[TrfPlayer]:
        """By start number, which may have gaps, unless the file seeds by line. The first has pairing number 1."""
        if self.options.seeded_by_line:
            return list(self.trf.players)
        return sorted(self.trf.players, key=lambda player: player.number)

    @cached_property
    def places(self) -> dict[int, int]:
        """The pairing number of each start number."""
        return {player.number: place for place, player in enumerate(self.players, 1)}

    @cached_property
    def paired(self) -> int:
        """The last round with a game. Later ones hold only the byes that were asked for."""
        return max((game.round for game in self.trf.games()), default=0)

    @cached_property
    def first_colour(self) -> str:
        """As stated, or as round 1 shows it; empty if neither."""
        entries = (self.entry(player, 1) for player in self.players)
        colours = [entry.colour for entry in entries if entry and entry.opponent]
        return self.options.first_colour or "".join(colours[:1])

    def entry(self, player: TrfPlayer, number: int) -> SwissEntry | None:
        """None where the file says nothing."""
        opponent, colour, outcome = player.pairing(number)
        if not opponent:
            return self._unpaired(player, number, outcome)
        place = self.places[opponent]
        if colour is Colour.NONE:
            colour = Colour.WHITE if player.number < opponent else Colour.BLACK
        if outcome in _OPEN or self.players[place - 1].pairing(number).outcome in _OPEN:
            sign = PENDING
        else:
            sign = (sheet.LOSS, sheet.DRAW, sheet.WIN)[outcome.halves] if outcome.is_played else outcome.value
        return SwissEntry(place, colour.value, sign)

    def has_bye_ahead(self, player: TrfPlayer, number: int) -> bool:
        """Whether the arbiter gave the pairing's bye in that round before it was paired."""
        return number > self.paired and self.entry(player, number) == SwissEntry(sign=PAIRING_BYE)

    def before(self, number: int) -> SwissSheet:
        """What an engine needs to pair that round."""
        if self.options.rounds and number > self.options.rounds:
            raise UserError(_("The tournament ends with round %(number)d.", number=self.options.rounds))
        if number > self.paired + 1:
            raise UserError(_("Round %(number)d is not paired yet.", number=self.paired + 1))
        rounds = self.options.rounds or MAX_ROUNDS
        present = {player.number for player in self.players if self._is_present(player, number)}
        cards = {
            self.places[player.number]: SwissCard(
                player.rating or 0,
                tuple(self._finished(player, round_) for round_ in range(1, number)),
                self.virtual(player),
                player.number in present,
            )
            for player in self.players
        }
        apart = ((self.places[one], self.places[other]) for one, other, when in self.options.apart if number in when)
        return SwissSheet(cards, rounds, BLACK if self.first_colour == BLACK else WHITE, tuple(apart))

    def virtual(self, player: TrfPlayer) -> tuple[int, ...]:
        """Its own records, or else the Baku method if the file names that."""
        rounds = self.options.rounds or MAX_ROUNDS
        if self.options.baku and not self.options.virtual:
            return sheet.baku_points(rounds) if self.places[player.number] <= self._last_accelerated else ()
        return tuple(self.options.virtual.get((player.number, round_), 0) for round_ in range(1, rounds + 1))

    @cached_property
    def _last_accelerated(self) -> int:
        return sheet.baku_limit([self.places[one.number] for one in self.players if self._is_present(one, 1)])

    def _unpaired(self, player: TrfPlayer, number: int, outcome: TrfResult) -> SwissEntry | None:
        if outcome in (TrfResult.PAIRING_BYE, TrfResult.FORFEIT_WIN):
            return SwissEntry(sign=PAIRING_BYE)
        if outcome not in _OPEN:
            return SwissEntry(sign=(sheet.ZERO_BYE, sheet.HALF_BYE, sheet.FULL_BYE)[outcome.halves])
        byes = self.options.byes
        sign = byes.get((player.number, number)) or (number == self.paired + 1 and byes.get((player.number, 0)))
        return SwissEntry(sign=sign) if sign else None

    def _is_present(self, player: TrfPlayer, number: int) -> bool:
        entry = self.entry(player, number)
        return entry is None or bool(entry.opponent) or (entry.sign == PAIRING_BYE and number <= self.paired)

    def _finished(self, player: TrfPlayer, number: int) -> SwissEntry:
        entry = self.entry(player, number) or SwissEntry()
        if entry.sign == PENDING:
            text = _("Player %(player)d has no result in round %(round)d.", player=player.number, round=number)
            raise UserError(text)
        return entry


def read_swiss(data: bytes, name: str, max_players: int, problems: ValidationProblems | None = None) -> SwissFile:
    """Pass `problems` to get the notes."""
    problems = ValidationProblems() if problems is None else problems
    trf = read_trf(data, name, problems)
    if _is_team_event(trf):
        cause = _("is a team tournament; only one of single players can be read")
        if not trf.kind:
            cause = _("has teams, so it is taken for a team tournament; if it is none, add the line 092 Individual")
    elif len(trf.players) > max_players:
        cause = _("has more than %(most)s players, which is the limit of a Swiss", most=max_players)
    else:
        options = read_options(trf, name)
        if options.system and not re.search("DUTCH|SWISS", options.system, re.I):
            cause = _("names the system %(system)s, but further rounds follow the Dutch system", system=options.system)
            problems.note(ValidationProblem(name, cause))
        most = options.rounds or MAX_ROUNDS
        trf = replace(trf, players=tuple(_without_surplus(player, most) for player in trf.players))
        if trf.rounds <= most:
            return SwissFile(replace(trf, round_dates=trf.round_dates[:most]), options)
        cause = _("has entries for round %(round)s, but at most %(most)s rounds", round=trf.rounds, most=most)
    raise InvalidFilesError([ValidationProblem(name, cause)])


def _without_surplus(player: TrfPlayer, rounds: int) -> TrfPlayer:
    """Programs mark whoever has left as absent from the next round, even after the last."""
    if any(pairing.opponent or pairing.outcome.halves for pairing in player.rounds[rounds:]):
        return player
    return replace(player, rounds=player.rounds[:rounds])


def _is_team_event(trf: Trf) -> bool:
    """An individual event may have 013 lines too, which then only group its players by club or school."""
    if not trf.teams or re.search("individ|einzel", trf.kind, re.I):
        return False
    stated = " ".join([trf.kind, *(line for line in trf.others if line.startswith("192"))])
    if re.search("team|[eé]quipe|ploeg|mannschaft", stated, re.I) or any(team.number for team in trf.teams):
        return True
    teams = {number: index for index, team in enumerate(trf.teams) for number in team.players}
    met: dict[tuple[int, int | None], int | None] = {}
    for game in trf.games():
        sides = teams.get(game.white.number), teams.get(game.black.number)
        # In a round of a team event, a team meets one other team.
        for own, other in (sides, sides[::-1]):
            if own is None or own == other or met.setdefault((game.round, own), other) != other:
                return False
    return bool(met) or not trf.kind
