"""The outbox. It holds invitations and reset links, so only the administrator reads it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from interclub.language import ngettext
from interclub.services import details, outbox
from interclub.store.accounts import Role
from interclub.store.operations import Mail
from interclub.web.access import current_actor, roles
from interclub.web.paging import page_of

blueprint = Blueprint("outbox", __name__, url_prefix="/outbox")
blueprint.add_app_template_global(outbox.has_server, "has_mail_server")
blueprint.add_app_template_global(outbox.count_failing, "count_failing_mail")

FILTERS = {"unsent": outbox.UNSENT, "failed": outbox.FAILED}


@blueprint.get("/")
@roles(Role.ADMIN)
def index() -> ResponseReturnValue:
    text, show = request.args.get("q", "")[: details.LONGEST_NAME].strip(), request.args.get("show")
    query = select(Mail).where(Mail.recipient.icontains(text, autoescape=True)).order_by(Mail.id.desc())
    if show in FILTERS:
        query = query.where(FILTERS[show])
    return render_template("accounts/outbox.html", page=page_of(query), text=text, show=show)


@blueprint.get("/<int:mail_id>")
@roles(Role.ADMIN)
def read(mail_id: int) -> ResponseReturnValue:
    mail = outbox.mail_for(current_actor(), mail_id)
    return render_template("accounts/mail.html", mail=mail, subject=outbox.subject(mail))


@blueprint.post("/retry")
@blueprint.post("/<int:mail_id>/retry")
@roles(Role.ADMIN)
def retry(mail_id: int | None = None) -> ResponseReturnValue:
    count = outbox.retry(current_actor(), mail_id)
    flash(ngettext("%(num)d mail is queued again.", "%(num)d mails are queued again.", count), "good")
    return redirect(url_for(".index"))
