"""Making and reversing rulings."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from sqlalchemy import func, select

from interclub.core.actor import Actor
from interclub.core.confirmation import fingerprint, require_confirmed
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.users import Role
from interclub.core.write import Write, writing
from interclub.errors import ConflictError, UserError
from interclub.league.access import recipients, require_open
from interclub.league.assessment import reassess
from interclub.league.effects import Baseline, Effects, confirming
from interclub.league.members.operations.records import reassess_from
from interclub.league.models.matches import match_by_id
from interclub.league.models.review import (
    FindingRow,
    RulingRow,
    findings_where,
    pleaded_since_ruled,
    pleas_on,
)
from interclub.league.rulings.queries.review import impacts, summary
from interclub.league.rulings.queries.rulings import (
    PRIVATE,
    matches_of,
    plea_until,
    reversal_of,
    ruling_numbered,
    teams_concerned,
)
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import FindingKey, Status
from interclub.rules.league.review import lapses_at
from interclub.rules.league.ruling import SANCTIONS, Ruling, RulingKind
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow, TeamRow

#: These may touch any club, so the whole season is judged again.
WIDE = frozenset({RulingKind.EXTEND, RulingKind.SUSPEND, RulingKind.REVERSE, RulingKind.DEDUCT, RulingKind.LOT})


class Decided(NamedTuple):
    """What became of the findings that were to be upheld or dismissed."""

    #: Those that now are.
    done: int
    #: Those that the decision on another has taken away.
    gone: int
    #: The findings, ticked or not, that it has brought up or reopened.
    opened: int


def append(write: Write, season: SeasonRow, draft: Ruling) -> RulingRow:
    """Numbers, dates, audits and mails it. The caller has authorised it, and reassesses."""
    last = db.session.scalar(select(func.max(RulingRow.number)).where(RulingRow.season_id == season.id))
    values = {field.name: getattr(draft, field.name) for field in fields(draft)}
    reason = "" if draft.reason_code else prose(draft.reason, _("Give a reason."))
    values |= {"number": (last or 0) + 1, "at": write.now, "reason": reason}
    row = RulingRow(season=season, author_id=write.actor.user_id, **values | {"team": _team(season, draft.team)})
    db.session.add(row)
    db.session.flush()
    if suspension := _suspension_behind(row):
        reassess_from(write, suspension.first_day, but=season)
    matches = matches_of(row)
    subject = matches[0].subject if row.team and matches and row.kind not in PRIVATE else row.subject
    write.audit(subject, "ruling-made", after={"season": season.id, "number": row.number})
    if teams := teams_concerned(row, matches):
        match = matches[0] if row.team and matches else None
        season_mail(
            write, season, recipients(*teams), "ruling", ruling=row, match=match, plea_until=plea_until(row, write.now)
        )
    return row


def reverse_within(write: Write, season: SeasonRow, number: int, reason: str) -> RulingRow:
    row = ruling_numbered(season, number)
    earlier = row.record
    if reversal_of(season, number):
        raise ConflictError(_("Ruling %(number)s is reversed already.", number=number))
    if (earlier.kind, earlier.code) == (RulingKind.DISMISS, Code.TEAM_FORFEIT) and _is_replayed(row):
        raise UserError(
            _("The match is ordered to be played anew. First move it back and put the forfeit on its card.")
        )
    draft = Ruling(0, RulingKind.REVERSE, write.now, earlier.round, earlier.team, reason, reverses=number)
    return append(write, season, draft)


def reverse(actor: Actor, season: SeasonRow, number: int, reason: str, seen: str | None = None) -> int:
    with writing(actor) as write:
        require_rtn(actor, season)
        if not _is_against_a_club(ruling_numbered(season, number)):
            require_in_time(write, season, RulingKind.UPHOLD)
        with confirming(write, season, seen):
            row = reverse_within(write, season, number, reason)
            reassess(write, season)
        return row.number


def decide(
    actor: Actor,
    season: SeasonRow,
    keys: Sequence[FindingKey],
    kind: RulingKind,
    reason: str,
    amount: int | None = None,
    seen: str | None = None,
) -> Decided:
    """Upholds or dismisses all of these findings, or none. `amount` amends the fine.

    `seen` confirms the `Effects`. For one finding, its `summary` in the queue will do, if nothing more happens.
    """
    with writing(actor) as write:
        require_rtn(actor, season)
        if not keys:
            raise UserError(_("Tick at least one finding."))
        if kind is RulingKind.UPHOLD:
            require_confirmed_values(season)
        baseline, ticked = Baseline(write, season), _still_found(season, keys)
        pleaded = pleaded_since_ruled(ticked)
        # Rejecting a plea imposes nothing new.
        if amount is not None or len(pleaded) < len(ticked):
            require_in_time(write, season, kind)
        rows = [row for row in ticked if row.id in pleaded or not _decided_so(row, kind, amount)]
        if not rows:
            return Decided(len(ticked), 0, 0)
        as_in_queue = bool(seen) and len(ticked) == 1 and seen == _fingerprint_in_queue(season, rows[0])
        wanted = {row.record.key for row in ticked}
        for row in rows:
            _require_amount(season, row, amount)
            found, fine = row.record, amount
            if fine is None and kind is RulingKind.UPHOLD and row.id in pleaded and row.ruling:
                fine = ruling_numbered(season, row.ruling).amount
            draft = Ruling(0, kind, write.now, found.round, found.team, reason, found.board, found.code)
            append(write, season, replace(draft, seen=found.fingerprint, amount=fine))
        reassess(write, season, {club for row in rows for club in row.match.clubs})
        effects = baseline.effects()
        if not (as_in_queue and _queue_foresees(effects)):
            require_confirmed("" if as_in_queue else seen, effects)
        return _report(wanted, effects)


def keep_rulings(actor: Actor, match_id: int) -> None:
    """The RTN has seen that the card changed, and lets the rulings on it stand."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        write.audit(match_by_id(match_id).subject, "rulings-kept")


