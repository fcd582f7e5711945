"""How a finding reads."""

import pytest

from interclub.league.labels.findings import what_happened
from interclub.rules.league.codes import Code
from interclub.seasons.models import latest_season
from tests.support.desk import finding
from tests.support.league import enter


@pytest.mark.parametrize(
    ("sent", "code", "text"),
    [
        ("2026-09-27T21:00:20", Code.LATE_SCORE, "due Sun 27 Sept, 21:00:00, sent Sun 27 Sept, 21:00:20"),
        ("2026-09-27T21:01:20", Code.LATE_SCORE, "due Sun 27 Sept, 21:00, sent Sun 27 Sept, 21:01"),
    ],
)
def test_a_late_step_never_reads_as_sent_in_time(league, at, sent, code, text):
    at(sent)
    enter("Aster 1", "========")
    assert what_happened(finding(code).record, latest_season().rulebook, {}).endswith(text)
