"""The outbox. It holds invitations and reset links, so only the administrator reads it."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from interclub.accounts import queries
from interclub.core import outbox
from interclub.core.language import ngettext
from interclub.core.text import MAX_NAME_LENGTH
from interclub.core.users import Role
from interclub.core.web.access import current_actor, roles
from interclub.core.web.forms import notify
from interclub.core.web.paging import page_of

blueprint = Blueprint("outbox", __name__, url_prefix="/outbox")
blueprint.add_app_template_global(outbox.has_server, "has_mail_server")
blueprint.add_app_template_global(outbox.count_failing, "count_failing_mail")
blueprint.add_app_template_global(outbox.current_stop, "mail_stop")


@blueprint.get("/")
@roles(Role.ADMIN)
def index() -> ResponseReturnValue:
    text, show = request.args.get("q", "")[:MAX_NAME_LENGTH].strip(), request.args.get("show")
    return render_template("accounts/outbox.html", page=page_of(queries.mail_to(text, show)), text=text, show=show)


@blueprint.get("/<int:mail_id>")
@roles(Role.ADMIN)
def read(mail_id: int) -> ResponseReturnValue:
    mail = outbox.mail_for(current_actor(), mail_id)
    return render_template("accounts/mail.html", mail=mail, subject=outbox.subject(mail))


@blueprint.post("/retry")
@blueprint.post("/<int:mail_id>/retry")
@roles(Role.ADMIN)
def retry(mail_id: int | None = None) -> ResponseReturnValue:
    return _queued_again(outbox.retry(current_actor(), mail_id))


@blueprint.post("/resume")
@roles(Role.ADMIN)
def resume() -> ResponseReturnValue:
    return _queued_again(outbox.retry(current_actor(), only_held=True))


def _queued_again(count: int) -> ResponseReturnValue:
    notify(ngettext("%(num)d mail is queued again.", "%(num)d mails are queued again.", count))
    return redirect(url_for(".index"))
