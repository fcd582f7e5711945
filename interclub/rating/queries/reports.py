"""The files for those who rate the league's games, and what each of them leaves out. Nothing is stored."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from sqlalchemy import false, func, select

from interclub.core import clock
from interclub.core.database import rows_of, snapshot
from interclub.core.language import _, wording
from interclub.core.settings import Settings
from interclub.errors import NotFoundError, UserError
from interclub.league.arbiters.models import duties_where
from interclub.league.loading import load_cards, load_season
from interclub.league.models.matches import Fielded, MatchRow
from interclub.league.strength_lists.formats import write_player_list
from interclub.league.visibility import public_players
from interclub.people.models.people import Member, members
from interclub.rating.formats.games_report import games_report
from interclub.rating.formats.rating_reports import Heading, fide_report, national_report
from interclub.rating.labels import why_left_out
from interclub.rules.common.text import listed_name
from interclub.rules.common.time_control import report_text
from interclub.rules.league import reporting
from interclub.rules.league.arrangement import Arrangement
from interclub.rules.league.played import BoardPlace
from interclub.rules.league.reporting import ReportSelection, Scope, Survey, round_dates
from interclub.rules.league.rulebook import Part
from interclub.rules.league.season import ClubId, ListEntry, Player, Season
from interclub.seasons.models import SeasonRow, SeriesRow, season_named
from interclub.seasons.zones import local_today


class ReportKind(StrEnum):
    NATIONAL = "national"
    FIDE = "fide"
    #: For any other rating body.
    GAMES = "games"


class Named(NamedTuple):
    """What a report's page says of a player."""

    last_name: str
    first_name: str
    fide_id: int | None
    fide_name: str


@dataclass(frozen=True)
class RatingReport:
    season: Season
    kind: ReportKind
    scope: Scope
    by_player: bool = False
    #: For a season that is loaded without its players. That will do for all but the file itself.
    named: Mapping[str, Named] | None = None
    #: By series, the matches of later days that the season was loaded without.
    later: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        round_, since, until = self.scope.round, self.scope.since, self.scope.until
        if self.kind is ReportKind.NATIONAL and not self.season.rulebook.has(Part.BELGIUM):
            raise NotFoundError(_("This league has no national report. Export its games as TRF."))
        if self.scope.series not in (None, *self.season.series):
            values = {"season": self.season.name, "code": self.scope.series}
            raise NotFoundError(_("Season %(season)s has no {series} %(code)s.", **values))
        if round_ is None and self.kind is ReportKind.NATIONAL:
            raise NotFoundError(_("The national report is made for one round at a time."))
        if round_ is not None and not 1 <= round_ <= self.play_off_round:
            raise NotFoundError(_("The rounds are 1 to %(last)s; the last is the play-offs.", last=self.play_off_round))
        if since and until and since > until:
            raise UserError(_("The first day comes after the last."))

    @cached_property
    def play_off_round(self) -> int:
        return len(round_dates(series.dates for series in self.season.series.values())) + 1

    @cached_property
    def selection(self) -> ReportSelection:
        return reporting.select(self.season, self.scope, **self._holds)

    @cached_property
    def survey(self) -> Survey:
        return reporting.survey(self.season, self.scope, **self._holds)

    @property
    def _holds(self) -> dict[str, bool]:
        return {"with_forfeits": self.kind is ReportKind.FIDE, "with_guests": self.kind is ReportKind.GAMES}

    @property
    def filename(self) -> str:
        part = (self.scope.series or "season") if self.scope.round is None else f"round-{self.scope.round}"
        return f"{self.kind}-{self.season.name}-{part}.{'txt' if self.kind is ReportKind.NATIONAL else 'trf'}"

    def _player(self, player_id: str) -> Named | Player:
        return (self.season.players if self.named is None else self.named)[player_id]

    def name(self, player_id: str) -> str:
        return listed_name(self._player(player_id))

    def omissions(self) -> dict[str, list[tuple[BoardPlace, list[int]]]]:
        """By the reason in words: each match, with its boards."""
        outside = _("Played outside the chosen days")
        found = {why_left_out(why) if why else outside: own for why, own in self.survey.left_out.items()}
        return {reason: found[reason] for reason in sorted(found)}

    @property
    def to_come(self) -> int:
        return sum(count for series, count in self.later.items() if self.scope.series in (None, series))

    def doubled(self) -> dict[tuple[int, str], list[BoardPlace]]:
        return {} if self.kind is ReportKind.GAMES else self.survey.doubled

    def without_fide_id(self) -> list[str]:
        return self._by_name(one for one in self._for_fide() if not self._player(one).fide_id)

    def without_member_id(self) -> list[str]:
        """The guests in the file."""
        players = self.survey.players if self.kind is ReportKind.GAMES else ()
        return self._by_name(filterfalse(self.season.rulebook.is_member, players))

    def without_fide_name(self) -> list[str]:
        """Those with a FIDE id whose name no list of FIDE's has given, so that the register's stands in."""
        players = ((one, self._player(one)) for one in self._for_fide())
        return self._by_name(one for one, player in players if player.fide_id and not player.fide_name)

    def _for_fide(self) -> Iterable[str]:
        return self.survey.players if self.kind is ReportKind.FIDE else ()

    def _by_name(self, players: Iterable[str]) -> list[str]:
        named = ((player.last_name, player.first_name, one) for one in players for player in (self._player(one),))
        return [one for _last, _first, one in sorted(named)]

    def usual_heading(self, settings: Settings) -> Heading:
        league = settings.report_event or wording.current().short_name
        event = " ".join(filter(None, (league, self.season.name, self.scope.series)))
        return Heading(
            event if self.scope.round is None else f"{event} R{self.scope.round}",
            settings.report_place,
            settings.report_federation or self.season.rulebook.fide_code,
            settings.report_officer,
            settings.report_sender,
            settings.report_club,
            settings.report_deputies,
            report_text(usual.control) if (usual := self.season.rulebook.clock) else "",
        )

    def missing(self, heading: Heading) -> list[str]:
        """The fields that this kind of report needs, and that are blank."""
        if self.kind is ReportKind.GAMES:
            return [name for name in ("event", "federation") if not getattr(heading, name).strip()]
        needed = ("event", "place", "federation", "officer", *(("sender", "club") * (self.kind is ReportKind.NATIONAL)))
        return [name for name in needed if not getattr(heading, name).strip()]

    def write(self, heading: Heading) -> bytes:
        if not self.selection.games:
            raise UserError(_("There is no game to report."))
        if self.kind is ReportKind.GAMES:
            if not re.fullmatch("[A-Za-z]{3}", heading.federation):
                raise UserError(_("Give the federation's code of three letters."))
            return games_report(self.season, self.selection, heading)
        if self.kind is ReportKind.NATIONAL and self.scope.round:
            return national_report(self.season, self.selection, self.scope.round, heading)
        return fide_report(self.season, self.selection, heading, by_player=self.by_player)


