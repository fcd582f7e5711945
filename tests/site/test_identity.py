"""The league's name, logo, currency, time zone and words."""

from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest
from flask_babel import force_locale
from PIL import Image

from interclub.accounts.operations.accounts import add_user
from interclub.core.actor import SYSTEM
from interclub.core.files import cells
from interclub.core.language import _, figures, ngettext, wording
from interclub.core.models import identity
from interclub.core.users import Role
from interclub.errors import ForbiddenError, UserError
from interclub.events.queries.presets import load_preset
from interclub.finance.formats import sepa
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.season_setup.queries.proposals import from_rulebook
from interclub.site.identity.operations import change_identity
from tests.support import other_league
from tests.support.belgian import belgian_words_on
from tests.support.league import actor
from tests.support.mails import mails_to
from tests.support.pages import client_of, text_of

pytestmark = pytest.mark.slow

PAGE = "/league-settings"
RULES = "/seasons/2026-27/rules"
ODD = "B&H <i>100%</i> {division} %(a)s"


def picture(kind="JPEG", size=(2000, 1000)):
    Image.new("RGB", size, "red").save(content := BytesIO(), kind)
    return content.getvalue()


def test_a_belgian_league_has_nothing_to_set(browser):
    text = text_of(browser().page(RULES))
    assert [word for word in ("the RTN", "€", "art. 33", "series", "national chess") if word not in text] == []
    assert "de VNT" in text_of(browser().page(f"{RULES}?lang=nl"))


def test_the_administrator_changes_the_words_and_can_take_them_back(browser):
    admin = browser("admin")
    typed = {"name": "Sussex League", "currency": "GBP", "en_director": "the controller", "fr_director": "directrice"}
    typed |= {"fr_feminine": "y", "en_series": "pool", "en_series_plural": "pools"}
    assert "Sussex League" in text_of(admin.submit(PAGE, typed))
    text = text_of(browser().page(RULES))
    assert [word for word in ("the controller", "£305.00", "Teams in a pool", "Sussex") if word not in text] == []
    assert [word for word in ("RTN", "€", "the the", "national chess") if word in text] == []
    assert browser().get("/app.webmanifest").json["name"] == "Sussex League"
    assert "la directrice" in text_of(browser().page(f"{RULES}?lang=fr"))
    assert browser().get("/api/v1/seasons/2026-27").json["currency"] == "GBP"
    assert "der RTN" in text_of(browser().page(f"{RULES}?lang=de"))
    admin.submit(PAGE, dict.fromkeys(typed, ""))
    assert "the RTN" in text_of(browser().page(RULES))


def test_what_the_league_types_stays_text(app, browser):
    with app.app_context():
        change_identity(SYSTEM, name=ODD, words={"en": {"director": ODD}})
        assert _("The {director}") == f"The {ODD}"
        assert _("%(who)s, the {director}", who="{league}") == f"{{league}}, the {ODD}"
        assert ngettext("%(num)s {director}", "%(num)s {director}s", 1) == f"1 {ODD}"
        add_user(SYSTEM, "new@example.org", Role.RTN)
    for url in (RULES, "/login"):
        page = browser().page(url)
        assert (f"the {ODD}" in text_of(page.main), text_of(page.select_one(".brand")), page.i) == (True, ODD, None)
    assert mails_to(app, "new")[-1].subject == f"Your invitation to {ODD}"


def test_a_logo_is_made_small_shown_printed_and_removed(browser, printed_as_text):
    admin = browser("admin")
    admin.submit(PAGE, {"logo": (BytesIO(picture()), "logo.jpg")})
    admin.submit(PAGE, {"name": "Sussex League"})
    address = browser().page("/").select_one(".brand img")["src"]
    stored = Image.open(BytesIO(browser().get(address).data))
    assert (stored.format, stored.size) == ("PNG", (384, 192))
    printed = browser().get("/seasons/2026-27/rounds/1/bulletin.pdf").text
    assert ("data:image/png;base64," in printed, "Sussex League" in printed) == (True, True)
    admin.submit(PAGE, {"no_logo": "y"})
    assert browser().get(address).status_code == 404


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"logo": b"<svg/>"}, "must be a PNG"),
        ({"logo": picture("PNG", (300, 300))[:30]}, "must be a PNG"),
        ({"currency": "BEF"}, "Choose a currency"),
        ({"timezone": "London"}, "Choose a time zone"),
        ({"words": {"en": {"series": "pool"}}}, "singular and the plural"),
        ({"words": {"en": {"director": "x" * 41}}}, "40 characters"),
        ({"seen": "stale"}, "Somebody else"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_change_stores_nothing(league, change, cause):
    with pytest.raises(UserError, match=cause):
        change_identity(actor("admin"), name="Sussex League", **change)
    assert identity().name == ""


def test_only_an_administrator_changes_them(league):
    with pytest.raises(ForbiddenError):
        change_identity(actor("rtn"), name="Mine")


def test_amounts_are_read_and_paid_only_in_the_leagues_currency(league):
    change_identity(SYSTEM, currency="GBP")
    assert [cells.cents(text) for text in ("£12.50", "12,50 gbp", figures.euros(1250))] == [1250] * 3
    with pytest.raises(ValueError, match="must be an amount"):
        cells.cents("€12.50")
    with pytest.raises(UserError, match="cannot pay British pounds"):
        sepa.transfer_file(None, "GEBABEBB", date(2026, 10, 1), [])
    with force_locale("fr"):
        assert _("Amount in {currency}") == "Montant en livres sterling"


def test_new_seasons_and_events_take_the_leagues_time_zone(league):
    assert load_preset("swiss").timezone.key == "Europe/Brussels"
    change_identity(SYSTEM, timezone="Europe/London")
    assert from_rulebook("plain", date(2027, 9, 6)).pinned.rulebook.timezone.key == "Europe/London"
    assert load_preset("swiss").timezone.key == "Europe/London"


def test_a_competition_beside_a_belgian_one_keeps_the_words_but_not_the_articles(app):
    with app.app_context():
        other = other_league.other_season()
        import_season(SYSTEM, replace(other, name="cup"))
    for name, article in (("cup", ""), ("2026-27", " (art. 7)")):
        with app.test_request_context(f"/seasons/{name}/rules"):
            assert _("The {director} ({art:transfers})") == f"The RTN{article}"


@pytest.mark.parametrize("language", ["en", "fr", "nl", "de"])
def test_another_league_meets_nothing_belgian(empty_app, at, language):
    other_league.install(empty_app, {"timezone": "Europe/London"})
    with empty_app.app_context():
        assert (wording.current().federation, load_preset("swiss").honours.nationality) == ("", "")
    for name, url in ((None, "/"), (None, RULES), (None, "/login"), ("admin", PAGE), ("admin", "/users/")):
        assert belgian_words_on(client_of(empty_app, name).page(f"{url}?lang={language}")) == set(), url
