"""Eligibility rules in words: what each asks and costs, and the names of its settings."""

from collections.abc import Iterator
from fractions import Fraction

from interclub.core.language import _, figures, ngettext
from interclub.league.labels.findings import deduction_words
from interclub.rules.league import rulebook_eligibility as rules
from interclub.rules.league.rulebook import Part, Rulebook
from interclub.rules.league.rulebook_eligibility import RuleKind, Sanction


def kind_names(rulebook: Rulebook) -> dict[RuleKind, str]:
    """Of the kinds that the league can use."""
    names = {
        RuleKind.ORDER: _("The order of the boards"),
        RuleKind.ONE_TEAM: _("One team per player"),
        RuleKind.PLAY_UP: _("A limit on playing in higher teams"),
        RuleKind.CAP: _("A cap on ratings"),
        RuleKind.QUOTA: _("A quota of players"),
        RuleKind.APPEARANCES: _("A limit on a player's matches"),
        RuleKind.REGISTERED: _("Registered players only"),
        RuleKind.GAP: _("No gaps in a lineup"),
    }
    return names | {RuleKind.NOMINEE: _("Nominees stay out of lower teams")} if rulebook.has(Part.LISTS) else names


def rule_setting_names() -> dict[str, str]:
    """In the order of a rule's form."""
    cost = {
        "sanction": _("Sanction"),
        "board_points": _("Board points deducted"),
        "match_points": _("Match points deducted"),
        "fine": _("Fine"),
        "excludes": _("The team is excluded"),
        "article": _("Article"),
    }
    return {
        "listed": _("A player must be listed"),
        "affiliated": _("A player must be affiliated"),
        "not_suspended": _("A suspension bars a player"),
        "own_team": _("A player must be listed for this very team"),
        "most_players": _("Most players that a team may use in a season"),
        "equal_teams": _("Also barred from a higher team in the same {division}"),
        "per": _("One team per"),
        "one": _("A player is bound to"),
        "across_clubs": _("Another club's teams count too"),
        "nominees_exempt": _("The nominees of a team in that {series} are exempt"),
        "by": _("Order by"),
        "tolerance": _("Tolerance, in rating points or in places on the list"),
        "blame": _("At fault is"),
        "boards_off": _("Or else: boards that a player may sit from his or her rank"),
        "locks_at": _("Matches in higher teams that bar a player from a lower one"),
        "ignored_boards": _("Bottom boards that do not count"),
        "on": _("The cap is on"),
        "limit": _("Cap"),
        "margin": _("Margin above it"),
        "exempt": _("Exempt"),
        "higher_teams": _("Only for a club with so many teams in higher {divisions}"),
        "not_compared": _("{Divisions} whose averages are not compared"),
        "minimum": _("Minimum"),
        "maximum": _("Maximum"),
        "tag": _("Players with the tag"),
        "sex": _("Players of the sex"),
        "nationality": _("Players of the nationality"),
        "returning": _("Players who have played for the team before"),
        "or_tag": _("Or players with the tag"),
        "from_round": _("From round"),
        "rating": _("Which rating"),
        "rating_from": _("The first of these that a player has"),
        "unrated": _("An unrated player counts as"),
        "divisions": _("{Divisions} in which it holds"),
        **cost,
        **{f"repeat.{key}": _("On a repeat: %(setting)s", setting=name) for key, name in cost.items()},
        "repeat.beside": _("A repeat comes on top of the usual sanction"),
    }


def rule_choices() -> dict[str, dict[str, str]]:
    return {
        "sanction": {
            "note": _("noted, without a penalty"),
            "game": _("game lost"),
            "game-and-below": _("this game and those below it lost"),
            "match": _("all games lost"),
            "forfeit": _("match lost"),
        },
        "per": {
            "date": _("date"),
            "round": _("round"),
            "series": _("{series}"),
            "division": _("{division}"),
            "season": _("season"),
        },
        "one": {"team": _("one team"), "club": _("one club")},
        "by": {"rating": _("rating"), "list": _("place on the list")},
        "blame": {"too-low": _("the player who sits too low"), "too-high": _("the player who sits too high")},
        "on": {"player": _("each player's rating"), "total": _("the team's total"), "average": _("the team's average")},
        "exempt": {
            "nobody": _("nobody"),
            "own-nominees": _("the team's own nominees"),
            "nominees": _("any team's nominees"),
        },
        "sex": {"F": _("women"), "M": _("men")},
        "rating": {
            "latest": _("as on the day of play"),
            "frozen": _("as when the player was listed, or else when the season began"),
            "adjusted": _("as the club gave it on its list"),
        },
        "rating_from": {"national": _("national"), "fide": _("FIDE"), "foreign": _("foreign")},
    }


