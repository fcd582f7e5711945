"""Adds to a stored season what has changed at the source, as new revisions and rulings, and lists it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from interclub.core.confirmation import fingerprint
from interclub.league.moving_over.formats.people import is_unnamed
from interclub.league.moving_over.formats.records import Change, PulledKind
from interclub.rules.common.results import SIDES
from interclub.rules.league.match import EMPTY_BOARD, Board, Card, Lineup, Match, MatchKind, TeamName
from interclub.rules.league.ruling import ReasonCode, Ruling, RulingKind
from interclub.rules.league.season import ClubId, ListEntry, Player, Season, Team
from interclub.rules.league.site import Site

T = TypeVar("T")


def boards_of(match: Match) -> tuple[Board, ...]:
    return match.card.boards if match.card else ()


def match_place(season: Season, match: Match) -> str:
    """Names a match whatever its teams are called."""
    teams = (season.teams[name] for name in match.teams)
    return " ".join([str(match.round), *(f"{team.series}{team.pairing_number}:{team.club_id}" for team in teams)])


def card_key(season: Season, match: Match) -> str:
    return f"card {match_place(season, match)}"


def has_same_draw(one: Season, other: Season) -> bool:
    """Whether their teams and fixtures are the same, whatever the dates."""

    def draw(season: Season) -> object:
        series = {code: replace(own, dates=()) for code, own in season.series.items()}
        teams = {name: replace(team, line="", published_as="") for name, team in season.teams.items()}
        return (series, teams, {(match.round, match.teams) for match in season.matches})

    return draw(one) == draw(other)


class Merge:
    """What the source has not changed since the last pull stays as it is here, even if the RTN has corrected it."""

    def __init__(self, stored: Season, fresh: Season, seen: Mapping[str, str], now: datetime) -> None:
        self._stored, self._fresh, self._seen, self._now = stored, fresh, seen, now
        self.changes: list[Change] = []
        #: For the next pull's `seen`.
        self.fingerprints: dict[str, str] = {}
        #: The new name of each team that stays.
        self.names = self._follow_teams()
        self._note_dates()
        clubs = {
            **stored.clubs,
            **{key: replace(stored.clubs.get(key, new), name=new.name) for key, new in fresh.clubs.items()},
        }
        self.changes += [
            Change(PulledKind.CLUB, club.name) for key, club in clubs.items() if club != stored.clubs.get(key)
        ]
        self._club_names = {key: club.name for key, club in clubs.items()}
        players = self._players()
        lists = {key: entries for key in clubs if (entries := self._list(key)) or key in stored.lists}
        sites = tuple(site for key in clubs for site in self._sites(key))
        matches = tuple(sorted(self._matches(), key=lambda match: match.key))
        parts: dict[str, Any] = {"clubs": clubs, "players": players, "lists": lists, "sites": sites, "matches": matches}
        parts["teams"] = {**fresh.teams, **dict(self._teams())}
        self.season = replace(fresh, rulings=tuple(self._rulings(matches)), **parts)
        if not self.changes and not has_same_draw(stored, self.season):
            self.changes.append(Change(PulledKind.FIXTURES))

    def _chosen(self, key: str, stored: T, fresh: T) -> T:
        self.fingerprints[key] = fingerprint(fresh)
        return stored if self._seen.get(key) == self.fingerprints[key] else fresh

    def _follow_teams(self) -> dict[TeamName, TeamName]:
        """A team is its club's at the same place, or else by the same name."""
        left, names = dict(self._fresh.teams), {}
        for identity in (_place, lambda team: (team.club_id, team.name)):
            unclaimed = {identity(team): team.name for team in left.values()}
            for old in self._stored.teams.values():
                if old.name not in names and (name := unclaimed.get(identity(old))):
                    names[old.name], new = name, left.pop(name)
                    if _described(old) != _described(new):
                        self.changes.append(Change(PulledKind.TEAM_CHANGED, details=(_described(old), _described(new))))
        gone = (team for team in self._stored.teams.values() if team.name not in names)
        self.changes += [Change(PulledKind.TEAM_REMOVED, _described(team)) for team in gone]
        self.changes += [Change(PulledKind.TEAM_ADDED, _described(team)) for team in left.values()]
        return names

    def _teams(self) -> Iterator[tuple[TeamName, Team]]:
        """Rulings know a renamed team by its first name."""
        for old, new in self.names.items():
            first = self._stored.teams[old].published_as or old
            yield new, replace(self._fresh.teams[new], published_as="" if first == new else first)

    def _note_dates(self) -> None:
        moved: dict[tuple[int, str, str], list[str]] = {}
        for code, series in self._fresh.series.items():
            before = self._stored.series.get(code, series).dates
            for number, (old, new) in enumerate(zip(before, series.dates, strict=False), 1):
                if old != new:
                    moved.setdefault((number, old.isoformat(), new.isoformat()), []).append(code)
        for (number, *days), codes in sorted(moved.items()):
            self.changes.append(Change(PulledKind.DATE, ", ".join(codes), number, tuple(days)))

    def _players(self) -> dict[str, Player]:
        """Nobody is forgotten, since earlier revisions name them."""
        players, changed = dict(self._stored.players), []
        for key, new in self._fresh.players.items():
            old = players.get(key)
            if old and not is_unnamed(new):
                ratings: dict[str, Any] = {"national_rating": new.national_rating, "fide_rating": new.fide_rating}
                players[key] = replace(
                    old, last_name=new.last_name, first_name=new.first_name, club_id=new.club_id, **ratings
                )
            players.setdefault(key, new)
            if players[key] != old:
                changed.append(key)
        if changed:
            self.changes.append(Change(PulledKind.PLAYERS, details=tuple(changed)))
        return players

    def _list(self, club_id: ClubId) -> tuple[ListEntry, ...]:
        entries = self._stored.lists.get(club_id, ())
        stored = tuple(replace(entry, titular_of=self.names.get(entry.titular_of or "")) for entry in entries)
        chosen = self._chosen(f"list {club_id}", stored, self._fresh.lists.get(club_id, ()))
        old, new = ({entry.player_id: entry for entry in one} for one in (stored, chosen))
        for kind, ids in (
            (PulledKind.LISTED, [key for key in new if key not in old]),
            (PulledKind.UNLISTED, [key for key in old if key not in new]),
            (PulledKind.LIST_CHANGED, [key for key in new if old.get(key, new[key]) != new[key]]),
        ):
            if ids:
                self.changes.append(Change(kind, self._club_names[club_id], details=tuple(ids)))
        return chosen

    def _sites(self, club_id: ClubId) -> tuple[Site, ...]:
        old, new = (tuple(site for site in one.sites if site.club_id == club_id) for one in (self._stored, self._fresh))
        old = tuple(replace(site, teams=tuple(filter(None, map(self.names.get, site.teams)))) for site in old)
        chosen = self._chosen(f"venues {club_id}", old, new)
        if chosen != old:
            self.changes.append(Change(PulledKind.VENUES, self._club_names[club_id]))
        return chosen

    def _matches(self) -> Iterator[Match]:
        earlier = {}
        for match in self._stored.matches:
            home, away = (self.names.get(name) for name in match.teams)
            if home and away:
                earlier[match.round, (home, away)] = replace(match, teams=(home, away))
        for fresh in self._fresh.matches:
            blank = Match(fresh.round, fresh.teams, fresh.first_date, fresh.starts_at)
            yield self._match(earlier.pop((fresh.round, fresh.teams), blank), fresh)
        for match in earlier.values():
            if match.kind is MatchKind.PLAY_OFF:
                yield match
            elif match.card:
                self._note(PulledKind.CARD_REMOVED, match)

    def _note(self, kind: PulledKind, match: Match, details: Iterable[object] = ()) -> None:
        self.changes.append(Change(kind, " – ".join(match.teams), match.round, tuple(map(str, details))))

    def _match(self, match: Match, fresh: Match) -> Match:
        rulebook = self._fresh.rulebook
        if match.first_date != fresh.first_date:
            was_moved = match.starts_at != rulebook.usual_start(
                self._fresh.teams[fresh.teams[0]].division, match.first_date
            )
            match = replace(
                match, first_date=fresh.first_date, starts_at=match.starts_at if was_moved else fresh.starts_at
            )
        if self._fresh.series[self._fresh.teams[fresh.teams[0]].series].listing:
            match = replace(match, planned_at=fresh.planned_at)
        boards = self._chosen(card_key(self._fresh, fresh), boards_of(match), boards_of(fresh))
        if boards != boards_of(match):
            match = self._revised(match, fresh)
        if boards == boards_of(fresh):
            match = self._signed(match, fresh)
        return match if match.card else self._planned(match, fresh)

    def _revised(self, match: Match, fresh: Match) -> Match:
        old, new = boards_of(match), boards_of(fresh)
        if not new:
            self._note(PulledKind.CARD_REMOVED, match)
            return replace(match, cards=(*match.cards, Card((EMPTY_BOARD,) * len(old), self._now, None)), timed=False)
        if old:
            self._note(
                PulledKind.CARD_CHANGED, match, (n for n, (a, b) in enumerate(zip(old, new, strict=False), 1) if a != b)
            )
        else:
            self._note(PulledKind.CARD_ADDED, match)
        return replace(match, cards=(*match.cards, Card(new, self._now)) if match.cards else fresh.cards)

    def _signed(self, match: Match, fresh: Match) -> Match:
        """A signature that is gone at the source stays in the history."""
        revision = len(match.cards)
        signed = {step.kind for step in match.steps if step.revision == revision}
        steps = tuple(replace(step, revision=revision) for step in fresh.steps if step.kind not in signed)
        if not steps:
            return match
        last = self.changes[-1] if self.changes else None
        if not (last and (last.about, last.round) == (" – ".join(match.teams), match.round)):
            self._note(PulledKind.SIGNED, match)
        return replace(match, steps=(*match.steps, *steps), timed=match.timed or fresh.timed)

    def _planned(self, match: Match, fresh: Match) -> Match:
        lineups = list(match.lineups)
        for side in SIDES:
            old, new = (one.players if one and any(one.players) else () for one in (lineups[side], fresh.lineups[side]))
            if self._chosen(f"lineup {side.word} {match_place(self._fresh, fresh)}", old, new) != old:
                lineups[side] = Lineup(new or (None,) * len(old), self._now)
                self.changes.append(Change(PulledKind.LINEUP, match.teams[side], match.round))
        return replace(match, lineups=(lineups[0], lineups[1]))

    def _rulings(self, matches: Iterable[Match]) -> list[Ruling]:
        """One that the RTN has reversed here is not made again."""
        rulings = list(self._kept_rulings(matches))
        pulled = [ruling for ruling in rulings if ruling.reason_code is ReasonCode.PULLED]
        withdrawn = {ruling.reverses for ruling in pulled}
        held = {_substance(one): one for one in pulled if not one.reverses and one.number not in withdrawn}
        wanted = {_substance(ruling): ruling for ruling in self._fresh.rulings}
        drafts = []
        for old in (ruling for key, ruling in held.items() if key not in wanted):
            reversal = Ruling(0, RulingKind.REVERSE, self._now, old.round, old.team, reverses=old.number)
            drafts.append(replace(reversal, reason_code=ReasonCode.PULLED))
            self.changes.append(Change(PulledKind.REVERSED, old.team or "", old.round, ruling=old))
        for new in (ruling for key, ruling in wanted.items() if key not in held):
            drafts.append(replace(new, at=self._now))
            self.changes.append(Change(PulledKind.RULED, new.team or "", new.round, ruling=new))
        first = max((ruling.number for ruling in self._stored.rulings), default=0) + 1
        return [*rulings, *(replace(draft, number=number) for number, draft in enumerate(drafts, first))]

    def _kept_rulings(self, matches: Iterable[Match]) -> Iterator[Ruling]:
        """Without those on a team or a match that is no more."""
        staying = {(match.round, match.teams) for match in matches}
        lost = {
            (match.round, team)
            for match in self._stored.matches
            if (match.round, tuple(map(self.names.get, match.teams))) not in staying
            for team in match.teams
        }
        dropped: set[int | None] = set()
        for ruling in self._stored.rulings:
            on_lost_match = (ruling.round, ruling.team) in lost and ruling.kind not in _ON_A_TEAM
            if on_lost_match or ruling.reverses in dropped or (ruling.team and ruling.team not in self.names):
                dropped.add(ruling.number)
                plain = replace(ruling, reason="")
                self.changes.append(Change(PulledKind.RULING_DROPPED, ruling.team or "", ruling.round, ruling=plain))
            else:
                yield replace(ruling, team=ruling.team and self.names[ruling.team])


#: These outlast the match that they name. A reversal goes with what it reverses.
_ON_A_TEAM = (RulingKind.EXCLUDE, RulingKind.DISPENSE, RulingKind.SUSPEND, RulingKind.HIDDEN_RATING, RulingKind.REVERSE)


def _place(team: Team) -> tuple[object, ...]:
    return (team.club_id, team.series, team.pairing_number)


def _described(team: Team) -> str:
    return f"{team.name} ({team.series}/{team.pairing_number})"


def _substance(ruling: Ruling) -> tuple[object, ...]:
    return (ruling.kind, ruling.round, ruling.team, ruling.board, ruling.result, ruling.home_score, ruling.away_score)
