"""What a season folder means, and what makes it impossible."""

import csv
from datetime import UTC, date, datetime

import pytest
import xlsxwriter

from interclub.core.files.problems import MAX_LISTED, InvalidFilesError
from interclub.errors import UserError
from interclub.league.rulebooks import find_rulebook
from interclub.league.season_folder.formats import read_season
from interclub.rules.common.results import Result
from interclub.rules.league.match import EMPTY_BOARD, Board, MatchKind, Step, StepKind


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def write(path, *lines):
    path.write_text("\n".join(lines), "utf-8")


def refusal(folder):
    with pytest.raises(InvalidFilesError) as caught:
        read_season(folder)
    return caught.value


def places(folder):
    return [(problem.file, problem.line, problem.column, problem.value) for problem in refusal(folder).problems]


def utc(month, day, hour, minute=0):
    return datetime(2016, month, day, hour, minute, tzinfo=UTC)


def test_every_fixture_is_a_match_and_a_bye_is_none(folder):
    assert [(match.key, match.starts_at) for match in read_season(folder).matches] == [
        ((1, "Gent 1"), utc(9, 25, 12)),
        ((2, "Liège 1"), utc(10, 9, 12)),
        ((3, "Liège 2"), utc(10, 30, 13)),
    ]


def test_only_a_row_in_cards_makes_a_match_timed_and_dates_its_card(folder):
    timed, untimed, unplayed = read_season(folder).matches
    assert (timed.timed, timed.card.at) == (True, utc(9, 25, 17, 30))
    assert timed.steps == (Step(StepKind.ENTERED, utc(9, 25, 17, 30), 1), Step(StepKind.SIGNED, utc(9, 26, 6), 1))
    assert timed.card.boards[1:] == (Board(("22", None), Result.AWAY_ABSENT), EMPTY_BOARD, EMPTY_BOARD)
    assert (untimed.timed, untimed.card.at, untimed.steps) == (False, untimed.starts_at, ())
    assert unplayed.cards == ()


def test_a_list_is_sorted_and_freezes_ratings_and_the_lending_club(folder):
    season = read_season(folder)
    assert [(e.player_id, e.national_rating, e.fide_rating, e.lent_by) for e in season.lists[101]] == [
        ("11", 1900, 1950, None),
        ("12", 1800, None, None),
        ("13", 1700, None, None),
        ("23", None, None, 102),
    ]
    assert season.teams["Liège 2"].line == "101-2"


def test_rulings_are_numbered_by_time_then_line_and_a_bye_has_its_rounds_date(folder):
    write(
        folder / "rulings.csv",
        "round,team,ruling,reason,ruled_at",
        "1,Gent 1,dismiss,last,2016-12-01T10:00Z",
        "1,Liège 1,exclude,bye,",
        "1,Gent 1,uphold,match,",
    )
    assert [(ruling.number, ruling.reason, ruling.at) for ruling in read_season(folder).rulings] == [
        (1, "bye", utc(9, 25, 12)),
        (2, "match", utc(9, 25, 12)),
        (3, "last", utc(12, 1, 10)),
    ]


def test_a_series_calendar_goes_before_its_divisions_and_that_before_the_common_one(folder):
    write(folder / "series.csv", "division,series,size,legs", "4,A,2,", "4,B,2,2", "3,A,2,")
    edit(folder / "rounds.csv", "date", "date,division,series\n1,2017-01-01,4\n1,2017-02-01,4,B\n2,2017-02-08,4,B")
    series = read_season(folder).series
    assert series["3A"].dates == (date(2016, 9, 25),)
    assert series["4A"].dates == (date(2017, 1, 1),)
    assert series["4B"].dates == (date(2017, 2, 1), date(2017, 2, 8))


def test_a_moved_match_keeps_its_first_date_and_a_play_off_is_added(folder):
    write(
        folder / "matches.csv",
        "round,home_team,away_team,kind,starts_at,venue",
        "2,Liège 1,Gent 1,,2016-10-08 10:00,Town hall",
        "4,Gent 1,Liège 1,play-off,2016-11-06 14:00,",
    )
    _, moved, _, play_off = read_season(folder).matches
    assert (moved.first_date, moved.card.at, moved.venue) == (date(2016, 10, 9), utc(10, 8, 8), "Town hall")
    assert (play_off.kind, play_off.first_date) == (MatchKind.PLAY_OFF, date(2016, 11, 6))


