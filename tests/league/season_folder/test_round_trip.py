"""Export, then import, gives the season back: every field of every record."""

import tempfile
from dataclasses import fields, replace
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from interclub.league.rulebooks import find_rulebook
from interclub.league.season_folder.formats import read_season, write_season
from interclub.rules.common.bars import Authority, Bar, BarKind
from interclub.rules.common.bars import in_order as bars_in_order
from interclub.rules.common.berger import rounds_needed
from interclub.rules.common.results import CARD_RESULTS, Result, Side
from interclub.rules.league.codes import Code
from interclub.rules.league.competition import Competition
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.match import EMPTY_BOARD, Board, Card, Lineup, Match, MatchKind, Notice, Step, StepKind
from interclub.rules.league.other_phases import OtherLineup, OtherPhases
from interclub.rules.league.plea import Plea, PleaKind
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.rules.league.rulebook_sections import Weekday
from interclub.rules.league.ruling import ReasonCode, Ruling, RulingKind
from interclub.rules.league.season import (
    Arising,
    Club,
    EarlierRatings,
    ListEntry,
    Player,
    Season,
    Series,
    Settled,
    Team,
)

SHARED = Path(__file__).resolve().parents[4] / "shared"
PIECES = [*"'\"=+-@,;|\t\r\n \xa0\ufeff\u2028\x1a\x1b\\é½😀", "e\u0301", "-5", "1.0", "none", "team", "=1+1", "<b>"]

hostile = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8", exclude_characters="\0"), max_size=5)
texts = hostile.map("".join)
names = texts.filter(bool)
ids = st.integers(0, 2**31 - 1)
ratings = st.integers(0, 3000)
days = st.dates(date(1900, 1, 2), date(2999, 12, 30))
BOTH_HALF_PAST_TWO = [datetime(2016, 10, 30, hour, 30, tzinfo=UTC) for hour in (0, 1)]
moments = st.sampled_from(BOTH_HALF_PAST_TWO) | st.integers(-2 * 10**9, 3 * 10**10).map(
    lambda seconds: datetime.fromtimestamp(seconds, UTC)
)
OVERRIDES = [
    {},
    {"timezone": "America/St_Johns", "matches": {"start": "19:30:00"}, "results": {"late_fine": 8.25}},
    {"divisions": {"1": {"team_score": None, "prizes": [1, 2.5]}, "5": {"series_size": 4, "boards": 2}}},
]


def maybe(strategy):
    return st.none() | strategy


def record(kind, /, **strategies):
    """Fails when a record gains a field, until the field is given a strategy here and a column in the folder."""
    assert strategies.keys() == {field.name for field in fields(kind)}
    given_as_is = {name: st.just(value) for name, value in strategies.items() if not hasattr(value, "flatmap")}
    return st.builds(kind, **strategies | given_as_is)


def clubs(club_id):
    return record(
        Club,
        id=club_id,
        name=names,
        postcode=texts,
        region=st.just("") | names,
        list_filed_at=maybe(moments),
        list_corrected=st.booleans(),
    )


bars = st.builds(
    Bar,
    st.sampled_from(BarKind),
    maybe(st.dates(date(2000, 1, 1), date(2016, 1, 1))),
    maybe(st.dates(date(2016, 1, 1), date(2030, 1, 1))),
    st.sampled_from(Authority),
    st.sampled_from(["", "league", "championship:open"]),
    maybe(st.just(101)),
).filter(lambda bar: bar.first_day or bar.last_day)