def rule_text(rule: rules.Rule, rulebook: Rulebook) -> str:
    return " ".join([*_demands(rule, rulebook), *_ratings(rule), *_costs(rule)])


def _demands(rule: rules.Rule, rulebook: Rulebook) -> Iterator[str]:
    match rule:
        case rules.RegisteredRule():
            yield from _registered(rule, rulebook)
        case rules.NomineeRule():
            yield from _nominee(rule)
        case rules.OneTeamRule():
            yield from _one_team(rule)
        case rules.OrderRule():
            yield from _order(rule)
        case rules.PlayUpRule():
            yield from _play_up(rule)
        case rules.CapRule():
            yield from _cap(rule, rulebook)
        case rules.QuotaRule():
            yield from _quota(rule)
        case rules.AppearancesRule():
            yield from _appearances(rule)
        case rules.GapRule():
            yield _("No board may be empty above one that is filled.")
        case _:
            raise NotImplementedError(f"{type(rule).__name__} has no words")


def _registered(rule: rules.RegisteredRule, rulebook: Rulebook) -> Iterator[str]:
    if rule.own_team:
        yield _("A player must be listed for this very team.")
    elif rule.listed and rulebook.has(Part.LISTS):
        yield _("A player must be on the club's list.")
    if rule.affiliated:
        yield _("A player must be affiliated on the day of play.")
    if rule.not_suspended:
        yield _("A suspended player may not play.")
    if most := rule.most_players:
        yield ngettext(
            "A team uses at most %(num)s player in a season.", "A team uses at most %(num)s players in a season.", most
        )


def _nominee(rule: rules.NomineeRule) -> Iterator[str]:
    yield _("A team's nominee may not play for a lower team of the club.")
    if rule.equal_teams:
        yield _("Nor for another team in the same {division}.")


def _one_team(rule: rules.OneTeamRule) -> Iterator[str]:
    values = {name: rule_choices()[name][getattr(rule, name)] for name in ("one", "per")}
    yield _("A player plays for %(one)s per %(per)s.", **values)
    if not rule.across_clubs:
        yield _("Only the teams of one club are compared.")
    if rule.nominees_exempt:
        yield _("The nominees of a team in that {series} are exempt.")


def _order(rule: rules.OrderRule) -> Iterator[str]:
    by_list = rule.by == "list"
    yield _("Players sit in the order of the list.") if by_list else _("Players sit in the order of their ratings.")
    if rule.boards_off:
        yield ngettext(
            "Each may sit %(num)s board from that place.",
            "Each may sit %(num)s boards from that place.",
            rule.boards_off,
        )
        return
    if rule.tolerance and by_list:
        yield ngettext(
            "Two players up to %(num)s place apart may swap.",
            "Two players up to %(num)s places apart may swap.",
            rule.tolerance,
        )
    elif rule.tolerance:
        yield _("Two players up to %(points)s points apart may sit in either order.", points=rule.tolerance)
    yield _("At fault is %(who)s.", who=rule_choices()["blame"][rule.blame])


def _play_up(rule: rules.PlayUpRule) -> Iterator[str]:
    yield ngettext(
        "After %(num)s match in the club's higher teams, a player may no longer play for a lower one.",
        "After %(num)s matches in the club's higher teams, a player may no longer play for a lower one.",
        rule.locks_at,
    )
    if boards := rule.ignored_boards:
        yield ngettext(
            "Games on the last %(num)s board do not count.", "Games on the last %(num)s boards do not count.", boards
        )


