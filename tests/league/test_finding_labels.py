"""How a finding reads."""

import pytest

from interclub.league.labels.findings import what_happened
from interclub.league.models.review import FindingRow, findings_where
from interclub.rules.league.codes import Code
from interclub.seasons.models import latest_season
from tests.support.league import enter


@pytest.mark.parametrize(
    ("sent", "code", "text"),
    [
        ("2026-09-27T21:00:20", Code.LATE_SCORE, "due Sun 27 Sept, 21:00:00, sent Sun 27 Sept, 21:00:20"),
        ("2026-09-27T21:01:20", Code.LATE_SCORE, "due Sun 27 Sept, 21:00, sent Sun 27 Sept, 21:01"),
        ("2026-09-28T00:00:00", Code.LATE_RESULT, "sent Mon 28 Sept, 00:00:00, but due before that"),
    ],
)
def test_a_late_step_never_reads_as_sent_in_time(league, at, sent, code, text):
    at(sent)
    match = enter("Aster 1", "========")
    (found,) = findings_where(FindingRow.code == code, FindingRow.team_id == match.home_id)
    assert what_happened(found.record, latest_season().rulebook, {}).endswith(text)
