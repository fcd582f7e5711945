"""Importing the bank's file, and assigning the payments that no reference matched."""

from datetime import timedelta

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter
from sqlalchemy import select

from interclub.errors import UserError
from interclub.formats.bank_file import BankFile, BankLine, read_bank_file
from interclub.language import _
from interclub.services import links
from interclub.services.money import bank as service
from interclub.store.database import db
from interclub.store.money import TO_ASSIGN, BankLineRow
from interclub.store.people import ClubRow
from interclub.web.access import current_actor
from interclub.web.money.blueprint import blueprint, for_officials, for_treasurer
from interclub.web.money.forms import UploadForm
from interclub.web.paging import page_of

#: The preview stores nothing: its form carries the lines, signed, to the import.
PURPOSE, LIFETIME = "bank-lines", timedelta(days=1)
_LINES = TypeAdapter(list[BankLine])


@blueprint.get("/money/bank")
@for_officials
def bank() -> str:
    return _page(UploadForm())


def _page(form: UploadForm) -> str:
    aside = request.args.get("show") == "aside"
    query = select(BankLineRow).where(BankLineRow.set_aside if aside else TO_ASSIGN)
    return render_template(
        "money/bank.html",
        form=form,
        aside=aside,
        page=page_of(query.order_by(BankLineRow.day.desc(), BankLineRow.id)),
        clubs=db.session.scalars(select(ClubRow).order_by(ClubRow.name)).all(),
        subject=service.BANK,
    )


@blueprint.post("/money/bank")
@for_treasurer
def preview() -> str:
    form, files = UploadForm(), list[BankFile]()
    if not form.saved_by(lambda: files.append(read_bank_file(form.file.data.read(), form.file.data.filename))):
        return _page(form)
    new = service.proposals(files[0].incoming)
    lines = links.sign(PURPOSE, _LINES.dump_json([proposal.line for proposal in new]).decode())
    return render_template("money/preview.html", file=files[0], new=new, lines=lines)


@blueprint.post("/money/bank/import")
@for_treasurer
def import_lines() -> ResponseReturnValue:
    lines = links.signed_value(PURPOSE, request.form.get("lines", ""), LIFETIME)
    if lines is None:
        raise UserError(_("This preview has expired. Choose the file again."))
    new = service.import_lines(current_actor(), _LINES.validate_json(lines))
    matched = sum(proposal.matched for proposal in new)
    done = _("Payments recorded: %(matched)d. Left to assign: %(left)d.", matched=matched, left=len(new) - matched)
    return _back(done if new else _("These payments are imported already."))


@blueprint.post("/money/bank/<int:line_id>/assign")
@for_treasurer
def assign(line_id: int) -> ResponseReturnValue:
    club_id = request.form.get("club", type=int)
    if club_id is None or club_id not in set(db.session.scalars(select(ClubRow.id))):
        raise UserError(_("Choose the club that paid."))
    service.assign(current_actor(), line_id, club_id)
    return _back(_("The payment is recorded."))


@blueprint.post("/money/bank/<int:line_id>/set-aside")
@for_treasurer
def set_aside(line_id: int) -> ResponseReturnValue:
    service.set_aside(current_actor(), line_id)
    return _back(_("The payment is set aside."))


def _back(message: str) -> ResponseReturnValue:
    flash(message, "success")
    return redirect(url_for(".bank"))
