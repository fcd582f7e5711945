from dataclasses import replace

import pytest

from interclub.core import models as core_models
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.errors import ForbiddenError, UserError
from interclub.league.arbiters.operations import file_report
from interclub.league.models.rescheduling import games_of
from interclub.league.rescheduling import formats
from interclub.league.rescheduling.operations import central, games
from interclub.league.season_folder.formats.reading import read_season
from interclub.league.season_folder.formats.writing import write_season
from interclub.league.season_folder.operations.seasons import import_season, stored_season
from interclub.seasons.models import latest_season
from tests.league.rescheduling.steps import GAME, agree, appoint, ask
from tests.support.league import actor, brussels, match_of, user

pytestmark = pytest.mark.usefixtures("league")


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
    file_report(actor("arbiter"), match_of("Aster 1").id, "Cold;\n-5 outside.", 12)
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
    seen, read = [core_models.league().revision], formats.read_games
    monkeypatch.setattr(
        formats, "read_games", lambda *given: seen.append(core_models.league().revision) or read(*given)
    )
    assert games.upload(actor("aster-captain"), match_of("Aster 1").id, GAME.encode()) == 1
    assert seen[0] == seen[1] < core_models.league().revision
