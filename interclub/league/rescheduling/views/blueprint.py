"""What the calendar's pages share."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from interclub.core.web.forms import Form

blueprint = Blueprint("rescheduling", __name__)


def to_changes(match_id: int) -> ResponseReturnValue:
    return redirect(url_for("rescheduling.match", match_id=match_id))


def form_page(template: str, form: Form, **context: Any) -> ResponseReturnValue:
    return render_template(f"rescheduling/{template}.html", form=form, **context), 400 if form.errors else 200
