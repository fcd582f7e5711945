"""A rulebook may leave an article empty. Nothing is then cited."""

import re

from interclub.core.actor import SYSTEM
from interclub.core.language.articles import cite, citing
from interclub.core.write import writing
from interclub.league.labels.findings import sentence
from interclub.league.models.review import findings_where
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.support.desk import decide
from tests.support.league import enter
from tests.support.pages import text_of


def test_only_articles_that_are_given_are_cited(league):
    assert (cite(""), cite("", "14", "33.c")) == ("", "art. 14, 33.c")
    assert [citing("It is lost.", article) for article in ("", "14")] == ["It is lost.", "It is lost (art. 14)."]


def test_no_page_or_letter_prints_an_empty_article(app, browser, at, printed_as_text):
    at("2026-09-27T19:00")
    with app.app_context():
        with writing(SYSTEM) as write:
            latest_season().overrides = {"articles": {"board-forfeit": "", "hidden-rating": ""}}
            write.housekeeping()
        match = enter("Aster 2", "111-", home=["10109", "10110", "10111", None]).id
        (row,) = findings_where()
        text = sentence(row.record, latest_season().rulebook, {})
        decide(RulingKind.UPHOLD, row.code)
    assert "art." not in text
    rtn = browser("rtn")
    fines, letter = "/seasons/2026-27/fines", "/seasons/2026-27/rulings/1/letter.pdf"
    for url in (f"/matches/{match}", f"/desk/matches/{match}/rule/hidden-rating", fines, letter):
        assert not re.search(r"art\. *([:),]|$|[A-Z])", text_of(rtn.page(url))), url
