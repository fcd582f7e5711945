"""Every message has a translation that fits it, and no template has text that is not a message."""

import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from interclub.core.language.catalogue import FOLDER, LANGUAGES, SOURCE

ROOT = Path(__file__).parents[3]
#: The same in every language.
NAMES = {"Interclub", "FIDE", "PDF", "CSV", "Excel", "xlsx", "IBAN", "BIC", "JSON", "PGN", "TRF", "API", "GET"}


@cache
def messages():
    with (ROOT / "babel.cfg").open() as file:
        methods, options = parse_mapping_cfg(file)

    def is_source(folder):
        return Path(folder).relative_to(ROOT).parts[0] in ("interclub", "templates")

    return {found[2] for found in extract_from_dir(ROOT, methods, options, directory_filter=is_source)}


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(text):
    return {mark for form in forms(text) for mark in re.findall(r"%(?:\(\w+\)[a-z]|.|$)", form)}


def test_every_message_is_translated_with_its_placeholders_and_none_is_left_over():
    """After a change to the messages, run `make messages` and fill in the catalogues."""
    wanted = {forms(message)[0] for message in messages()}
    for language in LANGUAGES.keys() - {SOURCE}:
        with (FOLDER / f"{language}.po").open("rb") as file:
            catalogue = [message for message in read_po(file, abort_invalid=True) if message.id]
        done = {forms(message.id)[0] for message in catalogue if all(forms(message.string)) and not message.fuzzy}
        assert sorted(wanted - done) == [], f"not translated into {language}"
        assert sorted(done - wanted) == [], f"left over in {language}"
        assert [one.id for one in catalogue if placeholders(one.id) != placeholders(one.string)] == [], language


def bare_words(source):
    source = re.sub(r"{% block width %}.*?{% endblock %}", "", source)
    tree = Environment(extensions=["jinja2.ext.i18n"]).parse(source)
    markup = "\0".join(node.data for node in tree.find_all(nodes.TemplateData))
    markup = re.sub(r"<(style|code|pre)\b.*?</\1>|&\w+;", "", markup, flags=re.DOTALL)
    markup = re.sub(r'<(\w+) translate="no".*?</\1>', "", markup)
    spoken = re.findall(r'\b(?:title|alt|placeholder|aria-label)="([^"]*)"', markup)
    return set(re.findall(r"[A-Za-z]{3,}", " ".join([re.sub(r"<[^<>]*>", " ", markup), *spoken]))) - NAMES


@pytest.mark.parametrize(
    ("source", "words"),
    [('<a class="row" title="Open">{{ _("Save") }} now</a>', {"Open", "now"}), ('<p {{ a }} id="b">PDF</p>', set())],
)
def test_text_outside_a_message_is_told_from_markup(source, words):
    assert bare_words(source) == words


def test_no_template_has_text_outside_a_message():
    templates = [path for path in (ROOT / "templates").rglob("*") if path.suffix in (".html", ".txt")]
    found = {path.name: words for path in templates if (words := bare_words(path.read_text(encoding="utf-8")))}
    assert found == {}
