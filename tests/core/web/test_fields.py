import pytest
from werkzeug.datastructures import MultiDict
from wtforms import Form

from interclub.core.web.fields import day_field
from interclub.seasons.fields import MomentField


class Times(Form):
    start = MomentField("Start")
    day = day_field("Day")


@pytest.mark.parametrize("blank", ["", " ", "\xa0"])
def test_spaces_fill_no_field_that_is_required_and_leave_another_empty(league, blank):
    form = Times(MultiDict({"start": blank, "day": blank}))
    assert not form.validate()
    assert ({name: len(problems) for name, problems in form.errors.items()}, form.day.value) == ({"start": 1}, None)