def require_rtn(actor: Actor, season: SeasonRow) -> None:
    actor.require(Role.RTN)
    require_open(actor, season)


def require_confirmed_values(season: SeasonRow) -> None:
    if season.pinned.awaits_confirmation:
        raise UserError(_("First confirm or change the rulebook's unconfirmed values, under Season."))


def require_in_time(write: Write, season: SeasonRow, kind: RulingKind) -> None:
    """Art. 14. What lifts a sanction has no such limit."""
    end = lapses_at(season.rulebook, season.last_day)
    if kind in SANCTIONS and write.now >= end:
        values = {"days": season.rulebook.review.lapse_days, "end": figures.moment(end, season.rulebook.timezone)}
        raise UserError(_("No sanction is possible %(days)s days after the last round, from %(end)s.", **values))


def _suspension_behind(row: RulingRow) -> RulingRow | None:
    """The suspension that it imposes, lifts or brings back, which holds in other seasons too."""
    if row.reverses:
        return _suspension_behind(ruling_numbered(row.season, row.reverses))
    return row if row.kind is RulingKind.SUSPEND else None


def _is_against_a_club(row: RulingRow) -> bool:
    """Reversing any other ruling brings a sanction back."""
    if row.reverses:
        return not _is_against_a_club(ruling_numbered(row.season, row.reverses))
    return row.kind in SANCTIONS or row.kind in (RulingKind.LOT, RulingKind.HUTTON)


def _is_replayed(row: RulingRow) -> bool:
    """The forfeit that it dismissed has been set aside, so a reversal would have nothing to bring back."""
    forfeit = (FindingRow.team_id == row.team_id, FindingRow.round == row.round, FindingRow.code == Code.TEAM_FORFEIT)
    return any(match.starts_at > row.at for match in matches_of(row)) and not findings_where(*forfeit)


def _team(season: SeasonRow, name: str | None) -> TeamRow | None:
    query = select(TeamRow).where(TeamRow.season_id == season.id, TeamRow.name == name)
    return db.session.scalars(query).one() if name else None


def _still_found(season: SeasonRow, keys: Sequence[FindingKey]) -> list[FindingRow]:
    found = findings_where(FindingRow.season_id == season.id, FindingRow.round.in_({key[1] for key in keys}))
    rows = {row.record.key: row for row in found}
    if not rows.keys() >= set(keys):
        raise ConflictError(_("A finding has gone since this page was opened. Nothing is decided: look again."))
    return [rows[key] for key in dict.fromkeys(keys)]


def _fingerprint_in_queue(season: SeasonRow, row: FindingRow) -> str:
    return fingerprint(summary(row, pleas_on([row])[row.id], impacts(season, [row]).get(row.id)))


def _queue_foresees(effects: Effects) -> bool:
    """The queue shows what a decision does to one open finding, and to its match, table and accounts."""
    (was, _new), *others = effects.findings
    was_open = was is not None and was.status is Status.OPEN
    return not (others or effects.overruled) and (was_open or not (effects.results or effects.ranks or effects.owed))


def _report(wanted: set[FindingKey], effects: Effects) -> Decided:
    """The effects leave out a finding that is decided as it stood."""
    gone = sum(was.key in wanted for was, new in effects.findings if was and not new)
    undecided = sum(new.key in wanted and new.status is Status.OPEN for _was, new in effects.findings if new)
    opened = (
        new.status is Status.OPEN and not (was and was.status is Status.OPEN) for was, new in effects.findings if new
    )
    return Decided(len(wanted) - gone - undecided, gone, sum(opened))


def _decided_so(row: FindingRow, kind: RulingKind, amount: int | None) -> bool:
    status = Status.DISMISSED if kind is RulingKind.DISMISS else Status.UPHELD
    return row.ruling is not None and row.status is status and amount in (None, row.fine)


def _require_amount(season: SeasonRow, row: FindingRow, amount: int | None) -> None:
    """Art. 14: only a tariff may exceed the largest fine."""
    largest = max(season.rulebook.review.largest_fine, row.fine)
    if amount is not None and not 0 <= amount <= largest:
        raise UserError(_("This fine is %(largest)s at most.", largest=figures.euros(largest)))
