"""The built-in presets, on invented players."""

from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interclub.rules.selections import claims, conditions, costs, proposal
from interclub.rules.selections.call import (
    BoardDecision,
    Call,
    CallBudget,
    CallCandidate,
    CallInvitation,
    CallReply,
    FinalStandings,
    Finisher,
    InvitationState,
    Particulars,
    answer_by,
    invitation_state,
    list_day,
    usual_dates,
)
from interclub.rules.selections.proposal import propose
from interclub.rules.selections.ranking import board_order, ranked
from interclub.selections.queries.presets import load_call_preset

START, EARLY, LATE = date(2027, 7, 3), date(2027, 2, 1), date(2027, 6, 6)
EXPERTS, WOMEN, TEAM, WOMENS_TEAM, YOUTH, SCHOOLS = map(
    load_call_preset, ("experts", "women", "national-teams", "national-teams/women", "youth", "schools-final")
)
FIT = {"nationality": "BEL", "active": True, "federation": "BEL", "games": 20, "played_championship": True}


def player(name, rating=2300, **more):
    known = FIT | {key: more.pop(key) for key in (*FIT, "resident") if key in more}
    return CallCandidate(name, name, Particulars(fide_rating=rating, **known), **{"age": 13} | more)


def applicant(name, rating=2300, **more):
    return player(name, rating, **{"applied_on": EARLY, "is_motivated": True} | more)


def standings(*names, **more):
    return FinalStandings("Event", tuple(Finisher(name, rank, **more) for rank, name in enumerate(names, 1)))


def call(preset, *candidates, **more):
    return Call(preset, START, *usual_dates(preset, START, date(2027, 4, 10)), "seed", candidates, **more)


def names(made, criterion=None):
    return [one.candidate.name for one in made.selected if criterion is None or one.criterion.key == criterion]


def texts(made, name):
    return [one.text for one in made.by_key[name].grounds]


def invited(one, criterion, **more):
    return replace(one, invitation=CallInvitation(criterion, START), **more)


FIELD = [applicant(f"A{number}", 2400 - number) for number in range(12)]


def test_experts_apply_six_weeks_ahead_and_are_ranked_three_months_ahead():
    assert usual_dates(EXPERTS, START, None) == (date(2027, 5, 22), date(2027, 6, 5), date(2027, 6, 5))
    assert list_day(EXPERTS, START, date(2027, 5, 22)) == date(2027, 4, 3)
    assert list_day(EXPERTS, date(2027, 5, 31), EARLY) == date(2027, 2, 28)
    assert list_day(TEAM, START, EARLY) == EARLY
    assert answer_by(call(EXPERTS), EARLY) == date(2027, 6, 5)
    assert answer_by(call(EXPERTS), LATE) == date(2027, 6, 13)


def test_the_holders_declined_place_goes_to_an_applicant_and_not_to_the_runner_up():
    lars, results = player("Lars", 2450), {"holder": (standings("Lars", "Second"),)}
    others = (player("Second", 2500), *FIELD)
    assert names(propose(call(EXPERTS, lars, *others, results=results), LATE))[:2] == ["Lars", "A0"]
    made = propose(call(EXPERTS, replace(lars, reply=CallReply.DECLINED), *others, results=results), LATE)
    assert names(made) == [f"A{number}" for number in range(10)]
    assert texts(made, "Second") == [claims.PLACED, proposal.NOT_PASSED_DOWN]
    assert texts(made, "A10") == [claims.APPLIED, proposal.NO_PLACE, proposal.BEHIND["fide"]]


def test_a_youth_champion_of_2160_qualifies_and_an_open_champion_of_2190_does_not():
    results = {"open": (standings("Ned"),), "youth": (standings("Mia", rating=2160, category=18),)}
    made = propose(call(EXPERTS, player("Mia", 2160, active=False), player("Ned", 2190), results=results), LATE)
    assert names(made) == ["Mia"]
    assert made.by_key["Ned"].grounds[-1].values == (("rating", 2190), ("least", 2200))


@pytest.mark.parametrize(("ratings", "chosen"), [((2200, 2200), ["Old"]), ((2201, 2200), ["Young"]), ((2149, 0), [])])
def test_of_the_youth_champions_the_highest_rated_qualifies_and_then_the_older(ratings, chosen):
    champions = (Finisher("Young", 1, ratings[0], category=16), Finisher("Old", 2, ratings[1], category=18))
    people = (player("Young", born=date(2012, 1, 5)), player("Old", born=date(2010, 1, 5)))
    made = propose(call(EXPERTS, *people, results={"youth": (FinalStandings("Youth", champions),)}), LATE)
    assert (names(made), len(made.by_key)) == (chosen, 2)


