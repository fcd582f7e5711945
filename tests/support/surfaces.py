"""What each page, feed, PDF and API says of a match, against what its stored facts call for.

None of it asks the product for a match's state. The test needs the fixture `printed_as_text`.
"""

import csv
import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bs4 import BeautifulSoup
from icalendar import Calendar
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from interclub.core import clock
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.league.availability.operations import make_links
from interclub.league.models.matches import MatchRow, matches_where
from interclub.people.personal_links import links_of
from interclub.seasons.models import season_named
from interclub.seasons.sites import SiteRow
from tests.support.league import CLUBS, player
from tests.support.pages import client_of, text_of

SEASON, BRUSSELS, HOURS_OF_PLAY = "2026-27", ZoneInfo("Europe/Brussels"), timedelta(hours=6)
WORDS = {
    "bye": "not played",
    "struck": "struck: a team is out",
    "forfeit-announced": "called off",
    "forfeited": "team forfeit",
    "forfeit-ruled": "forfeited by ruling",
    "score-sent": "team score; the boards follow",
    "under-way": "in progress",
    "awaiting-result": "result awaited",
}
BESIDE = ("under review", r"moved from \d+ \w+", "other time", "other venue")
ANY_WORD = re.compile(rf"(?:{'|'.join([*WORDS.values(), *BESIDE])})\b")


def _short(day):
    return f"{day.day} {day:%b}".replace("Sep", "Sept")


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    club: int
    number: int
    token: str


@dataclass(frozen=True)
class Expected:
    id: int
    round: int
    series: str
    home: Team
    away: Team
    first_date: date
    start: datetime
    venue: str
    elsewhere: bool
    phase: str
    started: bool
    called_off: bool
    under_review: bool
    score: tuple | None
    is_whole: bool

    @property
    def short_day(self):
        return _short(self.start)

    @property
    def day(self):
        return f"{self.start:%a} {self.short_day}"

    @property
    def moment(self):
        return f"{self.day}, {self.start:%H:%M}"

    @property
    def moved(self):
        return (self.start.date(), f"{self.start:%H:%M}") != (self.first_date, "14:00") or self.elsewhere

    @property
    def link(self):
        return f'a[href="/matches/{self.id}"]'

    def words(self, *, live=True):
        words = {WORDS[self.phase]} if self.phase in WORDS else set()
        if self.phase not in ("bye", "struck"):
            to_play, other_day = self.phase in ("scheduled", "under-way"), self.start.date() != self.first_date
            more = {
                "under review": self.under_review,
                f"moved from {_short(self.first_date)}": other_day,
                "other time": to_play and not other_day and f"{self.start:%H:%M}" != "14:00",
                "other venue": to_play and self.elsewhere,
            }
            words |= {word for word, holds in more.items() if holds}
        return words if live else words - {"in progress", "result awaited"}

    def tally(self, *, reverse=False):
        halves = self.score[::-1] if reverse else self.score
        return "–".join("½" if one == 1 else f"{one // 2}{'½' * (one % 2)}" for one in halves)


def hand_out_links():
    for club in CLUBS:
        make_links(SYSTEM, season_named(SEASON), club, player(club, 3))


def expectations():
    """By match."""
    season = season_named(SEASON)
    tokens = {club: links_of(club)[player(club, 3)].token for club in CLUBS}
    halls = {site.club_id: site.label for site in db.session.scalars(select(SiteRow).filter_by(season_id=season.id))}
    facts = map(selectinload, (MatchRow.cards, MatchRow.steps, MatchRow.notices))
    rows = matches_where(MatchRow.season_id == season.id, also=facts)
    return {row.id: _expected(row, tokens, halls[row.home.club_id]) for row in rows}


def _expected(row, tokens, hall):
    home, away = (Team(t.id, t.name, t.club_id, t.pairing_number, tokens[t.club_id]) for t in row.teams)
    blank = (card for card in row.cards if not any(board.result or any(board.players) for board in card.boards))
    wiped = max((card.revision for card in blank if card.by is None), default=0)
    sent = next((step.score for step in reversed(row.steps) if step.score and step.revision >= wiped), None)
    sent = None if row.bye else sent
    stays_away = len(row.cards) == wiped and any(not one.board and not one.withdrawn_at for one in row.notices)
    outcome = row.outcome
    final = outcome.halves if outcome and outcome.match_points else None
    so_far = outcome.halves if outcome and any(outcome.results) else None
    phase = _phase(row, final, sent, stays_away)
    return Expected(
        *(row.id, row.round, row.series.code, home, away, row.first_date, row.starts_at.astimezone(BRUSSELS)),
        venue=row.venue or hall,
        elsewhere=row.venue not in ("", hall),
        phase=phase,
        started=row.starts_at <= clock.now(),
        called_off=row.bye or (stays_away and phase not in ("played", "forfeit-ruled")),
        under_review=bool(outcome and outcome.under_review),
        score=final or sent or so_far,
        is_whole=bool(final or sent),
    )


