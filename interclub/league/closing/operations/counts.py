"""The board's promotion counts: overrides of the season's rulebook, with a decision that holds the reason."""

from collections.abc import Mapping
from dataclasses import replace

from interclub.core.actor import Actor
from interclub.core.language import _
from interclub.core.write import writing
from interclub.league.assessment import reassess
from interclub.league.closing.models import decisions_of
from interclub.league.closing.operations.decisions import reason_given
from interclub.league.closing.operations.publishing import add_decision
from interclub.league.closing.queries import count_settings, counts_subject, shapes
from interclub.league.rulings.operations.rulings import require_rtn
from interclub.league.season_setup.queries import numbers, setups
from interclub.rules.league.decision import Decision, DecisionKind, next_number
from interclub.rules.league.rulebook import Rulebook
from interclub.seasons.models import SeasonRow


def set_counts(
    actor: Actor, season: SeasonRow, typed: Mapping[str, str], reason: str, opened: str | None = None
) -> None:
    """`typed` has texts by key, such as {"divisions.4.extra_relegated": "1"}. Counts out of balance are kept too."""
    with writing(actor) as write:
        require_rtn(actor, season)
        known = {key for own in count_settings(season.rulebook).values() for key in own.values()}
        if others := typed.keys() - known:
            raise numbers.InvalidValuesError(dict.fromkeys(sorted(others), _("This is not a promotion count.")))
        old = setups.setup_of(season)
        new = replace(old, pinned=numbers.overridden(season.pinned, typed))
        if not (changed := setups.differences(old, new)):
            return
        setups.require_opened_on(opened, old, new)
        _require_possible(season, new.pinned.rulebook, {int(key.split(".")[1]) for key in changed})
        decision = Decision(
            next_number(decisions_of(season)), DecisionKind.COUNTS, write.now, None, reason_given(reason)
        )
        season.overrides = dict(new.pinned.overrides)
        add_decision(season, decision, actor.user_id)
        before, after = ({key: pair[side] for key, pair in changed.items()} for side in (0, 1))
        write.audit(counts_subject(season), "counts-set", before, after)
        reassess(write, season)


def _require_possible(season: SeasonRow, rulebook: Rulebook, divisions: set[int]) -> None:
    problems, known = {}, shapes(season)
    for number in sorted(divisions):
        rules = rulebook.divisions[number]
        up, down = rules.promoted + bool(rules.extra_promoted), rules.relegated + bool(rules.extra_relegated)
        if max(up, 1) + down > rules.series_size:
            problems[f"divisions.{number}"] = _("More teams would move than a {series} has.")
        for name in ("extra_promoted", "extra_relegated"):
            if known.get(number) and getattr(rules, name) > len(known[number]):
                problems[f"divisions.{number}.{name}"] = _(
                    "There is one extra place for each {series} at most, so %(most)s. Raise the count per {series}.",
                    most=len(known[number]),
                )
    if problems:
        raise numbers.InvalidValuesError(problems)
