import pytest
from playwright.sync_api import expect

from interclub.core.database import db
from tests.browser.fingers import click
from tests.support.ended import NAME, add_ended, order_title_match
from tests.support.league import user


@pytest.mark.slow
def test_a_play_off_gets_its_arbiter_who_is_paid_once_the_allowances_are_given(app, phone, at):
    with app.app_context():
        add_ended()
        order_title_match()
        user("arbiter").name = "Ann Aerts"
        db.session.commit()
    rtn, public = phone("rtn"), phone()
    rtn.goto(f"/desk/season?season={NAME}")
    click(rtn, "Play-off", within="Cedar 1 – Aster 1 needs an arbiter")
    rtn.get_by_label("Cedar 1 – Aster 1").select_option(label="Ann Aerts")
    click(rtn, "Save the arbiters")
    expect(rtn.get_by_text("The arbiters are saved")).to_be_visible()
    public.goto(f"/seasons/{NAME}")
    click(public, "Arbiters")
    expect(public.get_by_role("listitem").filter(has_text="Town hall")).to_contain_text("Ann Aerts")

    at("2026-09-26T20:00")
    ann = phone("arbiter")
    click(ann, "File the report")
    ann.get_by_label("Playing conditions").fill("Quiet.")
    ann.get_by_label("Kilometres").fill("40")
    click(ann, "File the report")
    expect(ann.get_by_text("The report is filed")).to_be_visible()

    click(rtn, "Set the allowances")
    rtn.get_by_label("Allowance per day").fill("25")
    rtn.get_by_label("Allowance per kilometre").fill("0,30")
    click(rtn, "Show the effect")
    with rtn.expect_navigation():
        click(rtn, "Confirm the change")
    ann.goto("/me/arbiter")
    expect(ann.get_by_role("listitem").filter(has_text="Total")).to_contain_text("€37.00")
    click(ann, "Grades and norms")
    expect(ann.get_by_text("Trouble-free matches: 1.")).to_be_visible()
