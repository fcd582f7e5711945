from datetime import date

import pytest

from interclub.core.database import db
from interclub.core.models import PendingUpload, changes_to
from interclub.core.users import ClubRow
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.league.loading import load_players
from interclub.league.members.operations import clubs, periods, players
from interclub.league.members.operations.players import Particulars
from interclub.league.members.queries import register
from interclub.league.members.queries.comparing import Topic
from interclub.league.members.queries.register import ListSource
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.people.models.people import Office, Person, officers_of
from interclub.people.queries.search import find_players
from interclub.seasons.models import any_season_named
from tests.league.members.files import apply, as_csv, as_fide, preview, take_in
from tests.support.bars import add_period, lapse, suspension
from tests.support.league import ASTER, BIRCH, actor, enter, findings, mail_to, prepare

pytestmark = pytest.mark.usefixtures("league")
NOW, NEXT = "2026-27", "2027-28"


def member(player_id="10101", season=NOW):
    return load_players(any_season_named(season), [player_id])[0]


def listing(club=ASTER, affiliated=1, rating=2180, name="Aster01, Ann"):
    return as_csv([(10101, name, club, affiliated, rating)], ("IdNumber", "Name", "Club", "Affiliated", "Elo"))


def unqualified():
    return [finding for finding in findings() if "unqualified" in finding[2]]


def test_a_preview_stores_nothing_and_its_import_adds_players_and_clubs_but_deletes_nobody(league):
    seen = preview(as_csv())
    assert (seen.comparison.new_clubs, len(seen.comparison.topics[Topic.MISSING])) == ([601], 84)
    assert db.session.get(Person, "501") is None
    apply(seen)
    season = stored_season()
    assert (season.clubs[601].name, season.players["501"].last_name, len(season.players)) == ("Club 601", "Lefèvre", 86)
    assert (member("502").bars, member().bars) == ((lapse("2026-09-25"),), ())
    assert db.session.get(PendingUpload, seen.token) is None
    with pytest.raises(UserError, match="imported already"):
        apply(seen)
    assert preview(as_csv()).comparison.changes == []


def test_only_what_was_previewed_is_imported_and_only_within_a_day(at):
    seen, late = preview(listing(rating=1500)), preview(listing(rating=1500))
    players.edit_player(actor("rtn"), NOW, "10101", Particulars("Aster01", "Anna", 2000))
    with pytest.raises(ConflictError):
        apply(seen)
    at("2026-09-26T20:01")
    with pytest.raises(UserError, match="expired"):
        apply(late)
    assert member().national_rating == 2000


def test_a_new_rating_list_never_alters_a_filed_strength_list():
    filed = stored_season().lists
    players.edit_player(actor("rtn"), NOW, "10101", Particulars("Aster01", "Ann", 2180, fide_id=7))
    take_in(listing(rating=1500))
    take_in(as_fide({7: 2400, 8: 1700}), source=ListSource.FIDE)
    assert (member().national_rating, member().fide_rating) == (1500, 2400)
    assert (stored_season().lists, findings(), verify()) == (filed, [], [])


def test_an_import_ends_an_affiliation_for_later_games_only(at):
    at("2026-09-27T19:00")
    enter("Aster 1", "11111111")
    take_in(listing(affiliated=0))
    assert (member().bars, unqualified()) == ((lapse("2026-09-28"),), [])
    at("2026-10-11T19:00")
    enter("Aster 1", "11111111", 2)
    assert len(unqualified()) == 1
    assert preview(listing(affiliated=0)).comparison.changes == []


def test_a_suspension_has_the_season_judged_again(at):
    at("2026-09-27T19:00")
    enter("Aster 1", "11111111")
    that_day = suspension("2026-09-27", "2026-09-27")
    add_period(actor("ratings"), NOW, "10101", that_day)
    assert [finding[:2] for finding in unqualified()] == [("Aster 1", 1)]
    periods.correct_period(actor("ratings"), NOW, "10101", that_day, None)
    assert (unqualified(), verify()) == ([], [])


def test_a_list_moves_a_player_before_the_season_but_not_during_it():
    prepare()
    for season in (NOW, NEXT):
        take_in(listing(club=BIRCH, name="ASTER01 ANN"), season)
    assert (member().club_id, member(season=NEXT).club_id, member().name) == (ASTER, BIRCH, "Ann Aster01")


def test_a_transfer_is_made_in_june_or_july_for_the_coming_season_and_outlasts_an_older_list(at):
    prepare()
    for moment, season in (("2027-05-31T23:59", NEXT), ("2027-08-01T00:00", NEXT), ("2027-07-01T12:00", NOW)):
        at(moment)
        with pytest.raises(UserError, match=r"art\. 7"):
            players.transfer(actor("ratings"), season, "10101", BIRCH, "Moved house")
    at("2027-07-31T23:59")
    players.transfer(actor("ratings"), NEXT, "10101", BIRCH)
    take_in(listing(), NEXT)
    assert (member().club_id, member(season=NEXT).club_id) == (ASTER, BIRCH)
    assert [mail.subject for mail in mail_to("aster-club")] == ["Transfer of Ann Aster01"]


def test_on_other_days_the_rtn_transfers_with_a_reason():
    with pytest.raises(UserError, match="with a reason"):
        players.transfer(actor("rtn"), NOW, "10121", BIRCH)
    players.transfer(actor("rtn"), NOW, "10121", BIRCH, "Moved house")
    assert member("10121").club_id == BIRCH


def test_players_are_found_whatever_the_accents_and_their_names_stay_out_of_the_log():
    players.add_player(actor("ratings"), NOW, 77, ASTER, Particulars("D'Hôndt", "Søren", birth_date=date(2001, 2, 3)))
    season = any_season_named(NOW)
    assert [find_players(season, text) for text in ("soren DHONDT", "hôn", "077", "7")] == [["77"]] * 3 + [
        [f"{club}{place:02}" for club in (101, 102, 103, 104) for place in (7, 17)]
    ]
    (entry,) = changes_to(register.player_subject(season, "77"))
    assert (entry.after, entry.personal.after["birth_date"]) == ({}, "2001-02-03")


def test_a_club_edits_its_own_officers_and_nothing_else():
    clubs.set_officer(actor("aster-club"), NOW, ASTER, Office.SECRETARY, "Ann Aster01", "Ann@example.org")
    assert officers_of(ASTER)[Office.SECRETARY].email == "ann@example.org"
    for who in ("birch-club", "aster-captain"):
        with pytest.raises(ForbiddenError):
            clubs.set_officer(actor(who), NOW, ASTER, Office.SECRETARY, "")
    with pytest.raises(ForbiddenError):
        clubs.edit_club(actor("aster-club"), NOW, ASTER, "Astra")
    clubs.set_officer(actor("aster-club"), NOW, ASTER, Office.SECRETARY, "")
    assert officers_of(ASTER) == {}


def test_a_club_bears_the_name_of_its_latest_season_and_an_archived_season_stays_as_it_is():
    prepare()
    clubs.edit_club(actor("rtn"), NEXT, ASTER, "Astra", "9000")
    clubs.edit_club(actor("rtn"), NOW, ASTER, "Old Aster")
    assert db.session.get(ClubRow, ASTER).name == "Astra"
    any_season_named(NOW).archived = True
    db.session.commit()
    with pytest.raises(UserError, match="closed or archived"):
        clubs.add_club(actor("rtn"), NOW, 700, "Elm")
