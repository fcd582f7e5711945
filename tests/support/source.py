"""A stand-in for the federation's own system, on loopback, with its quirks and its own way of counting.

It has the clubs and teams of tests/support/league.py. A round that is not open is left out, a team has no `titular`,
times have no offset, a club without a venue has none to find, and a match with an unlisted player has no details.
"""

import json
from collections import Counter
from contextlib import contextmanager
from threading import Lock

from werkzeug import Request, Response

from interclub.core.actor import SYSTEM
from interclub.league.moving_over.labels import change_text
from interclub.league.moving_over.models import pull_of
from interclub.league.moving_over.operations import pulling, taking_over
from interclub.league.moving_over.queries.comparison import compared
from interclub.league.moving_over.queries.takeover import Choices
from interclub.league.season_folder.operations.seasons import verify
from interclub.rules.common.berger import schedule
from interclub.seasons.models import season_named
from tests.support.chromium import serving
from tests.support.league import ALL_CLUBS, DATES, SERIES, actor, club_of, titulars

PREFIX = "/api/v1/interclubs/anon"
WORDS = {"1": "1-0", "=": "½-½", "0": "0-1", "+": "1-0 FF", "-": "0-1 FF", "x": "0-0 FF", ".": ""}
HALVES = {"1-0": (2, 0), "½-½": (1, 1), "0-1": (0, 2), "1-0 FF": (2, 0), "0-1 FF": (0, 2), "½-0": (1, 0), "0-½": (0, 1)}


