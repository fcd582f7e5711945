"""Opening a case, confirming it, adding statements and withdrawing it. Each step is audited and mailed."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import select

from interclub.cases.forums import Forum, Occasion, forum_of
from interclub.cases.models import CaseRow, CaseStatement
from interclub.cases.operations import steps
from interclub.cases.queries import case_of_link, own_case, own_forum, to_commission, to_file, to_sanction
from interclub.core import text
from interclub.core.actor import VISITOR, Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import Role, User
from interclub.core.write import MailReader, Write, writing
from interclub.errors import ConflictError, UserError
from interclub.people.personal_links import forget, new_token
from interclub.rules.common.cases import CaseKind, SanctionKind, days_later

#: Whoever decides is reminded this long before the decision is due, or, if it has no limit, this long after filing.
REMIND_BEFORE, REMIND_AFTER = timedelta(days=3), timedelta(days=7)
#: Each one is mailed, so a link must not be good for any number.
MAX_STATEMENTS = 20
MAX_APPEALS = 3

#: A case's id with the official who acts on it, or the token of its party's link.
CaseKey = tuple[Actor, int] | str


@dataclass(frozen=True)
class CaseParty:
    name: str
    email: str = ""
    language: str = "en"

    def columns(self) -> dict[str, Any]:
        if not (name := text.line(self.name)):
            raise UserError(_("Give the name."))
        email = text.address(self.email) if self.email.strip() else ""
        return {"name": name, "email": email, "language": text.language(self.language)}


def actor_of(key: CaseKey) -> Actor:
    return VISITOR if isinstance(key, str) else key[0]


def opened(key: CaseKey) -> tuple[CaseRow, Forum]:
    return case_of_link(key) if isinstance(key, str) else own_case(*key)


def tell(write: Write, row: CaseRow, forum: Forum, action: str, **values: Mapping[str, Any]) -> None:
    """`values` are the audit entry's `before` and `after`."""
    write.audit(row.subject, action, values.get("before"), values.get("after"))
    readers: list[MailReader] = [*forum.deciders(row.procedure), *forum.officials(), *([row] if row.email else [])]
    write.mail(readers, "case", case=row, forum=forum, action=action, appeal=to_commission(row, forum))


def send(about: str, occasion: str, party: CaseParty, words: str, attested_by: str = "") -> CaseRow:
    """From the public form. It is in time if it is sent in time, and counts once its sender confirms it by mail."""
    with writing(VISITOR, changes_facts=False) as write:
        forum = forum_of(about)
        if not party.email.strip():
            raise UserError(_("Give your email address. The link to confirm and follow the case goes there."))
        row = _filed(forum, _chosen(write, forum, occasion), write.now, words, party.columns(), attested_by)
        write.housekeeping()
        (mail,) = write.mail([row], "case_link", case=row, forum=forum)
        mail.urgent = True
        return row


def record(
    actor: Actor,
    about: str,
    occasion: str,
    party: CaseParty,
    words: str,
    attested_by: str = "",
    posted_at: datetime | None = None,
) -> CaseRow:
    """One that was handed in at the hall, or came by post."""
    with writing(actor) as write:
        forum, at = own_forum(actor, about), steps.sent_at(write, posted_at)
        row = _filed(forum, _chosen(write, forum, occasion), at, words, party.columns(), attested_by)
        _confirm(write, row, forum)
        return row


def confirm(key: CaseKey) -> None:
    """An official does it for a sender whose mail does not arrive."""
    with writing(actor_of(key)) as write:
        _confirm(write, *opened(key))


def appeal(key: CaseKey, words: str, posted_at: datetime | None = None) -> CaseRow:
    """Take the director's decision to the disputes commission."""
    with writing(actor_of(key)) as write:
        row, forum = opened(key)
        if posted_at:
            write.actor.require(Role.RTN)
        if (occasion := to_commission(row, forum)) is None:
            raise UserError(_("There is no decision here to appeal against."))
        if (earlier := row.standing_appeal) and earlier.text == text.prose(words):
            return earlier
        if earlier or len(row.appeals) >= MAX_APPEALS:
            number = (earlier or row.appeals[-1]).id
            raise ConflictError(
                _("This decision has been appealed against already, in case %(number)s.", number=number)
            )
        party = {name: getattr(row, name) for name in ("name", "email", "language", "person_id")}
        new = _filed(forum, occasion, steps.sent_at(write, posted_at), words, party | {"against_id": row.id})
        _confirm(write, new, forum)
        return new


