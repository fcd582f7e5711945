"""The clock, the hall, the press, the games and the arbiters' grades."""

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


def grades(page: Writer) -> None:
    if not (rules := page.rules.grades):
        return
    page.start("grades", _("Arbiters' grades"))

    def say(text: str, *names: str) -> None:
        page.say(text, *(f"grades.{name}" for name in names))

    text = _(
        "Leading %(count)s matches without trouble is a norm, once a season. The count starts anew in month %(month)s.",
        count=rules.league_matches,
        month=rules.season_month,
    )
    say(text, "league_matches", "season_month")
    text = _(
        "So is a national junior or senior championship; a rated event with over %(rated)s players, or with "
        "%(players)s or more who average %(average)s FIDE; and a national or international event with over %(large)s.",
        rated=rules.rated_over,
        players=rules.strong_players,
        average=rules.strong_average,
        large=rules.large_over,
    )
    say(text, "rated_over", "strong_players", "strong_average", "large_over")
    text = _(
        "Grade A takes %(norms)s norms earned in grade B: %(least)s to %(most)s from the league, and at least "
        "%(chief)s as chief arbiter.",
        norms=rules.norms,
        least=rules.least_league_norms,
        most=rules.most_league_norms,
        chief=rules.chief_norms,
    )
    say(text, "norms", "least_league_norms", "most_league_norms", "chief_norms")
    say(_("Norms in grade A that an application to FIDE takes: %(count)s.", count=rules.fide_norms), "fide_norms")
