"""What anybody may see: tables, match days, matches, clubs, teams and players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, NamedTuple

from flask import Blueprint, Flask, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from interclub.core import clock
from interclub.core.actor import Actor
from interclub.core.dependencies import only_these_topics
from interclub.core.language import _
from interclub.core.users import Role
from interclub.core.web.access import anyone, current_actor
from interclub.errors import NotFoundError
from interclub.league import changes
from interclub.league.access import Fixture, contacts
from interclub.league.closing.queries import club_cup_of, cup_series
from interclub.league.labels.findings import players_in, tie_notes
from interclub.league.matchday.queries import cards as matchday_cards
from interclub.league.matchday.queries.agenda import AgendaItem, tasks_of
from interclub.league.matchday.queries.cards import card_context_with, players_on
from interclub.league.models.matches import match_by_id
from interclub.league.models.review import findings_in, rulings_on
from interclub.league.public_records import PublicClub, PublicMatch, PublicTeam
from interclub.league.state import state_of
from interclub.league.visibility import public_players, published_ratings, shows_names
from interclub.people.models.people import members
from interclub.rules.common.results import SIDES, Side
from interclub.rules.league.club_cup import ClubCup, CupState
from interclub.rules.league.finding import Status
from interclub.rules.league.state import MatchState
from interclub.seasons.models import (
    SeasonRow,
    SeriesRow,
    all_seasons,
    any_season_named,
    club_names,
    competitions_of,
    latest_season,
    load_series_without_tables,
    season_named,
    series_named,
    side_by_side,
)
from interclub.seasons.zones import local_today
from interclub.site.public import fragments
from interclub.site.public.choices import chosen_board, chosen_division, my_club, remember
from interclub.site.public.queries import clubs as directory
from interclub.site.public.queries import games, matches, players, teams
from interclub.site.public.queries import meetings as history
from interclub.site.public.queries import search as finder
from interclub.site.public.queries.rounds import rounds_of
from interclub.site.public.queries.scorers import top_scorers

blueprint = Blueprint("public", __name__)

REFRESH_SECONDS = 60
MAX_SCORERS, MAX_QUERY_LENGTH = 50, 100


@blueprint.get("/")
@anyone
def home() -> str:
    season = latest_season()
    return _overview(season) if season else render_template("public/empty.html")


@blueprint.get("/seasons/<season>")
@anyone
def season(season: str) -> str:
    return _overview(season_named(season))


def _overview(row: SeasonRow) -> str:
    if row.knockout:
        return render_template("public/cup.html", season=row, seasons=all_seasons())
    load_series_without_tables(row)
    # A top division of one series is shown in full.
    top = [one for one in row.series if one.division == row.series[0].division]
    full = top[0] if len(top) == 1 else None
    if not competitions_of(row):
        only_these_topics(changes.of_series([full.id] if full else []))
    return render_template(
        "public/season.html",
        season=row,
        seasons=all_seasons(),
        rounds=rounds_of(full) if full else None,
        leaders=fragments.leaders(one.id for one in row.series if one is not full),
        mine=_mine(row),
    )


class TeamSummary(NamedTuple):
    season: SeasonRow
    series: SeriesRow
    team: PublicTeam
    place: Markup
    matches: Sequence[PublicMatch]


def _summaries(season: SeasonRow, club_id: int) -> Iterator[TeamSummary]:
    """The club's teams in this season, and then in the competitions beside it."""
    for one in sorted(side_by_side(season), key=lambda one: one is not season):
        if own := teams.of_club_in(one, club_id):
            around, places = matches.around(matches.of_club(one, club_id)), fragments.places(team.id for team in own)
            series = teams.series_of([team.id for team in own])
            for team in own:
                yield TeamSummary(one, series[team.id], team, places[team.id], around.get(team.id, ()))


def _mine(season: SeasonRow) -> dict[str, Any] | None:
    """The visitor's club, if they chose one that this season knows."""
    club_id = my_club()
    if club_id is None or (name := club_names(season).get(club_id)) is None:
        return None
    return {"id": club_id, "name": name, "teams": list(_summaries(season, club_id))}


@blueprint.get("/seasons/<season>/series/<code>")
@anyone
def series(season: str, code: str) -> str:
    chosen = season_named(season)
    row = series_named(chosen, code)
    if chosen.knockout:
        return _overview(chosen)
    only_these_topics(changes.of_series([row.id]))
    load_series_without_tables(chosen)
    cup = club_cup_of(chosen) if row is cup_series(chosen) else ClubCup()
    due = cup.teams(CupState.PLAY_OFF_DUE)
    table = [replace(one, play_off_due=True) if one.team in due else one for one in row.standings]
    values = {"table": table, "cup": cup, "notes": tie_notes(table)}
    return render_template("public/series.html", series=row, rounds=rounds_of(row), **values)


