"""Making a rehearsal the official season: chosen first, then previewed, then done in one write."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from interclub.accounts.operations.role_offers import invite_within
from interclub.core import tasks, uploads
from interclub.core.actor import Actor
from interclub.core.confirmation import require_confirmed
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.finance.operations.ledger import MAX_AMOUNT, post
from interclub.league.access import require_open
from interclub.league.assessment import reassess
from interclub.league.effects import confirming
from interclub.league.loading import load_fixtures, load_season
from interclub.league.members.operations.records import reassess_from
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.models.tasks import Job, claimed, finding_key
from interclub.league.moving_over.models import pull_of, task_key
from interclub.league.moving_over.operations import pulling
from interclub.league.moving_over.operations.storing import store_dates
from interclub.league.moving_over.queries.rehearsals import open_rehearsal
from interclub.league.moving_over.queries.takeover import CHOICES, Choices, purpose, takeover, waiting_choices
from interclub.league.season_folder.queries import settled_through
from interclub.league.tasks.operations.runner import claim
from interclub.league.tasks.queries.notes import import_key
from interclub.rules.league.ledger import EntryKind, LedgerEntry
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonRow, any_season_named

#: A task that has started, and its work.
Started = tuple[tasks.Task, Callable[[], object]]


def choose(actor: Actor, name: str, choices: Choices) -> Started | None:
    """Keeps the choices for the preview, which should wait for the pull that this may start."""
    with writing(actor, changes_facts=False) as write:
        row = open_rehearsal(actor, name)
        if any(abs(cents) > MAX_AMOUNT for cents in choices.balances.values()):
            raise UserError(_("The amount must be more than zero, and less than ten million."))
        takeover(row, choices, write.now)
        uploads.replace(write, purpose(name), CHOICES.dump_json(choices))
        write.housekeeping()
        if not (choices.last_pull and pull_of(row)):
            tasks.cancel(task_key(name))
            return None
        run = pulling.start_within(write, name)
        return run.task, partial(pulling.work, run)


def confirm(actor: Actor, name: str, seen: str | None = None) -> Started:
    """The work pulls a last time, and takes the season over unless that has changed what was `seen`."""
    with writing(actor, changes_facts=False) as write:
        row = open_rehearsal(actor, name)
        write.housekeeping()
        if _choices(row).last_pull and pull_of(row):
            run = pulling.start_within(write, name)
            return run.task, partial(_pull_and_take_over, run, seen)
        task = tasks.start(write, task_key(name))
        return task, partial(_take_over, task, name, seen)


def _pull_and_take_over(run: pulling.PullRun, seen: str | None) -> None:
    """The pull is stored in any case, so that the next preview shows it."""
    found = pulling.fetch(run)
    with writing(run.task.actor) as write:
        write.housekeeping()
        pulling.store(write, run, found)
    run.task.report(98)
    _take_over(run.task, run.name, seen)


def _take_over(task: tasks.Task, name: str, seen: str | None) -> None:
    with task.finishing() as write:
        row = open_rehearsal(write.actor, name)
        choices = _choices(row)
        facts = takeover(row, choices, write.now)
        changed = _("The season has changed since the preview, so it is not taken over. Check it, and confirm again.")
        require_confirmed(seen, facts, changed)
        store_dates(row, load_season(row), facts.season)
        row.rehearsal, row.archived, row.settled = False, facts.is_over, facts.season.settled
        if source := pull_of(row):
            db.session.delete(source)
        uploads.discard(purpose(name))
        for club_id, cents in sorted(choices.balances.items()):
            kind = EntryKind.CHARGE if cents > 0 else EntryKind.CREDIT
            post(write, LedgerEntry(club_id, kind, cents, write.now, reason=_("Opening balance")), row)
        reassess(write, row, imported=True)
        reassess_from(write, row.first_day, but=row)
        _note_as_told(write, row, facts.season)
        for one in choices.managers:
            invite_within(write, one.email, Role.CLUB, one.club_id, name=one.name, language=one.language)
        write.audit(f"season:{row.id}", "season-taken-over", after={"round": choices.settled_round})


def _choices(row: SeasonRow) -> Choices:
    choices = waiting_choices(row)
    if choices is None:
        raise ConflictError(_("The preview has expired. Fill in the takeover again."))
    return choices


def _note_as_told(write: Write, row: SeasonRow, season: Season) -> None:
    """No club is mailed about the settled rounds. It does hear of its findings in later ones."""
    settled = (
        one
        for one in findings_where(FindingRow.season_id == row.id)
        if row.settled and season.is_settled(one.team.name, one.round, row.settled.at)
    )
    keys = {import_key(row), *(finding_key(one.team_id, one.record, one.status) for one in settled)}
    for key in keys - claimed(keys).keys():
        claim(write, Job.IMPORT, key, write.now)


def resettle(actor: Actor, name: str, number: int, seen: str | None = None) -> None:
    """Corrects up to which round a season was settled when it moved here."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        row = any_season_named(name)
        require_open(actor, row)
        if row.settled is None:
            raise UserError(_("Season %(name)s has no settled rounds.", name=name))
        with confirming(write, row, seen):
            settled = settled_through(load_fixtures(row).season, number, row.settled.at)
            before, row.settled = row.settled.round, replace(row.settled, round=settled.round)
            reassess(write, row)
        _note_as_told(write, row, load_fixtures(row).season)
        write.audit(f"season:{row.id}", "season-resettled", {"round": before}, {"round": number})
