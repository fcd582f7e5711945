"""Slips that any template can make."""

import re

from interclub.core import paths

TEXT = r"\{\{ (?:_|ngettext)\("
#: Jinja trims the end of a line after a tag, and the indent before one. `{% endif +%}` keeps the line's end.
RUN_TOGETHER = re.compile(
    TEXT + r".*\}\}\{% end(?:if|for) %\}\n(?:[ \t]*\{% (?:if|for|else|elif)(?:(?!%\}).)*%\}\n?)*" + TEXT
)


def templates_with(pattern):
    return [path.name for path in paths.TEMPLATES.rglob("*.html") if re.search(pattern, path.read_text("utf-8"))]


def test_no_two_sentences_run_together():
    assert RUN_TOGETHER.search('{% if a %}{{ _("One.") }}{% endif %}\n  {% if b %}{{ _("Two.") }}{% endif %}')
    assert templates_with(RUN_TOGETHER) == []


def test_templates_read_what_was_sent_through_the_shared_functions():
    assert templates_with(r"request\.form") == []
