from dataclasses import replace
from datetime import date
from io import BytesIO
from threading import enumerate as threads

import pytest
from sqlalchemy import select

from interclub.core import rule_files
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.write import writing
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.events.formats.trf import read_trf, write_trf
from interclub.league.loading import load_season
from interclub.league.matchday.operations.cards import save_card
from interclub.league.members.operations.records import store_details
from interclub.league.models.lists import current_lists
from interclub.people.models.ratings import rating_lists
from interclub.people.queries.standing import standing_in
from interclub.rating.formats.rating_reports import Heading
from interclub.rating.formats.starting_list import read_starting_upload
from interclub.rating.models import RatingEntrant
from interclub.rating.operations import previewing, publishing, starting, uploads
from interclub.rating.queries import public as ratings
from interclub.rating.queries import tournaments
from interclub.rating.queries.next_list import compute_list
from interclub.rating.queries.preview import KEY, kept_preview
from interclub.rating.queries.reports import RatingReport, ReportKind
from interclub.rules.league.reporting import Scope
from interclub.rules.rating.games import GameRemark
from interclub.seasons.models import every_season, season_named
from interclub.site.privacy.operations import erasing
from interclub.site.rule_files.operations import remove, save
from tests.support.league import actor, enter, entries, match_of, prepare, titulars
from tests.support.pages import text_of
from tests.support.rating import ASTERS, tournament

JULY = date(2026, 7, 1)


@pytest.fixture
def started(league):
    starting.start(SYSTEM, JULY)


PREVIEW = "/ratings/desk/preview"


def previewed(officer, url=PREVIEW):
    """Presses the button that computes it, and waits."""
    officer.submit(url, form=f"form[action='{PREVIEW}']")
    for thread in threads():
        if thread.name == KEY:
            thread.join()
    return officer.page(PREVIEW)


def publish():
    return publishing.publish(SYSTEM, compute_list(SYSTEM).fingerprint)


def history(player):
    return [entry.rating for entry in ratings.entries_of(player)]


def test_league_games_count_once_without_forfeits_and_a_late_card_goes_to_the_next_list(started, at):
    at("2026-09-27T20:00")
    enter("Aster 1", "1======+")
    assert len(publish().games) == 7
    enter("Cedar 1", "0=======")
    at("2027-01-01T12:00")
    assert len(publish().remarks[GameRemark.LATE]) == 8
    # 2180 is credited 200 games, so K is 24.
    assert (history("10101"), history("10301")) == ([2192, 2192, 2180], [2168, 2180, 2180])


def test_a_result_corrected_after_a_list_is_carried_into_the_next_one_once(started, at):
    at("2026-09-27T20:00")
    enter("Aster 1", "1=======")
    publish()
    enter("Aster 1", "0=======")
    at("2027-07-01T12:00")
    assert [(one.game.white_id, one.halves) for one in publish().corrections] == [("10101", (0, 2))]
    assert publish().corrections == []
    match = match_of("Aster 1")
    save_card(SYSTEM, match.id, None, entries(match, "========"), len(match.cards))
    publish()
    assert (history("10101"), history("10201")) == ([2180, 2168, 2168, 2192, 2180], [2180, 2192, 2192, 2168, 2180])


def test_a_struck_game_is_taken_back_and_a_board_replayed_by_others_is_rated(started, at):
    at("2026-09-27T20:00")
    enter("Aster 1", "1======1")
    publish()
    home = [*titulars("Aster 1")[:7], "10109"]
    enter("Aster 1", "+======1", home=home)
    at("2027-01-01T12:00")
    draft = publish()
    assert ([one.halves for one in draft.corrections], len(draft.games)) == ([None, None], 1)
    assert (history("10101"), history("10108")) == ([2180, 2192, 2180], [2040, 2052, 2040])
    assert [ratings.entries_of(one)[0].games for one in ("10108", "10109")] == [
        ratings.entries_of("10108")[-1].games,
        ratings.entries_of("10109")[-1].games + 1,
    ]


