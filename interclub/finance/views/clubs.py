"""A club's ledger and statements, and the treasurer's entries in it."""

from decimal import Decimal
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.confirmation import UnconfirmedError
from interclub.core.language import _, wording
from interclub.core.web.access import current_actor
from interclub.core.web.forms import notify, seen, tried
from interclub.core.web.pdf_responses import pdf_response
from interclub.finance.formats import banking
from interclub.finance.forms import CancelForm, LedgerEntryForm, PaymentForm
from interclub.finance.labels import statement_name
from interclub.finance.models import balances
from interclub.finance.operations import ledger, statements
from interclub.finance.queries import ledgers
from interclub.finance.queries.lines import as_lines, total
from interclub.finance.views import blueprint, for_readers, for_treasurer
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.zones import local_today

CLUB = "/money/clubs/<club:club_id>"


@blueprint.get(CLUB)
@for_readers
def club(club_id: int) -> str:
    row = ledgers.readable_club(current_actor(), club_id)
    listed = ledgers.entries_by_season(club_id)
    seasons = list(listed)
    season = next((one for one in seasons if one.name == request.args.get("season")), next(iter(seasons), None))
    entries = listed[season] if season else []
    account = ledgers.account(club_id)
    return render_template(
        "finance/club.html",
        club=row,
        account=account,
        seasons=seasons,
        season=season,
        lines=as_lines(entries)[::-1],
        cancellable=ledgers.cancellable_ids(entries),
        today=local_today(),
        drafts=ledgers.statement_drafts({club_id: account}),
        subject=ledgers.ledger_subject(club_id),
    )


@blueprint.post(f"{CLUB}/statements")
@for_treasurer
def issue(club_id: int) -> ResponseReturnValue:
    if not (issued := tried(lambda: statements.issue(current_actor(), club_id, seen()), only=UnconfirmedError)):
        return redirect(url_for(".club", club_id=club_id))
    name = statement_name(issued.value)
    notify(_("Statement %(name)s is issued.", name=name))
    return redirect(url_for(".statement", club_id=club_id, statement=name))


@blueprint.get(f"{CLUB}/statements/<statement>")
@for_readers
def statement(club_id: int, statement: str) -> str:
    facts = _facts(club_id, statement)
    account = ledgers.account(club_id)
    left, latest = account.left(facts["statement"].record), account.latest
    return render_template("finance/statement.html", left=left, latest=latest, today=local_today(), **facts)


@blueprint.get(f"{CLUB}/statements/<statement>/pdf")
@for_readers
def statement_pdf(club_id: int, statement: str) -> ResponseReturnValue:
    return pdf_response("finance/statement_pdf.html", f"statement-{statement}.pdf", **_facts(club_id, statement))


def _facts(club_id: int, name: str) -> dict[str, Any]:
    """Only what cannot change, so that a statement always reads the same."""
    row = ledgers.readable_statement(current_actor(), club_id, name)
    lines, rulebook = as_lines(ledgers.lines_of(row)), row.entry.season.rulebook
    by_sepa = wording.current().currency == "EUR" and banking.is_iban(row.iban)
    return {
        "statement": row,
        "club": ledgers.club_on(row),
        "lines": lines,
        "opening": row.amount - total(lines),
        "reference": banking.reference(row.number, rulebook),
        "qr": banking.qr_code(row.record, rulebook) if row.amount > 0 and by_sepa else None,
    }


@blueprint.route(f"{CLUB}/payment", methods=["GET", "POST"])
@for_treasurer
def payment(club_id: int) -> ResponseReturnValue:
    row, owed = ledgers.readable_club(current_actor(), club_id), balances([club_id])[club_id]
    form = PaymentForm(amount=str(Decimal(owed).scaleb(-2)) if owed > 0 else "", paid_on=local_today())

    def save() -> None:
        values = (form.cents, form.reason.data or "", form.paid_on.data, form.token.data or "")
        ledger.enter(current_actor(), club_id, EntryKind.PAYMENT, *values, seen=seen())

    if form.saved_by(save):
        return _back_to(club_id, _("The payment is recorded."))
    return render_template("finance/payment.html", club=row, form=form, balance=owed)


@blueprint.route(f"{CLUB}/entry", methods=["GET", "POST"])
@for_treasurer
def entry(club_id: int) -> ResponseReturnValue:
    row, form = ledgers.readable_club(current_actor(), club_id), LedgerEntryForm()

    def save() -> None:
        kind = EntryKind(form.kind.data)
        ledger.enter(current_actor(), club_id, kind, form.cents, form.reason.data or "", form=form.token.data or "")

    if form.saved_by(save):
        return _back_to(club_id, _("The entry is added."))
    deposit = ledgers.season_of(club_id).rulebook.disputes.commission_deposit
    return render_template("finance/entry.html", club=row, form=form, deposit=deposit)


@blueprint.route("/money/entries/<int:entry_id>/cancel", methods=["GET", "POST"])
@for_treasurer
def cancel(entry_id: int) -> ResponseReturnValue:
    row, form = ledgers.cancellable(current_actor(), entry_id), CancelForm()
    if form.saved_by(lambda: ledger.cancel(current_actor(), entry_id, form.reason.data or "", seen())):
        return _back_to(row.club_id, _("The entry is cancelled."))
    return render_template("finance/cancel.html", club=row.club, form=form, cancellation=ledgers.cancellation(row))


def _back_to(club_id: int, message: str) -> ResponseReturnValue:
    notify(message)
    return redirect(url_for(".club", club_id=club_id))