def players(player_id, club_ids):
    return record(
        Player,
        id=player_id,
        last_name=names,
        club_id=maybe(club_ids),
        fide_id=maybe(ids),
        birth_year=maybe(st.integers(1900, 2020)),
        bars=st.lists(bars, max_size=4).map(bars_in_order),
        **dict.fromkeys(("first_name", "sex", "fide_name", "fide_title"), texts),
        tags=st.sampled_from([(), ("muté",), ("non-member", "resident")]),
        earlier_ratings=st.lists(st.builds(EarlierRatings, days, maybe(ratings), maybe(ratings)), max_size=1).map(
            tuple
        ),
        nationality=st.sampled_from(["", "BEL", "NED", "=Atlantis"]),
        **dict.fromkeys(("national_rating", "fide_rating", "foreign_rating"), maybe(ratings)),
        **dict.fromkeys(("birth_date", "first_affiliated"), maybe(days)),
    )


def strength_lists(player_ids, club_ids, own_teams):
    entries = record(
        ListEntry,
        player_id=player_ids,
        adjusted_rating=st.just(1500) | ratings,
        titular_of=st.sampled_from([None, *own_teams]),
        lent_by=maybe(club_ids),
        **dict.fromkeys(("national_rating", "fide_rating", "foreign_rating"), maybe(ratings)),
        **dict.fromkeys(("loan_agreed", "visually_impaired", "wheelchair"), st.booleans()),
        **dict.fromkeys(("added_on", "published_on"), maybe(days)),
    )
    unsorted = st.lists(entries, max_size=3, unique_by=lambda entry: entry.player_id)
    return unsorted.map(lambda found: tuple(sorted(found, key=lambda e: (-e.adjusted_rating, e.player_id))))


@st.composite
def sheets(draw, size, player_ids):
    seats = draw(st.permutations([*player_ids, *[None] * 4])) + [None] * 2 * size
    boards = []
    for pair in zip(seats[: 2 * size : 2], seats[1 : 2 * size : 2], strict=True):
        results = [result for result in CARD_RESULTS if all(pair) or result.is_forfeit]
        boards.append(Board(pair, draw(st.sampled_from([None, *results]))))
    return tuple(boards)


@st.composite
def played(draw, match, size, player_ids):
    sides, board = st.sampled_from(Side), st.integers(1, size)
    card = record(Card, boards=sheets(size, player_ids), at=st.just(match.starts_at) | moments, by=maybe(sides))
    wipe = record(Card, boards=(EMPTY_BOARD,) * size, at=moments, by=None)
    cards = draw(st.lists(card | wipe, max_size=3))
    score = maybe(st.tuples(st.integers(0, 16), st.integers(0, 16)))
    step = record(Step, kind=st.sampled_from(StepKind), at=moments, revision=st.integers(0, len(cards)), score=score)
    notice = record(Notice, side=sides, board=maybe(board), at=moments, withdrawn_at=maybe(moments))
    lineup = record(Lineup, players=st.tuples(*[maybe(st.sampled_from(player_ids))] * size), at=moments)
    return draw(
        record(
            Match,
            round=match.round,
            teams=match.teams,
            kind=match.kind,
            first_date=st.just(match.first_date) | days,
            starts_at=st.just(match.starts_at) | moments,
            planned_at=maybe(moments),
            venue=texts,
            timed=st.booleans(),
            cards=tuple(cards),
            steps=st.lists(step, max_size=3).map(lambda steps: tuple(sorted(steps, key=lambda step: step.at))),
            notices=st.lists(notice.filter(lambda n: (n.withdrawn_at or n.at) >= n.at), max_size=2).map(tuple),
            lineups=st.tuples(maybe(lineup), maybe(lineup)),
        )
    )


