"""The offences that every league has, by code, and the checks of a rulebook's own rules, by kind."""

from collections.abc import Callable

from interclub.errors import translatable
from interclub.rules.league.codes import FIXED_CODES, REPEAT, RULE_TITLES
from interclub.rules.league.offences.base import OFFENCES as OFFENCES
from interclub.rules.league.offences.base import Evidence, Phrase, Wording
from interclub.rules.league.offences.eligibility import CHECKS as CHECKS
from interclub.rules.league.offences.lists import ENTRY_OFFENCES as ENTRY_OFFENCES
from interclub.rules.league.offences.matchday import LATE_STEPS as LATE_STEPS
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.rulebook_eligibility import RuleKind

if _missing := sorted(set(FIXED_CODES) - OFFENCES.keys()):
    raise NotImplementedError(f"No offence is registered for {', '.join(_missing)}")

LATE = frozenset(offence.code for offence in LATE_STEPS)
ROUTINE = frozenset(code for code in FIXED_CODES if OFFENCES[code].routine)
EXCUSABLE = frozenset(code for code in FIXED_CODES if OFFENCES[code].excusable)


def title_of(code: str, translate: Callable[..., str]) -> str:
    """A rule that has a name of its own has that as its title."""
    if known := OFFENCES.get(code) or CHECKS.get(code):
        return translate(known.title)
    if code in RULE_TITLES:
        return translate(RULE_TITLES[code])
    if code.endswith(REPEAT):
        return translate(translatable("%(rule)s, again"), rule=title_of(code.removesuffix(REPEAT), translate))
    return code.replace("-", " ").capitalize()


def wording_of(rulebook: Rulebook, code: str, facts: Evidence) -> Wording:
    """Says what happened. `facts` is the evidence and the `player`, with names in place of ids."""
    if code in OFFENCES:
        return OFFENCES[code].wording(facts)
    name = code.removesuffix(REPEAT)
    rule = next((one.eligibility[name] for one in rulebook.divisions.values() if name in one.eligibility), None)
    if rule is None:
        return Phrase(translatable("A breach of a rule that no longer applies"), {})
    check = CHECKS[RuleKind.ONE_TEAM if facts.get("reason") == "played-since" else rule.kind]
    if name == code:
        return check.wording(facts | {"code": name})
    if facts.keys() <= {"first_round", "player"}:
        return Phrase(check.again, facts)
    if facts.keys() <= {"first_match", "player"}:
        return Phrase(translatable("The team also broke this rule in match %(first_match)s"), facts)
    text = check.wording(facts | {"code": name})
    if "first_match" in facts:
        return Phrase(translatable("%(text)s, as in match %(number)s"), {"text": text, "number": facts["first_match"]})
    return Phrase(translatable("%(text)s, as in round %(round)s"), {"text": text, "round": facts["first_round"]})
