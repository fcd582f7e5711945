"""The league's shape, its tables and movements, and its fees."""

from babel.dates import get_day_names

from interclub.core.language import _, figures, locale, ngettext
from interclub.core.language.figures import euros
from interclub.league.labels.closing import cup_rule
from interclub.league.labels.findings import tie_break_help, tie_break_name
from interclub.league.season_setup.labels.writer import Column, Writer, amounts, days, hours, month_day
from interclub.rules.league.arrangement import notice_days
from interclub.rules.league.rulebook import Division, Part
from interclub.rules.league.rulebook_sections import GamePoints, Tables


def league(page: Writer) -> None:
    page.start("league", _("The league"))
    rules = page.rules
    start = f"{rules.matches.start:%H:%M}"
    text = _(
        "The usual day of play is %(day)s, and matches start at %(time)s. All times are those of %(zone)s.",
        day=get_day_names(locale=locale())[rules.matches.weekday.number],
        time=start,
        zone=rules.timezone.key,
    )
    page.say(text, "matches.weekday", "matches.start", "timezone")
    odd, even = _("The home team has White on the odd boards."), _("The home team has White on the even boards.")
    pattern = _("The home team's colours repeat from board 1: %(pattern)s.", pattern=rules.matches.colours)
    page.say({"WB": odd, "BW": even}.get(rules.matches.colours, pattern), "matches.colours")
    if most := rules.calendar.double_up_to:
        text = _("In a {series} of %(teams)s teams or fewer, the teams meet twice.", teams=most)
        page.say(text, "calendar.double_up_to")
    if rules.calendar.sign_up:
        dates = dict(zip(("open", "close", "first", "last"), map(month_day, rules.calendar.sign_up), strict=True))
        text = _(
            "As a rule, teams are entered from %(open)s to %(close)s, and lists filed from %(first)s to %(last)s.",
            **dates,
        )
        page.say(text, "calendar.sign_up")
    page.by_division(
        (_("Boards"), "boards", str),
        (_("Teams in a {series}"), "series_size", str),
        (_("Rests in these rounds of the others"), "skips", lambda rounds: ", ".join(map(str, sorted(rounds)))),
    )


def tables(page: Writer) -> None:
    page.start("tables", _("Tables"))
    _scoring(page, page.rules.tables, page.rules.game_points)
    for number, one in sorted(page.rules.divisions.items()):
        if (one.tables, one.game_points) != (page.rules.tables, page.rules.game_points):
            page.say(_("{Division} %(name)s scores differently:", name=one.name))
            _scoring(page, one.tables, one.game_points, f"divisions.{number}.")
    _withdrawals(page)
    if page.rules.has(Part.PLAY_OFFS):
        _play_offs(page)


def ties(page: Writer) -> None:
    """A cup has this in place of its tables."""
    page.start("tables", _("Ties"))
    _game_points(page, page.rules.game_points)
    page.say(_("The team with more board points goes through."))
    if steps := page.rules.divisions[1].tables.tie_breaks:
        text = _("A level match is decided by: %(rules)s.", rules=", ".join(map(tie_break_name, steps)))
        page.say(text, "tables.tie_breaks")
    page.say(_("If it stays level, a replay, blitz games or a lot decide."))


def _withdrawals(page: Writer) -> None:
    rules = page.rules.withdrawals
    if rules.keep_from is None:
        text = _("The results of a team that withdraws or is excluded are struck.")
    elif rules.keep_from == "last-round":
        text = _("The results of a team that withdraws or is excluded are struck, except in the last round.")
    else:
        text = _(
            "If a team goes out with at least %(share)s of its matches played, its results stand and it forfeits the "
            "rest. Otherwise they are struck.",
            share=rules.keep_from,
        )
    page.say(text, "withdrawals.keep_from")
    if not rules.in_tie_breaks:
        page.say(_("Its matches do not count in tie-breaks."), "withdrawals.in_tie_breaks")


def _game_points(page: Writer, games: GamePoints, of: str = "") -> None:
    if not games.is_usual:
        scores = {name: figures.points(getattr(games, name)) for name in ("win", "draw", "loss", "absent")}
        text = _(
            "A board scores %(win)s for a win, %(draw)s for a draw, %(loss)s for a loss, "
            "and %(absent)s for an absence.",
            **scores,
        )
        page.say(text, *(f"{of}game_points.{name}" for name in scores))
        if games.absent_above is not None:
            text = _(
                "An absence above a board that is played scores %(points)s.", points=figures.points(games.absent_above)
            )
            page.say(text, f"{of}game_points.absent_above")


