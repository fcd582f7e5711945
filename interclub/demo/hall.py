"""A press list, and the games of the top division's past rounds. One host is late with them."""

from datetime import datetime

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.league.hall.queries.games import owed_games
from interclub.league.models.matches import MatchRow
from interclub.league.models.rescheduling import GamesRow
from interclub.league.press import operations as press
from interclub.league.press.queries import mails_the_press
from interclub.league.visibility import open_cards, public_players
from interclub.rules.common.results import Result
from interclub.rules.common.text import listed_name
from interclub.rules.league.fixtures import home_has_white
from interclub.seasons.models import SeasonRow

#: Only the start of each game is invented.
OPENINGS = ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "1. d4 d5 2. c4 e6 3. Nc3 Nf6", "1. e4 c5 2. Nf3 d6 3. d4 cxd4")
REVERSED = {Result.HOME_WINS: Result.AWAY_WINS, Result.AWAY_WINS: Result.HOME_WINS}


def add_to(row: SeasonRow, now: datetime) -> None:
    if mails_the_press(row):
        press.add(SYSTEM, "sports-desk@example.org", "en")
    with writing(SYSTEM, now) as write:
        write.housekeeping()
        sent = [one.match for one in owed_games(row, now) if one.is_overdue(now)][:-1]
        cards = open_cards(MatchRow.id.in_([match.id for match in sent]))
        people = public_players(row.id, (one for card in cards.values() for board in card for one in board.players))
        for match in sent:
            games = []
            for number, board in enumerate(cards[match.id], 1):
                if board.result and not board.result.is_forfeit:
                    names, result = [listed_name(people[one]) for one in board.players if one], board.result
                    if not home_has_white(match.series.rules, number):
                        names, result = names[::-1], REVERSED.get(result, result)
                    games.append(_game(match, number, names, result))
            db.session.add(GamesRow(match_id=match.id, games=tuple(games)))


def _game(match: MatchRow, board: int, names: list[str], result: Result) -> str:
    tags = {"Event": "Interclub demo", "Site": "?", "Date": f"{match.first_date:%Y.%m.%d}", "Round": match.round}
    tags |= {"White": names[0], "Black": names[1], "Result": result.value}
    head = "\n".join(f'[{name} "{value}"]' for name, value in tags.items())
    return f"{head}\n\n{OPENINGS[board % len(OPENINGS)]} {result.value}"
