import io
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import select

from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.formats.season_folder import read_season, write_season
from interclub.rules.league.draw import annealing
from interclub.rules.league.draw.layout import occupants
from interclub.services.actor import SYSTEM
from interclub.services.draw import grids, running
from interclub.services.draw.publishing import publish
from interclub.services.draw.swapping import swap
from interclub.services.seasons import import_season, stored_season, verify
from interclub.store.database import db
from interclub.store.draw import draw_of
from interclub.store.seasons import Stage, TeamRow, any_season_named, club_names
from tests.league import actor, mail_to, prepare
from tests.pages import soup, text_of

NAME = "2027-28"
SAMPLE = (Path(__file__).parent / "sample-grid.csv").read_bytes()
PAGE = f"/desk/season/{NAME}/draw"


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr(annealing, "STEPS_PER_TEAM", 200)


def draw():
    return draw_of(any_season_named(NAME))


def make(seed=1):
    running.work(running.start(SYSTEM, NAME, seed=seed))


def use(grid):
    grids.accept(SYSTEM, NAME, grids.upload(SYSTEM, NAME, grid, "grid.csv"))


def test_publishing_starts_the_season_with_the_same_teams_and_tells_the_clubs_once(league):
    season = prepare(with_teams=True)
    ids = set(db.session.scalars(select(TeamRow.id)))
    make()
    shown, layout = draw().revision, draw().layout
    publish(actor("rtn"), NAME, shown)
    publish(actor("rtn"), NAME, shown)
    stored = stored_season(NAME)
    assert season.stage is Stage.RUNNING
    assert set(db.session.scalars(select(TeamRow.id))) == ids
    assert {(team.series, team.pairing_number): name for name, team in stored.teams.items()} == occupants(layout)
    assert [match.timed for match in stored.matches] == [True] * 12
    assert stored.series["4A"].dates == season.plan.dates[:3]
    assert {"Aster 2", "Aster 3"} in [set(match.teams) for match in stored.matches if match.round == 1]
    [mail] = mail_to("aster-club")
    assert "Aster 3 plays in series 4A" in mail.body
    assert "Birch" not in mail.body
    assert verify() == []
    with pytest.raises(UserError, match="published already"):
        make()


def test_only_the_rtn_publishes_and_only_the_draw_that_was_shown(league):
    season = prepare(with_teams=True)
    with pytest.raises(UserError, match="no draw"):
        publish(SYSTEM, NAME, 0)
    make()
    shown = draw().revision
    with pytest.raises(ForbiddenError):
        publish(actor("aster-club"), NAME, shown)
    swap(SYSTEM, NAME, shown, ("1A", 1), ("1A", 2))
    with pytest.raises(ConflictError):
        publish(SYSTEM, NAME, shown)
    assert season.stage is Stage.DRAW


def test_a_run_that_died_can_be_started_again_and_cannot_overwrite_its_successor(league, at):
    prepare(with_teams=True)
    stalled = running.start(SYSTEM, NAME, seed=1)
    assert running.start(SYSTEM, NAME, seed=2) is None
    at("2026-09-25T20:01")
    make(seed=3)
    running.work(stalled)
    assert (draw().seed, draw().percent) == (3, None)


def test_a_division_needs_a_date_for_each_round(league):
    season = prepare(with_teams=True)
    season.plan = replace(season.plan, own_dates={4: season.plan.dates[:2]})
    db.session.commit()
    with pytest.raises(UserError, match="Division 4 needs 3 round dates, and has 2"):
        make()


