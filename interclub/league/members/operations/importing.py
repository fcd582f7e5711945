"""Importing the national member list or FIDE's rating list: a preview first, then exactly that, or nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import IO

from interclub.core import clock, progress, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.models import changes_to
from interclub.core.prepared import Prepared
from interclub.core.users import ClubRow
from interclub.core.write import Write, writing
from interclub.league.members.operations import audit, clubs, fide_lists, records
from interclub.league.members.queries import comparing, register
from interclub.league.members.queries.comparing import MAX_BYTES, RATINGS, Comparison, MemberChange, read_list
from interclub.league.members.queries.fide_lists import month_of
from interclub.league.members.queries.register import ListSource, action_of
from interclub.league.strength_lists.operations.loans import drop_pending
from interclub.people.formats import fide_list
from interclub.people.models.people import members
from interclub.people.models.standing import Attribute
from interclub.people.queries.standing import DAY, Standings, club_day, opening, season_standings
from interclub.people.signals import changing_ratings
from interclub.rules.common.bars import Bar, BarKind
from interclub.seasons.models import SeasonRow
from interclub.seasons.zones import local_today

#: The audit subject that tells which clubs a member list has covered so far.
_CLUBS_LISTED = "member-list-clubs"


@dataclass(frozen=True)
class ImportPreview:
    token: str
    comparison: Comparison
    #: On the columns and lines that were not read.
    notes: tuple[str, ...] = ()
    #: Whether a FIDE list is taken for this month's, because neither the file nor the officer said.
    month_assumed: bool = False


def preview(
    actor: Actor, season_name: str, source: ListSource, stream: IO[bytes], file: str, month: date | None = None
) -> ImportPreview:
    with uploads.as_file(stream, MAX_BYTES[source]) as path:
        return preview_file(actor, season_name, source, path, file, month)


def preview_file(
    actor: Actor, season_name: str, source: ListSource, path: Path, file: str, month: date | None, token: str = ""
) -> ImportPreview:
    """Of FIDE's list, which runs to hundreds of megabytes, only the members' lines are kept. `month` is that list's."""
    season, assumed = register.season_to_edit(actor, season_name), False
    with progress.part(0, 70):
        if source is ListSource.FIDE:
            listed = fide_list.read_fide_list(path, file, comparing.fide_ids(season))
            day, assumed = month_of(listed.day, month, season.rulebook.day_of(clock.now())), not (listed.day or month)
            content = RATINGS.dump_json(replace(listed, day=day))
        else:
            content = path.read_bytes()
        compare, notes = read_list(season, source, content, file)
    with progress.part(70, 95):
        comparison = compare(_renewals(season))
    return ImportPreview(uploads.keep(source, content, token), comparison, notes, assumed)


def apply(
    actor: Actor,
    season_name: str,
    source: ListSource,
    token: str,
    seen: str | None = None,
    *,
    full: bool = False,
    finish: Callable[[Write, Comparison], object] = lambda write, comparison: None,
) -> Comparison:
    """A `full` list ends the members who are not on it. `finish` may add to the write.

    The rows are made before the lock is taken, and made again only if the register has changed since.
    """
    season = register.season_to_edit(actor, season_name)
    with progress.part(0, 45):
        compare, _notes = read_list(season, source, uploads.content_of(source, token), _("The file"))

    def work_out(renewals: comparing.Renewals, listed_before: set[int]) -> tuple[Comparison, Callable[[Write], None]]:
        comparison = compare(renewals)
        require_confirmed(seen, comparison)
        comparison.changes += comparison.endings if full else ()
        return comparison, _storing(season, comparison, listed_before)

    with progress.part(45, 75):
        # Read apart, and compared by value: they come from tables that every card changes.
        before = _renewals(season), _clubs_listed()
        prepared = Prepared(lambda: work_out(*before))
    with writing(actor) as write:
        register.season_to_edit(actor, season_name)
        now = _renewals(season), _clubs_listed()
        comparison, store = prepared.within(write) if now == before else work_out(*now)
        uploads.discard(source, token)
        store(write)
        counts = {"rows": comparison.rows, "players": len(comparison.changes), "clubs": len(comparison.new_clubs)}
        write.audit(register.imports_subject(season), action_of(source), after=counts)
        if source is ListSource.NATIONAL and comparison.changes:
            records.reassess_from(write, season.rulebook.day_of(write.now))
        elif comparison.changes:
            records.reassess_rated(write)
        finish(write, comparison)
        return comparison


def _renewals(season: SeasonRow) -> comparing.Renewals:
    return register.renewal_days(season, local_today(season))


def _clubs_listed() -> set[int]:
    return {club for entry in changes_to(_CLUBS_LISTED) for club in entry.after["clubs"]}


def _storing(season: SeasonRow, comparison: Comparison, listed_before: set[int]) -> Callable[[Write], None]:
    """Does all that needs no lock, and gives the rest."""
    changes, today, standings = comparison.changes, local_today(season), season_standings(season, latest=True)
    month = comparison.month.day if comparison.month else None
    values = list(_dated(season, changes, standings, max(today, month or today), listed_before))
    tags, ends, renewals = (
        {one.id: one.after[name] for one in changes if name in one.after}
        for name in ("tags", "affiliated_until", "affiliated_from")
    )
    moved = {person for person, attribute, _since, _club in values if attribute is Attribute.CLUB}
    details = records.detail_steps(season, {change.id: change.after for change in changes})
    store_values = records.values_step(values, imported=True, fide_list_day=month)
    store_bars = records.bars_step((person, Bar(BarKind.LAPSE, last_day + DAY)) for person, last_day in ends.items())
    edits = audit.batch(
        (register.player_subject(season, one.id), one.before, one.after) for one in changes if one.before
    )

    def store(write: Write) -> None:
        for number in comparison.new_clubs:
            known = db.session.get(ClubRow, number)
            clubs.enrol(write, season, number, known.name if known else register.provisional_name(number))
        db.session.flush()
        clubs.set_regions(write, season, {club: region for club, (_was, region) in comparison.regions.items()})
        if first_listed := sorted(set(comparison.listed_clubs) - listed_before):
            write.audit(_CLUBS_LISTED, "members.clubs-listed", after={"clubs": first_listed})
        for step in details:
            step()
        for player, member in members(season.id, tags).items():
            member.tags = tags[player]
        with changing_ratings():
            store_values()
            if month:
                fide_lists.keep_list(write, month, comparison.fide_entries)
        store_bars()
        records.renew(renewals, today)
        records.enrol_onwards(write, season, (moved | renewals.keys()) - ends.keys())
        for one in records.onwards(season):
            drop_pending(write, one, moved | ends.keys())
        write.audit_each("members.listed", edits)

    return store


def _dated(
    season: SeasonRow, changes: Sequence[MemberChange], standings: Standings, today: date, listed_before: set[int]
) -> Iterator[records.Dated]:
    """A move waits for the season's opening. Only one whom an earlier list of the club lacked is new (art. 31.g)."""
    opens = opening(season)
    for change in changes:
        was = standings[change.id]
        yield from (
            (change.id, attribute, today, change.after[attribute])
            for attribute, known in (
                (Attribute.NATIONAL_RATING, was.listed_rating),
                (Attribute.FIDE_RATING, was.fide_rating),
            )
            if change.after.get(attribute, known) != known
        )
        club_id = change.after.get("club_id", was.club_id)
        if not was.registered:
            yield change.id, Attribute.CLUB, today if club_id in listed_before else min(today, opens), club_id
        elif club_id != was.club_id:
            yield change.id, Attribute.CLUB, club_day(season, today) if club_id and was.club_id else today, club_id