def _scoring(page: Writer, rules: Tables, games: GamePoints, of: str = "") -> None:
    _game_points(page, games, of)
    points = {name: figures.quarters(getattr(rules, name)) for name in ("win", "draw", "loss")}
    text = _(
        "The side with more board points wins the match. Match points: %(win)s for a win, %(draw)s for a draw, "
        "%(loss)s for a loss.",
        **points,
    )
    over_half = _(
        "A side wins the match with more than half of the boards' points, and draws with exactly half. Match points: "
        "%(win)s for a win, %(draw)s for a draw, %(loss)s for a loss.",
        **points,
    )
    page.say(text if rules.win_by == "more" else over_half, *(f"{of}tables.{name}" for name in (*points, "win_by")))
    if rules.forfeit not in ("loss", rules.loss):
        text = _("Match points for a forfeited match: %(points)s.", points=figures.quarters(float(rules.forfeit)))
        page.say(text, f"{of}tables.forfeit")
    order = ", ".join(map(tie_break_name, rules.tie_breaks))
    text = _("Teams with equal match points are ranked by, in this order: %(order)s.", order=order)
    page.say(text if order else _("Teams with equal match points share their rank."), f"{of}tables.tie_breaks")
    for text in tie_break_help(rules.tie_breaks):
        page.say(text)


def _play_offs(page: Writer) -> None:
    text = ngettext(
        "A play-off is for players with at least %(num)s match for that team.",
        "A play-off is for players with at least %(num)s matches for that team.",
        page.rules.closing.play_off_matches,
    )
    page.say(text, "closing.play_off_matches")
    if page.rules.closing.hutton_play_off:
        text = _("For three or more level teams, the {director} may order a Hutton event, which board points decide.")
        page.say(text, "closing.hutton_play_off")


def movements(page: Writer) -> None:
    if not (page.rules.has(Part.MOVEMENTS) or page.rules.has(Part.CLOSING)):
        return
    page.start("movements", _("Promotion and relegation"))
    rules = page.rules.closing
    page.by_division(
        (_("Promoted from a {series}"), "promoted", str), (_("Relegated from a {series}"), "relegated", str)
    )
    page.say(
        _("An excluded team goes down. A vacancy goes to the best of the next-placed teams of the {division} below.")
    )
    upper = sorted(page.rules.divisions.items())[:-1]
    if names := page.names(number for number, one in upper if not (one.relegated or one.extra_relegated)):
        page.say(
            _("No place goes down in these {divisions}, so not even an excluded team does: %(names)s.", names=names)
        )
    _set_by_the_board(page)
    if names := page.names(rules.one_team_per_club):
        page.say(_("{Divisions} with one team of a club at most: %(names)s.", names=names), "closing.one_team_per_club")
    if names := page.names(rules.double_drop_from):
        text = ngettext(
            "A team that forfeits when it can no longer stay up goes down %(num)s {division}. This holds in: "
            "%(names)s.",
            "A team that forfeits when it can no longer stay up goes down %(num)s {divisions}. This holds in: "
            "%(names)s.",
            rules.double_drop,
            names=names,
        )
        page.say(text, "closing.double_drop_from", "closing.double_drop")
    if names := page.names(rules.balanced):
        text = _(
            "The movements are final only once these {divisions} have as many teams as places: %(names)s.", names=names
        )
        page.say(text, "closing.balanced")
    _afterwards(page)


def _set_by_the_board(page: Writer) -> None:
    for number, division in sorted(page.rules.divisions.items()):
        for setting, text in _counts(division).items():
            if getattr(division, setting):
                page.say(text, f"divisions.{number}.{setting}")


def _counts(rules: Division) -> dict[str, str]:
    return {
        "extra_promoted": ngettext(
            "In {division} %(name)s, the best %(num)s team just under the promotion line goes up too.",
            "In {division} %(name)s, the best %(num)s teams just under the promotion line go up too.",
            rules.extra_promoted,
            name=rules.name,
        ),
        "extra_relegated": ngettext(
            "In {division} %(name)s, the worst %(num)s team in the last safe place goes down too.",
            "In {division} %(name)s, the worst %(num)s teams in the last safe place go down too.",
            rules.extra_relegated,
            name=rules.name,
        ),
        "series": _(
            "The number of {series_plural} in {division} %(name)s is fixed at %(count)s.",
            name=rules.name,
            count=rules.series,
        ),
        "byes": ngettext(
            "{Division} %(name)s leaves %(num)s place empty next season.",
            "{Division} %(name)s leaves %(num)s places empty next season.",
            rules.byes,
            name=rules.name,
        ),
    }


def _afterwards(page: Writer) -> None:
    rules = page.rules.closing
    if rules.step_down_seasons:
        text = ngettext(
            "A team that steps down by choice wins no promotion and no prize for %(num)s season.",
            "A team that steps down by choice wins no promotion and no prize for %(num)s seasons.",
            rules.step_down_seasons,
        )
        page.say(text, "closing.step_down_seasons")
        if rules.withdrawal_steps_down:
            text = _(
                "A club that drops a team above its lowest {division} has thereby stepped its next team down. The "
                "{director} may waive that."
            )
            page.say(text, "closing.withdrawal_steps_down")
    if rules.teams_fewer:
        text = ngettext(
            "After a team forfeit, a club with several teams must enter %(num)s team fewer next season.",
            "After a team forfeit, a club with several teams must enter %(num)s teams fewer next season.",
            rules.teams_fewer,
        )
        page.say(text, "closing.teams_fewer")
    if rules.cup_places:
        page.say(cup_rule(page.rules), "closing.cup_places", "closing.cup_qualified")


