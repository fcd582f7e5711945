"""The RTN's closing page, and the public page of a closed season."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from flask import render_template, request

from interclub import clock
from interclub.errors import NotFoundError
from interclub.language import _
from interclub.rules.league.decision import Decision, DecisionKind, Revision, is_final, published, reversible, standing
from interclub.rules.league.movements import places
from interclub.services.closing.play_offs import play_off_subject, play_offs_of
from interclub.services.closing.state import Closing, subject
from interclub.store.closing import decisions_of
from interclub.store.seasons import SeasonRow, all_seasons, club_names, latest_season, season_named, teams_of
from interclub.web.access import anyone, for_rtn
from interclub.web.closing.blueprint import blueprint
from interclub.web.closing.play_offs import breaches_of
from interclub.web.desk.blueprint import unstarted


@blueprint.get("/desk/closing")
@for_rtn
def index() -> str:
    name = request.args.get("season")
    row = season_named(name) if name else latest_season()
    if row is None:
        return unstarted(_("Closing"))
    closing = Closing.load(row, clock.now())
    play_offs = play_offs_of(row)
    return render_template(
        "closing/index.html",
        closing=closing,
        seasons=all_seasons(),
        play_offs=play_offs,
        flagged={match.id for match in play_offs if any(breaches_of(closing.season, closing.loaded.match(match)))},
        misfits=_misfits(closing),
        reversible=reversible(closing.decisions),
        subjects=[subject(row), *map(play_off_subject, play_offs)],
        **_tables(row, closing.revision, closing.decisions),
    )


@blueprint.get("/seasons/<season>/movements")
@anyone
def movements(season: str) -> str:
    row = season_named(season)
    decisions = decisions_of(row)
    revision = published(decisions)
    if revision is None:
        raise NotFoundError(_("The movements of season %(name)s are published once it is closed.", name=row.name))
    revisions = [decision for decision in decisions if decision.revision]
    context = _tables(row, revision, decisions)
    return render_template("closing/movements.html", final=is_final(decisions), revisions=revisions, **context)


def _tables(row: SeasonRow, revision: Revision, decisions: Sequence[Decision]) -> dict[str, Any]:
    teams = teams_of(row)
    by_series = {one: [p for p in revision.placings if teams[p.team].series_id == one.id] for one in row.series}
    return {
        "season": row,
        "revision": revision,
        "by_series": by_series,
        "clubs": club_names(row),
        "overrides": {one.team: one.reason for one in standing(decisions, DecisionKind.OVERRIDE)},
    }


def _misfits(closing: Closing) -> list[tuple[int, int, int]]:
    """The divisions, but for the lowest, whose teams would not match their places; each with both numbers."""
    bound = Counter(placing.to_division for placing in closing.revision.placings)
    divisions = sorted({series.division for series in closing.row.series})[:-1]
    sizes = ((division, bound[division], places(closing.season, division)) for division in divisions)
    return [(division, teams, room) for division, teams, room in sizes if teams != room]
