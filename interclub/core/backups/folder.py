"""The backups that Interclub takes by itself: their folder, their names, and how long they are kept."""

import re
import shutil
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from flask import current_app

from interclub.core import clock
from interclub.core.backups import files
from interclub.core.backups.taking import back_up
from interclub.core.settings import Settings

STAMP = "%Y%m%dT%H%M%SZ"
#: No backup takes this long, so such a draft is left by a process that was killed.
ABANDONED_AFTER = timedelta(days=1)
MONTH = timedelta(days=31)


class Occasion(StrEnum):
    NIGHTLY = "nightly"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


def settings() -> Settings:
    found: Settings = current_app.config["SETTINGS"]
    return found


def keep_backup(occasion: Occasion) -> Path:
    folder, moment = settings().backups, clock.now()
    with files.explained(f"The backup folder {folder} cannot be used"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        while (path := folder / f"interclub-{occasion}-{moment:{STAMP}}.sqlite").exists():
            moment += timedelta(seconds=1)
    back_up(path)
    return path


def taken_on(occasion: Occasion) -> dict[datetime, Path]:
    """By their time. A file counts only if both its name and its header are Interclub's."""
    found = {}
    for path in settings().backups.glob("interclub-*"):
        named = re.fullmatch(rf"interclub-{occasion}-(\d{{8}}T\d{{6}}Z)\.sqlite", path.name)
        if named and not path.is_symlink() and files.is_sealed(path):
            try:
                found[datetime.fromisoformat(named[1])] = path
            except ValueError:
                continue
    return found


def to_keep(times: Iterable[datetime], nights: int, months: int) -> set[datetime]:
    """The latest `nights`, and the first of each of the latest `months`. Counting keeps some through any downtime."""
    latest_first = sorted(times, reverse=True)
    firsts = {(moment.year, moment.month): moment for moment in latest_first}
    return {*latest_first[:nights], *list(firsts.values())[:months]}


def prune(now: datetime) -> None:
    folder = settings().backups
    with files.explained(f"Old backups in {folder} cannot be removed"):
        # One that is dated ahead, by a clock that was wrong, must not take the place of tonight's.
        backups = {at: path for at, path in taken_on(Occasion.NIGHTLY).items() if at <= now + ABANDONED_AFTER}
        for moment in backups.keys() - to_keep(backups, settings().backup_nights, settings().backup_months):
            backups[moment].unlink(missing_ok=True)
        # The others must go too, or an erased person would stay in them for good.
        kept_for = max(timedelta(days=settings().backup_nights), MONTH * max(settings().backup_months, 1))
        for moment, path in (*taken_on(Occasion.MIGRATION).items(), *taken_on(Occasion.RESTORE).items()):
            if now - moment > kept_for:
                path.unlink(missing_ok=True)
        for drafts in folder.glob(f"{files.DRAFT_PREFIX}*"):
            if now - datetime.fromtimestamp(drafts.stat().st_mtime, UTC) > ABANDONED_AFTER:
                shutil.rmtree(drafts, ignore_errors=True)
