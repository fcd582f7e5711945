from dataclasses import replace
from datetime import date

import pytest

from interclub.core.confirmation import UnconfirmedError, fingerprint
from interclub.errors import ConflictError, ForbiddenError, UserError
from interclub.finance.models import EntryRow, entries_where
from interclub.league.matchday.operations.notices import announce
from interclub.league.rescheduling.operations import agreements, central
from interclub.league.rescheduling.operations.moving import move_match
from interclub.league.season_folder.formats.reading import read_season
from interclub.league.season_folder.formats.writing import write_season
from interclub.league.season_folder.operations.seasons import stored_season, verify
from interclub.league.season_setup.operations import change_dates, change_numbers
from interclub.league.season_setup.queries import numbers
from interclub.league.season_setup.queries.setups import setup_of, texts
from interclub.rules.common.results import Side
from interclub.rules.league.arrangement import ChangeState
from interclub.rules.league.plan import Plan
from interclub.seasons.models import season_named
from tests.league.rescheduling.steps import agree, place, propose
from tests.support.league import ASTER, BIRCH, DATES, actor, brussels, enter, mail_to, match_of, prepare, small_season

pytestmark = pytest.mark.slow


def preview(change, value):
    with pytest.raises(UnconfirmedError) as caught:
        change(actor("rtn"), season_named("2026-27"), value)
    return caught.value.facts


def confirm(change, value):
    shown = preview(change, value)
    change(actor("rtn"), season_named("2026-27"), value, fingerprint(shown))
    assert verify() == []
    return shown.effect


def planned(season=None, **changes):
    setup = setup_of(season or season_named("2026-27"))
    return replace(setup, plan=replace(setup.plan, **changes))


def owed(season, club):
    return sum(row.amount for row in entries_where(EntryRow.season_id == season.id, EntryRow.club_id == club))


def test_every_number_reads_back_as_it_is_shown():
    pinned = small_season().pinned
    for setting in numbers.settings(pinned.rulebook):
        assert numbers.label(setting.key).endswith(setting.name)
        if not setting.in_use or setting.key.endswith(".on"):
            continue
        overrides = setting.kind.read(setting.text)
        for part in reversed(setting.key.split(".")):
            overrides = {part: overrides}
        assert replace(pinned, overrides=overrides).rulebook == pinned.rulebook


def test_only_what_differs_from_the_rulebook_is_an_override():
    typed = {"divisions.3.announced": "12,50", "results.signature.by": "13:00", "tables.win": "2"}
    changed = numbers.overridden(small_season().pinned, typed)
    assert changed.overrides == {"divisions": {"3": {"announced": 12.5}}, "results": {"signature": {"by": "13:00"}}}
    assert numbers.overridden(changed, {"divisions.3.announced": "25", "results.signature.by": "12:00"}).overrides == {}


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("divisions.1.entry_fee", "-3", "Division 1 · Entry fee: This cannot be read"),
        ("divisions.2.announced", "10; 5", "Division 2: “Fine for an announced board forfeit” needs one amount"),
        ("lists.unrated_maximum", "900", "must not exceed “Highest rating for an unrated player”"),
        ("forfeits.compensation", "1/0", "Visitor's share"),
        ("forfeits.compensation", "3/2", "Visitor's share"),
        ("review.plea_days", "-1", "Days to answer a finding"),
        ("matches.start", "25:00", "Starting time"),
        ("lists.additions.windows", "13-01 01-02", "Additions: days for filing"),
        ("name", "other", "no number name"),
    ],
)
def test_a_faulty_value_is_named(key, text, cause):
    with pytest.raises(UserError, match=cause):
        numbers.overridden(small_season().pinned, {key: text})


def test_with_teams_a_fee_reaches_the_ledger_and_the_boards_are_fixed(league):
    rtn, row = actor("rtn"), prepare(with_teams=True)
    before, opened = owed(row, ASTER), fingerprint(texts(setup_of(row)))
    change_numbers(rtn, row, {"divisions.4.entry_fee": "40"})
    assert owed(row, ASTER) - before == 2000
    for key in ("divisions.4.boards", "divisions.4.series_size"):
        with pytest.raises(UserError, match="once the season has teams"):
            change_numbers(rtn, row, {key: "6"})
    with pytest.raises(ConflictError):
        change_numbers(rtn, row, {"divisions.4.entry_fee": "30"}, opened=opened)
    with pytest.raises(ForbiddenError):
        change_numbers(actor("treasurer"), row, {"divisions.4.entry_fee": "30"})
    dates = (date(2027, 9, 19), *row.plan.dates[1:])
    change_dates(rtn, row, planned(row, own_dates={4: dates}))
    assert (row.first_day, [pool.dates[0].day for pool in row.series]) == (dates[0], [26, 19])


def test_a_larger_series_needs_its_dates_first(league):
    with pytest.raises(UserError, match="Division V needs 13 round dates"):
        change_numbers(actor("rtn"), prepare(), {"divisions.5.series_size": "14"})


