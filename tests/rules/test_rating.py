from datetime import date
from random import Random

import pytest

from interclub.errors import UserError
from interclub.rating.formats.rating_settings import read_rating_rules
from interclub.rules.rating.games import Correction, Counted, GameRemark, RatingGame, RatingPeriod, select_games
from interclub.rules.rating.lists import Basis, Profile, RatingRecord, first_entry, next_list, replay
from interclub.rules.rating.player import Method, RatingState, rate, starting

RULES = read_rating_rules()
APRIL, JULY, OCTOBER = (date(2026, month, 1) for month in (4, 7, 10))


def game(white="1", black="2", halves=2, key="a", day=date(2026, 8, 1), group=None, **ratings):
    return RatingGame(key, group or key, day, "Open", white, black, halves, 2 - halves, **ratings)


def listed(profiles, games=(), day=OCTOBER, last=None):
    return {entry.person_id: entry for entry in next_list(RULES, day, last or {}, profiles, games)[0]}


def rated(rating, **others):
    return Profile(True, national_rating=rating, **others)


def test_10a_lists_are_quarterly():
    assert [RULES.list_after(day) for day in (date(2026, 6, 30), JULY, OCTOBER)] == [JULY, OCTOBER, date(2027, 1, 1)]


def test_10b_each_category_starts_at_its_rating():
    ratings = (2200, 2199, 2000, 1999, 1800, 1799, 1600, 1599, 1400, 1399)
    assert list(map(RULES.category, ratings)) == ["Experts", *"AABBCCDDE"]


def test_10c_a_returning_player_has_the_last_known_rating():
    away = listed({"1": Profile(False)}, last=listed({"1": rated(1777)}))
    back = listed({"1": Profile(True, fide_rating=2100)}, last=away)
    assert (away["1"].place, back["1"].place, back["1"].rating) == (None, 1, 1777)


@pytest.mark.parametrize(("day", "category"), [(APRIL, "B"), (JULY, "A"), (OCTOBER, "B")])
def test_10d_only_the_july_list_changes_a_category(day, category):
    profiles = {"1": rated(1990), "2": rated(1990)}
    entry = listed(profiles, [game()], day, listed(profiles))["1"]
    assert (entry.rating, entry.category) == (2006, category)


def test_10e_the_tenth_game_gives_a_provisional_rating_over_all_games():
    nine = rate(RULES, RatingState(), [(1500, 2)] * 6 + [(1500, 0)] * 3).standing
    ten = rate(RULES, nine, [(1700, 2)])
    # The average is 1520, and 70% is worth 149.
    assert (nine.rating, ten.standing.rating, ten.method) == (None, 1669, Method.PROVISIONAL)


@pytest.mark.parametrize(("games", "rating"), [(19, 1521), (20, 1516)])
def test_10e_the_performance_holds_until_twenty_games_are_played(games, rating):
    # 10½ of 20 is 53%, worth 21; by K it is 32 x 0.5.
    assert rate(RULES, starting(RULES, 1500, games), [(1500, 2)]).standing.rating == rating


def test_10e_a_game_against_an_unrated_player_counts_only_for_that_player():
    entries = listed({"1": rated(1800), "2": Profile(True)}, [game(halves=0)])
    assert (entries["1"].rating, entries["1"].played, entries["2"].games) == (1800, 0, 1)


def test_10f1_the_change_is_k_times_the_score_less_the_expectation():
    # 24 x (1.5 - (0.36 + 0.50 + 0.76)) = -2.88
    assert rate(RULES, RatingState(1800, 150), [(1900, 2), (1800, 1), (1600, 0)]).standing == RatingState(1797, 153)


@pytest.mark.parametrize(
    ("games", "rating", "k"),
    [
        (99, 2300, 32),
        (100, 2300, 24),
        (299, 1500, 24),
        (300, 2000, 16),
        (300, 2001, 12),
        (300, 2200, 12),
        (300, 2201, 10),
    ],
)
def test_10f2_k_goes_by_games_then_by_rating_and_holds_for_the_period(games, rating, k):
    assert rate(RULES, RatingState(rating, games), [(rating, 2)] * 2).standing.rating == rating + k


def test_10f3_the_floor_holds_from_twenty_games():
    assert [rate(RULES, RatingState(), [(1100, 1)] * games).standing.rating for games in (19, 20)] == [1100, 1150]
    assert rate(RULES, RatingState(1155, 50), [(1155, 0)])[1:] == (Method.FLOOR, 32, 1139)


def test_10f4_a_difference_counts_as_350_at_most():
    # 350 expects 0.89: 32 x 0.11 = 3.52, and 32 x 0.89 = 28.48.
    assert rate(RULES, RatingState(2000, 50), [(1200, 2)]).standing.rating == 2004
    assert rate(RULES, RatingState(1200, 50), [(2000, 2)]).standing.rating == 1228


def test_10f5_on_equal_ratings_more_games_come_first():
    last = {player: first_entry(RULES, player, rated(1800), games) for player, games in (("1", 40), ("2", 41))}
    assert list(listed({}, last=last)) == ["2", "1"]


@pytest.mark.parametrize(
    ("games", "decided", "halves", "rating"), [(31, 31, 2, 3100), (31, 31, 0, 1500), (31, 30, 2, 2450)]
)
def test_10g_needs_a_change_of_more_than_150(games, decided, halves, rating):
    # K is 10, so each decided game moves the rating by 5. A full score is worth 800.
    played = [(2300, halves)] * decided + [(2300, 1)] * (games - decided)
    assert rate(RULES, RatingState(2300, 400), played).standing.rating == rating


