"""Who may be listed, and who may play where."""

from interclub.core.language import _
from interclub.core.language.figures import euros
from interclub.league.labels.findings import title
from interclub.league.season_setup.labels.eligibility import rule_text
from interclub.league.season_setup.labels.writer import Writer, days, month_day
from interclub.rules.league.codes import Code
from interclub.rules.league.rulebook import Part
from interclub.rules.league.rulebook_keys import has_belgian_rules, value_at

CAP, TOLERANCE = "eligibility.reserve-cap.limit", "eligibility.board-order.boards_off"
NOT_COMPARED = "eligibility.average-rating.not_compared"


def lists(page: Writer) -> None:
    if not page.rules.has(Part.LISTS):
        page.start("players", _("Players"))
        page.say(_("A player is registered by playing: a captain may name a new one in a lineup, or on the card."))
        return
    page.start("lists", _("Strength lists"))
    rules = page.rules.lists
    if rules.adjusts:
        _ratings(page)
    else:
        page.say(_("A club files its players in the order that it chooses."), "lists.order")
    if rules.size:
        of_team, of_club = (
            _("A team lists at most %(most)s players.", most=rules.size),
            _("A club lists at most %(most)s players.", most=rules.size),
        )
        page.say(of_team if rules.squad == "team" else of_club, "lists.size")
    if rules.nominees is not None:
        page.say(_("Titulars of each team: %(count)s.", count=rules.nominees), "lists.nominees")
    if rules.squad == "team":
        text = _("A club lists each player for one of its teams.")
    elif rules.chooses_nominees:
        text = _("A club chooses each team's titulars freely: a full team at least. Nobody is a titular of two teams.")
    else:
        text = _(
            "Titulars follow the list: going down the {divisions}, each takes the next players, a full side for each "
            "team."
        )
    page.say(text, "lists.free_titulars", "lists.squad", Code.LIST_TITULARS)
    page.by_division((_("Most titulars of a team"), "most_titulars", str))
    page.say(_("A player is on one club's list only."), Code.LIST_TWICE)
    page.say(_("A loan needs the consent of the player's own club, unless that club has no team."), Code.LIST_LOAN)
    first, last = map(month_day, (page.rules.preparation.transfers_from, page.rules.preparation.transfers_until))
    text = _("Transfers are made from %(first)s to %(last)s, and take effect on the day after.", first=first, last=last)
    if page.rules.has(Part.PREPARATION):
        page.say(text, "preparation.transfers_from", "preparation.transfers_until")
    _additions(page)
    if rules.late_fine:
        page.say(_("A late list costs %(fine)s.", fine=euros(page.rules.lists.late_fine)), "lists.late_fine")
    fine = euros(page.rules.lists.correction_fine)
    if rules.correction_fine:
        page.say(_("A list that the {director} has to correct costs %(fine)s.", fine=fine), "lists.correction_fine")


def _ratings(page: Writer) -> None:
    rules = page.rules.lists
    if rules.one_span:
        text = _(
            "The club gives each player an adjusted rating: from %(points)s below the lower of the national and "
            "the FIDE "
            "rating to %(points)s above the higher.",
            points=rules.adjustment,
        )
    else:
        text = _(
            "The club gives each player an adjusted rating, within %(points)s points of the national or the FIDE "
            "rating.",
            points=rules.adjustment,
        )
    page.say(text, "lists.adjustment", "lists.one_span", Code.LIST_RANGE)
    if rules.base_floor:
        page.say(_("A rating under %(rating)s counts as %(rating)s.", rating=rules.base_floor), "lists.base_floor")
    if rules.lowest_rating:
        page.say(_("No adjusted rating is under %(rating)s.", rating=rules.lowest_rating), "lists.lowest_rating")
    text = _("An unrated player gets %(least)s to %(most)s.", least=rules.unrated_minimum, most=rules.unrated_maximum)
    page.say(text, "lists.unrated_minimum", "lists.unrated_maximum")
    shared, unique = (
        _("The list runs from the highest adjusted rating down."),
        _("The list runs from the highest adjusted rating down. No two players share one."),
    )
    page.say(shared if rules.shared_ratings else unique, "lists.shared_ratings", Code.LIST_DUPLICATE)


