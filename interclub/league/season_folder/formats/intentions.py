"""Reads what the teams said before a match: their notices of forfeits and their lineups."""

from collections import defaultdict
from dataclasses import replace

from interclub.core.files.tables import Row
from interclub.league.season_folder.formats.fixtures import Schedule
from interclub.league.season_folder.formats.layout import LINEUPS, NOTICES
from interclub.league.season_folder.formats.source import FolderSource, Register, Unique
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.match import Lineup, Match, MatchKey, Notice, PlayerId
from interclub.rules.league.season import Player


class Intentions:
    def __init__(self, source: FolderSource, schedule: Schedule, players: Register[PlayerId, Player]) -> None:
        self._schedule = schedule
        self._notices: dict[MatchKey, list[Notice]] = defaultdict(list)
        self._lineups: dict[tuple[MatchKey, Side], list[Row]] = defaultdict(list)
        for row in source.rows(NOTICES):
            if found := schedule.side(row):
                schedule.check_board(row, row["team"])
                if row.sound and row["withdrawn_at"] and row["withdrawn_at"] < row["announced_at"]:
                    row.refuse("withdrawn_at", "is before announced_at")
                self._notices[found[0].key].append(Notice(found[1], **NOTICES.fields_of(row)))
        for row in source.rows(LINEUPS):
            players.find(row, "player_id")
            if found := schedule.side(row):
                schedule.check_board(row, row["team"])
                if row.sound:
                    self._lineups[found[0].key, found[1]].append(row)

    def added_to(self, match: Match) -> Match:
        boards = self._schedule.boards(match.teams[Side.HOME])
        home, away = (_lineup(self._lineups[match.key, side], boards) for side in SIDES)
        return replace(match, notices=tuple(self._notices[match.key]), lineups=(home, away))


def _lineup(rows: list[Row], boards: int) -> Lineup | None:
    """With a place for every board, as the lineup check and the card's form expect."""
    if not rows:
        return None
    filled = Unique("this board of the lineup")
    players: dict[int, PlayerId | None] = {}
    for row in rows:
        if row["board"] and filled.claim(row, "board", row["board"]):
            players[row["board"]] = row["player_id"]
        elif row.sound and row["player_id"]:
            row.refuse("board", "must be given with a player")
    return Lineup(tuple(map(players.get, range(1, boards + 1))), max(row["saved_at"] for row in rows))