def _phase(row, final, sent, stays_away):
    """The first that holds."""
    outcome, since = row.outcome, clock.now() - row.starts_at
    results = {result.value for result in outcome.results if result} if outcome and all(outcome.results) else {"?"}
    phases = {
        "bye": row.bye,
        "struck": any(team.excluded_in in (1, 2) for team in row.teams),
        "forfeited": (outcome and any(outcome.team_forfeit)) or (stays_away and since >= timedelta() and not outcome),
        "forfeit-ruled": results <= {"1-0F", "0-0F"} or results <= {"0-1F", "0-0F"},
        "played": final,
        "forfeit-announced": stays_away and since < timedelta(),
        "scheduled": since < timedelta(),
        "score-sent": sent,
        "under-way": since < HOURS_OF_PLAY,
        "awaiting-result": True,
    }
    return next(phase for phase, holds in phases.items() if holds)


class Reader:
    """One look at the site, in which it asks for each address once."""

    def __init__(self, app):
        self._app, self._answers, self._pages = app, {}, {}

    def get(self, address, club=None):
        if address not in self._answers:
            client = client_of(self._app, club and f"{CLUBS[club].lower()}-captain")
            self._answers[address] = answer = client.get(address)
            assert answer.status_code == 200, (address, answer.status_code)
        return self._answers[address]

    def page(self, address, club=None):
        if address not in self._pages:
            self._pages[address] = BeautifulSoup(self.get(address, club).text, "html.parser")
        return self._pages[address]


def _says(element, match, *parts, live=True):
    """It has the words of the match's state and no others, and these parts."""
    text = element if isinstance(element, str) else text_of(element)
    assert set(ANY_WORD.findall(text)) == match.words(live=live), (text, match)
    assert not [part for part in parts if part and part not in text], (text, parts)


def _place(match):
    return not match.called_off and match.venue


def _fixture(link, match):
    _says(link, match, match.tally() if match.score else match.phase == "scheduled" and f"{match.start:%H:%M}")


def _in_round(link, match):
    _fixture(link, match)
    under = link.find_parent("li").find_previous_sibling("li", class_="strong")
    assert match.day in text_of(under or link.find_parent("ul").find_previous_sibling("div"))


def series_page(reader, match):
    page = reader.page(f"/seasons/{SEASON}/series/{match.series}")
    _in_round(page.select_one(f"#round-{match.round} {match.link}"), match)


def home_page(reader, match):
    """It has one round of one series."""
    for link in reader.page("/").select(match.link):
        _in_round(link, match)


def match_day(reader, match):
    _fixture(reader.page(f"/seasons/{SEASON}/days/{match.start.date()}").select_one(match.link), match)


def match_page(reader, match):
    page = reader.page(f"/matches/{match.id}")
    assert match.moment in text_of(page.select_one(".eyebrow"))
    _says(page.select_one(".scoreboard + p"), match, _place(match))
    assert text_of(page.select_one(".scoreboard .tally")) == (match.tally() if match.score else "–")
    awaited = match.phase in ("under-way", "awaiting-result") and not match.score
    assert ("No result has been entered yet" in text_of(page)) == awaited or match.phase == "struck"


def team_page(reader, match):
    entry = reader.page(f"/teams/{match.away.id}").select_one(f".entry {match.link}").parent
    to_come = match.start.date() >= clock.now().astimezone(BRUSSELS).date()
    _says(entry, match, match.moment, to_come and _place(match), match.score and match.tally(reverse=True))


def club_page(reader, match):
    """It has each team's last match and its next."""
    for link in reader.page(f"/seasons/{SEASON}/clubs/{match.home.club}").select(match.link):
        _says(link.parent, match, match.short_day)


def meetings(reader, match):
    if match.home.club != match.away.club and match.phase != "bye":
        page = reader.page(f"/clubs/{match.home.club}/meetings/{match.away.club}")
        _says(page.select_one(match.link).parent, match, match.day, match.score and match.tally())


def hall_board(reader, match):
    if match.phase != "bye":
        page = reader.page(f"/matches/{match.id}/hall-board")
        assert (match.day in text_of(page.header), match.venue in text_of(page.h1)) == (True, True)
        for head in page.select("h2.head"):
            if text_of(head).startswith(match.home.name):
                _says(head.find_next_sibling("div"), match, f"{match.start:%H:%M}")
                assert text_of(head.select_one(".result")) == (match.tally() if match.score else "–")


def live_page(reader, match):
    """Once it has the players, it keeps to what changes the meaning of the score."""
    if match.phase != "bye":
        link = reader.page(f"/seasons/{SEASON}/clubs/{match.home.club}/live/{match.start.date()}").select_one(
            match.link
        )
        assert text_of(link.select_one(".tally")) == (match.tally() if match.score else "–")
        if not link.parent.ol:
            _says(link.parent, match, f"{match.start:%H:%M}", _place(match))
        assert match.started or not link.parent.ol


