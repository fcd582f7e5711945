from dataclasses import replace

import pytest

from interclub.errors import ForbiddenError, UserError
from interclub.formats import pgn
from interclub.formats.season_folder.reading import read_season
from interclub.formats.season_folder.writing import write_season
from interclub.rules.league.arrangement import allowance
from interclub.services.actor import SYSTEM
from interclub.services.calendar import arbiters, central, games, progress
from interclub.services.moving import move_match
from interclub.services.seasons import import_season, stored_season
from interclub.store import operations
from interclub.store.calendar import duties_where, duty_of, games_of
from interclub.store.database import db
from interclub.store.seasons import latest_season
from tests.calendar.steps import GAME, agree, appoint, ask
from tests.league import actor, brussels, mail_to, match_of, user

pytestmark = pytest.mark.usefixtures("league")


def test_only_an_arbiter_is_appointed_and_only_in_division_one():
    with pytest.raises(UserError, match="role of arbiter"):
        arbiters.assign(actor("rtn"), {match_of("Aster 1").id: user("treasurer").id})
    with pytest.raises(UserError, match="takes no appointed arbiter"):
        appoint("Aster 2")


def test_nobody_is_appointed_twice_at_one_time_and_a_move_shows_a_clash():
    with pytest.raises(UserError, match="at once"):
        appoint("Aster 1", "Cedar 1")
    assert (duties_where(), mail_to("arbiter")) == ([], [])
    move_match(actor("rtn"), match_of("Cedar 1").id, brussels("2026-09-27T08:00"), "", "A fair")
    appoint("Aster 1", "Cedar 1")
    assert progress.rounds(latest_season())[0].is_staffed
    move_match(actor("rtn"), match_of("Cedar 1").id, brussels("2026-09-27T08:01"), "", "A fair")
    assert not progress.rounds(latest_season())[0].is_staffed


def test_the_arbiter_reports_from_the_start_and_is_then_owed_the_allowance(at):
    appoint("Aster 1")
    match = match_of("Aster 1")
    at("2026-09-27T13:59:59")
    with pytest.raises(UserError, match="once the match has started"):
        arbiters.file_report(actor("arbiter"), match.id, "Quiet.", 100)
    assert allowance(match.season.rulebook, duty_of(match).record) == 0
    at("2026-09-27T14:00")
    with pytest.raises(ForbiddenError):
        arbiters.file_report(actor("arbiter"), match_of("Cedar 1").id, "Quiet.", 100)
    for _tap in range(2):
        arbiters.file_report(actor("arbiter"), match.id, "Quiet.", 100)
    assert (allowance(match.season.rulebook, duty_of(match).record), len(mail_to("rtn"))) == (5500, 1)
    with pytest.raises(UserError, match="has filed a report"):
        arbiters.assign(actor("rtn"), {match.id: None})


def test_the_home_club_sends_the_games_from_the_start_and_a_faulty_file_replaces_nothing(at):
    match, home = match_of("Aster 1"), actor("aster-captain")
    at("2026-09-27T13:59:59")
    with pytest.raises(UserError, match="has started"):
        games.upload(home, match.id, GAME.encode())
    at("2026-09-27T14:00")
    for who in ("birch-club", "arbiter"):
        with pytest.raises(ForbiddenError):
            games.upload(actor(who), match.id, GAME.encode())
    assert games.upload(home, match.id, f"{GAME}\n".encode() * 8) == 8
    with pytest.raises(UserError, match="9 games, but the match has 8 boards"):
        games.upload(home, match.id, f"{GAME}\n".encode() * 9)
    assert games_of(match) == (GAME,) * 8


def test_the_arrangements_survive_export_and_import_with_the_arbiter_as_a_name(at, tmp_path):
    at("2026-09-18T12:00")
    user("arbiter").name = "=Zoé"
    db.session.commit()
    agree(venue="Town hall")
    ask()
    central.centralise(SYSTEM, latest_season(), 2, [1], "Expo", brussels("2026-10-11T13:00"))
    appoint("Aster 1")
    at("2026-09-26T18:00")
    arbiters.file_report(actor("arbiter"), match_of("Aster 1").id, "Cold;\n-5 outside.", 12)
    games.upload(actor("arbiter"), match_of("Aster 1").id, f"{GAME}\n{GAME}".encode())
    season = stored_season()
    first = season.arrangements[0]
    assert (len(season.arrangements), len(first.changes), first.duty.arbiter, len(first.games)) == (3, 2, "=Zoé", 2)
    write_season(season, tmp_path / "out")
    import_season(SYSTEM, replace(read_season(tmp_path / "out"), name="copy"))
    assert stored_season("copy").arrangements == season.arrangements


def test_games_are_read_before_the_lock_is_taken(at, monkeypatch):
    """Taking the lock raises the revision."""
    at("2026-09-27T19:00")
    seen, read = [operations.league().revision], pgn.read_games
    monkeypatch.setattr(pgn, "read_games", lambda data: seen.append(operations.league().revision) or read(data))
    assert games.upload(actor("aster-captain"), match_of("Aster 1").id, GAME.encode()) == 1
    assert seen[0] == seen[1] < operations.league().revision