def test_a_round_takes_its_unmoved_matches_along_and_survives_an_export(league, tmp_path):
    own, day = brussels("2026-09-26T10:00"), date(2026, 10, 4)
    move_match(actor("rtn"), match_of("Aster 2").id, own, "", "Agreed")
    effect = confirm(change_dates, planned(dates=(day, *DATES[1:])))
    season = season_named("2026-27")
    assert len(effect.matches) == 3
    assert season.first_day == season.series[0].dates[0] == match_of("Aster 2").first_date == day
    assert (match_of("Aster 1").starts_at, match_of("Aster 2").starts_at) == (brussels("2026-10-04T14:00"), own)
    (mail,) = mail_to("cedar-club")
    assert "Round 1 moves from Sun 27 Sep" in mail.body
    write_season(stored_season(), tmp_path / "out")
    assert read_season(tmp_path / "out") == stored_season()


def test_an_objection_returns_a_match_to_the_new_date_of_its_round(league, at):
    at("2026-09-01T12:00")
    change = agree()
    confirm(change_dates, planned(dates=(date(2026, 10, 4), *DATES[1:])))
    agreements.object_to(actor("rtn"), change.id, "Too early")
    assert place() == (brussels("2026-10-04T14:00"), "")


def test_a_proposal_lapses_when_its_match_moves_with_its_round(league, at):
    at("2026-09-01T12:00")
    change = propose()
    confirm(change_dates, planned(dates=(date(2026, 10, 4), *DATES[1:])))
    assert change.state is ChangeState.LAPSED


@pytest.mark.parametrize("hour", ["13:00", "14:00"])
def test_a_central_round_can_be_called_off_after_the_usual_start_has_changed(league, hour):
    season = season_named("2026-27")
    central.centralise(actor("rtn"), season, 1, [1], "Expo", brussels(f"2026-09-27T{hour}"))
    confirm(change_numbers, {"matches.start": "15:00"})
    central.call_off(actor("rtn"), season, 1, [1])
    assert place() == (brussels("2026-09-27T15:00"), "")


def test_a_round_with_a_result_keeps_its_date_but_another_division_may_move(league, at):
    at("2026-09-27T19:00")
    enter("Aster 1", "1111====")
    dates = (date(2026, 10, 4), *DATES[1:])
    for setup, cause in [
        (planned(dates=dates), "Aster 1 – Birch 1 has a result"),
        (planned(own_dates={4: (date(2026, 9, 20), *DATES[1:])}), "which is past"),
        (planned(dates=DATES[:2]), "needs 3 round dates"),
        (replace(planned(), berger_start=2), "cannot change once the fixtures"),
    ]:
        with pytest.raises(UserError, match=cause):
            change_dates(actor("rtn"), season_named("2026-27"), setup)
    confirm(change_dates, planned(own_dates={4: dates}))
    assert (match_of("Aster 1").first_date, match_of("Aster 2").first_date) == (DATES[0], dates[0])
    assert not [mail for mail in mail_to("cedar-club") if "calendar" in mail.subject]


def test_a_new_starting_time_is_for_the_matches_ahead(league, at):
    at("2026-09-27T19:00")
    confirm(change_numbers, {"matches.start": "13:00"})
    assert match_of("Aster 1").starts_at == brussels("2026-09-27T14:00")
    assert match_of("Aster 1", 3).starts_at == brussels("2026-10-25T13:00")


def test_the_preview_is_what_then_happens(league, at):
    announce(actor("birch-captain"), match_of("Aster 2").id, Side.AWAY, None)
    at("2026-09-27T19:00")
    enter("Aster 1", "1111====")
    season = season_named("2026-27")
    before = owed(season, BIRCH)
    effect = confirm(change_numbers, {"tables.win": "3", "divisions.4.announced": "20", "divisions.1.entry_fee": "300"})
    assert effect.owed[BIRCH] == owed(season, BIRCH) - before
    assert [(was.fine, new.fine) for was, new in effect.findings] == [(5000, 8000)]
    assert (3, 0) in [new.match_points for _, new in effect.results]
    assert season.series[0].standings[0] in [new for _, new in effect.ranks]


def test_a_confirmation_lapses_when_the_effect_changes(league, at):
    typed = {"tables.win": "3"}
    shown = preview(change_numbers, typed)
    at("2026-09-27T19:00")
    enter("Aster 1", "1111====")
    with pytest.raises(UnconfirmedError):
        change_numbers(actor("rtn"), season_named("2026-27"), typed, fingerprint(shown))
    assert season_named("2026-27").overrides == {}


def test_the_plan_survives_the_season_folder_and_a_faulty_one_is_refused(tmp_path):
    windows = (date(2026, 7, 1), date(2026, 7, 31), date(2026, 8, 1))
    season = replace(small_season(), plan=Plan(DATES, {5: DATES[1:]}, (date(2026, 11, 8),), *windows))
    write_season(season, tmp_path)
    assert read_season(tmp_path).plan == season.plan
    for rows, cause in [
        ("round,2026-09-27,2,", "no date for round 1"),
        ("reserve,2026-09-27,,", "no date for round 1"),
        ("round,2026-09-27,,", "needs its number"),
        ("round,2026-09-27,1,9", "no division"),
        ("round,2026-09-27,1,\nround,2026-09-28,1,", "already on line 2"),
    ]:
        (tmp_path / "plan.csv").write_text(f"kind,date,round,division\n{rows}\n")
        with pytest.raises(UserError, match=cause):
            read_season(tmp_path)
