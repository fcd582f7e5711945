"""One match and its games.

They are written as text, with the keys in order: making and encoding a dict for each took a fifth of a season's answer.
"""

import json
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
_FLAGS = ("false", "true")
_WORDS = {word: json.dumps(word) for word in (*RESULTS.values(), NOT_OVERRULED, STRUCK)}


def encounter(pairing: tuple[int, int], clubs: Mapping[int, int], sheet: Sheet | None, boards: int) -> str:
    """The clubs go by pairing number. A bye has no sheet."""
    home, visit = pairing
    if sheet:
        state, (points, halves), signed = sheet.state, sheet.points, sheet.signed
        games, is_played, is_moved = _games(sheet, _shown(sheet, boards)), sheet.is_played, state.is_moved
        starts_at, phase, venue = sheet.starts_at if state.is_dated else None, state.phase, state.venue
    else:
        (points, halves), signed, games, is_played, is_moved = NO_POINTS, UNSIGNED, "[]", False, False
        starts_at, phase, venue = None, Phase.BYE, ""
    return (
        f'{{"boardpoint2_home":{halves[0]},"boardpoint2_visit":{halves[1]},"games":{games},'
        f'"icclub_home":{clubs[home]},"icclub_visit":{clubs[visit]},'
        f'"matchpoint_home":{points[0]},"matchpoint_visit":{points[1]},"moved":{_FLAGS[is_moved]},'
        f'"pairingnr_home":{home},"pairingnr_visit":{visit},"played":{_FLAGS[is_played]},'
        f'"signhome_idnumber":{NOBODY},"signhome_ts":{_moment(signed[0])},'
        f'"signvisit_idnumber":{NOBODY},"signvisit_ts":{_moment(signed[1])},'
        f'"starts_at":{_moment(starts_at)},"state":"{phase}","venue":{json.dumps(venue)}}}'
    )


def _moment(at: datetime | None) -> str:
    return f'"{at.isoformat()}"' if at else "null"


def named_games(season_id: int, clubs: tuple[int, int], sheet: Sheet, boards: int) -> list[Json]:
    names = Names([season_id], (player for board in sheet.boards for player in board.players))
    lists = published_ratings([(season_id, club_id) for club_id in clubs])
    shown = _shown(sheet, boards)
    games: list[Json] = json.loads(_games(sheet, shown))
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


def _games(sheet: Sheet, boards: Sequence[Board]) -> str:
    void, outcome, games = sheet.is_void, sheet.outcome, []
    for place, ((home, visit), result) in enumerate(boards):
        ruled = STRUCK if void else overruled(result, outcome.results[place]) if outcome else NOT_OVERRULED
        games.append(
            f'{{"idnumber_home":{idnumber(home)},"idnumber_visit":{idnumber(visit)},'
            f'"overruled":{_WORDS[ruled]},"result":{_WORDS[RESULTS[result]]}}}'
        )
    return f"[{','.join(games)}]"
