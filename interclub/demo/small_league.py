"""An invented league of a few clubs under any rulebook, in mid-season at any given moment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import count, product
from random import Random

from interclub.demo.matchday import CardStage, MatchDay, Plot
from interclub.demo.names import DUTCH, ENGLISH, FRENCH, GERMAN, Language, NameGenerator
from interclub.errors import UserError
from interclub.rules.common.berger import rounds_needed
from interclub.rules.league.fixtures import fixtures
from interclub.rules.league.listing import ListedMatch, listed
from interclub.rules.league.match import Lineup, Match, PlayerId, TeamName
from interclub.rules.league.plan import Plan
from interclub.rules.league.planning import name_for
from interclub.rules.league.preview import lineup_findings
from interclub.rules.league.rulebook import Part, PinnedRulebook, Rulebook
from interclub.rules.league.rulebook_sections import Weekday
from interclub.rules.league.season import Club, ListEntry, Player, Season, Series, Team, in_order
from interclub.rules.league.site import Site

#: By the rulebook's time zone.
LANGUAGES = {"Europe/Paris": FRENCH, "Europe/Berlin": GERMAN, "Europe/Amsterdam": DUTCH}
#: The teams of a division in which they meet once, and twice.
SIZES = {1: 8, 2: 6}
MIN_SIZE = 4
RESERVES = 2
#: Of a club's best player, and how much lower the last of each team is than its first.
TOP_RATINGS, TEAM_RANGE = range(1900, 2021), 360
BETWEEN_ROUNDS = timedelta(weeks=2)
PLAYING_TIME = timedelta(hours=5)


@dataclass(frozen=True)
class SmallLeague:
    title: str
    cup: str
    season: Season
    #: Who usually plays, by board.
    squads: dict[TeamName, list[PlayerId]]
    #: Today's match of the club with the logins, which is at home.
    featured: tuple[TeamName, TeamName]


def invent_small_league(now: datetime, pinned: PinnedRulebook, seed: int = 1) -> SmallLeague:
    """It plays in the rulebook's two lowest divisions, and each club has a team in both."""
    rng, rulebook = Random(seed), pinned.rulebook
    language, names, today = LANGUAGES.get(rulebook.timezone.key, ENGLISH), NameGenerator(rng), rulebook.day_of(now)
    series = list(_series(rulebook, today))
    places = [names.place(language) for _club in range(max(one.size for one in series))]
    clubs = {number: Club(number, place) for number, place in enumerate(places, 1)}
    teams = list(_teams(series, clubs, language))
    featured = next(match.teams for match in fixtures(rulebook, series[0], teams) if match.first_date == today)
    by_code, matches = {one.code: one for one in series}, [m for one in series for m in fixtures(rulebook, one, teams)]
    if rulebook.fixtures.dates == "home-nights":
        teams = _with_home_nights(rulebook, teams, featured[0], today)
        by_code, matches = listed(rulebook, teams, list(_on_home_nights(rulebook, teams, matches)), today)
    first_day = min(one.first_day for one in by_code.values())
    players, squads = _players(rng, rulebook, language, teams)
    has_lists, due = rulebook.has(Part.LISTS), first_day - BETWEEN_ROUNDS
    season = Season(
        name=name_for(first_day),
        pinned=pinned.confirmed(),
        clubs={
            key: replace(club, list_filed_at=rulebook.moment(due) if has_lists else None) for key, club in clubs.items()
        },
        players={player.id: player for player in players},
        series=by_code,
        teams={team.name: team for team in teams},
        lists={club: _list(rulebook, club, players, squads) for club in clubs if has_lists},
        matches=(),
        lists_due=due if has_lists else None,
        plan=Plan(max((one.dates for one in series), key=len)),
        sites=tuple(_site(rng, language, club) for club in clubs.values()),
    )
    played = _played(rng, season, matches, squads, featured, now)
    season = replace(season, matches=tuple(sorted(played, key=lambda match: match.key)))
    title = language.league.format(place=names.place(language))
    return SmallLeague(title, language.cup, _with_a_warning(season, squads, featured[0], now), squads, featured)