def test_the_largest_region_nominates_two_and_unused_places_are_kept_until_nominations_close():
    nominees = [
        player(f"{region}{at}", nominated_for="regions", region=region) for region in "NS" for at in range(1, 4)
    ]
    one = call(EXPERTS, *nominees, *FIELD, regions={"S": 10, "N": 30, "E": 5})
    early = propose(one, one.nominate_by)
    assert names(early, "regions") == ["N1", "N2", "S1"]
    assert [(kept.criterion.key, kept.region) for kept in early.kept] == [
        ("holder", ""),
        ("open", ""),
        ("youth", ""),
        ("regions", "E"),
    ]
    assert (len(names(early, "applicants")), len(names(propose(one, LATE), "applicants"))) == (3, 7)


def test_level_applicants_are_parted_by_title_then_gain_if_both_were_rated_then_lot():
    level = [
        applicant("Lost", previous_rating=2310),
        applicant("Gained", previous_rating=2290),
        applicant("FM", title="FM", previous_rating=2200),
        applicant("IM", title="IM", previous_rating=2400),
        applicant("New"),
    ]
    orders = {tuple(one.name for one in ranked(replace(call(EXPERTS), seed=str(seed)), level)) for seed in range(30)}
    assert {tuple(name for name in order if name != "New") for order in orders} == {("IM", "FM", "Gained", "Lost")}
    assert {order.index("New") for order in orders} == {2, 3, 4}


def test_women_follow_the_holder_by_fide_and_then_by_national_rating():
    people = [
        applicant("National", 0, sex="F", national_rating=1900),
        applicant("Lower", 0, sex="F", national_rating=1500),
        applicant("Fide", 1500, sex="F"),
        applicant("Man", 2000, sex="M"),
        player("Holder", 1400, sex="F"),
    ]
    made = propose(call(WOMEN, *people, results={"holder": (standings("Holder", female=True),)}), LATE)
    assert names(made) == ["Holder", "Fide", "National", "Lower"]
    assert texts(made, "Man")[-1] == conditions.NOT_FEMALE


def test_applicants_are_invited_only_once_applications_have_closed_and_all_can_be_ranked():
    one = call(EXPERTS, *FIELD)
    assert propose(one, one.apply_by).to_invite == []
    assert len(propose(one, LATE).to_invite) == 10
    assert propose(call(EXPERTS, *FIELD, applicant("Unknown", None)), LATE).to_invite == []


def test_an_invitation_stands_when_a_stronger_applicant_turns_up_and_is_flagged():
    held = [invited(one, "applicants") for one in FIELD[:10]]
    made = propose(call(EXPERTS, *held, applicant("Strong", 2600)), LATE)
    assert "Strong" not in names(made)
    assert [one.candidate.name for one in made.selected if one.warnings] == ["A9"]


@pytest.mark.parametrize(
    ("decision", "is_in"), [(None, False), ("refuse", False), ("waive", True), ("place", True), ("exclude", False)]
)
def test_the_board_can_make_an_exception(decision, is_in):
    one = applicant("Low", 2100, applied_on=LATE, decision=decision and BoardDecision(decision))
    assert propose(call(EXPERTS, one), LATE).by_key["Low"].has_place is is_in
    assert not propose(call(EXPERTS, replace(one, barred=True)), LATE).selected


def test_a_place_from_the_board_costs_the_last_applicant_theirs():
    made = propose(call(EXPERTS, *FIELD, player("Wild", 2100, decision=BoardDecision.PLACE)), LATE)
    assert names(made) == ["Wild", *(f"A{number}" for number in range(9))]


@pytest.mark.parametrize(
    ("changes", "is_in"),
    [
        ({}, True),
        ({"games": 19}, False),
        ({"federation": "NED"}, False),
        ({"nationality": "NED", "resident": False}, False),
        ({"nationality": "NED", "resident": True}, True),
        ({"played_championship": False}, False),
    ],
)
def test_a_player_of_2400_is_ineligible_with_19_games_or_without_another_condition(changes, is_in):
    assert propose(call(TEAM, applicant("Olga", 2400, **changes)), LATE).by_key["Olga"].has_place is is_in


