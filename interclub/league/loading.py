"""From rows to the frozen records that the rules work on.

The queries of a save are built once, since building one takes longer than running it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, bindparam, exists, or_, select

from interclub.core.database import Rows, rows_of
from interclub.league.models.lists import current_lists
from interclub.league.models.matches import CardRow, Fact, LineupRow, MatchRow, NoticeRow, StepRow
from interclub.league.models.review import ArisingRow, FindingRow, PleaRow, RulingRow
from interclub.people.models.people import Member
from interclub.people.queries.standing import earlier_ratings, ever_barred, season_standings
from interclub.rules.league.match import Card, Lineup, Match, MatchKey, MatchKind, Notice, Step, TeamName
from interclub.rules.league.memory import remembers
from interclub.rules.league.plea import Plea
from interclub.rules.league.ruling import LOCAL, Ruling
from interclub.rules.league.season import Arising, Club, ListEntry, Player, Season, Series, Team
from interclub.seasons.models import SeasonClub, SeasonRow, SeriesRow, TeamRow

T = TypeVar("T")
Query = Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class Loaded:
    season: Season
    match_ids: dict[MatchKey, int]
    team_ids: dict[TeamName, int]

    @cached_property
    def _by_id(self) -> dict[int, Match]:
        return {self.match_ids[match.key]: match for match in self.season.matches}

    def match(self, row: MatchRow) -> Match:
        return self._by_id[row.id]

    def since(self, day: date) -> "Loaded":
        """Without the matches that were first scheduled before it."""
        matches = tuple(match for match in self.season.matches if match.first_date >= day)
        ids = {match.key: self.match_ids[match.key] for match in matches}
        return Loaded(replace(self.season, matches=matches), ids, self.team_ids)


def _columns(record: Any, model: Any, **others: Any) -> list[Any]:
    """The model's columns that have the names of the record's fields, in their order."""
    return [others[field.name] if field.name in others else getattr(model, field.name) for field in fields(record)]


def _records(record: type[T], query: Query, **values: Any) -> list[T]:
    return [record(*row) for row in rows_of(query, **values)]


def _one_of(column: Any, name: str) -> ColumnElement[bool]:
    condition: ColumnElement[bool] = column.in_(bindparam(name, expanding=True))
    return condition


@dataclass(frozen=True)
class _Fetched:
    """Matches that still lack the names of their teams."""

    rows: Rows
    cards: Mapping[int, list[Card]]
    steps: Mapping[int, list[Step]]
    notices: Mapping[int, list[Notice]]
    lineups: Mapping[tuple[int, int], Lineup]

    @property
    def teams(self) -> set[int]:
        return {team_id for row in self.rows for team_id in row[1:3]}

    @property
    def players(self) -> set[str]:
        """Those on the cards."""
        boards = (board for cards in self.cards.values() for card in cards for board in card.boards)
        return {player for board in boards for player in board.players if player}

    def named(self, teams: Mapping[int, Team]) -> dict[int, Match]:
        return {
            match_id: Match(
                number,
                (teams[home].name, teams[away].name),
                first_date,
                starts_at,
                kind,
                venue,
                timed,
                cards=tuple(self.cards.get(match_id, ())),
                steps=tuple(self.steps.get(match_id, ())),
                notices=tuple(self.notices.get(match_id, ())),
                lineups=(self.lineups.get((match_id, 0)), self.lineups.get((match_id, 1))),
                planned_at=planned_at,
            )
            for match_id, home, away, number, first_date, starts_at, kind, venue, timed, planned_at in self.rows
        }


class _Matches:
    """The queries for the matches that meet some conditions, and for their facts."""

    def __init__(self, *conditions: ColumnElement[bool], with_steps: Iterable[ColumnElement[bool]] = ()) -> None:
        def facts(record: type, model: type[Fact]) -> Query:
            return select(model.match_id, *_columns(record, model)).join(MatchRow).where(*conditions).order_by(model.id)

        appointment = (MatchRow.first_date, MatchRow.starts_at, MatchRow.kind, MatchRow.venue, MatchRow.timed)
        self._rows = select(MatchRow.id, MatchRow.home_id, MatchRow.away_id, MatchRow.round, *appointment)
        self._rows = self._rows.add_columns(MatchRow.planned_at).where(*conditions)
        self._cards, self._notices = facts(Card, CardRow), facts(Notice, NoticeRow)
        self._steps = facts(Step, StepRow).where(*with_steps)
        self._lineups = _LINEUPS.join(MatchRow).where(*conditions)

    def bare(self, **values: Any) -> _Fetched:
        return _Fetched(rows_of(self._rows, **values), {}, {}, {}, {})

    def played(self, **values: Any) -> _Fetched:
        cards, notices = rows_of(self._cards, **values), rows_of(self._notices, **values)
        return _Fetched(rows_of(self._rows, **values), _by_match(Card, cards), {}, _by_match(Notice, notices), {})

    def signed(self, **values: Any) -> _Fetched:
        """With all that the judge reads, which lineups are not."""
        return replace(self.played(**values), steps=_by_match(Step, rows_of(self._steps, **values)))

    def fetch(self, *, played_lineups: bool = True, **values: Any) -> _Fetched:
        found = self.signed(**values)
        if played_lineups:
            rows = rows_of(self._lineups, **values)
        else:
            cards = found.cards
            unplayed = [row[0] for row in found.rows if row[0] not in cards or cards[row[0]][-1].is_wipe]
            rows = rows_of(_LINEUPS_OF, matches=unplayed) if unplayed else ()
        return replace(found, lineups={(match, int(side)): Lineup(players, at) for match, side, players, at in rows})


def _by_match(record: type[T], rows: Rows) -> dict[int, list[T]]:
    facts = defaultdict(list)
    for match_id, *values in rows:
        facts[match_id].append(record(*values))
    return facts


def _of_season(record: type, model: Any) -> Query:
    return select(*_columns(record, model)).where(model.season_id == bindparam("season")).order_by(model.id)


_CLUBS, _SERIES = _of_season(Club, SeasonClub), _of_season(Series, SeriesRow)
_CLUB_IDS = select(SeasonClub.id).where(SeasonClub.season_id == bindparam("season"))
_DETAILS = [field.name for field in fields(Player) if field.name in Member.__table__.columns]
_PLAYERS = (
    select(*(getattr(Member, name) for name in _DETAILS))
    .where(Member.season_id == bindparam("season"))
    .order_by(Member.id)
)
_SOME_CLUBS = _CLUBS.where(_one_of(SeasonClub.id, "clubs"))
_SOME_PLAYERS = _PLAYERS.where(_one_of(Member.id, "players"))

_TEAM_COLUMNS = _columns(Team, TeamRow, division=SeriesRow.division, letter=SeriesRow.letter)
_ANY_TEAMS = select(TeamRow.id, *_TEAM_COLUMNS).join(SeriesRow).order_by(TeamRow.id)
_TEAMS = _ANY_TEAMS.where(TeamRow.season_id == bindparam("season"))
_SOME_TEAMS = _ANY_TEAMS.where(_one_of(TeamRow.id, "teams"))
_SERIES_TEAMS = _ANY_TEAMS.where(TeamRow.series_id == bindparam("series"))
_TEAMS_OF_CLUBS = _TEAMS.where(_one_of(TeamRow.club_id, "clubs"))
_CLUBS_TEAMS = select(TeamRow.id).where(TeamRow.season_id == bindparam("season"), _one_of(TeamRow.club_id, "clubs"))

_RULINGS = (
    select(RulingRow.team_id, *_columns(Ruling, RulingRow, team=TeamRow.name))
    .outerjoin(TeamRow)
    .where(RulingRow.season_id == bindparam("season"))
    .order_by(RulingRow.number)
)
_SOME_RULINGS = _RULINGS.where(
    or_(RulingRow.kind.not_in(sorted(LOCAL)), RulingRow.team_id.is_(None), _one_of(RulingRow.team_id, "teams"))
)


def _on_findings(record: type, model: Any) -> tuple[Query, Query]:
    """The queries for those of a season, and for those of some teams."""
    query = select(*_columns(record, model, team=TeamRow.name)).select_from(model).join(TeamRow).order_by(model.id)
    return query.where(TeamRow.season_id == bindparam("season")), query.where(_one_of(model.team_id, "teams"))


_PLEAS, _SOME_PLEAS = _on_findings(Plea, PleaRow)
_ARISINGS, _SOME_ARISINGS = _on_findings(Arising, ArisingRow)

_CODES_FOUND = select(FindingRow.code).where(_one_of(FindingRow.team_id, "teams"))

_LINEUPS = select(LineupRow.match_id, LineupRow.side, LineupRow.players, LineupRow.at).order_by(LineupRow.revision)
_LINEUPS_OF = _LINEUPS.where(_one_of(LineupRow.match_id, "matches"))
_ALL_MATCHES = _Matches(MatchRow.season_id == bindparam("season"))
_OF_TEAMS = _one_of(MatchRow.home_id, "teams") | _one_of(MatchRow.away_id, "teams")
_TEAMS_MATCHES = _Matches(_OF_TEAMS)
_HAS_FACTS = (exists().where(fact.match_id == MatchRow.id).correlate(MatchRow) for fact in (CardRow, NoticeRow))
_AROUND = select(MatchRow.id).where(
    _OF_TEAMS, MatchRow.first_date >= bindparam("first"), or_(MatchRow.first_date <= bindparam("day"), *_HAS_FACTS)
)
_SOME_MATCHES = _Matches(_one_of(MatchRow.id, "matches"), with_steps=[MatchRow.first_date >= bindparam("day")])
_A_CARD = exists().where(CardRow.match_id == MatchRow.id)
#: Play-offs, and the matches that may be without a card. One of the RTN's may have set the others aside.
_AWAITED = select(MatchRow.first_date, MatchRow.kind).where(
    _OF_TEAMS,
    MatchRow.first_date <= bindparam("day"),
    or_(MatchRow.kind == MatchKind.PLAY_OFF, ~_A_CARD & ~MatchRow.bye, _A_CARD.where(CardRow.by.is_(None))),
)
_NO_MATCHES = _Fetched((), {}, {}, {}, {})
_ONE_MATCH = _Matches(MatchRow.id == bindparam("match"))
_NO_CLUBS: dict[str, Any] = {"clubs": {}, "players": {}, "lists": {}, "loaded_clubs": frozenset()}


def load_season(row: SeasonRow, clubs: Collection[int] | None = None) -> Loaded:
    """With `clubs`: every team and ruling, but only those clubs' lists, listed players and matches."""
    lists = current_lists(row.id, clubs)
    if clubs is None:
        players, matches = load_players(row), _ALL_MATCHES.fetch(season=row.id)
    else:
        players, matches = _listed(row, lists), _TEAMS_MATCHES.fetch(teams=_teams_of(row, clubs))
    parts = {
        "clubs": _by_id(_records(Club, _CLUBS, season=row.id)),
        "players": _by_id(players),
        "lists": lists,
        "loaded_clubs": None if clubs is None else frozenset(clubs),
    }
    return _with_all_teams(row, matches, parts)


