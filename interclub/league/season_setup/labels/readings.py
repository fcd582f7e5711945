"""How Interclub settles what the regulations leave open."""

from collections.abc import Iterator

from interclub.core.language import _
from interclub.league.season_setup.labels.writer import Writer
from interclub.rules.league.rulebook import Rulebook
from interclub.rules.league.rulebook_keys import has_belgian_rules, value_at
from interclub.rules.league.rulebook_sections import TieBreak


def readings(page: Writer) -> None:
    if not has_belgian_rules(page.rules):
        return
    page.start("readings", _("How open points are read"))
    for part in (_lineups, _fines, _tables):
        for text in part(page.rules):
            page.say(text)


def _lineups(rules: Rulebook) -> Iterator[str]:
    yield _(
        "Whoever is named on a board is in the lineup, even if absent. After a team forfeit by absence, "
        "neither lineup is judged."
    )
    yield _("Rules that compare a club's teams go by the date in the calendar, not by the round's number.")
    if not all(value_at(division, "eligibility.board-order.boards_off") for division in rules.divisions.values()):
        yield _("Where the order is strict, the fault is with each player who sits below a weaker one.")
    yield _("A player who is not on the list is left out of the board order and of the average.")
    yield _("An average is exact, and may equal the higher team's. A team with a bye is not compared.")
    yield _("The first team that names a reserve in a {series} binds that player; on one date, the higher team.")
    yield _(
        "A game that is lost by ruling gives the opponent the point, unless the opponent was absent or at fault too."
    )
    yield _(
        "Repeats are counted per team, and a dismissed offence does not count. Every exclusion works like "
        "that for a team forfeit."
    )


def _fines(rules: Rulebook) -> Iterator[str]:
    yield _("A board is fined once at most, and a team's fine replaces those of its boards.")
    yield _("A team that forfeits for a second unqualified player pays as for an unannounced forfeit.")
    if rules.forfeits.compensation:
        yield _(
            "The visitor's share is rounded down to two decimals. There is none if the visitor was absent too, or for "
            "a game or match that was played and then lost by ruling."
        )
    yield _("“By” a time includes that time itself; “before” does not. Deadlines follow a match to its new date.")
    yield _("A team is not late if what it had to sign or confirm came in after the visitor's deadline.")


def _tables(rules: Rulebook) -> Iterator[str]:
    yield _(
        "A match counts once every board has a result. A side without any board point takes no match point for a draw."
    )
    if {TieBreak.SONNEBORN_BERGER_MATCH, TieBreak.SONNEBORN_BERGER_BOARD} & set(rules.tables.tie_breaks):
        yield _("Sonneborn-Berger adds up, for each match, the points scored times the opponent's points in the table.")
    if TieBreak.PLAY_OFF in rules.tables.tie_breaks:
        yield _(
            "A play-off is due only for a tie across first place, promotion or relegation. Until then, the order "
            "is provisional."
        )
    yield _("A bye scores nothing, and takes one of the last places when teams go down.")
    if rules.closing.double_drop_from & rules.divisions.keys():
        yield _(
            "A team can still stay up if, on the match points before that round, winning every match left could "
            "bring it "
            "level with enough other teams at once."
        )
    if rules.closing.one_team_per_club:
        yield _(
            "The limit of one team per club is judged on next season's {division}. Of two teams, the better one goes "
            "up."
        )
