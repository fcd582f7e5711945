"""Findings and tie-breaks in words: what happened, under which article, and what it costs."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

from interclub.core.language import _, figures, ngettext
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.lists import ListProblem
from interclub.rules.league.match import PlayerId
from interclub.rules.league.offences import OFFENCES, title_of, wording_of
from interclub.rules.league.offences.base import OTHER_PLAYERS, Effect, Penalty, Phrase, PluralPhrase
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.rulebook_sections import TieBreak
from interclub.rules.league.tables import Standing
from interclub.rules.league.tie_breaks import CRITERIA

Names = Mapping[PlayerId, str]


def players_in(findings: Iterable[Finding]) -> set[PlayerId]:
    """Whose names the sentences need."""
    return {
        player
        for finding in findings
        for value in (finding.player_id, *map(finding.evidence.get, OTHER_PLAYERS))
        for player in _ids(value)
    }


def sentence(finding: Finding, rulebook: Rulebook, names: Names) -> str:
    """Such as "Board 3: Maes (1900) sits below Claeys (1850), art. 33.c: game lost, €12.50"."""
    values = {"what": what_happened(finding, rulebook, names), "cost": cost(finding, fines=rulebook.has(Part.FINES))}
    if article := rulebook.article(finding.code):
        text = _("%(what)s, art. %(article)s: %(cost)s", article=article, **values)
    else:
        text = _("%(what)s: %(cost)s", **values)
    return _("Board %(board)s: %(text)s", board=finding.board, text=text) if finding.board else text


def cost(finding: Finding, *, fines: bool = True) -> str:
    parts = [*penalty_words(finding.penalty), *([figures.euros(finding.fine)] if finding.fine else ())]
    return ", ".join(parts) or (_("no fine") if finding.code in OFFENCES and fines else _("noted, without a penalty"))


def penalty_words(penalty: Penalty) -> list[str]:
    effects = {
        Effect.GAME_LOST: _("game lost"),
        Effect.LOST_FROM_BOARD: _("this game and those below it lost"),
        Effect.ALL_GAMES_LOST: _("all games lost"),
        Effect.MATCH_FORFEITED: _("match lost"),
    }
    parts = [effects.get(penalty.effect), *deduction_words(penalty.match_points, penalty.board_points)]
    return [*filter(None, parts), *([_("team excluded")] if penalty.excludes else ())]


def deduction_words(match_points: float | None, halves: int | None) -> list[str]:
    return [
        *([_("match points deducted: %(points)s", points=figures.quarters(match_points))] if match_points else ()),
        *([_("board points deducted: %(points)s", points=figures.points(halves))] if halves else ()),
    ]


def title(code: str) -> str:
    return title_of(code, _)


def status_word(status: Status) -> str:
    return {
        Status.OPEN: _("under review"),
        Status.UPHELD: _("upheld"),
        Status.DISMISSED: _("dismissed"),
        Status.LAPSED: _("lapsed"),
    }[status]


def what_happened(finding: Finding, rulebook: Rulebook, names: Names) -> str:
    return _translated(wording_of(rulebook, finding.code, _facts(finding, names)), rulebook.timezone)


def problem_text(problem: ListProblem, names: Names) -> str:
    text = _translated(OFFENCES[problem.code].wording(_facts(problem, names)), ZoneInfo("UTC"))
    return f"{problem.team or names[problem.player_id or '']}: {text}"


def _facts(found: Finding | ListProblem, names: Names) -> dict[str, Any]:
    facts = {**found.evidence, "player": found.player_id}
    for key in facts.keys() & {"player", *OTHER_PLAYERS}:
        facts[key] = ", ".join(names.get(player, player) for player in _ids(facts[key]))
    return facts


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
    return _(CRITERIA[rule].name)


def tie_break_help(rules: Iterable[TieBreak]) -> list[str]:
    """How those are worked out whose names do not say so."""
    sonneborn = _(
        "Sonneborn-Berger adds up, match by match, the opponent's points in the table times the points "
        "scored against it."
    )
    berlin = _("The Berlin score weighs each board's points: the last board once, the one above it twice, and so on.")
    direct = _("Direct comparisons count only the matches among the level teams.")
    texts = {
        TieBreak.SONNEBORN_BERGER_MATCH: sonneborn,
        TieBreak.SONNEBORN_BERGER_BOARD: sonneborn,
        TieBreak.BERLIN: berlin,
        TieBreak.DIRECT_BERLIN: berlin,
        TieBreak.DIFFERENCE: _("The difference is the board points scored minus those conceded."),
        TieBreak.TOP_BOARD: _("Boards are compared from board 1 down, on points scored minus points conceded."),
        TieBreak.ELIMINATION: _(
            "Elimination leaves out the last board, then the one above it, until the totals differ."
        ),
    }
    found = (text for rule in rules for text in (direct * CRITERIA[rule].direct, texts.get(rule)))
    return list(dict.fromkeys(filter(None, found)))


def deduction_notes(table: Sequence[Standing]) -> list[str]:
    return [
        _("%(team)s: %(deductions)s.", team=row.team, deductions=", ".join(words))
        for row in table
        if (words := deduction_words(row.deducted, row.deducted_halves))
    ]


def tie_notes(table: Sequence[Standing]) -> list[str]:
    notes = deduction_notes(table)
    for upper, lower in pairwise(row for row in table if row.excluded_in is None):
        teams = {"upper": upper.team, "lower": lower.team}
        if rule := upper.ahead_by:
            notes.append(_ahead(upper, lower, rule))
        elif upper.rank == lower.rank and upper.played:
            notes.append(_("%(upper)s and %(lower)s are level on every count, and share their rank.", **teams))
    if due := [row.team for row in table if row.play_off_due]:
        notes.append(_("A play-off is due for %(teams)s. Their places are provisional.", teams=", ".join(due)))
    return notes


def _ahead(upper: Standing, lower: Standing, rule: TieBreak) -> str:
    values = {"upper": upper.team, "lower": lower.team, "rule": tie_break_name(rule)}
    (more, less), unit = upper.margin or (upper.value(rule), lower.value(rule)), CRITERIA[rule].unit
    if more is None or less is None or unit is None:
        return _("%(upper)s is ahead of %(lower)s on %(rule)s.", **values)
    values |= {"more": figures.quarters(more / unit), "less": figures.quarters(less / unit)}
    return _("%(upper)s is ahead of %(lower)s on %(rule)s: %(more)s to %(less)s.", **values)