def test_a_corrected_upload_gives_a_provisional_rating_what_the_right_file_would_have(league, at):
    table = b"IdNumber;Name;Club;Elo;Games\n10101;Aster01, Ann;101;1500;10\n10102;Aster02, Ann;101;1500;200\n"
    starting.start(SYSTEM, JULY, read_starting_upload(BytesIO(table), "list.csv"))
    upload_id, _held = uploads.add(SYSTEM, tournament(ASTERS[:2], rounds=2), 120)
    publish()
    uploads.withdraw(SYSTEM, upload_id)
    uploads.add(SYSTEM, tournament(ASTERS[1::-1], rounds=2), 120)
    at("2027-01-01T12:00")
    assert (publish().games, ratings.entries_of("10101")[0].games) == ([], 12)
    # 7 of 12 gives 57 points above the opponents, and 5 of 12 as many below.
    assert history("10101") == [1443, 1557, 1500]


def test_the_players_page_explains_a_correction_and_the_earlier_list_stays(app, browser, at):
    with app.app_context():
        starting.start(SYSTEM, JULY)
        at("2026-09-27T20:00")
        enter("Aster 1", "1=======")
        publish()
        enter("Aster 1", "0=======")
        at("2027-01-01T12:00")
    assert "that this one corrects: 1" in text_of(previewed(browser("ratings")))
    with app.app_context():
        publish()
    public = browser()
    page = public.page("/ratings/2027-01-01/players/10101")
    assert "Previous rating 2192 After the corrections below 2168" in text_of(page)
    assert [cell.text for cell in page.select("#corrections td")] == ["1", "0"]
    assert "1 0.50 +12.00" in text_of(public.page("/ratings/2026-10-01/players/10101"))
    [line] = public.get("/api/v1/ratings/2027-01-01/players/10101").json["corrections"]
    assert (line["counted_in"], line["old_score"], line["score"]) == ("2026-10-01", 1, 0)


def test_a_kept_preview_says_that_it_is_old_and_publishes_nothing_else(app, browser, at):
    at("2026-09-27T20:00")
    with app.app_context():
        starting.start(SYSTEM, JULY)
    officer, button = browser("ratings"), "form[action$=publish]"
    assert not officer.page(PREVIEW).select(button)
    assert "Games: 0." in text_of(fresh := previewed(officer))
    assert not fresh.select("#outdated")
    assert officer.page("/ratings/desk").select(f"a[href='{PREVIEW}']")
    with app.app_context():
        enter("Aster 1", "1=======")
    assert "may be out of date" in text_of(officer.page(PREVIEW).select_one("#outdated"))
    assert "nothing was published" in text_of(officer.submit(PREVIEW, form=button))
    assert "Games: 8." in text_of(previewed(officer))
    assert "is published" in text_of(officer.submit(PREVIEW, form=button))
    assert not officer.page(PREVIEW).select(button)


def test_one_preview_is_computed_at_a_time_and_a_failure_is_shown(app, browser):
    with app.app_context():
        with pytest.raises(UserError, match="no starting list"):
            previewing.start(SYSTEM)
        starting.start(SYSTEM, JULY)
        task = previewing.start(SYSTEM)
        assert (previewing.start(SYSTEM), kept_preview()) == (None, None)
    assert browser("ratings").get(PREVIEW).status_code == 202
    with app.app_context():
        task.fail("The disk is full.")
    assert "The disk is full." in text_of(browser("ratings").page(PREVIEW))


def test_only_what_was_previewed_is_published_and_only_once(started):
    empty = compute_list(SYSTEM)
    uploads.add(SYSTEM, tournament(), 120)
    with pytest.raises(ConflictError):
        publishing.publish(SYSTEM, empty.fingerprint)
    with pytest.raises(ConflictError):
        publishing.store(SYSTEM, empty)
    with pytest.raises(ForbiddenError):
        publishing.publish(actor("aster-club"), empty.fingerprint)
    draft = publish()
    with pytest.raises(ConflictError):
        publishing.publish(SYSTEM, draft.fingerprint)
    with pytest.raises(UserError, match="no longer be replaced"):
        starting.start(SYSTEM, JULY)


def test_a_tournament_sent_again_adds_only_its_new_rounds(started):
    uploads.add(SYSTEM, tournament(), 120)
    with pytest.raises(UserError, match="held already"):
        uploads.add(SYSTEM, tournament(name="Renamed", day=date(2026, 8, 20)), 120)
    longer, held = uploads.add(SYSTEM, tournament(day=date(2026, 8, 20), rounds=2), 120)
    assert (held, len(compute_list(SYSTEM).games)) == (3, 6)
    uploads.withdraw(SYSTEM, longer)
    assert len(compute_list(SYSTEM).games) == 3


