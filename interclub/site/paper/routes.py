"""The PDFs of match sheets, strength lists, bulletins and letters, and a club's page that offers them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby, starmap
from typing import Any

from flask import Blueprint, render_template, request
from werkzeug import Response

from interclub.core import clock
from interclub.core.language import _, figures
from interclub.core.users import Role
from interclub.core.web.access import anyone, current_actor, for_captains, own_club
from interclub.core.web.parts import needs
from interclub.core.web.pdf_responses import pdf_response
from interclub.errors import NotFoundError
from interclub.league.access import Fixture
from interclub.league.hall.queries.conditions import conditions_of
from interclub.league.labels.findings import cost, players_in, what_happened
from interclub.league.labels.rulings import plea_name
from interclub.league.loading import load_season
from interclub.league.matchday.queries.cards import card_context_with
from interclub.league.models.lists import published_lists
from interclub.league.models.matches import MatchRow, match_by_id
from interclub.league.models.review import RulingRow
from interclub.league.rulings.queries import letters
from interclub.league.rulings.queries.rulings import matches_of, plea_until, reversal_of, ruling_numbered
from interclub.league.state import state_of, states_of
from interclub.league.visibility import public_last_names, public_players
from interclub.people.models.people import members
from interclub.rules.common.deadline import Deadline
from interclub.rules.common.ids import shown_club
from interclub.rules.common.text import listed_name
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines
from interclub.rules.league.dispute import commission_deadline
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.fines import imposed
from interclub.rules.league.match import Board, MatchKind
from interclub.rules.league.review import Review
from interclub.rules.league.rulebook import Part
from interclub.rules.league.ruling import SANCTIONS, Ruling
from interclub.rules.league.scoring import total_of
from interclub.rules.league.season import ListEntry
from interclub.rules.league.state import MatchState
from interclub.seasons.models import SeasonRow, all_seasons, season_named
from interclub.site.exports.labels import member_number
from interclub.site.public.queries import sanctions
from interclub.site.public.queries.bulletins import bulletin_sections
from interclub.site.public.queries.clubs import all_names
from interclub.site.public.queries.matches import boards_visible_to, rows_of_club

blueprint = Blueprint("paper", __name__)
blueprint.add_app_template_filter(listed_name)
blueprint.add_app_template_filter(member_number)

#: Lines of text, because as table cells a league's players take several times the time and the memory.
LIST_LINE = "{:>3}  {:<6} {:<32} {:>4}  {:>4}  {:>4}  {}"


@blueprint.get("/me/clubs/<club:club_id>/print")
@for_captains
def club(club_id: int) -> str:
    row = own_club(club_id)
    live = [season for season in all_seasons() if not season.archived]
    # The latest stays through the summer. An older one's documents are on its matches' and rulings' pages.
    parts = [_club_documents(season, club_id) for season in live if season is live[0] or season.is_open]
    return render_template("paper/club.html", club=row, parts=[part for part in parts if part["days"]])


def _club_documents(season: SeasonRow, club_id: int) -> dict[str, Any]:
    now, day_of = clock.now(), season.rulebook.day_of
    matches = [match for match in rows_of_club(season, club_id) if match.is_dated]
    states = states_of(matches, now)
    begun = (match.series.common_round(match.round) for match in matches if match.starts_at <= now)
    return {
        "season": season,
        "days": [(day, list(group)) for day, group in groupby(matches, key=lambda match: states[match.id].day)],
        "states": states,
        "next": next((one.day for one in states.values() if one.day >= day_of(now) and not one.called_off), None),
        "rounds": range(1, max(begun, default=0) + 1) if season.has_rounds else (),
        "has_list": bool(published_lists(season.id, [club_id])),
        "any_list": bool(published_lists(season.id)),
        "rulings": letters.sanctions_on_club(season, club_id),
    }


@blueprint.get("/matches/<int:match_id>/sheet.pdf")
@anyone
def sheet(match_id: int) -> Response:
    row = match_by_id(match_id)
    state = state_of(row)
    if state.is_bye:
        raise NotFoundError(_("This match is not played: one of the teams is out of the competition."))
    return _sheets_pdf([row], f"sheet-{state.day}-{row.home.name}.pdf")


@blueprint.get("/me/clubs/<club:club_id>/print/<season>/<date:day>/sheets.pdf")
@for_captains
def sheets(club_id: int, season: str, day: date) -> Response:
    current_actor().require_club(club_id)
    rows = rows_of_club(season_named(season), club_id, day)
    if not rows:
        raise NotFoundError(_("The club has no match on %(day)s.", day=figures.day(day)))
    return _sheets_pdf(rows, f"sheets-{day}-club-{shown_club(club_id)}.pdf")


def _sheets_pdf(rows: Sequence[MatchRow], filename: str) -> Response:
    actor, now, blank = current_actor(), clock.now(), request.args.get("blank") == "1"
    loaded = load_season(rows[0].season, {club for row in rows for club in row.clubs})
    deadlines = Deadlines(loaded.season, Review(loaded.season, now))
    fixtures = [Fixture(row, loaded.season, loaded.match(row)) for row in rows]
    cards = [_blank(fixture) if blank else boards_visible_to(fixture, actor, now) for fixture in fixtures]
    ids = (player for boards in cards for board in boards for player in board.players)
    in_full = actor.has(Role.ARBITER) or all(any(map(actor.acts_for, row.clubs)) for row in rows)
    people = (members if in_full else public_players)(rows[0].season_id, ids)
    states = states_of(rows, now)
    pages = [
        card_context_with(fixture, boards, people) | _margins(fixture, boards, states[fixture.row.id], deadlines)
        for fixture, boards in zip(fixtures, cards, strict=True)
    ]
    return pdf_response(
        "paper/sheets.html", filename, sheets=pages, season=rows[0].season, conditions=conditions_of(rows)
    )


def _blank(fixture: Fixture) -> tuple[Board, ...]:
    return (Board((None, None), None),) * fixture.row.series.rules.boards


def _margins(fixture: Fixture, boards: tuple[Board, ...], state: MatchState, deadlines: Deadlines) -> dict[str, Any]:
    return {
        "state": state,
        "total": total_of(fixture.row.series.rules.game_points, boards),
        "deadlines": _steps(fixture, deadlines),
    }


def _steps(fixture: Fixture, deadlines: Deadlines) -> list[tuple[str, Deadline]]:
    """Art. 36.a, which sets no deadlines for a play-off."""
    if fixture.row.kind is MatchKind.PLAY_OFF:
        return []
    steps = {
        Code.LATE_SCORE: _("The home team sends the team score"),
        Code.LATE_RESULT: _("The home team enters the boards"),
        Code.LATE_SIGNATURE: _("The visitors sign or correct the card"),
        Code.LATE_CONFIRMATION: _("The home team confirms corrections"),
    }
    return [(text, deadline) for code, text in steps.items() if (deadline := deadlines.of(fixture.match, code))]


@blueprint.get("/seasons/<season>/lists.pdf")
@anyone
@needs(Part.LISTS)
def lists(season: str) -> Response:
    row = season_named(season)
    return _lists_pdf(row, published_lists(row.id), f"strength-lists-{season}.pdf")


@blueprint.get("/seasons/<season>/clubs/<club:club_id>/list.pdf")
@anyone
@needs(Part.LISTS)
def club_list(season: str, club_id: int) -> Response:
    row = season_named(season)
    return _lists_pdf(row, published_lists(row.id, [club_id]), f"strength-list-{season}-club-{shown_club(club_id)}.pdf")


def _lists_pdf(season: SeasonRow, filed: dict[int, tuple[ListEntry, ...]], filename: str) -> Response:
    if not filed:
        raise NotFoundError(_("No such strength list has been published for season %(name)s.", name=season.name))
    names, adjusts = all_names(season), season.rulebook.lists.adjusts
    # These marks are about health, so they are for those who must prepare the venue.
    with_marks = current_actor().has(Role.CAPTAIN, Role.CLUB, Role.RTN)
    ids = (entry.player_id for entries in filed.values() for entry in entries)
    people = (members if with_marks else public_players)(season.id, ids)

    def line(place: int, entry: ListEntry) -> str:
        person = people[entry.player_id]
        ratings = (entry.adjusted_rating if adjusts else "", entry.national_rating or "", entry.fide_rating or "")
        notes = "; ".join(_notes(entry, names, with_marks=with_marks))
        return LIST_LINE.format(place, member_number(person), listed_name(person), *ratings, notes).rstrip()

    return pdf_response(
        "paper/lists.html",
        filename,
        season=season,
        heads=LIST_LINE.format(
            "#", _("No."), _("Name"), _("Adj.") if adjusts else "", _("Nat."), "FIDE", _("Titular of; notes")
        ),
        lists=[(club, list(starmap(line, enumerate(filed[club], 1)))) for club in sorted(filed)],
        clubs=names,
        with_marks=with_marks,
    )


def _notes(entry: ListEntry, clubs: Mapping[int, str], *, with_marks: bool) -> Iterator[str]:
    if entry.titular_of:
        yield entry.titular_of
    if entry.lent_by:
        yield _("lent by %(club)s", club=clubs.get(entry.lent_by, entry.lent_by))
    if entry.added_on:
        yield _("added on %(day)s", day=figures.short_day(entry.added_on))
    if with_marks and entry.wheelchair:
        yield _("wheelchair user")
    if with_marks and entry.visually_impaired:
        yield _("visually impaired")


@blueprint.get("/seasons/<season>/rounds/<int:round_number>/bulletin.pdf")
@anyone
def bulletin(season: str, round_number: int) -> Response:
    row = season_named(season)
    sections = bulletin_sections(row, round_number)
    states = states_of(match for section in sections for match in section.matches)
    if not states:
        raise NotFoundError(_("Season %(season)s has no round %(number)s.", season=season, number=round_number))
    upheld = sanctions.findings_of_common_round(row, round_number)
    return pdf_response(
        "paper/bulletin.html",
        f"bulletin-{season}-round-{round_number}.pdf",
        season=row,
        number=round_number,
        states=states,
        sections=sections,
        findings=upheld,
        names=public_last_names(row.id, players_in(finding.record for finding in upheld)),
        rulings=sanctions.announced_in_common_round(row, round_number),
    )


@blueprint.get("/seasons/<season>/rulings/<int:number>/letter.pdf")
@for_captains
def letter(season: str, number: int) -> Response:
    """Tells a club of a ruling, and how to appeal (art. 14 and 15)."""
    row = ruling_numbered(season_named(season), number)
    club_id = _authorised_club(row)
    ruling, rulebook = row.record, row.season.rulebook
    of_team = letters.team_findings(row)
    findings = letters.ruled_on(row, of_team)
    names = {player: member.name for player, member in members(row.season_id, players_in(findings)).items()}
    reversal = reversal_of(row.season, number)
    return pdf_response(
        "paper/letter.html",
        f"ruling-{season}-{number}.pdf",
        ruling=row,
        club=letters.season_club(row, club_id) if club_id else None,
        matches=matches_of(row) if row.team else [],
        facts=[(finding, what_happened(finding, rulebook, names)) for finding in findings],
        outdated=bool(row.seen) and not findings,
        articles=letters.articles(row, findings),
        pleas=[(plea, plea_name(plea.kind)) for plea in letters.pleas(row, findings)],
        costs=[] if reversal else _costs(ruling, findings, of_team),
        reversal=ruling_numbered(row.season, reversal) if reversal else None,
        later=sorted({found.ruling for found in findings if found.ruling and found.ruling > number}),
        plea_waits=not reversal and letters.has_waiting_plea(row),
        plea_until=None if reversal else plea_until(row, clock.now()),
        appeal_by=commission_deadline(rulebook, row.at) if row.kind in SANCTIONS and not reversal else None,
    )


def _authorised_club(row: RulingRow) -> int | None:
    """A ruling on neither a team nor a player is the RTN's alone."""
    club_id = letters.addressee(row)
    if club_id is None:
        current_actor().require(Role.RTN)
    else:
        current_actor().require_club(club_id)
    return club_id


def _costs(ruling: Ruling, findings: Sequence[Finding], of_team: Sequence[Finding]) -> list[str]:
    """Findings can share one fine, which stands in one letter only."""
    if fines := imposed([ruling]):
        return [figures.euros(due.amount) for due in fines]
    lines = []
    for found in findings:
        if found.status is not Status.UPHELD or found.ruling != ruling.number:
            continue
        if letters.shares_fine(found, of_team):
            lines.append(_("%(cost)s (it shares the fine for another finding)", cost=cost(replace(found, fine=0))))
        else:
            lines.append(cost(found))
    return lines
