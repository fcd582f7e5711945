from dataclasses import replace

from flask import render_template_string

from interclub.core.clock import now
from interclub.core.database import db
from interclub.league.forecasts.labels import chance_text
from interclub.league.forecasts.queries import current, stakes_of
from interclub.league.models.listed import file_lists
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import LineupRow
from interclub.league.models.tasks import Job
from interclub.league.rulings.operations import measures, rulings
from interclub.league.tasks.operations import forecasts
from interclub.league.tasks.operations.tick import tick
from interclub.rules.common.results import Side
from interclub.rules.league.ruling import Ruling, RulingKind
from tests.league.test_other_rules import HALVES, adopt
from tests.support.league import ASTER, actor, enter, match_of

SUNDAY = "2026-09-27T19:00"


def shown(app, macro="of_series(team.series)"):
    with app.test_request_context():
        source = '{% import "forecasts/parts.html" as stakes %}{{ stakes.MACRO }}'.replace("MACRO", macro)
        return render_template_string(source, team=match_of("Aster 1").home)


def test_a_result_hides_the_figures_of_its_series_until_the_tick_has_redone_that_one(league, at):
    at(SUNDAY)
    assert tick(now()).done[Job.STAKES] == 2
    before = stakes_of(match_of("Aster 1").series)
    series = enter("Aster 1", "11111111").series
    assert stakes_of(series) is None
    assert "being recomputed" in shown(league)
    assert "%" not in shown(league, "of_team(team)")
    assert tick(now()).done[Job.STAKES] == 1
    assert stakes_of(series)[0].title.chance > before[0].title.chance
    assert shown(league).count("<polyline") == 4
    assert "%" in shown(league, "of_team(team)")


def test_neither_a_lineup_nor_a_partly_entered_card_is_an_input(league, at):
    at(SUNDAY)
    match = match_of("Aster 2")
    forecasts.refresh(match.season, now())
    db.session.add(LineupRow(match_id=match.id, at=now(), side=Side.HOME, revision=1, players=(None,) * 4))
    db.session.commit()
    enter("Aster 1", "11111...")
    assert forecasts.refresh(match.season, now()) == 0


def test_a_titulars_new_rating_is_an_input(league, at):
    at(SUNDAY)
    season = match_of("Aster 1").season
    forecasts.refresh(season, now())
    best, *rest = current_lists(season.id)[ASTER]
    file_lists(season.id, {ASTER: (replace(best, adjusted_rating=2700), *rest)}, now())
    db.session.commit()
    assert (forecasts.refresh(season, now()), forecasts.refresh(season, now())) == (len(season.series), 0)


def test_the_chart_follows_a_lot_that_parts_teams_only_in_an_earlier_round(league, at):
    def after_round_one():
        tick(now())
        ranks = dict(current(match.series).positions.ranks)
        return ranks["Aster 1"][0], ranks["Cedar 1"][0]

    adopt(HALVES | {"tables": {"tie_breaks": ["board-points", "lot"]}})
    at("2026-10-11T19:00")
    enter("Aster 1", "11111111")
    match = enter("Cedar 1", "11111111")
    enter("Aster 1", "11111111", 2)
    assert after_round_one() == (1, 1)
    table, lot = match.series.standings, Ruling(0, RulingKind.LOT, now(), 1, "Cedar 1", "Drawn.")
    measures.take(actor("rtn"), match.id, lot)
    assert (after_round_one(), match.series.standings) == ((2, 1), table)
    rulings.reverse(actor("rtn"), match.season, 1, "Drawn too soon.")
    assert after_round_one() == (1, 1)


def test_only_the_series_of_a_result_is_read_again(league, at, monkeypatch):
    at(SUNDAY)
    forecasts.refresh(match_of("Aster 1").season, now())
    match, read, fixtures = enter("Aster 1", "11111111"), [], forecasts._fixtures
    monkeypatch.setattr(forecasts, "_fixtures", lambda series, names: read.append(series) or fixtures(series, names))
    assert (forecasts.refresh(match.season, now()), read) == (1, [match.series])


def while_working(monkeypatch, meanwhile):
    work_out = forecasts._work_out

    def interrupted(*arguments):
        monkeypatch.setattr(forecasts, "_work_out", work_out)
        meanwhile()
        return work_out(*arguments)

    monkeypatch.setattr(forecasts, "_work_out", interrupted)


def test_what_a_result_overtakes_is_not_stored(league, at, monkeypatch):
    at(SUNDAY)
    match = match_of("Aster 1")
    while_working(monkeypatch, lambda: enter("Aster 1", "11111111"))
    assert forecasts.refresh(match.season, now()) == 1
    assert stakes_of(match.series) is None


def test_an_archived_season_has_the_chart_only(league, at):
    at(SUNDAY)
    match = enter("Aster 1", "11111111")
    match.season.archived = True
    db.session.commit()
    forecasts.refresh(match.season, now())
    assert stakes_of(match.series) == ()
    assert "<svg" in shown(league)
    assert "at stake" not in shown(league)


def test_no_chance_reads_as_0_or_100_percent(league):
    assert [chance_text(chance) for chance in (0.0002, 0.01, 0.5, 0.9951)] == ["<1%", "1%", "50%", ">99%"]


def test_of_two_workers_at_once_one_stores(league, monkeypatch):
    season, other = match_of("Aster 1").season, []
    while_working(monkeypatch, lambda: other.append(forecasts.refresh(season, now())))
    assert (forecasts.refresh(season, now()), other) == (0, [2])
