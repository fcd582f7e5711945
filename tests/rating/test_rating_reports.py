from collections import Counter
from dataclasses import replace
from datetime import date

import pytest
from gacrux.trf2json import trf2json

from interclub.events.formats.trf import read_trf
from interclub.rating.formats.rating_reports import Heading
from interclub.rating.queries.reports import RatingReport, ReportKind
from interclub.rules.league.match import EMPTY_BOARD, Card
from interclub.rules.league.played import OmissionReason, games_of
from interclub.rules.league.reporting import Scope
from tests.rules.builder import SUNDAYS, League, at

HEADING = Heading("Interclubs", "Liège", "BEL", "Łukasz\r\n001", "elo@example.org", "998")


def numbered(league):
    """The builder's "Bee#3" becomes member 10203; whoever is on no list stays a guest."""
    season = league.season()
    ids = {
        entry.player_id: str(10_000 + 100 * club + place)
        for club, entries in season.lists.items()
        for place, entry in enumerate(entries, 1)
    }

    def renumbered(card):
        boards = (board._replace(players=tuple(ids.get(p, p) for p in board.players)) for board in card.boards)
        return replace(card, boards=tuple(boards))

    matches = tuple(replace(match, cards=tuple(map(renumbered, match.cards))) for match in season.matches)
    return replace(season, matches=matches, players={ids.get(key, key): one for key, one in season.players.items()})


def pair():
    return League().series("4A", "Ant 1", "Bee 1", legs=2)


def report(league, kind="fide", *scope, **options):
    return RatingReport(numbered(league), ReportKind(kind), Scope(*scope), **options)


def left_out(made):
    return [(boards, reason) for reason, matches in made.omissions().items() for _place, boards in matches]


def test_games_are_as_played_with_white_first_whatever_was_ruled():
    league = pair().play(1, "Ant 1", "11=0").rule("exclude", 1, "Ant 1")
    games = [(game.day, game.white, game.black, game.halves) for game in games_of(numbered(league))]
    assert games[:2] == [(SUNDAYS[0], "10101", "10201", (2, 0)), (SUNDAYS[0], "10202", "10102", (0, 2))]
    assert len(games) == 4


def test_each_board_that_is_left_out_has_its_reason():
    league = pair().play(1, "Ant 1", "x.11", [1, 2, "guest", None]).play(2, "Ant 1", "1...")
    league.change(2, "Ant 1", cards=(*league.match(2, "Ant 1").cards, Card((EMPTY_BOARD,) * 4, at("2016-10-10"), None)))
    found = report(league, "national", 1).survey.left_out | report(league, "national", 2).survey.left_out
    assert {reason: [(place.round, boards) for place, boards in own] for reason, own in found.items()} == {
        OmissionReason.FORFEIT: [(1, [1])],
        OmissionReason.NO_RESULT: [(2, [1, 2, 3, 4])],
        OmissionReason.GUEST: [(1, [3])],
        OmissionReason.UNNAMED: [(1, [4])],
        OmissionReason.WIPED: [(2, [1])],
    }
    assert games_of(numbered(league)) == []


def test_the_national_report_has_its_exact_layout_every_time():
    season = numbered(pair().play(1, "Ant 1", "1.+="))
    names = {"10101": ("Müller", "Zoë", 2105), "10201": ("Wiśniewski-Brzęczyszczykiewicz", "Łukasz", None)}
    for key, (last, first, rating) in names.items():
        season.players[key] = replace(season.players[key], last_name=last, first_name=first, national_rating=rating)
    first, second = (RatingReport(season, ReportKind.NATIONAL, Scope(1)) for _ in range(2))
    assert first.write(HEADING) == second.write(HEADING)
    assert first.write(HEADING).decode("latin-1").split("\r\n")[:16] == [
        "00A ### Interclubs",
        "00B 1 rondes",
        "00C Envoi des rondes 1 à 1",
        "00D Envoi par : elo@example.org",
        "00E Envoi par le club : 998",
        "00F P=4 R=1 S=25/09/16 E=25/09/16 +1 =2 -1",
        "012 Interclubs",
        "022 Liège",
        "032 BEL",
        "042 2016-09-25",
        "052 2016-09-25",
        "062 4",
        "102 Lukasz 001",
        "132".ljust(91) + "16.09.25",
        "001    1      Muller, Zoe                       2105           10101             1.0          2 w 1",
        "001    2      Wisniewski-Brzeczyszczykiewicz,      0           10201             0.0          1 b 0",
    ]
    assert left_out(first) == [([3], "Forfeit"), ([2], "No result yet")]


