"""What the judge carries from one date to the next. Where that is nothing, earlier matches need not be replayed."""

from collections.abc import Collection, Hashable, Iterable

from interclub.rules.league.codes import Code
from interclub.rules.league.offences import CHECKS
from interclub.rules.league.rulebook_eligibility import OneTeamRule, Rule, RuleKind
from interclub.rules.league.season import Season, Team

#: These read nothing of an earlier date, unless they count appearances. Any other kind is taken to.
_OF_THE_DAY = {RuleKind.REGISTERED, RuleKind.NOMINEE, RuleKind.ORDER, RuleKind.CAP, RuleKind.QUOTA, RuleKind.GAP}


def remembers(season: Season, teams: Collection[Team], found: Iterable[str]) -> bool:
    """Whether the matches of these teams may bear on their later ones. `found` are the codes of their findings."""
    if season.other_phases or any(season.series[team.series].listing for team in teams):
        return True
    rules = season.rulebook.rules
    lasting = {Code.TEAM_FORFEIT, *(code for code, rule in rules if rule.repeat or rule.excludes)}
    return not lasting.isdisjoint(found) or any(_binds(rule, teams) for _code, rule in rules)


def _binds(rule: Rule, teams: Collection[Team]) -> bool:
    """A player who is bound to one team is at fault only in another within the same scope."""
    if not isinstance(rule, OneTeamRule):
        return rule.kind not in _OF_THE_DAY or CHECKS[rule.kind].counts_appearances(rule)

    def scope(team: Team) -> Hashable:
        within = {"series": team.series, "division": team.division}.get(rule.per)
        return within, None if rule.across_clubs else team.club_id

    return rule.per != "date" and len(set(map(scope, teams))) < len(teams)
