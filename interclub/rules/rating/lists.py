"""A whole list, from the one before it and the games between, and what a correction does to a player's lists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from interclub.rules.rating.games import RatingGame
from interclub.rules.rating.player import Method, Played, RatingState, rate, starting
from interclub.rules.rating.settings import RatingRules


class Basis(StrEnum):
    """The rating officer's word on art. 10.i."""

    #: Of another federation, or living abroad.
    FIDE = "fide"
    NATIONAL = "national"


class Profile(NamedTuple):
    """What the register says of a player."""

    affiliated: bool
    club_id: int | None = None
    nationality: str = ""
    national_rating: int | None = None
    fide_rating: int | None = None
    foreign_rating: int | None = None
    basis: Basis | None = None


class RatedPlayer(NamedTuple):
    person_id: str
    rating: int | None
    games: int
    opponents: int
    halves: int
    category: str
    #: Whoever is not is carried along unseen, and comes back with the last rating (art. 10.c).
    affiliated: bool
    club_id: int | None
    method: Method = Method.START
    previous: int | None = None
    played: int = 0
    k: int | None = None
    calculated: int | None = None
    #: None for a player who is unrated or not affiliated.
    place: int | None = None
    #: What `previous` should have been, if corrections of earlier games change it.
    corrected: int | None = None

    @property
    def standing(self) -> RatingState:
        return RatingState(self.rating, self.games, self.opponents, self.halves)


def first_entry(rules: RatingRules, player: str, profile: Profile, games: int | None = None) -> RatedPlayer:
    standing = _arriving(rules, profile, games)
    return RatedPlayer(player, *standing, rules.category(standing.rating), profile.affiliated, profile.club_id)


def _arriving(rules: RatingRules, profile: Profile, games: int | None = None) -> RatingState:
    """Art. 10.c and 10.h."""
    if profile.national_rating:
        return starting(rules, profile.national_rating, games)
    return starting(rules, profile.fide_rating or profile.foreign_rating)


def next_list(
    rules: RatingRules,
    day: date,
    last: Mapping[str, RatedPlayer],
    profiles: Mapping[str, Profile],
    games: Iterable[RatingGame],
    corrected: Mapping[str, RatingState] | None = None,
) -> tuple[list[RatedPlayer], list[RatingGame]]:
    """The entries, and the games with the ratings at which they were counted.

    A player starts from their `corrected` standing, but counts as an opponent at the rating that was published.
    """
    before = {player: entry.standing for player, entry in last.items()}
    for player, profile in profiles.items():
        known = before.get(player)
        if known is None or known.rating is None:
            # Art. 10.h: a rating from elsewhere counts at the first affiliation, not once games are on record.
            before[player] = known if known and known.games else _arriving(rules, profile)
    rated = [_with_ratings(game, before) for game in games]
    played = played_in(rated)
    moved = {player: standing for player, standing in (corrected or {}).items() if standing != last[player].standing}
    entries = []
    for player in before.keys() | set(filter(None, played)):
        old, start, own = last.get(player), before.get(player, RatingState()), played.get(player, [])
        profile = profiles.get(player) or (Profile(old.affiliated, old.club_id) if old else Profile(False))
        base = moved.get(player, start)
        after, method, k, calculated = rate(rules, base, own, _fide_rating(rules, profile))
        kept = old.category if old and day.month != rules.category_month else ""
        about = (kept or rules.category(after.rating), profile.affiliated, profile.club_id)
        instead = None if base.rating == start.rating else base.rating
        entries.append(
            RatedPlayer(player, *after, *about, method, start.rating, len(own), k, calculated, None, instead)
        )
    return ranked(entries), rated


def played_in(games: Iterable[RatingGame]) -> dict[str | None, list[Played]]:
    """Return each player's games against rated opponents."""
    played: dict[str | None, list[Played]] = defaultdict(list)
    for game in games:
        if game.black_rating:
            played[game.white_id].append((game.black_rating, game.white_halves))
        if game.white_rating:
            played[game.black_id].append((game.white_rating, game.black_halves))
    return played


def _with_ratings(game: RatingGame, before: Mapping[str, RatingState]) -> RatingGame:
    white = before.get(game.white_id, RatingState()).rating if game.white_id else game.white_rating
    black = before.get(game.black_id, RatingState()).rating if game.black_id else game.black_rating
    return game._replace(white_rating=white, black_rating=black)


def _fide_rating(rules: RatingRules, profile: Profile) -> int | None:
    """Art. 10.i."""
    foreign = profile.nationality.upper() not in ("", rules.federation.upper())
    return profile.fide_rating if profile.basis is Basis.FIDE or (foreign and profile.basis is None) else None


def ranked(entries: Iterable[RatedPlayer]) -> list[RatedPlayer]:
    """Art. 10.f.5: on equal ratings, more games come first."""
    order = sorted(entries, key=lambda one: (not one.affiliated, -(one.rating or 0), -one.games, one.person_id))
    return [one._replace(place=place) if one.affiliated and one.rating else one for place, one in enumerate(order, 1)]


# What a correction does to a rating: the player's lists are worked out again, and the next starts from the result.


class RatingRecord(NamedTuple):
    """One player's part in a published list."""

    rules: RatingRules
    entry: RatedPlayer
    #: Their games that it counted and that still count, with the results as they now stand.
    games: Sequence[RatingGame]


def replay(records: Iterable[RatingRecord]) -> RatingState:
    """Return where the player would stand after these lists, oldest first. Opponents keep their published ratings."""
    standing, published = RatingState(), None
    for rules, entry, games in records:
        if entry.method is Method.START:
            standing = entry.standing
        else:
            if entry.previous and not published:
                # Art. 10.h: they came with a rating from elsewhere.
                standing = starting(rules, entry.previous)
            fide = entry.rating if entry.method is Method.FIDE else None
            standing = rate(rules, standing, played_in(games).get(entry.person_id, []), fide).standing
        published = entry.rating
    return standing
