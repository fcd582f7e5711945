"""A Swiss or a round robin as FIDE's tournament report file."""

from dataclasses import replace
from decimal import Decimal

from flask import current_app
from werkzeug.utils import secure_filename

from interclub.core.actor import Actor
from interclub.core.language import _, wording
from interclub.core.users import Role
from interclub.errors import NotFoundError
from interclub.events.formats import trf
from interclub.events.formats.trf.options import Options, option_lines
from interclub.events.formats.trf.records import sex_letter
from interclub.events.models import EventRow
from interclub.events.queries.access import organises_for
from interclub.events.queries.standings import outcome_of
from interclub.events.systems.base import system_of
from interclub.rules.common.text import listed_name
from interclub.rules.common.time_control import report_text
from interclub.rules.events.all_play_all import in_field
from interclub.rules.events.event import Entrant, Event, EventPlayer
from interclub.rules.events.swiss.history import absence_entry, pairing_order, sheet_of
from interclub.rules.events.swiss.sheet import PAIRING_BYE, PENDING, ZERO_BYE, SwissEntry, SwissSheet


def sees_births(actor: Actor) -> bool:
    """Only the federation's officers do, since a club can enter any member in an event of its own."""
    return organises_for(actor, None) or actor.has(Role.RATINGS)


def export_trf(row: EventRow, event: Event, reader: Actor, federation: str = "") -> bytes:
    """With the published rounds. Only its organisers get the absences in rounds to come.

    `federation` stands in if the event names none.
    """
    private, births = organises_for(reader, event.club_id), sees_births(reader)
    if not (system := system_of(event.preset)).has_report_file:
        raise NotFoundError(_("Only a Swiss or a round robin of single players has a report file."))
    event = event.after(len(event.rounds))
    if system.all_play_all:
        event = _field_of(event)
    sheet = sheet_of(event, len(event.rounds), bye=ZERO_BYE if system.all_play_all else PAIRING_BYE)
    rounds = system.round_count(event)
    # Before round 1, a round robin's table is in the order of the lot.
    lines = outcome_of(row, event).tables[0].lines if event.rounds or not system.all_play_all else ()
    ranks = {line.entrant: line.rank for line in lines}
    players = []
    for one, (number, card) in zip(pairing_order(event), sheet.cards.items(), strict=True):
        entrant = event.by_id[one]
        player = entrant.players[0]
        later = (_later_entry(event, entrant, round_, private) for round_ in range(sheet.next_round, rounds + 1))
        entries = (*card.entries, *later)
        players.append(
            trf.TrfPlayer(
                number,
                listed_name(player),
                sex=sex_letter(player.sex),
                rating=player.fide_rating or None,
                federation=player.nationality,
                fide_id=player.fide_id,
                born=_born(player) if births else "",
                points=Decimal(card.halves) / 2,
                rank=ranks.get(one, number),
                rounds=tuple(
                    trf.TrfPairing(to, trf.Colour(colour), trf.TrfResult(sign)) for to, colour, sign in entries
                ),
            )
        )
    report = trf.Trf(
        name=event.name,
        city=event.place,
        federation=event.federation or federation,
        arbiter=event.arbiter,
        deputies=event.deputies,
        time_control=report_text(control) if (control := event.preset.play.time_control) else "",
        start=event.day(1),
        end=event.day(rounds),
        kind="Individual: Round Robin" if system.all_play_all else "Individual: Swiss-System",
        round_dates=tuple(map(event.day, range(1, rounds + 1))),
        players=tuple(players),
        others=(f"XXR {rounds}",) if system.all_play_all else tuple(option_lines(_options(event, sheet))),
    )
    return trf.write_trf(report)


def _field_of(event: Event) -> Event:
    """Without whoever withdrew before the lot. The numbers that it gave are not public before round 1 is."""
    return replace(event, entrants=tuple(one if event.rounds else replace(one, number=None) for one in in_field(event)))


def _later_entry(event: Event, entrant: Entrant, number: int, private: bool) -> SwissEntry:
    if not event.takes_part(entrant, number):
        return SwissEntry()
    known = private and (entrant.id, number) in event.absent
    return absence_entry(event, entrant.id, number) if known else SwissEntry(sign=PENDING)


def _born(player: EventPlayer) -> str:
    return f"{player.birth_date:%Y/%m/%d}" if player.birth_date else str(player.birth_year or "")


def _options(event: Event, sheet: SwissSheet) -> Options:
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


def usual_federation() -> str:
    """The setting, or else the league's."""
    league = wording.current()
    own = league.rulebook.fide_code if league.rulebook else "BEL" if league.federation == "frbe" else ""
    return str(current_app.config["SETTINGS"].report_federation or own)


def report_file(row: EventRow, event: Event, reader: Actor) -> tuple[bytes, str, str]:
    """Return the download's content, media type and name."""
    content = export_trf(row, event, reader, usual_federation())
    return content, "text/plain", f"{secure_filename(event.name) or row.id}.trf"
