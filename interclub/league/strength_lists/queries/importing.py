"""What the federation's player list would change in a season. Nothing here writes."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from interclub.core.files.problems import ValidationProblem, ValidationProblems, listing
from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.loading import load_season
from interclub.league.strength_lists.formats import PlayerListLine
from interclub.league.strength_lists.queries.club_list import with_ratings
from interclub.people.queries.search import plain
from interclub.rules.common.ids import shown_club
from interclub.rules.league.finding import Finding, FindingKey
from interclub.rules.league.judge import judge
from interclub.rules.league.lists import in_order, in_this_order
from interclub.rules.league.offences.lists import list_problems
from interclub.rules.league.season import ClubId, ListEntry, Player, Season
from interclub.seasons.models import SeasonRow


@dataclass(frozen=True)
class ImportedList:
    name: str
    entries: tuple[ListEntry, ...]
    #: The list that it replaces; None if the club has filed none.
    before: tuple[ListEntry, ...] | None
    #: How many breaches of the rules the new list has.
    problems: int

    @property
    def counts(self) -> dict[str, int]:
        old, new = ({entry.player_id: entry for entry in entries} for entries in (self.before or (), self.entries))
        changed = sum(old[player] != new[player] for player in old.keys() & new.keys())
        return {"added": len(new.keys() - old.keys()), "removed": len(old.keys() - new.keys()), "changed": changed}


@dataclass(frozen=True)
class ListImport:
    #: Only those whose list differs.
    clubs: Mapping[ClubId, ImportedList]
    #: Those whom the season does not know yet.
    newcomers: Sequence[Player]
    #: Those that go and those that come, in matches that were played.
    findings: tuple[dict[FindingKey, Finding], dict[FindingKey, Finding]]
    unchanged: int
    notes: tuple[str, ...] = field(compare=False)


def compare(
    row: SeasonRow, listed: Sequence[PlayerListLine], file: str, problems: ValidationProblems, now: datetime
) -> ListImport:
    """A list that breaks a rule is taken as it is. A team or a player that cannot be told refuses the file."""
    season = load_season(row).season
    if not season.teams:
        raise UserError(_("The season has no teams yet. Import the {series} grid, or close the entries, first."))
    fielding = {team.club_id for team in season.teams.values()}
    if idle := sorted({one.club_id for one in listed} - fielding):
        cause = _(
            "these clubs have no team, so their players were left out: %(clubs)s",
            clubs=listing([str(shown_club(club)) for club in idle]),
        )
        problems.note(ValidationProblem(file, cause))
    reader = _Matcher(season, file, problems)
    lists: dict[ClubId, list[ListEntry]] = defaultdict(list)
    for one in listed:
        if one.club_id in fielding and (entry := reader.entry(one)):
            lists[one.club_id].append(entry)
    problems.raise_if_any()
    if not season.rulebook.lists.adjusts:
        lists = {club: in_this_order(own, season.lists.get(club, ())) for club, own in lists.items()}
    new = {club: in_order(own) for club, own in sorted(lists.items()) if in_order(own) != season.lists.get(club)}
    after = replace(season, lists={**season.lists, **new}, players={**season.players, **reader.newcomers})
    broken = [problem.club_id for problem in list_problems(after, new)] if new else []
    clubs = {
        club: ImportedList(season.clubs[club].name, entries, season.lists.get(club), broken.count(club))
        for club, entries in new.items()
    }
    was, found = (
        {one.key: one for one in judge(facts, now).findings} if season.matches else {} for facts in (season, after)
    )
    gone = {key: one for key, one in was.items() if found.get(key) != one}
    come = {key: one for key, one in found.items() if was.get(key) != one}
    return ListImport(clubs, list(reader.newcomers.values()), (gone, come), len(lists) - len(new), problems.notes)


class _Matcher:
    """Finds each line's player and team in the season."""

    def __init__(self, season: Season, file: str, problems: ValidationProblems) -> None:
        self._season, self._file, self._problems = season, file, problems
        self._filed = {(club, one.player_id): one for club, entries in season.lists.items() for one in entries}
        self.newcomers: dict[str, Player] = {}

    def entry(self, listed: PlayerListLine) -> ListEntry | None:
        """What the file does not say, such as a wheelchair or the day of an addition, stays as it was filed."""
        stated, player = listed.entry, self._player(listed)
        if player is None:
            return None
        entry = self._filed.get((listed.club_id, player.id)) or with_ratings(stated, player)
        if listed.has_ratings:
            entry = replace(entry, national_rating=stated.national_rating, fide_rating=stated.fide_rating)
        home = listed.home_club_id or entry.lent_by or player.club_id
        lender = None if home == listed.club_id else home
        return replace(
            entry,
            adjusted_rating=stated.adjusted_rating,
            titular_of=self._team(listed),
            lent_by=lender,
            loan_agreed=True,
        )

    def _player(self, listed: PlayerListLine) -> Player | None:
        entry = listed.entry
        if known := self._season.players.get(entry.player_id) or self.newcomers.get(entry.player_id):
            return known
        last, _comma, first = listed.name.partition(",")
        if not (last.strip() and self._season.rulebook.is_member(entry.player_id)):
            cause = _("is no member, and has no name here; import the member list first")
            self._problems.add(ValidationProblem(self._file, cause, listed.line, "idnumber", entry.player_id))
            return None
        club_id = listed.home_club_id or listed.club_id
        player = Player(entry.player_id, last.strip(), first.strip(), club_id, entry.national_rating, entry.fide_rating)
        return self.newcomers.setdefault(player.id, player)

    def _team(self, listed: PlayerListLine) -> str | None:
        """By its name, or else by its number: the federation's files spell a club's name in several ways."""
        written = listed.entry.titular_of
        if not written:
            return None
        own = [team.name for team in self._season.teams_of(listed.club_id)]
        for key in (plain, _team_number):
            if len(found := [name for name in own if key(name) and key(name) == key(written)]) == 1:
                return found[0]
        cause = _(
            "is none of the teams of club %(club)s: %(teams)s", club=shown_club(listed.club_id), teams=listing(own)
        )
        self._problems.add(ValidationProblem(self._file, cause, listed.line, "Titular", written))
        return None


def _team_number(name: str) -> str:
    number = re.search(r"[0-9]+$", name)
    return number[0].lstrip("0") if number else ""