def load_fixtures(row: SeasonRow, clubs: Collection[int] | None = None) -> Loaded:
    """As `load_season`, for deadlines and tariffs: no club, list or player, and no lineup that a card has replaced."""
    if clubs is None:
        matches = _ALL_MATCHES.fetch(season=row.id, played_lineups=False)
    else:
        matches = _TEAMS_MATCHES.fetch(teams=_teams_of(row, clubs), played_lineups=False)
    return _with_all_teams(row, matches, _NO_CLUBS)


def load_pairings(row: SeasonRow, *conditions: ColumnElement[bool]) -> Loaded:
    """As `load_some`, without what happened in the matches."""
    matches = _Matches(MatchRow.season_id == bindparam("season"), *conditions).bare(season=row.id)
    return _with_all_teams(row, matches, _NO_CLUBS)


def load_cards(row: SeasonRow, *conditions: ColumnElement[bool]) -> Loaded:
    """As `load_pairings`, with the cards and the notices: what was played, but not who has signed for it."""
    return _with_all_teams(row, _Matches(MatchRow.season_id == row.id, *conditions).played(), _NO_CLUBS)


def load_some(row: SeasonRow, *conditions: ColumnElement[bool]) -> Loaded:
    """As `load_fixtures`, with only the matches that meet these conditions on `MatchRow`."""
    matches = _Matches(MatchRow.season_id == row.id, *conditions).fetch(played_lineups=False)
    return _with_all_teams(row, matches, _NO_CLUBS)


