"""The rulings that rest on no finding: results, deadlines, dispensations, and the sanctions of art. 14 and 33.g."""

from dataclasses import replace
from datetime import datetime

from interclub.core.actor import Actor
from interclub.core.language import _, figures
from interclub.core.text import prose
from interclub.core.users import Role, users_with
from interclub.core.write import Write, writing
from interclub.errors import UserError
from interclub.league.access import Fixture, recipients, require_board
from interclub.league.assessment import reassess
from interclub.league.effects import confirming
from interclub.league.loading import load_season
from interclub.league.models.matches import match_by_id
from interclub.league.models.review import FindingRow, RulingRow, findings_where, latest_ruling
from interclub.league.rulings.operations.rulings import WIDE, append, require_in_time, require_rtn
from interclub.people.models.people import members
from interclub.people.queries.standing import standing_in
from interclub.rules.common.results import SIDES
from interclub.rules.league.codes import Code
from interclub.rules.league.deadlines import Deadlines
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.offences import LATE
from interclub.rules.league.preview import fielded
from interclub.rules.league.review import Review
from interclub.rules.league.ruling import NEEDED, ReasonCode, Ruling, RulingKind
from interclub.rules.league.season import Season
from interclub.seasons.mail import season_mail
from interclub.seasons.models import SeasonRow

#: Art. 14: the club gives its view first.
HEARD_FIRST = frozenset(
    {
        RulingKind.EXCLUDE,
        RulingKind.SUSPEND,
        RulingKind.HIDDEN_RATING,
        RulingKind.FINE,
        RulingKind.WARNING,
        RulingKind.REPRIMAND,
        RulingKind.NO_PRIZE,
    }
)


def take(actor: Actor, match_id: int, draft: Ruling, *, heard: bool = False, seen: str | None = None) -> int:
    """Gives the ruling's number. `draft` names one of the match's teams."""
    with writing(actor) as write:
        fixture, draft = _checked(write, match_id, draft)
        if draft.kind in HEARD_FIRST and not heard:
            raise UserError(_("The club must be heard first. Invite its view, or confirm that it was asked."))
        return _record(write, fixture.row.season, draft, fixture.row.clubs, seen)


def invite_view(actor: Actor, match_id: int, draft: Ruling) -> None:
    """Tells the club which sanction is proposed; its answer comes by mail, to the RTN."""
    with writing(actor) as write:
        fixture, draft = _checked(write, match_id, draft)
        row = fixture.row
        team = row.teams[fixture.match.teams.index(draft.team or "")]
        write.audit(f"hearing:{row.id}", "view-invited", after={"team": team.name, "kind": draft.kind})
        names = {player: member.name for player, member in members(row.season_id, [draft.player_id]).items()}
        season_mail(
            write,
            row.season,
            recipients(team, rtn=True),
            "sanction-proposed",
            draft=draft,
            names=names,
            match=row,
            rtn=users_with([Role.RTN]),
        )


def extend_round(
    actor: Actor,
    season: SeasonRow,
    number: int,
    code: Code | None,
    until: datetime,
    reason: str,
    seen: str | None = None,
) -> int:
    """For every match of a round, as after an outage."""
    with writing(actor) as write:
        require_rtn(actor, season)
        draft = Ruling(0, RulingKind.EXTEND, write.now, number, None, prose(reason), code=code, until=until)
        _require_later(write, load_season(season).season, draft)
        return _record(write, season, draft, set(), seen)


def _record(write: Write, row: SeasonRow, draft: Ruling, clubs: set[int], seen: str | None) -> int:
    """The same ruling sent twice in a row is made once."""
    last = latest_ruling(row, RulingRow.reason_code.is_(None))
    if last and replace(draft, number=last.number, at=last.at) == last.record:
        return last.number
    with confirming(write, row, seen):
        waived = _waived(row, draft)
        number = append(write, row, draft).number
        for found in waived:
            again = Ruling(0, RulingKind.DISMISS, write.now, found.round, found.team, "", found.board, found.code)
            append(write, row, replace(again, reason_code=ReasonCode.DISMISSAL_STANDS, seen=found.fingerprint))
        reassess(write, row, None if draft.kind in WIDE else clubs)
    return number