def test_overrides_are_kept_as_json_values(folder):
    edit(folder / "season.toml", "[divisions", "[matches]\nstart = 19:30:00\n[divisions")
    season = read_season(folder)
    assert season.pinned.overrides == {"matches": {"start": "19:30:00"}, "divisions": {"5": {"series_size": 4}}}
    assert season.matches[0].starts_at == utc(9, 25, 17, 30)


def test_the_folders_own_rulebook_goes_first_then_the_given_folders(folder, tmp_path):
    text = find_rulebook("frbe-2016")
    write(tmp_path / "frbe-2016.toml", text, "# given")
    assert read_season(folder, [tmp_path]).pinned.text.endswith("# given")
    write(folder / "frbe-2016.toml", text, "# own")
    assert read_season(folder, [tmp_path]).pinned.text.endswith("# own")


@pytest.mark.parametrize("name", ["../rulebooks/frbe-2016", "/frbe-2016", "frbe-2016.toml", ""])
def test_a_rulebooks_name_is_never_a_path(name):
    with pytest.raises(UserError, match="not a rulebook's name"):
        find_rulebook(name)


def test_workbooks_give_the_same_season_and_progress_names_them(folder):
    expected = read_season(folder)
    for path in list(folder.glob("*.csv")):
        with xlsxwriter.Workbook(path.with_suffix(".xlsx"), {"strings_to_numbers": True}) as workbook:
            sheet = workbook.add_worksheet()
            for number, cells in enumerate(csv.reader(path.read_text("utf-8").splitlines())):
                sheet.write_row(number, 0, cells)
        path.unlink()
    told = []
    assert read_season(folder, progress=told.append) == expected
    assert "Reading games.xlsx" in told


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "column", "value", "cause"),
    [
        ("games", "1,11,21", "1,99,21", 4, "home_player_id", "99", "no player in players.csv"),
        ("games", "2,Liège 1,Gent 1,1", "2,Luik 1,Gent 1,1", 4, "home_team", "Luik 1", "no team"),
        ("games", "2,Liège 1,Gent 1,1", "2,Gent 1,Liège 1,1", 4, "home_team", "Gent 1", "no such fixture"),
        ("games", "2,Liège 1,Gent 1,1", "2,Liège 1,Liège 2,1", 4, "away_team", "Liège 2", "no such fixture"),
        ("games", "2,Liège 1,Gent 1,1", "1,Liège 1,Gent 1,1", 4, "home_team", "Liège 1", "bye"),
        ("games", "2,Liège 1,Gent 1,1", "9,Liège 1,Gent 1,1", 4, "round", "9", "has 3 rounds"),
        ("games", "2,12,22", "2,11,22", 5, "home_player_id", "11", "already on line 4"),
        ("games", "2,12,22", "2,12,11", 5, "away_player_id", "11", "already on line 4"),
        ("games", "2,12,22", "1,12,22", 5, "board", "1", "already on line 4"),
        ("games", "2,12,22", "5,12,22", 5, "board", "5", "4 boards"),
        ("games", "2,12,22", "2,,22", 5, "home_player_id", "", "needs both its players"),
        ("games", "22,0-1", "22,0-0", 5, "result", "0-0", "only a ruling"),
        ("games", "22,0-1", "22,01/01/2000", 5, "result", "01/01/2000", "made this result a date"),
        ("clubs", "9000", "9000\n102,Again,", 4, "club_id", "102", "already on line 3"),
        ("clubs", "101,", "2147483648,", 2, "club_id", "2147483648", "whole number"),
        ("clubs", "Liège", "Li\0ège", 2, "name", "Li\0ège", "NUL"),
        ("players", "23,C", "011.0,A,B,101\n23,C", 7, "player_id", "011.0", "already on line 2"),
        ("players", "Mats,101", "Mats,999", 4, "club_id", "999", "no club"),
        ("players", "2017-01-31", "9999-12-31", 3, "affiliated_until", "9999-12-31", "years"),
        ("players", "1900", "strong", 2, "national_rating", "strong", "whole number"),
        ("teams", "5,A,2", "5,A,1", 3, "pairing_number", "1", "already on line 2"),
        ("teams", "5,A,2", "5,A,5", 3, "pairing_number", "5", "has 4 places"),
        ("teams", "5,A,2", "7,A,2", 3, "division", "7", "not one of the divisions"),
        ("teams", "2,102", "2,999", 3, "club_id", "999", "no club"),
        ("teams", "Liège 2", "Liège 2\n5,B,1,102,Gent 1", 5, "team", "Gent 1", "already on line 3"),
        ("teams", "Gent 1", "", 3, "team", "", "must not be empty"),
        ("rounds", "2016-10-09", "10/13/2016", 3, "date", "10/13/2016", "day first"),
        ("rounds", "3,", "2,", 4, "round", "2", "already on line 3"),
        ("rounds", "3,2016-10-30", "", None, "", None, "no date for round 3 of series 5A"),
        ("strength_lists", "1700,Liège 2", "1700,Gent 1", 4, "titular_of", "Gent 1", "team of club 102"),
        ("strength_lists", "101,13", "101,12", 4, "player_id", "12", "already on line 2"),
        ("notices", "10-28T09:15:00", "10-30T02:30", 3, "announced_at", "2016-10-30T02:30", "came twice"),
        ("notices", "10-28T09:15:00", "03-27T02:30", 3, "announced_at", "2016-03-27T02:30", "does not exist"),
        ("notices", "3,Liège 1", "3,Gent 1", 3, "team", "Gent 1", "bye"),
        ("cards", "08:00:00", "08:00:00\n1,Gent 1,,", 3, "home_team", "Gent 1", "already on line 2"),
        ("rulings", "2,Gent 1", "3,Gent 1", 2, "team", "Gent 1", "bye"),
        ("rulings", "result,1-0F", "result,", 2, "result", "", "is needed"),
        ("rulings", "uphold", "lot", 3, "round", "1", "play-off"),
        ("rulings", "uphold", "pardon", 3, "ruling", "pardon", "must be one of"),
        ("rulings", "6.25", "30000000", 3, "amount", "30000000", "below ten million"),
        ("players", "player_id", "who", 1, "", None, "lacks player_id"),
        ("teams", "pairing_number", "number", 1, "", None, "lacks pairing_number"),
    ],
)
def test_one_impossible_thing_is_one_problem_with_its_place(folder, file, old, new, line, column, value, cause):
    edit(folder / f"{file}.csv", old, new)
    assert places(folder) == [(f"{file}.csv", line, column, value)]
    assert cause in str(refusal(folder))