def load_lists(row: SeasonRow, lists: Mapping[int, tuple[ListEntry, ...]]) -> Loaded:
    """For checking the lists that are filed: no match, and no player but those who were added to a list."""
    added = {entry.player_id for entries in lists.values() for entry in entries if entry.added_on}
    parts = {
        "clubs": _by_id(_records(Club, _CLUBS, season=row.id)),
        "players": _by_id(load_players(row, added)),
        "lists": lists,
        "loaded_clubs": frozenset(lists),
    }
    return _with_all_teams(row, _NO_MATCHES, parts)


def load_clubs(row: SeasonRow, clubs: Collection[int], day: date | None = None) -> Loaded:
    """What `judge_clubs` needs, which does not grow with the league.

    Of other clubs, it has only the opposing teams and the rulings that bear on the matches. A match has lineups only
    until a card takes their place.

    With `day`, only what it needs `since` that date: no earlier steps, and no later match without a card or a notice.
    """
    own, lists = _teams_of(row, clubs), current_lists(row.id, clubs)
    parts = {
        "clubs": _by_id(_records(Club, _SOME_CLUBS, season=row.id, clubs=list(clubs))),
        "players": _by_id(_listed(row, lists)),
        "loaded_clubs": frozenset(clubs),
        "lists": lists,
    }
    matches, which = (_SOME_MATCHES, _around(own, day)) if day else (_TEAMS_MATCHES, {"teams": own})
    return _excerpt(row, own, matches.fetch(played_lineups=False, **which), parts)


