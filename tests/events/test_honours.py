from dataclasses import replace
from datetime import date

import pytest

from interclub.events.systems.base import system_of
from interclub.rules.events import honours
from interclub.rules.events.categories import age_on_new_year
from interclub.rules.events.event import EventPlayer
from tests.events.builder import new_event, paired, played


def finished(people, categories=None, **settings):
    """Entrant 1 wins, 2 is second, and so on. `people` holds each player's details."""
    event = new_event(len(people), system="round-robin", **settings)
    entrants = (
        replace(one, players=(replace(one.players[0], **details),), category=(categories or {}).get(one.id, ""))
        for one, details in zip(event.entrants, people, strict=True)
    )
    event = replace(event, entrants=tuple(entrants))
    for _ in range(system_of(event.preset).round_count(event)):
        event = played(paired(event), lambda pairing: "1" if pairing.first < pairing.second else "0")
    return event


def outcome(event):
    return system_of(event.preset).outcome(event)


def said(note):
    return note.text % {"names": " ".join(map(str, note.entrants)), "value": note.value}


def awards(event):
    return [said(note) for note in outcome(event).awards]


def rankings(event):
    return {said(table.title): [line.entrant for line in table.lines] for table in outcome(event).tables[1:]}


@pytest.mark.parametrize(
    ("birth", "age"),
    [
        ({"birth_date": date(2006, 1, 1)}, 20),
        ({"birth_date": date(2006, 1, 2)}, 19),
        ({"birth_year": 2006}, 19),
        ({"birth_year": 2005}, 20),
        ({}, None),
    ],
)
def test_age_is_taken_on_1_january(birth, age):
    assert age_on_new_year(EventPlayer(1, "A", **birth), 2026) == age


CHAMPIONSHIP = {"titles": True, "nationality": "BEL", "women": True}
MIXED = [
    {"nationality": "NED", "sex": "F"},
    {"nationality": "BEL", "eligible": False},
    {"nationality": "FRA", "eligible": True},
    {"nationality": "BEL", "sex": "F"},
    {"nationality": ""},
]


def test_a_foreigner_may_win_but_the_titles_go_to_the_eligible_and_the_organisers_word_comes_first():
    event = finished(MIXED, honours=CHAMPIONSHIP)
    assert awards(event) == [
        "Winner: 1",
        "Champion: 3",
        "Second in the championship: 4",
        "Third in the championship: 5",
        "First woman: 1",
        "Women's champion: 4",
    ]
    assert [(note.text, note.entrants) for note in outcome(event).tables[0].notes] == [
        (honours.UNKNOWN_NATIONALITY, (5,))
    ]


def test_a_clubs_own_event_has_a_winner_and_no_title():
    assert awards(replace(finished(MIXED, honours=CHAMPIONSHIP), club_id=1)) == ["Winner: 1", "First woman: 1"]


def test_categories_play_together_and_a_player_may_choose_a_higher_one_but_no_lower():
    people = [{"birth_year": 2017, "sex": "F"}, {"birth_year": 2014}, {"birth_year": 2017}, {"birth_year": 2017}, {}]
    settings = {"honours": {"ages": [12, 10], "girls": True, "titles": True}, "admission": {"under": 20}}
    event = finished(people, {2: "U10", 3: "U12"}, **settings)
    assert rankings(event) == {"Under 10": [1, 4], "Girls under 10": [1], "Under 12": [2, 3]}
    assert awards(event) == [
        "Winner: 1",
        "First under 10: 1",
        "Champion under 10: 4",
        "Girls' champion under 10: 1",
        "Champion under 12: 2",
        "Second in the championship under 12: 3",
    ]


def test_each_player_is_in_one_rating_band_and_one_veterans_class():
    people = [
        {"national_rating": 2000, "birth_year": 1950},
        {"national_rating": 1999, "birth_year": 1975},
        {"national_rating": None, "birth_year": 1976},
    ]
    assert rankings(finished(people, honours={"rating_bands": [1600, 2000], "veterans": [50, 65]})) == {
        "Rated under 2000": [2],
        "Rated under 1600": [3],
        "Aged 50 and over": [2],
        "Aged 65 and over": [1],
    }


def test_a_woman_is_ranked_as_one_in_whichever_language_that_was_recorded():
    people = [{"sex": sex} for sex in ("H", "V", "f", "weiblich", "")]
    assert rankings(finished(people, honours={"women": True})) == {"Women": [2, 3, 4]}
