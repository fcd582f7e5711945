"""A stored season under rules that are not Belgium's."""

from dataclasses import replace
from datetime import date
from random import Random

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.league.assessment import reassess
from interclub.league.matchday.operations import cards
from interclub.league.members.operations import players
from interclub.league.models.matches import matches_where
from interclub.league.rulebooks import find_rulebook
from interclub.league.rulings.operations import measures
from interclub.league.season_folder.formats import read_season, write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season, verify
from interclub.rules.league.ruling import Ruling, RulingKind
from interclub.rules.league.season import EarlierRatings
from interclub.seasons.models import latest_season
from tests.league.test_assessment import announce, decide, reverse, rule, run_jobs
from tests.support.desk import confirmed
from tests.support.league import ASTER, CLUBS, actor, enter, entries, findings, match_of, player
from tests.support.pages import text_of

EVERYTHING = {
    "timezone": "Europe/Brussels",
    "game_points": {"absent_above": -1},
    "tables": {"win": 1, "draw": 0.5, "tie_breaks": ["direct-berlin", "lowest-rating", "youngest", "lot"]},
    "forfeits": {"minimum_present": "1/2", "match_points": 0.5, "excluded_after": 2, "boards_per_point": 2},
    "withdrawals": {"keep_from": "1/3", "in_tie_breaks": False},
    "eligibility": {
        "registered": {"most_players": 9},
        "order": {"tolerance": 30, "blame": "too-high", "fine": 3},
        "play-up": {"locks_at": 1, "sanction": "game-and-below", "repeat": {"sanction": "forfeit"}},
        "one-team": {"per": "division", "match_points": 1},
        "cap": {"on": "average", "limit": 2000, "divisions": [4], "sanction": "note"},
        "appearances": {"maximum": "round", "board_points": 1},
        "guests": {"kind": "quota", "tag": "guest", "maximum": 0},
        "returning": {"kind": "quota", "returning": True, "minimum": "3/4"},
        "gap": {},
    },
    "divisions": {
        "1": {"boards": 8},
        "2": {"boards": 8},
        "3": {"boards": 6},
        "4": {"boards": 4, "tables": {"win": 1.5}},
    },
}
HALVES = {name: EVERYTHING[name] for name in ("timezone", "tables", "divisions")}


def adopt(overrides):
    with writing(SYSTEM) as write:
        season = latest_season()
        season.rulebook_text, season.overrides = find_rulebook("plain"), overrides
        reassess(write, season)
        write.housekeeping()


def edit(place, club=ASTER, **values):
    particulars = players.Particulars(
        f"{CLUBS[club]}{place:02}", "Ann", **{"national_rating": 2200 - 20 * place} | values
    )
    players.edit_player(actor("rtn"), latest_season().name, player(club, place), particulars)


def save(rng, match):
    """With any of each club's first twelve, and now and then a gap."""
    boards = match.series.rules.boards
    home, away = ([player(team.club_id, place) for place in rng.sample(range(1, 13), boards)] for team in match.teams)
    results = rng.choices("10=" * 4 + "+-", k=boards)
    home = [None if sign == "-" else one for one, sign in zip(home, results, strict=True)]
    cards.save_card(actor("rtn"), match.id, None, entries(match, results, home, away), len(match.cards))


def change_player(rng, match):
    changes = {"national_rating": rng.randint(1700, 2300), "tags": rng.choice([(), ("guest",)])}
    edit(rng.randint(1, 12), match.home.club_id, **changes)


def deduct(rng, match):
    draft = Ruling(0, rng.choice([RulingKind.DEDUCT, RulingKind.LOT]), match.starts_at, 0, match.home.name, "So ruled.")
    measures.take(
        actor("rtn"), match.id, replace(draft, match_points=0.5) if draft.kind is RulingKind.DEDUCT else draft
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1])
def test_reassessing_a_part_gives_what_judging_the_whole_season_gives(league, at, seed):
    rng, codes = Random(seed), set()
    adopt(EVERYTHING | ({"lists": {}} if seed % 2 else {}))
    at(f"{matches_where()[-1].first_date}T20:00")
    for step in range(36):
        action = rng.choice([save] * 6 + [decide, decide, rule, reverse, announce, run_jobs, change_player, deduct])
        try:
            action(rng, rng.choice(matches_where()))
        except UserError:
            continue
        assert verify() == [], (step, action.__name__)
        codes.update(code for _, _, code in findings())
    assert len(codes) > 6


def test_a_new_rating_or_tag_is_judged_from_its_day_and_survives_an_export(app, empty_app, at, tmp_path):
    with app.app_context():
        adopt(HALVES | {"eligibility": {"order": {}, "guests": EVERYTHING["eligibility"]["guests"]}})
        at("2026-09-27T20:00")
        enter("Aster 1", "========")
        at("2026-10-11T20:00")
        enter("Aster 1", "========", 2)
        edit(2, national_rating=2500)
        assert findings() == [("Aster 1", 2, "order")]
        edit(3, tags=("guest",))
        assert sorted(findings()) == [("Aster 1", 2, "order"), *[("Aster 1", 3, "guests")] * 2]
        season, found = stored_season(), findings()
        assert season.players[player(ASTER, 2)].earlier_ratings == (EarlierRatings(date(2026, 10, 10), 2160),)
        write_season(season, tmp_path / "out")
    with empty_app.app_context():
        import_season(SYSTEM, read_season(tmp_path / "out"))
        assert (stored_season().players, findings(), verify()) == (season.players, found, [])


def test_half_points_and_a_deduction_reach_the_page_and_the_api(app, browser, at):
    with app.app_context():
        adopt(HALVES)
        at("2026-09-27T20:00")
        won, _drawn = enter("Aster 2", "11=0").id, enter("Aster 3", "====")
    rtn, address = browser("rtn"), "/seasons/2026-27/series/4A"
    typed = {"team": "Aster 2", "match_points": "1", "reason": "A late entry."}
    confirmed(rtn, rtn.submit(f"/desk/matches/{won}/rule/deduct", typed))
    standings = browser().get(f"/api/v1{address}/standings").json["standings"]
    assert [(row["team"], row["match_points"]) for row in standings][2:] == [("Aster 2", 0.5), ("Birch 3", 0)]
    page = text_of(browser().page(address))
    assert "Aster 2: match points deducted: 1." in page
    assert ("0.5" in page, "Match points: 1½–0" in text_of(browser().page(f"/matches/{won}"))) == (False, True)


def test_the_assistant_proposes_lineups_under_other_rules(app, browser):
    with app.app_context():
        adopt(EVERYTHING)
        day = match_of("Aster 1").first_date
    page = browser("aster-captain").get(f"/seasons/2026-27/clubs/{ASTER}/lineups/{day}/assistant")
    assert "These lineups break no rule" in page.text
