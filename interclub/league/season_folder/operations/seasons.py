"""Taking a whole season in, reading it back, and checking what is stored of it."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from datetime import datetime
from typing import Any

from sqlalchemy import insert, select, update

from interclub.core.actor import Actor
from interclub.core.database import Base, db, snapshot
from interclub.core.language import _
from interclub.core.users import ClubRow, Role
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.amendments.operations.seasons import delete_within
from interclub.league.assessment import differences, reassess
from interclub.league.competitions.operations.following import unfollowed
from interclub.league.loading import load_season
from interclub.league.members.operations.records import record_folder
from interclub.league.members.queries.register import is_latest
from interclub.league.models.listed import file_lists, misfiled
from interclub.league.models.matches import CardRow, Fielded, LineupRow, MatchRow, NoticeRow, StepRow
from interclub.league.models.review import ArisingRow, PleaRow, RulingRow
from interclub.league.models.seats import misseated, note_seats
from interclub.league.season_folder.operations.parts import PARTS
from interclub.league.season_folder.queries import is_over, settled_through, without_erased
from interclub.people.models.people import Member, Person
from interclub.rules.common.results import SIDES
from interclub.rules.league.competition import Competition
from interclub.rules.league.match import Match, TeamName
from interclub.rules.league.season import Season
from interclub.seasons.models import (
    SeasonClub,
    SeasonRow,
    SeriesRow,
    TeamRow,
    all_seasons,
    every_season,
    latest_season,
    official,
    season_named,
)


def import_season(
    actor: Actor,
    season: Season,
    progress: Callable[[str], None] = lambda stage: None,
    *,
    settled_round: int | None = None,
    replace_rehearsal: bool = False,
) -> SeasonRow:
    """All or nothing, and with no mail. With a `settled_round` it is official, even if the folder is a rehearsal's."""
    with writing(actor) as write:
        actor.require(Role.RTN)
        if settled_round is not None:
            archived, settled = (
                None if season.rehearsal else season.archived,
                settled_through(season, settled_round, write.now),
            )
            season = replace(season, settled=settled, rehearsal=False, archived=archived)
        if same := next((other for other in every_season() if other.name == season.name), None):
            if not same.rehearsal:
                raise UserError(_("Season %(name)s exists already.", name=season.name))
            if not replace_rehearsal:
                raise UserError(_("Season %(name)s exists as a rehearsal. Choose to replace it.", name=season.name))
            delete_within(write, same)
        return store_season(write, season, progress)


def store_season(write: Write, season: Season, progress: Callable[[str], None] = lambda stage: None) -> SeasonRow:
    """The caller has authorised it, and has seen to it that the name is free."""
    season = without_erased(season)
    row = _add_season(season, write.now)
    progress(_("Storing clubs and players"))
    _add_people(row, season, write.now)
    progress(_("Storing matches"))
    teams = _add_teams(row, season)
    _add_matches(row, [one if row.rehearsal else _timed_if_ahead(one, write.now) for one in season.matches], teams)
    team_ids = {name: team.id for name, team in teams.items()}
    rulings = (_values(ruling) | {"team": teams.get(ruling.team or "")} for ruling in season.rulings)
    db.session.add_all([RulingRow(season_id=row.id, **values) for values in rulings])
    _insert(PleaRow, (_values(plea) | {"team_id": team_ids[plea.team]} for plea in season.pleas))
    _insert(ArisingRow, (_values(one) | {"team_id": team_ids[one.team]} for one in season.arisings))
    for _dump, restore in PARTS:
        restore(write, row, season)
    progress(_("Judging the season"))
    reassess(write, row, imported=True)
    write.audit(f"season:{row.id}", "season-imported", after={"teams": len(teams), "matches": len(season.matches)})
    return row


def stored_season(name: str | None = None) -> Season:
    """By default the latest."""
    with snapshot():
        row = season_named(name) if name else latest_season()
        if row is None:
            raise UserError(_("There is no season yet. Import one with `interclub season import FOLDER`."))
        season = replace(load_season(row).season, archived=row.archived, rehearsal=row.rehearsal)
        if row.competition:
            season = replace(season, competition=replace(row.competition, parent=row.main.name))
        for dump, _restore in PARTS:
            season = dump(row, season)
        return season


def verify() -> list[str]:
    with snapshot():
        found = [(season, one) for season in all_seasons() for one in (*differences(season), *unfollowed(season))]
        found += [(season, one) for season in every_season() for one in (*misfiled(season.id), *misseated(season.id))]
        return [f"{season.name}: {one}" for season, one in found]


