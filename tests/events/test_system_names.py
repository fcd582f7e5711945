import re
from pathlib import Path

from interclub.rules.events.settings import SystemName

ROOT = Path(__file__).parents[2]
MEMBERS, VALUES = "|".join(one.name for one in SystemName), "|".join(SystemName)
NAME_TEST = re.compile(rf"""SystemName\.({MEMBERS})\b|\.system(\.value)? (==|!=|(not )?in) [(\[]?["']({VALUES})["']""")


def test_no_code_or_template_tests_the_name_of_an_event_system():
    files = [*ROOT.glob("interclub/**/*.py"), *ROOT.glob("templates/**/*.html")]
    assert len(files) > 100
    assert [str(file.relative_to(ROOT)) for file in files if NAME_TEST.search(file.read_text("utf-8"))] == []
