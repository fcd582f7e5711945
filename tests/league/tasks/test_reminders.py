import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.users import Grant, Role
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.matchday.operations.cards import send_score
from interclub.league.matchday.operations.notices import announce
from interclub.league.models.review import PleaRow
from interclub.league.season_folder.operations.seasons import import_season
from interclub.league.tasks.operations import tick
from interclub.rules.common.results import Side
from interclub.rules.league.codes import Code
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.ruling import RulingKind
from interclub.seasons.models import latest_season
from tests.league.tasks.steps import clubs_of, field, mailed, play_round_one, rule
from tests.support.league import BIRCH, DATES, brussels, captain_of, enter, match_of, small_season, user

pytestmark = [pytest.mark.usefixtures("league"), pytest.mark.slow]


def test_a_missing_lineup_is_recalled_once_in_one_mail_for_the_teams_that_lack_one():
    field("Aster 1")
    field("Cedar 1")
    mails = mailed("2026-09-25T20:00")
    assert clubs_of(mails) == {"aster", "birch", "dune"}
    (mail,) = (mail for mail in mails if mail.recipient == "aster-captain@example.org")
    assert mail.subject == "No lineup yet: Aster 2, Aster 3"
    assert "http://localhost/seasons/2026-27/clubs/101/lineups/2026-09-27" in mail.body
    assert mailed("2026-09-26T20:00") == []


def test_a_person_in_two_clubs_and_two_seasons_gets_one_mail():
    import_season(SYSTEM, small_season("cup"))
    db.session.add(Grant(user_id=user("cedar-captain").id, role=Role.CAPTAIN, club_id=BIRCH))
    db.session.commit()
    (mail,) = mailed("2026-09-25T20:00", to="cedar-captain")
    assert (mail.body.count("of Cedar 1"), mail.body.count("of Birch 1")) == (2, 2)


def test_a_step_taken_while_the_tick_runs_is_not_recalled(monkeypatch):
    def overtaken(notes, now, planned=tick.mailings):
        field("Cedar 1")
        return planned(notes, now)

    monkeypatch.setattr(tick, "mailings", overtaken)
    assert clubs_of(mailed("2026-09-25T20:00")) == {"aster", "birch", "dune"}


def test_an_empty_board_is_recalled_until_its_forfeit_is_announced():
    field("Aster 1", empty=[7, 8])
    field("Cedar 1", empty=[8])
    field("Birch 3", empty=[4])
    announce(captain_of("Aster 1"), match_of("Aster 1").id, Side.HOME, 7)
    announce(captain_of("Cedar 1"), match_of("Cedar 1").id, Side.HOME, 8)
    field("Dune 1", empty=[8])
    (first,) = mailed("2026-09-26T08:00", "Empty board", "captain")
    assert "Aster 1 has nobody on board 8. Fill it, or announce the forfeit before midnight on Sat 26" in first.body
    (second,) = mailed("2026-09-26T18:00", "Empty board", "captain")
    assert "Birch 3 has nobody on board 4. Fill it, or announce the forfeit by Sun 27 Sept, 10:00" in second.body


def test_too_few_players_are_recalled_before_the_notice_for_a_team_is_due():
    field("Birch 3", empty=[2, 3, 4])
    (mail,) = mailed("2026-09-25T22:00", "Empty board", "captain")
    assert "announce a team forfeit by Sat 26 Sept, 14:00" in mail.body


def test_a_match_that_is_called_off_needs_no_lineup_and_no_card():
    announce(captain_of("Dune 1"), match_of("Dune 1").id, Side.AWAY, None)
    assert clubs_of(mailed("2026-09-25T20:00")) == {"aster", "birch"}
    assert clubs_of(mailed("2026-09-27T22:00", "card due")) == {"aster"}


def test_each_result_step_is_recalled_to_the_side_that_owes_it(at):
    at("2026-09-27T19:00")
    send_score(captain_of("Aster 1"), match_of("Aster 1").id, (8, 8))
    assert mailed("2026-09-27T19:59:59") == []
    assert {mail.subject for mail in mailed("2026-09-27T20:00")} == {"Team score due: Cedar 1"}
    at("2026-09-27T20:30")
    for team, results in (("Cedar 1", "11111111"), ("Aster 2", "1111"), ("Aster 3", "11..")):
        enter(team, results)
    assert {mail.subject for mail in mailed("2026-09-27T22:00")} == {"Match card due: Aster 1, Aster 3"}
    at("2026-09-28T08:00")
    enter("Birch 3", "1110")
    assert {mail.subject for mail in mailed("2026-09-28T09:00", "to sign")} == {"Match card to sign: Dune 1"}
    assert {mail.subject for mail in mailed("2026-09-28T17:00", "confirm")} == {"Corrections to confirm: Aster 2"}


