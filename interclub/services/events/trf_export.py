"""A Swiss event as FIDE's tournament report file."""

from decimal import Decimal

from interclub.errors import NotFoundError
from interclub.formats import trf
from interclub.formats.rating_reports import listed_name
from interclub.formats.trf.options import Options, option_lines
from interclub.formats.trf.records import sex_letter
from interclub.language import _
from interclub.rules.events.event import Entrant, Event, Player
from interclub.rules.events.settings import SystemName
from interclub.rules.events.swiss.history import absence_entry, pairing_order, sheet_of
from interclub.rules.events.swiss.sheet import PENDING, Entry, Sheet
from interclub.services.events.standings import outcome_of
from interclub.services.events.system import system_of
from interclub.store.events import EventRow


def export_trf(row: EventRow, event: Event, *, private: bool) -> bytes:
    """With the published rounds. Only a private one has birth dates, and the absences in rounds to come."""
    if event.preset.system is not SystemName.SWISS:
        raise NotFoundError(_("Only a Swiss of single players has a report file."))
    event = event.after(len(event.rounds))
    sheet, rounds = sheet_of(event, len(event.rounds)), system_of(event.preset).round_count(event)
    ranks = {line.entrant: line.rank for line in outcome_of(row, event).tables[0].lines}
    players = []
    for one, (number, card) in zip(pairing_order(event), sheet.cards.items(), strict=True):
        entrant = event.by_id[one]
        player = entrant.players[0]
        coming = (_coming(event, entrant, round_, private) for round_ in range(sheet.next_round, rounds + 1))
        entries = (*card.entries, *coming)
        players.append(
            trf.TrfPlayer(
                number,
                listed_name(player),
                sex=sex_letter(player.sex),
                rating=card.rating or None,
                federation=player.nationality,
                fide_id=player.fide_id,
                born=_born(player) if private else "",
                points=Decimal(card.halves) / 2,
                rank=ranks[one],
                rounds=tuple(trf.Pairing(to, trf.Colour(colour), trf.Outcome(sign)) for to, colour, sign in entries),
            )
        )
    report = trf.Trf(
        name=event.name,
        city=event.place,
        start=event.day(1),
        end=event.day(rounds),
        kind="Individual: Swiss-System",
        round_dates=tuple(map(event.day, range(1, rounds + 1))),
        players=tuple(players),
        others=tuple(option_lines(_options(event, sheet))),
    )
    return trf.write_trf(report)


def _coming(event: Event, entrant: Entrant, number: int, private: bool) -> Entry:
    if not event.takes_part(entrant, number):
        return Entry()
    known = private and (entrant.id, number) in event.absent
    return absence_entry(event, entrant.id, number) if known else Entry(sign=PENDING)


def _born(player: Player) -> str:
    return f"{player.birth_date:%Y/%m/%d}" if player.birth_date else str(player.birth_year or "")


def _options(event: Event, sheet: Sheet) -> Options:
    swiss = event.preset.swiss
    return Options(
        rounds=sheet.rounds,
        # The lot is not public before round 1 is.
        first_colour=sheet.first_colour if event.rounds or swiss.first_colour != "lot" else "",
        edition=swiss.edition,
        baku=swiss.accelerated,
        tie_breaks=event.preset.tie_breaks,
        virtual={
            (number, round_): halves
            for number, card in sheet.cards.items()
            for round_, halves in enumerate(card.virtual, 1)
        },
    )
