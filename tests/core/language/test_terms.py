"""A league's words are fitted into each language's sentences."""

import pytest

from interclub.core.language.terms import fitted
from interclub.core.language.wording import Wording, federation_file, filled, worded_as
from interclub.league.rulebooks import choose_rulebook
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.topics import TOPICS


@pytest.mark.parametrize(
    ("language", "before", "word", "feminine", "text"),
    [
        ("en", "a", "umpire", "", "an umpire"),
        ("en", "An", "controller", "", "A controller"),
        ("en", "a", "RTN", "", "an RTN"),
        ("fr", "du", "directeur", "", "du directeur"),
        ("fr", "du", "directrice", "yes", "de la directrice"),
        ("fr", "Le", "arbitre", "", "L’arbitre"),
        ("fr", "au", "arbitre", "yes", "à l’arbitre"),
        ("nl", "De", "wedstrijdleider", "", "De wedstrijdleider"),
        ("de", "des", "Spielleiter", "", "des Spielleiters"),
        ("de", "des", "RTN", "", "des RTN"),
        ("de", "vom", "Referent", "", "vom Referenten"),
        ("de", "Der", "Referent", "", "Der Referent"),
        ("de", "des", "nationale Turnierleiter (RTN)", "", "des nationalen Turnierleiters (RTN)"),
        ("de", "Vom", "Spielleitung", "yes", "Von der Spielleitung"),
        ("de", "den", "Spielleiterin", "yes", "die Spielleiterin"),
    ],
)
def test_the_word_before_a_title_agrees_with_it(language, before, word, feminine, text):
    assert fitted(before, "director", {"director": word, "feminine": feminine}, language) == text


SENTENCE = "Ask the {director} ({art:eligible-teams,placed-teams}), in {currency}. {Series} {other}"


@pytest.mark.parametrize(
    ("rulebook", "text"),
    [
        ("frbe-2016", "Ask the RTN (art. 32.e, 32.j), in euros. Series {other}"),
        ("plain", "Ask the league director, in euros. Section {other}"),
        ("english-evening", "Ask the league director, in British pounds. Section {other}"),
    ],
)
def test_words_articles_and_currency_come_from_the_rulebook(rulebook, text):
    with worded_as(choose_rulebook(rulebook).rulebook):
        assert filled(SENTENCE, "en") == text


def test_a_rulebooks_own_article_comes_before_its_federations_and_may_be_empty():
    own = {"articles": {"transfers": "8 bis", "debts": ""}}
    wording = Wording(rulebook=PinnedRulebook(choose_rulebook("frbe-2026").text, own).rulebook)
    topics = ("transfers", "debts", "appeals", "hidden-rating")
    assert [wording.article(topic) for topic in topics] == ["8 bis", "", "15", "33.h"]


def test_belgium_has_an_article_for_every_topic():
    assert federation_file("frbe")["articles"].keys() == TOPICS
