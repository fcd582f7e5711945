"""A write goes ahead of the reads in its process, but not for long."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import precedence
from interclub.core.models import league as league_row
from interclub.core.write import writing
from interclub.errors import UserError

PATIENCE = 30


@pytest.fixture
def read(league):
    def revision():
        with league.app_context():
            return league_row().revision

    with ThreadPoolExecutor(1) as pool:
        yield lambda: pool.submit(revision)


@pytest.mark.parametrize("stored", [True, False])
def test_a_read_waits_for_the_end_of_a_write_in_its_process(read, monkeypatch, stored):
    monkeypatch.setattr(precedence, "HEAD_START", 2 * PATIENCE)
    before = read().result()
    with suppress(UserError), writing(SYSTEM) as write:
        reading = read()
        assert wait([reading], timeout=0.1).not_done
        assert league_row().revision == before + 1
        if not stored:
            raise UserError("Refused.")
        write.housekeeping()
    assert reading.result(PATIENCE) == before + stored


def test_a_long_write_lets_reads_pass(read):
    before = read().result()
    with writing(SYSTEM):
        assert read().result(PATIENCE) == before
