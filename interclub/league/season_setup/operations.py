"""Creating a season and its teams, and changing its dates and numbers.

Once it has fixtures, a change is confirmed against its effect.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import groupby
from typing import Any

from sqlalchemy import false, func, insert, literal, null, select, update

from interclub.core.actor import Actor
from interclub.core.confirmation import fingerprint, require_confirmed
from interclub.core.database import Base, db
from interclub.core.language import _, figures
from interclub.core.users import Role, User
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import recipients
from interclub.league.assessment import reassess
from interclub.league.entries.models import site_rows
from interclub.league.entries.operations.fees import charge_entries
from interclub.league.loading import Loaded, load_season
from interclub.league.members.operations.records import copy_members
from interclub.league.models.disputes import DisputeRow, disputes_where
from interclub.league.models.matches import MatchRow
from interclub.league.models.rescheduling import changes_where
from interclub.league.rulings.operations.rulings import require_rtn
from interclub.league.season_setup.queries import checks, numbers
from interclub.league.season_setup.queries.checks import require_dates, require_name
from interclub.league.season_setup.queries.setups import (
    date_texts,
    differences,
    require_opened_on,
    setup_of,
    store,
    subject,
)
from interclub.league.strength_lists.operations.titulars import clubs_with_lists, follow_teams
from interclub.people.queries.standing import season_standings
from interclub.rules.league.arrangement import ChangeKind, ChangeState
from interclub.rules.league.balance import COUNTS
from interclub.rules.league.match import Match
from interclub.rules.league.planning import Setup, redated_with_results, under
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.season import Season, Team
from interclub.rules.league.setup_effect import SetupEffect, setup_effect
from interclub.rules.league.site import Site
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonClub, SeasonRow, SeriesRow, Stage, TeamRow, every_season, official
from interclub.seasons.sites import SiteRow

#: What teams, lists and cards are built on.
FIXED_BY_TEAMS = ("boards", "series_size")


@dataclass(frozen=True)
class SetupPreview:
    #: Before and after, by key.
    values: Mapping[str, tuple[str, str]]
    effect: SetupEffect = field(compare=False)
    #: The effect's rows without their order, which may differ between server processes.
    rows: Mapping[str, set[str]]

    @classmethod
    def of(cls, values: Mapping[str, tuple[str, str]], effect: SetupEffect) -> "SetupPreview":
        parts = vars(effect) | {"owed": effect.owed.items()}
        return cls(values, effect, {name: set(map(fingerprint, part)) for name, part in parts.items()})


def change_numbers(
    actor: Actor,
    season: SeasonRow,
    typed: Mapping[str, str],
    seen: str | None = "",
    opened: str | None = None,
    *,
    confirm: bool = False,
) -> None:
    """`typed` has texts by key, such as {"lists.unrated_maximum": "1800"}. `confirm` ends every doubt about a value."""
    with writing(actor) as write:
        require_rtn(actor, season)
        pinned = numbers.overridden(season.pinned.confirmed() if confirm else season.pinned, typed)
        setup = replace(setup_of(season), pinned=pinned)
        _refuse_counts(setup_of(season), setup)
        _change(write, season, setup, seen, opened)


def _refuse_counts(old: Setup, new: Setup) -> None:
    """Where they must balance they are the board's, and need its reason."""
    counts = [key for key in differences(old, new) if key.rpartition(".")[2] in COUNTS]
    if counts and old.pinned.rulebook.closing.balanced:
        raise numbers.InvalidValuesError(dict.fromkeys(counts, _("Change this under Promotion counts, with a reason.")))


def change_dates(actor: Actor, season: SeasonRow, setup: Setup, seen: str = "", opened: str | None = None) -> None:
    """Takes all of the setup but its rulebook. `seen` is the fingerprint of the `SetupPreview`."""
    with writing(actor) as write:
        require_rtn(actor, season)
        _change(write, season, replace(setup, pinned=season.pinned), seen, opened)


def _change(write: Write, season: SeasonRow, new: Setup, seen: str | None, opened: str | None) -> None:
    old = setup_of(season)
    if not (values := differences(old, new)):
        return
    require_opened_on(opened, old, new)
    _require_possible(season, old, new)
    dates = {series.code: series.dates for series in season.series}
    if season.stage is Stage.RUNNING:
        _move_fixtures(write, season, old, new, seen)
    else:
        for pool in season.series:
            pool.dates = new.plan.dates_of(pool.division)
    store(season, new)
    season.first_day = min((series.first_day for series in season.series), default=new.span[0])
    before, after = ({key: pair[side] for key, pair in values.items()} for side in (0, 1))
    write.audit(subject(season), "season-changed", before, after)
    charge_entries(write, season)
    reassess(write, season)
    _tell_clubs(write, season, dates, new_start="matches.start" in values)


