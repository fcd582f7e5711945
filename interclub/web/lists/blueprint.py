"""What the pages about strength lists share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from flask import Blueprint, redirect, url_for
from werkzeug import Response

from interclub.errors import ConflictError, UserError
from interclub.language.lists import spans
from interclub.services.lists.filing import FaultyListError
from interclub.services.lists.revisions import UnseenEffectError
from interclub.services.lists.roll import Roll
from interclub.store.accounts import Role
from interclub.store.seasons import any_season_named
from interclub.web.access import current_actor
from interclub.web.forms import refusal

blueprint = Blueprint("lists", __name__)
blueprint.add_app_template_filter(spans)
CLUB = "/me/clubs/<int:club_id>/lists/<coming>"


@dataclass
class Attempt:
    """Why a change was not stored."""

    errors: list[str] = field(default_factory=list)
    effect: UnseenEffectError | None = None
    conflict: bool = False

    def succeeds(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except UnseenEffectError as effect:
            self.effect = effect
        except UserError as error:
            self.conflict = isinstance(error, ConflictError)
            self.errors += error.faults if isinstance(error, FaultyListError) else [refusal(error)]
        else:
            return True
        return False

    @property
    def status(self) -> int:
        return 400 if self.errors else 200


def roll_of(coming: str, club_id: int, *needed: Role) -> Roll:
    current_actor().require_club(club_id, *needed)
    return Roll(any_season_named(coming), club_id)


def may_change(roll: Roll) -> bool:
    actor = current_actor()
    is_open = not roll.row.closed_at and (actor.has(Role.RTN) or not roll.row.archived)
    return is_open and actor.acts_for(roll.club_id, Role.CLUB)


def back_to(endpoint: str, roll: Roll) -> Response:
    return redirect(url_for(endpoint, coming=roll.row.name, club_id=roll.club_id))
