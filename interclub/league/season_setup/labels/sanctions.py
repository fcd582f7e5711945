"""What costs a fine, and how it is decided."""

from interclub.core.language import _, ngettext
from interclub.core.language.figures import euros, points, quarters
from interclub.league.season_setup.labels.writer import Writer, days, hours, limit, tariff
from interclub.rules.league.codes import Code
from interclub.rules.league.rulebook import Part


def forfeits(page: Writer) -> None:
    if not page.rules.has(Part.FORFEITS):
        return
    rules = page.rules.forfeits
    fined = any(
        any((*one.announced, *one.unannounced, one.forfeits.team_fine)) for one in page.rules.divisions.values()
    )
    page.start("forfeits", _("Forfeits and fines") if fined else _("Forfeits"))
    text = _(
        "An absent player loses the game. The fine is lower if the {director} and the opponent had notice in time."
    )
    is_lower = any(one.announced != one.unannounced for one in page.rules.divisions.values())
    page.say(text if is_lower else _("An absent player loses the game."), Code.BOARD_FORFEIT)
    text = _("A team with less than %(share)s of its players present forfeits the match.", share=rules.minimum_present)
    page.say(
        text if rules.minimum_present is not None else _("A team with no player present forfeits the match."),
        "forfeits.minimum_present",
    )
    _team_forfeits(page)
    if not fined:
        return
    if rules.team_fine is not None:
        page.say(_("A team forfeit costs %(fine)s.", fine=euros(rules.team_fine)), "forfeits.team_fine")
    text = _(
        "A team forfeit costs the announced fines of all boards. With less than %(time)s of notice, that is multiplied "
        "by %(factor)s.",
        time=hours(rules.team_notice_hours),
        factor=rules.unannounced_factor,
    )
    if all(division.forfeits.team_fine is None for division in page.rules.divisions.values()):
        page.say(text, "forfeits.team_notice_hours", "forfeits.unannounced_factor")
    shared = _("The visitor gets %(share)s of the fine for an unannounced home absence.", share=rules.compensation)
    page.say(shared if rules.compensation else _("The visitor gets no part of a fine."), "forfeits.compensation")
    page.by_division(
        (_("Fine for an announced board forfeit"), "announced", tariff),
        (_("Fine for an unannounced board forfeit"), "unannounced", tariff),
    )
    if any(one.forfeits.team_fine != rules.team_fine for one in page.rules.divisions.values()):
        page.by_division((_("Fine for a team forfeit, if not that of its boards"), "forfeits.team_fine", euros))
    page.by_division((_("Announcing a board forfeit"), "board_notice", limit))


def _team_forfeits(page: Writer) -> None:
    rules = page.rules.forfeits
    if rules.score is not None:
        page.say(_("The opponent's board points for it: %(points)s.", points=points(rules.score)), "forfeits.score")
    if rules.match_points:
        page.say(
            _("Match points deducted for it: %(points)s.", points=quarters(rules.match_points)), "forfeits.match_points"
        )
    if rules.replay:
        page.say(_("The match is played again, once."), "forfeits.replay")
    if count := rules.excluded_after:
        once = _("Once its team forfeit is upheld, a team is excluded.")
        text = once if count == 1 else _("A team is excluded after %(count)s team forfeits.", count=count)
        page.say(text, "forfeits.excluded_after", Code.TEAM_FORFEIT)
    if count := rules.boards_per_point:
        text = ngettext(
            "A team loses a match point for every %(num)s board that it defaults in a season.",
            "A team loses a match point for every %(num)s boards that it defaults in a season.",
            count,
        )
        page.say(text, "forfeits.boards_per_point")