def propose_sanction(
    actor: Actor,
    about: str,
    respondent: int,
    sanction: SanctionKind,
    words: str,
    *,
    fine: int | None = None,
    until: date | None = None,
    email: str = "",
    language: str = "en",
    hearing: bool = True,
) -> CaseRow:
    """Art. 14. There is no `hearing` for a sporting measure, or if the director acted as the game's arbiter."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        forum = forum_of(about)
        occasion = require_time_to_sanction(write, forum)
        who = next((one for one in forum.respondents() if one.id == respondent), None)
        if who is None:
            raise UserError(_("Choose whom the sanction is for."))
        _require_fine(forum, sanction, fine)
        if until and sanction is not SanctionKind.EXCLUSION:
            raise UserError(_("Only a suspension has a last day."))
        if until and until < write.now.astimezone(forum.zone).date():
            raise UserError(_("The last day of the suspension has passed."))
        columns = CaseParty(who.name[: text.MAX_NAME_LENGTH], email, language).columns()
        columns |= {
            "person_id": who.person_id,
            "respondent": who.id,
            "sanction": sanction,
            "fine": fine,
            "until": until,
        }
        row = _filed(forum, occasion, write.now, words, columns)
        if not row.confirmed and (limit := occasion.deadline):
            row.confirmed, row.due_before = True, limit.at
            if hearing:
                row.answer_before = forum.sanctions.answer_deadline(write.now, limit, forum.zone).at
            row.remind_at = row.answer_before or next_reminder(row, write.now)
            tell(write, row, forum, "case.proposed")
        return row


def require_time_to_sanction(write: Write, forum: Forum) -> Occasion:
    occasion = to_sanction(forum)
    if occasion is None:
        raise UserError(_("The {director} can sanction only in the {organiser}'s own events, once they have begun."))
    if occasion.deadline and not occasion.is_open(write.now):
        shown = figures.deadline(occasion.deadline, forum.zone)
        raise UserError(_("The time is over: a sanction had to be imposed %(deadline)s.", deadline=shown))
    return occasion


def add_statement(key: CaseKey, words: str, name: str = "", *, for_party: bool = False) -> None:
    """An official adds their own, or takes down that of the party or of somebody else, who then has a `name`."""
    with writing(actor_of(key)) as write:
        row, forum = opened(key)
        require_confirmed_case(row)
        steps.require_pending(row)
        by_party = for_party or isinstance(key, str)
        name = row.name if by_party else text.line(name) or author_name(write)
        words = text.prose(words, _("Write the statement."))
        if any((one.name, one.text) == (name, words) for one in row.statements):
            return
        if isinstance(key, str) and sum(one.by_party for one in row.statements) >= MAX_STATEMENTS:
            raise UserError(_("A party can add %(most)s statements at most.", most=MAX_STATEMENTS))
        row.statements.append(CaseStatement(at=write.now, name=name, text=words, by_party=by_party))
        tell(write, row, forum, "case.stated")


def withdraw(key: CaseKey) -> None:
    """One that was never confirmed leaves no trace."""
    with writing(actor_of(key)) as write:
        row, forum = opened(key)
        if row.kind is CaseKind.SANCTION:
            raise UserError(_("Only the {director} can drop a sanction."))
        if not isinstance(key, str) and not forum.is_decided_by(write.actor, row.procedure):
            write.actor.require(Role.RTN)
        if not row.confirmed:
            write.housekeeping()
            forget(row)
        elif steps.withdraw(write, row):
            tell(write, row, forum, "case.withdrawn")


def require_confirmed_case(row: CaseRow) -> None:
    if not row.confirmed:
        raise UserError(_("Its sender has not confirmed it yet."))


def author_name(write: Write) -> str:
    """The party reads it, so it is never an address."""
    return db.session.get_one(User, write.actor.user_id).name if write.actor.user_id else ""


def next_reminder(row: CaseRow, now: datetime) -> datetime:
    return row.due_before - REMIND_BEFORE if row.due_before else now + REMIND_AFTER


def _chosen(write: Write, forum: Forum, key: str) -> Occasion:
    occasion = next((one for one in to_file(forum, write.now) if one.key == key), None)
    if occasion is None:
        raise UserError(_("Choose what to file."))
    return occasion


def _filed(
    forum: Forum, occasion: Occasion, at: datetime, words: str, columns: dict[str, Any], attested_by: str = ""
) -> CaseRow:
    """Not yet confirmed, unless the very same is open already: what is sent twice is filed once."""
    columns = columns | {"about": forum.about, "kind": occasion.kind, "round": occasion.round}
    columns["text"] = text.prose(words, _("Say what happened, and what you ask for."))
    if occasion.kind is CaseKind.OBJECTION:
        columns["attested_by"] = text.line(attested_by)
        if not columns["attested_by"]:
            raise UserError(_("Name the tournament director who can attest these results."))
    if earlier := db.session.scalars(select(CaseRow).filter_by(outcome=None, **columns)).first():
        return earlier
    if occasion.opens_at and at < occasion.opens_at:
        raise UserError(_("It cannot date from before what it is about."))
    steps.require_in_time(occasion.deadline, at, forum.zone)
    row = CaseRow(at=at, procedure=occasion.procedure, token=new_token(), confirmed=False, **columns)
    if days := occasion.procedure.decide_days:
        row.due_before = days_later(at, days, forum.zone).at
    db.session.add(row)
    db.session.flush()
    return row


def _confirm(write: Write, row: CaseRow, forum: Forum) -> None:
    if not row.confirmed:
        row.confirmed, row.remind_at = True, next_reminder(row, write.now)
        tell(write, row, forum, "case.filed")


def _require_fine(forum: Forum, sanction: SanctionKind, fine: int | None) -> None:
    most = forum.sanctions.most_fine * 100
    if sanction is not SanctionKind.FINE and fine is not None:
        raise UserError(_("Only a fine has an amount."))
    if sanction is SanctionKind.FINE and not 0 < (fine or 0) <= most:
        raise UserError(_("Give the amount of the fine. The maximum is %(most)s.", most=figures.euros(most)))
