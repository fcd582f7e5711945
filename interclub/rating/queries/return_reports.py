"""A registered tournament's games as a TRF, with member numbers or with FIDE ids."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from interclub.core.language import _
from interclub.errors import NotFoundError
from interclub.events.formats.trf import UNPAIRED, Colour, Trf, TrfPairing, TrfPlayer, TrfResult, write_trf
from interclub.events.formats.trf.records import sex_letter
from interclub.events.queries.trf_export import usual_federation
from interclub.rating.models import RatingUpload
from interclub.rating.queries.returns import Registered, fide_ids, has_results
from interclub.rules.common.ids import is_number
from interclub.rules.common.text import listed_name, transliterate
from interclub.rules.common.time_control import report_text
from interclub.rules.events.event import Event
from interclub.rules.events.rated import rated_boards

#: The round, the starting numbers of White and Black, and their scores in halves.
ReportedGame = tuple[int, int, int, int, int]
_RESULTS = (TrfResult.LOSS, TrfResult.DRAW, TrfResult.WIN)


def return_report(one: Registered, *, fide: bool) -> bytes:
    """It holds the games that were played, whatever the system, and no forfeit, bye or birth date."""
    if not has_results(one):
        raise NotFoundError(_("This tournament has no results yet."))
    if one.event:
        players, games = _of_event(one.event, fide)
    else:
        assert one.row.upload
        players, games = _of_upload(one.row.upload, fide)
    about = one.about
    report = Trf(
        name=about.name,
        city=one.event.place if one.event else "",
        federation=(one.event.federation if one.event else "") or usual_federation(),
        start=about.days[0],
        end=about.days[-1],
        arbiter=about.arbiter,
        time_control=report_text(about.time_control) if about.time_control else "",
        round_dates=about.days,
        players=tuple(_with_games(players, games)),
        # The format has no record for the responsible person, so that is a comment.
        others=(f"XXR {len(about.days)}", f"### Responsible: {transliterate(one.row.responsible)}"),
    )
    return write_trf(report)


def _member_number(person_id: str | None) -> int | None:
    return int(person_id) if person_id and is_number(person_id) else None


def _of_event(event: Event, fide: bool) -> tuple[list[TrfPlayer], list[ReportedGame]]:
    boards = list(rated_boards(event, event.rounds, guests=True))
    playing = {player for board in boards for player in (board.white, board.black)}
    ordered = sorted(playing, key=lambda player: (-event.rating(player), player.id))
    numbers = {player.id: number for number, player in enumerate(ordered, 1)}
    players = [
        TrfPlayer(
            numbers[player.id],
            listed_name(player),
            sex=sex_letter(player.sex),
            rating=(player.fide_rating if fide else player.national_rating) or None,
            federation=player.nationality,
            fide_id=player.fide_id if fide else _member_number(player.person_id),
        )
        for player in ordered
    ]
    return players, [(one.round, numbers[one.white.id], numbers[one.black.id], *one.halves) for one in boards]


def _of_upload(upload: RatingUpload, fide: bool) -> tuple[list[TrfPlayer], list[ReportedGame]]:
    ids = fide_ids(upload) if fide else {one.number: _member_number(one.person_id) for one in upload.players}
    players = [
        TrfPlayer(one.number, one.name, rating=one.rating, fide_id=ids.get(one.number)) for one in upload.players
    ]
    return players, [(number, white, black, a, b) for number, _day, white, black, a, b in upload.pairings]


def _with_games(players: Iterable[TrfPlayer], games: Iterable[ReportedGame]) -> Iterator[TrfPlayer]:
    cards: dict[int, dict[int, TrfPairing]] = defaultdict(dict)
    for number, white, black, white_halves, black_halves in games:
        cards[white][number] = TrfPairing(black, Colour.WHITE, _RESULTS[white_halves])
        cards[black][number] = TrfPairing(white, Colour.BLACK, _RESULTS[black_halves])
    last = max((number for card in cards.values() for number in card), default=0)
    halves = {number: sum(game.outcome.halves for game in card.values()) for number, card in cards.items()}
    ranked = sorted(halves, key=lambda number: (-halves[number], number))
    ranks = {number: rank for rank, number in enumerate(ranked, 1)}
    absent = UNPAIRED._replace(outcome=TrfResult.ZERO_BYE)
    for player in players:
        rounds = tuple(cards[player.number].get(number, absent) for number in range(1, last + 1))
        yield replace(player, rounds=rounds, points=Decimal(halves[player.number]) / 2, rank=ranks[player.number])
