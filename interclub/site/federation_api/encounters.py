"""One match and its games."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from interclub.league.visibility import Names, published_ratings
from interclub.rules.common.text import listed_name
from interclub.rules.league.match import EMPTY_BOARD, Board
from interclub.rules.league.state import Phase
from interclub.site.federation_api.league import Json
from interclub.site.federation_api.words import NOBODY, NOT_OVERRULED, RESULTS, STRUCK, idnumber, overruled
from interclub.site.public.queries.sheets import NO_POINTS, UNSIGNED, Sheet

SIDE_WORDS = ("home", "visit")


def encounter(pairing: tuple[int, int], clubs: Mapping[int, int], sheet: Sheet | None, boards: int) -> Json:
    """The clubs go by pairing number. A bye has no sheet."""
    home, visit = pairing
    if sheet:
        state, (points, halves), signed = sheet.state, sheet.points, sheet.signed
        games, is_played, is_moved = _games(sheet, _shown(sheet, boards)), sheet.is_played, state.is_moved
        starts_at, phase, venue = sheet.starts_at if state.is_dated else None, state.phase, state.venue
    else:
        (points, halves), signed, games, is_played, is_moved = NO_POINTS, UNSIGNED, [], False, False
        starts_at, phase, venue = None, Phase.BYE, ""
    return {
        "icclub_home": clubs[home],
        "icclub_visit": clubs[visit],
        "pairingnr_home": home,
        "pairingnr_visit": visit,
        "matchpoint_home": points[0],
        "matchpoint_visit": points[1],
        "boardpoint2_home": halves[0],
        "boardpoint2_visit": halves[1],
        "games": games,
        "played": is_played,
        "signhome_idnumber": NOBODY,
        "signhome_ts": _moment(signed[0]),
        "signvisit_idnumber": NOBODY,
        "signvisit_ts": _moment(signed[1]),
        "starts_at": _moment(starts_at),
        "state": phase,
        "moved": is_moved,
        "venue": venue,
    }


def _moment(at: datetime | None) -> str | None:
    return at.isoformat() if at else None


def named_games(season_id: int, clubs: tuple[int, int], sheet: Sheet, boards: int) -> list[Json]:
    names = Names([season_id], (player for board in sheet.boards for player in board.players))
    lists = published_ratings([(season_id, club_id) for club_id in clubs])
    shown = _shown(sheet, boards)
    games = _games(sheet, shown)
    for board, game in zip(shown, games, strict=True):
        for word, club_id, player_id in zip(SIDE_WORDS, clubs, board.players, strict=True):
            player = names.player(season_id, player_id or "", None)
            game[f"fullname_{word}"] = listed_name(player)
            game[f"rating_{word}"] = lists.get((season_id, club_id), {}).get(player.id, 0)
    return games


def _shown(sheet: Sheet, boards: int) -> Sequence[Board]:
    """None while nothing may be shown; otherwise every board, so that a game's place is its board."""
    # Sites take any game that they are sent for one that was played.
    if not sheet.state.started:
        return ()
    if (sheet.boards and sheet.outcome) or sheet.is_void or any(board != EMPTY_BOARD for board in sheet.boards):
        return sheet.boards or (EMPTY_BOARD,) * boards
    return ()


def _games(sheet: Sheet, boards: Sequence[Board]) -> list[Json]:
    void, outcome = sheet.is_void, sheet.outcome
    return [
        {
            "idnumber_home": idnumber(home),
            "idnumber_visit": idnumber(visit),
            "result": RESULTS[result],
            "overruled": STRUCK if void else overruled(result, outcome.results[place]) if outcome else NOT_OVERRULED,
        }
        for place, ((home, visit), result) in enumerate(boards)
    ]
