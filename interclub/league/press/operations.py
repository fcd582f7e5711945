"""Keeping the press list, and mailing it. The audit log gets no address, so one that is taken off is gone."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.press.models import PressContact
from interclub.league.press.queries import contacts, mails_the_press
from interclub.rules.league.publication import RoundReport
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow

SUBJECT = "press"
MAX_CONTACTS = 200


def add(actor: Actor, typed: str, language: str) -> int:
    """Takes addresses as a mail program or a sheet gives them. One that is on the list gets this language."""
    actor.require(Role.RTN)
    language, addresses = text.language(language), _addresses(typed)
    with writing(actor) as write:
        listed = {contact.email: contact for contact in contacts()}
        if len(listed.keys() | addresses) > MAX_CONTACTS:
            raise UserError(_("The press list holds %(most)s addresses at most.", most=MAX_CONTACTS))
        for address in sorted(addresses):
            contact = listed.get(address) or PressContact(email=address)
            contact.language = language
            db.session.add(contact)
        write.audit(SUBJECT, "press-added", after={"addresses": len(addresses)})
    return len(addresses)


def _addresses(typed: str) -> set[str]:
    found: set[str] = set()
    for line in text.prose(typed, _("Give an email address.")).replace(";", "\n").splitlines():
        words = re.findall(r"[^\s,<>\"]+", line)
        # Beside angle brackets, or in another column of a sheet, stands a name.
        if "@" in line and re.search(r"[<\t]", line):
            words = [word.strip("'") for word in words if "@" in word]
        found.update(map(text.address, words))
    if not found:
        raise UserError(_("Give an email address."))
    return found


def remove(actor: Actor, contact_id: int) -> None:
    with writing(actor) as write:
        actor.require(Role.RTN)
        if contact := db.session.get(PressContact, contact_id):
            db.session.delete(contact)
            write.audit(SUBJECT, "press-removed")


def mail(write: Write, season: SeasonRow, reports: Sequence[RoundReport], as_of: datetime) -> None:
    """Within the write that publishes their tables, and so once."""
    rules = season.rulebook.press
    news = [report for report in reports if report.scores or report.missing]
    if news and rules and mails_the_press(season) and write.now - as_of <= timedelta(hours=rules.within_hours):
        series = {one.code: one for one in season.series}
        season_mail(write, season, contacts(), "press", reports=news, series=series, as_of=as_of)