def deadlines(page: Writer) -> None:
    if not page.rules.has(Part.DEADLINES):
        return
    page.start("deadlines", _("Deadlines for results"))
    rules = page.rules.results
    for number, division in sorted(page.rules.divisions.items()):
        if division.team_score:
            when = limit(division.team_score)
            text = _("In {division} %(name)s, the home team sends the score %(when)s.", name=division.name, when=when)
            page.say(text, f"divisions.{number}.team_score", Code.LATE_SCORE)
    if rules.boards:
        text = _("The home team enters the boards %(when)s.", when=limit(rules.boards))
        page.say(text, "results.boards", Code.LATE_RESULT)
    if rules.signature:
        text = _("The visitor signs or corrects them %(when)s.", when=limit(rules.signature))
        page.say(text, "results.signature", Code.LATE_SIGNATURE)
    if rules.confirmation:
        text = _("The home team confirms any corrections %(when)s.", when=limit(rules.confirmation))
        page.say(text, "results.confirmation", Code.LATE_CONFIRMATION)
    if rules.late_fine or rules.wrong_data_fine:
        _late_fines(page)


def _late_fines(page: Writer) -> None:
    rules = page.rules.results
    if rules.fined_from == "last-hour" and rules.last_hour:
        text = _("There is no fine for a step that is taken %(when)s.", when=limit(rules.last_hour))
        page.say(text, "results.fined_from", "results.last_hour")
    else:
        page.say(_("Each of these deadlines counts for the fine."), "results.fined_from")
    page.say(_("Being late costs %(fine)s, once per team and match.", fine=euros(rules.late_fine)), "results.late_fine")
    text = _("For wrong data, the {director} may impose %(fine)s.", fine=euros(rules.wrong_data_fine))
    if rules.wrong_data_fine:
        page.say(text, "results.wrong_data_article", "results.wrong_data_fine")


def review(page: Writer) -> None:
    if not page.rules.has(Part.REVIEW):
        if page.rules.has(Part.DISPUTES):
            page.start("review", _("Disputes"))
            _disputes(page)
        return
    page.start("review", _("Review and appeals") if page.rules.has(Part.DISPUTES) else _("Review"))
    rules = page.rules.review
    text = _(
        "A board forfeit or a late result is upheld by itself %(time)s after the match, or after the finding arose if "
        "that was later, unless the club contests it or pleads force majeure.",
        time=days(rules.plea_days),
    )
    page.say(text, "review.plea_days")
    text = _("Any other finding changes nothing until the {director_title} upholds it. The club may answer first.")
    page.say(text, "review.sanctions_article")
    if rules.lapse_days is not None:
        text = _("What is still open %(time)s after the last round lapses.", time=days(rules.lapse_days))
        page.say(text, "review.lapse_days")
    if rules.largest_fine:
        page.say(
            _("A fine outside the tariffs is %(fine)s at most.", fine=euros(rules.largest_fine)), "review.largest_fine"
        )
    if page.rules.has(Part.DISPUTES):
        _disputes(page)


def _disputes(page: Writer) -> None:
    rules = page.rules.disputes
    working = ngettext("%(num)s working day", "%(num)s working days", rules.reserve_days)
    time = working if rules.reserve_in_working_days else days(rules.reserve_days)
    text = _("A written reserve is sent within %(time)s.", time=time)
    page.say(text, "disputes.reserve_days", "disputes.reserve_in_working_days")
    text = ngettext(
        "An appeal against an arbiter is made within %(num)s working day. Public holidays (%(country)s) do not count.",
        "An appeal against an arbiter is made within %(num)s working days. Public holidays (%(country)s) do not count.",
        rules.arbiter_appeal_working_days,
        country=rules.holidays,
    )
    page.say(text, "disputes.arbiter_appeal_working_days", "disputes.holidays")
    text = _("A complaint about the competition is made within %(time)s of its end.", time=days(rules.complaint_days))
    if rules.complaint_from_facts:
        text = _("A complaint is made within %(time)s of the facts.", time=days(rules.complaint_days))
    page.say(text, "disputes.complaint_days", "disputes.complaint_from_facts")
    text = _(
        "An appeal to the disputes commission is made within %(time)s of the notification, with a deposit of "
        "%(amount)s.",
        time=days(rules.commission_days),
        amount=euros(rules.commission_deposit),
    )
    page.say(text, "disputes.commission_days", "disputes.commission_deposit")
