"""A book of bills, for whoever keeps it: the treasurer, or an organiser whose own account is paid into."""

from decimal import Decimal
from functools import partial

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import current_actor, roles, uploads
from interclub.core.web.forms import seen, sent_value, tried
from interclub.core.web.paging import page_of
from interclub.errors import UserError
from interclub.finance.forms import BankFileForm, ReceiptForm
from interclub.finance.operations import bank as lines
from interclub.finance.operations import bills as operations
from interclub.finance.queries import bills, payments, previews
from interclub.finance.views import bank
from interclub.finance.views import bills_blueprint as blueprint
from interclub.seasons.zones import local_today

for_keepers = roles(Role.TREASURER, Role.RTN, Role.CLUB, Role.ORGANISER)


@blueprint.get("/")
@for_keepers
def index(book: str) -> ResponseReturnValue:
    kept = bills.kept_book(current_actor(), book)
    if "upload" in request.args:
        return bank.state(kept, request.args["upload"], partial(_page, kept))
    return _page(kept, BankFileForm())


def _page(book: bills.Book, form: BankFileForm) -> str:
    show = request.args.get("show")
    show = show if show in ("open", "refundable") else None
    return render_template(
        "finance/book.html",
        book=book,
        form=form,
        show=show,
        page=page_of(bills.listed(book.key, show)),
        waiting=[] if book.is_leagues else previews.waiting(payments.unbooked_in(book.key)),
    )


@blueprint.post("/")
@for_keepers
@uploads(bank.MAX_FILE_BYTES)
def preview(book: str) -> ResponseReturnValue:
    kept = bills.kept_book(current_actor(), book)
    return bank.previewed(kept, partial(_page, kept))


@blueprint.post("/import")
@for_keepers
def import_lines(book: str) -> ResponseReturnValue:
    kept = bills.kept_book(current_actor(), book)
    return bank.imported(kept, partial(_page, kept))


@blueprint.post("/lines/<int:line_id>/assign")
@for_keepers
def assign(book: str, line_id: int) -> ResponseReturnValue:
    kept, bill_id = bills.kept_book(current_actor(), book), sent_value("bill", int)
    if bill_id is None:
        raise UserError(_("Choose the bill that was paid."))
    tried(lambda: lines.assign_to_bill(current_actor(), book, line_id, bill_id, seen()), _("The payment is recorded."))
    return redirect(bank.lines_page(kept))


@blueprint.post("/lines/<int:line_id>/set-aside")
@for_keepers
def set_aside(book: str, line_id: int) -> ResponseReturnValue:
    kept = bills.kept_book(current_actor(), book)
    tried(lambda: lines.set_aside(current_actor(), line_id, seen(), book), _("The payment is set aside."))
    return redirect(bank.lines_page(kept))


@blueprint.route("/<int:bill_id>", methods=["GET", "POST"])
@for_keepers
def bill(book: str, bill_id: int) -> ResponseReturnValue:
    actor = current_actor()
    row = bills.kept_bill(actor, book, bill_id)
    proposed, way = (row.refundable, "refund") if row.refundable else (row.left, "transfer")
    form = ReceiptForm(amount=str(Decimal(proposed).scaleb(-2)) if proposed else "", paid_on=local_today(), way=way)

    def save() -> None:
        given = (actor, book, bill_id, form.cents, form.paid_on.data or local_today())
        if form.way.data == "refund":
            operations.record_refund(*given, seen())
        else:
            operations.record_payment(*given, on_site=form.way.data == "on-site", seen=seen())

    if form.saved_by(save, _("It is recorded.")):
        return redirect(request.path)
    return render_template("finance/bill.html", book=bills.kept_book(actor, book), bill=row, form=form)


@blueprint.post("/<int:bill_id>/receipts/<int:receipt_id>/cancel")
@for_keepers
def cancel(book: str, bill_id: int, receipt_id: int) -> ResponseReturnValue:
    tried(lambda: operations.cancel_receipt(current_actor(), book, bill_id, receipt_id), _("It is cancelled."))
    return redirect(url_for(".bill", book=book, bill_id=bill_id))