def _waived(row: SeasonRow, draft: Ruling) -> list[Finding]:
    """Setting a result upholds the team's findings on that board, which must not undo a dismissal unasked."""
    if draft.kind is not RulingKind.RESULT:
        return []
    on_board = (FindingRow.season_id == row.id, FindingRow.round == draft.round, FindingRow.board == draft.board)
    found = findings_where(*on_board, FindingRow.status == Status.DISMISSED)
    return [finding.record for finding in found if finding.team.name == draft.team]


def _checked(write: Write, match_id: int, draft: Ruling) -> tuple[Fixture, Ruling]:
    write.actor.require(Role.RTN)
    fixture = Fixture.load(match_by_id(match_id))
    require_rtn(write.actor, fixture.row.season)
    require_in_time(write, fixture.row.season, draft.kind)
    draft = replace(draft, round=fixture.match.round, reason=prose(draft.reason, _("Give a reason.")))
    if draft.kind is RulingKind.WRONG_DATA:
        draft = replace(draft, amount=fixture.row.series.rules.results.wrong_data_fine)
    if draft.team not in fixture.match.teams or any(getattr(draft, name) is None for name in NEEDED[draft.kind]):
        raise UserError(_("Fill in every field that this ruling needs."))
    if draft.player_id and not _plays_for(fixture, draft.team, draft.player_id):
        raise UserError(_("That player is not known as a player of %(team)s.", team=draft.team))
    _require_possible(fixture, draft)
    if draft.kind is RulingKind.EXTEND:
        _require_later(write, replace(fixture.season, matches=(fixture.match,)), draft)
    return fixture, draft


def _plays_for(fixture: Fixture, team: str, player: str) -> bool:
    """So that the ruling, its letter and the right to appeal go to the player's own club."""
    club_id, side = fixture.season.teams[team].club_id, SIDES[fixture.match.teams.index(team)]
    listed = [entry.player_id for entry in fixture.season.list_of(club_id)]
    own = standing_in(fixture.row.season, player).club_id == club_id
    return player in (*listed, *(fielded(fixture.match, side) or ())) or own


def _require_possible(fixture: Fixture, draft: Ruling) -> None:
    boards, largest = fixture.row.series.rules.boards, fixture.season.rulebook.review.largest_fine
    if draft.kind in (RulingKind.RESULT, RulingKind.SCORE) and fixture.row.bye:
        raise UserError(_("This match is not played: one of the teams is out of the competition."))
    if draft.board is not None:
        require_board(fixture.row, draft.board)
    if (draft.home_score or 0) + (draft.away_score or 0) > fixture.row.series.rules.game_points.win * boards:
        raise UserError(_("That score is not possible on %(boards)s boards.", boards=boards))
    if draft.kind is RulingKind.FINE and not 0 < (draft.amount or 0) <= largest:
        raise UserError(_("A fine is more than nothing, and %(largest)s at most.", largest=figures.euros(largest)))
    if draft.kind is RulingKind.DEDUCT and not (draft.match_points or draft.board_points):
        raise UserError(_("Give the match points or the board points to deduct."))
    if draft.last_day and draft.last_day < (draft.first_day or fixture.match.first_date):
        raise UserError(_("The last day comes before the first."))
    if draft.kind is RulingKind.HIDDEN_RATING and not _listed_as_unrated(fixture.season, draft):
        raise UserError(_("This rule is for a player whom the club listed as unrated."))


def _listed_as_unrated(season: Season, draft: Ruling) -> bool:
    entries = season.list_of(season.teams[draft.team or ""].club_id)
    return any(
        entry.player_id == draft.player_id and not (entry.national_rating or entry.fide_rating or entry.foreign_rating)
        for entry in entries
    )


def _require_later(write: Write, season: Season, draft: Ruling) -> None:
    deadlines = Deadlines(season, Review(replace(season, rulings=()), write.now))
    if draft.team:
        matches = [match for match in season.matches if match.round == draft.round and draft.team in match.teams]
    else:
        matches = [one for one in season.matches if season.whole_round(one.teams[0], one.round) == draft.round]
    usual = (deadlines.of(match, code) for match in matches for code in LATE if draft.code in (None, code))
    if not any(deadline and draft.until and draft.until > deadline.at for deadline in usual):
        raise UserError(_("That time is not later than any deadline that it could extend."))
