from collections.abc import Callable

from flask import Blueprint, flash, redirect
from werkzeug import Response

from interclub.errors import ForbiddenError, NotFoundError, UserError

blueprint = Blueprint("entries", __name__)


def attempt(change: Callable[[], None], done: str, back: str, onward: str | None = None) -> Response:
    """For a button: a refusal leads back to the page, which then shows what has changed."""
    try:
        change()
    except (ForbiddenError, NotFoundError):
        raise
    except UserError as error:
        flash(str(error), "error")
        return redirect(back)
    flash(done, "success")
    return redirect(onward or back)
