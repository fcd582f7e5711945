"""Findings and tie-breaks in words: what happened, under which article, and what it costs."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from itertools import pairwise
from zoneinfo import ZoneInfo

from interclub.core.language import _, figures, ngettext
from interclub.rules.league.codes import Code
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.lists import ListProblem
from interclub.rules.league.match import PlayerId
from interclub.rules.league.offences import OFFENCES
from interclub.rules.league.offences.base import Effect, Phrase, PluralPhrase
from interclub.rules.league.rulebook import Rulebook, TieBreak
from interclub.rules.league.tables import Standing

Names = Mapping[PlayerId, str]


def players_in(findings: Iterable[Finding]) -> set[PlayerId]:
    """Whose names the sentences need."""
    return {
        player
        for finding in findings
        for value in (finding.player_id, *map(finding.evidence.get, OFFENCES[finding.code].other_players))
        for player in _ids(value)
    }


def sentence(finding: Finding, rulebook: Rulebook, names: Names) -> str:
    """Such as "Board 3: Maes (1900) sits below Claeys (1850), art. 33.c: game lost, €12.50"."""
    values = {"what": what_happened(finding, rulebook, names), "cost": cost(finding)}
    if article := rulebook.article(finding.code):
        text = _("%(what)s, art. %(article)s: %(cost)s", article=article, **values)
    else:
        text = _("%(what)s: %(cost)s", **values)
    return _("Board %(board)s: %(text)s", board=finding.board, text=text) if finding.board else text


def cost(finding: Finding) -> str:
    effects = {
        Effect.GAME_LOST: _("game lost"),
        Effect.ALL_GAMES_LOST: _("all games lost"),
        Effect.MATCH_FORFEITED: _("match lost"),
    }
    parts = (
        effects.get(finding.effect),
        finding.excludes and _("team excluded"),
        finding.fine and figures.euros(finding.fine),
    )
    return ", ".join(part for part in parts if isinstance(part, str)) or _("no fine")


def title(code: Code) -> str:
    return _(OFFENCES[code].title)


def status_word(status: Status) -> str:
    return {
        Status.OPEN: _("under review"),
        Status.UPHELD: _("upheld"),
        Status.DISMISSED: _("dismissed"),
        Status.LAPSED: _("lapsed"),
    }[status]


def what_happened(finding: Finding, rulebook: Rulebook, names: Names) -> str:
    return _offence_text(finding, names, rulebook.timezone)


def problem_text(problem: ListProblem, names: Names) -> str:
    return f"{problem.team or names[problem.player_id or '']}: {_offence_text(problem, names, ZoneInfo('UTC'))}"


def _offence_text(found: Finding | ListProblem, names: Names, zone: ZoneInfo) -> str:
    offence, facts = OFFENCES[found.code], {**found.evidence, "player": found.player_id}
    for key in facts.keys() & {"player", *offence.other_players}:
        facts[key] = ", ".join(names.get(player, player) for player in _ids(facts[key]))
    return _translated(offence.wording(facts), zone)


def _ids(value: PlayerId | list[PlayerId] | None) -> list[PlayerId]:
    return [value] if isinstance(value, str) else value or []


def _translated(value: object, zone: ZoneInfo) -> str:
    """A phrase, or one of its values, in the reader's language."""
    match value:
        case Phrase(text, values):
            return _(text, **_values(values, zone))
        case PluralPhrase(singular, plural, number, values):
            return ngettext(singular, plural, number, **_values(values, zone))
        case list():
            return " ".join(_translated(one, zone) for one in value)
        case datetime():
            return figures.moment(value, zone)
        case Fraction():
            return figures.average(float(value))
    return str(value)


def _values(values: Mapping[str, object], zone: ZoneInfo) -> dict[str, str]:
    """Moments that would read alike, such as a deadline and a step that just missed it, get their seconds."""
    texts = {key: _translated(one, zone) for key, one in values.items()}
    moments = {key: one for key, one in values.items() if isinstance(one, datetime)}
    if len({texts[key] for key in moments}) < len(moments):
        texts |= {key: f"{texts[key]}:{one:%S}" for key, one in moments.items()}
    return texts


def tie_break_name(rule: TieBreak) -> str:
    return {
        TieBreak.BOARD_POINTS: _("board points"),
        TieBreak.PLAY_OFF: _("the play-off"),
        TieBreak.SONNEBORN_BERGER_MATCH: _("Sonneborn-Berger on match points"),
        TieBreak.SONNEBORN_BERGER_BOARD: _("Sonneborn-Berger on board points"),
    }[rule]


def tie_notes(table: Sequence[Standing]) -> list[str]:
    notes = []
    for upper, lower in pairwise(row for row in table if row.excluded_in is None):
        teams = {"upper": upper.team, "lower": lower.team}
        if rule := upper.ahead_by:
            values = {"rule": tie_break_name(rule), "more": _value(upper, rule), "less": _value(lower, rule)}
            notes.append(_("%(upper)s is ahead of %(lower)s on %(rule)s: %(more)s to %(less)s.", **teams, **values))
        elif upper.rank == lower.rank and upper.played:
            notes.append(_("%(upper)s and %(lower)s are level on every count, and share their rank.", **teams))
    if due := [row.team for row in table if row.play_off_due]:
        notes.append(_("A play-off is due for %(teams)s. Their places are provisional.", teams=", ".join(due)))
    return notes


def _value(row: Standing, rule: TieBreak) -> str:
    value = row.value(rule)
    if rule is TieBreak.SONNEBORN_BERGER_BOARD:
        return f"{value // 4}{('', '¼', '½', '¾')[value % 4]}"
    return figures.points(value) if rule is TieBreak.BOARD_POINTS else str(value)
