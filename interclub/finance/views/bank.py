"""Importing the bank's file, and assigning the payments that no reference matched."""

from collections.abc import Callable

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import seen, sent_text, sent_value, sent_values, tried
from interclub.core.web.import_pages import import_page
from interclub.core.web.paging import is_turning, page_of
from interclub.errors import UserError
from interclub.finance.forms import BankFileForm
from interclub.finance.models import LEAGUE_BOOK
from interclub.finance.operations import bank as operations
from interclub.finance.operations import bank_tasks
from interclub.finance.queries import bills, ledgers, payments, previews
from interclub.finance.views import blueprint, for_officials, for_treasurer

#: Shows the book's page, with this form.
FormPage = Callable[[BankFileForm], str]
MAX_FILE_BYTES = 5 * MEGABYTE


@blueprint.get("/money/bank")
@for_officials
def bank() -> ResponseReturnValue:
    if "upload" in request.args:
        return state(bills.kept_book(current_actor(), LEAGUE_BOOK), request.args["upload"], _page)
    return _page(BankFileForm())


def _page(form: BankFileForm) -> str:
    aside = request.args.get("show") == "aside"
    page = page_of(payments.unbooked_lines(set_aside=aside))
    return render_template(
        "finance/bank.html",
        form=form,
        aside=aside,
        page=page,
        waiting=previews.waiting(page.items),
        clubs=ledgers.every_club(),
        open_bills=bills.open_bills(LEAGUE_BOOK),
        subject=operations.BANK,
    )


@blueprint.post("/money/bank")
@for_treasurer
@uploads(MAX_FILE_BYTES)
def preview() -> ResponseReturnValue:
    return previewed(bills.Book(LEAGUE_BOOK), _page)


@blueprint.post("/money/bank/import")
@for_treasurer
def import_lines() -> ResponseReturnValue:
    return imported(bills.Book(LEAGUE_BOOK), _page)


def previewed(book: bills.Book, page: FormPage) -> ResponseReturnValue:
    form = BankFileForm()
    file = form.file.data
    read = form.saved_by(lambda: bank_tasks.read(current_actor(), book.key, file.read(), file.filename))
    return state(book, read.value, page) if read else page(form)


def imported(book: bills.Book, page: FormPage) -> ResponseReturnValue:
    token, again = sent_text("upload"), tuple(sent_values("again", str))
    if is_turning() or tried(lambda: bank_tasks.store(current_actor(), book.key, token, seen(), again)):
        return state(book, token, page)
    return redirect(lines_page(book))


def state(book: bills.Book, token: str, page: FormPage) -> ResponseReturnValue:
    def preview_page(shown: previews.ShownFile) -> str:
        again = set(sent_values("again", str) if is_turning() else shown.again)
        back = lines_page(book)
        return render_template("finance/preview.html", again=again, book=book, back=back, file=shown, token=token)

    return import_page(
        bank_tasks.key_of(book.key, token),
        bank_tasks.OUTCOME,
        address=lines_page(book, token),
        title=lambda: _("Working through the bank's file"),
        form=BankFileForm(),
        form_page=page,
        preview_page=preview_page,
        leads_to=lambda _page: lines_page(book),
    )


def lines_page(book: bills.Book, token: str | None = None) -> str:
    if book.is_leagues:
        return url_for("money.bank", upload=token)
    return url_for("bills.index", book=book.key, upload=token)


@blueprint.post("/money/bank/<int:line_id>/assign")
@for_treasurer
def assign(line_id: int) -> ResponseReturnValue:
    club_id = sent_value("club", int)
    if club_id is None or club_id not in {club.id for club in ledgers.every_club()}:
        raise UserError(_("Choose the club that paid."))
    tried(lambda: operations.assign(current_actor(), line_id, club_id, seen()), _("The payment is recorded."))
    return redirect(url_for(".bank"))


@blueprint.post("/money/bank/<int:line_id>/payments/<int:entry_id>")
@for_treasurer
def match(line_id: int, entry_id: int) -> ResponseReturnValue:
    tried(lambda: operations.match(current_actor(), line_id, entry_id, seen()), _("The line is tied to that payment."))
    return redirect(url_for(".bank"))


@blueprint.post("/money/bank/<int:line_id>/set-aside")
@for_treasurer
def set_aside(line_id: int) -> ResponseReturnValue:
    tried(lambda: operations.set_aside(current_actor(), line_id, seen()), _("The payment is set aside."))
    return redirect(url_for(".bank"))