def _additions(page: Writer) -> None:
    rules, key = page.rules.lists.additions, "lists.additions"
    if rules.any_time:
        page.say(_("Players may be added at any time."), f"{key}.any_time", Code.LIST_ADDITION)
    elif not rules.windows:
        page.say(_("Nobody can be added to a list during the season."), key, Code.LIST_ADDITION)
        return
    for window in rules.windows:
        dates = {"last": month_day(window.filed_by), "day": month_day(window.play_from)}
        if window.filed_from:
            dates["first"] = month_day(window.filed_from)
            text = _("Players added from %(first)s to %(last)s may play from %(day)s, once published.", **dates)
        else:
            text = _("Players added by %(last)s may play from %(day)s, once published.", **dates)
        page.say(text, f"{key}.windows", Code.LIST_ADDITION)
    text = _("Only unrated players may be added.") if rules.unrated_only else _("Rated players may be added too.")
    page.say(text, f"{key}.unrated_only")
    if rules.waiting_days:
        page.say(
            _("An added player waits %(time)s before playing.", time=days(rules.waiting_days)), f"{key}.waiting_days"
        )
    if rules.nationality:
        page.say(_("An added player has the nationality %(code)s.", code=rules.nationality), f"{key}.nationality")
    if rules.affiliated_after:
        text = _("An added player was first affiliated after %(day)s.", day=month_day(rules.affiliated_after))
        page.say(text, f"{key}.affiliated_after")
    by_rating = _("An added player takes the place that the adjusted rating gives.")
    page.say(_("An added player goes at the end of the list.") if rules.at_the_end else by_rating, f"{key}.at_the_end")


def lineups(page: Writer) -> None:
    if not page.rules.has(Part.ELIGIBILITY):
        return
    page.start("lineups", _("Lineups"))
    if not has_belgian_rules(page.rules):
        _by_name(page)
        return
    divisions = page.rules.divisions.values()
    page.say(_("Unless it says otherwise here, a breach loses the game and costs the fine for an announced forfeit."))
    page.say(
        _("A player must be on the club's list, affiliated, and not suspended on the day of play."), Code.UNQUALIFIED
    )
    page.say(_("A team that breaks that rule in a second round forfeits the match."), Code.UNQUALIFIED_REPEAT)
    page.say(_("A titular may play for another team only if it is in a higher {division}."), Code.TITULAR)
    page.say(_("A reserve plays for only one of the club's teams in a {series}."), Code.RESERVE)
    if any(value_at(division, CAP) for division in divisions):
        text = _(
            "A player who is not the team's titular may not be rated above the limit in the table. The FIDE rating "
            "counts, as it was when the list was filed; without one, the national rating."
        )
        page.say(text, Code.RESERVE_CAP)
        fined, free = _("That loses the game, and costs the board fine."), _("That loses the game, without a fine.")
        is_fined = any(value_at(division, "eligibility.reserve-cap.fine") for division in divisions)
        page.say(fined if is_fined else free, "eligibility.reserve-cap.fine")
    if any(value_at(division, TOLERANCE) for division in divisions):
        text = _("Players are ranked by adjusted rating, and sit no further from their rank than the table allows.")
    else:
        text = _("Players sit in the order of their adjusted ratings, the highest on board 1.")
    page.say(text, Code.BOARD_ORDER)
    page.say(
        _("A player plays one match per date of the calendar. Only the game for the highest team stands."),
        Code.DOUBLE_BOOKING,
    )
    _averages(page)
    page.say(_("A player who was listed as unrated, but had a rating, loses every game so far."), Code.HIDDEN_RATING)
    if any(value_at(division, CAP) or value_at(division, TOLERANCE) for division in divisions):
        page.by_division(
            (_("Highest rating of a reserve"), CAP, str),
            (_("Boards that a player may sit from his or her rank"), TOLERANCE, str),
        )


def _by_name(page: Writer) -> None:
    """Divisions in which a rule reads the same share a statement."""
    rulebook = page.rules
    for code in dict(rulebook.rules):
        where: dict[str, list[int]] = {}
        for number in rulebook.divisions:
            if (rule := rulebook.rules_in(number).get(code)) and getattr(rule, "limit", True) is not None:
                where.setdefault(rule_text(rule, rulebook), []).append(number)
        for text, numbers in where.items():
            only = _("In these {divisions}: %(names)s.", names=page.names(numbers)) * (
                len(numbers) < len(rulebook.divisions)
            )
            keys = (f"eligibility.{code}", *(f"divisions.{number}.eligibility.{code}" for number in numbers))
            page.say(f"{title(code)}. {text} {only}".strip(), *keys, f"articles.{code}")


def _averages(page: Writer) -> None:
    text = _(
        "A team's average rating may not exceed that of a team of its club in a higher {division} on the same date. "
        "Otherwise it loses all its games, without a fine."
    )
    page.say(text, Code.AVERAGE_RATING)
    for group in value_at(page.rules, NOT_COMPARED) or ():
        text = _("{Divisions} whose averages are not compared with each other: %(names)s.", names=page.names(group))
        page.say(text, NOT_COMPARED)
    page.say(_("The second time that its average is too high, a team is also excluded."), Code.AVERAGE_RATING_REPEAT)


def standing(page: Writer) -> None:
    if not page.rules.has(Part.STANDING):
        return
    rules = page.rules.standing
    page.start("standing", _("Who may play"))
    page.say(_("The board suspends for %(years)d years at most.", years=rules.board_years), "standing.board_years")
    active = _(
        "An active player has %(games)d rated games in %(years)d years.",
        games=rules.active_games,
        years=rules.active_years,
    )
    page.say(active, "standing.active_games", "standing.active_years")
