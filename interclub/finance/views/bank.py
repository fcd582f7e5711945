"""Importing the bank's file, and assigning the payments that no reference matched."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from interclub.core.confirmation import UnconfirmedError
from interclub.core.files.reading import MEGABYTE
from interclub.core.language import _
from interclub.core.uploads import content_of, keep
from interclub.core.web.access import current_actor, uploads
from interclub.core.web.forms import notify, seen, sent_text, sent_value, sent_values, tried
from interclub.core.web.paging import is_turning, page_of
from interclub.errors import UserError
from interclub.finance.formats.bank_file import BankFile, read_bank_file
from interclub.finance.forms import BankFileForm
from interclub.finance.models import LEAGUE_BOOK
from interclub.finance.operations import bank as operations
from interclub.finance.queries import bills, ledgers, payments, previews
from interclub.finance.views import blueprint, for_officials, for_treasurer
from interclub.seasons.zones import local_today

PURPOSE = "bank-file"
_FILE = TypeAdapter(BankFile)
MAX_FILE_BYTES = 5 * MEGABYTE


@blueprint.get("/money/bank")
@for_officials
def bank() -> str:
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
def preview() -> str:
    form = BankFileForm()
    return previewed(form, bills.Book(LEAGUE_BOOK)) or _page(form)


def previewed(form: BankFileForm, book: bills.Book) -> str | None:
    """None if the form has an error."""
    if read := form.saved_by(
        lambda: read_bank_file(form.file.data.read(), form.file.data.filename, today=local_today())
    ):
        file = previews.part_for(book.key, read.value)
        return _preview(book, file, keep(_purpose(book), _FILE.dump_json(file)))
    return None


def _purpose(book: bills.Book) -> str:
    return PURPOSE if book.is_leagues else f"{PURPOSE}:{book.key}"


def _preview(book: bills.Book, file: BankFile, token: str) -> str:
    shown = previews.preview(file.lines, book.key)
    again = set(sent_values("again", str))
    return render_template(
        "finance/preview.html", again=again, book=book, back=lines_page(book), file=file, shown=shown, token=token
    )


def lines_page(book: bills.Book) -> str:
    return url_for("money.bank") if book.is_leagues else url_for("bills.index", book=book.key)


@blueprint.post("/money/bank/import")
@for_treasurer
def import_lines() -> ResponseReturnValue:
    return imported(bills.Book(LEAGUE_BOOK))


def imported(book: bills.Book) -> ResponseReturnValue:
    token, again = sent_text("upload"), set(sent_values("again", str))
    file = _FILE.validate_json(content_of(_purpose(book), token))
    if is_turning():
        return _preview(book, file, token)
    stored = tried(
        lambda: operations.import_lines(current_actor(), file.lines, seen(), again, book.key), only=UnconfirmedError
    )
    if not stored:
        return _preview(book, file, token)
    new = stored.value
    matched, left = sum(one.matched for one in new), sum(not (one.matched or one.undone) for one in new)
    done = _("Payments recorded: %(matched)d. Left to assign: %(left)d.", matched=matched, left=left)
    notify(done if new else _("These payments are imported already."))
    return redirect(lines_page(book))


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
