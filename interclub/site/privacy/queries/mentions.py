"""Where free text may name a person. A new column for such text belongs in `PLACES`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, select, update

from interclub.cases.models import CaseRow, CaseStatement, CaseVote, PanelMember
from interclub.core.database import Base, db
from interclub.core.models import HasProse, Mail, PersonalChange, Prose
from interclub.events.models import EntrantRow, EventArbiterRow, EventRow
from interclub.events.prizes.models import EventPrizeRow
from interclub.events.registration.models import RegistrationRow, RegistrationTerms
from interclub.events.reports.models import EventReportRow
from interclub.finance.models import BankLineRow, BillRow, ClubAccountRow, EntryRow, PayeeRow, PayoutRow, StatementRow
from interclub.grades.models import GradeRow, GradeStepRow, OutsideRow
from interclub.league.arbiters.models import DutyRow, EarlierReportRow
from interclub.league.closing.models import DecisionRow
from interclub.league.entries.models import ClubEntry
from interclub.league.hall.models import HallRow
from interclub.league.models.disputes import CircularRow, DisputeRow
from interclub.league.models.matches import MatchRow
from interclub.league.models.rescheduling import ChangeRow, GamesRow
from interclub.league.models.review import PleaRow, RulingRow
from interclub.league.models.tasks import Failure
from interclub.people.models.standing import BanRow, BarRow
from interclub.rating.models import RatedGame, RatingEntrant, RatingReturn, RatingUpload
from interclub.seasons.sites import SiteRow
from interclub.selections.models import CallApplicationRow, CallRow, CandidateRow
from interclub.site.privacy.queries.identity import PersonTraces


@dataclass(frozen=True)
class TextColumn:
    model: type[Base]
    columns: tuple[str, ...]
    #: A street may bear the last name, so that alone does not count.
    address: bool = False


PLACES = (
    TextColumn(PleaRow, ("text",)),
    TextColumn(DisputeRow, ("text", "version", "reason")),
    TextColumn(CaseRow, ("name", "text", "reason", "attested_by")),
    TextColumn(CaseStatement, ("name", "text")),
    TextColumn(CaseVote, ("name",)),
    TextColumn(PanelMember, ("name",)),
    TextColumn(CircularRow, ("title", "body")),
    TextColumn(ChangeRow, ("note", "reason")),
    TextColumn(DutyRow, ("imported_name", "report")),
    TextColumn(EarlierReportRow, ("imported_name", "report")),
    TextColumn(EarlierReportRow, ("venue",), address=True),
    TextColumn(GradeRow, ("note",)),
    TextColumn(GradeStepRow, ("reason",)),
    TextColumn(OutsideRow, ("organiser", "winners", "appeals")),
    TextColumn(OutsideRow, ("name", "place"), address=True),
    TextColumn(HallRow, ("agreed",)),
    TextColumn(GamesRow, ("games",)),
    TextColumn(ClubEntry, ("waiver",)),
    TextColumn(BankLineRow, ("payer", "message")),
    TextColumn(Mail, ("subject", "body", "last_error")),
    TextColumn(PersonalChange, ("before", "after")),
    TextColumn(BillRow, ("debtor",)),
    TextColumn(CallRow, ("terms", "captain", "escort")),
    TextColumn(CandidateRow, ("motivation", "request", "reason", "reply_note")),
    TextColumn(CallApplicationRow, ("motivation",)),
    TextColumn(Failure, ("error",)),
    TextColumn(RatingEntrant, ("name",)),
    TextColumn(RatingReturn, ("responsible", "arbiter")),
    TextColumn(RatingReturn, ("name",), address=True),
    TextColumn(EntrantRow, ("team_name",), address=True),
    TextColumn(EventArbiterRow, ("typed_name",)),
    TextColumn(EventRow, ("name", "place", "house_rules"), address=True),
    TextColumn(RegistrationRow, ("reason",)),
    TextColumn(RegistrationRow, ("team_name",), address=True),
    TextColumn(RegistrationTerms, ("holder",), address=True),
    TextColumn(BillRow, ("debtor", "purpose"), address=True),
    TextColumn(EventPrizeRow, ("goods",), address=True),
    TextColumn(EventReportRow, ("text",)),
    TextColumn(RatingUpload, ("name",), address=True),
    TextColumn(RatedGame, ("event",), address=True),
    TextColumn(ChangeRow, ("old_venue", "new_venue"), address=True),
    TextColumn(MatchRow, ("venue",), address=True),
    TextColumn(SiteRow, ("address",), address=True),
    TextColumn(BarRow, ("reason",)),
    TextColumn(BanRow, ("reason",)),
    TextColumn(RulingRow, ("reason",)),
    TextColumn(DecisionRow, ("reason",)),
    TextColumn(EntryRow, ("reason",)),
    TextColumn(StatementRow, ("holder",), address=True),
    TextColumn(PayeeRow, ("payee",), address=True),
    TextColumn(ClubAccountRow, ("holder",), address=True),
    TextColumn(PayoutRow, ("document",), address=True),
)


@dataclass(frozen=True)
class Mention:
    """One row that names the person."""

    place: TextColumn
    key: dict[str, Any]
    #: The columns that do so: as they are, and without the name.
    found: dict[str, Any]
    redacted: dict[str, Any]

    @property
    def table(self) -> str:
        return str(self.place.model.__tablename__)

    def redact(self) -> None:
        model = self.place.model
        row: list[ColumnElement[bool]] = [getattr(model, name) == value for name, value in self.key.items()]
        if issubclass(model, HasProse):
            (text,) = self.redacted.values()
            change = update(Prose).where(Prose.id.in_(select(model.prose_id).where(*row))).values(text=text)
        else:
            # A bank account says who paid as plainly as the name does.
            values = self.redacted | ({"account": ""} if model is BankLineRow and "payer" in self.found else {})
            values |= {"iban": ""} if model is ClubAccountRow else {}
            change = update(model).where(*row).values(values)
        db.session.execute(change.execution_options(synchronize_session=False))


def mentions_of(identity: PersonTraces) -> list[Mention]:
    return [mention for place in PLACES for mention in _mentions_in(place, identity)]


def _mentions_in(place: TextColumn, identity: PersonTraces) -> Iterator[Mention]:
    redactor = identity.strict if place.address else identity.prose
    keys = [str(column.key) for column in place.model.__mapper__.primary_key]
    query = select(*(getattr(place.model, name).label(name) for name in (*keys, *place.columns)))
    for row in db.session.execute(query).mappings():
        if place.model is GamesRow:
            redacted = {"games": tuple(map(redactor.game, row["games"]))}
        else:
            redacted = {name: redactor.value(row[name]) for name in place.columns if row[name]}
        if changed := {name: value for name, value in redacted.items() if value != row[name]}:
            yield Mention(place, {name: row[name] for name in keys}, {name: row[name] for name in changed}, changed)
