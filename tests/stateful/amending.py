"""The steps that put a season right, or take something back."""

from dataclasses import replace
from datetime import date

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import UserError
from interclub.finance.models import EntryRow, entries_where
from interclub.league.amendments.operations import seasons, stages, teams
from interclub.league.amendments.queries.teams import bye_places
from interclub.league.disputes.operations import reopening
from interclub.league.draw.models import draw_of
from interclub.league.draw.operations import publish
from interclub.league.draw.queries import problem_of
from interclub.league.entries.operations.teams import enter
from interclub.league.entries.queries.allowances import Allowances
from interclub.league.loading import load_season
from interclub.league.members.operations import club_sheet
from interclub.league.models.disputes import DisputeRow, disputes_where
from interclub.league.season_folder.operations.seasons import verify
from interclub.league.season_setup.operations import create_teams
from interclub.rules.league.entry import Request
from interclub.rules.league.ledger import EntryKind
from interclub.seasons.models import Stage, every_season, teams_of
from tests.stateful.world import SEASON, Matter, State, season
from tests.support.league import CLUBS, actor

EVERYTHING = Matter(frozenset(CLUBS), date.min)


def _one(world, options):
    if not (options := list(options)):
        raise UserError("There is nothing to do this to.")
    return world.rng.choice(options)


def rename_a_team_and_back(world):
    """The other steps know a team's players by its name."""
    team = _one(world, teams_of(season()).values())
    name = team.name
    teams.rename_team(actor("rtn"), season(), team.id, "The Rooks")
    renamed = State.read()
    assert verify() == []
    assert f"'{name}'" not in repr((renamed.tables, renamed.published, renamed.scores, list(renamed.findings)))
    teams.rename_team(actor("rtn"), season(), team.id, name)
    verdicts = [
        sorted((one.fingerprint, one.status, one.fine) for one in state.findings.values())
        for state in (renamed, State.read())
    ]
    assert verdicts[0] == verdicts[1], "A team's name has changed a verdict"


def withdraw_a_playing_team(world):
    teams.withdraw_team(actor("rtn"), season(), _one(world, teams_of(season()).values()).id, "The club asked.")
    return EVERYTHING


def reopen_a_case(world):
    row = _one(world, disputes_where(DisputeRow.outcome.is_not(None)))
    reopening.reopen(actor("rtn"), row.id, "It was the wrong case.")
    return EVERYTHING


def import_clubs(world):
    sheet = f"Club;Name;Postcode\n101;Aster;{world.rng.randint(1000, 9999)}".encode()
    club_sheet.apply(actor("rtn"), SEASON, club_sheet.preview(actor("rtn"), SEASON, sheet, "clubs.csv").token)


def amend_next_season(world):
    """A few changes in a row, after each of which the clubs owe the fees of the teams that there are."""
    coming = _one(world, [one for one in every_season() if one.first_day > season().first_day])
    for _ in range(4):
        try:
            _one(world, BY_STAGE[coming.stage])(world, coming)
        except UserError as error:
            world.log[-1] += f" [{error}]"
        if coming.stage is not Stage.ENTRIES:
            fees = entries_where(EntryRow.season_id == coming.id, EntryRow.kind == EntryKind.ENTRY_FEE)
            for club in CLUBS:
                due = sum(team.series.rules.entry_fee for team in teams_of(coming).values() if team.club_id == club)
                assert sum(row.amount for row in fees if row.club_id == club) == due
    if coming.stage is Stage.RUNNING:
        # The other steps take the running season for the latest.
        stages.unpublish(actor("rtn"), coming)
    # A fee that was posted for a published team shows its new name. All else about it must stay.
    now, known = State.read().ledger, world.state.ledger.items()
    ledger = {number: replace(one, team=now[number].team) if one.carried_from else one for number, one in known}
    world.state = replace(world.state, ledger=ledger)


def delete_next_season(world):
    coming = _one(world, [one for one in every_season() if one.first_day > season().first_day])
    name, before = coming.name, State.read()
    seasons.delete_season(actor("rtn"), name)
    after = State.read()
    kept = {number: entry for number, entry in before.ledger.items() if entry.carried_from != name}
    assert kept.items() <= after.ledger.items(), "Another season's ledger has changed"
    assert before.statements == after.statements
    world.state = replace(world.state, ledger=kept)


def _enter(world, coming):
    club = _one(world, CLUBS)
    places = Allowances.load(coming, clock.now()).of(club).places
    enter(actor("rtn"), coming, club, [Request(name) for name in places if world.rng.random() < 0.7], waiver="Agreed.")


def _take_teams(world, coming):
    """As a grid does, since entries cannot close while the season before is played."""
    with writing(SYSTEM) as write:
        create_teams(write, coming, list(load_season(season()).season.teams.values()))
        write.housekeeping()


def _team(world, coming):
    return _one(world, teams_of(coming).values()).id


def _publish(world, coming):
    with writing(SYSTEM) as write:
        draw = draw_of(coming)
        draw.layout = problem_of(coming).dealt
        db.session.add(draw)
        write.housekeeping()
    publish(actor("rtn"), coming.name)


def _add_late(world, coming):
    teams.add_team(actor("rtn"), coming, _one(world, CLUBS), _one(world, bye_places(coming)))


def _rename(world, coming):
    teams.rename_team(actor("rtn"), coming, _team(world, coming), f"Pawns {world.rng.randint(1, 3)}")


BY_STAGE = {
    Stage.ENTRIES: [_enter, _take_teams],
    Stage.DRAW: [
        _rename,
        _publish,
        lambda world, coming: teams.withdraw_team(actor("rtn"), coming, _team(world, coming), fill=False),
        lambda world, coming: teams.move_team(actor("rtn"), coming, _team(world, coming), world.rng.randint(3, 5)),
        lambda world, coming: teams.add_team(actor("rtn"), coming, _one(world, CLUBS), world.rng.randint(3, 5)),
        lambda world, coming: stages.reopen_entries(actor("rtn"), coming),
    ],
    Stage.RUNNING: [_rename, _add_late],
}
WEIGHTS = {
    rename_a_team_and_back: 2,
    withdraw_a_playing_team: 0.3,
    reopen_a_case: 1,
    import_clubs: 0.5,
    amend_next_season: 2,
    delete_next_season: 0.5,
}
