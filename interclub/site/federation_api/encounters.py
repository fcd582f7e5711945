"""One match and its games."""

from collections.abc import Iterator, Mapping

from interclub.league.public_records import PublicMatch
from interclub.league.visibility import Names, published_ratings
from interclub.rules.common.results import SIDES
from interclub.rules.common.text import listed_name
from interclub.rules.league.match import EMPTY_BOARD, Board
from interclub.rules.league.state import Phase
from interclub.seasons.models import TeamRow
from interclub.site.federation_api.league import Json
from interclub.site.federation_api.words import BYE, NOBODY, NOT_OVERRULED, RESULTS, STRUCK, idnumber, overruled
from interclub.site.public.queries.sheets import SeriesSheet, counted_points, is_played, is_void

SIDE_WORDS = ("home", "visit")


def encounter(
    pairing: tuple[int, int],
    places: Mapping[int, TeamRow | None],
    match: PublicMatch | None,
    sheet: SeriesSheet,
    boards: int,
) -> Json:
    """A bye has no match."""
    match_points, halves = counted_points(match)
    answer: Json = {
        "games": [],
        "played": False,
        "starts_at": None,
        "venue": "",
        "state": Phase.BYE.value,
        "moved": False,
    }
    if match:
        answer = {"games": [game for _board, game in _games(match, sheet, boards)], "played": is_played(match)}
        state = match.state
        answer |= {"starts_at": match.starts_at.isoformat() if state.is_dated else None, "venue": state.venue}
        answer |= {"state": state.phase.value, "moved": state.is_moved}
    for side, word in zip(SIDES, SIDE_WORDS, strict=True):
        team, signed = places[pairing[side]], sheet.signed[side]
        answer |= {
            f"icclub_{word}": team.club_id if team else BYE,
            f"pairingnr_{word}": pairing[side],
            f"matchpoint_{word}": match_points[side],
            f"boardpoint2_{word}": halves[side],
            f"sign{word}_idnumber": NOBODY,
            f"sign{word}_ts": signed.isoformat() if signed else None,
        }
    return answer


def named_games(season_id: int, match: PublicMatch, sheet: SeriesSheet, boards: int) -> list[Json]:
    names = Names([season_id], (player for board in sheet.boards for player in board.players))
    lists = published_ratings([(season_id, team.club_id) for team in match.teams])
    games = list(_games(match, sheet, boards))
    for board, game in games:
        for word, team, player_id in zip(SIDE_WORDS, match.teams, board.players, strict=True):
            player = names.player(season_id, player_id or "", None)
            game[f"fullname_{word}"] = listed_name(player)
            game[f"rating_{word}"] = lists.get((season_id, team.club_id), {}).get(player.id, 0)
    return [game for _board, game in games]


def _games(match: PublicMatch, sheet: SeriesSheet, boards: int) -> Iterator[tuple[Board, Json]]:
    """None while nothing may be shown; otherwise every board, so that a game's place is its board."""
    # Sites take any game that they are sent for one that was played.
    if not match.state.started:
        return
    void, outcome = is_void(match), match.outcome
    if not void and not (sheet.boards and outcome) and all(board == EMPTY_BOARD for board in sheet.boards):
        return
    for place, board in enumerate(sheet.boards or (EMPTY_BOARD,) * boards):
        ruled = overruled(board.result, outcome.results[place]) if outcome else NOT_OVERRULED
        game = {
            "idnumber_home": idnumber(board.players[0]),
            "idnumber_visit": idnumber(board.players[1]),
            "result": RESULTS[board.result],
            "overruled": STRUCK if void else ruled,
        }
        yield board, game
