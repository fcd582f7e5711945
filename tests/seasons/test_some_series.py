from dataclasses import replace
from datetime import timedelta

from interclub.core.database import db
from interclub.seasons.models import SeriesRow, latest_season


def test_a_few_series_tell_what_all_of_them_do(league):
    season = latest_season()
    last = season.series[-1]
    later = (*last.dates[:-1], last.dates[-1] + timedelta(weeks=9))
    for letter, dates in zip("VWXYZ", (last.dates, last.dates, later, last.dates, last.dates), strict=True):
        db.session.add(SeriesRow(season_id=season.id, **_values(replace(last.record, letter=letter, dates=dates))))
    db.session.flush()
    db.session.expire_all()
    every = db.session.query(SeriesRow).filter_by(season_id=season.id).all()
    told = (season.last_day, season.has_rounds, [one.has_siblings for one in every])
    assert len(season.some_series) < len(season.series) == len(season.some_series)
    assert told == (later[-1], True, [one.has_siblings for one in every])
    assert set(told[2]) == {True, False}


def _values(record):
    return {name: getattr(record, name) for name in ("division", "letter", "size", "dates", "legs")}