@blueprint.get("/match-day")
@anyone
def nearest_day() -> str:
    """The day whose results are coming in, or else the next, or else the last."""
    season = latest_season()
    days = matches.days_beside(season) if season else {}
    if season is None or not days:
        return render_template("public/empty.html")
    nearest = matches.nearest_day(list(days), local_today(season))
    return day(days[nearest][0].name, nearest)


@blueprint.get("/seasons/<season>/days/<date:day>")
@anyone
def day(season: str, day: date) -> str:
    row = season_named(season)
    days = matches.days_beside(row)
    return render_template(
        "public/day.html",
        playing=days,
        **_scores(row, day),
        earlier=max((one for one in days if one < day), default=None),
        later=min((one for one in days if one > day), default=None),
        is_live=abs(local_today(row) - day) <= matches.FRESH,
        stopped=request.args.get("refresh") == "off",
        seconds=REFRESH_SECONDS,
    )


@blueprint.get("/seasons/<season>/days/<date:day>/scores")
@anyone
def day_scores(season: str, day: date) -> str:
    """The part of the page that its script replaces."""
    return render_template("public/day_scores.html", **_scores(season_named(season), day))


def _scores(season: SeasonRow, day: date) -> dict[str, Any]:
    only_these_topics()
    load_series_without_tables(season)
    playing, division, club_id = matches.series_playing(season, day), chosen_division(season), my_club()
    if not playing:
        raise NotFoundError(_("No match is played on that day."))
    shown = (series.id for series in season.series if series.id in playing and division in (None, series.division))
    return {
        "season": season,
        "day": day,
        "division": division,
        "club_id": club_id,
        "mine": [] if club_id is None else matches.of_day(season, day, club_id),
        "moved": [one for one in matches.moved_from(season, day) if division in (None, one.home.division)],
        "by_series": fragments.scores(shown, day).values(),
    }


@dataclass(frozen=True)
class Panel:
    """What one side may do."""

    side: Side
    tasks: list[AgendaItem]
    #: Why the card is closed to it, if it is.
    refusal: str | None


@blueprint.get("/matches/<int:match_id>")
@anyone
def match(match_id: int) -> str:
    """The two clubs and the RTN see more on this page, and act from it."""
    actor = current_actor()
    fixture = Fixture.alone(match_by_id(match_id))
    row = fixture.row
    findings = [
        found for found in findings_in([row.id]) if found.status is Status.UPHELD or actor.acts_for(found.team.club_id)
    ]
    boards = matchday_cards.prefilled(fixture) if shows_names(row.id) else ()
    involved, named = any(map(actor.acts_for, row.clubs)), players_in(found.record for found in findings)
    people = (members if involved else public_players)(row.season_id, {*named, *players_on(boards)})
    published = published_ratings([(row.season_id, club_id) for club_id in row.clubs])
    ratings = [published.get((row.season_id, team.club_id)) for team in row.teams]
    shown = card_context_with(fixture, boards, people, ratings)
    state = state_of(row)
    if not row.season.knockout:
        only_these_topics()
    return render_template(
        "public/match.html",
        fixture=fixture,
        findings=findings,
        rulings=rulings_on(row),
        state=state,
        panels=_panels(actor, fixture, state, clock.now()) if involved else [],
        involved=involved,
        contacts=contacts,
        settled=involved and matchday_cards.is_settled(fixture, clock.now()),
        **shown,
    )


def _panels(actor: Actor, fixture: Fixture, state: MatchState, now: datetime) -> list[Panel]:
    row = fixture.row
    if row.bye or not row.season.may_be_changed(by_rtn=actor.has(Role.RTN)):
        return []
    return [
        Panel(
            side,
            list(tasks_of(fixture.season, row, fixture.match, state, side, now)),
            matchday_cards.refusal(fixture, side, now),
        )
        for side in SIDES
        if actor.acts_for(row.teams[side].club_id)
    ]


@blueprint.get("/clubs")
@anyone
def latest_clubs() -> str:
    season = latest_season()
    return clubs(season.name) if season else render_template("public/empty.html")


