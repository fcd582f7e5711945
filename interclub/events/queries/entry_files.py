"""Whom the lines of an uploaded entry list stand for."""

from collections.abc import Sequence

from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.language import _
from interclub.events.formats.entry_list import ListedEntry, read_entry_list
from interclub.events.labels import namesake_hint
from interclub.events.queries import roster
from interclub.events.queries.applicants import AdmissionCheck, Applicant, has_named_teams
from interclub.people.queries.search import id_reader, plain
from interclub.rules.events.event import Event, EventPlayer


def preview_entry_file(
    event: Event, data: bytes, file: str, problems: ValidationProblems | None = None
) -> tuple[list[ListedEntry], list[Applicant]]:
    """The file's lines, for `enter_listed`, and whom they stand for. `problems` gets the notes on the file."""
    problems = ValidationProblems() if problems is None else problems
    listed = read_entry_list(data, file, problems, id_reader())
    return listed, applicants(event, listed, file, problems)


def applicants(event: Event, listed: Sequence[ListedEntry], file: str, problems: ValidationProblems) -> list[Applicant]:
    members = roster.by_number((one.player.person_id for one in listed if one.player.person_id), event.day(1))
    admission, found = AdmissionCheck(event), []
    alike = roster.namesakes(one.player for one in listed) if event.preset.admission.members_only else {}
    teams = {plain(one.team_name): one.team_name for one in event.entrants}
    for entry in listed:
        number = entry.player.person_id
        player = members.get(number) if number else entry.player
        if player is None:
            cause = _("No member has the number %(number)s.", number=number)
        elif not _may_be(entry.player, player):
            cause = _("Member %(number)s is %(name)s. Fix the number or the name.", number=number, name=player.name)
        else:
            team = teams.setdefault(plain(entry.team), entry.team) if has_named_teams(event) else ""
            found.append(Applicant(player, team))
            cause = admission.refusal(found[-1])
        if cause:
            hint = namesake_hint(entry.player, alike[entry.player]) if entry.player in alike else ""
            problems.add(ValidationProblem(file, f"{cause} {hint}".strip(), entry.line))
    problems.raise_if_any()
    return found


def _may_be(typed: EventPlayer, member: EventPlayer) -> bool:
    """A mistyped number is mostly somebody else's, so a name beside it must agree."""
    return plain(member.last_name) in plain(typed.name) or plain(typed.last_name) in plain(member.last_name)
