"""What forms share. Services check the values; a form keeps what was typed when they refuse."""

from collections.abc import Callable

from flask_wtf import FlaskForm

from interclub.errors import ForbiddenError, NotFoundError, UserError


def optional_id(value: str | int | None) -> int | None:
    return None if value is None or value == "" else int(value)


class Form(FlaskForm):  # type: ignore[misc]
    def saved_by(self, save: Callable[[], object]) -> bool:
        """Whether the form was sent, and stored."""
        if not self.validate_on_submit():
            return False
        try:
            save()
        except (ForbiddenError, NotFoundError):
            raise
        except UserError as error:
            self.form_errors.append(str(error))
            return False
        return True

    def texts(self, *names: str) -> dict[str, str]:
        return {name: self[name].data or "" for name in names}