def test_a_grid_creates_clubs_and_teams_and_the_season_survives_export(league, tmp_path):
    season = prepare()
    shown = grids.upload(SYSTEM, NAME, SAMPLE, "grid.csv")
    assert (season.stage, 208 in club_names(season)) == (Stage.ENTRIES, False)
    grids.accept(SYSTEM, NAME, shown)
    assert (season.stage, club_names(season)[208]) == (Stage.DRAW, "Elm 1200")
    swap(SYSTEM, NAME, draw().revision, ("4A", 1), ("4B", 2))
    for one, other, cause in (
        (("4A", 2), ("1A", 1), "same division"),
        (("4A", 1), ("4A", 3), "two different teams"),
        (("4B", 9), ("4A", 3), "same division"),
    ):
        with pytest.raises(UserError, match=cause):
            swap(SYSTEM, NAME, draw().revision, one, other)
    publish(SYSTEM, NAME, draw().revision)
    stored = stored_season(NAME)
    assert (stored.teams["Aster 2"].series, len(stored.matches)) == ("4B", 6 + 1 + 6)
    write_season(stored, tmp_path / "out")
    import_season(SYSTEM, replace(read_season(tmp_path / "out"), name="copy"))
    again = stored_season("copy")
    assert (again.series, again.teams, again.matches) == (stored.series, stored.teams, stored.matches)


def test_each_difference_between_a_grid_and_the_entered_teams_is_named(league):
    prepare(with_teams=True)
    first = b",Division 1\n1,101 SK Aster 1\n2,102 Birch 1\n3,103 Cedar 1\n"
    fourth = b",Division 4A\n1,101 Aster 2\n2,102 Birch 2\n3,102 Birch 3\n"
    with pytest.raises(UserError) as refusal:
        use(first + b"4,105 Fir 1\n" + fourth + b"4,104 Dune 1\n")
    assert str(refusal.value) == (
        "Aster 3 (club 101) was entered, but is not in the grid. "
        "Dune 1 was entered in division 1; the grid has it in 4. "
        "Fir 1 (club 105) is in the grid, but was not entered."
    )
    use(first + b"4,104 Dune 1\n" + fourth + b"4,101 Aster 3\n")
    assert draw().layout[0].teams == ["Aster 1", "Birch 1", "Cedar 1", "Dune 1"]


def test_the_rtn_draws_swaps_and_publishes_in_the_pages(app, browser):
    with app.app_context():
        prepare(with_teams=True)
        running.start(SYSTEM, NAME)
        draw().heard_at = None
        db.session.commit()
    rtn = browser("rtn")
    assert "Start it again" in text_of(rtn.page(PAGE))
    rtn.submit(PAGE, {"seed": "5"}, form="#start")
    for thread in threading.enumerate():
        if thread.name == "draw":
            thread.join()
    stale = rtn.page(PAGE)
    assert "Drawn with seed 5" in text_of(stale)
    assert "8 teams have no coordinates" in text_of(stale)
    swapped = rtn.submit(f"{PAGE}/divisions/4", {"one": "4A-1", "other": "4A-2"}, form="#swap")
    assert "2 not met" in text_of(swapped)
    assert "The draw has changed" in text_of(rtn.submit(PAGE, form="#publish form", page=stale))
    assert "The fixtures are published" in text_of(rtn.submit(PAGE, form="#publish form"))
    assert "Places swapped" in text_of(rtn.page(PAGE))


def test_a_grid_is_previewed_in_the_pages_and_a_run_shows_its_progress(app, browser):
    with app.app_context():
        prepare()
    rtn = browser("rtn")
    refused = rtn.submit(f"{PAGE}/grid", {"file": (io.BytesIO(b"1,101 Aster 1"), "mine.csv")}, form="#upload")
    assert "mine.csv, line 1" in text_of(refused)
    preview = soup(rtn.submit(f"{PAGE}/grid", {"file": (io.BytesIO(SAMPLE), "mine.csv")}, form="#upload"))
    assert "creates 10 teams" in text_of(preview)
    assert "Publish the fixtures" in text_of(rtn.submit(PAGE, form="#preview form", page=preview))
    with app.app_context():
        running.start(SYSTEM, NAME)
    assert rtn.page(PAGE).select_one("head meta[http-equiv=refresh]")