def _series(rulebook: Rulebook, today: date) -> Iterator[Series]:
    for number in sorted(rulebook.divisions)[-2:]:
        most = rulebook.divisions[number].series_size // 2 * 2
        if most < MIN_SIZE:
            raise UserError(f"For divisions.{number}.series_size the demo needs {MIN_SIZE} or more.")
        on_nights = rulebook.fixtures.dates == "home-nights"
        legs = min(rulebook.fixtures.legs, 2) if on_nights else rulebook.calendar.legs(min(SIZES[2], most))
        size = min(SIZES[legs], most)
        rounds = rounds_needed(size, legs)
        yield Series(number, "A", size, tuple(today + BETWEEN_ROUNDS * (n - rounds // 2) for n in range(rounds)), legs)


def _teams(series: Sequence[Series], clubs: dict[int, Club], language: Language) -> Iterator[Team]:
    """A club's second team has the opposite pairing number, so that the two are at home in turn."""
    for place, one in enumerate(series):
        for club in list(clubs.values())[: one.size]:
            number = (club.id - 1 + place * one.size // 2) % one.size + 1
            name = f"{club.name} {language.team_marks[place]}" if len(series) > 1 else club.name
            yield Team(name, club.id, one.division, one.letter, number, f"{club.id}-{place + 1}")


def _with_home_nights(rulebook: Rulebook, teams: Sequence[Team], featured: TeamName, today: date) -> list[Team]:
    """Monday to Thursday; the featured club's is today."""
    own = next(team.club_id for team in teams if team.name == featured)
    nights = {
        team.club_id: list(Weekday)[today.weekday() if team.club_id == own else team.club_id % 4] for team in teams
    }
    return [replace(team, home_night=nights[team.club_id], home_time=rulebook.matches.start) for team in teams]


def _on_home_nights(rulebook: Rulebook, teams: Sequence[Team], matches: Sequence[Match]) -> Iterator[ListedMatch]:
    """Each in the week of its round."""
    nights = {team.name: team.home_night.number for team in teams if team.home_night}
    for match in matches:
        day = match.first_date + timedelta(days=nights[match.teams[0]] - match.first_date.weekday())
        yield ListedMatch(match.teams, rulebook.moment(day, rulebook.matches.start))


def _site(rng: Random, language: Language, club: Club) -> Site:
    address = f"{rng.choice(language.halls)}, {rng.choice(language.streets)}, {club.name}"
    return Site(club.id, address, capacity=24, wheelchair=club.id % 3 > 0)


def _players(
    rng: Random, rulebook: Rulebook, language: Language, teams: Sequence[Team]
) -> tuple[list[Player], dict[TeamName, list[PlayerId]]]:
    """A club's ratings fall from its first team to its reserves. Each team has a woman, for the quotas."""
    men, women = (list(product(language.surnames, given)) for given in (language.men, language.women))
    rng.shuffle(men)
    rng.shuffle(women)
    nationality = next(filter(None, (getattr(rule, "nationality", None) for _code, rule in rulebook.rules)), "")
    players, ids = [], count(1001)
    squads: dict[TeamName, list[PlayerId]] = {}
    for club in sorted({team.club_id for team in teams}):
        rating = rng.choice(TOP_RATINGS)
        own = [(team.name, rulebook.divisions[team.division].boards) for team in teams if team.club_id == club]
        for name, size in (*own, ("", RESERVES)):
            squad = []
            for board in range(size):
                is_woman, step = board == 1, TEAM_RANGE // max(size, 4)
                last, first = (women if is_woman else men).pop()
                player = Player(str(next(ids)), last, first, club, rating, birth_year=rng.randint(1945, 2000))
                players.append(replace(player, sex="F" if is_woman else "M", nationality=nationality))
                squad.append(player.id)
                rating -= rng.randint(step * 3 // 4, step) + 1
            squads |= {name: squad} if name else {}
    return players, squads


def _list(
    rulebook: Rulebook, club: int, players: Sequence[Player], squads: dict[TeamName, list[PlayerId]]
) -> tuple[ListEntry, ...]:
    teams = {player: team for team, squad in squads.items() for player in squad[: rulebook.lists.nominees]}
    own = (player for player in players if player.club_id == club)
    return in_order(ListEntry(one.id, one.national_rating or 0, teams.get(one.id), one.national_rating) for one in own)


def _played(
    rng: Random,
    season: Season,
    matches: Sequence[Match],
    squads: dict[TeamName, list[PlayerId]],
    featured: tuple[TeamName, TeamName],
    now: datetime,
) -> Iterator[Match]:
    """The featured match waits for its card."""
    day, rulebook = MatchDay(rng, season, now), season.rulebook
    stage = CardStage.SIGNED if rulebook.has(Part.SIGNATURES) else CardStage.ENTERED
    for match in matches:
        is_today = match.first_date == rulebook.day_of(now)
        if match.starts_at + PLAYING_TIME <= now and not (is_today and match.teams == featured):
            yield day.play(match, Plot(stage), squads)
        else:
            yield day.play(replace(match, timed=True), Plot(CardStage.LINEUPS), squads) if is_today else match


def _with_a_warning(season: Season, squads: dict[TeamName, list[PlayerId]], team: TeamName, now: datetime) -> Season:
    """The club has saved a lineup that breaks a rule; in a league without any, one with an empty board."""
    club, today = season.teams[team].club_id, season.rulebook.day_of(now)
    ahead = sorted((one for one in season.matches if one.first_date > today), key=lambda one: one.starts_at)
    tries: list[tuple[Match, TeamName, tuple[PlayerId | None, ...]]] = []
    for own in season.teams_of(club):
        match, squad = next(one for one in ahead if own.name in one.teams), squads[own.name]
        tries.append((match, own.name, (*squad[-1:], *squad[:-1])))
        tries += [(match, own.name, (squads[team][-1], *squad[1:]))] if own.name != team else []
    match, name, players = next(
        (one for one in tries if lineup_findings(season, now, club, one[0].first_date, {one[1]: one[2]})),
        (tries[0][0], team, (*squads[team][:-1], None)),
    )
    saved = Lineup(players, now - timedelta(days=1))
    warned = replace(match, lineups=(saved, None) if match.teams[0] == name else (None, saved))
    return replace(season, matches=tuple(warned if one is match else one for one in season.matches))
