"""Every club's balance, the federation's bank details, and the export."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import func, select

from interclub.language import _, ngettext
from interclub.services.money import export, statements
from interclub.store.database import db
from interclub.store.money import TO_ASSIGN, BankLineRow, balances, current_payee
from interclub.store.people import ClubRow
from interclub.store.seasons import latest_season
from interclub.web.access import current_actor
from interclub.web.files import XLSX, attachment
from interclub.web.money.blueprint import blueprint, for_officials, for_treasurer, today
from interclub.web.money.forms import PayeeForm


@blueprint.get("/money/")
@for_officials
def index() -> str:
    clubs = db.session.scalars(select(ClubRow).order_by(ClubRow.name)).all()
    owed, debts = balances(), statements.debts(today())
    groups = {
        "all": clubs,
        "debt": [club for club in clubs if club.id in debts],
        "owing": [club for club in clubs if owed.get(club.id, 0) > 0],
        "credit": [club for club in clubs if owed.get(club.id, 0) < 0],
    }
    show = request.args.get("show", "")
    return render_template(
        "money/index.html",
        groups=groups,
        show=show if show in groups else "all",
        balances=owed,
        debts=debts,
        latest=statements.latest_statements(),
        to_state=sum(bool(owed.get(club_id)) for club_id in statements.to_be_stated()),
        to_assign=db.session.scalar(select(func.count(BankLineRow.id)).where(TO_ASSIGN)),
        payee=current_payee(),
        season=latest_season(),
    )


@blueprint.post("/money/statements")
@for_treasurer
def issue_all() -> ResponseReturnValue:
    if count := statements.issue_all(current_actor()):
        flash(ngettext("%(num)d statement is issued.", "%(num)d statements are issued.", count), "success")
    else:
        flash(_("Every club with something to pay or to receive has its statement."), "info")
    return redirect(url_for(".index"))


@blueprint.route("/money/details", methods=["GET", "POST"])
@for_treasurer
def payee() -> ResponseReturnValue:
    form = PayeeForm(obj=current_payee())
    term = form.term.data or 0
    if form.saved_by(lambda: statements.set_payee(current_actor(), term=term, **form.texts("name", "iban"))):
        flash(_("The bank details are saved."), "success")
        return redirect(url_for(".index"))
    return render_template("money/payee.html", form=form, subject=statements.PAYEE)


@blueprint.get("/money/ledger.xlsx")
@for_officials
def workbook() -> ResponseReturnValue:
    return attachment(export.workbook(current_actor(), today()), XLSX, f"ledger-{today()}.xlsx")