def load_for_judging(row: SeasonRow, clubs: Collection[int], day: date | None = None) -> Loaded:
    """As `load_clubs`, without what only a page shows: no club or lineup, and only the players whom a rule looks up.

    With `day`, no earlier match either, unless one may bear on it.
    """
    own, parts, may_forget = _own_part(row, clubs)
    if day:
        matches = _SOME_MATCHES.signed(**_around(own, day, day if may_forget else date.min))
    else:
        matches = _TEAMS_MATCHES.signed(teams=own)
    if row.rulebook.reads_every_player:
        players = load_players(row, matches.players | _ids_on(parts["lists"]))
    else:
        players = _barred(row, matches.players)
    return _excerpt(row, own, matches, parts | {"players": _by_id(players)})


def load_for_checking(row: SeasonRow, clubs: Collection[int], day: date) -> Loaded:
    """As `load_for_judging`, for lineups that may name anybody. An earlier one counts until its match has a card."""
    own, parts, may_forget = _own_part(row, clubs)
    awaited = rows_of(_AWAITED, teams=own, day=day) if may_forget else ()
    # Who may play in a play-off depends on the whole season.
    days = (date.min if kind is MatchKind.PLAY_OFF else first_date for first_date, kind in awaited)
    first = min([day if may_forget else date.min, *days])
    matches = _SOME_MATCHES.fetch(played_lineups=False, **_around(own, day, first))
    players = load_players(row) if row.rulebook.reads_every_player else _barred(row, _ids_on(parts["lists"]))
    return _excerpt(row, own, matches, parts | {"players": _by_id(players)})


def _around(teams: list[int], day: date, first: date = date.min) -> dict[str, Any]:
    """For `_SOME_MATCHES`: those from `first` up to `day`, and later ones with a card or a notice."""
    return {"matches": [one for (one,) in rows_of(_AROUND, teams=teams, day=day, first=first)], "day": day}


def _own_part(row: SeasonRow, clubs: Collection[int]) -> tuple[list[int], dict[str, Any], bool]:
    """The ids of the clubs' teams, their lists, and whether each date of theirs can be judged on its own."""
    teams = _teams(_TEAMS_OF_CLUBS, season=row.id, clubs=list(clubs))
    parts = _NO_CLUBS | {"lists": current_lists(row.id, clubs), "loaded_clubs": frozenset(clubs)}
    season = _assemble(row, teams, _NO_MATCHES, parts).season
    found = (code for (code,) in rows_of(_CODES_FOUND, teams=list(teams)))
    return list(teams), parts | {"series": season.series}, not remembers(season, teams.values(), found)


def load_match(match: MatchRow) -> Loaded:
    """One match, with what its deadlines and tariffs depend on: no club, list or player."""
    matches = _ONE_MATCH.fetch(match=match.id, played_lineups=False)
    return _excerpt(match.season, (), matches, _NO_CLUBS)


def load_matches_of(row: SeasonRow, clubs: Collection[int]) -> Loaded:
    """As `load_match`, for all the matches of these clubs."""
    own = _teams_of(row, clubs)
    return _excerpt(row, own, _TEAMS_MATCHES.fetch(teams=own, played_lineups=False), _NO_CLUBS)


def load_matches(row: SeasonRow, *conditions: ColumnElement[bool]) -> dict[int, Match]:
    """By id, with their facts but no lineup that a card has replaced. The conditions are on `MatchRow`."""
    matches = _Matches(MatchRow.season_id == row.id, *conditions).fetch(played_lineups=False)
    return matches.named(_teams(_SOME_TEAMS, teams=list(matches.teams)))


