"""Games seen from their players: scores, and who played for a team."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from interclub.league.public_records import PublicAppearances, PublicGame, PublicMatch, PublicScore, PublicUsualBoard
from interclub.rules.common import elo
from interclub.rules.common.results import SIDES, Side
from interclub.site.public.queries.matches import boards_of


def games_in(matches: Sequence[PublicMatch]) -> Iterator[PublicGame]:
    """Each board that has a result, once for each player who is named on it."""
    boards = boards_of(matches)
    for match in matches:
        for board in boards.get(match.id, ()):
            if (result := board.result) is None:
                continue
            counted, marks = (board.counted or result).halves, (result.is_forfeit, board.overruled)
            for side, player, opponent in zip(SIDES, board.players, reversed(board.players), strict=True):
                if player:
                    white = board.home_has_white == (side is Side.HOME)
                    points = (result.halves[side], counted[side])
                    yield PublicGame(match, side, board.number, white, player, opponent, *points, *marks)


def score(games: Sequence[PublicGame]) -> PublicScore:
    return score_with_forfeits(
        [(one.opponent.rating if one.opponent else None, one.halves, one.forfeit) for one in games]
    )


def score_with_forfeits(games: Sequence[tuple[int | None, int, bool]]) -> PublicScore:
    """Each game has the opponent's rating, the player's points, and whether it is a forfeit."""
    played = [(rating, halves) for rating, halves, forfeit in games if not forfeit]
    won = sum(forfeit and halves > 0 for _rating, halves, forfeit in games)
    return score_of(played, won, len(games) - len(played) - won)


def score_of(played: Sequence[tuple[int | None, int]], forfeits_won: int = 0, forfeits_lost: int = 0) -> PublicScore:
    """`played` has the opponent's rating and the player's points for each game."""
    ratings = [rating for rating, _ in played if rating]
    return PublicScore(
        len(played),
        sum(halves for _, halves in played),
        forfeits_won,
        forfeits_lost,
        elo.average(ratings) if ratings else None,
        elo.performance(ratings, sum(halves for rating, halves in played if rating)),
    )


def appearances(team_id: int, matches: Sequence[PublicMatch]) -> list[PublicAppearances]:
    """Who played which board for the team in these matches, from the top boards down."""
    own = _by_player(game for game in games_in(matches) if game.team.id == team_id)
    own.sort(key=lambda games: (sum(game.board for game in games) / len(games), games[0].player.id))
    return [PublicAppearances(games[0].player, score(games), tuple(games)) for games in own]


def usual_lineup(squad: Sequence[PublicAppearances]) -> list[PublicUsualBoard]:
    """Per board, who came to play it. Among equals, whoever sat there last comes first."""
    present = (game for one in squad for game in one.games if not game.forfeit or game.halves)
    seated = defaultdict(list)
    for game in sorted(present, key=lambda game: game.match.starts_at, reverse=True):
        seated[game.board].append(game.player)
    return [PublicUsualBoard(number, tuple(Counter(seated[number]).most_common())) for number in sorted(seated)]


def _by_player(games: Iterable[PublicGame]) -> list[list[PublicGame]]:
    grouped = defaultdict(list)
    for game in games:
        grouped[game.player.id].append(game)
    return list(grouped.values())