def test_what_is_not_known_holds_the_place_but_stops_the_invitation():
    made = propose(call(TEAM, applicant("Olga", nationality="NED")), LATE)
    assert (names(made), made.to_invite) == (["Olga"], [])
    assert dict(made.selected[0].unknown[0].values)["day"] == date(2026, 1, 1)


def test_a_delegation_needs_2250_or_1800_for_women():
    people = [applicant(str(rating), rating, sex="F") for rating in (2250, 2249, 1800, 1799)]
    assert names(propose(call(TEAM, *people), LATE)) == ["2250"]
    assert names(propose(call(WOMENS_TEAM, *people), LATE)) == ["2250", "2249", "1800"]


def test_two_years_champions_are_chosen_first_and_the_boards_follow_the_ratings():
    piet, quinn = player("Piet", 2260), applicant("Quinn", 2450)
    one = call(TEAM, piet, quinn, player("Last", 2270), results={"champions": (standings("Piet"), standings("Last"))})
    assert names(propose(one, LATE)) == ["Piet", "Last", "Quinn"]
    assert board_order(one, [piet, quinn]) == [quinn, piet]
    assert board_order(replace(one, order=("Piet", "Quinn")), [quinn, piet]) == [piet, quinn]


def test_a_team_is_complete_once_every_board_has_accepted_and_has_a_photo():
    team = [invited(one, "applicants", reply=CallReply.ACCEPTED, has_photo=True) for one in FIELD[:4]]
    assert propose(call(TEAM, *team), LATE).is_team_complete
    assert not propose(call(TEAM, *team[1:], replace(team[0], has_photo=False)), LATE).is_team_complete


COSTS = (("flight", 30000), ("stay", 45000), ("logistics", 5000), ("entry", 10000), ("fide", 7000), ("escort", 2000))
UNDER_14 = {"qualifiers": (standings("Tom", "Rosa", "Ugo", category=14),)}
JUNIORS = (player("Tom", 1700), player("Rosa", 1900), player("Ugo", 1600))


def test_a_qualifier_pays_800_and_an_applicant_990():
    one = call(YOUTH, *JUNIORS, applicant("Sam"), results=UNDER_14, budget=CallBudget(COSTS))
    found = costs.shares(propose(one, EARLY))
    assert [(found[name].player, found[name].federation) for name in ("Rosa", "Sam")] == [(80000, 19000), (99000, 0)]
    short = costs.shares(propose(replace(one, budget=CallBudget(COSTS, limit=20000)), EARLY))
    assert (short["Rosa"].player, short["Tom"].federation) == (89000, 10000)


def test_when_the_winner_declines_the_third_must_still_apply():
    tom, rosa, ugo = JUNIORS
    people = (replace(tom, reply=CallReply.DECLINED), rosa)
    made = propose(call(YOUTH, *people, ugo, results=UNDER_14), EARLY)
    assert (names(made), texts(made, "Ugo")[-1]) == (["Rosa"], proposal.NOT_PASSED_DOWN)
    for day, reasons, chosen in ((24, True, ["Ugo"]), (25, True, []), (24, False, [])):
        applying = replace(ugo, applied_on=date(2027, 4, day), is_motivated=reasons)
        assert names(propose(call(YOUTH, *people, applying, results=UNDER_14), LATE), "applicants") == chosen


def test_girls_qualify_apart_and_a_foreigners_place_does_not_pass_down():
    finishers = (*UNDER_14["qualifiers"][0].finishers, Finisher("Girl", 4, female=True, category=14))
    people = (player("Tom", nationality="NED"), *JUNIORS[1:], player("Girl"))
    made = propose(call(YOUTH, *people, results={"qualifiers": (FinalStandings("Youth", finishers),)}), EARLY)
    assert names(made) == ["Rosa", "Girl"]


def test_a_second_event_takes_an_application_and_voids_the_invitation_as_a_qualifier():
    tom = invited(JUNIORS[0], "qualifiers", used_in="Europe")
    assert names(propose(call(YOUTH, tom, *JUNIORS[1:], results=UNDER_14), EARLY)) == ["Rosa"]
    applying = replace(tom, applied_on=EARLY, is_motivated=True)
    made = propose(call(YOUTH, applying, *JUNIORS[1:], results=UNDER_14), EARLY)
    assert (names(made, "applicants"), made.by_key["Tom"].state) == (["Tom"], InvitationState.NONE)