@pytest.mark.parametrize(
    ("file", "header", "row", "column"),
    [
        ("matches", "round,home_team,away_team,kind,starts_at", "3,Gent 1,Liège 1,play-off,2016-11-06 14:00", "round"),
        ("matches", "round,home_team,away_team,kind", "4,Gent 1,Liège 1,play-off", "starts_at"),
        ("matches", "round,home_team,away_team,kind", "4,Gent 1,Gent 1,play-off", "away_team"),
        ("series", "division,series,size", "5,A,1", "size"),
        ("revisions", "round,home_team,revision,saved_at,saved_by", "1,Gent 1,2,2016-09-25 19:00,home", "revision"),
        (
            "earlier_games",
            "round,home_team,revision,board,home_player_id,away_player_id,result",
            "1,Gent 1,1,1",
            "revision",
        ),
        ("steps", "round,home_team,step,taken_at,revision", "2,Liège 1,signed,2016-10-09 19:00,2", "revision"),
        ("lineups", "round,team,board,player_id,saved_at", "1,Gent 1,,21,2016-09-25 09:00", "board"),
        ("rulings", "round,team,ruling,reverses", "1,Gent 1,reverse,1", "reverses"),
        ("rulings", "round,team,ruling,until", "8,,extend,2016-12-01 12:00", "round"),
    ],
)
def test_the_further_tables_are_checked_too(folder, file, header, row, column):
    write(folder / f"{file}.csv", header, row)
    assert [place[:3] for place in places(folder)] == [(f"{file}.csv", 2, column)]


