"""A new season, from a rulebook or from an earlier season."""

from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any

from sqlalchemy import case, false, insert, literal, null, or_, select

from interclub import clock
from interclub.formats.rulebooks import choose_rulebook, installed
from interclub.rules.league.planning import Setup, afresh, following, switched
from interclub.rules.league.rulebook import PinnedRulebook
from interclub.services.actor import Actor
from interclub.services.planning.checks import require_dates, require_name
from interclub.services.planning.setups import date_texts, setup_of, store, subject
from interclub.services.rule_files.holdings import own_files
from interclub.services.write import writing
from interclub.store.accounts import Role
from interclub.store.database import Base, db
from interclub.store.people import Member, SeasonClub
from interclub.store.rule_files import Kind
from interclub.store.seasons import SeasonRow, Stage, every_season


def installed_rulebooks() -> list[str]:
    return list(installed([own_files(Kind.RULEBOOK)]))


def _installed(name: str) -> PinnedRulebook:
    return choose_rulebook(name, [own_files(Kind.RULEBOOK)])


def from_rulebook(name: str, first: date) -> Setup:
    """A proposal, which `create` stores."""
    pinned = _installed(name)
    return _with_free_name(afresh(pinned, first, pinned.rulebook.day_of(clock.now())))


def from_season(earlier: SeasonRow, first: date | None = None, rulebook: str = "") -> Setup:
    """A proposal, which `create` stores. A rulebook that is named replaces the season's, and its changes."""
    today = earlier.rulebook.day_of(clock.now())
    setup = following(setup_of(earlier), today, first)
    return _with_free_name(switched(setup, _installed(rulebook), today) if rulebook else setup)


def _with_free_name(setup: Setup) -> Setup:
    taken = {season.name for season in every_season()}
    names = (f"{setup.name}.{number}" if number > 1 else setup.name for number in count(1))
    return replace(setup, name=next(name for name in names if name not in taken))


def create(actor: Actor, setup: Setup, earlier: SeasonRow | None = None) -> SeasonRow:
    """It takes over the clubs and members of `earlier`, by default of the latest season."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        for same in every_season():
            if same.stage is Stage.ENTRIES and setup_of(same) == setup:
                return same
        require_name(setup.name)
        require_dates(setup)
        source = earlier.name if earlier else setup.pinned.rulebook.name
        earlier = earlier or next(iter(every_season()), None)
        row = SeasonRow(stage=Stage.ENTRIES, rulebook_text=setup.pinned.text, archived=False, assessed_at=write.now)
        store(row, setup)
        row.first_day = setup.span[0]
        db.session.add(row)
        db.session.flush()
        if earlier:
            _take_over(earlier, row)
        write.audit(subject(row), "season-created", after={"source": source, **date_texts(setup)})
    return row


def _take_over(earlier: SeasonRow, row: SeasonRow) -> None:
    """Without guests, members who left during that season, its lists' filing, and suspensions that are served."""
    _copy(SeasonClub, earlier, row, [], list_filed_at=null(), list_corrected=false())
    stayed = or_(Member.affiliated_until.is_(None), Member.affiliated_until >= earlier.last_day)
    served = Member.suspended_until < row.first_day
    suspension = {
        column.key: case((served, null()), else_=column) for column in (Member.suspended_from, Member.suspended_until)
    }
    _copy(Member, earlier, row, [Member.club_id.is_not(None), stayed], **suspension)


def _copy(model: type[Base], earlier: SeasonRow, row: SeasonRow, conditions: list[Any], **changed: Any) -> None:
    columns = model.__table__.columns
    values = {column.name: column for column in columns} | changed | {"season_id": literal(row.id)}
    query = select(*values.values()).where(columns["season_id"] == earlier.id, *conditions)
    db.session.execute(insert(model).from_select(list(values), query))
