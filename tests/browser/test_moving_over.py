import pytest
from playwright.sync_api import expect

from interclub.accounts.queries.invitations import first_admin_link
from tests.browser.fingers import click, tap
from tests.browser.test_first_season import make_account
from tests.support.league import titulars
from tests.support.source import Source, served


@pytest.fixture
def app(empty_app, at):
    at("2026-09-28T09:00")
    return empty_app


@pytest.fixture
def source():
    with served(Source()) as source:
        source.open_rounds = 1
        source.play("Aster 1", "11==1010")[0]["overruled"] = "0-1 FF"
        source.play("Aster 2", "1-=0", home=["10101", "0", "10111", "10112"])
        yield source


@pytest.mark.slow
def test_from_an_empty_install_through_two_pulls_and_the_takeover_to_the_next_card(app, phone, source, at):
    rtn, club, public = phone(), phone(), phone()
    with app.app_context():
        make_account(rtn, first_admin_link(), "first@example.org")
    rtn.get_by_label("Name of the league").fill("Interclubs")
    rtn.get_by_label("Time zone").select_option("Europe/Brussels")
    click(rtn, "Continue")
    rtn.get_by_label("Belgium's national league, 2026").check()
    click(rtn, "Continue")
    click(rtn, "Moving over")
    rtn.get_by_label("Address of the present system").fill(source.address)
    rtn.get_by_label("Rulebook").select_option("frbe-2016")
    click(rtn, "Pull")
    rtn.get_by_role("heading", name="Rehearsal of 2026-27").wait_for()
    click(rtn.locator("#found"), "Review")
    expect(rtn.get_by_role("article").filter(has_text="Titular in another team")).to_contain_text("Aster: €12.50")
    public.reload()
    expect(public.get_by_text("Unofficial: season 2026-27 is a rehearsal")).to_be_visible()

    source.play("Cedar 1", "1111000=")
    source.play("Aster 3", "0001")
    click(rtn, "Moving over")
    click(rtn, "Pull again")
    rtn.get_by_text("Round 1, Cedar 1 – Dune 1: new card").wait_for()

    click(rtn, "Take over")
    rtn.get_by_label("Round 2").fill("2026-10-18")
    rtn.get_by_text("Type them").click()
    rtn.get_by_label("101 Aster").fill("42,50")
    sheet = {"name": "managers.csv", "mimeType": "text/csv", "buffer": b"club;email\n101;manager@example.org\n"}
    rtn.get_by_label("Sheet of managers").set_input_files(sheet)
    click(rtn, "Preview")
    rtn.get_by_text("1 manager is invited").wait_for()
    click(rtn, "Take over")
    rtn.get_by_text("This season was taken over").wait_for()
    click(rtn, "Read them in the outbox")
    rtn.get_by_role("listitem").filter(has_text="manager@example.org").get_by_role("link").click()
    make_account(club, next(word for word in rtn.locator("pre").inner_text().split() if "/invitation/" in word))
    click(club, "Money")
    expect(club.get_by_role("main")).to_contain_text("€42.50")

    at("2026-10-18T19:00")
    click(club, "My club")
    click(club, "Enter the card", within="Aster 3")
    for board, (home, away) in enumerate(zip(titulars("Aster 2"), titulars("Aster 3"), strict=True), 1):
        seats = club.get_by_role("group", name=f"Board {board}").get_by_role("combobox")
        seats.nth(0).select_option(home)
        seats.nth(1).select_option(away)
        tap(club, board, "1–0")
    click(club, "Save and confirm")
    expect(club.get_by_text("Aster 2 signed")).to_be_visible()
    public.reload()
    expect(public.get_by_text("Unofficial")).to_have_count(0)
