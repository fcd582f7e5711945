"""fixtures.csv: a list of fixtures, in a season folder or as a file of its own."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from interclub.core.files import cells
from interclub.core.files.tables import Row
from interclub.core.language import _
from interclub.league.season_folder.formats import layout
from interclub.league.season_folder.formats.layout import FolderTable, may_be_empty, needed, optional
from interclub.league.season_folder.formats.source import Unique
from interclub.rules.common.deadline import UNDATED
from interclub.rules.common.text import fold
from interclub.rules.league.listing import ListedMatch, eligibility_day, is_possible_score
from interclub.rules.league.match import MatchKind
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.season import Season, Team

MAX_FIXTURES = 20_000
_NO_DATE = re.compile(r"tb[acd]|t\.b\.[acd]\.?|postponed|[-–?]+")
_NO_SCORE = re.compile(r"[-–?]+")
_WEEKDAY_FIRST = re.compile(r"^[^\W\d]{2,10}\.?,? +(?=[0-9]{1,4}[/.-][0-9]{1,2}[/.-])")
_SCORES = ("home_score", "away_score")


def _date(cell: str) -> date | datetime | None:
    """A spreadsheet may hold the time in the same cell, or the weekday before it."""
    if _NO_DATE.fullmatch(fold(cell)):
        return None
    cell = _WEEKDAY_FIRST.sub("", cell)
    try:
        return cells.day(cell)
    except ValueError:
        if ":" not in cell:
            raise
        return cells.moment(cell)


def _score(cell: str) -> int | None:
    return None if _NO_SCORE.fullmatch(cell) else cells.half_points(cell)


FIXTURES = FolderTable(
    "fixtures",
    (
        may_be_empty("date", _date),
        optional("time", cells.clock),
        optional("division", layout.small),
        optional("series", layout.series_letter),
        layout.HOME_TEAM,
        needed("away_team", layout.name_text),
        optional("home_score", _score),
        optional("away_score", _score),
    ),
    (
        optional("round", layout.small),
        optional("match_number", layout.small),
        optional("venue", layout.prose, ""),
        optional("planned_at", cells.moment),
        optional("first_date", cells.day),
    ),
)


def check_rows(rows: Sequence[Row]) -> None:
    """Refuses what is wrong whatever the season."""
    lines = Unique(_("this match"))
    for row in rows[MAX_FIXTURES : MAX_FIXTURES + 1]:
        row.refuse("home_team", _("a list has at most %(most)s matches", most=MAX_FIXTURES))
    for row in (row for row in rows if row.sound):
        if fold(row["home_team"]) == fold(row["away_team"]):
            row.refuse("away_team", _("must be another team than the home team"))
        elif len(empty := [column for column in _SCORES if row[column] is None]) == 1:
            row.refuse(empty[0], _("a score needs both sides"))
        elif row["date"]:
            lines.claim(row, "home_team", tuple(row[column.name] for column in FIXTURES.all_columns))


def read_lines(rows: Sequence[Row], rulebook: Rulebook, find: Callable[[Row, str], Team | None]) -> list[ListedMatch]:
    """Of the rows that are sound. `find` gives the team that a cell names, or refuses the row."""
    check_rows(rows)
    by_series: dict[str, list[tuple[Row, Team, Team]]] = defaultdict(list)
    for row in rows[:MAX_FIXTURES]:
        home, away = find(row, "home_team"), find(row, "away_team")
        if home and away and row.sound and _fits(row, rulebook, home, away):
            by_series[home.series].append((row, home, away))
    for own in by_series.values():
        _check_numbers(own)
    return [_line(row, rulebook, *teams) for own in by_series.values() for row, *teams in own if row.sound]


def _fits(row: Row, rulebook: Rulebook, home: Team, away: Team) -> bool:
    division = rulebook.divisions[home.division]
    for column, expected in (("division", home.division), ("series", home.letter)):
        if row[column] not in (None, expected):
            row.refuse(column, _("%(team)s plays in series %(code)s", team=home.name, code=home.series))
    if away.series != home.series:
        values = {"own": away.series, "team": home.name, "code": home.series}
        row.refuse("away_team", _("plays in series %(own)s, but %(team)s in series %(code)s", **values))
    if row["home_score"] is not None and not is_possible_score(division, (row["home_score"], row["away_score"])):
        row.refuse("home_score", _("this score is not possible on %(boards)s boards", boards=division.boards))
    return row.sound


def _check_numbers(rows: Sequence[tuple[Row, Team, Team]]) -> None:
    has_rounds = any(row["round"] for row, _home, _away in rows)
    rounds, numbers = Unique(_("this team's match of this round")), Unique(_("this number of the series"))
    for row, home, away in rows:
        if not has_rounds:
            if row["match_number"]:
                numbers.claim(row, "match_number", row["match_number"])
        elif not row["round"]:
            row.refuse("round", _("give every match of the series a round, or none"))
        elif rounds.claim(row, "home_team", (row["round"], home.name)):
            rounds.claim(row, "away_team", (row["round"], away.name))


def _line(row: Row, rulebook: Rulebook, home: Team, away: Team) -> ListedMatch:
    when, starts_at = row["date"], UNDATED
    if isinstance(when, datetime):
        starts_at = when if row["time"] is None else rulebook.moment(rulebook.day_of(when), row["time"])
    elif when:
        usual = home.home_time or rulebook.divisions[home.division].matches.start
        starts_at = rulebook.moment(when, row["time"] or usual)
    return ListedMatch(
        (home.name, away.name),
        starts_at,
        round=row["round"],
        number=row["match_number"],
        score=None if row["home_score"] is None else (row["home_score"], row["away_score"]),
        venue=row["venue"],
        planned_at=row["planned_at"],
        first_date=row["first_date"],
    )


def rows_of(season: Season) -> Iterator[dict[str, Any]]:
    """In the order of play. A match with a complete card has its boards in games.csv, and no score here."""
    rulebook = season.rulebook
    for match in sorted(season.matches, key=lambda match: match.starts_at):
        home = season.teams[match.teams[0]]
        series = season.series[home.series]
        if series.listing is None or match.kind is not MatchKind.LEAGUE:
            continue
        local = match.starts_at.astimezone(rulebook.timezone)
        usual_day = eligibility_day(rulebook, home.division, match.planned_at, match.starts_at)
        scores = () if match.has_complete_card else match.sent_score or ()
        yield {
            "date": local.date() if match.is_dated else None,
            "time": local.time() if match.is_dated else None,
            "division": home.division,
            "series": home.letter,
            "home_team": home.name,
            "away_team": match.teams[1],
            **{column: Decimal(halves) / 2 for column, halves in zip(_SCORES, scores, strict=False)},
            "round" if series.has_rounds else "match_number": match.round,
            "venue": match.venue,
            "planned_at": None if match.planned_at == match.starts_at else match.planned_at,
            "first_date": None if match.first_date == usual_day else match.first_date,
        }
