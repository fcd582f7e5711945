"""Movements, their balance, decisions and play-off lineups in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache

from babel.numbers import format_decimal

from interclub.core.language import _, locale, ngettext
from interclub.rules.league.balance import Imbalance, Misfit
from interclub.rules.league.club_cup import ClubCup, CupCandidate, CupState
from interclub.rules.league.codes import Code
from interclub.rules.league.decision import Decision, DecisionKind, Entitlement, Placing, Reason, TieState
from interclub.rules.league.play_offs import Breach, BreachKind
from interclub.rules.league.rulebook import Rulebook


def explanation(placing: Placing) -> str:
    sentence = _reason(placing)
    return f"{sentence} {_tie(placing.tie)}" if placing.tie else sentence


def _reason(placing: Placing) -> str:
    rank = placing.rank
    match placing.reason:
        case Reason.VACANCY:
            return _(
                "Fills a vacancy from place %(rank)s, with %(figures)s ({art:vacancies}).",
                rank=rank,
                figures=_per_match(placing),
            )
        case Reason.EXTRA_UP:
            return _(
                "Takes an extra promotion place: among the best of all {series_plural} in place %(rank)s, with "
                "%(figures)s.",
                rank=rank,
                figures=_per_match(placing),
            )
        case Reason.EXTRA_DOWN:
            return _(
                "Takes an extra relegation place from place %(rank)s: among the worst of all {series_plural} just "
                "above the line, with %(figures)s.",
                rank=rank,
                figures=_per_match(placing),
            )
        case Reason.NO_PLACE:
            return _(
                "Best eligible team of its {series}, but %(figures)s earn no place ({art:eligible-teams}).",
                figures=_per_match(placing),
            )
        case Reason.BEST_ELIGIBLE:
            return _("Best eligible team of its {series}, in place %(rank)s ({art:movements}).", rank=rank)
        case Reason.CHAMPION if rank > 1:
            return _("Promoted from place %(rank)s ({art:movements}).", rank=rank)
        case Reason.RELEGATED:
            return _("Relegated from place %(rank)s ({art:movements}).", rank=rank)
    return {
        Reason.CHAMPION: _("Champion of its {series} ({art:movements})."),
        Reason.EXCLUDED: _("Excluded from the competition ({art:exclusion})."),
        Reason.DOUBLE_DROP: _("Forfeited when it could no longer stay up ({art:double-drop})."),
        Reason.STEP_DOWN: _("Steps down by choice ({art:stepping-down})."),
        Reason.WITHDRAWN: _("Does not enter next season."),
        Reason.OVERRIDE: _("Placed by the board ({art:placed-teams})."),
        Reason.STAYS: _("Stays."),
        Reason.ONE_PER_CLUB: _("Cannot go up: its club has a team in that {division} ({art:one-team-per-club})."),
        Reason.BARRED: _("No promotion or prize: it stepped down by choice ({art:stepping-down})."),
    }[placing.reason]


def _per_match(placing: Placing) -> str:
    def shown(value: Fraction) -> str:
        return format_decimal(float(value), "0.###", locale=locale())

    match, board = map(shown, placing.coefficient)
    return _("%(match)s match points and %(board)s board points a match", match=match, board=board)


def _tie(tie: TieState) -> str:
    return {
        TieState.LOT_DRAWN: _("A lot settled the tie."),
        TieState.LOT_DUE: _("Provisional: a lot is due."),
        TieState.PLAY_OFF_DUE: _("Provisional: a play-off is due."),
    }[tie]


def division_name(rulebook: Rulebook, division: int | None) -> str:
    return "–" if division is None else rulebook.divisions[division].name


def entitlement(granted: Entitlement, rulebook: Rulebook) -> str:
    counts = [
        _("%(count)s in {division} %(name)s", count=count, name=division_name(rulebook, division))
        for division, count in Counter(granted.divisions).items()
    ]
    places = _("Teams: %(counts)s.", counts=", ".join(counts)) if counts else _("No team keeps a place.")
    return places if granted.cap is None else f"{places} {cap(granted.cap)}"


def entitlements(granted: Iterable[Entitlement], rulebook: Rulebook) -> dict[int, str]:
    """By club. Most clubs have the same as some other, which is put into words once."""
    words = cache(lambda divisions, most: entitlement(Entitlement(0, divisions, most), rulebook))
    return {one.club_id: words(one.divisions, one.cap) for one in granted}


def cap(most: int) -> str:
    return ngettext(
        "After a team forfeit, the club may enter %(num)d team at most ({art:entry-limits}).",
        "After a team forfeit, the club may enter %(num)d teams at most ({art:entry-limits}).",
        most,
    )


def decision(made: Decision, rulebook: Rulebook) -> str:
    team, division = made.team, division_name(rulebook, made.division)
    return {
        DecisionKind.STEP_DOWN: _("%(team)s steps down to {division} %(name)s.", team=team, name=division),
        DecisionKind.EARLIER_STEP_DOWN: ngettext(
            "%(team)s stepped down by choice %(num)d season ago.",
            "%(team)s stepped down by choice %(num)d seasons ago.",
            made.seasons_ago or 0,
            team=team,
        ),
        DecisionKind.WITHDRAW: _("%(team)s does not enter next season.", team=team),
        DecisionKind.OVERRIDE: _("The board puts %(team)s in {division} %(name)s.", team=team, name=division),
        DecisionKind.LOT: _("%(team)s wins the lot against %(rivals)s.", team=team, rivals=", ".join(made.rivals)),
        DecisionKind.WAIVE: _(
            "The limit on entries is waived for the club of %(team)s ({art:entry-limits}).", team=team
        ),
        DecisionKind.WAIVE_STEP_DOWN: _(
            "%(team)s does not count as stepped down for a team that its club dropped.", team=team
        ),
        DecisionKind.COUNTS: _("The board sets how many teams go up and down."),
        DecisionKind.CUP_ACCEPT: _("The club of %(team)s wants a place in the European Club Cup.", team=team),
        DecisionKind.CUP_DECLINE: _("The club of %(team)s declines the European Club Cup.", team=team),
        DecisionKind.CUP_UNANSWERED: _("The reply of %(team)s for the European Club Cup is taken back.", team=team),
        DecisionKind.CLOSE: _("The season is closed."),
        DecisionKind.REOPEN: _("The season is reopened."),
        DecisionKind.FINALISE: _("Next season's entries are closed: the movements are final."),
        DecisionKind.REVERSE: _("Decision %(number)s is reversed.", number=made.reverses),
    }[made.kind]


def breach_sentence(breach: Breach, rulebook: Rulebook, names: Mapping[str, str]) -> str:
    seat = {"board": breach.board, "name": names.get(breach.player_id, breach.player_id)}
    return {
        BreachKind.NOT_LISTED: _(
            "Board %(board)s: %(name)s is not on the strength list ({art:play-off-lineups}).", **seat
        ),
        BreachKind.BARRED: _(
            "Board %(board)s: %(name)s is suspended or not affiliated that day (art. %(article)s).",
            article=rulebook.article(Code.UNQUALIFIED) or "37.d",
            **seat,
        ),
        BreachKind.TOO_FEW_MATCHES: ngettext(
            "Board %(board)s: %(name)s played %(num)d match for this team; a play-off takes %(needed)s "
            "({art:play-off-lineups}).",
            "Board %(board)s: %(name)s played %(num)d matches for this team; a play-off takes %(needed)s "
            "({art:play-off-lineups}).",
            breach.played,
            needed=rulebook.closing.play_off_matches,
            **seat,
        ),
        BreachKind.ORDER: _(
            "Board %(board)s: %(name)s sits below a player who is lower on the list ({art:play-off-lineups}).", **seat
        ),
    }[breach.kind]


def imbalance(found: Imbalance, rulebook: Rulebook) -> str:
    name = rulebook.divisions[found.division].name
    if found.kind is Misfit.NO_ROOM:
        problem = ngettext(
            "{Division} %(name)s has no room for %(num)d team that the counts send to it.",
            "{Division} %(name)s has no room for %(num)d teams that the counts send to it.",
            found.teams,
            name=name,
        )
        remedy = _("Send as many more down from it, for instance by extra places, or fewer to it, or add a {series}.")
    elif found.kind is Misfit.TOO_MANY:
        problem = ngettext(
            "{Division} %(name)s gets %(num)d team more than it has places.",
            "{Division} %(name)s gets %(num)d teams more than it has places.",
            found.teams,
            name=name,
        )
        remedy = _("Send as many more down from it, by the counts or by a board override, or add a {series}.")
    else:
        problem = ngettext(
            "{Division} %(name)s has %(num)d place that no team from below can fill.",
            "{Division} %(name)s has %(num)d places that no team from below can fill.",
            found.teams,
            name=name,
        )
        remedy = _("Send fewer down from it, give it fewer {series_plural}, or leave those places as byes.")
    return f"{problem} {remedy}"


def cup_rule(rulebook: Rulebook) -> str:
    return ngettext(
        "%(num)d club qualifies for the European Club Cup. A place that is declined goes to the next club, down to "
        "place %(place)s.",
        "%(num)d clubs qualify for the European Club Cup. A place that is declined goes to the next club, down to "
        "place %(place)s.",
        rulebook.closing.cup_qualified,
        place=rulebook.closing.cup_places,
    )


def cup_state(state: CupState) -> str:
    return {
        CupState.OFFERED: _("qualified"),
        CupState.ENTERED: _("takes part"),
        CupState.DECLINED: _("declined"),
        CupState.PLAY_OFF_DUE: _("play-off due"),
        CupState.TIED: _("shared rank"),
        CupState.RESERVE: _("may get a vacant place"),
    }[state]


def cup_sentence(candidate: CupCandidate) -> str:
    team = candidate.team
    tied = _("%(team)s is level with another team, and a place depends on that tie.", team=team)
    sentence = {
        CupState.OFFERED: _("The club of %(team)s has a place, and is asked whether it takes part.", team=team),
        CupState.ENTERED: _("The club of %(team)s has a place, and takes part.", team=team),
        CupState.DECLINED: _("The club of %(team)s has declined.", team=team),
        CupState.PLAY_OFF_DUE: tied,
        CupState.TIED: tied,
        CupState.RESERVE: _("The club of %(team)s has no place, unless a club above it declines.", team=team),
    }[candidate.state]
    asked = _("It has asked for one.")
    return f"{sentence} {asked}" if candidate.wants and not candidate.has_place else sentence


def cup_tie(cup: ClubCup) -> str:
    return _(
        "A place in the European Club Cup depends on the tie between %(teams)s, so a play-off is due "
        "({art:play-offs}).",
        teams=", ".join(cup.teams(CupState.PLAY_OFF_DUE)),
    )
