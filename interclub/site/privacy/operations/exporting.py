"""All that is held about a person, as JSON."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic_core import to_json
from sqlalchemy import ColumnElement, Text, cast, or_, select

from interclub.core import clock
from interclub.core.actor import Actor
from interclub.core.database import Base, db
from interclub.core.models import AuditEntry, Mail
from interclub.core.users import RoleOffer
from interclub.core.write import writing
from interclub.finance.models import BankLineRow
from interclub.league.hall.queries.conditions import analogue_requests
from interclub.league.models.lists import ListState, StrengthList
from interclub.league.models.matches import CardRow, LineupRow, MatchRow, matches_where
from interclub.league.models.review import FindingRow
from interclub.league.press.models import PressContact
from interclub.rating.models import RatedGame, RatingCorrection, RatingEntrant, RatingUpload
from interclub.rules.common.results import SIDES
from interclub.seasons.models import every_season
from interclub.site.privacy.queries.cases import cases_of
from interclub.site.privacy.queries.events import participations
from interclub.site.privacy.queries.identity import identity_of, own_changes
from interclub.site.privacy.queries.mentions import mentions_of
from interclub.site.privacy.queries.registrations import paid_by, registered_as, registrations_of
from interclub.site.privacy.queries.subjects import Subject, subject_of

#: They would let whoever reads the export act as the person.
SECRETS = frozenset({"password", "fs_uniquifier", "second_factor", "token"})
_LINK = re.compile(r"\S*/[\w.-]{30,}\S*")
#: They have a section of their own, or a row also holds other people.
_APART = frozenset(
    {"account", "audit", "card", "case_file", "event_player", "event_registration_player", "lineup", "strength_list"}
)


def export(actor: Actor, key: str) -> bytes:
    """Handing it out is entered in the audit log."""
    document = to_json(dossier(subject_of(actor, key)), indent=2)
    with writing(actor) as write:
        write.audit(subject_of(actor, key).audit_subject, "person-exported")
    return document + b"\n"


def dossier(subject: Subject) -> dict[str, Any]:
    identity = identity_of(subject)
    mentions = mentions_of(identity)
    payments = [one.key["id"] for one in mentions if one.place.model is BankLineRow and "payer" in one.found]
    registrations = registrations_of(subject, identity.addresses)
    payments += [line.id for line in paid_by(registrations)]
    entries = db.session.scalars(select(AuditEntry).where(own_changes(subject)).order_by(AuditEntry.id))
    acts = select(AuditEntry.at, AuditEntry.subject, AuditEntry.action).where(
        AuditEntry.actor_id.in_(subject.account_ids)
    )
    return {
        "person": subject.person and _values(subject.person),
        "accounts": list(map(_values, subject.accounts)),
        "invitations": _rows(RoleOffer, RoleOffer.email.in_(identity.addresses)),
        "season_names": {season.id: season.name for season in every_season()},
        "records": dict(_referring(subject)),
        "strength_lists": list(_listings(subject)),
        "lineups": list(_lineups(subject)),
        "games": list(_games(subject)),
        "analogue_clocks": [
            {"match_id": hall.match_id, "board": board} for hall, board in analogue_requests(subject.person_ids)
        ],
        "press_list": _rows(PressContact, PressContact.email.in_(identity.addresses)),
        "events": list(participations(subject)),
        "cases": [
            _values(one) | {"statements": list(map(_values, one.statements)), "bill": one.bill and _values(one.bill)}
            for one in cases_of(subject, identity.addresses)
        ],
        "registered_as": list(map(_values, registered_as(subject))),
        "registrations": [_values(one) | {"bill": one.bill and _values(one.bill)} for one in registrations],
        "rating_corrections": _rating_corrections(subject),
        "uploaded_games": list(_uploaded_games(subject)),
        "findings": _rows(FindingRow, FindingRow.player_id.in_(subject.person_ids)),
        "offices": list(map(_values, identity.offices)),
        "venue_contacts": list(map(_values, identity.venues)),
        "bank_lines": _rows(BankLineRow, BankLineRow.id.in_(payments)),
        "mail": [_without_links(mail) for mail in _rows(Mail, Mail.recipient.in_(identity.addresses))],
        "changes": [_values(entry) | (_values(entry.personal) if entry.personal else {}) for entry in entries],
        "actions": [row._asdict() for row in db.session.execute(acts.order_by(AuditEntry.id))],
        "mentions": [{"table": one.table, "key": one.key, "text": _without_links(one.found)} for one in mentions],
    }


def _values(row: Base) -> dict[str, Any]:
    return {name: getattr(row, name) for name in row.__mapper__.column_attrs.keys() if name not in SECRETS}  # noqa: SIM118


def _rows(model: type[Base], which: ColumnElement[bool]) -> list[dict[str, Any]]:
    return list(map(_values, db.session.scalars(select(model).where(which))))


def _without_links(values: dict[str, Any]) -> dict[str, Any]:
    """An invitation or a reset link in a mail may still work."""
    return {name: _LINK.sub("[link]", value) if name == "body" else value for name, value in values.items()}


def _referring(subject: Subject) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """By table, the rows with a foreign key to the person or an account, so that a new table is not forgotten."""
    ids: dict[str, Iterable[object]] = {"person": subject.person_ids, "account": subject.account_ids}
    for table in Base.metadata.sorted_tables:
        columns = [column for column in table.columns if column.name not in SECRETS]
        keys = [key for key in table.foreign_keys if key.column.table.name in ids and table.name not in _APART]
        if keys:
            own = or_(*(key.parent.in_(ids[key.column.table.name]) for key in keys))
            if rows := db.session.execute(select(*columns).where(own)).all():
                yield table.name, [row._asdict() for row in rows]


def _holding(model: Any, column: Any, subject: Subject) -> Iterator[tuple[Any, str]]:
    """Each row whose JSON may hold the person's id, with that id."""
    for player in subject.person_ids:
        needle = to_json(player).decode() if player.isascii() else ""
        rows = db.session.scalars(select(model).where(cast(column, Text).contains(needle, autoescape=True)))
        yield from ((row, player) for row in rows.all())


