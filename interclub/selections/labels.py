"""The words of selections."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from interclub.core.language import _, figures, lazy_gettext
from interclub.errors import translatable
from interclub.rules.selections.call import BoardDecision, CallReply, Ground, InvitationState
from interclub.rules.selections.settings import Criterion, RankingKey

#: The titles in the built-in presets. Those that a league writes are shown as they are.
BUILT_IN_TITLES = frozenset(
    (
        translatable("Experts"),
        translatable("Women's championship"),
        translatable("National team"),
        translatable("National women's team"),
        translatable("Individual championship abroad"),
        translatable("Women's individual championship abroad"),
        translatable("Youth event abroad"),
        translatable("Schools final, secondary"),
        translatable("Schools final, primary"),
        translatable("Best expert of the last championship"),
        translatable("Champion of the open group"),
        translatable("Highest-rated youth champion"),
        translatable("Nominees of the regional federations"),
        translatable("Applicants by rating"),
        translatable("Women's champion"),
        translatable("National champions"),
        translatable("The first of each category of the youth championship"),
        translatable("Other selections"),
        translatable("Last year's champion"),
        translatable("The host's team"),
        translatable("Open places"),
        translatable("Girls' teams"),
        translatable("Further teams, for places that are left"),
        translatable("Flight"),
        translatable("Local transport"),
        translatable("Stay"),
        translatable("The organiser's logistics"),
        translatable("Entry fee"),
        translatable("FIDE registration"),
        translatable("Official escort"),
        translatable("Administration"),
    )
)
#: With the tone of the badge.
STATES = {
    InvitationState.NONE: (lazy_gettext("Not invited yet"), ""),
    InvitationState.OPEN: (lazy_gettext("Invited"), "info"),
    InvitationState.ACCEPTED: (lazy_gettext("Accepted, not final"), "warn"),
    InvitationState.CONFIRMED: (lazy_gettext("Confirmed"), "good"),
    InvitationState.DECLINED: (lazy_gettext("Declined"), ""),
    InvitationState.LAPSED: (lazy_gettext("Invitation lapsed"), "warn"),
    InvitationState.WITHDRAWN: (lazy_gettext("Withdrew after confirming"), "bad"),
}
DECISIONS = {
    BoardDecision.WAIVE: lazy_gettext("Granted: the conditions and the closing date are waived"),
    BoardDecision.PLACE: lazy_gettext("Granted: a place, ahead of the applicants"),
    BoardDecision.REFUSE: lazy_gettext("Refused: the rules apply"),
    BoardDecision.EXCLUDE: lazy_gettext("Not to be selected"),
}
RANKING = {
    RankingKey.FIDE: lazy_gettext("FIDE rating"),
    RankingKey.TITLE: lazy_gettext("FIDE title"),
    RankingKey.GAIN: lazy_gettext("Gain since the list before"),
    RankingKey.NATIONAL: lazy_gettext("National rating"),
    RankingKey.HIGHER: lazy_gettext("The higher of the two ratings"),
}
ACTIONS = {
    "selection.opened": lazy_gettext("Call opened"),
    "selection.changed": lazy_gettext("Call changed"),
    "selection.finished": lazy_gettext("Selection finished"),
    "selection.reopened": lazy_gettext("Selection reopened"),
    "selection.deleted": lazy_gettext("Call deleted"),
    "selection.entered": lazy_gettext("Selection entered in its event"),
    "selection.applied": lazy_gettext("Application recorded"),
    "selection.application-withdrawn": lazy_gettext("Application withdrawn"),
    "selection.nominated": lazy_gettext("Nomination recorded"),
    "selection.nomination-withdrawn": lazy_gettext("Nomination withdrawn"),
    "selection.details": lazy_gettext("Candidate's details changed"),
    "selection.exception": lazy_gettext("Exception recorded"),
    "selection.invited": lazy_gettext("Invitation sent"),
    "selection.extended": lazy_gettext("Time to answer changed"),
    "selection.taken-back": lazy_gettext("Invitation and answer cleared"),
    "selection.replied": lazy_gettext("Answer recorded"),
    "selection.photo": lazy_gettext("Photo received"),
}
_FIELDS = {
    "name": lazy_gettext("Name"),
    "starts_on": lazy_gettext("First day"),
    "apply_by": lazy_gettext("Last day to apply"),
    "nominate_by": lazy_gettext("Last day to nominate"),
    "confirm_by": lazy_gettext("Last day to confirm"),
    "places": lazy_gettext("Places"),
    "boards": lazy_gettext("Boards"),
    "quotas": lazy_gettext("Places by criterion"),
    "sources": lazy_gettext("Events that it reads"),
    "amounts": lazy_gettext("Costs for one player"),
    "limit": lazy_gettext("Budget"),
    "lodgings": lazy_gettext("Free stays in each age category"),
    "terms": lazy_gettext("Terms"),
    "captain": lazy_gettext("Captain"),
    "escort": lazy_gettext("Official escort"),
    "order": lazy_gettext("Board order"),
    "event": lazy_gettext("Event"),
    "email": lazy_gettext("Email"),
    "language": lazy_gettext("Language"),
    "applied_on": lazy_gettext("Applied on"),
    "criterion": lazy_gettext("Criterion"),
    "region": lazy_gettext("Regional federation"),
    "nationality": lazy_gettext("Nationality"),
    "fide_rating": lazy_gettext("FIDE rating"),
    "active": lazy_gettext("Active on the FIDE list"),
    "federation": lazy_gettext("FIDE federation"),
    "resident_since": lazy_gettext("Lives in the country since"),
    "lives_abroad": lazy_gettext("Lives abroad"),
    "games": lazy_gettext("FIDE-rated games at home"),
    "played_championship": lazy_gettext("Played a national championship"),
    "photo_elsewhere": lazy_gettext("A recent photo is online, or was received"),
    "request": lazy_gettext("The request"),
    "decision": lazy_gettext("The board's decision"),
    "reason": lazy_gettext("The board's reasons"),
    "until": lazy_gettext("Last day to answer"),
    "owed": lazy_gettext("Amount"),
    "reply": lazy_gettext("Answer given"),
    "note": lazy_gettext("Note"),
}


def field_label(name: str) -> str:
    return _FIELDS[name]


def title(text: str) -> str:
    return _(text) if text in BUILT_IN_TITLES else text


def criterion_title(criterion: Criterion | None) -> str:
    if criterion is None:
        return _("Places given by the board")
    return f"{criterion.region}: {title(criterion.title)}" if criterion.region else title(criterion.title)


def ground_text(ground: Ground) -> str:
    return _(ground.text, **{name: figures.day(one) if isinstance(one, date) else one for name, one in ground.values})


def describe(values: Mapping[str, Any]) -> dict[str, str]:
    return {str(_FIELDS[name]): _value(name, value) for name, value in values.items()}


def _value(name: str, value: Any) -> str:
    match name, value:
        case _, None:
            return ""
        case _, bool():
            return _("Yes") if value else _("No")
        case "owed" | "limit", _:
            return figures.euros(value)
        case "amounts", _:
            return ", ".join(f"{key}: {figures.euros(cents)}" for key, cents in value.items())
        case _, dict():
            return ", ".join(f"{key}: {one}" for key, one in value.items())
        case "decision", _:
            return str(DECISIONS[BoardDecision(value)])
        case "reply", _:
            return _("Accepted") if value == CallReply.ACCEPTED else str(STATES[InvitationState(value)][0])
        case "criterion", _:
            return title(value)
    return str(value)
