"""Matches in a few words, and tables, lists and fixtures as rows of cells, in the reader's language."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from interclub.core.files.writing import Cell
from interclub.core.language import _
from interclub.league.labels.state import state_text, why_out
from interclub.league.public_records import PublicMatch
from interclub.league.visibility import public_players
from interclub.people.queries.initials import HasName
from interclub.rules.common.ids import is_member, shown_club
from interclub.rules.league.match import MatchKind
from interclub.rules.league.season import ListEntry
from interclub.seasons.models import SeasonRow, SeriesRow, club_names

Rows = Iterator[Sequence[Cell]]


def round_name(match: PublicMatch) -> str:
    if match.kind is MatchKind.PLAY_OFF:
        return _("Play-off")
    number = match.round
    return _("Round %(number)s", number=number) if match.has_round else _("Match %(number)s", number=number)


def table_rows(all_series: Iterable[SeriesRow]) -> Rows:
    results = (_("Played"), _("Won"), _("Drawn"), _("Lost"), _("Match points"), _("Board points"))
    yield (_("{Division}"), _("{Series_plural}"), _("Rank"), _("Team"), *results, _("Note"))
    for series in all_series:
        for row in series.standings:
            note = why_out(row) if row.excluded_in else _("play-off due") if row.play_off_due else None
            figures = (row.played, row.won, row.drawn, row.lost, row.match_points, _points(row.halves))
            yield (series.division, series.letter, row.rank, row.team, *figures, note)


def list_rows(season: SeasonRow, lists: Mapping[int, Sequence[ListEntry]]) -> Rows:
    """Without the marks about health, which are not public."""
    clubs, adjusts = club_names(season), season.rulebook.lists.adjusts
    people = public_players(season.id, (entry.player_id for entries in lists.values() for entry in entries))
    yield (
        *(_("Club number"), _("Club"), "#", _("Member number"), _("Last name"), _("First name")),
        *([_("Adjusted rating")] if adjusts else []),
        *(_("National rating"), _("FIDE rating"), _("Titular of"), _("Lent by"), _("Added on")),
    )
    for club_id in sorted(lists):
        for place, entry in enumerate(lists[club_id], 1):
            person = people[entry.player_id]
            yield (
                *(
                    shown_club(club_id),
                    clubs.get(club_id),
                    place,
                    member_number(person),
                    person.last_name,
                    person.first_name,
                ),
                *([entry.adjusted_rating] if adjusts else []),
                *(entry.national_rating, entry.fide_rating, entry.titular_of),
                *(clubs.get(entry.lent_by, entry.lent_by) if entry.lent_by else None, entry.added_on),
            )


def fixture_rows(matches: Sequence[PublicMatch]) -> Rows:
    """The score takes two columns, since a spreadsheet reads 3-1 as a date."""
    yield (
        *(_("Round"), _("Date"), _("Time"), _("Home"), _("Visitors")),
        *(_("Home points"), _("Visitors' points"), _("Venue"), _("Note")),
    )
    for match in matches:
        start, score = match.state.starts_at, match.state.full_score
        when = (start.date(), f"{start:%H:%M}") if match.state.is_dated else (None, None)
        yield (
            *(match.round if match.has_round else None, *when, match.home.name, match.away.name),
            *(map(_points, score) if score else (None, None)),
            *(match.state.venue, state_text(match.state)),
        )


def _points(halves: int) -> float:
    return halves / 2 if halves % 2 else halves // 2


def member_number(person: HasName) -> str:
    """A guest has an id, but no member number."""
    return person.id if is_member(person.id) else ""
