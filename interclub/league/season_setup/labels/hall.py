"""The clock, the hall, the press and the games."""

from interclub.core.language import _
from interclub.league.labels.hall import clock_rule, impaired_rule
from interclub.league.season_setup.labels.writer import Writer, days, hours


def match_day(page: Writer) -> None:
    rules = page.rules
    if not (rules.clock or rules.hall or rules.press or rules.games):
        return
    page.start("match-day", _("Match day"))
    if rules.clock:
        page.say(clock_rule(rules.clock), "clock.periods", "clock.increment", "clock.default_minutes")
        if text := impaired_rule(rules.clock):
            page.say(text, "clock.impaired_periods")
    if rules.hall and rules.hall.person_in_charge:
        text = _(
            "In charge of a match is the appointed arbiter; otherwise a non-player or an arbiter on whom the captains "
            "agree; otherwise the visiting captain, if present at the start; otherwise the home captain."
        )
        page.say(text, "hall.person_in_charge")
    if rules.hall and rules.hall.board:
        page.say(_("The host displays the players and the results of all matches in its hall."), "hall.board")
    if rules.press:
        text = _(
            "When the team scores are due, the press is mailed the scores and the table, %(hours)s later at most.",
            hours=hours(rules.press.within_hours),
        )
        page.say(text, "press.within_hours")
    if rules.games and (names := page.names(rules.games.divisions)):
        text = _(
            "The host sends in the games within %(days)s of the match. This holds in: %(names)s.",
            days=days(rules.games.days),
            names=names,
        )
        page.say(text, "games.days", "games.divisions")
        if rules.games.reminder_days:
            text = _("The host is reminded %(days)s before the games are due.", days=days(rules.games.reminder_days))
            page.say(text, "games.reminder_days")
