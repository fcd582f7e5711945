"""Finding clubs, teams and players by name or number, whatever the accents and the case."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sqlalchemy import func, select

from interclub.core.database import db
from interclub.league.models.listed import published_lines
from interclub.league.models.matches import Fielded, MatchRow
from interclub.league.models.seats import Seat
from interclub.league.public_records import PublicClub, PublicTeam, SearchResults
from interclub.league.visibility import ClubKey, has_started
from interclub.people.models.people import Person
from interclub.people.queries.initials import Initials, PublicPlayer
from interclub.people.queries.search import Words, fits, plain, query_words, searchable
from interclub.rules.common.ids import id_key, is_member, shown_club
from interclub.seasons.models import SeasonClub, SeasonRow, Stage, TeamRow, every_season, latest_season
from interclub.site.public.queries.teams import teams_where

MAX_COUNT, MIN_LENGTH = 50, 2
#: Only the first by name can be shown, so no more than these are looked for on the cards, or at a time on the lists.
_MAX_SOUGHT = 1000
#: Control characters, which no name holds.
_FIELD, _LINE = "\x1f", "\x1e"


def search(text: str) -> SearchResults:
    """Every word must occur in the name, or be the number. Teams are those of the latest season."""
    words = query_words(text)
    letters = "".join(word[0] for word in words)
    if len(letters) < MIN_LENGTH and not letters.isdecimal():
        return SearchResults()
    clubs, teams, players = _clubs(words), _teams(words), _players(words)
    more = max(len(clubs), len(teams), len(players)) > MAX_COUNT
    return SearchResults(tuple(clubs[:MAX_COUNT]), tuple(teams[:MAX_COUNT]), tuple(players[:MAX_COUNT]), more)


def _fits(words: Words, number: int, name: str) -> bool:
    """A number in the query is a whole number: "Aster 1" is not "Aster 12"."""
    numbers, letters = {shown_club(number), *re.findall(r"\d+", name)}, searchable(name)
    return all(fits([word], "" if word[0].isdecimal() else letters, *numbers) for word in words)


def _clubs(words: Words) -> list[PublicClub]:
    """Each as the latest season that knows it has it."""
    query = select(SeasonClub.id, SeasonClub.name, SeasonRow.name).join(SeasonRow)
    rows = db.session.execute(
        query.where(SeasonRow.stage == Stage.RUNNING, SeasonRow.parent_id.is_(None)).order_by(SeasonRow.first_day)
    )
    latest = {club_id: (name, season) for club_id, name, season in rows}
    found = (PublicClub(club_id, *known) for club_id, known in latest.items() if _fits(words, club_id, known[0]))
    return sorted(found, key=lambda club: plain(club.name))


def _teams(words: Words) -> list[PublicTeam]:
    season = latest_season()
    teams = teams_where(TeamRow.season_id == season.id).values() if season else ()
    return [team for team in teams if _fits(words, team.club_id, team.name)]


def _players(words: Words) -> list[tuple[PublicPlayer, PublicClub]]:
    initials, keys = Initials(), set(map(_key, words))
    # Whoever is shown by initials is found by number only: any part of the name would give the rest away.
    people = [one for one in _people(words) if one.id not in initials or keys == {one.key}]
    if not people:
        return []
    listed = _last_listed([one.id for one in people])
    unlisted = [one.id for one in people if one.id not in listed]
    clubs = _last_fielded(unlisted[:_MAX_SOUGHT]) | listed
    likely = [one for one in people if one.id in clubs][: 2 * MAX_COUNT]
    first = list(map(initials.player, likely))
    played = _on_public_cards({player.id for player in first} - listed.keys())
    public = [player for player in first if player.id in listed or player.id in played]
    query = select(SeasonClub.season_id, SeasonClub.id, SeasonClub.name, SeasonRow.name).join(SeasonRow)
    rows = db.session.execute(query.where(SeasonClub.id.in_({clubs[player.id][1] for player in public})))
    named = {(season_id, club_id): PublicClub(club_id, name, season) for season_id, club_id, name, season in rows}
    return [(player, named[clubs[player.id]]) for player in public if clubs[player.id] in named]


class _Known(NamedTuple):
    """In the order in which people are sorted."""

    plain_last: str
    plain_whole: str
    id: str
    last_name: str
    first_name: str
    key: str


def _key(word: tuple[str, ...]) -> str | None:
    """Of the id that the word may be. With letters and digits, it may be part of a name as well."""
    return id_key(word[0]) if is_member(word[0]) else None


def _people(words: Words) -> list[_Known]:
    """Whoever has just that last name comes before those whose name only contains it."""
    line = Person.id + _FIELD + Person.last_name + _FIELD + Person.first_name
    found = _index(db.session.scalar(select(func.aggregate_strings(line, _LINE))) or "")
    for word in words:
        key, in_names = _key(word), not word[0].isdecimal()
        found = [one for one in found if one.key == key or (in_names and fits([word], one.plain_whole))]
    exact = {*(word[0] for word in words), "".join(word[0] for word in words)}
    return sorted(found, key=lambda one: one.plain_last not in exact)


@lru_cache(maxsize=1)
def _index(register: str) -> list[_Known]:
    """SQLite cannot compare without accents, so the names are folded here, and again only when one has changed."""
    fold = cache(plain)
    rows = (line.split(_FIELD) for line in register.split(_LINE))
    people = (row for row in rows if len(row) == 3)
    return sorted(
        _Known(fold(last), searchable(last, first), one, last, first, id_key(one)) for one, last, first in people
    )


def _last_listed(ids: Sequence[str]) -> dict[str, ClubKey]:
    """The season and the club of each one's latest published list, until there are more than can be shown."""
    first_days = {season.id: season.first_day for season in every_season()}
    found: dict[str, ClubKey] = {}
    for start in range(0, len(ids), _MAX_SOUGHT):
        lines = sorted(published_lines(ids[start : start + _MAX_SOUGHT]), key=lambda line: first_days[line.season_id])
        found |= {line.player_id: (line.season_id, line.club_id) for line in lines}
        if len(found) >= 2 * MAX_COUNT:
            break
    return found


def _on_public_cards(ids: set[str]) -> set[str]:
    return set(db.session.scalars(select(Seat.player_id).join(MatchRow).where(Seat.player_id.in_(ids), has_started())))


def _last_fielded(ids: Sequence[str]) -> dict[str, ClubKey]:
    query = select(Fielded.person_id, Fielded.season_id, Fielded.club_id).join(SeasonRow)
    query = query.where(Fielded.season_id.in_(select(SeasonRow.id).correlate(None)), Fielded.person_id.in_(ids))
    rows = db.session.execute(query.order_by(SeasonRow.first_day))
    return {person_id: (season_id, club_id) for person_id, season_id, club_id in rows}
