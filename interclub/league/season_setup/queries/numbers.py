"""The rulebook's settings as texts to edit, and typed texts as a season's overrides."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from interclub.core.files.settings_problems import cause
from interclub.core.language import _
from interclub.errors import UserError
from interclub.league.labels.findings import title
from interclub.league.season_setup.labels.eligibility import rule_setting_names
from interclub.league.season_setup.labels.settings import limit_names, section_names, setting_names
from interclub.league.season_setup.queries import kinds, tables
from interclub.league.season_setup.queries.kinds import NumberKind
from interclub.league.season_setup.queries.tables import SWITCHED
from interclub.rules.league.rulebook import BY_DIVISION, Part, PinnedRulebook, Rulebook, RulebookError
from interclub.rules.league.rulebook_checks import contradictions
from interclub.rules.league.rulebook_eligibility import RULES, Rule, RuleKind
from interclub.rules.league.rulebook_keys import related, value_at, values
from interclub.rules.league.rulebook_sections import Limit

#: Ends the key of the switch of each section in `SWITCHED`, which is no key of the rulebook.
ON = "on"
SWITCHES = {f"{section}.{ON}" for section in SWITCHED}
_OPTIONAL_LIMITS = ("results.boards", "results.signature", "results.confirmation")
#: A division's page has those of their settings in which it differs from the league.
_OWN_SECTIONS = set(BY_DIVISION) - {"eligibility"}
#: The settings that mean nothing without a part.
_OF_PART = {
    Part.FINES: r"fine$|announced|compensation|team_notice_hours",
    Part.FEES: r"fee$",
    Part.PRIZES: r"prizes$",
    Part.MONEY: r"deposit$",
    Part.MOVEMENTS: r"promoted$|relegated$|divisions\.(series|byes)$",
    Part.LISTS: r"^(listed|own_team|nominees_exempt|exempt)$",
}
#: A rule's form folds these away while they have their default.
_RARE = {"most_players", "across_clubs", "nominees_exempt", "boards_off", "margin", "higher_teams", "not_compared"}
_RARE |= {"or_tag", "from_round", "rating_from", "unrated", "board_points", "match_points", "excludes", "repeat"}
_KIND = kinds.choice({kind.value: kind.value for kind in RuleKind})


@dataclass(frozen=True)
class RulebookSetting:
    #: Such as "divisions.1.entry_fee".
    key: str
    section: str
    name: str
    kind: NumberKind
    text: str
    #: False if it belongs to a part that is off. Giving it a value may switch that on.
    in_use: bool = True

    @property
    def words(self) -> str:
        return self.kind.in_words(self.text)


class InvalidValuesError(UserError):
    def __init__(self, problems: Mapping[str, str]) -> None:
        super().__init__(" ".join(f"{label(key)}: {problem}" for key, problem in problems.items()))
        self.problems = problems


def sections(rulebook: Rulebook) -> dict[str, str]:
    divisions = {f"divisions.{n}": _("{Division} %(name)s", name=one.name) for n, one in rulebook.divisions.items()}
    return divisions | {key: name for key, name in section_names().items() if _is_on(rulebook, key)}


def unused_sections(rulebook: Rulebook) -> dict[str, str]:
    """Those that a season can switch on."""
    names = section_names()
    return {key: names[key] for key in (*SWITCHED, "results", "arbiters") if not _is_on(rulebook, key)}


def _is_on(rulebook: Rulebook, section: str) -> bool:
    part = Part.DEADLINES if section == "results" else section
    return part not in set(Part) - {Part.ELIGIBILITY} or rulebook.has(part) or section in rulebook.model_fields_set


def settings(rulebook: Rulebook) -> Iterator[RulebookSetting]:
    """But for those of the eligibility rules, which `rule_settings` gives."""
    names, special, on = setting_names(), kinds.by_key(), sections(rulebook)
    off = [pattern for part, pattern in _OF_PART.items() if not rulebook.has(part)]
    for section in on | unused_sections(rulebook):
        if section in SWITCHED:
            key, text = f"{section}.{ON}", kinds.SWITCH.show(section in on)
            yield RulebookSetting(key, section, names[key], kinds.SWITCH, text, section in on)
        for key, general in _keys_in(rulebook, section, names):
            in_use = section in on and not any(re.search(pattern, general) for pattern in off)
            for one in _settings_at(rulebook, section, key, names[general], special.get(general)):
                yield one if in_use else replace(one, in_use=False)


def _keys_in(rulebook: Rulebook, section: str, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each with the key of its name."""
    for general in names:
        group, _dot, rest = general.partition(".")
        may_differ = group in _OWN_SECTIONS and section.startswith("divisions.")
        if group == section.partition(".")[0] and rest != ON:
            yield f"{section}.{rest}", general
        elif may_differ and value_at(rulebook, f"{section}.{general}") != value_at(rulebook, general):
            yield f"{section}.{general}", general


