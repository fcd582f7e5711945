"""The Keizer ladder."""

from collections.abc import Sequence

from interclub.core.language import _
from interclub.errors import UserError, translatable
from interclub.events.engines import dutch
from interclub.events.engines.errors import BusyError, EngineError, NoPairingError
from interclub.events.labels import figure
from interclub.events.systems.base import DeadEndError, EventSetting, ProposedRound, Reasons, System, Way
from interclub.rules.events.event import AbsenceKind, EntrantId, Event, EventNote, Pairing
from interclub.rules.events.keizer import pairing
from interclub.rules.events.keizer.ladder import ended, outcome
from interclub.rules.events.keizer.limits import Limits
from interclub.rules.events.keizer.no_shows import stranding
from interclub.rules.events.table import EventOutcome

#: Those that price past rounds lock; the limits do not.
SETTINGS = (
    EventSetting(
        "keizer.holidays",
        translatable("Yearly holidays"),
        translatable("As month and day, such as: 12-24, 12-31. An added evening skips them; planned ones stay."),
        locks=False,
    ),
    EventSetting("keizer.holiday_notice_days", translatable("Days of notice for a free evening"), locks=False),
    EventSetting(
        "keizer.report_until", translatable("Absences are reported before ({art:keizer-notice})"), locks=False
    ),
    EventSetting(
        "keizer.game_lost_at",
        translatable("A missing player loses the pairing at ({art:keizer-no-shows})"),
        locks=False,
    ),
    EventSetting(
        "keizer.forfeit_at",
        translatable("A missing player is absent without notice from ({art:keizer-no-notice})"),
        locks=False,
    ),
    EventSetting(
        "keizer.unannounced_allowed",
        translatable("Absences without notice that are tolerated ({art:keizer-tolerance})"),
        locks=False,
    ),
    EventSetting("keizer.top_value", translatable("Top value ({art:keizer-top-value})")),
    EventSetting("keizer.value_step", translatable("Step between values")),
    EventSetting("keizer.players_per_value", translatable("Players who share a value")),
    EventSetting("keizer.lowest_value", translatable("Lowest value")),
    EventSetting("keizer.passes", translatable("Revaluations after each round ({art:keizer-revaluation})")),
    EventSetting(
        "keizer.final_passes", translatable("Extra revaluations after the last round ({art:keizer-last-revaluation})")
    ),
    EventSetting(
        "keizer.most_meetings",
        translatable("Most games between two players in a season ({art:keizer-rematches})"),
        locks=False,
    ),
    EventSetting(
        "keizer.rounds_between", translatable("Rounds between those games ({art:keizer-rematches})"), locks=False
    ),
    EventSetting(
        "keizer.meetings_per_period",
        translatable("Most games between two players in a period ({art:keizer-periods})"),
        locks=False,
    ),
    EventSetting("keizer.period_end_month", translatable("Month in which the first period ends"), locks=False),
    EventSetting("keizer.period_end_day", translatable("Last day of the first period, in that month"), locks=False),
    EventSetting("keizer.colour_balance", translatable("Largest colour balance ({art:keizer-colours})"), locks=False),
    EventSetting(
        "keizer.colour_run", translatable("Most games in a row with one colour ({art:keizer-colours})"), locks=False
    ),
    EventSetting("keizer.most_byes", translatable("Most byes in a season ({art:keizer-byes})"), locks=False),
    EventSetting(
        "keizer.bye_exempt", translatable("Top places that are exempt from the bye ({art:keizer-byes})"), locks=False
    ),
    EventSetting("keizer.swiss_rounds", translatable("Swiss rounds at the start ({art:keizer-swiss-rounds})")),
    EventSetting("keizer.accelerated_rounds", translatable("Accelerated rounds among them")),
    EventSetting(
        "keizer.edition", translatable("Edition of the Dutch rules for them"), choices={"2026": "2026", "2017": "2017"}
    ),
    EventSetting("keizer.floor", translatable("Least share of the own value for a paid absence or a bye, such as 1/3")),
    EventSetting("keizer.bye_bonus", translatable("Percentage points added for a bye ({art:keizer-bye-pay})")),
    EventSetting(
        "keizer.notified_deduction",
        translatable("Percentage points taken off for a notified absence ({art:keizer-absence-pay})"),
    ),
    EventSetting(
        "keizer.paid_absences", translatable("Notified absences that are paid in a season ({art:keizer-paid-absences})")
    ),
    EventSetting(
        "keizer.paid_percent",
        translatable("Percentage of the rounds in which they are paid ({art:keizer-paid-absences})"),
    ),
    EventSetting(
        "keizer.unpaid_least",
        translatable("Least percentage at which an unpaid absence is valued ({art:keizer-unpaid-absences})"),
    ),
    EventSetting(
        "keizer.unpaid_most",
        translatable("Highest percentage at which an unpaid absence is valued ({art:keizer-unpaid-absences})"),
    ),
    EventSetting("keizer.pays_before_entry", translatable("Rounds before a late entry count as notified absences")),
    EventSetting(
        "keizer.outsider_top_value",
        translatable("Value of the strongest cup opponents from outside ({art:keizer-cup-opponents})"),
    ),
    EventSetting("keizer.outsider_above", translatable("Rating above which an outsider has that value")),
    EventSetting("keizer.outsider_class", translatable("Width of each rating class below it")),
    EventSetting("keizer.outsider_step", translatable("Step between the values of those classes")),
    EventSetting("keizer.outsider_lowest_value", translatable("Lowest value of an outsider")),
)

