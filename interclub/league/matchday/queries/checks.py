"""What the lineup page says of each team: its offences, and what its empty boards cost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from interclub.core.language import _, figures
from interclub.league.labels.closing import breach_sentence
from interclub.league.labels.findings import players_in, sentence
from interclub.league.matchday.queries.lineups import ClubDay, LineupDraft, Offences, Slot
from interclub.people.models.people import last_names
from interclub.rules.league.finding import Finding
from interclub.rules.league.forfeits import may_stay_home, notice_time, players_needed, tariff
from interclub.rules.league.match import MatchKind, TeamName
from interclub.rules.league.play_offs import Breach
from interclub.rules.league.preview import Players, without_forfeits


@dataclass(frozen=True)
class LineupCheck:
    """What the rules say of one team."""

    offences: list[str]
    #: What empty boards will cost, and who cannot play.
    advice: list[str]
    boards_at_fault: set[int]
    average: int | None


def check_context(
    screen: ClubDay, drafts: Mapping[TeamName, LineupDraft], answers: Mapping[TeamName, Mapping[str, bool]]
) -> dict[str, Any]:
    drafted = screen.merged(drafts)
    findings = screen.findings(drafted)
    offences = Offences.of(screen, findings, drafted)
    breaches = offences.breaches
    names = last_names(screen.row.id, {*players_in(findings), *(b.player_id for b in chain(*breaches.values()))})
    own = {slot.team.name: [finding for finding in findings if finding.team == slot.team.name] for slot in screen.slots}
    checks = {}
    for slot in screen.slots:
        team = slot.team.name
        checks[team] = _check(screen, slot, drafted, own[team], breaches.get(team, []), names)
        checks[team].advice.extend(_unavailable(drafted.get(team, ()), answers[team]))
    return {"screen": screen, "checks": checks, "offences": offences}


def _check(
    screen: ClubDay,
    slot: Slot,
    drafted: Mapping[TeamName, Players],
    found: list[Finding],
    breaches: Sequence[Breach],
    names: Mapping[str, str],
) -> LineupCheck:
    players = drafted.get(slot.team.name, ())
    twice = screen.named_twice(slot, drafted)
    offences = [sentence(finding, screen.season.rulebook, names) for finding in found]
    offences += [breach_sentence(breach, screen.season.rulebook, names) for breach in breaches]
    offences += [_("Board %(board)s: this player has two seats in the match", board=board) for board in twice]
    playing = without_forfeits(slot.match, slot.side, players)
    ratings = [e.adjusted_rating for e in screen.season.list_of(screen.club_id) if e.player_id in playing]
    at_fault = {*twice, *(breach.board for breach in breaches), *(finding.board for finding in found if finding.board)}
    average = round(sum(ratings) / len(ratings)) if ratings else None
    return LineupCheck(offences, _advice(screen, slot, players), at_fault, average)


def _advice(screen: ClubDay, slot: Slot, players: Players) -> list[str]:
    if slot.match.kind is MatchKind.PLAY_OFF:
        return []
    boards = dict(enumerate(players, 1))
    excused = {board for board in boards if may_stay_home(screen.season, slot.match, slot.side, board)}
    present = sum(bool(player) or board in excused for board, player in boards.items())
    if players and present < (needed := players_needed(screen.season, slot.team.name)):
        lead = _("With fewer than %(needed)s players the team forfeits and is excluded.", needed=needed)
        return [f"{lead} {_price(screen, slot, None)}"]
    advice = []
    for board, player in boards.items():
        if notice_time(slot.match, slot.side, board):
            if player:
                advice.append(_("Board %(board)s is forfeited. To play it, withdraw the forfeit.", board=board))
        elif board in excused:
            advice.append(_("Board %(board)s: the opponent forfeits, so your player may stay at home.", board=board))
        elif not player:
            empty = _("Board %(board)s is empty.", board=board)
            advice.append(f"{empty} {_price(screen, slot, board)}")
    return advice


def _unavailable(players: Players, answers: Mapping[str, bool]) -> list[str]:
    """On a phone, a closed select has no room to say so."""
    boards = (board for board, player in enumerate(players, 1) if player and answers.get(player) is False)
    return [_("Board %(board)s: this player has answered that they cannot play.", board=board) for board in boards]


def _price(screen: ClubDay, slot: Slot, board: int | None) -> str:
    told, untold = (tariff(screen.season, slot.match, board, moment) for moment in (screen.now, None))
    full = figures.euros(untold.fine)
    if not told.announced:
        return _("The forfeit costs %(full)s.", full=full)
    values = {"full": full, "fine": figures.euros(told.fine)}
    deadline = figures.deadline(told.deadline, screen.season.rulebook.timezone)
    return _("The forfeit costs %(fine)s if announced %(deadline)s, otherwise %(full)s.", deadline=deadline, **values)