@pytest.mark.parametrize(
    ("paid", "day", "state"), [(79999, 3, "accepted"), (79999, 4, "lapsed"), (80000, 4, "confirmed")]
)
def test_confirmation_takes_full_payment_within_30_days(paid, day, state):
    invitation = CallInvitation("qualifiers", answer_by(call(YOUTH), EARLY), 80000)
    one = player("Rosa", invitation=invitation, reply=CallReply.ACCEPTED, paid=paid, has_photo=True)
    assert invitation_state(YOUTH, one, date(2027, 3, day)) == state


def test_lodging_goes_to_qualifiers_by_place_then_participants_then_the_rest_and_three_get_an_escort():
    others = (replace(JUNIORS[2], applied_on=EARLY, is_motivated=True), applicant("Sam", 1800))
    people = (*JUNIORS[:2], *others, applicant("Val", 0, national_rating=2000))
    made = propose(call(YOUTH, *people, results=UNDER_14, budget=CallBudget(COSTS, lodgings=4)), EARLY)
    assert costs.lodgers(made) == ["Tom", "Rosa", "Ugo", "Val"]
    assert costs.shares(made)["Tom"].player == 35000
    assert costs.has_escort(replace(made, selected=made.selected[:3]))
    assert not costs.has_escort(replace(made, selected=made.selected[:2]))


def schools(girls=(), holder="Holder", **changed):
    teams = [f"T{rank}" for rank in range(1, 15)]
    qualifier = FinalStandings("VSF", tuple(Finisher(one, at, female=one in girls) for at, one in enumerate(teams, 1)))
    entered = (CallCandidate(name, name, **changed.get(name, {})) for name in dict.fromkeys((*teams, holder)))
    return propose(call(SCHOOLS, *entered, results={"vsf": (qualifier,), "holder": (standings(holder),)}), EARLY)


def test_veras_girls_in_fifth_take_an_open_place_and_two_more_qualify():
    made = schools(girls=("T5", "T10", "T12", "T14"))
    assert (names(made, "vsf"), names(made, "vsf-girls")) == ([f"T{rank}" for rank in range(1, 9)], ["T10", "T12"])
    assert sum(one.places or 0 for one in SCHOOLS.criteria) == SCHOOLS.places == 25


def test_when_wims_team_is_holder_and_third_the_ninth_team_qualifies():
    assert names(schools(holder="T3"), "vsf") == [f"T{rank}" for rank in (1, 2, 4, 5, 6, 7, 8, 9)]


def test_a_schools_declined_place_passes_down_also_to_girls_who_were_invited():
    held = {"invitation": CallInvitation("vsf-girls", START)}
    made = schools(girls=("T9", "T12", "T14"), T2={"reply": CallReply.DECLINED}, T9=held, T12=held)
    assert (names(made, "vsf")[-1], names(made, "vsf-girls")) == ("T9", ["T12", "T14"])


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 15), st.sampled_from(["invite", "decline", "apply", "place"])), max_size=25))
def test_no_order_of_steps_overfills_a_call_or_unseats_the_invited(steps):
    people = {
        f"P{at}": player(f"P{at}", 2190 + 5 * at, nominated_for="regions" * (at < 4), region="N") for at in range(16)
    }
    facts = {"results": {"holder": (standings("P9", "P8"),)}, "regions": {"N": 1}}
    for at, step in steps:
        if step == "invite":
            for one in propose(call(EXPERTS, *people.values(), **facts), LATE).to_invite:
                people[one.candidate.key] = invited(one.candidate, one.criterion.key if one.criterion else "")
        elif step == "apply":
            people |= {key: replace(one, applied_on=EARLY) for key, one in list(people.items())[:at]}
        else:
            change = {"reply": CallReply.DECLINED} if step == "decline" else {"decision": BoardDecision.PLACE}
            people[f"P{at}"] = replace(people[f"P{at}"], **change)
        made = propose(call(EXPERTS, *people.values(), **facts), LATE)
        assert len(made.selected) <= 10
        assert {key for key, one in people.items() if one.invitation and not one.reply} <= set(names(made))
        assert all(one.grounds or one.warnings for one in made.by_key.values())