def with_play_offs(row: SeasonRow, season: Season) -> Season:
    """For ranking a series from a part of the season: a play-off counts once all its matches are played."""
    play_offs = load_matches(row, MatchRow.kind == MatchKind.PLAY_OFF).values()
    matches = {match.key: match for match in (*season.matches, *play_offs)}
    return replace(season, matches=tuple(matches[key] for key in sorted(matches)))


def load_players(row: SeasonRow, ids: Collection[str] | None = None) -> list[Player]:
    """With their standing in that season. A club that the season does not have counts as none."""
    found = rows_of(_PLAYERS if ids is None else _SOME_PLAYERS, season=row.id, players=list(ids or ()))
    standings, clubs = season_standings(row, ids), {club for (club,) in rows_of(_CLUB_IDS, season=row.id)}
    earlier = earlier_ratings(row, ids) if row.rulebook.reads_earlier_ratings else {}
    return [
        Player(
            **dict(zip(_DETAILS, details, strict=True)),
            club_id=standing.club_id if standing.club_id in clubs else None,
            national_rating=standing.national_rating,
            fide_rating=standing.fide_rating,
            foreign_rating=standing.foreign_rating,
            bars=standing.bars,
            earlier_ratings=earlier.get(details.id, ()),
        )
        for details in found
        for standing in (standings[details.id],)
    ]


def load_teams(series: SeriesRow) -> dict[TeamName, Team]:
    return {team.name: team for team in _teams(_SERIES_TEAMS, series=series.id).values()}


def _with_all_teams(row: SeasonRow, matches: _Fetched, parts: dict[str, Any]) -> Loaded:
    review = {
        "rulings": tuple(Ruling(*values) for _team, *values in rows_of(_RULINGS, season=row.id)),
        "pleas": tuple(_records(Plea, _PLEAS, season=row.id)),
        "arisings": tuple(_records(Arising, _ARISINGS, season=row.id)),
    }
    return _assemble(row, _teams(_TEAMS, season=row.id), matches, parts | review)


def _excerpt(row: SeasonRow, own: Iterable[int], matches: _Fetched, parts: dict[str, Any]) -> Loaded:
    playing = list(matches.teams.union(own))
    rulings = rows_of(_SOME_RULINGS, season=row.id, teams=playing)
    teams = _teams(_SOME_TEAMS, teams=list({*playing, *(team for team, *_values in rulings if team)}))
    review = {
        "rulings": tuple(Ruling(*values) for _team, *values in rulings),
        "pleas": tuple(_records(Plea, _SOME_PLEAS, teams=playing)),
        "arisings": tuple(_records(Arising, _SOME_ARISINGS, teams=playing)),
    }
    return _assemble(row, teams, matches, parts | review)


def _assemble(row: SeasonRow, teams: dict[int, Team], matches: _Fetched, parts: dict[str, Any]) -> Loaded:
    by_id = matches.named(teams)
    if "series" not in parts:
        parts = parts | {"series": {series.code: series for series in _records(Series, _SERIES, season=row.id)}}
    season = Season(
        name=row.name,
        pinned=row.pinned,
        teams={team.name: team for team in teams.values()},
        matches=tuple(sorted(by_id.values(), key=lambda match: match.key)),
        berger_start=row.berger_start,
        lists_due=row.lists_due,
        plan=row.plan,
        settled=row.settled,
        competition=row.competition,
        other_phases=row.other_phases,
        **parts,
    )
    match_ids = {match.key: match_id for match_id, match in by_id.items()}
    return Loaded(season, match_ids, {team.name: team_id for team_id, team in teams.items()})


def _by_id(records: Iterable[Club | Player]) -> dict[Any, Club | Player]:
    return {record.id: record for record in records}


def _teams(query: Query, **values: Any) -> dict[int, Team]:
    return {team_id: Team(*team) for team_id, *team in rows_of(query, **values)}


def _teams_of(row: SeasonRow, clubs: Collection[int]) -> list[int]:
    return [team_id for (team_id,) in rows_of(_CLUBS_TEAMS, season=row.id, clubs=list(clubs))]


def _listed(row: SeasonRow, lists: Mapping[int, Sequence[ListEntry]]) -> list[Player]:
    if row.rulebook.reads_every_player:
        return load_players(row)
    return load_players(row, _ids_on(lists))


def _ids_on(lists: Mapping[int, Sequence[ListEntry]]) -> set[str]:
    return {entry.player_id for entries in lists.values() for entry in entries}


def _barred(row: SeasonRow, ids: Collection[str]) -> list[Player]:
    """Of a player, most rulebooks read only the bars, which few have."""
    barred = ever_barred(ids)
    return load_players(row, barred) if barred else []
