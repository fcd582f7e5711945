"""Why the assistant has no proposal, in the captain's words."""

from interclub.core.language import _
from interclub.core.language.articles import citing
from interclub.league.labels.findings import sentence, title
from interclub.rules.league.assistant.situation import Refusal, WishReason
from interclub.rules.league.codes import RULE_TITLES, Code
from interclub.rules.league.finding import Finding
from interclub.rules.league.season import Season


def refusal_sentence(refusal: Refusal, season: Season) -> str:
    names = {player.id: player.last_name for player in season.players.values()}
    values = {"team": ", ".join(refusal.teams), "player": names.get(refusal.player or "", "")}
    if refusal.reason is WishReason.REJECTED and refusal.finding:
        offence = sentence(refusal.finding, season.rulebook, names)
        return _("The rules check rejected the proposal for %(team)s: %(offence)s", offence=offence, **values)
    if refusal.reason is WishReason.OTHER_RULES and refusal.finding:
        return _(
            "The assistant could not fill the boards of %(team)s within the rule “%(rule)s”. Choose the players "
            "yourself: the check shows what each lineup costs.",
            rule=title(refusal.finding.code),
            **values,
        )
    if refusal.reason is WishReason.PLAYER_BARRED:
        return _barred(refusal, season, values)
    return {
        WishReason.TEAM_CLOSED: _(
            "%(player)s cannot be pinned to %(team)s, which has no lineup left to set.", **values
        ),
        WishReason.PLAYER_BOOKED: _("%(player)s cannot be pinned, having played for %(team)s on this date.", **values),
        WishReason.TOO_MANY_PINS: _("More players are pinned to %(team)s than it has boards to play.", **values),
        WishReason.TOO_FEW_PLAYERS: _(
            "Too few players are left to join those pinned to %(team)s. Remove a pin, or find more players.", **values
        ),
        WishReason.AVERAGES: _(
            "With the pins to %(team)s, a team would have a higher average rating than a team in a higher {division}.",
            **values,
        ),
        WishReason.NOT_FOUND: _("The search reached its limit without finding lineups. Try with fewer pins."),
    }[refusal.reason]


def _barred(refusal: Refusal, season: Season, values: dict[str, str]) -> str:
    """A finding's own sentence names a board, which a pin does not have."""
    finding = refusal.finding
    if finding is None:
        return _("%(player)s is not qualified to play for %(team)s in this match.", **values)
    return citing(_bar(finding, values), season.rulebook.article(finding.code))


def _bar(finding: Finding, values: dict[str, str]) -> str:
    values = values | {"other": finding.evidence.get("team", "")}
    if finding.code is Code.TITULAR:
        return _("%(player)s is a titular of %(other)s, and may not play for %(team)s.", **values)
    if finding.code is Code.RESERVE_CAP:
        return _(
            "%(player)s (%(rating)s) is rated above %(cap)s, the cap for a reserve of %(team)s.",
            **finding.evidence,
            **values,
        )
    if finding.code is Code.RESERVE:
        return _("%(player)s has played for %(other)s in the same {series}, and may not play for %(team)s.", **values)
    if finding.code not in RULE_TITLES:
        return _("%(player)s may not play for %(team)s, by the rule “%(rule)s”.", rule=title(finding.code), **values)
    return _("%(player)s may not play for %(team)s on that day.", **values)
