"""How a view reads what was sent, runs an operation, and tells the user what came of it.

Operations check the values, and refuse with a `UserError`. `attempt` catches that. A form shows it beside what was
typed (`Form.saved_by`), and a button on the next page (`tried`). All three give back an `Attempt`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, cast

from flask import flash, request
from flask_wtf import FlaskForm
from wtforms import HiddenField

from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.errors import ConflictError, ForbiddenError, NotFoundError, UserError

T = TypeVar("T")
#: Flask-Security's messages have these categories too.
Category = Literal["success", "info", "warning", "error"]
STATUSES = {ForbiddenError: 403, NotFoundError: 404, ConflictError: 409}


def status_of(error: UserError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)


def notify(message: str, category: Category = "success") -> None:
    """Shows a message at the top of the next page."""
    flash(message, category)


@dataclass(frozen=True)
class Attempt(Generic[T]):
    """What came of an operation. It is true if the operation ran and was not refused; `Attempt()` has not run."""

    done: bool = False
    error: UserError | None = None
    _value: T | None = None

    def __bool__(self) -> bool:
        return self.done

    @property
    def value(self) -> T:
        """What the operation returned."""
        assert self.done
        return cast(T, self._value)

    @property
    def message(self) -> str:
        return str(self.error or "")

    @property
    def status(self) -> int:
        return status_of(self.error) if self.error else 200

    @property
    def unconfirmed(self) -> UnconfirmedError | None:
        return self.error if isinstance(self.error, UnconfirmedError) else None


def attempt(operation: Callable[[], T], only: type[UserError] = UserError) -> Attempt[T]:
    """Runs an operation and catches its refusal. What is not the user's, or not there, is left to the error page."""
    try:
        return Attempt(done=True, _value=operation())
    except (ForbiddenError, NotFoundError):
        raise
    except only as error:
        return Attempt(error=error)


def tried(operation: Callable[[], T], done: str = "", only: type[UserError] = UserError) -> Attempt[T]:
    """Runs a button's operation. The next page says that it is done, or why not."""
    result = attempt(operation, only)
    if result.error:
        notify(result.message, "error")
    elif done:
        notify(done)
    return result


class Form(FlaskForm):  # type: ignore[misc]
    #: After a refusal by `require_confirmed`: the facts to show, and to confirm.
    unconfirmed: object = None

    def saved_by(self, save: Callable[[], T], done: str = "") -> Attempt[T]:
        """Runs `save` if the form was sent and is valid. The next page says `done`."""
        result = submit(self, save, done) if self.is_submitted() else Attempt[T]()
        self.unconfirmed = result.unconfirmed.facts if result.unconfirmed else None
        return result

    def texts(self, *names: str) -> dict[str, str]:
        return {name: self[name].data or "" for name in names}


class EditForm(Form):
    """For values that another may edit too. Make it with `opened`, the fingerprint of the stored values as a dict.

    A refusal says what differs from them, so sending the form once more confirms that.
    """

    opened = HiddenField()

    def saved_by(self, save: Callable[[], T], done: str = "") -> Attempt[T]:
        result = super().saved_by(save, done)
        if isinstance(self.unconfirmed, dict):
            self.opened.data = fingerprint(self.unconfirmed)
        return result


def submit(form: Any, operation: Callable[[], T], done: str = "") -> Attempt[T]:
    """Runs the operation of any WTForms form that is valid, and adds a refusal to the form's errors."""
    result = attempt(operation) if form.validate() else Attempt[T]()
    if result.error:
        form.form_errors.append(result.message)
    elif result and done:
        notify(done)
    return result


# A button's hidden values and the fields in a table's rows have no form class. These read them, in templates too.


def was_sent(name: str) -> bool:
    """Whether the box is ticked, the button was pressed, or the field was on the page."""
    return name in request.form


def sent_text(name: str, default: str = "") -> str:
    return request.form.get(name, default)


def sent_value(name: str, kind: Callable[[str], T]) -> T | None:
    """The field as `kind` reads it, or None if it is missing or unreadable."""
    return request.form.get(name, type=kind)


def sent_values(name: str, kind: Callable[[str], T]) -> list[T]:
    """The readable values of the ticked boxes that share a name."""
    return request.form.getlist(name, type=kind)


def sent_rows(prefix: str, keys: Iterable[T]) -> dict[T, str]:
    """The text of the field `<prefix>-<key>`, for each key whose field was sent."""
    return {key: request.form[name] for key in keys if (name := f"{prefix}-{key}") in request.form}


def sent_names() -> list[str]:
    return list(request.form)


def seen() -> str:
    """The fingerprint that the page sent, for `require_confirmed`. A form without one has confirmed nothing."""
    return sent_text("seen")


def optional_id(value: str | int | None) -> int | None:
    return None if value is None or value == "" else int(value)