def _cap(rule: rules.CapRule, rulebook: Rulebook) -> Iterator[str]:
    if rule.limit is None:
        yield _("A {division} may set a cap on %(what)s.", what=rule_choices()["on"][rule.on])
    else:
        limits = {
            "best-nominee": _("the rating of the team's best nominee"),
            "higher-team": _("the average of a higher team of the club on that date"),
        }
        limit = limits[rule.limit] if isinstance(rule.limit, str) else str(rule.limit)
        limit = _("%(limit)s plus %(margin)s", limit=limit, margin=rule.margin) if rule.margin else limit
        yield _("The cap on %(what)s is %(limit)s.", what=rule_choices()["on"][rule.on], limit=limit)
    if rule.exempt != "nobody":
        yield _("Exempt: %(who)s.", who=rule_choices()["exempt"][rule.exempt])
    if teams := rule.higher_teams:
        yield ngettext(
            "It holds for a club with at least %(num)s team in higher {divisions}.",
            "It holds for a club with at least %(num)s teams in higher {divisions}.",
            teams,
        )
    for group in rule.not_compared:
        names = ", ".join(one.name for number, one in sorted(rulebook.divisions.items()) if number in group)
        yield _("{Divisions} whose averages are not compared with each other: %(names)s.", names=names)


def _quota(rule: rules.QuotaRule) -> Iterator[str]:
    phrases = (
        rule_choices()["sex"][rule.sex] if rule.sex else _("players"),
        rule.nationality and _("of nationality %(nationality)s", nationality=rule.nationality),
        rule.tag and _("marked “%(tag)s”", tag=rule.tag),
        _("who have played for this team before") if rule.returning else "",
        rule.or_tag and _("or marked “%(or_tag)s”", or_tag=rule.or_tag),
    )
    who = " ".join(filter(None, phrases))
    if rule.minimum is not None:
        yield _("A team's minimum of %(who)s is %(count)s.", who=who, count=_count(rule.minimum))
    if rule.maximum is not None:
        yield _("A team's maximum of %(who)s is %(count)s.", who=who, count=_count(rule.maximum))
    if rule.from_round > 1:
        yield _("It holds from round %(number)s.", number=rule.from_round)


def _count(count: int | Fraction) -> str:
    return _("%(share)s of its boards", share=count) if isinstance(count, Fraction) else str(count)


def _appearances(rule: rules.AppearancesRule) -> Iterator[str]:
    if isinstance(rule.maximum, str):
        yield _("A player never has more matches for the club than the number of the round.")
    else:
        yield ngettext(
            "A player plays at most %(num)s match for the club in a season.",
            "A player plays at most %(num)s matches for the club in a season.",
            rule.maximum,
        )
    if rule.tag:
        yield _("It holds for players marked “%(tag)s”.", tag=rule.tag)


def _ratings(rule: rules.Rule) -> Iterator[str]:
    if not isinstance(rule, rules.RatingRule) or (isinstance(rule, rules.OrderRule) and rule.by == "list"):
        return
    choices = rule_choices()
    yield _("The rating counts %(when)s.", when=choices["rating"][rule.rating])
    if rule.rating != "adjusted":
        sources = ", ".join(choices["rating_from"][one] for one in rule.rating_from)
        yield _("It is the first of these that a player has: %(sources)s.", sources=sources)
        unrated = _("An unrated player counts as %(rating)s.", rating=rule.unrated)
        yield unrated if rule.unrated else _("An unrated player is left out.")


def _costs(rule: rules.Rule) -> Iterator[str]:
    yield _("On a breach: %(cost)s.", cost=_cost(rule))
    if rule.repeat and rule.repeat.beside:
        yield _("On a repeat, also: %(cost)s.", cost=_cost(rule.repeat))
    elif rule.repeat:
        yield _("On a repeat: %(cost)s.", cost=_cost(rule.repeat))


def _cost(sanction: Sanction) -> str:
    fines = {
        "board": _("the fine for an announced board forfeit"),
        "team": _("the fine for an unannounced team forfeit"),
    }
    fine = (
        fines[sanction.fine]
        if isinstance(sanction.fine, str)
        else figures.euros(sanction.fine)
        if sanction.fine
        else ""
    )
    more = [
        *deduction_words(sanction.match_points, sanction.board_points),
        fine,
        _("team excluded") * sanction.excludes,
    ]
    effect = "" if sanction.sanction == "note" and any(more) else rule_choices()["sanction"][sanction.sanction]
    return ", ".join(filter(None, (effect, *more)))
