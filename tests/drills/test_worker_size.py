"""What a worker inherits from the process that starts it."""

import os
import subprocess
import sys

from tests.cli.commands import PATIENCE

SERVE = """
import sys
from interclub.cli import listening, main
listening.listen = lambda *arguments: print(*sys.modules)
main(["serve", "--port", "0"])
"""


def test_a_server_that_has_just_made_its_database_passes_no_alembic_on(tmp_path):
    environment = os.environ | {"INTERCLUB_DATA": str(tmp_path)}
    command = [sys.executable, "-c", SERVE]
    done = subprocess.run(command, env=environment, check=True, capture_output=True, text=True, timeout=PATIENCE)
    assert "sqlalchemy" in done.stdout.split()
    assert "alembic" not in done.stdout.split()
    assert (tmp_path / "interclub.sqlite").stat().st_size