def test_fide_has_a_forfeit_only_if_both_players_are_named():
    made = report(pair().play(1, "Ant 1", "+-x+", against=[1, 2, 3, None]), "fide", 1)
    assert ["".join(game.outcomes) for game in read_trf(made.write(HEADING), "x").games()] == ["+-", "+-", "--"]
    assert left_out(made) == [([4], "Forfeit")]


def mixed():
    """8 and 4 boards, a calendar that skips, two legs, a reserve, a double game, a postponement and play-offs."""
    league = League().series("1A", "Ant 1", "Bee 1", "Cat 1", "Dog 1")
    league.series("4A", "Ant 2", "Bee 2", legs=2, dates=[SUNDAYS[0], SUNDAYS[2]])
    league.play(1, "Ant 2", "1=0+", against=[9, 10, 11, None]).play(2, "Ant 2", "10=1", [8, 11, 10, 12])
    league.move(2, "Ant 1", "2016-10-30 14:00").play_off(4, "Ant 1", "Bee 1").play_off(5, "Cat 1", "Ant 1")
    return league.play_the_rest()


def test_a_division_with_its_own_calendar_goes_by_date():
    games = report(mixed(), "national", 3).selection.games
    assert {(game.place.series, game.round) for game in games} == {("1A", 3), ("4A", 2)}


def test_the_rounds_together_hold_each_game_once():
    league = mixed()
    games = [game for number in range(1, 5) for game in report(league, "national", number).selection.games]
    assert Counter(games) == Counter(games_of(numbered(league)))
    assert len(games) == 8 * 8 + 3 + 4


def test_a_postponed_match_stays_in_its_round_and_can_be_sent_alone():
    whole, alone = report(mixed(), "national", 2), report(mixed(), "national", 2, date(2016, 10, 30))
    assert b"P=32 R=1 S=09/10/16 E=30/10/16" in whole.write(HEADING)
    assert b"P=16 R=1 S=30/10/16 E=30/10/16" in alone.write(HEADING)
    assert [reason for _boards, reason in left_out(alone)] == ["Played outside the chosen days"]


@pytest.mark.parametrize("kind", ["fide", "games"])
@pytest.mark.parametrize("scope", [(), (1,), (2, date(2016, 10, 30)), (4,), (None, None, SUNDAYS[1], "4A")])
def test_the_survey_counts_what_the_file_holds(kind, scope):
    made = report(mixed().play(1, "Ant 1", "+-x+1=0.", [1, 2, 3, 4, "guest", 6, 7, 8]), kind, *scope)
    games, survey = made.selection.games, made.survey
    assert (survey.played + survey.forfeits, survey.forfeits) == (len(games), sum(any(one.absent) for one in games))
    assert survey.players == {player for game in games for player in game.players} != set()
    assert {one.teams for one in survey.moved} == {one.place.teams for one in games if one.day != one.place.first_date}


def test_a_second_game_in_a_round_gets_a_second_line_and_is_pointed_out():
    made = report(mixed(), by_player=True)
    assert list(made.doubled()) == [(3, "10108")]
    names = Counter(player.name for player in read_trf(made.write(HEADING), "x").players)
    assert [name for name, lines in names.items() if lines > 1] == ["Ant#8"]


@pytest.mark.parametrize("round_", [1, 2, 3, 4, None])
def test_gacrux_reads_the_same_scores(round_):
    made, parser = report(mixed(), "fide", round_), trf2json()
    data = made.write(HEADING)
    parser.parse_file(data.decode(), True)
    event, trf = parser.get_tournament(1), read_trf(data, "x")
    players, teams, read = Counter(), Counter(), Counter()
    for game in made.selection.games:
        for player, side, halves in zip(game.players, game.place.sides, game.halves, strict=True):
            players[made.name(player)] += halves
            teams[game.place.teams[side]] += halves
    for seat in (game[colour] for game in event["gameList"] for colour in ("white", "black")):
        read[trf.players[seat["cid"] - 1].name] += {"W": 2, "D": 1}.get(seat["result"], 0)
    assert parser.get_status() == 0
    assert read == players
    assert {trf.teams[team["cid"] - 1].name: 2 * team["gamePoints"] for team in event["competitors"]} == teams
    assert len(event["matchList"]) == len({(game.round, game.place.teams) for game in made.selection.games})
