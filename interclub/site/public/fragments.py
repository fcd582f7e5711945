"""The parts of public pages that a card changes, while the rest of the page stays. Each is about one series."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from flask import get_template_attribute

from interclub.core.fragments import Fragment, Fragments
from interclub.league import changes
from interclub.seasons.models import SeriesRow, load_series_without_tables
from interclub.site.public.queries import matches, teams
from interclub.site.public.queries.series import series_by_ids


def _made(macro: str, series_id: int, *arguments: Any) -> Fragment:
    text = get_template_attribute("public/fragments.html", macro)(*arguments)
    return Fragment(text, changes.of_series([series_id]))


def _from_the_table(macro: str, team_ids: Sequence[int]) -> Iterator[Fragment]:
    found = teams.standings_of(team_ids)
    return (_made(macro, *found[team_id]) for team_id in team_ids)


def _of_one_season(series_ids: Sequence[int], *, with_tables: bool = True) -> list[SeriesRow]:
    rows = series_by_ids(series_ids, with_tables=with_tables)
    load_series_without_tables(rows[0].season)
    return rows


@Fragments[int]
def places(team_ids: Sequence[int]) -> Iterator[Fragment]:
    return _from_the_table("place", team_ids)


@Fragments[int]
def points(team_ids: Sequence[int]) -> Iterator[Fragment]:
    return _from_the_table("points", team_ids)


@Fragments[int]
def stakes(team_ids: Sequence[int]) -> Iterator[Fragment]:
    return (_made("stakes", team.series_id, team) for team in map(teams.team_row, team_ids))


@Fragments[int]
def leaders(series_ids: Sequence[int]) -> Iterator[Fragment]:
    rows = _of_one_season(series_ids)
    ids, head = teams.team_ids(rows[0].season), get_template_attribute("public/parts.html", "standings_head")(True)
    return (_made("leaders", series.id, series, ids, head) for series in rows)


@Fragments[int]
def scores(series_ids: Sequence[int], day: date) -> Iterator[Fragment]:
    rows = _of_one_season(series_ids, with_tables=False)
    played = matches.by_series_on(rows[0].season, day, series_ids)
    return (_made("scores", series.id, series, played[series.code]) for series in rows)
