"""What a pull has changed, what it lacks, and why a table differs, in words."""

from datetime import date

from interclub.core.files.problems import listing
from interclub.core.language import _, figures, ngettext
from interclub.league.labels.rulings import describe
from interclub.league.moving_over.formats.records import Change, PulledKind, SourceState
from interclub.rules.league.rulebook import Rulebook


def change_text(change: Change, rulebook: Rulebook) -> str:
    details = list(change.details)
    if change.kind is PulledKind.DATE:
        details = [figures.day(date.fromisoformat(day)) for day in details]
    values = {
        "about": change.about,
        "round": change.round,
        "details": (" → ".join if change.kind in (PulledKind.DATE, PulledKind.TEAM_CHANGED) else listing)(details),
        "ruling": describe(change.ruling, rulebook, {}) if change.ruling else "",
    }
    return {
        PulledKind.TEAM_ADDED: _("New team: %(about)s", **values),
        PulledKind.TEAM_REMOVED: _("Team removed: %(about)s", **values),
        PulledKind.TEAM_CHANGED: _("Team changed: %(details)s", **values),
        PulledKind.FIXTURES: _("The fixtures have changed"),
        PulledKind.DATE: _("Round %(round)s of %(about)s: %(details)s", **values),
        PulledKind.CLUB: _("Club added or renamed: %(about)s", **values),
        PulledKind.VENUES: _("Venues of %(about)s changed", **values),
        PulledKind.PLAYERS: _("Players added or changed: %(details)s", **values),
        PulledKind.LISTED: _("Added to the list of %(about)s: %(details)s", **values),
        PulledKind.UNLISTED: _("Taken off the list of %(about)s: %(details)s", **values),
        PulledKind.LIST_CHANGED: _("Changed on the list of %(about)s: %(details)s", **values),
        PulledKind.LINEUP: _("Round %(round)s, %(about)s: planned lineup", **values),
        PulledKind.CARD_ADDED: _("Round %(round)s, %(about)s: new card", **values),
        PulledKind.CARD_CHANGED: _("Round %(round)s, %(about)s: card changed on board %(details)s", **values),
        PulledKind.CARD_REMOVED: _("Round %(round)s, %(about)s: card removed", **values),
        PulledKind.SIGNED: _("Round %(round)s, %(about)s: signed", **values),
        PulledKind.RULED: _("Round %(round)s, %(about)s: new at the source: %(ruling)s", **values),
        PulledKind.REVERSED: _("Round %(round)s, %(about)s: withdrawn at the source: %(ruling)s", **values),
        PulledKind.RULING_DROPPED: _("Round %(round)s, %(about)s: gone with its team or match: %(ruling)s", **values),
    }[change.kind]


def source_notes(state: SourceState) -> list[str]:
    """What the source did not give."""
    notes = []
    if state.is_past:
        notes.append(
            _(
                "The archive has no lists or venues. The lists here hold only those who played, so "
                "findings on titulars may be wrong."
            )
        )
    if rounds := sorted({number for _code, number in state.estimated}):
        numbers = ", ".join(map(str, rounds))
        notes.append(_("Some dates are estimated, since the source leaves out rounds: %(rounds)s.", rounds=numbers))
    if state.unnamed:
        notes.append(
            ngettext(
                "The source gives no name for %(num)d player: %(numbers)s.",
                "The source gives no name for %(num)d players: %(numbers)s.",
                len(state.unnamed),
                numbers=listing(state.unnamed),
            )
        )
    if state.unknown_teams:
        teams = listing(state.unknown_teams)
        notes.append(_("Lists name titulars of teams that their clubs do not have: %(teams)s.", teams=teams))
    return notes


def cause_text(kind: str) -> str:
    return {
        "exclusion": _("a team is excluded in only one of the two systems"),
        "ruling": _("the {director} has ruled on it here"),
        "card": _("the card was corrected here"),
        "scale": _("the source gives other match points for the same score"),
        "counting": _("the match is complete in only one of the two systems"),
        "source-total": _("the source's table is not the sum of its own matches"),
        "tie-break": _("level on points; the rulebook's tie-breaks give another order"),
        "other-teams": _("the same points; other teams have moved"),
    }[kind]