def _timed_if_ahead(match: Match, now: datetime) -> Match:
    """A match that is still to be entered here has its deadlines judged."""
    return replace(match, timed=True) if match.starts_at > now and not match.cards else match


def _parent_of(competition: Competition) -> SeasonRow:
    parent = next((one for one in official(every_season()) if one.name == competition.parent), None)
    if parent is None:
        raise UserError(_("This competition belongs to season %(name)s. Import that first.", name=competition.parent))
    return parent


def _add_season(season: Season, now: datetime) -> SeasonRow:
    row = SeasonRow(
        name=season.name,
        rulebook_text=season.pinned.text,
        overrides=dict(season.pinned.overrides),
        berger_start=season.berger_start,
        lists_due=season.lists_due,
        first_day=season.first_day,
        plan=season.plan,
        archived=season.rehearsal or (is_over(season, now) if season.archived is None else season.archived),
        rehearsal=season.rehearsal,
        settled=season.settled,
        parent_id=_parent_of(season.competition).id if season.competition else None,
        competition=season.competition,
        other_phases=season.other_phases,
        assessed_at=now,
        imported_at=now,
    )
    db.session.add(row)
    db.session.flush()
    return row


def _values(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _own(model: type[Base], rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Without the values for which the model has no column."""
    keys = set(model.__mapper__.column_attrs.keys())
    return [{key: value for key, value in row.items() if key in keys} for row in rows]


def _insert(model: type[Base], rows: Iterable[dict[str, Any]], **shared: Any) -> None:
    if values := _own(model, (row | shared for row in rows)):
        db.session.execute(insert(model).execution_options(render_nulls=True), values)


def _add_people(row: SeasonRow, season: Season, now: datetime) -> None:
    """Clubs and people that are known already take their names from the latest season."""
    clubs, players = list(map(_values, season.clubs.values())), list(map(_values, season.players.values()))
    for model, per_season, records in ((ClubRow, SeasonClub, clubs), (Person, Member, players)):
        known = set(db.session.scalars(select(model.id)))
        _insert(model, (record for record in records if record["id"] not in known))
        if is_latest(row) and (again := _own(model, (r for r in records if r["id"] in known))):
            db.session.execute(update(model), again)
        _insert(per_season, records, season_id=row.id)
    if not row.parent_id:
        record_folder(row, season.players.values())
    file_lists(row.id, season.lists, now)


def _add_teams(row: SeasonRow, season: Season) -> dict[TeamName, TeamRow]:
    series = {code: SeriesRow(season=row, **_values(record)) for code, record in season.series.items()}
    teams = {
        name: TeamRow(season_id=row.id, series=series[team.series], **_own(TeamRow, [_values(team)])[0])
        for name, team in season.teams.items()
    }
    db.session.add_all([*series.values(), *teams.values()])
    db.session.flush()
    return teams


def _add_matches(row: SeasonRow, matches: list[Match], teams: dict[TeamName, TeamRow]) -> None:
    def place(match: Match) -> dict[str, Any]:
        home, away = (teams[name] for name in match.teams)
        return {"series_id": home.series_id, "home_id": home.id, "away_id": away.id}

    _insert(MatchRow, (_values(match) | place(match) for match in matches), season_id=row.id)
    query = select(MatchRow.round, MatchRow.home_id, MatchRow.id).where(MatchRow.season_id == row.id)
    ids = {(number, home_id): match_id for number, home_id, match_id in db.session.execute(query)}
    facts: dict[type[Base], list[dict[str, Any]]] = {CardRow: [], StepRow: [], NoticeRow: [], LineupRow: []}
    fielded: set[tuple[str | None, int]] = set()
    for match in matches:
        own = {"match_id": ids[match.round, teams[match.teams[0]].id]}
        facts[CardRow] += (_values(card) | own | {"revision": number} for number, card in enumerate(match.cards, 1))
        facts[StepRow] += (_values(step) | own for step in match.steps)
        facts[NoticeRow] += (_values(notice) | own for notice in match.notices)
        for side in SIDES:
            if lineup := match.lineups[side]:
                facts[LineupRow].append(_values(lineup) | own | {"side": side, "revision": 1})
            club_id = teams[match.teams[side]].club_id
            fielded.update((board.players[side], club_id) for card in match.cards for board in card.boards)
    for model, rows in facts.items():
        _insert(model, rows)
    cards = {ids[one.round, teams[one.teams[0]].id]: one.cards[-1].boards for one in matches if one.cards}
    note_seats(cards, replacing=False)
    _insert(Fielded, ({"person_id": player, "club_id": club} for player, club in fielded if player), season_id=row.id)
