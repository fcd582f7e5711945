import pytest
from playwright.sync_api import expect

from interclub.accounts.queries.invitations import first_admin_link
from tests.browser.fingers import click, tap
from tests.support.league import PASSWORD

CLUBS = {601: "Alder", 602: "Beech"}
MEMBERS = "IdNumber;Name;Club;Elo\n" + "".join(
    f"{club * 10 + place};{name}{place}, Zoë;{club};{1800 - 30 * place}\n"
    for club, name in CLUBS.items()
    for place in range(5)
)


@pytest.fixture
def app(empty_app, at):
    at("2026-07-10T12:00")
    return empty_app


def make_account(page, address, email=None):
    page.goto(address.removeprefix("http://localhost"))
    if email:
        page.get_by_label("Email address").fill(email)
    page.get_by_label("Name", exact=True).fill("A volunteer")
    for field in page.get_by_label("password").all():
        field.fill(PASSWORD)
    click(page, "Make my account")


def step(page, home, title):
    """By way of the checklist."""
    click(page, home)
    page.get_by_role("link", name="Season", exact=True).click()
    click(page.locator("#checklist"), title)


@pytest.mark.slow
def test_from_an_empty_database_to_published_fixtures_and_a_first_result(app, phone, at):
    rtn, club = phone(), phone()
    with app.app_context():
        make_account(rtn, first_admin_link(), "first@example.org")
    rtn.get_by_label("Name of the league").fill("Interclubs")
    rtn.get_by_label("Time zone").select_option("Europe/Brussels")
    click(rtn, "Continue")
    rtn.get_by_label("Belgium's national league, 2016").check()
    click(rtn, "Continue")
    click(rtn, "New season")
    rtn.get_by_label("First round").fill("2026-09-27")
    click(rtn, "Propose dates")
    rtn.get_by_label("Entries open").fill("2026-07-10")
    rtn.get_by_label("Strength lists open").fill("2026-08-04")
    rtn.get_by_label("Last day for entries").fill("2026-07-31")
    click(rtn, "Create season")

    step(rtn, "Desk", "Clubs and members")
    click(rtn, "Import the member list")
    rtn.get_by_label("File").set_input_files(
        {"name": "m.csv", "mimeType": "text/csv", "buffer": MEMBERS.encode("cp1252")}
    )
    click(rtn, "Preview")
    rtn.get_by_role("button", name="Import", exact=True).click()
    step(rtn, "Desk", "Clubs and members")
    click(rtn, "Invite a manager")
    rtn.get_by_label("Email address").fill("manager@example.org")
    rtn.get_by_label("Role").select_option("club")
    click(rtn, "Send the invitation")
    click(rtn, "Read them in the outbox")
    rtn.get_by_role("listitem").filter(has_text="manager@example.org").get_by_role("link").click()
    make_account(club, next(word for word in rtn.locator("pre").inner_text().split() if "/invitation/" in word))

    def for_both_clubs(title, act):
        """Club 601 does it itself; the RTN does it for club 602."""
        step(club, "My club", title)
        act(club)
        click(rtn, "Desk")
        rtn.get_by_role("link", name="Season", exact=True).click()
        item = rtn.locator("#checklist > li", has_text="1 club still owes this").filter(has_text=title[:5]).first
        item.locator("summary").click()
        click(item, "Club 602")
        click(rtn.locator("#checklist"), title)
        act(rtn)

    def enter(page):
        page.get_by_label("New teams in division V").fill("1")
        click(page, "Show the fees")
        expect(page.get_by_text("€30.00").first).to_be_visible()
        click(page, "Confirm the entry")

    for_both_clubs("Enter teams", enter)
    step(rtn, "Desk", "Close the entries")
    rtn.get_by_role("button", name="Close the entries").click()

    at("2026-08-10T12:00")
    for_both_clubs("Strength list", lambda page: click(page, "File the list"))
    step(rtn, "Desk", "Strength lists")
    click(rtn, "Publish the ticked lists")
    step(rtn, "Desk", "The draw")
    click(rtn, "Make the draw")
    click(rtn, "Publish the fixtures")
    expect(rtn.get_by_text("The fixtures are published")).to_be_visible()

    at("2026-09-27T19:00")
    click(rtn, "Tables")
    rtn.locator("a.fixture").first.click()
    click(rtn, "Enter the card")
    for board in range(1, 5):
        for select in rtn.get_by_role("group", name=f"Board {board}").get_by_role("combobox").all():
            select.select_option(index=board)
        tap(rtn, board, "1–0")
    click(rtn, "Save and confirm")
    expect(rtn.get_by_text("The card is saved")).to_be_visible()
    public = phone()
    expect(public.locator("a.fixture").first).to_contain_text("4–0")
    expect(public.locator(".standings tbody tr").first).to_contain_text("1 2 4", use_inner_text=True)
