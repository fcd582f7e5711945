import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from threading import Event, Thread

import pytest
import segno
from pypdf import PdfReader

from interclub.core import pdf
from interclub.core.render_queue import KEPT_SECONDS, LONG, RenderQueue, key_of
from tests.support.pdfs import needs_pango, pdf_text


def images(html):
    return len(PdfReader(BytesIO(pdf.render_pdf(html))).pages[0].images)


@pytest.mark.slow
def test_the_server_starts_without_the_heavy_libraries():
    heavy = "weasyprint PIL alembic xlsxwriter openpyxl icalendar networkx numpy highspy gacrux py4swiss segno holidays"
    heavy += " httpx"
    heavy += " bs4 pycountry"
    imports = "import sys, interclub.cli.listening as server, interclub.core.database.schema"
    code = f"{imports}; server.create_app(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.split()
    assert "flask" in loaded
    assert set(heavy.split()).isdisjoint(loaded)


@needs_pango
def test_an_image_is_taken_from_a_data_address_but_not_from_a_file(tmp_path):
    code = segno.make("interclub")
    code.save(tmp_path / "code.png")
    assert images(f'<img src="{code.png_data_uri()}">') == 1
    assert images(f'<img src="{(tmp_path / "code.png").as_uri()}">') == 0


@needs_pango
def test_no_server_is_asked_for_anything():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        try:
            document = pdf.render_pdf(f'<link rel="stylesheet" href="{address}"><img src="{address}">Text')
        finally:
            server.shutdown()
    assert (pdf_text(document), asked) == ("Text", [])


@needs_pango
def test_threads_each_get_their_own_document():
    names = [f"Łukasz {number}" for number in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert list(map(pdf_text, pool.map(pdf.render_pdf, names))) == names


@needs_pango
@pytest.mark.slow
def test_a_long_document_is_rendered_by_another_process(tmp_path, monkeypatch):
    monkeypatch.delattr(pdf, "render_pdf")
    queue = RenderQueue(tmp_path)
    queue.long.timeout = 60
    assert pdf_text(queue.order("Müller, Zoë" + " " * LONG)) == "Müller, Zoë"


@pytest.fixture
def rendered(monkeypatch):
    """What was rendered; a document's bytes are its text."""
    done = []
    monkeypatch.setattr(pdf, "render_pdf", lambda html: done.append(html) or html.encode())
    return done


def test_the_same_content_is_rendered_once_even_across_a_restart(tmp_path, rendered):
    assert [RenderQueue(tmp_path).order(html) for html in ("a", "b", "a")] == [b"a", b"b", b"a"]
    assert rendered == ["a", "b"]


def test_the_oldest_documents_go_when_the_folder_is_full_or_they_are_a_week_old(tmp_path, rendered):
    queue = RenderQueue(tmp_path, kept_bytes=10)
    for html, age in (("w", KEPT_SECONDS + 60), ("xxxx", 200), ("yyyy", 100)):
        queue.order(html)
        path = tmp_path / f"{key_of(html)}.pdf"
        os.utime(path, (path.stat().st_mtime - age,) * 2)
    assert queue.stored(key_of("w")) is None
    queue.order("zzzz")
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {b"yyyy", b"zzzz"}


def test_a_full_queue_takes_no_order_until_there_is_room(tmp_path, rendered):
    queue, gate = RenderQueue(tmp_path), Event()
    queue.short.places, queue.short.timeout = 1, 0
    queue.short.executor.submit(gate.wait, 30)
    assert [queue.order(html) for html in "aab"] == [None] * 3
    gate.set()
    queue.short.executor.submit(int).result()
    assert rendered == ["a"]
    queue.short.timeout = 30
    assert queue.order("b") == b"b"


def test_a_failure_is_raised_and_the_next_request_tries_again(tmp_path, rendered, monkeypatch):
    queue = RenderQueue(tmp_path)
    with monkeypatch.context() as broken:
        broken.setattr(pdf, "render_pdf", lambda html: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            queue.order("a")
    assert queue.order("a") == b"a"


def test_a_document_whose_copy_was_removed_is_rendered_again_at_once(tmp_path, rendered):
    queue = RenderQueue(tmp_path)
    queue.short.jobs[key_of("sheet")] = queue.short.executor.submit(lambda: None)
    queue.short.jobs[key_of("sheet")].result()
    assert queue.order("sheet") == b"sheet"


@needs_pango
def test_a_full_disk_leaves_no_draft_with_names_behind(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        RenderQueue(tmp_path).order("<p>Claes</p>")
    assert list(tmp_path.iterdir()) == []
