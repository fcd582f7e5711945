"""Strength lists: the editor, loans, additions, the RTN's overview and the public pages."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, Flask, redirect, url_for
from werkzeug import Response

from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role
from interclub.core.web.access import current_actor
from interclub.core.web.forms import Attempt
from interclub.core.web.history import labelled, register
from interclub.core.web.pages import import_pages
from interclub.core.web.parts import needs
from interclub.league.labels.findings import players_in, sentence
from interclub.league.strength_lists.labels import access_text, list_changes
from interclub.league.strength_lists.queries.checks import Findings, InvalidListError, ListEffect
from interclub.league.strength_lists.queries.club_list import ClubList
from interclub.league.strength_lists.queries.new_places import as_ruled
from interclub.people.models.people import last_names
from interclub.rules.league.lists import line_text, shown_rating
from interclub.rules.league.offences.lists import spans
from interclub.rules.league.rulebook import Part
from interclub.seasons.models import SeasonRow, any_season_named

blueprint = Blueprint("lists", __name__)
needs(Part.LISTS)(blueprint)
blueprint.add_app_template_filter(spans)
blueprint.add_app_template_filter(access_text)
blueprint.add_app_template_global(shown_rating)
blueprint.add_app_template_global(line_text)
blueprint.add_app_template_global(ListEffect)
blueprint.add_app_template_global(list_changes)
CLUB = "/me/clubs/<club:club_id>/lists/<season_name>"


@blueprint.app_template_filter()
def list_errors(result: Attempt[Any]) -> Sequence[str]:
    """Why a change was refused, a sentence for each problem. An effect that awaits confirmation is no error."""
    if isinstance(result.error, InvalidListError):
        return result.error.problems
    return [result.message] if result.error and not result.unconfirmed else []


def status(result: Attempt[Any]) -> int:
    return 400 if list_errors(result) else 200


@blueprint.app_template_filter()
def findings_in_words(findings: Findings, row: SeasonRow) -> list[str]:
    names = last_names(row.id, players_in(findings.values()))
    return [
        _(
            "Round %(round)s, %(team)s. %(text)s",
            round=one.round,
            team=one.team,
            text=sentence(one, row.rulebook, names),
        )
        for one in findings.values()
    ]


def club_list_of(season_name: str, club_id: int, *needed: Role) -> ClubList:
    current_actor().require_club(club_id, *needed)
    return ClubList(any_season_named(season_name), club_id)


def may_change(club_list: ClubList) -> bool:
    actor = current_actor()
    is_open = club_list.row.may_be_changed(by_rtn=actor.has(Role.RTN))
    return is_open and actor.acts_for(club_list.club_id, Role.CLUB)


def back_to(endpoint: str, club_list: ClubList) -> Response:
    return redirect(url_for(endpoint, season_name=club_list.row.name, club_id=club_list.club_id))


# How changes to a list read in its history.


def _revision(values: Mapping[str, Any]) -> dict[str, str]:
    lines = {_("Player %(number)s", number=player): text for player, text in values["lines"].items()}
    if "club_error" in values:
        lines[_("The club's error")] = _("yes") if values["club_error"] else _("no")
    return lines


register("list.draft", lazy_gettext("Draft saved"))
register("list.filed", lazy_gettext("List filed"), _revision)
register("list.imported", lazy_gettext("List imported"), _revision)
register("list.corrected", lazy_gettext("List corrected"), _revision)
register("list.reason", lazy_gettext("Correction explained"), labelled(reason=lazy_gettext("Reason")))
register("list.fine-waived", lazy_gettext("Fine for corrections taken back"))
register("list.moved", lazy_gettext("List changed by a loan"), _revision)
register("list.teams-changed", lazy_gettext("List changed with the club's teams"), _revision)
register("list.added", lazy_gettext("Addition filed"), _revision)
register("list.withdrawn", lazy_gettext("Addition withdrawn"), _revision)
register("list.published", lazy_gettext("List published"), _revision)
_loan = labelled(player=lazy_gettext("Player"), lender=lazy_gettext("From club"), borrower=lazy_gettext("To club"))
register("loan.asked", lazy_gettext("Loan asked"), _loan)
register("loan.agreed", lazy_gettext("Loan agreed"), _loan)
register("loan.undone", lazy_gettext("Loan undone"), _loan)


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
    app.add_template_global(as_ruled)
