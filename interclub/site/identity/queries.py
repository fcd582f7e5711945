"""The wording in force: what the league has chosen, and else what its rulebooks say."""

from base64 import b64encode
from collections.abc import Sequence

from flask import g, has_app_context, request
from sqlalchemy import event, select
from sqlalchemy.orm import Session

from interclub.core.database import db
from interclub.core.language.wording import Wording
from interclub.core.models import League, identity
from interclub.league.models.matches import MatchRow
from interclub.seasons.models import SeasonRow, every_season


def wording() -> Wording:
    """Read once for a request or a tick, and again after it has saved something."""
    if "wording" not in g:
        with db.session.no_autoflush:
            g.wording = _read()
    found: Wording = g.wording
    return found


@event.listens_for(Session, "after_commit")
def _forget(_session: Session) -> None:
    if has_app_context():
        g.pop("wording", None)
        g.pop("zone", None)


def _read() -> Wording:
    """A cup whose rulebook names no federation or currency has those of the league beside it."""
    own, seasons = identity(), every_season()
    named = _named(seasons)
    rulebooks = [one.rulebook for one in [*named, *([one for one in seasons if one.is_open] or seasons[:1])]]
    federated = [one for one in rulebooks if one.federation]
    currencies = (one.currency for one in rulebooks if "currency" in one.model_fields_set)
    return Wording(
        name=own.name,
        currency=own.currency or next(currencies, "EUR"),
        federation=federated[0].federation if federated else "" if seasons else own.federation,
        words=own.words,
        rulebook=next(iter(rulebooks if named else federated or rulebooks), None),
        logo=own.logo,
    )


def _named(seasons: Sequence[SeasonRow]) -> list[SeasonRow]:
    """The season that the address is about."""
    values = (request.view_args or {}) if request else {}
    if match := values.get("match_id") and db.session.get(MatchRow, values["match_id"]):
        return [one for one in seasons if one.id == match.season_id]
    return [one for one in seasons if one.name == values.get("season", values.get("season_name"))]


def logo() -> bytes | None:
    """A PNG."""
    return db.session.scalar(select(League.logo))


def logo_data_address() -> str:
    """For a PDF, which loads nothing."""
    return f"data:image/png;base64,{b64encode(logo() or b'').decode()}"
