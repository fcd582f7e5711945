"""A damaged file that gets past its reader is stored and judged, or refused with a message."""

from dataclasses import replace
from datetime import date
from itertools import count

from hypothesis import given

from interclub.core.actor import SYSTEM
from interclub.events.formats.trf import read_trf
from interclub.league.season_folder.formats import read_season
from interclub.league.season_folder.operations.seasons import import_season
from interclub.rating.operations import starting, uploads
from tests.fuzz.mutations import fuzzing, mutations, read_or_refused, with_one_damaged
from tests.fuzz.test_files import REPORT, SEASON


def test_a_damaged_season_is_imported_or_refused(empty_app, tmp_path):
    folder, numbers = tmp_path / "season", count()
    folder.mkdir()

    def store(changes):
        for name, data in (SEASON | changes).items():
            (folder / name).write_bytes(data)
        with empty_app.app_context():
            return import_season(SYSTEM, replace(read_season(folder), name=f"copy-{next(numbers)}"))

    @fuzzing(30)
    @given(with_one_damaged(SEASON))
    def check(changes):
        with read_or_refused():
            store(changes)

    assert store({})
    check()
    assert store({})


def test_a_damaged_report_is_taken_for_rating_or_refused(league):
    def store(data):
        upload_id, _games = uploads.add(SYSTEM, read_trf(data, "report"), 120)
        uploads.withdraw(SYSTEM, upload_id)

    @fuzzing(30)
    @given(mutations(REPORT))
    def check(data):
        with read_or_refused():
            store(data)

    starting.start(SYSTEM, date(2026, 7, 1))
    store(REPORT)
    check()