@st.composite
def rulings(draw, matches, a_player):
    made = []
    for number in range(1, draw(st.integers(0, 4)) + 1):
        match = draw(st.sampled_from(matches))
        impossible = {RulingKind.REVERSE: not made, RulingKind.LOT: match.kind is MatchKind.LEAGUE}
        kind = draw(st.sampled_from([kind for kind in RulingKind if not impossible.get(kind)]))
        earlier = draw(st.sampled_from(made)) if kind is RulingKind.REVERSE else None
        teams = [*match.teams, *[None] * (kind is RulingKind.EXTEND)]
        needed_for_a_result = (lambda strategy: strategy) if kind is RulingKind.RESULT else maybe
        ruling = record(
            Ruling,
            number=number,
            kind=kind,
            at=st.just(match.starts_at) | moments,
            round=earlier.round if earlier else 0 if kind is RulingKind.DEDUCT and number % 2 else match.round,
            team=earlier.team if earlier else st.sampled_from(teams),
            reason=texts,
            reason_code=maybe(st.sampled_from(ReasonCode)),
            board=needed_for_a_result(st.integers(1, 2)),
            code=(st.one_of if kind is RulingKind.DISPENSE else maybe)(st.sampled_from(Code)),
            result=needed_for_a_result(st.sampled_from(Result)),
            amount=(maybe if kind is RulingKind.UPHOLD else st.one_of)(st.integers(0, 10**9 - 1)),
            until=moments if kind is RulingKind.EXTEND else None,
            reverses=earlier.number if earlier else None,
            match_points=st.sampled_from([0.5, 2]) if kind is RulingKind.DEDUCT else None,
            board_points=maybe(st.integers(1, 9)) if kind is RulingKind.DEDUCT else None,
            seen=texts,
            player_id=a_player if kind in (RulingKind.SUSPEND, RulingKind.HIDDEN_RATING) else maybe(a_player),
            rating=maybe(ratings),
            **dict.fromkeys(("first_day", "last_day"), days if kind is RulingKind.SUSPEND else maybe(days)),
            **dict.fromkeys(
                ("home_score", "away_score"),
                st.integers(0, 16) if kind in (RulingKind.SCORE, RulingKind.HUTTON) else None,
            ),
        )
        made.append(draw(ruling))
    return tuple(made)


def about(match):
    """A finding of this match, and a time."""
    place = {"round": match.round, "team": st.sampled_from(match.teams), "board": maybe(st.integers(1, 2))}
    return {"code": st.sampled_from(Code), "at": moments, **place}


def pleas(match):
    return record(Plea, kind=st.sampled_from(PleaKind), text=texts, ruling=maybe(st.integers(1, 9)), **about(match))


@st.composite
def draws(draw, club_ids):
    """The series, and their teams. The first series has two teams at least."""
    calendar = tuple(draw(st.lists(days, min_size=6, max_size=6)))
    team_names = draw(st.lists(names, min_size=2, max_size=5, unique=True))
    every, teams = {}, {}
    places = st.tuples(st.sampled_from([1, 5]), st.sampled_from("AB"))
    for division, letter in draw(st.lists(places, min_size=1, max_size=3, unique=True)):
        size, legs = draw(st.integers(2, 4)), draw(st.integers(1, 2))
        dates = draw(st.sampled_from([calendar, calendar[::-1]]))[: rounds_needed(size, legs)]
        series = draw(record(Series, division=division, letter=letter, size=size, dates=dates, legs=legs, listing=None))
        every[series.code] = series
        for number, name in enumerate([name for name in team_names if name not in teams][:size], 1):
            place = {"division": division, "letter": letter, "pairing_number": number}
            teams[name] = draw(
                record(
                    Team,
                    home_night=maybe(st.sampled_from(Weekday)),
                    home_time=maybe(st.just(time(19, 45))),
                    name=name,
                    club_id=club_ids,
                    line=names,
                    published_as=st.just("") | names,
                    **place,
                )
            )
    return every, teams


