"""Every club's balance, the federation's bank details, and the export."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _, ngettext
from interclub.core.web.access import current_actor
from interclub.core.web.forms import notify, seen, tried
from interclub.core.web.responses import XLSX, attachment
from interclub.finance.forms import PayeeForm
from interclub.finance.models import current_payee
from interclub.finance.operations import statements
from interclub.finance.queries import export, ledgers, payments
from interclub.finance.views import blueprint, for_officials, for_treasurer
from interclub.seasons.models import latest_season
from interclub.seasons.zones import local_today


@blueprint.get("/money/")
@for_officials
def index() -> str:
    clubs = ledgers.every_club()
    of, day = ledgers.accounts([club.id for club in clubs]), local_today()
    owed = {club_id: one.balance for club_id, one in of.items()}
    debts = {club_id: debt for club_id, one in of.items() if (debt := one.debt(day))}
    groups = {
        "all": clubs,
        "debt": [club for club in clubs if club.id in debts],
        "owing": [club for club in clubs if owed.get(club.id, 0) > 0],
        "credit": [club for club in clubs if owed.get(club.id, 0) < 0],
    }
    show = request.args.get("show", "")
    return render_template(
        "finance/index.html",
        groups=groups,
        show=show if show in groups else "all",
        balances=owed,
        debts=debts,
        latest={club_id: one.latest for club_id, one in of.items() if one.latest},
        drafts=ledgers.statement_drafts({club_id: one for club_id, one in of.items() if owed[club_id]}),
        to_assign=payments.count_to_assign(),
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
    term = form.term.data or 0
    if form.saved_by(lambda: statements.set_payee(current_actor(), term=term, **form.texts("name", "iban"))):
        notify(_("The bank details are saved."))
        return redirect(url_for(".index"))
    return render_template("finance/payee.html", form=form, subject=statements.PAYEE)


@blueprint.get("/money/ledger.xlsx")
@for_officials
def workbook() -> ResponseReturnValue:
    return attachment(export.workbook(current_actor(), local_today()), XLSX, f"ledger-{local_today()}.xlsx")