def test_a_time_in_cards_may_not_contradict_the_step_log(folder):
    write(folder / "steps.csv", "round,home_team,step,taken_at,revision", "1,Gent 1,entered,2016-09-25 19:31,1")
    assert places(folder) == [("cards.csv", 2, "entered_at", "2016-09-25T19:30:00")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"2016-17"', '"2016/17"', 'line 1, value "2016/17": name'),
        ('"2016-17"', f'"{"x" * 41}"', "at most 40"),
        ('"frbe-2016"', '"fide"', "Known rulebooks: .*frbe-2016"),
        ('rulebook = "frbe-2016"', "", "lacks the setting rulebook"),
        ("lists_due", "berger_start = 0\nlists_due", "line 3.*berger_start"),
        ("2016-09-15", "0001-01-01", "lists_due: must lie in the years"),
        ("series_size", "serie_size", "divisions.5.serie_size"),
        ("= 4", "=", "not valid TOML.*line 6"),
    ],
)
def test_a_faulty_setting_is_named(folder, old, new, cause):
    edit(folder / "season.toml", old, new)
    with pytest.raises(UserError, match=f"1 problem:\nseason.toml.*{cause}"):
        read_season(folder)


def test_a_wrong_berger_start_is_one_problem_that_names_the_right_one(folder):
    edit(folder / "games.csv", "22,0-1", "22,0-1\n3,Liège 2,Liège 1,1,13,11,0-1")
    edit(folder / "season.toml", "lists_due", "berger_start = 2\nlists_due")
    assert [str(problem) for problem in refusal(folder).problems] == [
        "season.toml: berger_start is 2, but the games follow berger_start = 1"
    ]


@pytest.mark.parametrize("file", ["season.toml", "clubs.csv", "players.csv", "teams.csv", "rounds.csv"])
def test_a_missing_file_is_one_problem(folder, file):
    (folder / file).unlink()
    assert places(folder) == [(file, None, "", None)]


def test_a_table_that_would_be_passed_over_is_a_problem(folder):
    (folder / "games.xlsx").touch()
    (folder / "rulings.csv").rename(folder / "rulings.ods")
    assert "keep only one" in str(refusal(folder))
    assert "save rulings.ods as" in str(refusal(folder))


def test_problems_in_several_files_are_listed_together_and_repeats_share_a_line(folder):
    edit(folder / "players.csv", "1900", "\x1b[2J")
    edit(folder / "games.csv", "1,21,13", "1,99,13")
    edit(folder / "games.csv", "1,11,21", "1,99,21")
    _, rating, player = str(refusal(folder)).splitlines()
    assert rating.startswith('players.csv, line 2, column national_rating, value "\\x1b[2J": ')
    assert (
        player == 'games.csv, line 2, column home_player_id, value "99": is no player in players.csv (also on line 4)'
    )


def test_the_list_of_problems_is_capped(folder):
    write(folder / "clubs.csv", "club_id,name", *(f"x{number},Club" for number in range(MAX_LISTED + 7)))
    lines = str(refusal(folder)).splitlines()
    assert (len(lines), lines[-1]) == (MAX_LISTED + 2, "… and 7 more.")


def test_a_lineup_that_stops_short_leaves_its_last_boards_empty(folder):
    write(folder / "lineups.csv", "round,team,board,player_id,saved_at", "3,Liège 2,1,13,2016-10-28 09:00")
    assert read_season(folder).matches[2].lineups[0].players == ("13", None, None, None)


@pytest.mark.parametrize("cell", ["4000.0", '"4,000"', "4 000"])
def test_a_clubs_postcode_that_a_spreadsheet_took_for_a_number_stays_the_same(folder, cell):
    edit(folder / "clubs.csv", "4000", cell)
    assert read_season(folder).clubs[101].postcode == "4000"
