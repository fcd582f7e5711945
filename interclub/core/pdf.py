"""From HTML to PDF, by WeasyPrint, in child processes: it would hold a worker's interpreter, and 50 MB for good."""

import os
from contextlib import closing
from functools import cache
from threading import Lock
from typing import Any

from interclub.core.child_process import ChildProcess, KeptChildren
from interclub.core.language import _
from interclub.errors import UserError

#: Debian's and Ubuntu's.
PACKAGES = "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core"
TIMEOUT_SECONDS = 300
IDLE_SECONDS = 600
#: So that one child serves them all.
_ONE_AT_A_TIME = Lock()


class PangoMissingError(UserError):
    """This server cannot make PDFs until its administrator installs Pango."""


def load_weasyprint() -> Any:
    """Imported late: it takes a second, and it fails without Pango, which nothing else needs."""
    try:
        import weasyprint
    except (ImportError, OSError) as error:
        raise PangoMissingError(
            _("This server cannot make PDFs: WeasyPrint or its library Pango is missing.")
        ) from error
    return weasyprint


def render_pdf(html: str) -> bytes:
    """The document must hold its own styles and images: it may load `data:` addresses and no others."""
    with _ONE_AT_A_TIME:
        return _children(os.getpid()).call(_render, html, seconds=TIMEOUT_SECONDS)


@cache
def _children(_process: int) -> KeptChildren:
    """A forked worker must not talk to its parent's."""
    return KeptChildren(niceness=5, idle_seconds=IDLE_SECONDS)


def render_pdf_apart(html: str, seconds: float = TIMEOUT_SECONDS) -> bytes:
    """In a process of its own, so that no sheet waits behind a long document, and its memory is given back."""
    with closing(ChildProcess(niceness=10)) as child:
        return child.call(_render, html, seconds=seconds)


def _render(html: str) -> bytes:
    weasyprint = load_weasyprint()
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"})
    pdf: bytes = weasyprint.HTML(string=html, url_fetcher=fetcher).write_pdf()
    return pdf
