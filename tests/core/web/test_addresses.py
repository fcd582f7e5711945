"""An address leads to the view that it was made for."""

from urllib.parse import unquote

import pytest

from tests.site.routes import address, all_arguments

GUEST = "guest 2018/19"


def misrouted(app, rules, values):
    adapter = app.url_map.bind("")
    made = [(rule, unquote(address(rule, values))) for rule in rules]
    return [path for rule, path in made if adapter.match(path, max(rule.methods - {"OPTIONS"}))[0] != rule.endpoint]


@pytest.mark.parametrize("file_type", ["csv", "xlsx"])
def test_no_route_hides_another(app, league, file_type):
    assert misrouted(app, app.url_map.iter_rules(), all_arguments() | {"file_type": file_type}) == []


def test_a_guest_whose_id_has_a_slash_has_every_page_but_a_rating(app, league):
    people = dict.fromkeys(("player_id", "data_subject", "link_holder"), GUEST)
    rules = [rule for rule in app.url_map.iter_rules() if rule.arguments & people.keys()]
    unrated = [rule for rule in rules if "list_day" not in rule.arguments]
    assert len(unrated) > 5
    assert misrouted(app, unrated, all_arguments() | people) == []