def fees(page: Writer) -> None:
    if not any(map(page.rules.has, (Part.FEES, Part.PRIZES, Part.ARBITERS))):
        return
    titles = {Part.FEES: _("Fees"), Part.PRIZES: _("Prizes"), Part.ARBITERS: _("Arbiters")}
    names = ", ".join(title for part, title in titles.items() if page.rules.has(part))
    page.start("fees", _("Fees, prizes and arbiters") if all(map(page.rules.has, titles)) else names)
    rules = page.rules.arbiters
    columns: dict[Part, Column] = {
        Part.FEES: (_("Entry fee"), "entry_fee", euros),
        Part.PRIZES: (_("Prizes, from first place down"), "prizes", amounts),
    }
    page.by_division(*(column for part, column in columns.items() if page.rules.has(part)))
    if not page.rules.has(Part.ARBITERS):
        return
    if names := page.names(rules.divisions):
        page.say(_("{Divisions} whose matches have an arbiter: %(names)s.", names=names), "arbiters.divisions")
    if rules.play_offs and page.rules.has(Part.PLAY_OFFS):
        page.say(_("Each play-off has an arbiter."), "arbiters.play_offs")
    text = _(
        "Two matches of one arbiter in different halls start at least %(time)s apart.", time=hours(rules.match_hours)
    )
    page.say(text, "arbiters.match_hours")
    if rules.day_allowance or rules.kilometre_allowance:
        day, kilometre = euros(rules.day_allowance or 0), euros(rules.kilometre_allowance or 0)
        text = _("An arbiter is owed %(day)s a day, and %(kilometre)s a kilometre.", day=day, kilometre=kilometre)
        page.say(text, "arbiters.day_allowance", "arbiters.kilometre_allowance")


def _moving(page: Writer) -> None:
    rules = page.rules.moving
    if rules.direction == "earlier":
        page.say(_("A club may propose an earlier date or hour, or another venue."), "moving.direction")
    else:
        page.say(_("A club may propose another date, hour or venue."), "moving.direction")
    if rules.agreed_by == "managers":
        page.say(_("Its managers do that, and not its captains."), "moving.agreed_by")
    if rules.consent == "opponent":
        page.say(_("The match moves once the other club agrees."), "moving.consent")
    else:
        page.say(_("The match moves once the change is approved."), "moving.consent")
    if notice := notice_days(page.rules, rules):
        text = _("That must be %(notice)s ahead.", notice=days(notice))
        page.say(text, "moving.notice_days", "preparation.calendar_notice_days")
    if rules.latest:
        page.say(_("A match can be put off until %(day)s at the latest.", day=month_day(rules.latest)), "moving.latest")
    if rules.last_round_fixed:
        page.say(_("The matches of the last round keep their date."), "moving.last_round_fixed")
    if rules.eligibility == "original":
        page.say(_("For who may play, a moved match counts on its original date."), "moving.eligibility")
    else:
        page.say(_("For who may play, a moved match counts on the day that it is played."), "moving.eligibility")


def _home_nights(page: Writer) -> None:
    rules = page.rules.fixtures
    if rules.dates == "home-nights":
        text = ngettext(
            "Two teams meet %(num)s time, on the home team's night.",
            "Two teams meet %(num)s times, on the home team's night.",
            rules.legs,
        )
        page.say(text, "fixtures.dates", "fixtures.legs")
    if rules.derbies_by:
        text = _("Two teams of a club meet by %(day)s.", day=month_day(rules.derbies_by))
        page.say(text, "fixtures.derbies_by")


def changes(page: Writer) -> None:
    page.start("changes", _("Moving a match"))
    _home_nights(page)
    _moving(page)
    if not page.rules.has(Part.PREPARATION):
        return
    rules = page.rules.preparation
    text = _("The {director} may object until %(objection)s before the new date.", objection=days(rules.objection_days))
    page.say(text, "preparation.objection_days")
    text = ngettext(
        "A team with %(num)s or more player on national duty may ask for a postponement, within %(time)s of the entry.",
        "A team with %(num)s or more players on national duty may ask for a postponement, within %(time)s of "
        "their entry.",
        rules.duty_players,
        time=days(rules.duty_request_days),
    )
    page.say(text, "preparation.duty_players", "preparation.duty_request_days")
    if rules.duty_first_team_only:
        page.say(_("That holds for a club's first team only."), "preparation.duty_first_team_only")
    if rules.derbies_before_round_1:
        text = _("Two teams of a club in one {series} meet in or before round 1.")
        page.say(text, "preparation.derbies_before_round_1")
    if names := page.names(rules.central_divisions):
        text = _("{Divisions} that may play a round in one place: %(names)s.", names=names)
        page.say(text, "preparation.central_divisions")