def test_a_reminder_follows_an_extended_deadline(at):
    assert clubs_of(mailed("2026-09-27T22:00", "card due")) == {"aster", "cedar"}
    at("2026-09-27T22:30")
    rule(RulingKind.EXTEND, "Cedar 1", code=Code.LATE_RESULT, until=brussels("2026-09-29T18:00"))
    assert mailed("2026-09-29T15:59", "card due") == []
    (mail,) = mailed("2026-09-29T16:00", "card due", "captain")
    assert (mail.subject, "by Tue 29 Sept, 18:00" in mail.body) == ("Match card due: Cedar 1", True)


def test_a_reminder_follows_a_moved_match(at):
    mailed("2026-09-25T20:00")
    with writing(SYSTEM) as write:
        match = match_of("Cedar 1")
        match.starts_at = brussels("2026-10-04T14:00")
        write.audit(match.subject, "match-moved")
        reassess(write, match.season, match.clubs)
    assert clubs_of(mailed("2026-09-27T22:00", "card due")) == {"aster"}
    assert clubs_of(mailed("2026-10-02T14:00", "No lineup")) == {"cedar", "dune"}
    assert clubs_of(mailed("2026-10-04T22:00", "card due")) == {"cedar"}


def test_a_reminder_whose_deadline_has_passed_is_never_sent():
    assert mailed("2026-09-27T14:00") == []


def test_the_time_to_plead_is_recalled_to_a_club_that_has_not_answered(at):
    at("2026-09-27T19:00")
    play_round_one(Aster_2="11=-", Cedar_1="1111111+")
    mailed("2026-09-27T19:01")
    with writing(SYSTEM) as write:
        place = {"team_id": match_of("Dune 1").away_id, "code": Code.BOARD_FORFEIT, "round": 1, "board": 8}
        db.session.add(PleaRow(kind=PleaKind.ACCEPT, at=write.now, text="", **place))
        write.audit("plea", "plea-made")
    assert mailed("2026-10-03T23:59", "plead") == []
    (mail,) = mailed("2026-10-04T00:00", to="captain")
    assert mail.subject == "Last chance to plead: Aster 2"
    assert "Board 4" in mail.body
    assert "before midnight on Mon 5 Oct" in mail.body


def test_an_invitation_that_comes_late_needs_no_reminder():
    assert mailed("2026-10-05T12:00", "to answer")
    assert mailed("2026-10-05T12:01") == []


def test_the_rtn_is_warned_a_week_before_open_findings_lapse(at):
    at("2026-09-27T19:00")
    enter("Aster 2", "1111", home=["10110", "10109", "10111", "10112"])
    assert mailed("2026-12-02T23:59", to="rtn") == []
    (mail,) = mailed("2026-12-03T00:00", to="rtn")
    assert "has 1 open finding. Rule on it before midnight on Wed 9 Dec" in mail.body


def test_with_nothing_open_the_rtn_is_not_warned():
    assert mailed("2026-12-03T00:00", to="rtn") == []


def test_a_lead_of_zero_turns_a_reminder_off_and_a_new_lead_holds_at_once(app):
    settings = app.config["SETTINGS"]
    app.config["SETTINGS"] = settings.model_copy(update={"remind_lineup_hours": 0})
    assert mailed("2026-09-26T12:00") == []
    app.config["SETTINGS"] = settings
    assert mailed("2026-09-26T12:01", "No lineup")


def test_a_long_lead_asks_for_no_card_before_the_match(app):
    app.config["SETTINGS"] = app.config["SETTINGS"].model_copy(update={"remind_card_hours": 30})
    assert mailed("2026-09-27T13:59", "card due") == []
    assert mailed("2026-09-27T14:00", "card due")


def test_a_closed_season_recalls_nothing():
    latest_season().closed_at = brussels(f"{DATES[0]}T00:00")
    db.session.commit()
    assert mailed("2026-09-27T12:00") == []
