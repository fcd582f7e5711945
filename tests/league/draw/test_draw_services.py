import io
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import select

from interclub.core import tasks
from interclub.core.actor import SYSTEM
from interclub.core.confirmation import fingerprint
from interclub.core.database import db
from interclub.core.models import TaskRow
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.league.draw import operations, queries
from interclub.league.draw.models import draw_of
from interclub.league.draw.operations import publish, swap
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.rules.league.draw import annealing
from interclub.rules.league.draw.layout import occupants
from interclub.seasons.models import Stage, TeamRow, any_season_named, club_names
from tests.support.league import actor, mail_to, prepare
from tests.support.pages import soup, text_of

NAME = "2027-28"
SAMPLE = (Path(__file__).parent / "sample-grid.csv").read_bytes()
PAGE = f"/desk/season/{NAME}/draw"


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr(annealing, "STEPS_PER_TEAM", 200)


def draw():
    return draw_of(any_season_named(NAME))


def make(seed=1):
    operations.work(operations.start(SYSTEM, NAME, seed=seed))


def use(grid):
    operations.upload(SYSTEM, NAME, grid, "grid.csv")
    operations.accept(SYSTEM, NAME)


def terms(season):
    return fingerprint(queries.terms(season, draw()))


def test_publishing_starts_the_season_with_the_same_teams_and_tells_the_clubs_once(league):
    season = prepare(with_teams=True)
    ids = set(db.session.scalars(select(TeamRow.id)))
    make()
    shown, layout = terms(season), draw().layout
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
        publish(SYSTEM, NAME)
    make()
    shown = terms(season)
    with pytest.raises(ForbiddenError):
        publish(actor("aster-club"), NAME, shown)
    swap(SYSTEM, NAME, ("1A", 1), ("1A", 2))
    with pytest.raises(ConflictError):
        publish(SYSTEM, NAME, shown)
    assert season.stage is Stage.DRAW


def test_fixtures_are_not_published_on_dates_that_changed_after_the_page_was_opened(app, browser):
    with app.app_context():
        prepare(with_teams=True)
        make()
    rtn, url = browser("rtn"), f"/desk/season/{NAME}/draw"
    assert "changed places" in text_of(rtn.submit(f"{url}/divisions/1", {"one": "1A-1", "other": "1A-2"}))
    page = rtn.page(url)
    rtn.submit(f"/desk/season/{NAME}/dates", {"round_1": "2027-09-19"})
    refused = rtn.submit(url, form="#publish form", page=page)
    assert "changed after you opened the page" in text_of(refused)
    assert "The fixtures are published" in text_of(rtn.submit(url, form="#publish form", page=soup(refused)))


def test_a_run_that_died_can_be_started_again_and_cannot_overwrite_its_successor(league, at):
    prepare(with_teams=True)
    stalled = operations.start(SYSTEM, NAME, seed=1)
    assert operations.start(SYSTEM, NAME, seed=2) is None
    at("2026-09-25T20:01")
    make(seed=3)
    with pytest.raises(tasks.TaskCancelledError):
        operations.work(stalled)
    assert (draw().seed, db.session.get(TaskRow, draw().subject)) == (3, None)


def test_a_division_needs_a_date_for_each_round(league):
    season = prepare(with_teams=True)
    season.plan = replace(season.plan, own_dates={4: season.plan.dates[:2]})
    db.session.commit()
    with pytest.raises(UserError, match="Division 4 needs 3 round dates, and has 2"):
        make()


def test_a_grid_creates_clubs_and_teams_and_the_season_survives_export(league, tmp_path):
    season = prepare()
    operations.upload(SYSTEM, NAME, SAMPLE, "grid.csv")
    assert (season.stage, 208 in club_names(season)) == (Stage.ENTRIES, False)
    operations.accept(SYSTEM, NAME)
    assert (season.stage, club_names(season)[208]) == (Stage.DRAW, "Elm 1200")
    swap(SYSTEM, NAME, ("4A", 1), ("4B", 2))
    for one, other, cause in (
        (("4A", 2), ("1A", 1), "same division"),
        (("4A", 1), ("4A", 3), "two different teams"),
        (("4B", 9), ("4A", 3), "same division"),
    ):
        with pytest.raises(UserError, match=cause):
            swap(SYSTEM, NAME, one, other)
    publish(SYSTEM, NAME)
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


def test_the_rtn_draws_swaps_and_publishes_in_the_pages(app, browser, at):
    with app.app_context():
        prepare(with_teams=True)
        operations.start(SYSTEM, NAME)
    at("2026-09-25T20:01")
    rtn = browser("rtn")
    assert "Start it again" in text_of(rtn.page(PAGE))
    rtn.submit(PAGE, {"seed": "5"}, form="#start")
    for thread in threading.enumerate():
        if thread.name.startswith("draw:"):
            thread.join()
    stale = rtn.page(PAGE)
    assert "Drawn with seed 5" in text_of(stale)
    assert "8 teams have no coordinates" in text_of(stale)
    swapped = rtn.submit(f"{PAGE}/divisions/4", {"one": "4A-1", "other": "4A-2"}, form="#swap")
    assert "2 not met" in text_of(swapped)
    assert "changed after you opened" in text_of(rtn.submit(PAGE, form="#publish form", page=stale))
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
        operations.start(SYSTEM, NAME)
    waiting = rtn.get(PAGE)
    assert (waiting.headers["Refresh"], soup(waiting).progress["value"]) == (f"2; url={PAGE}", "0")


def test_a_grids_preview_names_the_unread_cells_each_time_it_is_opened(app, browser):
    with app.app_context():
        prepare()
    rtn = browser("rtn")
    rtn.submit(f"{PAGE}/grid", {"file": (io.BytesIO(b"Provisional\n" + SAMPLE), "mine.csv")}, form="#upload")
    assert "Provisional" in rtn.page(f"{PAGE}/grid").select_one("#file-notes").text
    rtn.submit(f"{PAGE}/grid", {"file": (io.BytesIO(SAMPLE), "mine.csv")}, form="#upload")
    assert "Provisional" not in text_of(rtn.page(f"{PAGE}/grid"))
