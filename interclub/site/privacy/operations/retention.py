"""Removes personal data that has outstayed its use. Every node does it, since each has files of its own."""

from datetime import timedelta

from flask import current_app

from interclub.core import clock, outbox, uploads
from interclub.core.models import league
from interclub.core.render_queue import KEPT_SECONDS, RenderQueue

#: A PDF that is stored this soon after an erasure may have been ordered before it, or by a clock that runs ahead.
RENDER_MARGIN = timedelta(minutes=10)


def tidy() -> None:
    uploads.discard_old()
    outbox.discard_old()
    oldest = clock.now() - timedelta(seconds=KEPT_SECONDS)
    if erased_at := league().erased_at:
        oldest = max(oldest, erased_at + RENDER_MARGIN)
    queue: RenderQueue = current_app.extensions["render_queue"]
    queue.discard_before(clock.on_machine(oldest).timestamp())