@pytest.mark.parametrize(("draws", "rating"), [(14, 1660), (15, 1649)])
def test_10g_needs_25_games(draws, rating):
    # Ten wins give 160. 17½ of 25 is 70%, worth 149.
    assert rate(RULES, RatingState(1500, 50), [(1500, 2)] * 10 + [(1500, 1)] * draws).standing.rating == rating


def test_10h_a_newcomer_brings_a_rating_and_is_credited_games():
    entries = listed({str(rating): Profile(True, foreign_rating=rating) for rating in (2300, 2299, 2000, 1999)})
    assert [(one.rating, one.games) for one in entries.values()] == [(2300, 300), (2299, 200), (2000, 200), (1999, 50)]


@pytest.mark.parametrize(
    ("nationality", "basis", "fide", "rating"),
    [
        ("NED", None, 1950, 1950),
        ("NED", None, None, 1816),
        ("NED", Basis.NATIONAL, 1950, 1816),
        ("BEL", None, 1950, 1816),
        ("BEL", Basis.FIDE, 1950, 1950),
    ],
)
def test_10i_foreign_and_non_resident_players_take_their_fide_rating(nationality, basis, fide, rating):
    profiles = {"1": rated(1800, nationality=nationality, basis=basis, fide_rating=fide), "2": rated(1800)}
    entry = listed(profiles, [game()])["1"]
    assert (entry.rating, entry.calculated or entry.rating) == (rating, 1816)


def test_12a_stronger_players_need_more_time():
    assert list(map(RULES.minutes_needed, (1599, 1600, 2199, 2200))) == [60, 90, 90, 120]


PERIOD = RatingPeriod(date(2025, 1, 1), date(2025, 4, 1), APRIL, JULY, OCTOBER)


def test_a_game_counts_once_and_in_one_list():
    old, late = game(key="old", day=date(2026, 5, 1)), game(key="late", day=date(2026, 6, 30))
    first, second = game(key="1", group="match"), game("2", "1", key="2", group="match")
    copy, ancient = game(key="copy"), game(key="ancient", group="winter", day=date(2026, 3, 31))
    offered = [
        old._replace(white_halves=0, black_halves=2),
        late,
        first,
        second,
        copy,
        ancient,
        game(key="next", day=OCTOBER),
    ]
    selection = select_games(offered, [Counted(JULY, old)], PERIOD, OCTOBER)
    assert selection.corrections == [Correction(JULY, old, (0, 2))]
    assert selection.games == [late, first, second]
    assert selection.remarks == {
        GameRemark.LATE: [late],
        GameRemark.DUPLICATE: [copy],
        GameRemark.TOO_OLD: [ancient],
    }


def test_a_counted_game_is_known_again_on_another_board_or_with_the_colours_reversed():
    old = game(key="board 1", day=date(2026, 5, 1))
    now = game("2", "1", key="board 2", day=old.day)._replace(white_halves=0, black_halves=2)
    selection = select_games([now], [Counted(JULY, old)], PERIOD, OCTOBER)
    assert (selection.games, selection.corrections) == ([], [])


def test_the_right_players_of_a_counted_board_are_rated_however_old_it_is():
    old = game(key="board", day=date(2025, 9, 28))
    now = old._replace(black_id="3")
    selection = select_games([now], [Counted(APRIL, old)], PERIOD, OCTOBER)
    assert (selection.games, selection.corrections) == ([now], [Correction(APRIL, old, None)])


@pytest.mark.parametrize("seed", range(5))
def test_working_a_players_lists_out_again_with_the_same_games_gives_what_was_published(seed):
    rng = Random(seed)
    profiles = {"1": rated(1160), "2": rated(2300), "3": Profile(True), "4": rated(1700)}
    profiles["5"] = rated(1900, nationality="NED", fide_rating=2000)
    last = {player: first_entry(RULES, player, profile, 12) for player, profile in profiles.items()}
    records = {player: [RatingRecord(RULES, entry, [])] for player, entry in last.items()}
    for quarter in range(5):
        profiles[f"1{quarter}"] = Profile(True, fide_rating=rng.choice((None, 1800)))
        games = [game(*rng.sample(sorted(profiles), 2), rng.randrange(3)) for _ in range(rng.choice((5, 30, 120)))]
        entries, counted = next_list(RULES, OCTOBER, last, profiles, games)
        last = {entry.person_id: entry for entry in entries}
        for player, entry in last.items():
            records.setdefault(player, []).append(RatingRecord(RULES, entry, counted))
            assert replay(records[player]) == entry.standing


def test_a_season_long_tournament_is_as_old_as_its_last_game():
    days = (date(2025, 9, 2), date(2026, 6, 2))
    ladder = [game(key=str(day), group="ladder", day=day) for day in days]
    assert select_games(ladder, [], PERIOD, OCTOBER).games == ladder


@pytest.mark.parametrize(("text", "cause"), [("flor = 1", "flor"), ("minutes = [[5, 60]]", "minutes"), ("=", "line 1")])
def test_faulty_settings_are_refused_by_name(text, cause):
    with pytest.raises(UserError, match=cause):
        read_rating_rules(text)