class Source:
    def __init__(self, groups=SERIES, dates=DATES, start=1):
        #: By series, the team of each pairing number; None is a bye.
        self.groups = {code: list(teams) for code, teams in groups.items()}
        self.dates, self.own_dates, self.legs, self.start = list(dates), {}, {}, start
        #: By series, pairings that take the place of the Berger table.
        self.tables = {}
        self.open_rounds = len(dates)
        #: By round, series and pairing: what an encounter has beyond its teams.
        self.matches = {}
        self.forfeited = set()
        clubs = sorted({club_of(team) for teams in groups.values() for team in teams if team})
        self.players = {club: [self.player(club, place) for place in range(1, 21)] for club in clubs}
        self.venues = {clubs[0]: [{"address": "Hall Street 1\n9000 Gent", "capacity": 0, "email": None, "teams": []}]}
        self.archive = {}
        #: By route, what is answered first: responses, or values to send as JSON.
        self.faults = {}
        self.asked, self.most_at_once = [], 0
        self._busy, self._lock = 0, Lock()

    def player(self, club, place, **values):
        number, rating = club * 100 + place, 2200 - 20 * place
        teams = (team for teams in self.groups.values() for team in teams if team)
        return {
            "idnumber": number,
            "first_name": "Ann",
            "last_name": f"{ALL_CLUBS[club]}{place:02}",
            "assignedrating": rating,
            "natrating": rating,
            "fiderating": None,
            "idcluborig": club,
            "idclubvisit": 0,
            "nature": "assigned",
            "titular": next((team for team in teams if str(number) in titulars(team)), None),
        } | values

    def match(self, team, number):
        """What is known of the team's match, and its two teams."""
        code = next(code for code, teams in self.groups.items() if team in teams)
        pairing = next(one for one in self._table(code)[number - 1] if self.groups[code].index(team) + 1 in one)
        return self.matches.setdefault((number, code, pairing), {}), [self.groups[code][place - 1] for place in pairing]

    def play(self, team, results, number=1, home=None, away=None, **more):
        """Results are the home side's, as for `league.entries`. Gives the games, to overrule."""
        match, teams = self.match(team, number)
        seats = zip(home or titulars(teams[0]), away or titulars(teams[1]), results, strict=True)
        match["games"] = [
            {"idnumber_home": int(one), "idnumber_visit": int(other), "result": WORDS[sign], "overruled": "NOR"}
            for one, other, sign in seats
        ]
        match.update(more)
        return match["games"]

    def _table(self, code):
        return self.tables.get(code) or schedule(len(self.groups[code]), self.legs.get(code, 1), self.start)

    def _heading(self, code):
        return {"division": int(code[0]), "index": "" if code == "1A" else code[1:]}

    def _teams(self, code):
        return [
            self._heading(code)
            | {"idclub": club_of(team) if team else 0, "name": team or f"Bye {place}", "pairingnumber": place}
            | {"titular": [], "teamforfeit": team in self.forfeited}
            for place, team in enumerate(self.groups[code], 1)
        ]

    def _encounter(self, code, number, pairing):
        teams = [self.groups[code][place - 1] for place in pairing]
        match = {"games": [], "signhome_ts": None, "signvisit_ts": None} | self.matches.get((number, code, pairing), {})
        if self.forfeited.intersection(teams):
            nobody = [{"idnumber_home": None, "idnumber_visit": None, "result": ""}] * (8 if code < "3" else 4)
            match["games"] = [game | {"overruled": "Team FF"} for game in match["games"] or nobody]
        counted = [
            game["result"] if game["overruled"] in ("NOR", None) else game["overruled"] for game in match["games"]
        ]
        halves = [sum(HALVES.get(word, (0, 0))[side] for word in counted) for side in (0, 1)]
        match["played"] = bool(counted) and all(counted)
        for side, word in enumerate(("home", "visit")):
            points = 1 + (halves[side] > halves[1 - side]) - (halves[side] < halves[1 - side])
            match |= {
                f"icclub_{word}": club_of(teams[side]) if teams[side] else 0,
                f"pairingnr_{word}": pairing[side],
                f"boardpoint2_{word}": halves[side],
                f"matchpoint_{word}": points if match["played"] and "Team FF" not in counted else 0,
            }
        return match

    def series(self, code, only=None):
        days = self.own_dates.get(code, self.dates)
        rounds = [
            {"round": n, "rdate": day.isoformat(), "encounters": [self._encounter(code, n, one) for one in pairings]}
            for n, (day, pairings) in enumerate(zip(days, self._table(code), strict=False), 1)
            if self.open_rounds and day <= self.dates[self.open_rounds - 1] and only in (None, n)
        ]
        return self._heading(code) | {"teams": self._teams(code), "rounds": rounds}

    def standings(self):
        """By match points, then board points, and nothing else."""
        tables = []
        for code in self.groups:
            points, halves = Counter(), Counter()
            for match in (one for held in self.series(code)["rounds"] for one in held["encounters"] if one["played"]):
                for word in ("home", "visit") if match["icclub_home"] and match["icclub_visit"] else ():
                    points[match[f"pairingnr_{word}"]] += match[f"matchpoint_{word}"]
                    halves[match[f"pairingnr_{word}"]] += match[f"boardpoint2_{word}"]
            rows = [
                {
                    "name": team["name"],
                    "pairingnumber": place,
                    "matchpoints": points[place],
                    "boardpoints": halves[place] / 2,
                }
                for place, team in enumerate(self._teams(code), 1)
                if team["idclub"]
            ]
            rows.sort(key=lambda row: (-row["matchpoints"], -row["boardpoints"]))
            tables.append(self._heading(code) | {"teams": rows})
        return tables

    def _club(self, club):
        teams = [team for code in self.groups for team in self._teams(code) if team["idclub"] == club]
        return {"idclub": club, "name": ALL_CLUBS[club], "teams": teams, "registered": True}

    def _details(self, asked):
        pairing = (int(asked["pairingnr_home"]), int(asked["pairingnr_visit"]))
        games = self.matches[int(asked["round"]), asked["division"] + (asked["index"] or "A"), pairing]["games"]
        listed = {player["idnumber"]: player for players in self.players.values() for player in players}
        details = [dict(game) for game in games if game["idnumber_home"] and game["idnumber_visit"]]
        for game in details:
            for word in ("home", "visit"):
                if (player := listed.get(game[f"idnumber_{word}"])) is None:
                    return Response("Internal Server Error", 500)
                game[f"fullname_{word}"] = f"{player['last_name']}, {player['first_name']}"
                game[f"rating_{word}"] = player["assignedrating"]
        return details

    def answer(self, route, asked):
        past = self.archive.get(asked.get("season"))
        match route.strip("/").split("/"):
            case ["icclub"]:
                return [self._club(club) for club in self.players]
            case ["icclub", club] if int(club) in self.players:
                return self._club(int(club)) | {"id": "x", "players": self.players[int(club)]}
            case ["venue", club] if int(club) in self.venues:
                return {"idclub": int(club), "venues": self.venues[int(club)]}
            case ["icresults", division, *index]:
                return self.series(division + "".join(index or "A"))
            case ["icstandings"]:
                return self.standings()
            case ["icresultdetails"]:
                return self._details(asked)
            case ["icresultsarchive"] if past:
                return [past.series(code, int(asked["round"])) for code in past.groups]
            case ["icstandingsarchive"] if past:
                return past.standings()
            case ["icresultdetails_archive"] if past:
                return past._details(asked)
        return Response('{"detail": "Not Found"}', 404)

    def __call__(self, environ, start_response):
        request = Request(environ)
        route = request.path.removeprefix(PREFIX)
        with self._lock:
            self.asked.append(route)
            self._busy += 1
            self.most_at_once = max(self.most_at_once, self._busy)
        answer = self.faults[route].pop(0) if self.faults.get(route) else self.answer(route, request.args)
        answer = answer() if callable(answer) and not isinstance(answer, Response) else answer
        with self._lock:
            self._busy -= 1
        response = answer if isinstance(answer, Response) else Response(json.dumps(answer), mimetype="application/json")
        return response(environ, start_response)


@contextmanager
def served(source):
    with serving(source) as source.address:
        yield source


def pull(source, name="2026-27", rulebook="frbe-2016"):
    """Gives what changed, in words."""
    report = pulling.pull(SYSTEM, name, source.address, rulebook)
    assert verify() == []
    return [change_text(change, report.season.rulebook) for change in report.changes or ()]


def differences(name="2026-27"):
    """By team, why its row differs from the source's."""
    season = season_named(name)
    rows = (row for table in compared(season, pull_of(season).state).values() for row in table)
    return {row.here.team: [cause.kind.value for cause in row.causes] for row in rows if row.causes}


def take_over(number, name="2026-27", **choices):
    if started := taking_over.choose(actor("rtn"), name, Choices(number, **choices)):
        started[1]()
    taking_over.confirm(actor("rtn"), name)[1]()
    assert verify() == []
