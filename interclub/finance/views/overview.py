"""Every club's balance, the federation's bank details, and the export."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _, ngettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import notify, seen, tried
from interclub.core.web.parts import league_has
from interclub.core.web.responses import XLSX, attachment
from interclub.finance.forms import PayeeForm
from interclub.finance.models import PayoutState, current_payee
from interclub.finance.operations import statements
from interclub.finance.queries import export, ledgers, payments, payouts
from interclub.finance.queries.bills import has_bills, to_refund
from interclub.finance.views import blueprint, for_officials, for_treasurer
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import latest_season
from interclub.seasons.zones import local_today


@blueprint.get("/money/")
@for_officials
def index() -> str:
    found = ledgers.overview(local_today())
    show = request.args.get("show", "")
    return render_template(
        "finance/index.html",
        show=show if show in found.groups else "all",
        **found._asdict(),
        unsent=[one for one in payouts.all_payouts() if one.state is PayoutState.MADE],
        to_assign=payments.count_to_assign(),
        has_bills=has_bills(),
        to_refund=to_refund(),
        season=latest_season(),
    )


@blueprint.post("/money/statements")
@for_treasurer
def issue_all() -> ResponseReturnValue:
    def issue() -> None:
        if count := statements.issue_all(current_actor(), seen()):
            notify(ngettext("%(num)d statement is issued.", "%(num)d statements are issued.", count))
        else:
            notify(_("Every club with something to pay or to receive has its statement."), "info")

    tried(issue)
    return redirect(url_for(".index"))


@blueprint.route("/money/details", methods=["GET", "POST"])
@for_treasurer
def payee() -> ResponseReturnValue:
    form = PayeeForm(obj=current_payee())
    if not league_has(Part.BELGIUM):
        form.iban.label.text = _("Bank account")
        form.iban.description = _("An IBAN, or the bank's code and the account number.")
    term = form.term.data or 0
    if form.saved_by(lambda: statements.set_payee(current_actor(), term=term, **form.texts("name", "iban"))):
        notify(_("The bank details are saved."))
        return redirect(url_for(".index"))
    return render_template("finance/payee.html", form=form, subject=statements.PAYEE)


@blueprint.get("/money/ledger.xlsx")
@for_officials
def workbook() -> ResponseReturnValue:
    return attachment(export.workbook(current_actor(), local_today()), XLSX, f"ledger-{local_today()}.xlsx")
