"""The files for those who rate the league's games, and what each of them leaves out. Nothing is stored."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from interclub.core.database import snapshot
from interclub.core.language import _, wording
from interclub.core.settings import Settings
from interclub.errors import NotFoundError, UserError
from interclub.league.arbiters.models import duties_where
from interclub.league.loading import load_season
from interclub.league.models.matches import MatchRow
from interclub.league.strength_lists.formats import write_player_list
from interclub.league.visibility import public_players
from interclub.people.models.people import members
from interclub.rating.formats.games_report import games_report
from interclub.rating.formats.rating_reports import Heading, fide_report, national_report
from interclub.rating.labels import why_left_out
from interclub.rules.common.text import listed_name
from interclub.rules.common.time_control import report_text
from interclub.rules.league.arrangement import Arrangement
from interclub.rules.league.played import BoardPlace, LeftOut, OmissionReason, PlayedGame
from interclub.rules.league.reporting import ReportSelection, Scope, board_order, doubled, round_dates, select
from interclub.rules.league.rulebook import Part
from interclub.rules.league.season import ClubId, ListEntry, Season
from interclub.seasons.models import SeasonRow, season_named


class ReportKind(StrEnum):
    NATIONAL = "national"
    FIDE = "fide"
    #: For any other rating body.
    GAMES = "games"


class Omission(NamedTuple):
    """The boards of one match that are left out for one reason."""

    place: BoardPlace
    boards: list[int]
    reason: str


@dataclass(frozen=True)
class RatingReport:
    season: Season
    kind: ReportKind
    scope: Scope
    by_player: bool = False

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
        kind = self.kind
        return select(
            self.season, self.scope, with_forfeits=kind is ReportKind.FIDE, with_guests=kind is ReportKind.GAMES
        )

    @property
    def forfeits(self) -> int:
        return sum(any(game.absent) for game in self.selection.games)

    @property
    def played(self) -> int:
        return len(self.selection.games) - self.forfeits

    @property
    def filename(self) -> str:
        part = (self.scope.series or "season") if self.scope.round is None else f"round-{self.scope.round}"
        return f"{self.kind}-{self.season.name}-{part}.{'txt' if self.kind is ReportKind.NATIONAL else 'trf'}"

    def name(self, player_id: str) -> str:
        return listed_name(self.season.players[player_id])

    def omissions(self) -> list[Omission]:
        words, outside = {why: why_left_out(why) for why in OmissionReason}, _("Played outside the chosen days")

        def reason(board: LeftOut | PlayedGame) -> str:
            return words[board.reason] if isinstance(board, LeftOut) else outside

        boards: list[LeftOut | PlayedGame] = [*self.selection.left_out, *self.selection.other_days]
        boards.sort(key=lambda board: (reason(board), board_order(board.place)))
        runs = groupby(boards, lambda board: (reason(board), board.place.round, board.place.teams))
        found = ((key[0], [board.place for board in run]) for key, run in runs)
        return [Omission(places[0], [place.board for place in places], why) for why, places in found]

    def doubled(self) -> dict[tuple[int, str], list[PlayedGame]]:
        return {} if self.kind is ReportKind.GAMES else doubled(self.selection)

    def moved(self) -> list[BoardPlace]:
        """A board of each match in the file that was not played on its calendar's date."""
        places = (game.place for game in self.selection.games if game.day != game.place.first_date)
        return list({(place.round, place.teams): place for place in places}.values())

    def without_fide_id(self) -> list[str]:
        if self.kind is not ReportKind.FIDE:
            return []
        players = {player for game in self.selection.games for player in game.players}
        return sorted((p for p in players if not self.season.players[p].fide_id), key=lambda p: (self.name(p), p))

    def without_member_id(self) -> list[str]:
        """The guests in the file."""
        players = {player for game in self.selection.games for player in game.players}
        return sorted((one for one in players if not self.season.rulebook.is_member(one)), key=self.name)

    def without_fide_name(self) -> list[str]:
        """Those with a FIDE id whose name no list of FIDE's has given, so that the register's stands in."""
        players = {self.season.players[player] for game in self.selection.games for player in game.players}
        unknown = (one.id for one in players if self.kind is ReportKind.FIDE and one.fide_id and not one.fide_name)
        return sorted(unknown, key=lambda player: (self.name(player), player))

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
            report_text(clock.control) if (clock := self.season.rulebook.clock) else "",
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
        row = season_named(season_name)
        if row.rehearsal:
            raise UserError(
                _("Season %(name)s is a rehearsal, so its games are not reported from here.", name=row.name)
            )
        duties = duties_where(MatchRow.season_id == row.id) if kind is ReportKind.FIDE else []
        arbiters = tuple(Arrangement(one.match.round, one.match.home.name, duty=one.record) for one in duties)
        return RatingReport(replace(load_season(row).season, arrangements=arbiters), kind, Scope(round_))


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
