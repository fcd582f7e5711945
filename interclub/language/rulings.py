"""A ruling in words."""

from interclub.language import _, figures
from interclub.language.findings import title
from interclub.rules.league.ruling import Ruling, RulingKind


def describe(ruling: Ruling) -> str:
    what = title(ruling.code) if ruling.code else _("All findings")
    if ruling.board:
        what = _("%(what)s, board %(board)s", what=what, board=ruling.board)
    values = {"team": ruling.team, "round": ruling.round, "board": ruling.board, "what": what}
    return {
        RulingKind.UPHOLD: _("%(what)s: upheld against %(team)s", **values),
        RulingKind.DISMISS: _("%(what)s: dismissed for %(team)s", **values),
        RulingKind.RESULT: _("Board %(board)s scores %(result)s", result=figures.result(ruling.result), **values),
        RulingKind.EXCLUDE: _("%(team)s is excluded as from round %(round)s", **values),
        RulingKind.EXTEND: _("A deadline of round %(round)s is extended", **values),
        RulingKind.LOT: _("%(team)s wins the lot", **values),
        RulingKind.REVERSE: _("Ruling %(number)s is reversed", number=ruling.reverses),
    }[ruling.kind]
