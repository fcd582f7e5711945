import re

from interclub.core.logs import LINKS


def test_the_log_hides_the_token_of_every_address_that_has_one(app):
    """Those behind a login, such as an upload's, let nobody in."""
    token = "IjQwOjU5MTgy.ax7rrg.HaEJsoPR4-VjVqtlx"
    rules = [rule.rule for rule in app.url_map.iter_rules() if re.match(r"[a-z/]*/<token>", rule.rule)]
    opened = {rule for rule in rules if app.test_client().get(rule.replace("<token>", token)).location is None}
    assert "/login/link/<token>" in opened
    assert [rule for rule in opened if token in LINKS.sub("", rule.replace("<token>", token))] == []