def _listings(subject: Subject) -> Iterator[dict[str, Any]]:
    for row, player in _holding(StrengthList, StrengthList.entries, subject):
        place = {"season_id": row.season_id, "club_id": row.club_id, "revision": row.revision, "at": row.at}
        yield from (place | {"entry": entry} for entry in row.entries if entry.player_id == player)
    for row, player in _holding(ListState, ListState.draft, subject):
        place = {"season_id": row.season_id, "club_id": row.club_id}
        yield from (place | {"draft": line} for line in row.draft or () if line.player_id == player)


def _fixtures(facts: list[tuple[Any, str]]) -> dict[int, MatchRow]:
    return {match.id: match for match in matches_where(MatchRow.id.in_({row.match_id for row, _player in facts}))}


def _about(match: MatchRow, fact: CardRow | LineupRow) -> dict[str, Any]:
    teams = {"home": match.home.name, "away": match.away.name}
    return {"season_id": match.season_id, "starts_at": match.starts_at, **teams, "revision": fact.revision}


def _lineups(subject: Subject) -> Iterator[dict[str, Any]]:
    """Until its match starts, a lineup is the club's secret."""
    matches = _fixtures(facts := list(_holding(LineupRow, LineupRow.players, subject)))
    for row, player in facts:
        if player in row.players and matches[row.match_id].starts_at <= clock.now():
            yield _about(matches[row.match_id], row) | {"side": row.side.word, "board": row.players.index(player) + 1}


def _games(subject: Subject) -> Iterator[dict[str, Any]]:
    matches = _fixtures(facts := list(_holding(CardRow, CardRow.boards, subject)))
    for row, player in facts:
        for number, board in enumerate(row.boards, 1):
            for side in (side for side in SIDES if board.players[side] == player):
                yield _about(matches[row.match_id], row) | {"side": side.word, "board": number, "result": board.result}


def _rating_corrections(subject: Subject) -> list[dict[str, Any]]:
    """Of the games under `rated_game` in the records."""
    own = or_(RatedGame.white_id.in_(subject.person_ids), RatedGame.black_id.in_(subject.person_ids))
    query = select(RatingCorrection).join(RatedGame).where(own).order_by(RatingCorrection.list_day)
    return list(map(_values, db.session.scalars(query)))


def _uploaded_games(subject: Subject) -> Iterator[dict[str, Any]]:
    query = select(RatingUpload, RatingEntrant.number).join(RatingEntrant).order_by(RatingUpload.first_day)
    for upload, own in db.session.execute(query.where(RatingEntrant.person_id.in_(subject.person_ids))):
        for number, day, white, black, white_halves, black_halves in upload.pairings:
            if own in (white, black):
                colour, halves = ("white", white_halves) if own == white else ("black", black_halves)
                yield {"tournament": upload.name, "round": number, "day": day, "colour": colour, "score": halves / 2}
