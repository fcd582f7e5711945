"""The RTN's page of the press list."""

from flask import Blueprint, Flask, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_babel import get_locale

from interclub.core.language import _
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.web.access import current_actor, for_rtn
from interclub.core.web.forms import tried
from interclub.errors import NotFoundError
from interclub.league.press import operations, queries
from interclub.league.press.forms import PressForm

blueprint = Blueprint("press", __name__)


@blueprint.route("/desk/press", methods=["GET", "POST"])
@for_rtn
def index() -> ResponseReturnValue:
    if not queries.is_in_use():
        raise NotFoundError(_("There is no page at this address."))
    form = PressForm(data={"language": str(get_locale())})
    if form.saved_by(
        lambda: operations.add(current_actor(), form.addresses.data or "", form.language.data),
        _("The press list is saved."),
    ):
        return redirect(url_for(".index"))
    page = render_template("press/index.html", form=form, contacts=queries.contacts(), languages=LANGUAGES)
    return page, 400 if form.errors else 200


@blueprint.post("/desk/press/<int:contact_id>/remove")
@for_rtn
def remove(contact_id: int) -> ResponseReturnValue:
    tried(lambda: operations.remove(current_actor(), contact_id), _("The address is taken off the press list."))
    return redirect(url_for(".index" if queries.is_in_use() else "checklist.index"))


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
