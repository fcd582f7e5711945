"""From a folder to a season."""

from collections.abc import Callable, Iterable
from pathlib import Path

from interclub.errors import UserError
from interclub.league.rulebooks import RulebookSource, problems
from interclub.league.season_folder.formats.annexes import ANNEXES
from interclub.league.season_folder.formats.cards import Cards
from interclub.league.season_folder.formats.competition import with_competition
from interclub.league.season_folder.formats.draw import Draw
from interclub.league.season_folder.formats.fixtures import Schedule
from interclub.league.season_folder.formats.intentions import Intentions
from interclub.league.season_folder.formats.members import Members
from interclub.league.season_folder.formats.rulings import read_rulings
from interclub.league.season_folder.formats.settings import read_settings
from interclub.league.season_folder.formats.source import FolderSource
from interclub.rules.league.season import Season


def read_season(
    folder: Path,
    rulebook_folders: Iterable[RulebookSource] = (),
    progress: Callable[[str], None] | None = None,
    notify: Callable[[str], None] | None = None,
) -> Season:
    """Raises one UserError that lists everything impossible in the folder. A breach of the rules is accepted.

    `notify` gets the notes on what was not read.
    """
    try:
        if not folder.is_dir():
            raise UserError(f"There is no folder {folder}.")
        settings = read_settings(folder, rulebook_folders)
        source = FolderSource(folder, settings.pinned.rulebook, progress)
    except OSError as error:
        raise UserError(f"The folder {folder} cannot be read: {error.strerror}.") from error
    if progress:
        for problem in problems(settings.pinned):
            progress(f"Warning about the rulebook: {problem}")
    members = Members(source, settings.pinned.rulebook)
    draw = Draw(source, settings.pinned.rulebook, members.clubs)
    lists = members.read_lists(draw.teams)
    schedule = Schedule(source, settings, draw)
    cards = Cards(source, schedule, members.players)
    intentions = Intentions(source, schedule, members.players)
    matches = tuple(intentions.added_to(cards.added_to(match)) for match in schedule.matches)
    rulings = read_rulings(source, schedule, members.players)
    source.problems.raise_if_any()
    season = Season(
        name=settings.name,
        pinned=settings.pinned,
        clubs=members.clubs.records,
        players=members.players.records,
        series=dict(sorted(draw.series.items())),
        teams=draw.teams.records,
        lists=lists,
        matches=matches,
        rulings=rulings,
        sites=tuple(members.sites),
        berger_start=settings.berger_start,
        lists_due=settings.lists_due,
        archived=settings.archived,
        rehearsal=settings.rehearsal,
        settled=settings.settled,
    )
    season = with_competition(folder, source, season)
    for annex in ANNEXES:
        season = annex.read(source, season)
    source.problems.raise_if_any()
    if notify:
        for note in source.problems.notes:
            notify(note)
    return season
