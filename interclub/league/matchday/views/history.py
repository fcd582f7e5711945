"""How the changes of match day read in a history."""

from collections.abc import Mapping
from typing import Any

from interclub.core.language import _, figures, lazy_gettext
from interclub.core.web.history import labelled, register
from interclub.league.labels.findings import title
from interclub.league.matchday.labels import board_text
from interclub.people.models.people import members
from interclub.rules.common.results import Result
from interclub.rules.league.match import Board


def _board(number: int) -> str:
    return _("Board %(board)s", board=number)


def _names(season_id: int, players: list[str | None]) -> dict[str | None, str]:
    return {None: _("nobody")} | {player: member.name for player, member in members(season_id, players).items()}


def _lineup(values: Mapping[str, Any]) -> dict[str, str]:
    names = _names(values["season"], values["players"])
    lines = {f"{values['team']}, {_board(n)}": names[player] for n, player in enumerate(values["players"], 1)}
    accepted = (title(code) + (f" ({board})" if board else "") for code, board in values.get("accepted", ()))
    return lines | ({_("Offences accepted"): ", ".join(accepted)} if values.get("accepted") else {})


def _card(values: Mapping[str, Any]) -> dict[str, str]:
    people = members(values["season"], [player for board in values["boards"] for player in board[:2]])
    return {
        _board(number): board_text(Board((home, away), Result(result) if result else None), people)
        for number, (home, away, result) in enumerate(values["boards"], 1)
    }


def _notice(values: Mapping[str, Any]) -> dict[str, str]:
    return {values["team"]: _board(values["board"]) if values["board"] else _("Whole team")}


_signature = labelled(team=lazy_gettext("Team"), revision=lazy_gettext("Version"))


def _score(values: Mapping[str, Any]) -> dict[str, str]:
    return {_("Score"): figures.score(values["score"])}


register("lineup-saved", lazy_gettext("Lineup saved"), _lineup)
register("forfeit-announced", lazy_gettext("Forfeit announced"), _notice)
register("forfeit-withdrawn", lazy_gettext("Forfeit withdrawn"), _notice)
register("score-sent", lazy_gettext("Team score sent"), _score)
register("score-withdrawn", lazy_gettext("Score taken back"), _score)
register("card-saved", lazy_gettext("Card saved"), _card)
register("card-entered", lazy_gettext("Card confirmed"), _signature)
register("card-signed", lazy_gettext("Card signed"), _signature)
register("card-corrected", lazy_gettext("Corrections signed"), _signature)
register("card-confirmed", lazy_gettext("Corrections confirmed"), _signature)
