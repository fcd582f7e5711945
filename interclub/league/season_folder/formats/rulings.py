"""Reads the rulings."""

from datetime import datetime

from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.fixtures import Schedule
from interclub.league.season_folder.formats.layout import RULINGS
from interclub.league.season_folder.formats.reasons import with_reason_code
from interclub.league.season_folder.formats.source import FolderSource, Register, Unique
from interclub.rules.league.codes import Code
from interclub.rules.league.match import MatchKind, PlayerId
from interclub.rules.league.rounds import common_dates, common_round
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.ruling import NEEDED, Ruling, RulingKind
from interclub.rules.league.season import Player


def read_rulings(source: FolderSource, schedule: Schedule, players: Register[PlayerId, Player]) -> tuple[Ruling, ...]:
    rows = source.rows(RULINGS)
    starts = _round_starts(schedule)
    for row in rows:
        for column in NEEDED.get(row["ruling"], ()):
            if column in row.values and row[column] is None:
                row.refuse(column, f"is needed for the ruling {row['ruling']}")
        players.find(row, "player_id")
        _check_kind(row, schedule)
        if row["round"] is None:
            start = _roundless_start(row, schedule, starts)
        else:
            start = _team_start(row, schedule) if row["team"] else _round_start(row, schedule, starts)
        row.values["ruled_at"] = row["ruled_at"] or start
    if not all(row.sound for row in rows) or not _number(rows):
        return ()
    by_number = {row["number"]: row for row in rows}
    for row in rows:
        if row["ruling"] is RulingKind.REVERSE:
            _check_reversal(row, by_number.get(row["reverses"]))
    return tuple(Ruling(**with_reason_code(RULINGS.fields_of(by_number[number]))) for number in sorted(by_number))


def _check_kind(row: Row, schedule: Schedule) -> None:
    if row.sound and row["ruling"] is RulingKind.DEDUCT and not (row["match_points"] or row["board_points"]):
        row.refuse("match_points", "or board_points is needed for the ruling deduct")
    # An export has the rulings on a rule that the season has since dropped; those carry what they saw, or a time.
    exported = row["seen"] or (row["ruling"] is RulingKind.DISPENSE and row["ruled_at"])
    if row["code"] and not (isinstance(row["code"], Code) or exported or row["code"] in schedule.rulebook.codes):
        row.refuse("code", f"must be one of {', '.join(schedule.rulebook.codes)}")


def _roundless_start(row: Row, schedule: Schedule, starts: dict[int, datetime]) -> datetime | None:
    """A deduction needs no round, and then holds from the start of the season."""
    schedule.draw.teams.find(row, "team")
    if row.sound and row["ruling"] not in (RulingKind.DEDUCT, RulingKind.REVERSE):
        row.refuse("round", f"is needed for the ruling {row['ruling']}")
    row.values["round"] = 0
    row.sound = row.sound and bool(starts)
    return min(starts.values(), default=None)


def _round_starts(schedule: Schedule) -> dict[int, datetime]:
    """When each whole round begins: by the earliest calendar, or else with its first play-off."""
    rulebook, series, teams = schedule.rulebook, schedule.draw.series, schedule.draw.teams.records
    play_offs = (match for match in schedule.matches if match.kind is MatchKind.PLAY_OFF)
    starts = [(series[teams[match.teams[0]].series].dates, match.round, match.starts_at) for match in play_offs]
    for days in (one.dates for one in series.values()):
        starts += [(days, number, rulebook.moment(day, rulebook.matches.start)) for number, day in enumerate(days, 1)]
    common = common_dates(one.dates for one in series.values())
    # A shorter series' play-off may be named by its own number too.
    own = dict(sorted(((number, at) for _days, number, at in starts), reverse=True))
    if not rulebook.calendar.rounds_by_date:
        return own
    return own | dict(sorted(((common_round(common, days, number), at) for days, number, at in starts), reverse=True))


def _round_start(row: Row, schedule: Schedule, starts: dict[int, datetime]) -> datetime | None:
    if row.sound and row["round"] not in starts:
        row.sound = False
        if schedule.is_whole and schedule.draw.settled == schedule.draw.series.keys():
            row.refuse("round", "is no round of this season")
    return starts.get(row["round"])


def _team_start(row: Row, schedule: Schedule) -> datetime | None:
    team = schedule.team(row, "team")
    if team is None:
        return None
    schedule.check_board(row, team.name)
    has_bye = row["round"] <= schedule.last_round(team) and not schedule.of_team(row["round"], team.name)
    if has_bye and row["ruling"] not in (RulingKind.RESULT, RulingKind.SCORE, RulingKind.LOT):
        day = schedule.draw.series[team.series].dates[row["round"] - 1]
        return schedule.rulebook.usual_start(team.division, day)
    match = schedule.match_of(row, team, "team")
    breaks_ties = TieBreak.LOT in schedule.rulebook.divisions[team.division].tables.tie_breaks
    if match and row["ruling"] is RulingKind.LOT and match.kind is not MatchKind.PLAY_OFF and not breaks_ties:
        row.refuse("round", "a lot settles a play-off, and this match is none")
    if match and not match.is_dated:
        return schedule.rulebook.usual_start(team.division, match.first_date)
    return match.starts_at if match else None


def _number(rows: list[Row]) -> bool:
    """Numbers them by time, then by line, unless they have numbers. Tells whether those numbers are usable."""
    if not any(row["number"] for row in rows):
        for number, row in enumerate(sorted(rows, key=lambda row: row["ruled_at"]), 1):
            row.values["number"] = number
    numbers = Unique("this number")
    for row in rows:
        if row["number"]:
            numbers.claim(row, "number", row["number"])
        else:
            row.refuse("number", "give every ruling a number, or none")
    return all(row.sound for row in rows)


def _check_reversal(row: Row, earlier: Row | None) -> None:
    if earlier is None or earlier["number"] >= row["number"]:
        row.refuse("reverses", "is not the number of an earlier ruling")
    elif (earlier["round"], earlier["team"]) != (row["round"], row["team"]):
        row.refuse("reverses", f"the ruling on line {earlier.line} is about another round or team")
