"""The Swiss system for players, by FIDE's Dutch rules."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from interclub.core.language import _
from interclub.errors import UserError, translatable
from interclub.events.engines import dutch, tie_breaks
from interclub.events.engines.editions import MAX_PLAYERS
from interclub.events.engines.errors import BusyError, EngineError, NoPairingError
from interclub.events.engines.fallback import fewest_rematches
from interclub.events.labels import figure
from interclub.events.systems.base import DeadEndError, EventSetting, ProposedRound, Reasons, System, Way
from interclub.rules.common.berger import rounds_needed
from interclub.rules.events.event import AbsenceKind, EntrantId, Event, EventNote, Pairing, Round
from interclub.rules.events.honours import with_honours
from interclub.rules.events.swiss import checks
from interclub.rules.events.swiss.checks import Float, PreferenceStrength, float_in, preference
from interclub.rules.events.swiss.history import first_colour, pairing_order, sheet_of
from interclub.rules.events.swiss.ratings import with_ratings
from interclub.rules.events.swiss.sheet import BLACK, WHITE, SwissCard
from interclub.rules.events.table import EventOutcome

ARROWS = {Float.DOWN: "↓", Float.UP: "↑"}
Tables = Iterable[tuple[EntrantId, EntrantId | None]]
FEWEST_REMATCHES, ROUND_ROBIN = "fewest-rematches", "round-robin"
LOTS = {
    WHITE: translatable("The lot gave White to the first player on the first table."),
    BLACK: translatable("The lot gave Black to the first player on the first table."),
}
WAY_NOTES = {
    FEWEST_REMATCHES: translatable(
        "This round is not paired by the Dutch rules, but for the fewest rematches, then for the closest scores."
    ),
    ROUND_ROBIN: translatable(
        "This round is paired as in a round robin: everybody meets somebody new, whatever the colours."
    ),
}


def _reasons(event: Event, number: int) -> Reasons:
    sheet, edition = sheet_of(event, number - 1), event.preset.swiss.edition
    letters = {WHITE: _("White")[0], BLACK: _("Black")[0]}
    wishes = {
        (WHITE, PreferenceStrength.MILD): _("White, mildly"),
        (WHITE, PreferenceStrength.STRONG): _("White, strongly"),
        (WHITE, PreferenceStrength.ABSOLUTE): _("White, absolutely"),
        (BLACK, PreferenceStrength.MILD): _("Black, mildly"),
        (BLACK, PreferenceStrength.STRONG): _("Black, strongly"),
        (BLACK, PreferenceStrength.ABSOLUTE): _("Black, absolutely"),
    }

    def cells(card: SwissCard) -> tuple[str, ...]:
        colours = "".join(letters[entry.colour] if entry.is_played else "–" for entry in card.entries)
        floats = ((round_, float_in(sheet, card, round_, edition)) for round_ in range(1, number))
        arrows = " ".join(f"{ARROWS[way]}{round_}" for round_, way in floats if way)
        wish = preference(card)
        return _score(card, number), colours, wishes[wish] if wish else "", arrows

    headings = (_("Score"), _("Colours"), _("Colour due"), _("Floats, by round"))
    return Reasons(headings, dict(zip(pairing_order(event), map(cells, sheet.cards.values()), strict=True)))


def _score(card: SwissCard, number: int) -> str:
    score = figure(Fraction(card.halves, 2))
    if virtual := card.virtual_in(number):
        return _("%(score)s + %(virtual)s virtual", score=score, virtual=figure(Fraction(virtual, 2)))
    return score


class SwissSystem(System):
    absences = (AbsenceKind.NO_POINT, AbsenceKind.HALF_POINT, AbsenceKind.FULL_POINT, AbsenceKind.PAIRING_BYE)
    tie_breaks = tie_breaks.TIE_BREAKS
    most_entrants = MAX_PLAYERS
    has_categories = True
    has_report_file = True

    def settings(self) -> Sequence[EventSetting]:
        return (
            EventSetting(
                "swiss.edition",
                translatable("Edition of the Dutch rules"),
                choices={"2026": translatable("2026, in force now"), "2017": translatable("2017, until January 2026")},
            ),
            EventSetting(
                "swiss.accelerated",
                translatable("Accelerated pairings"),
                translatable("FIDE's Baku method: the upper half gets virtual points in the first half of the rounds."),
            ),
            EventSetting(
                "swiss.order_of_entry",
                translatable("Start numbers in the order of entry"),
                translatable("Otherwise they follow the ratings. An imported file's order is kept in this way."),
            ),
            EventSetting(
                "swiss.first_colour",
                translatable("Colour of the first player in round 1"),
                choices={"lot": translatable("By lot"), "white": translatable("White"), "black": translatable("Black")},
            ),
            EventSetting(
                "swiss.rating_cap",
                translatable("Largest rating difference"),
                translatable("A larger difference counts as this one in the expected score."),
                locks=False,
            ),
        )

    def numbers(self, event: Event) -> dict[EntrantId, int]:
        """A late entrant takes the place that their rating gives (FIDE handbook C.04.2); others keep their order."""
        if event.preset.swiss.order_of_entry and not event.rounds:
            return {one: number for number, one in enumerate(pairing_order(event), 1)}
        numbers = super().numbers(event)
        order = sorted(numbers, key=numbers.__getitem__)
        late = [one for one in order if event.rounds and not event.by_id[one].number]
        order = [one for one in order if one not in late]
        strengths = {one.id: event.strength(one) for one in event.entrants}
        for one in late:
            above = (place for place, other in enumerate(order, 1) if strengths[other] >= strengths[one])
            order.insert(max(above, default=0), one)
        return {one: number for number, one in enumerate(order, 1)} if late else numbers

    def pair(self, event: Event, number: int, way: str = "") -> ProposedRound:
        if way and way not in WAY_NOTES:
            raise UserError(_("There is no such way to pair this round."))
        try:
            if way:
                return self._other_way(event, number, way)
            pairings = self._seated(event, number, dutch.pair(event, number, event.preset.swiss.edition))
        except BusyError as error:
            raise UserError(_(error.text)) from error
        except EngineError as error:
            raise DeadEndError(_(error.text), () if way else self._ways(event, number, error)) from error
        by_lot = number == 1 and event.preset.swiss.first_colour == "lot"
        return ProposedRound(pairings, (EventNote(LOTS[first_colour(event)]),) if by_lot else ())

    def warnings(self, event: Event, number: int) -> list[EventNote]:
        return checks.warnings(event, number)

    def outcome(self, event: Event) -> EventOutcome:
        return with_honours(event, with_ratings(event, tie_breaks.table(event, event.preset.tie_breaks)))

    def reasons(self, event: Event, number: int) -> Reasons:
        return _reasons(event, number)

    def fits_round_robin(self, event: Event) -> bool:
        """Whether there are rounds enough for all to meet all."""
        size = sum(one.withdrawn_from is None for one in event.entrants)
        return size > 2 and rounds_needed(size) <= self.round_count(event)

    def _seated(self, event: Event, number: int, tables: Tables) -> tuple[Pairing, ...]:
        return tuple(
            Pairing(white, black, () if black is None else self.seat(event, number, white, black))
            for white, black in tables
        )

    def _other_way(self, event: Event, number: int, way: str) -> ProposedRound:
        cards = zip(pairing_order(event), sheet_of(event, number - 1).cards.values(), strict=True)
        scores = {one: card.pairing_score(number) for one, card in cards if card.present}
        pairings = self._seated(event, number, fewest_rematches(event, number, scores))
        if way == ROUND_ROBIN and checks.has_rematch(event, Round(number, pairings)):
            raise DeadEndError(_(NoPairingError.text), [_fallback_way()])
        return ProposedRound(pairings, (EventNote(WAY_NOTES[way]),))

    def _ways(self, event: Event, number: int, error: EngineError) -> list[Way]:
        if not (isinstance(error, NoPairingError) and self.fits_round_robin(event)):
            return [_fallback_way()]
        try:
            self._other_way(event, number, ROUND_ROBIN)
        except UserError:
            return [_fallback_way()]
        explanation = _("Everybody can still meet somebody new, if the limits on colours and byes give way.")
        return [Way(ROUND_ROBIN, _("Go on as a round robin"), explanation)]


def _fallback_way() -> Way:
    explanation = _("As few rematches as can be, then no second bye, then the closest scores. The round will say so.")
    return Way(FEWEST_REMATCHES, _("Pair with the fewest rematches"), explanation)


SYSTEM = SwissSystem()
