"""The state of a match in words, for pages, PDFs, feeds, sheets and mails alike."""

from collections.abc import Iterator
from typing import NamedTuple

from interclub.core.language import _, figures, lazy_gettext
from interclub.rules.league.state import MatchState, Phase
from interclub.rules.league.tables import Standing

_PHASES = {
    Phase.UNDER_WAY: (lazy_gettext("in progress"), "info"),
    Phase.AWAITING_RESULT: (lazy_gettext("result awaited"), ""),
    Phase.SCORE_SENT: (lazy_gettext("team score; the boards follow"), "info"),
    Phase.FORFEITED: (lazy_gettext("team forfeit"), "bad"),
    Phase.FORFEIT_RULED: (lazy_gettext("forfeited by ruling"), "bad"),
    Phase.STRUCK: (lazy_gettext("struck: a team is out"), ""),
    Phase.BYE: (lazy_gettext("not played"), ""),
}


class Remark(NamedTuple):
    text: str
    #: The class of its badge.
    tone: str = ""


def remarks(state: MatchState, *, live: bool = True) -> Iterator[Remark]:
    """What a reader must know beside the time, the place and the score. An ordinary match has none.

    What is printed or copied is not `live`: it leaves out what the next hours change.
    """
    if (phase := _phase(state)) and (live or state.phase not in (Phase.UNDER_WAY, Phase.AWAITING_RESULT)):
        yield phase
    if state.is_bye or state.struck:
        return
    if state.under_review:
        yield Remark(_("under review"), "warn")
    tone = "warn" if state.is_on else ""
    if not state.is_dated:
        if state.is_on and state.moved_from:
            yield Remark(_("postponed from %(day)s", day=figures.short_day(state.moved_from)), tone)
        elif state.is_on:
            yield Remark(_("date to be agreed"), tone)
    elif state.moved_from:
        yield Remark(_("moved from %(day)s", day=figures.short_day(state.moved_from)), tone)
    elif state.other_time and state.is_on:
        yield Remark(_("other time"), tone)
    if state.other_venue and state.is_on:
        yield Remark(_("other venue"), tone)


def state_text(state: MatchState) -> str:
    """The remarks as plain text, for what is printed or copied."""
    return " · ".join(remark.text for remark in remarks(state, live=False))


def _phase(state: MatchState) -> Remark | None:
    if state.phase is Phase.FORFEIT_ANNOUNCED:
        return Remark(_announcement(*state.forfeits), "bad")
    if state.phase in (Phase.SCHEDULED, Phase.PLAYED):
        return None
    text, tone = _PHASES[state.phase]
    return Remark(str(text), tone)


def _announcement(home: bool, away: bool) -> str:
    if home and away:
        return _("called off: both teams forfeit")
    return _("called off: the home team forfeits") if home else _("called off: the visitors forfeit")


def why_out(row: Standing) -> str:
    """For a team that is out of the competition."""
    return _("withdrew") if row.withdrew else _("excluded")