def test_a_counted_tournament_that_could_not_be_sent_again_is_not_withdrawn(started, at):
    upload_id, _held = uploads.add(SYSTEM, tournament(), 120)
    at("2027-04-01T12:00")
    for _quarter in range(3):
        publish()
    with pytest.raises(UserError, match="stays as it is"):
        uploads.withdraw(SYSTEM, upload_id)


def test_a_rapid_tournament_is_refused(started):
    with pytest.raises(UserError, match="needs 90 minutes"):
        uploads.add(SYSTEM, tournament(), 89)


def test_a_tournament_waits_until_its_players_are_matched(started):
    db.session.get(ratings.Person, "10101").fide_id = 200_123
    db.session.commit()
    people = [("Aster01, Ann", 200_123), ("Stranger, Sam", 10102), ASTERS[2], ("Aster04, Ann", None)]
    upload_id, _held = uploads.add(SYSTEM, tournament(people), 120)
    assert [player.number for player in tournaments.upload_with(upload_id).unmatched] == [2, 4]
    assert [one.id for one in compute_list(SYSTEM).waiting] == [upload_id]
    with pytest.raises(UserError, match="more than one player"):
        uploads.resolve(SYSTEM, upload_id, {4: "10103"}, rest_are_outsiders=True)
    uploads.resolve(SYSTEM, upload_id, {4: "10104"}, rest_are_outsiders=True)
    publish()
    # A lead of 180 over the outsider expects 0.74: 24 x 0.26.
    assert (history("10101")[0], history("10102")[0], history("10104")[0]) == (2186, 2160, 2109)


def test_a_list_pins_the_settings_that_the_league_overrode(started, league):
    save(SYSTEM, rule_files.RuleFileKind.RATING, "rating", "floor = 1800")
    publish()
    remove(SYSTEM, rule_files.RuleFileKind.RATING, "rating")
    assert ([one.rules.floor for one in rating_lists()], history("10121")) == ([1800, 1150], [1800, 1780])


def test_a_starting_file_gives_ratings_games_and_people_who_are_not_held_here(league):
    table = b"IdNumber;Name;Club;Elo;Games\n10101;Aster01, Ann;101;2050;412\n777;Nieuw, Noor;900;1500;12\n"
    starting.start(SYSTEM, JULY, read_starting_upload(BytesIO(table), "list.csv"))
    assert list(ratings.table(rating_lists()[0]))[1:] == [
        (1, "10101", "Aster01, Ann", 101, 2050, None, 412, "A", 0),
        (2, "777", "Nieuw, Noor", 900, 1500, None, 12, "D", 1),
    ]


def test_a_new_list_rates_every_open_season_but_no_filed_strength_list(started, at):
    prepare()
    running = season_named("2026-27").id
    frozen = current_lists(running)
    uploads.add(SYSTEM, tournament(), 120)
    publish()
    at(f"{rating_lists()[0].day}T00:00")
    assert [standing_in(season, "10101").national_rating for season in every_season()] == [2191, 2191]
    assert current_lists(running) == frozen


def test_erasure_leaves_no_name_in_the_rating_tables(started):
    uploads.add(SYSTEM, tournament(), 120)
    uploads.add(SYSTEM, tournament([("Aster01, Ann", None), ASTERS[3]], "Match"), 120)
    publish()
    erasing.erase(SYSTEM, "10101")
    held = [*db.session.scalars(select(RatingEntrant.name)), *ratings.table(rating_lists()[0])]
    assert ("Aster01" in repr(held), "Aster02" in repr(held)) == (False, True)


