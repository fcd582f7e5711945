import re

import pytest

from tests.cli.commands import invoke


@pytest.mark.slow
def test_a_list_is_started_previewed_published_and_exported(tmp_path):
    def rating(*arguments):
        return invoke("rating", *arguments, data=tmp_path / "data")

    file = tmp_path / "list.csv"
    file.write_text("IdNumber;Name;Club;Elo;Games\n777;=Nieuw, Noor;900;1100;40\n")
    for refused, cause in [
        (("export",), "No rating list"),
        (("start", "0001-01-01", file), "at the earliest"),
        (("start", "2016-07-15", file), "No list has that date"),
    ]:
        result = rating(*refused)
        assert (result.exit_code, cause in result.stderr) == (2, True)
    assert "Rated players: 1." in rating("start", "2016-07-01", file).stderr
    preview = rating("compute")
    assert preview.stdout.splitlines()[1:] == ["777,1100,1150,0,40,,floor"]
    assert rating("compute", "--publish", "other").exit_code == 2
    fingerprint = re.search(r"fingerprint is (\w+)", preview.stderr)[1]
    assert rating("compute", "--publish", fingerprint).stdout == preview.stdout
    assert rating("export").stdout.splitlines()[1:] == ['1,777,"\'=Nieuw, Noor",900,1150,1100,40,E,0']
    assert ",1100,,40," in rating("export", "2016-07-01").stdout