@blueprint.get("/seasons/<season>/clubs")
@anyone
def clubs(season: str) -> str:
    row = season_named(season)
    only_these_topics()
    return render_template("public/clubs.html", season=row, clubs=directory.clubs(row))


@blueprint.get("/clubs/<club:club_id>")
@anyone
def latest_club(club_id: int) -> str:
    return club(directory.last_season_of(club_id).name, club_id)


@blueprint.get("/seasons/<season>/clubs/<club:club_id>")
@anyone
def club(season: str, club_id: int) -> str:
    row = season_named(season)
    only_these_topics()
    return render_template(
        "public/club.html",
        season=row,
        profile=directory.club(row, club_id),
        teams=list(_summaries(row, club_id)),
        seasons=directory.seasons_of(club_id),
        club_names=club_names(row),
        is_mine=my_club() == club_id,
    )


@blueprint.get("/clubs/<club:club_id>/meetings")
@anyone
def opponents(club_id: int) -> str:
    only_these_topics()
    known, balances = directory.known_clubs(), history.balances(club_id)
    met = [(one, balances[one.id]) for one in known.values() if one.id in balances]
    return render_template("public/opponents.html", club=_known(known, club_id), opponents=met)


@blueprint.get("/clubs/<club:club_id>/meetings/<club:opponent_id>")
@anyone
def meetings(club_id: int, opponent_id: int) -> str:
    known = directory.known_clubs()
    own, other = _known(known, club_id), _known(known, opponent_id)
    if own is other:
        raise NotFoundError(_("Past meetings take two different clubs."))
    only_these_topics()
    found = history.meetings(club_id, opponent_id)
    balances = [(one, history.balance(one.id, found)) for one in (own, other)]
    return render_template("public/meetings.html", club=own, opponent=other, matches=found, balances=balances)


def _known(known: Mapping[int, PublicClub], club_id: int) -> PublicClub:
    if club_id not in known:
        raise NotFoundError(_("There is no such club."))
    return known[club_id]


@blueprint.get("/clubs/<club:club_id>/remember")
@anyone
def remember_club(club_id: int) -> Response:
    """A link, since a form would need a token and so a session. It changes nothing but the visitor's cookie."""
    directory.last_season_of(club_id)
    return remember(redirect(url_for(".latest_club", club_id=club_id)), club_id)


@blueprint.get("/clubs/forget")
@anyone
def forget_club() -> Response:
    return remember(redirect(url_for(".home")), None)


@blueprint.get("/teams/<int:team_id>")
@anyone
def team(team_id: int) -> str:
    only_these_topics()
    row, fixtures = teams.team_row(teams.team(team_id).id), matches.of_team(team_id)
    squad, line = games.appearances(team_id, fixtures), teams.line_of(team_id)
    load_series_without_tables(row.series.season)
    return render_template(
        "public/team.html",
        team=row,
        points=fragments.points([team_id])[team_id],
        stakes=fragments.stakes([team_id])[team_id],
        club_name=row.club.name,
        fixtures=fixtures,
        next_match=next((one for one in fixtures if one.state.is_on), None),
        today=local_today(row.series.season),
        squad=squad,
        usual=games.usual_lineup(squad),
        line=line,
        places=fragments.places(one.id for one in line) if len(line) > 1 else {},
    )


@blueprint.get("/players/<path:player_id>")
@anyone
def player(player_id: str) -> str:
    only_these_topics()
    career = players.career(player_id)
    shown = next((one for one in career.seasons if one.season == request.args.get("season")), career.seasons[0])
    row = any_season_named(shown.season)
    played = players.games_of(player_id, [shown])
    return render_template("public/player.html", career=career, shown=shown, season=row, games=played)


@blueprint.get("/seasons/<season>/scorers")
@anyone
def scorers(season: str) -> str:
    row = season_named(season)
    load_series_without_tables(row)
    division = chosen_division(row) or row.series[0].division
    board = chosen_board(row.rulebook.divisions[division].boards)
    only_these_topics()
    best = top_scorers(row, division, board, MAX_SCORERS)
    return render_template("public/scorers.html", season=row, division=division, board=board, scorers=best)


@blueprint.get("/search")
@anyone
def search() -> str:
    text = request.args.get("q", "").strip()[:MAX_QUERY_LENGTH]
    return render_template("public/search.html", text=text, max_length=MAX_QUERY_LENGTH, found=finder.search(text))


def install(app: Flask) -> None:
    app.register_blueprint(blueprint)
    app.jinja_env.globals["team_ids"] = teams.team_ids
