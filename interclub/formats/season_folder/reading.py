"""From a folder to a season."""

from collections.abc import Callable, Iterable
from pathlib import Path

from interclub.errors import UserError
from interclub.formats.rulebook_faults import faults
from interclub.formats.rulebooks import Shelf
from interclub.formats.season_folder.annexes import ANNEXES
from interclub.formats.season_folder.cards import Cards
from interclub.formats.season_folder.draw import Draw
from interclub.formats.season_folder.intentions import Intentions
from interclub.formats.season_folder.members import Members
from interclub.formats.season_folder.rulings import read_rulings
from interclub.formats.season_folder.schedule import Schedule
from interclub.formats.season_folder.settings import read_settings
from interclub.formats.season_folder.source import Source
from interclub.rules.league.season import Season


def read_season(
    folder: Path, rulebook_folders: Iterable[Shelf] = (), progress: Callable[[str], None] | None = None
) -> Season:
    """Raises one UserError that lists everything impossible in the folder. A breach of the rules is no fault."""
    try:
        if not folder.is_dir():
            raise UserError(f"There is no folder {folder}.")
        settings = read_settings(folder, rulebook_folders)
        source = Source(folder, settings.pinned.rulebook.timezone, progress)
    except OSError as error:
        raise UserError(f"The folder {folder} cannot be read: {error.strerror}.") from error
    if progress:
        for fault in faults(settings.pinned):
            progress(f"Warning about the rulebook: {fault}")
    members = Members(source)
    draw = Draw(source, settings.pinned.rulebook, members.clubs)
    lists = members.read_lists(draw.teams)
    schedule = Schedule(source, settings, draw)
    cards = Cards(source, schedule, members.players)
    intentions = Intentions(source, schedule, members.players)
    matches = tuple(intentions.added_to(cards.added_to(match)) for match in schedule.matches)
    rulings = read_rulings(source, schedule, members.players)
    source.faults.raise_if_any()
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
        berger_start=settings.berger_start,
        lists_due=settings.lists_due,
    )
    for annex in ANNEXES:
        season = annex.read(source, season)
    source.faults.raise_if_any()
    return season