def _settings_at(
    rulebook: Rulebook, section: str, key: str, name: str, kind: NumberKind | None = None
) -> Iterator[RulebookSetting]:
    value = value_at(rulebook, key)
    if isinstance(value, Limit):
        for part, part_name in limit_names(name).items():
            yield from _settings_at(rulebook, section, f"{key}.{part}", part_name)
    elif value is None and key in _OPTIONAL_LIMITS:
        for part, one in (("day", kinds.WHOLE), ("by", kinds.CLOCK)):
            yield RulebookSetting(f"{key}.{part}", section, limit_names(name)[part], kinds.optional(one), "", False)
    elif value is not None or (kind and section != "eligibility"):
        kind = kind or kinds.BY_WORD.get(re.split(r"[._]", key)[-1]) or kinds.BY_TYPE[type(value)]
        in_use = value is not None or key in ("withdrawals.keep_from", *kinds.RATES)
        yield RulebookSetting(key, section, name, kind, kind.show(value), in_use)


def rule_keys(rulebook: Rulebook) -> dict[str, Rule]:
    """The league's eligibility rules, and what a division has in place of one or beside them, by their keys."""
    own = {
        f"divisions.{number}.eligibility.{name}": rule
        for number, division in rulebook.divisions.items()
        for name, rule in division.eligibility.items()
        if rule != rulebook.eligibility.get(name)
    }
    return {f"eligibility.{name}": rule for name, rule in rulebook.eligibility.items()} | own


def removed_rules(pinned: PinnedRulebook) -> dict[str, Rule]:
    """Those of the rulebook that the season has taken away, by their keys."""
    written = pinned.documents[0].get("eligibility") or {}
    if not written.keys() - pinned.rulebook.eligibility.keys():
        return {}
    overrides = {key: value for key, value in pinned.documents[1].items() if key not in ("eligibility", "divisions")}
    rules = PinnedRulebook(pinned.text, overrides).rulebook.eligibility
    return {f"eligibility.{name}": rule for name, rule in rules.items() if name not in pinned.rulebook.eligibility}


def new_rule_key(pinned: PinnedRulebook, kind: RuleKind) -> str:
    taken = {key.rpartition(".")[2] for key in rule_keys(pinned.rulebook) | removed_rules(pinned)}
    names = (f"{kind}-{number}" if number > 1 else str(kind) for number in count(1))
    return f"eligibility.{next(name for name in names if name not in taken)}"


def rule_settings(pinned: PinnedRulebook, key: str, kind: RuleKind) -> list[RulebookSetting]:
    """Of the rule with that key, such as "eligibility.order"; or of a new one of that kind.

    Typing `<key>.kind` adds the rule, and emptying it takes the rule away.
    """
    rule = value_at(pinned.rulebook, key)
    own, *others = _of_rule(pinned.rulebook, key, kind, rule or removed_rules(pinned).get(key), exists=rule is not None)
    return [replace(own, name=label(own.key)), *others]


def _of_rule(
    rulebook: Rulebook, key: str, kind: RuleKind, rule: Rule | None, *, exists: bool = True
) -> list[RulebookSetting]:
    """The first is its kind, without a name: `label` takes long."""
    fields, by_name = RULES[kind].model_fields, kinds.of_rule(kind)
    found = [RulebookSetting(f"{key}.kind", "eligibility", "", _KIND, kind.value if exists else "")]
    for name, words in rule_setting_names().items():
        if (field := fields.get(name.partition(".")[0])) is None:
            continue
        value = value_at(rule, name) if rule else None if field.is_required() else field.default
        text = "" if value is None else by_name[name].show(value)
        is_rare = name.partition(".")[0] in _RARE
        usual = by_name[name].show(field.default) if name in _RARE else ""
        needed = (part for part, pattern in _OF_PART.items() if re.search(pattern, name))
        in_use = all(map(rulebook.has, needed)) and not (is_rare and text == usual)
        found.append(RulebookSetting(f"{key}.{name}", "eligibility", words, by_name[name], text, in_use))
    return found


