"""An English evening league, from an empty installation, on phones."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from interclub.accounts.queries.invitations import first_admin_link
from interclub.core import clock
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.league.models.matches import MatchRow, matches_where
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.tasks.operations.tick import tick
from interclub.seasons.models import latest_season
from tests.browser.fingers import click, tap
from tests.browser.test_first_season import make_account
from tests.support.belgian import belgian_words, belgian_words_on
from tests.support.mails import link_for

TEAMS = """Ashby A, Tuesday, 7.30pm, Village Hall, ann@example.org
Ashby B, Tuesday, 7.30pm
Bexley Dragons, Thursday, 19:45, The Crown, bob@example.org
Bexley Knights, Monday"""
#: They offer Belgium's rule files among the others.
CATALOGUES = ("/guide/starting-point", "/rule-files/")
#: The addresses on it have their arguments in braces.
API_GUIDE = "/developers"


@pytest.fixture
def app(empty_app, at):
    at("2026-08-10T12:00")
    return empty_app


def words_on(address, html):
    words = set() if address.endswith(CATALOGUES) else belgian_words_on(html)
    return {word for word in words if not (address.endswith(API_GUIDE) and word.startswith("{"))}


class Reader:
    """Notes what is wrong with each page that it is shown."""

    def __init__(self):
        self.found = {}

    def look(self, page):
        words = words_on(page.url, page.content())
        if not page.evaluate("document.documentElement.scrollWidth <= innerWidth"):
            words.add("too wide")
        if words:
            self.found[page.url] = words

    def click(self, page, name, within=None):
        self.look(page)
        click(page, name, within)
        page.wait_for_load_state()
        self.look(page)

    def follow_links(self, page, start):
        """One page of each kind that the links lead to, and theirs."""
        waiting, kinds = [start], set()
        while waiting:
            path = waiting.pop()
            if (kind := re.sub(r"\d+|\?.*|(?<=/rules/).*", "", path)) in kinds or path.startswith(
                ("/language", "/api")
            ):
                continue
            kinds.add(kind)
            response = page.request.get(path)
            if not response.ok:
                self.found[path] = {response.status}
            elif response.headers["content-type"].startswith("text/html"):
                if words := words_on(path, response.text()):
                    self.found[path] = words
                waiting += re.findall(r'<a [^>]*href="(/[^"#.]*)["#]', response.text().replace("&amp;", "&"))


def set_up(page, reader):
    page.get_by_label("Name of the league").fill("Vale & District League")
    page.get_by_label("Time zone").select_option("Europe/London")
    reader.click(page, "Continue")
    page.get_by_label("An English evening league").check()
    reader.click(page, "Continue")
    page.get_by_label("Paste or type the teams").fill(TEAMS)
    reader.click(page, "Add these teams")
    reader.click(page, "Edit Bexley Dragons")
    page.get_by_label("Club", exact=True).fill("Bexley")
    reader.click(page, "Save")
    expect(page.locator("#clubs")).to_contain_text("4 teams · 2 clubs")
    reader.click(page, "Continue")
    page.get_by_label("Boards", exact=True).fill("2")
    reader.click(page, "Continue")
    page.get_by_label("First day").fill("2026-09-14")
    page.get_by_label("Last day").fill("2027-04-30")
    reader.click(page, "Create season")
    reader.click(page, "Generate on home nights")
    page.get_by_label("Closed dates").fill("2026-12-19 to 2027-01-03")
    page.get_by_label("Seed").fill("1")
    reader.click(page, "Generate the fixtures")
    reader.click(page, "Publish the fixtures")
    reader.click(page, "Invite the captains")
    reader.click(page, "Send the invitations and finish")
    expect(page.get_by_text("2 captains are invited.")).to_be_visible()


def agree(home, away, reader, start):
    reader.click(home, "Propose a change")
    home.get_by_label("Start").fill(start)
    reader.click(home, "Send the proposal")
    away.goto("/me/")
    reader.look(away)
    away.get_by_role("button", name="Agree").click()
    expect(away.get_by_text("The match is moved")).to_be_visible()
    reader.look(away)


@pytest.mark.slow
def test_from_an_empty_installation_to_a_result_a_postponement_and_a_cup_tie_without_a_belgian_word(app, phone, at):
    reader, secretary, ann, bob = Reader(), phone(), phone(), phone()
    reader.look(secretary)
    with app.app_context():
        make_account(secretary, first_admin_link(), "secretary@example.org")
    set_up(secretary, reader)
    for page, name in ((ann, "ann"), (bob, "bob")):
        make_account(page, link_for(app, name))

    with app.app_context():
        season = latest_season()
        own = matches_where(MatchRow.season_id == season.id)
        match = min((m for m in own if (m.home.name, m.away.name) == ("Ashby A", "Bexley Dragons")), key=lambda m: m.id)
        name, match_id, later = season.name, match.id, season.rulebook.day_of(match.starts_at) + timedelta(days=3)
        assert f"{match.starts_at.astimezone(season.rulebook.timezone):%A %H:%M}" == "Tuesday 19:30"
    ann.goto(f"/matches/{match_id}")
    reader.click(ann, "Another time or place")
    agree(ann, bob, reader, f"{later}T19:30")

    reader.click(secretary, "Cups and other competitions")
    reader.click(secretary, "Add a cup")
    for team in ("Ashby B", "Bexley Knights"):
        secretary.get_by_label(team, exact=True).uncheck()
    secretary.get_by_label("Last day of each round").fill("2026-11-30")
    reader.click(secretary, "Draw the cup and tell the clubs")
    ann.goto("/me/")
    reader.click(ann, "Agree a date", within="To be played by")
    agree(ann, bob, reader, "2026-08-21T19:30")
    at("2026-08-21T23:45")
    bob.goto(bob.url.removesuffix("/calendar"))
    reader.click(bob, "Enter only the score")
    bob.get_by_label("Ashby A").select_option("1")
    bob.get_by_label("Bexley Dragons").select_option("3")
    reader.click(bob, "Send the score")
    public = phone()
    reader.click(public, "Bracket")
    expect(public.get_by_role("main")).to_contain_text("Bexley Dragons wins the cup.")

    at(f"{later}T23:45")
    ann = phone("ann")
    ann.goto(f"/matches/{match_id}")
    reader.click(ann, "Enter the card")
    for board, result, players in ((1, "1–0", ("Ann Ash 1850", "Bob Birch 1800")), (2, "½–½", ("Cy Oak", "Di Elm"))):
        group = ann.get_by_role("group", name=f"Board {board}")
        for team, player in zip(("Ashby A", "Bexley Dragons"), players, strict=True):
            group.get_by_label(f"Played for {team}").fill(player)
        tap(ann, board, result)
    click(ann, "Save the card")
    expect(ann.get_by_text("The card is saved.")).to_be_visible()
    reader.look(ann)
    public.goto(f"/seasons/{name}/series/1A")
    expect(public.locator(".standings tbody tr").first).to_contain_text("1 1 1½", use_inner_text=True)
    reader.look(public)

    with app.app_context():
        assert not tick(clock.now()).failing
        assert verify() == []
        mails = {mail.subject: belgian_words(f"{mail.subject}\n{mail.body}") for mail in db.session.query(Mail)}
    for page in (phone("secretary"), ann):
        reader.follow_links(page, "/start")
    assert len(mails) >= 5
    assert {subject: words for subject, words in mails.items() if words} | reader.found == {}
