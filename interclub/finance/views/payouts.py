"""The end of a season, the clubs' bank accounts, and the transfer files."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.core.language import _, wording
from interclub.core.users import Role
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import notify, seen, sent_values, tried
from interclub.core.web.responses import XLSX, attachment
from interclub.errors import NotFoundError
from interclub.finance.formats import sepa
from interclub.finance.forms import ClubAccountForm, PayoutForm, WithdrawalForm
from interclub.finance.operations import payouts
from interclub.finance.queries import export, ledgers, payments
from interclub.finance.queries import payouts as queries
from interclub.finance.views import blueprint, for_officials, for_treasurer
from interclub.seasons.models import SeasonRow, all_seasons, season_named
from interclub.seasons.zones import local_today

PAYOUT = "/money/payouts/<int:payout_id>"
blueprint.add_app_template_global(queries.keeps_account)
blueprint.add_app_template_global(queries.pays_by_file)


def _chosen_season() -> SeasonRow | None:
    name = request.args.get("season")
    return season_named(name) if name else next((one for one in all_seasons() if not one.archived), None)


@blueprint.get("/money/season")
@for_officials
def season_end() -> str:
    season = _chosen_season()
    seasons = [one for one in all_seasons() if not one.archived]
    return render_template(
        "finance/season.html", season=season, seasons=seasons, totals=queries.totals(season) if season else []
    )


@blueprint.get("/money/season.xlsx")
@for_officials
def season_workbook() -> ResponseReturnValue:
    if (season := _chosen_season()) is None:
        raise NotFoundError(_("No season has published its fixtures yet."))
    return attachment(export.season_workbook(season), XLSX, f"season-{season.name}.xlsx")


@blueprint.route("/money/clubs/<club:club_id>/account", methods=["GET", "POST"])
@roles(Role.TREASURER, Role.CLUB)
def account(club_id: int) -> ResponseReturnValue:
    club = queries.account_club(current_actor(), club_id)
    form = ClubAccountForm(obj=queries.current_accounts().get(club_id))
    if form.saved_by(
        lambda: payouts.set_account(current_actor(), club_id, **form.texts("holder", "iban")), _("Saved.")
    ):
        return redirect(url_for(".account", club_id=club_id))
    return render_template("finance/account.html", club=club, form=form, subject=queries.account_subject(club_id))


@blueprint.route("/money/payouts", methods=["GET", "POST"])
@for_treasurer
def pay() -> ResponseReturnValue:
    facts, season = queries.payable(), _chosen_season()
    bic, message = (
        sepa.bic_of(facts.debtor.iban) if facts.debtor else "",
        f"{wording.current().short_name} {season.name if season else ''}",
    )
    form, ticked = PayoutForm(day=local_today(), bic=bic, message=message.strip()), sent_values("club", int)

    def save() -> int:
        return payouts.pay(
            current_actor(), ticked, form.day.data or local_today(), seen=seen(), **form.texts("bic", "message")
        )

    if made := form.saved_by(save, _("The file is made, and its transfers are booked.")):
        return redirect(url_for(".payout", payout_id=made.value))
    if form.unconfirmed or not form.is_submitted():
        facts = queries.payable()
        ticked = [
            one.club_id for one in facts.credits if not one.is_new and (not form.unconfirmed or one.club_id in ticked)
        ]
    return render_template(
        "finance/payouts.html",
        form=form,
        facts=facts,
        ticked=ticked,
        season=season,
        clubs={club.id: club for club in ledgers.every_club()},
        accounts=queries.current_accounts(),
        payouts=queries.all_payouts(),
        to_assign=payments.count_to_assign(),
    )


@blueprint.route(PAYOUT, methods=["GET", "POST"])
@for_treasurer
def payout(payout_id: int) -> ResponseReturnValue:
    """Its form withdraws it."""
    row, form = queries.payout_numbered(payout_id), WithdrawalForm()
    if form.saved_by(lambda: payouts.withdraw(current_actor(), payout_id, form.reason.data or "")):
        notify(_("The file is withdrawn. The clubs have their credits again."))
        return redirect(url_for(".payout", payout_id=payout_id))
    return render_template(
        "finance/payout.html",
        payout=row,
        form=form,
        clubs={club.id: club for club in ledgers.every_club()},
        cancelled=queries.cancelled_in(row),
        outdated=queries.outdated(row),
        subject=queries.payout_subject(payout_id),
    )


@blueprint.get(f"{PAYOUT}.xml")
@for_treasurer
def payout_file(payout_id: int) -> ResponseReturnValue:
    row = queries.payout_numbered(payout_id)
    if not row.document:
        raise NotFoundError(_("This file is sent or withdrawn, so it cannot be downloaded again."))
    return attachment(row.document.encode(), "application/xml", f"transfers-{row.day}-{row.id}.xml")


@blueprint.post(f"{PAYOUT}/sent")
@for_treasurer
def payout_sent(payout_id: int) -> ResponseReturnValue:
    tried(
        lambda: payouts.mark_sent(current_actor(), payout_id), _("The file is marked as sent, and the clubs are told.")
    )
    return redirect(url_for(".payout", payout_id=payout_id))
