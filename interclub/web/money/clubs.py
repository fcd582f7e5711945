"""A club's ledger and statements, and the treasurer's entries in it."""

from decimal import Decimal
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from interclub.formats import banking
from interclub.language import _
from interclub.language.ledger import statement_name
from interclub.rules.league.ledger import BY_HAND, EntryKind
from interclub.services.money import ledger, statements
from interclub.store.database import db
from interclub.store.money import EntryRow, balances, current_payee, entries_where, statements_where
from interclub.store.people import SeasonClub
from interclub.store.seasons import every_season
from interclub.web.access import current_actor
from interclub.web.money.blueprint import blueprint, for_readers, for_treasurer, today
from interclub.web.money.forms import CancelForm, EntryForm, PaymentForm
from interclub.web.money.lines import as_lines, total
from interclub.web.paper.responses import pdf_response

CLUB = "/money/clubs/<int:club_id>"


@blueprint.get(CLUB)
@for_readers
def club(club_id: int) -> str:
    row = ledger.readable_club(current_actor(), club_id)
    with_entries = set(db.session.scalars(select(EntryRow.season_id).where(EntryRow.club_id == club_id).distinct()))
    seasons = [season for season in every_season() if season.id in with_entries]
    season = next((one for one in seasons if one.name == request.args.get("season")), next(iter(seasons), None))
    entries = entries_where(EntryRow.club_id == club_id, EntryRow.season_id == season.id) if season else []
    own = {entry.id for entry in entries if entry.kind in BY_HAND and not entry.offsets}
    issued = statements_where(EntryRow.club_id == club_id)
    return render_template(
        "money/club.html",
        club=row,
        balance=balances([club_id])[club_id],
        debt=statements.debts(today(), [club_id]).get(club_id),
        seasons=seasons,
        season=season,
        lines=as_lines(entries)[::-1],
        cancellable=own - {entry.offsets for entry in entries},
        statements=issued[::-1],
        left=statements.left_to_pay(issued),
        today=today(),
        to_state=club_id in statements.to_be_stated(),
        payee=current_payee(),
        subject=ledger.subject(club_id),
    )


@blueprint.post(f"{CLUB}/statements")
@for_treasurer
def issue(club_id: int) -> ResponseReturnValue:
    name = statement_name(statements.issue(current_actor(), club_id))
    flash(_("Statement %(name)s is issued.", name=name), "success")
    return redirect(url_for(".statement", club_id=club_id, statement=name))


@blueprint.get(f"{CLUB}/statements/<statement>")
@for_readers
def statement(club_id: int, statement: str) -> str:
    facts = _facts(club_id, statement)
    row = facts["statement"]
    latest = statements_where(EntryRow.club_id == club_id)[-1]
    left = statements.left_to_pay([row])[row.number]
    return render_template("money/statement.html", left=left, latest=latest, today=today(), **facts)


@blueprint.get(f"{CLUB}/statements/<statement>/pdf")
@for_readers
def statement_pdf(club_id: int, statement: str) -> ResponseReturnValue:
    return pdf_response("money/statement_pdf.html", f"statement-{statement}.pdf", **_facts(club_id, statement))


def _facts(club_id: int, name: str) -> dict[str, Any]:
    """Only what cannot change, so that a statement always reads the same."""
    row = statements.readable_statement(current_actor(), club_id, name)
    lines = as_lines(statements.lines_of(row))
    return {
        "statement": row,
        "club": db.session.get_one(SeasonClub, (row.entry.season_id, club_id)),
        "lines": lines,
        "opening": row.amount - total(lines),
        "qr": banking.qr_code(row.record) if row.amount > 0 else None,
    }


@blueprint.route(f"{CLUB}/payment", methods=["GET", "POST"])
@for_treasurer
def payment(club_id: int) -> ResponseReturnValue:
    row, owed = ledger.readable_club(current_actor(), club_id), balances([club_id])[club_id]
    form = PaymentForm(amount=str(Decimal(owed).scaleb(-2)) if owed > 0 else "", paid_on=today())

    def save() -> None:
        values = (form.cents, form.reason.data or "", form.paid_on.data, form.token.data or "")
        ledger.enter(current_actor(), club_id, EntryKind.PAYMENT, *values)

    if form.saved_by(save):
        return _back_to(club_id, _("The payment is recorded."))
    return render_template("money/payment.html", club=row, form=form, balance=owed)


@blueprint.route(f"{CLUB}/entry", methods=["GET", "POST"])
@for_treasurer
def entry(club_id: int) -> ResponseReturnValue:
    row, form = ledger.readable_club(current_actor(), club_id), EntryForm()

    def save() -> None:
        kind = EntryKind(form.kind.data)
        ledger.enter(current_actor(), club_id, kind, form.cents, form.reason.data or "", form=form.token.data or "")

    if form.saved_by(save):
        return _back_to(club_id, _("The entry is added."))
    deposit = ledger.season_of(club_id).rulebook.disputes.commission_deposit
    return render_template("money/entry.html", club=row, form=form, deposit=deposit)


@blueprint.route("/money/entries/<int:entry_id>/cancel", methods=["GET", "POST"])
@for_treasurer
def cancel(entry_id: int) -> ResponseReturnValue:
    row, form = ledger.cancellable(current_actor(), entry_id), CancelForm()
    if form.saved_by(lambda: ledger.cancel(current_actor(), entry_id, form.reason.data or "")):
        return _back_to(row.club_id, _("The entry is cancelled."))
    return render_template("money/cancel.html", club=row.club, form=form, entry=row.record)


def _back_to(club_id: int, message: str) -> ResponseReturnValue:
    flash(message, "success")
    return redirect(url_for(".club", club_id=club_id))