def _filed_after(season: SeasonRow, new: Setup) -> bool:
    last = db.session.scalar(select(func.max(SeasonClub.list_filed_at)).where(SeasonClub.season_id == season.id))
    return bool(last and new.lists_due and season.rulebook.day_of(last) > new.lists_due)


def _require_possible(season: SeasonRow, old: Setup, new: Setup) -> None:
    running = season.stage is Stage.RUNNING
    if season.stage is not Stage.ENTRIES:
        keys = (f"divisions.{number}.{name}" for number in season.rulebook.divisions for name in FIXED_BY_TEAMS)
        if fixed := sorted(differences(old, new).keys() & set(keys)):
            raise numbers.InvalidValuesError(dict.fromkeys(fixed, _("This cannot change once the season has teams.")))
    if running and old.pinned.rulebook.calendar != new.pinned.rulebook.calendar:
        problem = _("This cannot change once the fixtures are published.")
        raise numbers.InvalidValuesError({"calendar.double_up_to": problem})
    _require_switchable(season, old.pinned.rulebook, new.pinned.rulebook)
    earlier = bool(new.lists_due and (old.lists_due is None or new.lists_due < old.lists_due))
    if season.stage is Stage.DRAW and earlier and _filed_after(season, new):
        raise UserError(_("Clubs have filed their lists after that day, and in time. Choose a later last day."))
    if running and (old.name, old.berger_start) != (new.name, new.berger_start):
        raise UserError(_("The name and the Berger table cannot change once the fixtures are published."))
    if old.name != new.name:
        checks.require_name(new.name, season)
    if not running or date_texts(old) != date_texts(new):
        checks.require_dates(new, season)


def _require_switchable(season: SeasonRow, old: Rulebook, new: Rulebook) -> None:
    """What clubs have filed must not go out of sight."""
    if old.has(Part.LISTS) != new.has(Part.LISTS) and (season.stage is Stage.RUNNING or clubs_with_lists(season.id)):
        problem = _("This cannot change once a club has a list, or the fixtures are published.")
        raise numbers.InvalidValuesError({"lists.on": problem})
    if old.has(Part.DISPUTES) and not new.has(Part.DISPUTES) and disputes_where(DisputeRow.season_id == season.id):
        raise numbers.InvalidValuesError({"disputes.on": _("This cannot change once the season has a dispute.")})


def _move_fixtures(write: Write, season: SeasonRow, old: Setup, new: Setup, seen: str | None) -> None:
    loaded, now = load_season(season), max(write.now, season.assessed_at)
    before = loaded.season
    after = under(before, old.plan, new, now)
    _require_movable(before, after, now)
    effect = setup_effect(before, after, now)
    preview = SetupPreview.of(differences(old, new), replace(effect, owed={}) if season.archived else effect)
    require_confirmed(seen, preview)
    for series in season.series:
        series.dates = after.series[series.code].dates
    changed = [
        {"id": loaded.match_ids[one.key], "first_date": one.first_date, "starts_at": one.starts_at, "timed": one.timed}
        for was, one in zip(before.matches, after.matches, strict=True)
        if one != was
    ]
    if changed:
        db.session.execute(update(MatchRow), changed)
    _move_changes(season, loaded, after, now)


def _move_changes(season: SeasonRow, loaded: Loaded, after: Season, now: datetime) -> None:
    """An objection or a calling off returns a match to its round, so the times that a change holds must follow."""
    matches = {match.key: match for match in after.matches}
    for change in changes_where(MatchRow.season_id == season.id):
        was = loaded.match(change.match)
        one = matches[was.key]
        if one.starts_at != was.starts_at:
            if (change.kind, change.state) == (ChangeKind.AGREEMENT, ChangeState.ASKED):
                change.state = ChangeState.LAPSED
            elif (change.state, change.new_start) == (ChangeState.ACCEPTED, was.starts_at):
                change.new_start = one.starts_at
        undoable = change.state in (ChangeState.ASKED, ChangeState.ACCEPTED) and now < one.starts_at
        if undoable and change.old_start == _usual_start(loaded.season, was):
            change.old_start = _usual_start(after, one)


def _usual_start(season: Season, match: Match) -> datetime:
    return season.rulebook.usual_start(season.teams[match.teams[0]].division, match.first_date)


