import shutil
from pathlib import Path

import pytest


@pytest.fixture
def folder(tmp_path):
    """A copy of the sample season: three teams in a series of four, so that each has one bye."""
    return shutil.copytree(Path(__file__).parent / "sample", tmp_path / "season")
