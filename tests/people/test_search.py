from datetime import date

import pytest

from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.events.models import EventRow, load_event
from interclub.events.operations import entries
from interclub.events.queries import public, roster
from interclub.league.matchday.operations.guests import identify
from interclub.league.members.operations import players
from interclub.league.members.operations.players import Particulars
from interclub.people.queries.search import find_players
from interclub.rating.operations import starting
from interclub.rating.queries import public as ratings
from interclub.seasons.models import latest_season, teams_of
from interclub.site.privacy.queries import subjects
from interclub.site.public.queries.search import search
from tests.events.builder import new_event
from tests.events.stored import stored
from tests.support.league import actor


@pytest.mark.parametrize(
    ("name", "typed"), [("Müller", "Mueller"), ("Müller", "muller"), ("Mueller", "Müller"), ("D'Hôndt", "d hondt")]
)
def test_every_search_finds_a_name_in_any_of_its_spellings(league, name, typed):
    season = latest_season()
    players.edit_player(SYSTEM, season.name, "10101", Particulars(name, "Ann", 2180))
    starting.start(SYSTEM, date(2026, 7, 1))
    event_id = stored(new_event(0, system="swiss", rounds=3))
    entries.enter_members(SYSTEM, event_id, ["10101", "10102"])
    event = load_event(db.session.get(EventRow, event_id))
    found = {
        "members": find_players(season, typed),
        "public": [player.id for player, _club in search(typed).players],
        "entries": [player.person_id for player in roster.search(typed)[0]],
        "pairings": [event.by_id[one].players[0].person_id for one in public.named(event, typed)],
        "ratings": [entry.person_id for entry in db.session.scalars(ratings.ranking(date(2026, 7, 1), typed))],
        "privacy": [subject.key for subject in subjects.find(actor("admin"), typed)],
        "card": [identify(teams_of(season)["Aster 1"], typed)],
    }
    assert found == {place: ["10101"] for place in found}
