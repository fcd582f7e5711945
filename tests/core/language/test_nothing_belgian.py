"""No message, translation or template has Belgium's director, articles or currency written in."""

import re

import pytest
from babel.messages.pofile import read_po

from interclub.core.language.catalogue import FOLDER
from interclub.core.language.wording import PLACEHOLDER
from interclub.rules.league.codes import Code
from interclub.rules.league.topics import TOPICS
from tests.core.language.test_catalogues import ROOT, forms, messages
from tests.support.belgian import belgian_words, belgian_words_on

#: Shown only to a league that has Belgium's postcodes, member list or payment references; or a rulebook's name.
BELGIAN_ONLY = re.compile(r"Belgian postcode|PLAYER\.DBF|[Ss]tructured reference|Belgium's national league")


def written_in(text):
    """What is Belgian, a name in braces that nothing fills, and a topic that no rulebook can give."""
    topics = {topic for found in PLACEHOLDER.finditer(text) for topic in (found["topics"] or "").split(",") if topic}
    return belgian_words(PLACEHOLDER.sub(" ", text)) | set(re.findall("[£$]", text)) | (topics - {*TOPICS, *Code})


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Ask the RTN (art. 29.d) for €5.", {"RTN", "art. 29.d", "€"}),
        ("The {directer} ({art:transfer})", {"{directer}", "transfer"}),
        ("The {director} ({art:transfers}) starts.", set()),
    ],
)
def test_what_is_written_in_is_found(text, found):
    assert written_in(text) == found


def test_no_message_has_it():
    """`core.language.wording` says what to write instead."""
    texts = [text for message in messages() for text in forms(message) if not BELGIAN_ONLY.search(text)]
    assert {text: found for text in texts if (found := written_in(text))} == {}


@pytest.mark.parametrize("language", ["fr", "nl", "de"])
def test_no_translation_has_it(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        entries = [one for one in read_po(file) if one.id and not BELGIAN_ONLY.search(forms(one.id)[0])]
    assert {text: found for one in entries for text in forms(one.string) if (found := written_in(text))} == {}


def test_no_template_has_it():
    found = {}
    for path in (ROOT / "templates").rglob("*.*"):
        source = re.sub(r"{#.*?#}|Role\.RTN|['\"]belgium['\"]", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
        lines = [line for line in source.splitlines() if not BELGIAN_ONLY.search(line)]
        if words := {word for word in belgian_words("\n".join(lines)) if word[0] != "{" and word != "euros"}:
            found[path.name] = words
    assert found == {}


def test_a_page_is_searched_in_what_it_shows_or_speaks():
    page = '<a href="/rtn" title="FRBE">5 €</a><select><option>EUR</option><option selected>BEL</option></select>'
    assert belgian_words_on(page) == {"FRBE", "€", "BEL"}