@st.composite
def seasons(draw):
    text = find_rulebook("frbe-2016") + draw(st.sampled_from(["", "# é\r\n"]))
    pinned = PinnedRulebook(text, draw(st.sampled_from(OVERRIDES)))
    club_ids = draw(st.lists(ids, min_size=1, max_size=2, unique=True))
    player_ids = draw(st.lists(ids.map(str) | texts.map("{}g".format), min_size=2, max_size=4, unique=True))
    a_club, a_player = st.sampled_from(club_ids), st.sampled_from(player_ids)
    series, teams = draw(draws(a_club))
    start = draw(st.integers(1, 3))
    matches = [match for one in series.values() for match in fixtures(pinned.rulebook, one, teams.values(), start)]
    if draw(st.booleans()):
        matches.append(replace(matches[0], round=7, kind=MatchKind.PLAY_OFF))
    for index in {0, len(matches) - 1}:
        size = pinned.rulebook.divisions[teams[matches[index].teams[0]].division].boards
        matches[index] = draw(played(matches[index], size, player_ids))
    own_teams = {club: [team.name for team in teams.values() if team.club_id == club] for club in club_ids}
    lists = {club: strength_lists(a_player, a_club, own_teams[club]) for club in club_ids}
    return draw(
        record(
            Season,
            name=st.sampled_from(["2016-17", "2016", "a_b.c"]),
            pinned=pinned,
            clubs=st.fixed_dictionaries({club: clubs(club) for club in club_ids}),
            players=st.fixed_dictionaries({player: players(player, a_club) for player in player_ids}),
            series=series,
            teams=teams,
            lists=st.fixed_dictionaries({}, optional=lists),
            matches=tuple(sorted(matches, key=lambda match: match.key)),
            rulings=rulings(matches, a_player),
            pleas=st.lists(pleas(matches[0]), max_size=2).map(tuple),
            arisings=st.lists(record(Arising, **about(matches[0])), max_size=2).map(tuple),
            # These have round trips of their own.
            **dict.fromkeys(("disputes", "decisions", "ledger", "published", "sites", "wishes", "arrangements"), ()),
            withheld_lists=frozenset(),
            loans=(),
            initials_only=st.frozensets(a_player),
            archived=maybe(st.booleans()),
            rehearsal=st.booleans(),
            # A cup and a second phase are read back in their own tests.
            other_phases=maybe(st.just(OtherPhases((OtherLineup(date(2026, 3, 1), "É 1", 1, 0, 2, ("7", None)),)))),
            competition=maybe(st.builds(Competition, st.just("Rapid ½"), st.just("2026-27"), st.booleans())),
            settled=maybe(
                record(Settled, round=st.integers(0, 11), at=moments, late_teams=st.sampled_from([(), ("Gent 3",)]))
            ),
            plan=None,
            loaded_clubs=None,
            berger_start=start,
            lists_due=maybe(days),
        )
    )


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.slow
@given(seasons())
@settings(derandomize=True, max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck))
def test_any_season_survives_export_and_import_and_gives_the_same_bytes_again(season):
    with tempfile.TemporaryDirectory() as scratch:
        first, second = Path(scratch, "first"), Path(scratch, "second")
        write_season(season, first)
        again = read_season(first)
        assert again == season
        write_season(again, second)
        assert contents(first) == contents(second)


def test_a_card_that_the_rtn_wiped_keeps_its_history(tmp_path):
    season = read_season(Path(__file__).parent / "sample")
    match = next(match for match in season.matches if match.card)
    wipe = Card((EMPTY_BOARD,) * len(match.card.boards), match.card.at + timedelta(days=1), by=None)
    wiped = replace(match, cards=(*match.cards, wipe))
    season = replace(season, matches=tuple(wiped if one is match else one for one in season.matches))
    write_season(season, tmp_path)
    assert wiped.card is None
    assert read_season(tmp_path) == season


@pytest.mark.parametrize(
    "name", ["cases/offences", "cases/strength-lists", "data/belgium-2015-16", "data/belgium-2018-19"]
)
@pytest.mark.slow
def test_a_plain_folder_is_exported_whole_and_with_no_extra_tables(name, tmp_path):
    if not (SHARED / name).is_dir():
        pytest.skip("the shared seasons are not beside this checkout")
    season = read_season(SHARED / name)
    write_season(season, tmp_path)
    assert read_season(tmp_path) == season
    assert {path.name for path in tmp_path.glob("*.csv")} == {path.name for path in (SHARED / name).glob("*.csv")}
