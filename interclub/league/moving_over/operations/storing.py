"""Stores what a pull has added to a rehearsal whose teams and fixtures are the same."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import delete, func, select, update

from interclub.core.database import db
from interclub.core.users import ClubRow
from interclub.core.write import Write
from interclub.league import changes
from interclub.league.loading import Loaded
from interclub.league.members.operations.records import record_folder
from interclub.league.members.queries.register import PERSONAL
from interclub.league.models.listed import file_lists
from interclub.league.models.matches import CardRow, Fielded, LineupRow, MatchRow, StepRow
from interclub.league.models.review import RulingRow
from interclub.league.models.seats import note_seats
from interclub.league.moving_over.formats.people import stand_in_name
from interclub.people.models.people import Member, Person
from interclub.people.models.standing import BarRow, DatedValue
from interclub.rules.common.results import SIDES
from interclub.rules.league.match import Card, Match
from interclub.rules.league.season import Season
from interclub.seasons.models import SeasonClub, SeasonRow
from interclub.seasons.sites import SiteRow


def store_differences(write: Write, row: SeasonRow, loaded: Loaded, old: Season, new: Season) -> None:
    """`new` has all the revisions and rulings of `old`, and more. The caller reassesses."""
    store_dates(row, loaded, new)
    _store_clubs(row, old, new)
    _store_players(row, old, new)
    _store_lists(write, row, old, new)
    fielded = {(one.person_id, one.club_id) for one in db.session.scalars(select(Fielded).filter_by(season_id=row.id))}
    for before, after in zip(old.matches, new.matches, strict=True):
        if before != after:
            _store_match(write, row, loaded.match_ids[after.key], before, after)
            clubs = [new.teams[team].club_id for team in after.teams]
            seats = {(b.players[side], clubs[side]) for card in after.cards for b in card.boards for side in SIDES}
            added = {(player, club) for player, club in seats if player} - fielded
            db.session.add_all(Fielded(season_id=row.id, person_id=player, club_id=club) for player, club in added)
            fielded |= added
    for ruling in new.rulings[len(old.rulings) :]:
        values = {field.name: getattr(ruling, field.name) for field in fields(ruling) if field.name != "team"}
        db.session.add(RulingRow(season_id=row.id, team_id=loaded.team_ids.get(ruling.team or ""), **values))


def store_dates(row: SeasonRow, loaded: Loaded, new: Season) -> None:
    """The calendars, when each match is, and whether its deadlines are judged."""
    if new.series != loaded.season.series:
        # Without a plan, the season's set-up reads the dates from its series.
        row.first_day, row.plan = new.first_day, None
    for series in row.series:
        series.dates, series.listing = new.series[series.code].dates, new.series[series.code].listing
    changed = [
        {"id": loaded.match_ids[one.key], **_appointment(one)}
        for was, one in zip(loaded.season.matches, new.matches, strict=True)
        if _appointment(was) != _appointment(one)
    ]
    if changed:
        db.session.execute(update(MatchRow), changed)


def _appointment(match: Match) -> dict[str, Any]:
    return {name: getattr(match, name) for name in ("first_date", "starts_at", "planned_at", "timed")}


def _store_clubs(row: SeasonRow, old: Season, new: Season) -> None:
    for key, club in new.clubs.items():
        if club != old.clubs.get(key):
            if db.session.get(ClubRow, key) is None:
                db.session.add(ClubRow(id=key, name=club.name))
                db.session.flush()
            db.session.merge(SeasonClub(season_id=row.id, **asdict(club)))
        sites = [site for site in new.sites if site.club_id == key]
        if sites != [site for site in old.sites if site.club_id == key]:
            db.session.execute(delete(SiteRow).filter_by(season_id=row.id, club_id=key))
            db.session.add_all(SiteRow.of(row.id, site) for site in sites)


def _store_players(row: SeasonRow, old: Season, new: Season) -> None:
    """A rehearsal renames nobody outside itself, but it names whoever had only a number."""
    changed = [player for key, player in new.players.items() if player != old.players.get(key)]
    for player in changed:
        details = {"id": player.id} | {name: getattr(player, name) for name in PERSONAL}
        person = db.session.get(Person, player.id)
        if person is None or person.last_name == stand_in_name(player.id):
            db.session.merge(Person(**details))
            db.session.flush()
        db.session.merge(Member(season_id=row.id, **details))
    ids = [player.id for player in changed]
    for model in (DatedValue, BarRow):
        db.session.execute(delete(model).where(model.source_id == row.id, model.person_id.in_(ids)))
    record_folder(row, changed)


def _store_lists(write: Write, row: SeasonRow, old: Season, new: Season) -> None:
    file_lists(row.id, {club: own for club, own in new.lists.items() if own != old.lists.get(club)}, write.now)


def _store_match(write: Write, row: SeasonRow, match_id: int, before: Match, after: Match) -> None:
    for revision, card in list(enumerate(after.cards, 1))[len(before.cards) :]:
        db.session.add(CardRow(match_id=match_id, revision=revision, boards=card.boards, at=card.at, by=card.by))
        if before.cards:
            write.audit(f"match:{match_id}", "card-saved", _logged(row, before.cards), _logged(row, after.cards))
    if len(after.cards) > len(before.cards):
        topics = list(changes.of_matches([match_id]))
        note_seats({match_id: after.cards[-1].boards}, replacing=bool(before.cards), topics=topics)
    db.session.add_all(StepRow(match_id=match_id, **asdict(step)) for step in after.steps[len(before.steps) :])
    for side in SIDES:
        if (lineup := after.lineups[side]) and lineup != before.lineups[side]:
            last = db.session.scalar(select(func.max(LineupRow.revision)).filter_by(match_id=match_id, side=side))
            db.session.add(LineupRow(match_id=match_id, side=side, revision=(last or 0) + 1, **asdict(lineup)))


def _logged(row: SeasonRow, cards: Sequence[Card]) -> dict[str, Any]:
    return {"season": row.id, "boards": [[*b.players, b.result and b.result.value] for b in cards[-1].boards]}
