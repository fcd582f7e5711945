"""Shows how far an import of `core.imports` is: under way, refused, to be confirmed, or stored."""

from collections.abc import Callable
from typing import TypeVar

from flask import redirect, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from interclub.core import clock, tasks, uploads
from interclub.core.imports import Outcome
from interclub.core.language import _
from interclub.core.web.forms import Form, notify
from interclub.core.web.paging import is_turning
from interclub.core.web.responses import waiting_page

F = TypeVar("F", bound=Form)
P = TypeVar("P")


def import_page(
    key: str,
    kept_as: TypeAdapter[Outcome[P]],
    *,
    address: str,
    title: Callable[[], str],
    form: F,
    form_page: Callable[[F], str],
    preview_page: Callable[[P], str],
    leads_to: Callable[[str], str],
) -> ResponseReturnValue:
    """A GET of `address` must come here again. `title` is the waiting page's, and `leads_to` gets `shown_on`."""
    now = clock.now()
    if task := tasks.running(key, now):
        if request.method == "POST":
            return redirect(address)
        text = _("This page refreshes itself. You may leave it and come back.")
        # A task cannot report while its own write holds the lock. A bar without a value moves by itself.
        silent = (now - task.heartbeat_at).total_seconds() > 2 * tasks.REPORT_SECONDS
        return waiting_page(title(), text, percent=task.percent, address=address, silent=silent)
    gone = Outcome[P](_("That file has been imported already, or its preview has expired."))
    outcome = kept_as.validate_json(content) if (content := uploads.waiting(key)) else gone
    if outcome.done:
        notify(outcome.done)
        return redirect(leads_to(outcome.shown_on))
    refusal = tasks.failure(key, now) or outcome.refusal
    if outcome.preview is None:
        form.form_errors.append(refusal)
        return form_page(form), 400
    if is_news := bool(refusal) and not is_turning():
        notify(refusal, "error")
    return preview_page(outcome.preview), 409 if is_news else 200