TOP_DOWN, FEWEST_BREACHES = "top-down", "fewest-breaches"
NOT_SWISS = translatable(
    "No Swiss pairing was found within the limits ({art:keizer-limits}), so this round was paired top-down."
)
ONE_POINT = 2


class KeizerSystem(System):
    absences = (AbsenceKind.NOTIFIED, AbsenceKind.CLUB_DUTY, AbsenceKind.FORCE_MAJEURE, AbsenceKind.UNANNOUNCED)
    most_entrants = 150
    settles_no_shows = True
    has_ladder = True

    def settings(self) -> Sequence[EventSetting]:
        return SETTINGS

    def pair(self, event: Event, number: int, way: str = "") -> ProposedRound:
        """A way on is taken only as far as it is needed."""
        if way not in ("", TOP_DOWN, FEWEST_BREACHES):
            raise UserError(_("A ladder cannot be paired in that way."))
        limits = Limits(event, number)
        players, notes = pairing.to_pair(limits), []
        games = None
        if number <= limits.rules.swiss_rounds:
            games = None if way else _swiss(limits, players)
            notes = [EventNote(NOT_SWISS)] if way else []
        if games is None:
            games = pairing.within_limits(limits, players)
        if games is None:
            if way != FEWEST_BREACHES:
                raise _dead_end()
            games, notes = pairing.fewest_breaches(limits, players), [EventNote(pairing.FALLBACK)]
        tables, more = pairing.completed(limits, games)
        return ProposedRound(tables, (*notes, *more))

    def warnings(self, event: Event, number: int) -> list[EventNote]:
        return [*pairing.warnings(Limits(event, number)), *stranding(event, number)]

    def outcome(self, event: Event) -> EventOutcome:
        return outcome(event)

    def final_outcome(self, event: Event) -> EventOutcome:
        return outcome(ended(event))

    def reasons(self, event: Event, number: int) -> Reasons:
        limits = Limits(event, number)
        ladder, letters = limits.ladder, (_("White")[0], _("Black")[0])
        cells = {
            one: (
                str(limits.place[one] + 1),
                figure(ladder.valuations[one], "0.00"),
                "".join(letters[side] for side in limits.colours[one][-limits.rules.colour_run :]),
                f"{limits.balance[one]:+}" if limits.balance[one] else "0",
            )
            for one in ladder.order
        }
        return Reasons((_("Rank"), _("Valuation"), _("Last colours"), _("Colour balance")), cells)


def _swiss(limits: Limits, players: list[EntrantId]) -> list[Pairing]:
    """Art. 5.10 departs from the system only: the bye still goes by lot, and the limits hold."""
    byes: Sequence[EntrantId | None] = pairing.bye_candidates(limits, players) if len(players) % 2 else [None]
    for bye in byes:
        try:
            games = _dutch(limits, [one for one in players if one != bye])
        except NoPairingError:
            continue
        except BusyError:
            raise
        except EngineError as error:
            raise _no_swiss(_(error.text)) from error
        if not limits.of_pairings(games):
            return games if bye is None else [*games, Pairing(bye, None)]
    raise _no_swiss(_("No Swiss pairing of this round keeps the limits ({art:keizer-limits})."))


def _dutch(limits: Limits, players: list[EntrantId]) -> list[Pairing]:
    """The engine does not see the colour of a game against an outsider, so the limits may turn a pair round."""
    if not players:
        return []
    event, rules = limits.event, limits.rules
    listed = [one for one in limits.ladder.by_rating if event.takes_part(event.by_id[one], limits.number)]
    upper = dict.fromkeys(listed[: len(listed) // 2], (ONE_POINT,) * rules.accelerated_rounds)
    pairs = dutch.pair(event, limits.number, rules.edition, upper, players)
    return [
        limits.game(*(limits.seats(white, black) if limits.of_game(white, black) else (white, black)))
        for white, black in pairs
        if black is not None
    ]


def _no_swiss(cause: str) -> DeadEndError:
    how = _("Pairs this round from the valuation list, like the later rounds. The round says so.")
    return DeadEndError(cause, [Way(TOP_DOWN, _("Pair top-down"), how)])


def _dead_end() -> DeadEndError:
    how = _("The round names each limit that it breaks.")
    return DeadEndError(
        _("No pairing of those present keeps the limits ({art:keizer-limits}) on rematches, colours and the bye."),
        [Way(FEWEST_BREACHES, _("Break as few limits as possible"), how)],
    )


SYSTEM = KeizerSystem()
