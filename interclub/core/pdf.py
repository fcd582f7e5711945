"""From HTML to PDF, by WeasyPrint."""

from contextlib import closing
from threading import Lock
from typing import Any

from interclub.core.child_process import ChildProcess
from interclub.core.language import _
from interclub.errors import UserError

#: Debian's and Ubuntu's.
PACKAGES = "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core"
TIMEOUT_SECONDS = 300
#: Neither WeasyPrint nor Pango's font maps are made for two threads at once.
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
        return _render(html)


def render_pdf_apart(html: str, seconds: float = TIMEOUT_SECONDS) -> bytes:
    """In a process of its own, so that a long document holds neither this interpreter nor, afterwards, its memory."""
    with closing(ChildProcess(niceness=10)) as child:
        return child.call(_render, html, seconds=seconds)


def _render(html: str) -> bytes:
    weasyprint = load_weasyprint()
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"})
    pdf: bytes = weasyprint.HTML(string=html, url_fetcher=fetcher).write_pdf()
    return pdf