def _in_rules(rulebook: Rulebook) -> Iterator[RulebookSetting]:
    """What each rule sets beyond its kind's defaults."""
    for key, rule in rule_keys(rulebook).items():
        usual = _of_rule(rulebook, key, rule.kind, None, exists=False)
        yield from (
            one
            for one, other in zip(_of_rule(rulebook, key, rule.kind, rule), usual, strict=True)
            if one.text != other.text
        )


def doubted(pinned: PinnedRulebook) -> list[RulebookSetting]:
    """Those that no official text confirms, nor the season."""
    rulebook = pinned.rulebook
    of_rules = (replace(one, name=label(one.key)) for one in _in_rules(rulebook) if one.key.startswith("eligibility."))
    every = {one.key: one for one in (*(one for one in of_rules if one.kind is not _KIND), *settings(rulebook))}
    found = (one for one in every.values() if any(related(one.key, key) for key in pinned.doubted))
    order = list(sections(rulebook))
    shown = (one for one in found if one.in_use or (one.key in pinned.doubted and one.section in order))
    return sorted(shown, key=lambda one: order.index(one.section))


def doubts_in_words(pinned: PinnedRulebook) -> list[str]:
    """For whoever creates a season with a command."""
    if not pinned.awaits_confirmation:
        return []
    return [
        _("No official text confirms these values:"),
        *(f"  {label(one.key)}: {one.words or '–'}" for one in doubted(pinned)),
        _(
            "Until the {director} confirms or changes them, under Season or with `interclub season confirm`, no "
            "finding is upheld by a ruling here and none is charged."
        ),
    ]


def texts(rulebook: Rulebook) -> dict[str, str]:
    """A section that is off has only its switch."""
    on = sections(rulebook)
    own = (one for one in settings(rulebook) if one.section in on or one.key in SWITCHES)
    return {setting.key: setting.text for setting in (*_in_rules(rulebook), *own)}


def label(key: str) -> str:
    """Of a setting, of an eligibility rule, or of a whole section."""
    names, general = section_names() | setting_names(), re.sub(r"\.\d+(?=\.|$)", "", key)
    general = general if general in names else re.sub(rf"^divisions\.(?=({'|'.join(BY_DIVISION)})\.)", "", general)
    parent, _dot, last = general.rpartition(".")
    name = names.get(general) or limit_names(names.get(parent, parent)).get(last, "")
    if general not in names and (rule := re.fullmatch(r"eligibility\.([^.]+)\.?(.*)", general)):
        name = " · ".join(filter(None, (title(rule[1]), rule_setting_names().get(rule[2]))))
    if division := re.match(r"divisions\.(\d+)", key):
        return " · ".join(filter(None, (_("{Division} %(name)s", name=division[1]), name)))
    return name or key


def in_words(key: str, text: str) -> str:
    """A setting's text as its form offers it."""
    general = re.sub(r"^divisions\.\d+\.", "", key)
    rule = re.fullmatch(r"eligibility\.[^.]+\.(.+)", general)
    if rule and rule[1] == "kind":
        return _("applies") if text else ""
    kind = kinds.SWITCH if key in SWITCHES else kinds.by_key().get(general)
    kind = kind or (kinds.of_rule(RuleKind.QUOTA).get(rule[1]) if rule else None)
    return kind.in_words(text) if kind and text else text


