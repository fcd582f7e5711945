"""Each reader gets their own language."""

from datetime import date

import pytest
from flask_babel import force_locale

from interclub.accounts.operations import profiles
from interclub.core.language import _, figures
from interclub.core.language.catalogue import LANGUAGES
from interclub.league.matchday.operations import notices
from interclub.rules.common.results import Side
from tests.support.league import ASTER, actor, match_of, user
from tests.support.mails import mails_to
from tests.support.pages import soup, text_of
from tests.support.pdfs import needs_pango, pdf_text

SERIES = "/seasons/2026-27/series/1A"


def language_of(response):
    return soup(response).html["lang"]


def said(app, language, text, **values):
    with app.app_context(), force_locale(language):
        translated = " ".join(_(text, **values).split())
    assert translated != text % values
    return translated


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("fr-BE", "fr"),
        ("nl-BE, en;q=0.8", "nl"),
        ("pl, de;q=0.5, en;q=0.4", "de"),
        ("fr;q=0, es", "en"),
        ("*", "en"),
        (";;,q=", "en"),
    ],
)
def test_pages_follow_the_browser(browser, header, language):
    response = browser().get(SERIES, headers={"Accept-Language": header})
    assert language_of(response) == language
    assert "Accept-Language" in response.vary


def test_a_visitor_chooses_a_language_by_a_link_and_stays_on_the_page(browser):
    visitor = browser()
    link = visitor.page(f"{SERIES}?lang=de&x=1").find("a", string="Français")
    assert visitor.get(link["href"]).location == f"{SERIES}?x=1"
    assert "Classement" in visitor.get(SERIES, headers={"Accept-Language": "nl"}).text
    assert language_of(visitor.get(f"{SERIES}?lang=nl")) == "nl"
    assert language_of(visitor.get(f"{SERIES}?lang=xx")) == "fr"


@pytest.mark.parametrize("target", ["https://example.org/", "//example.org", "/\\example.org"])
def test_choosing_a_language_leads_to_no_other_site(browser, target):
    assert browser().get("/language/fr", query_string={"next": target}).location == "/"


def test_an_account_follows_its_browser_until_it_chooses_and_then_keeps_the_choice_on_every_device(app, browser):
    def log_in_with(language):
        device = browser()
        device.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        shown = language_of(device.log_in("aster-captain"))
        with app.app_context():
            return device, shown, user("aster-captain").language

    device, *languages = log_in_with("nl")
    assert languages == ["nl", "nl"]
    assert language_of(device.submit("/account/", form="main form[action$='/de']")) == "de"
    assert log_in_with("fr")[1:] == ("de", "de")


def test_one_event_is_mailed_to_each_recipient_in_their_language_whatever_the_senders(app):
    with app.app_context():
        profiles.choose_language(actor("birch-captain"), "nl")
        profiles.choose_language(actor("rtn"), "de")
        with force_locale("fr"):
            notices.announce(actor("aster-captain"), match_of("Aster 1").id, Side.HOME, 8)
    bodies = [mails_to(app, name)[-1] for name in ("aster-captain", "birch-captain", "rtn")]
    for mail, word in zip(bodies, ("board 8", "bord 8", "brett 8"), strict=True):
        assert word in " ".join(f"{mail.subject} {mail.body}".lower().split())


def test_an_invitation_is_written_in_the_language_that_the_inviter_names(app, browser):
    values = {"email": "new@example.org", "role": "captain", "club": ASTER, "language": "fr"}
    browser("admin").submit("/users/invite", values)
    assert "Nous vous invitons" in mails_to(app, "new")[-1].body


@pytest.mark.parametrize(
    ("who", "page", "values"),
    [
        ("rtn", "/account/", {"name": ""}),
        ("rtn", "/account/", {"name": "Ann", "phone": "no number"}),
        (None, "/login", {"email": "nobody@example.org", "password": "not the password"}),
    ],
)
def test_form_errors_are_translated_the_libraries_own_too(browser, who, page, values):
    client, errors = browser(who), set()
    for language in LANGUAGES:
        client.get(f"/language/{language}")
        errors.add(
            text_of(
                soup(client.submit(page, values, form="main form:has(.field)")).select_one(
                    ".problem, .note.bad, .note.error"
                )
            )
        )
    assert len(errors) == len(LANGUAGES), errors


@pytest.mark.parametrize(
    ("language", "day", "amount"),
    [
        ("en", "Sun 27 Sept 2026", "€1,234.50"),
        ("fr", "dim. 27 sept. 2026", "1 234,50 €"),
        ("nl", "zo 27 sep 2026", "€ 1.234,50"),
        ("de", "So. 27. Sept. 2026", "1.234,50 €"),
    ],
)
def test_dates_and_amounts_are_written_the_local_way(league, language, day, amount):
    with force_locale(language):
        written = figures.day(date(2026, 9, 27)), figures.euros(123450)
    assert tuple(" ".join(text.split()) for text in written) == (day, amount)


@needs_pango
def test_a_pdf_is_in_its_readers_language(app, browser):
    with app.app_context():
        sheet = f"/matches/{match_of('Aster 1').id}/sheet.pdf"
    printed = pdf_text(browser("aster-captain").get(sheet, headers={"Accept-Language": "nl"}))
    assert said(app, "nl", "Round %(number)s", number=1) in printed
    assert "Round" not in printed
