"""The write in which a call or one of its candidates is changed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, current_language
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.events.queries.dates import YEARS
from interclub.people.personal_links import new_token
from interclub.rules.selections.call import CandidateKey
from interclub.seasons.zones import day_of
from interclub.selections.models import CallRow, CandidateRow
from interclub.selections.queries.calls import call_by_id, candidate_name, require_officer
from interclub.selections.queries.loading import LoadedCall, load_call

Values = Mapping[str, Any]


@dataclass(frozen=True)
class CallWrite:
    write: Write
    row: CallRow

    @cached_property
    def loaded(self) -> LoadedCall:
        """As it stands when it is first asked for."""
        return load_call(self.row)

    @property
    def today(self) -> date:
        return day_of(self.write.now)

    def require_open(self) -> None:
        if self.row.finished_at:
            raise UserError(_("This selection is finished. Reopen it to change anything."))

    def audit(
        self, action: str, before: Values | None = None, after: Values | None = None, of: CandidateRow | None = None
    ) -> None:
        self.write.audit((of or self.row).subject, f"selection.{action}", _plain(before), _plain(after), personal=True)

    def audit_changes(self, action: str, before: Values, after: Values, of: CandidateRow | None = None) -> None:
        if keys := [key for key in after if after[key] != before[key]]:
            self.audit(action, {key: before[key] for key in keys}, {key: after[key] for key in keys}, of)

    def candidate(self, key: CandidateKey) -> CandidateRow:
        """The row of somebody whom the call knows, made if they have none."""
        name = self.loaded.verdict(key).candidate.name
        if key in self.loaded.rows:
            return self.loaded.rows[key]
        if self.row.preset.teams:
            return self.add_candidate(key, team_name=name)
        if key not in self.loaded.people:
            raise UserError(
                _("%(name)s played as a guest. If this is a member, add them as having qualified.", name=name)
            )
        return self.add_candidate(key, person_id=self.loaded.people[key].id)

    def add_candidate(self, key: CandidateKey, person_id: str | None = None, team_name: str = "") -> CandidateRow:
        row = CandidateRow(call_id=self.row.id, key=key, person_id=person_id, team_name=team_name)
        row.language, row.token = current_language(), new_token()
        db.session.add(row)
        db.session.flush()
        return row

    def tell(self, candidate: CandidateRow, template: str, **context: Any) -> None:
        """The template gets the `name` that the public sees, since the address may be anybody's."""
        if candidate.email:
            self.write.mail([candidate], template, call=self.row, name=candidate_name(candidate), **context)


@contextmanager
def changing(actor: Actor, call_id: int, *, finished_too: bool = False) -> Iterator[CallWrite]:
    with writing(actor) as write:
        require_officer(actor)
        change = CallWrite(write, call_by_id(call_id))
        if not finished_too:
            change.require_open()
        yield change


def checked_day(day: date) -> date:
    if day.year not in YEARS:
        raise UserError(_("Check the year of %(day)s.", day=day.isoformat()))
    return day


def _plain(values: Values | None) -> dict[str, Any]:
    return {key: value.isoformat() if isinstance(value, date) else value for key, value in (values or {}).items()}
