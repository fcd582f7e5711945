"""Changing a season's dates and numbers. Once it has fixtures, a change is confirmed against its effect."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlalchemy import func, select, update

from interclub.errors import ConflictError, UserError
from interclub.language import _, figures
from interclub.rules.common.digest import digest
from interclub.rules.league.arrangement import ChangeKind, ChangeState
from interclub.rules.league.balance import COUNTS
from interclub.rules.league.match import Match
from interclub.rules.league.planning import Setup, redated_with_results, under
from interclub.rules.league.season import Season
from interclub.rules.league.setup_effect import SetupEffect, setup_effect
from interclub.services.actor import Actor
from interclub.services.matchday import to_tell
from interclub.services.planning import checks, numbers
from interclub.services.planning.setups import date_texts, differences, setup_of, store, subject, version
from interclub.services.rulings import require_rtn
from interclub.services.write import Write, writing
from interclub.store.accounts import User
from interclub.store.calendar import changes_where
from interclub.store.database import db
from interclub.store.loading import Loaded, load_season
from interclub.store.matches import MatchRow
from interclub.store.people import SeasonClub
from interclub.store.seasons import SeasonRow, Stage

#: What teams, lists and cards are built on.
FIXED_BY_TEAMS = ("boards", "series_size")


@dataclass(frozen=True)
class Preview:
    #: Before and after, by key.
    values: Mapping[str, tuple[str, str]]
    effect: SetupEffect

    @property
    def fingerprint(self) -> str:
        """Sorted, so that every server process comes to the same one."""
        parts = (self.values, *vars(self.effect).values())
        return digest([sorted(map(repr, part.items() if isinstance(part, Mapping) else part)) for part in parts])


class UnconfirmedError(ConflictError):
    """Nothing is stored until the change comes again with the fingerprint of this preview."""

    def __init__(self, preview: Preview) -> None:
        super().__init__(_("Nothing is saved yet. Look at what this change does, and confirm it."))
        self.preview = preview


def change_numbers(
    actor: Actor, season: SeasonRow, typed: Mapping[str, str], confirmed: str = "", seen: str = ""
) -> None:
    """`typed` has texts by key, such as {"lists.unrated_maximum": "1800"}."""
    with writing(actor) as write:
        require_rtn(actor, season)
        setup = replace(setup_of(season), pinned=numbers.overridden(season.pinned, typed))
        _refuse_counts(setup_of(season), setup)
        _change(write, season, setup, confirmed, seen)


def _refuse_counts(old: Setup, new: Setup) -> None:
    """Where they must balance they are the board's, and need its reason."""
    counts = [key for key in differences(old, new) if key.rpartition(".")[2] in COUNTS]
    if counts and old.pinned.rulebook.closing.balanced:
        raise numbers.FaultyValuesError(dict.fromkeys(counts, _("Change this under Promotion counts, with a reason.")))


def change_dates(actor: Actor, season: SeasonRow, setup: Setup, confirmed: str = "", seen: str = "") -> None:
    """Takes all of the setup but its rulebook. `seen` is the `version` that the form was opened on."""
    with writing(actor) as write:
        require_rtn(actor, season)
        _change(write, season, replace(setup, pinned=season.pinned), confirmed, seen)


def _change(write: Write, season: SeasonRow, new: Setup, confirmed: str, seen: str) -> None:
    old = setup_of(season)
    if not (values := differences(old, new)):
        return
    if seen and seen != version(old):
        raise ConflictError(_("Somebody changed this season after you opened the page. Open it again."))
    _require_possible(season, old, new)
    dates = {series.code: series.dates for series in season.series}
    if season.stage is Stage.RUNNING:
        _move_fixtures(write, season, old, new, confirmed)
    else:
        for pool in season.series:
            pool.dates = new.plan.dates_of(pool.division)
    store(season, new)
    season.first_day = min((series.dates[0] for series in season.series), default=new.span[0])
    before, after = ({key: pair[side] for key, pair in values.items()} for side in (0, 1))
    write.audit(subject(season), "season-changed", before, after)
    write.reassess(season)
    _tell_clubs(write, season, dates, new_start="matches.start" in values)


def _filed_after(season: SeasonRow, new: Setup) -> bool:
    last = db.session.scalar(select(func.max(SeasonClub.list_filed_at)).where(SeasonClub.season_id == season.id))
    return bool(last and new.lists_due and season.rulebook.day_of(last) > new.lists_due)


def _require_possible(season: SeasonRow, old: Setup, new: Setup) -> None:
    running = season.stage is Stage.RUNNING
    if season.stage is not Stage.ENTRIES:
        keys = (f"divisions.{number}.{name}" for number in season.rulebook.divisions for name in FIXED_BY_TEAMS)
        if fixed := sorted(differences(old, new).keys() & set(keys)):
            raise numbers.FaultyValuesError(dict.fromkeys(fixed, _("This cannot change once the season has teams.")))
    if running and old.pinned.rulebook.calendar != new.pinned.rulebook.calendar:
        fault = _("This cannot change once the fixtures are published.")
        raise numbers.FaultyValuesError({"calendar.double_up_to": fault})
    earlier = bool(new.lists_due and (old.lists_due is None or new.lists_due < old.lists_due))
    if season.stage is Stage.DRAW and earlier and _filed_after(season, new):
        raise UserError(_("Clubs have filed their lists after that day, and in time. Choose a later last day."))
    if running and (old.name, old.berger_start) != (new.name, new.berger_start):
        raise UserError(_("The name and the Berger table cannot change once the fixtures are published."))
    if old.name != new.name:
        checks.require_name(new.name, season)
    if not running or date_texts(old) != date_texts(new):
        checks.require_dates(new, season)


def _move_fixtures(write: Write, season: SeasonRow, old: Setup, new: Setup, confirmed: str) -> None:
    loaded, now = load_season(season), max(write.now, season.assessed_at)
    before = loaded.season
    after = under(before, old.plan, new, now)
    _require_movable(before, after, now)
    effect = setup_effect(before, after, now)
    preview = Preview(differences(old, new), replace(effect, owed={}) if season.archived else effect)
    if confirmed != preview.fingerprint:
        raise UnconfirmedError(preview)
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
    return season.rulebook.moment(match.first_date, season.rulebook.matches.start)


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
        if series.teams and (moves or new_start):
            for user in to_tell(*series.teams):
                news[user].update(moves)
    for user, own in news.items():
        write.mail([user], "planning-dates", season=season, moves=sorted(own))