def test_the_officer_publishes_by_clicking_and_the_public_reads_the_calculation(browser):
    officer, public = browser("ratings"), browser()
    officer.submit("/ratings/desk/start")
    file = (BytesIO(write_trf(tournament([ASTERS[0], ("Stranger, Sam", None)]))), "open.trf")
    sent = officer.submit("/ratings/desk/tournaments", {"file": file, "minutes": "120"})
    assert "accounted for" in text_of(officer.submit(sent.request.path, {"outsiders": "on"}))
    officer.submit("/ratings/desk/fide", {"number": "10102"})
    assert "is published" in text_of(officer.submit(PREVIEW, page=previewed(officer, "/ratings/desk")))
    assert len(public.page("/ratings/?q=aster01").select("tbody tr")) == 1
    link = public.page("/players/10101").select_one("#rating a")["href"]
    assert "1 0.74 +6.24" in text_of(public.page(link))
    assert '10101,"Aster01, Ann",101,2186,2180,201' in public.get("/ratings/2026-10-01.csv").text
    assert public.get("/api/v1/ratings").json["lists"][0]["day"] == "2026-10-01"
    assert public.get("/api/v1/ratings/2026-10-01?q=10101").json["entries"][0]["rating"] == 2186
    assert public.get("/api/v1/ratings/2026-10-01/players/10101").json["lines"][0]["gain"] == 624


def own_report(**changes):
    """The league's TRF of the season, in which only Aster's players have an id."""
    report = RatingReport(load_season(season_named("2026-27")).season, ReportKind.FIDE, Scope())
    trf = read_trf(report.write(Heading("League", "Eupen", "BEL", "Zoë", "", "")), "league.trf")
    ids = {f"Aster{place:02}, Ann": 10100 + place for place in range(1, 9)}
    return replace(trf, players=tuple(replace(one, fide_id=ids.get(one.name)) for one in trf.players), **changes)


def test_the_leagues_own_report_adds_no_game_even_where_it_lacks_ids(started, at):
    at("2026-09-27T20:00")
    enter("Aster 1", "1=0====+")
    with pytest.raises(UserError, match="held already"):
        uploads.add(SYSTEM, own_report(), 120)


def test_the_leagues_own_report_adds_no_game_under_the_names_of_fides_list(started, at):
    at("2026-09-27T20:00")
    enter("Aster 1", "1=0====+")
    with writing(SYSTEM) as write:
        store_details(season_named("2026-27"), {f"1020{n}": {"fide_name": f"Berk{n}, Anna"} for n in range(1, 9)})
        write.housekeeping()
    with pytest.raises(UserError, match="held already"):
        uploads.add(SYSTEM, own_report(), 120)


def test_a_file_that_repeats_league_games_adds_the_others_and_asks_only_for_their_players(started, at):
    at("2026-09-27T20:00")
    enter("Aster 1", "1=0====+")
    report = own_report()
    extra = tournament([("", None)] * 16 + [("Cedar01, Ann", 10301), ("Dune01, Ann", 10401)]).players[16:]
    upload_id, held = uploads.add(SYSTEM, replace(report, players=report.players + extra), 120)
    assert (held, tournaments.upload_with(upload_id).unmatched, len(compute_list(SYSTEM).games)) == (7, [], 8)


def test_a_short_match_sent_again_adds_only_its_new_games(started):
    uploads.add(SYSTEM, tournament(ASTERS[:2], rounds=2), 120)
    uploads.add(SYSTEM, tournament(ASTERS[:2], rounds=4, day=date(2026, 8, 20)), 120)
    assert len(compute_list(SYSTEM).games) == 4


def test_two_players_may_repeat_a_result_on_another_day(started):
    uploads.add(SYSTEM, tournament(ASTERS[:2]), 120)
    day = date(2026, 9, 20)
    uploads.add(SYSTEM, replace(tournament(ASTERS[:2], "Return match", day), start=day), 120)
    assert len(compute_list(SYSTEM).games) == 2


def test_a_file_without_ratings_needs_the_minutes_of_its_players_on_the_list(started):
    trf = tournament()
    with pytest.raises(UserError, match="needs 90 minutes"):
        uploads.add(SYSTEM, replace(trf, players=tuple(replace(one, rating=None) for one in trf.players)), 60)


def test_the_starting_list_and_an_upload_say_what_was_not_read(browser):
    officer = browser("ratings")
    file = (BytesIO(b"IdNumber,Name,Club,Elo,Blitz\n10101,Aster01,101,2000,1900"), "start.csv")
    assert "were not read: Blitz" in text_of(officer.submit("/ratings/desk/start", {"file": file}))
    report = write_trf(tournament()) + b"052 autumn 2026"
    sent = officer.submit("/ratings/desk/tournaments", {"file": (BytesIO(report), "open.trf"), "minutes": "120"})
    assert "names no single day" in text_of(sent)
