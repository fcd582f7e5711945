"""Rulings and their reasons in words."""

from collections.abc import Mapping

from interclub.core.language import _, figures
from interclub.league.labels.findings import deduction_words, title
from interclub.league.models.review import RulingRow
from interclub.people.queries.initials import Initials
from interclub.rules.league.decision import Decision
from interclub.rules.league.plea import PleaKind
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.ruling import ReasonCode, Ruling, RulingKind


def kind_name(kind: RulingKind) -> str:
    return {
        RulingKind.UPHOLD: _("Uphold"),
        RulingKind.DISMISS: _("Dismiss"),
        RulingKind.RESULT: _("Set a board's result"),
        RulingKind.SCORE: _("Set the match score"),
        RulingKind.EXCLUDE: _("Exclude a team"),
        RulingKind.WITHDRAW: _("Withdraw a team"),
        RulingKind.EXTEND: _("Extend a deadline"),
        RulingKind.LOT: _("Draw lots"),
        RulingKind.DEDUCT: _("Deduct points"),
        RulingKind.HUTTON: _("Record a Hutton event"),
        RulingKind.DISPENSE: _("Grant a dispensation"),
        RulingKind.SUSPEND: _("Suspend a player"),
        RulingKind.HIDDEN_RATING: _("Apply a hidden rating"),
        RulingKind.FINE: _("Impose a fine"),
        RulingKind.WRONG_DATA: _("Fine for wrong data"),
        RulingKind.WARNING: _("Give a warning"),
        RulingKind.REPRIMAND: _("Give a reprimand"),
        RulingKind.NO_PRIZE: _("Take away prizes"),
        RulingKind.REVERSE: _("Reverse a ruling"),
    }[kind]


def plea_name(kind: PleaKind) -> str:
    return {
        PleaKind.ACCEPT: _("accepts"),
        PleaKind.CONTEST: _("contests"),
        PleaKind.FORCE_MAJEURE: _("pleads force majeure"),
    }[kind]


def describe(ruling: Ruling, rulebook: Rulebook, names: Mapping[str, str], *, has_rounds: bool = True) -> str:
    what = title(ruling.code) if ruling.code else _("All findings")
    if ruling.board:
        what = _("%(what)s, board %(board)s", what=what, board=ruling.board)
    values = {
        "what": what,
        "team": ruling.team,
        "round": ruling.round,
        "board": ruling.board,
        "amount": figures.euros(ruling.amount or 0),
        "player": names.get(ruling.player_id or "", ruling.player_id),
        "first": figures.day(ruling.first_day) if ruling.first_day else "",
        "last": figures.day(ruling.last_day) if ruling.last_day else _("the end of the season"),
    }
    score = figures.score((ruling.home_score or 0, ruling.away_score or 0))
    return {
        RulingKind.UPHOLD: _("%(what)s: upheld against %(team)s", **values)
        if ruling.amount is None
        else _("%(what)s: upheld against %(team)s, with the fine set at %(amount)s", **values),
        RulingKind.DISMISS: _("%(what)s: dismissed for %(team)s", **values),
        RulingKind.RESULT: _("Board %(board)s scores %(result)s", result=figures.result(ruling.result), **values),
        RulingKind.SCORE: _("The match counts as a draw, at 0–0")
        if ruling.is_scoreless_draw
        else _("The match scores %(score)s", score=score),
        RulingKind.EXCLUDE: _("%(team)s is excluded as from round %(round)s", **values)
        if has_rounds
        else _("%(team)s is excluded", **values),
        RulingKind.WITHDRAW: _("%(team)s withdraws as from round %(round)s", **values)
        if has_rounds
        else _("%(team)s withdraws", **values),
        RulingKind.EXTEND: _extension(ruling, rulebook),
        RulingKind.LOT: _("%(team)s wins the lot", **values),
        RulingKind.DEDUCT: f"{ruling.team}: {', '.join(deduction_words(ruling.match_points, ruling.board_points))}",
        RulingKind.HUTTON: _(
            "%(team)s scores %(points)s in the Hutton event", points=figures.points(ruling.home_score or 0), **values
        ),
        RulingKind.DISPENSE: _("%(what)s: %(team)s is dispensed for %(player)s, until %(last)s", **values)
        if ruling.player_id
        else _("%(what)s: %(team)s is dispensed until %(last)s", **values),
        RulingKind.SUSPEND: _("%(player)s is suspended from %(first)s to %(last)s", **values),
        RulingKind.HIDDEN_RATING: _(
            "%(player)s loses every game so far, and is now rated %(rating)s", rating=ruling.rating, **values
        )
        if ruling.rating
        else _("%(player)s loses every game so far, and is excluded", **values),
        RulingKind.FINE: _("%(team)s is fined %(amount)s", **values),
        RulingKind.WRONG_DATA: _("%(team)s is fined %(amount)s for wrong data", **values),
        RulingKind.WARNING: _("%(team)s gets a warning", **values),
        RulingKind.REPRIMAND: _("%(team)s gets a reprimand", **values),
        RulingKind.NO_PRIZE: _("%(team)s loses its right to prizes", **values),
        RulingKind.REVERSE: _("Ruling %(number)s is reversed", number=ruling.reverses),
    }[ruling.kind]


def _extension(ruling: Ruling, rulebook: Rulebook) -> str:
    values = {
        "what": title(ruling.code) if ruling.code else _("Every result deadline"),
        "round": ruling.round,
        "until": figures.moment(ruling.until, rulebook.timezone) if ruling.until else "",
    }
    if ruling.team:
        return _("%(what)s: this match has until %(until)s", **values)
    return _("%(what)s: all of round %(round)s has until %(until)s", **values)


def reason_text(made: Ruling | Decision) -> str:
    """Give a person's reason as it was written, and a code in words. A ruling's row will do for its record."""
    if made.reason_code is None:
        return made.reason
    season = made.next_season if isinstance(made, Decision) else ""
    return {
        ReasonCode.DISMISSAL_STANDS: _("The earlier dismissal stands."),
        ReasonCode.NOT_ENTERED: _("Not entered for season %(name)s.", name=season),
        ReasonCode.CHOSEN_IN_ENTRY: _("Chosen in the entry for season %(name)s.", name=season),
        ReasonCode.ENTRIES_CHANGE_MOVEMENTS: _("Next season's entries change the movements."),
        ReasonCode.PULLED: _("As recorded in the federation's system, which gives no reason."),
    }[made.reason_code]


def ruling_text(row: RulingRow) -> str:
    names = {row.player.id: row.player.name} if row.player_id and row.player else {}
    return describe(row.record, row.season.rulebook, names, has_rounds=row.season.has_rounds)


def public_ruling_text(row: RulingRow) -> str:
    names = {row.player.id: Initials().player(row.player).name} if row.player_id and row.player else {}
    return describe(row.record, row.season.rulebook, names, has_rounds=row.season.has_rounds)