Lists = dict[ClubId, tuple[ListEntry, ...]]


def rating_report(season_name: str, kind: ReportKind, round_: int | None) -> RatingReport:
    with snapshot():
        row = _reported(season_name)
        duties = duties_where(MatchRow.season_id == row.id) if kind is ReportKind.FIDE else []
        arbiters = tuple(Arrangement(one.match.round, one.match.home.name, duty=one.record) for one in duties)
        return RatingReport(replace(load_season(row).season, arrangements=arbiters), kind, Scope(round_))


def report_preview(season_name: str, kind: ReportKind, round_: int | None) -> RatingReport:
    """As `rating_report`, with only what its page shows.

    That of a season only counts the matches of later rounds, which would bury those whose result is missing.
    """
    with snapshot():
        row = _reported(season_name)
        on_a_card = Member.id.in_(select(Fielded.person_id).where(Fielded.season_id == row.id))
        query = select(Member.id, *(getattr(Member, name) for name in Named._fields))
        named = {one[0]: Named._make(one[1:]) for one in rows_of(query.where(Member.season_id == row.id, on_a_card))}
        ahead = (MatchRow.first_date > local_today(row)) & (MatchRow.starts_at > clock.now())
        later = ahead & ~MatchRow.cards.any() & ~MatchRow.notices.any() if round_ is None else false()
        series = (SeriesRow.division, SeriesRow.letter)
        counts = select(*series, func.count()).join(MatchRow.series).where(MatchRow.season_id == row.id, ~MatchRow.bye)
        by_series = {f"{division}{letter}": n for division, letter, n in rows_of(counts.where(later).group_by(*series))}
        return RatingReport(load_cards(row, ~later).season, kind, Scope(round_), named=named, later=by_series)


def _reported(season_name: str) -> SeasonRow:
    row = season_named(season_name)
    if row.rehearsal:
        raise UserError(_("Season %(name)s is a rehearsal, so its games are not reported from here.", name=row.name))
    return row


def player_list(
    season: Season | SeasonRow, lists: Lists, club_id: ClubId | None = None, *, public: bool = False
) -> bytes:
    """Those of `lists`, which the caller may see; only one club's if it is given."""
    chosen = {club: entries for club, entries in lists.items() if club_id in (None, club)}
    if not chosen:
        raise NotFoundError(_("Season %(name)s has no such strength list.", name=season.name))
    ids = [entry.player_id for entries in chosen.values() for entry in entries]
    named = public_players if public else members
    people = season.players if isinstance(season, Season) else named(season.id, ids)
    names = {player: listed_name(people[player]) for player in ids}
    return write_player_list(chosen, names, season.rulebook.lists, unofficial=season.rehearsal)