def overridden(pinned: PinnedRulebook, typed: Mapping[str, str]) -> PinnedRulebook:
    """With the typed texts, by key. A value that is the rulebook's own again needs no override."""
    known = {setting.key: setting for setting in (*settings(pinned.rulebook), *_typed_rules(pinned, typed))}
    if unknown := next((key for key in typed if key not in known), None):
        raise UserError(_("The rulebook has no number %(key)s.", key=unknown))
    changed = {key: text.strip() for key, text in typed.items() if text.strip() != known[key].text}
    (base, overrides), problems = deepcopy(pinned.documents), {}
    gone = [key.rpartition(".")[0] for key, text in changed.items() if _takes_away(key, text)]
    for key in gone:
        tables.take_away(overrides, base, key)
    for key, text in sorted(changed.items(), key=lambda item: not _brings_in(item[0])):
        try:
            if any(related(key, one) for one in gone):
                continue
            value = known[key].kind.read(text)
            if _brings_in(key):
                table = deepcopy(SWITCHED[key.partition(".")[0]]) if key in SWITCHES else {"kind": value}
                tables.bring_in(overrides, base, key.rpartition(".")[0], table)
            elif value is None and ".repeat." in key:
                tables.drop(overrides, key.split("."))
            else:
                tables.put(overrides, base, key.split("."), value)
        except ValueError:
            problems[key] = _("This cannot be read. %(hint)s", hint=known[key].kind.hint)
    if problems:
        raise InvalidValuesError(problems)
    return _consistent(_without_stale_doubts(_valid(PinnedRulebook(pinned.text, overrides), known)), pinned)


def _without_stale_doubts(pinned: PinnedRulebook) -> PinnedRulebook:
    """A rule that is gone has no value left to confirm."""
    known, doubts = values(pinned.rulebook), pinned.rulebook.unconfirmed
    left = [key for key in doubts if any(f"{one}.".startswith(f"{key}.") for one in known)]
    if len(left) == len(doubts):
        return pinned
    return PinnedRulebook(pinned.text, {**pinned.overrides, "unconfirmed": left})


def _takes_away(key: str, text: str) -> bool:
    """Whether that text takes the key's whole table away: a section, a rule, its repeat, or a deadline."""
    return text == "0" if key in SWITCHES else not text and key.endswith((".kind", ".repeat.sanction", ".day"))


def _brings_in(key: str) -> bool:
    return key in SWITCHES or key.endswith(".kind")


def _typed_rules(pinned: PinnedRulebook, typed: Mapping[str, str]) -> Iterator[RulebookSetting]:
    """The settings of the rules that the texts add or change. One that `settings` has too is read as it has it."""
    found = {key: rule.kind for key, rule in rule_keys(pinned.rulebook).items()}
    for key, text in typed.items():
        if re.fullmatch(r"eligibility\.[^.]+\.kind", key) and text in RULES:
            found.setdefault(key.removesuffix(".kind"), RuleKind(text))
    plain = {setting.key for setting in settings(pinned.rulebook)}
    for key, kind in found.items():
        if any(related(key, one) for one in typed):
            yield from (
                one for one in rule_settings(pinned, key, kind) if f"{key}.kind" in typed or one.key not in plain
            )


def _consistent(pinned: PinnedRulebook, before: PinnedRulebook) -> PinnedRulebook:
    """A contradiction that the season had already does not block another change."""
    old = contradictions(before.rulebook)
    if new := [one for one in contradictions(pinned.rulebook) if one not in old]:
        raise InvalidValuesError({one.key: _named(_(one.cause, **one.figures), one.key) for one in new})
    return pinned


def _valid(pinned: PinnedRulebook, known: Mapping[str, RulebookSetting]) -> PinnedRulebook:
    try:
        _rulebook = pinned.rulebook
    except RulebookError as error:
        if not isinstance(error.__cause__, ValidationError):
            raise
        problems = {}
        for problem in error.__cause__.errors():
            place = ".".join(map(str, problem["loc"]))
            key = next((key for key in known if f"{place}.".startswith(f"{key}.")), place)
            problems[key] = _in_words(problem, place)
        raise InvalidValuesError(problems) from error
    return pinned


def _in_words(problem: ErrorDetails, place: str) -> str:
    return _named(cause(problem), place)


def _named(plain: str, place: str) -> str:
    """The rulebook's own messages name a key in backticks."""
    group = place.partition(".")[0]
    names = setting_names() | {f"{group}.{key}": name for key, name in section_names().items()}
    names |= {f"{group}.{key}": name for key, name in rule_setting_names().items() if "eligibility" in place}
    return re.sub(r"`(\w+)`", lambda key: f"“{names.get(f'{group}.{key[1]}', key[1])}”", plain) + "."
