"""What can be wrong with a strength list (art. 31)."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from interclub.errors import translatable
from interclub.rules.league import lists
from interclub.rules.league.codes import Code
from interclub.rules.league.lists import ListProblem, addition_defects, allowed_ranges, titular_blocks, titulars
from interclub.rules.league.match import PlayerId, TeamName
from interclub.rules.league.offences.base import Evidence, Offence, Phrase, Wording, family, register
from interclub.rules.league.rulebook import Part
from interclub.rules.league.season import ClubId, ListEntry, Season


class ListContext(NamedTuple):
    """What an entry of a club's list is judged against."""

    season: Season
    club_id: ClubId
    #: How many of this list's players have each adjusted rating.
    ratings: Counter[int]
    #: On how many lists each player stands.
    listed: Counter[PlayerId]
    clubs_with_teams: set[ClubId]


class EntryOffence(Offence, ABC):
    @abstractmethod
    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None: ...


@register
class RatingOutOfRange(EntryOffence):
    code = Code.LIST_RANGE
    title = translatable("Adjusted rating out of range")
    sentence = translatable("%(rating)s is outside %(range)s.")

    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None:
        rating, ranges = entry.adjusted_rating, allowed_ranges(context.season.rulebook.lists, entry)
        for low, high in ranges:
            if low <= rating <= high:
                return None
        return {"rating": rating, "ranges": [list(allowed) for allowed in ranges]}

    def wording(self, facts: Evidence) -> Wording:
        return super().wording(facts | {"range": spans(facts["ranges"])})


@register
class RatingShared(EntryOffence):
    code = Code.LIST_DUPLICATE
    title = translatable("Adjusted rating shared")
    sentence = translatable("another player has %(rating)s too.")

    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None:
        lists = context.season.rulebook.lists
        refused = not lists.adjusts or not lists.shared_ratings
        return {"rating": entry.adjusted_rating} if refused and context.ratings[entry.adjusted_rating] > 1 else None


@register
class BeyondTheSize(EntryOffence):
    """A team's list that is too long has too many nominees instead."""

    code = Code.LIST_SIZE
    title = translatable("List too long")
    sentence = translatable("the list may have %(size)s players at most.")

    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None:
        lists = context.season.rulebook.lists
        beyond = lists.size and lists.squad == "club" and entry in context.season.list_of(context.club_id)[lists.size :]
        return {"size": lists.size} if beyond else None


@register
class WithoutTeam(EntryOffence):
    code = Code.LIST_TEAM
    title = translatable("Listed for no team")
    sentence = translatable("needs a team.")

    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None:
        return {} if context.season.rulebook.lists.squad == "team" and not entry.titular_of else None


@register
class OnTwoLists(EntryOffence):
    code = Code.LIST_TWICE
    title = translatable("On two lists")
    sentence = translatable("is also on another club's list.")

    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None:
        return {} if context.listed[entry.player_id] > 1 else None


@register
class LoanNotAgreed(EntryOffence):
    code = Code.LIST_LOAN
    title = translatable("Loan not agreed")
    sentence = translatable("club %(club)s has not agreed to the loan.")

    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None:
        needs_consent = entry.lent_by in context.clubs_with_teams
        return {"club_id": entry.lent_by} if needs_consent and not entry.loan_agreed else None

    def wording(self, facts: Evidence) -> Wording:
        return super().wording({"club": facts["club_id"]})


@register
class AdditionNotAllowed(EntryOffence):
    code = Code.LIST_ADDITION
    title = translatable("Addition not allowed")

    def breach(self, entry: ListEntry, context: ListContext) -> Evidence | None:
        reasons = entry.added_on and addition_defects(context.season, context.club_id, entry, entry.added_on)
        return {"reasons": reasons} if reasons else None

    def wording(self, facts: Evidence) -> Wording:
        sentences = {
            "late": translatable("The last day for additions has passed."),
            "closed": translatable("No window for additions is open on that day."),
            "rated": translatable("An addition must be unrated."),
            "nationality": translatable("An addition must have the federation's nationality."),
            "affiliation": translatable("An addition must have been first affiliated during this season."),
            "position": translatable("An addition must be rated below the last player of the list."),
        }
        return [Phrase(sentences[reason], {}) for reason in facts["reasons"]]


@register
class WrongTitulars(Offence):
    code = Code.LIST_TITULARS
    title = translatable("Wrong titulars")

    def breaches(self, season: Season, club_id: ClubId) -> Iterator[tuple[TeamName, Evidence]]:
        return (self._by_count if season.rulebook.lists.chooses_nominees else self._by_block)(season, club_id)

    def _by_count(self, season: Season, club_id: ClubId) -> Iterator[tuple[TeamName, Evidence]]:
        """Art. 31.b, where titulars are freely chosen: only their number matters."""
        counts = Counter(titulars(season, club_id).values())
        for team in season.teams_of(club_id):
            least, most = lists.limits(season, team.name)
            if not least <= counts[team.name] <= most:
                yield team.name, {"titulars": counts[team.name], "boards": least, "most": most, "outside": []}

    def _by_block(self, season: Season, club_id: ClubId) -> Iterator[tuple[TeamName, Evidence]]:
        """Players who share a rating at the edge of a block may stand on either side of it."""
        ratings = {entry.player_id: entry.adjusted_rating for entry in season.list_of(club_id)}
        team_of = titulars(season, club_id)
        for teams, block in titular_blocks(season, club_id):
            in_block = {entry.adjusted_rating for entry in block}
            for team in teams:
                own = [player for player, name in team_of.items() if name == team.name]
                outside = [player for player in own if ratings[player] not in in_block]
                boards = lists.nominees(season, season.division_of(team.name))
                if outside or len(own) != boards:
                    yield team.name, {"titulars": len(own), "boards": boards, "outside": outside}

    def wording(self, facts: Evidence) -> Wording:
        if facts.get("most", 0) > facts["boards"]:
            text = translatable("needs %(boards)s to %(most)s titulars, and has %(titulars)s.")
        elif facts["outside"]:
            text = translatable("by place on the list, these cannot be its titulars: %(players)s.")
        else:
            text = translatable("needs %(boards)s titulars, and has %(count)s.")
        return Phrase(text, facts | {"players": facts["outside"], "count": facts["titulars"]})


ENTRY_OFFENCES = family(EntryOffence)  # type: ignore[type-abstract]


def list_problems(season: Season, clubs: Iterable[ClubId] | None = None) -> list[ListProblem]:
    """Of these clubs, or of all. Only the lists that are loaded count for a player who is on two."""
    if clubs is None:
        season.require_whole()
    if not season.rulebook.has(Part.LISTS):
        return []
    listed = Counter(entry.player_id for entries in season.lists.values() for entry in entries)
    fielding = {team.club_id for team in season.teams.values()}
    problems: list[ListProblem] = []
    for club_id in sorted(fielding | season.lists.keys() if clubs is None else clubs):
        entries = season.list_of(club_id)
        context = ListContext(season, club_id, Counter(entry.adjusted_rating for entry in entries), listed, fielding)
        problems += (
            ListProblem(offence.code, club_id, entry.player_id, evidence=evidence)
            for entry in entries
            for offence in ENTRY_OFFENCES
            if (evidence := offence.breach(entry, context)) is not None
        )
        for team, seen in WrongTitulars().breaches(season, club_id):
            problems.append(ListProblem(WrongTitulars.code, club_id, team=team, evidence=seen))
    return problems


def spans(ranges: Iterable[Sequence[int]]) -> str:
    return ", ".join(f"{low}–{high}" for low, high in ranges)
