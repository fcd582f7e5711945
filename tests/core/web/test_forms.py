"""Every view reads its fields and reports refusals through `web.forms`."""

import re
from pathlib import Path

import pytest
from flask import get_flashed_messages

import interclub
from interclub.core.web import forms
from interclub.core.web.forms import attempt, tried
from interclub.errors import ConflictError, ForbiddenError, NotFoundError, UserError

SOURCES = {path: path.read_text("utf-8") for path in Path(interclub.__file__).parent.rglob("*.py")}
FORMS = Path(forms.__file__)


def found(pattern):
    return {path for path, text in SOURCES.items() if re.search(pattern, text)}


def refuse(error):
    raise error


def test_no_view_reads_the_request_form():
    """Two hooks look at a whole form: to send it again after an outage, and to limit the lengths at login."""
    hooks = found(r"\bPRIVATE_FIELD\b|\bclass FirstStep\b")
    assert {path for path in found(r"\brequest\.form\b") - hooks if path.name != "forms.py"} == set()


def test_only_notify_flashes():
    assert found(r"\bflash\(") == {FORMS}


def test_no_view_catches_a_refusal_itself():
    """But for those who answer a script in JSON, or Flask-Security."""
    others = found(r"\bjsonify\(|\bclass FirstStep\b")
    assert (found(r"\bexcept \(?UserError\b") & found(r"\brender_template\b|\bredirect\b")) - others == set()


def test_a_button_gives_back_what_its_operation_returned(app):
    with app.test_request_context():
        result = tried(lambda: 0, "Done.")
        assert (bool(result), result.value, result.status) == (True, 0, 200)
        assert get_flashed_messages(with_categories=True) == [("success", "Done.")]


def test_a_refused_button_says_why(app):
    with app.test_request_context():
        result = tried(lambda: refuse(ConflictError("Changed.")), "Done.")
        assert (bool(result), result.status) == (False, 409)
        assert get_flashed_messages(with_categories=True) == [("error", "Changed.")]


@pytest.mark.parametrize(
    ("kind", "only"), [(ForbiddenError, UserError), (NotFoundError, UserError), (UserError, ConflictError)]
)
def test_other_errors_are_left_to_the_error_page(kind, only):
    with pytest.raises(kind):
        attempt(lambda: refuse(kind("No.")), only)
