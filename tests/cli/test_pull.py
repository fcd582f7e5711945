"""`season pull`."""

import pytest

from tests.cli.commands import invoke
from tests.support.source import Source, served


@pytest.mark.slow
def test_a_pull_lists_its_changes_on_standard_output_and_a_wrong_address_exits_2(tmp_path):
    def pull(address):
        return invoke("season", "pull", address, "--name", "2026-27", "--rulebook", "frbe-2016", data=tmp_path)

    with served(Source()) as source:
        wrong = pull(f"{source.address}/wrong")
        assert (wrong.exit_code, "/icclub: the answer has status 404" in wrong.stderr) == (2, True)
        first = pull(source.address)
        assert (first.exit_code, first.stdout, "It is a rehearsal" in first.stderr) == (0, "", True)
        source.play("Aster 2", "1111")
        assert pull(source.address).stdout == "Round 1, Aster 2 – Birch 3: new card\n"


@pytest.mark.slow
def test_a_first_pull_speaks_in_its_rulebooks_words(tmp_path):
    with served(Source()) as source:
        said = invoke("season", "pull", source.address, "--name", "2026-27", "--rulebook", "frbe-2026", data=tmp_path)
    assert ("RTN" in said.stderr, "section" in said.stderr, "league director" in said.stderr) == (True, False, False)
