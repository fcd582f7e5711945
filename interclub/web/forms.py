"""What forms share. Services check the values; a form keeps what was typed when they refuse."""

from collections.abc import Callable

from flask import flash
from flask_wtf import FlaskForm

from interclub.errors import ForbiddenError, NotFoundError, UserError


def optional_id(value: str | int | None) -> int | None:
    return None if value is None or value == "" else int(value)


def refusal(error: UserError) -> str:
    """The message for the page that the user is on. What is not theirs, or not there, has an error page."""
    if isinstance(error, ForbiddenError | NotFoundError):
        raise error
    return str(error)


def tried(change: Callable[[], object], done: str = "") -> bool:
    """For a button: the next page says that it is done, or why not, and shows what has changed."""
    try:
        change()
    except UserError as error:
        flash(refusal(error), "error")
        return False
    if done:
        flash(done, "success")
    return True


class Form(FlaskForm):  # type: ignore[misc]
    def saved_by(self, save: Callable[[], object]) -> bool:
        """Whether the form was sent, and stored."""
        if not self.validate_on_submit():
            return False
        try:
            save()
        except UserError as error:
            self.form_errors.append(refusal(error))
            return False
        return True

    def texts(self, *names: str) -> dict[str, str]:
        return {name: self[name].data or "" for name in names}