def _require_movable(before: Season, after: Season, now: datetime) -> None:
    if played := next(redated_with_results(before, after), None):
        values = {"number": played.round, "home": played.teams[0], "away": played.teams[1]}
        raise UserError(_("Round %(number)s keeps its date: %(home)s – %(away)s has a result.", **values))
    for code, series in after.series.items():
        if moves := _moves(before.series[code].dates, series.dates):
            checks.require_order(series.dates)
        for number, _was, day in moves:
            if day < after.rulebook.day_of(now):
                values = {"number": number, "day": figures.day(day)}
                raise UserError(_("Round %(number)s cannot move to %(day)s, which is past.", **values))


def _moves(old: tuple[date, ...], new: tuple[date, ...]) -> list[tuple[int, date, date]]:
    return [(number, was, day) for number, (was, day) in enumerate(zip(old, new, strict=False), 1) if was != day]


def _tell_clubs(write: Write, season: SeasonRow, dates: Mapping[str, tuple[date, ...]], *, new_start: bool) -> None:
    """One mail each, with the rounds of their own teams."""
    news: dict[User, set[tuple[int, date, date]]] = defaultdict(set)
    for series in season.series:
        moves = _moves(dates[series.code], series.dates)
        if series.teams and not series.listing and (moves or new_start):
            for user in recipients(*series.teams):
                news[user].update(moves)
    for user, own in news.items():
        season_mail(write, season, [user], "planning-dates", moves=sorted(own))


def create(actor: Actor, setup: Setup, earlier: SeasonRow | None = None) -> SeasonRow:
    """It takes over the clubs and members of `earlier`, by default of the latest season."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        for same in every_season():
            if same.stage is Stage.ENTRIES and setup_of(same) == setup:
                return same
        return create_within(write, setup, earlier)


def create_within(write: Write, setup: Setup, earlier: SeasonRow | None = None) -> SeasonRow:
    """The caller has authorised it, and may go on to give it teams in the same write."""
    require_name(setup.name)
    require_dates(setup)
    source = earlier.name if earlier else setup.pinned.rulebook.name
    earlier = earlier.main if earlier else next(iter(official(every_season())), None)
    if earlier and earlier.rehearsal:
        raise UserError(_("Season %(name)s is a rehearsal. Take it over first.", name=earlier.name))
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
    """Without guests, members who left during that season, and its lists' filing."""
    _copy(SeasonClub, earlier, row, list_filed_at=null(), list_corrected=false())
    addresses = {site.club_id: site.label for site in reversed(site_rows(earlier))}
    # Until a club gives its venues for the season, its matches are shown at its first of last season.
    db.session.add_all(SiteRow.of(row.id, Site(club_id, address)) for club_id, address in sorted(addresses.items()))
    row.source_id = earlier.source_id
    known = season_standings(row).items()
    stayed = [one for one, standing in known if any(map(standing.is_affiliated, (earlier.last_day, row.first_day)))]
    copy_members(earlier, row, stayed)


def _copy(model: type[Base], earlier: SeasonRow, row: SeasonRow, **changed: Any) -> None:
    columns = model.__table__.columns
    values = {column.name: column for column in columns} | changed | {"season_id": literal(row.id)}
    query = select(*values.values()).where(columns["season_id"] == earlier.id)
    db.session.execute(insert(model).from_select(list(values), query))


def create_teams(write: Write, season: SeasonRow, teams: Sequence[Team]) -> dict[str, TeamRow]:
    """Ends the entries, and brings the fees in line. Of each team it reads the name, club, division and line.

    Until the draw, the teams of a division wait in one series, which has no matches.
    """
    if season.stage is not Stage.ENTRIES or season.plan is None:
        raise UserError(_("The teams of season %(name)s are settled already.", name=season.name))
    if not teams:
        raise UserError(_("No team has been entered."))
    rows = {}
    for division, group in groupby(sorted(teams, key=lambda team: team.division), key=lambda team: team.division):
        own = list(group)
        dates = season.plan.dates_of(division)
        pool = SeriesRow(season=season, division=division, letter="A", size=len(own), legs=1, dates=dates)
        for number, team in enumerate(own, 1):
            place = {"season_id": season.id, "series": pool, "pairing_number": number}
            rows[team.name] = TeamRow(name=team.name, club_id=team.club_id, line=team.line, **place)
    db.session.add_all(rows.values())
    season.stage = Stage.DRAW
    # Entries that were reopened may have left lists behind.
    follow_teams(write, season, clubs_with_lists(season.id), {})
    reassess(write, season)
    return rows
