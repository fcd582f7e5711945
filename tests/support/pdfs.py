"""Reading PDFs. A test that makes one is marked `@needs_pango`."""

import os
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from interclub.core.pdf import PACKAGES, PangoMissingError, load_weasyprint


def _lacks_pango():
    try:
        load_weasyprint()
    except PangoMissingError:
        return True
    return False


#: In CI a missing Pango fails the test, so that no PDF goes untested in silence.
needs_pango = pytest.mark.skipif(not os.environ.get("CI") and _lacks_pango(), reason=f"needs Pango: install {PACKAGES}")


def pdf_pages(pdf):
    """The text of each page of a response or of bytes, with single spaces."""
    if not isinstance(pdf, bytes):
        assert (pdf.status_code, pdf.mimetype) == (200, "application/pdf")
        pdf = pdf.data
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def pdf_text(pdf):
    return " ".join(pdf_pages(pdf))


def render_without_pango(_html):
    """In the child that renders, which ends with the error."""
    sys.modules["weasyprint"] = None
    load_weasyprint()