def captains_home(reader, match):
    page = reader.page(f"/me/clubs/{match.home.club}", match.home.club)
    shown = [team.find_parent("li") for team in page.select(f"section.card:not(#due) {match.link} > strong")]
    for item in shown:
        assert match.day in text_of(item.find_parent("section").h2)
        _says(item.select_one("p.muted"), match, match.moment, _place(match))
    assert shown or match.phase == "bye" or match.start.date() != clock.now().astimezone(BRUSSELS).date()


def lineups(reader, match):
    if match.phase != "bye":
        page = reader.page(f"/seasons/{SEASON}/clubs/{match.away.club}/lineups/{match.first_date}", match.away.club)
        assert match.day in text_of(page.h1)
        _says(page.select_one(f"#team{match.away.id} {match.link}").parent, match, match.moment, _place(match))


def _asked_for(link, match):
    _says(link.parent.parent, match, match.moment, _place(match))


def availability(reader, match):
    """The overview has only what is unusual."""
    address = f"/me/clubs/{match.home.club}/availability/{SEASON}"
    if match.phase != "bye":
        _asked_for(reader.page(f"{address}/{match.start.date()}", match.home.club).select_one(match.link), match)
    if match.phase != "bye" and not match.started and (match.moved or match.called_off):
        _asked_for(reader.page(address, match.home.club).select_one(match.link), match)


def personal_link(reader, match):
    link = reader.page(f"/p/{match.away.token}").select_one(match.link)
    assert link or match.started or match.phase == "bye"
    if link:
        assert match.day in text_of(link.find_parent("form").h2)
        _asked_for(link, match)


def feed(reader, match):
    events = Calendar.from_ical(reader.get(f"/calendars/clubs/{match.away.club}.ics").data).walk("VEVENT")
    (event,) = (one for one in events if one["url"].endswith(f"/matches/{match.id}"))
    assert (event.start.timestamp(), event["location"]) == (match.start.timestamp(), match.venue)
    assert (event["status"] == "CANCELLED") == match.called_off
    assert event["summary"].endswith(f"({match.tally()})" if match.is_whole else match.away.name)
    _says(str(event["description"]), match, live=False)


def spreadsheet(reader, match):
    lines = reader.get(f"/teams/{match.home.id}/fixtures.csv").data.decode("utf-8-sig").splitlines()
    (row,) = (one for one in csv.reader(lines) if one[0] == str(match.round))
    assert (row[1], row[2], row[7]) == (str(match.start.date()), f"{match.start:%H:%M}", match.venue)
    _says(row[8], match, live=False)


def fixtures_pdf(reader, match):
    rows = reader.page(f"/teams/{match.home.id}/fixtures.pdf").select("tr")
    (row,) = (one for one in rows if one.td and one.td.text == str(match.round))
    _says(row, match, match.moment, match.venue, match.is_whole and match.tally(), live=False)


def sheet_pdf(reader, match):
    if match.phase != "bye":
        page = reader.page(f"/matches/{match.id}/sheet.pdf")
        assert match.day in page.title.text
        _says(page.select_one("h1 + p"), match, match.moment, match.venue, live=False)


def bulletin_pdf(reader, match):
    page = reader.page(f"/seasons/{SEASON}/rounds/{match.round}/bulletin.pdf")
    assert match.day in text_of(page.select_one("h1 + p"))
    (row,) = (one for one in page.select(".results tr") if one.td and text_of(one.td) == match.home.name)
    result = text_of(row.select("td")[1])
    assert result.split()[0].rstrip("*") == (
        "bye" if match.phase == "bye" else match.tally() if match.is_whole else "–"
    )
    assert (" F" in result) == match.phase.startswith("forfeit") or match.phase == "struck"


def _answer(found, match):
    assert datetime.fromisoformat(found["starts_at"]).timestamp() == match.start.timestamp()
    assert (found["venue"], found["state"], found["moved"]) == (match.venue, match.phase, match.moved)


def api(reader, match):
    found = reader.get(f"/api/v1/matches/{match.id}").json
    _answer(found, match)
    assert (found["called_off"], found["under_review"]) == (match.called_off, match.under_review)


def federation_api(reader, match):
    answer = reader.get(f"/api/v1/interclubs/anon/icseries?idclub={match.home.club}&round={match.round}").json
    (series,) = (one for one in answer if one["division"] == int(match.series[0]))
    (found,) = (one for one in series["rounds"][0]["encounters"] if one["pairingnr_home"] == match.home.number)
    _answer(found, match)


SURFACES = (
    *(series_page, home_page, match_day, match_page, team_page, club_page, meetings, hall_board, live_page),
    *(captains_home, lineups, availability, personal_link),
    *(feed, spreadsheet, fixtures_pdf, sheet_pdf, bulletin_pdf, api, federation_api),
)


def all_agree(app, matches, surfaces=SURFACES):
    reader = Reader(app)
    for match in matches:
        for surface in surfaces:
            surface(reader, match)
