"""The lineup assistant on a real season: what it makes of the sanctioned rounds, and how long a large club waits."""

import csv
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median

import click

from interclub.core import clock
from interclub.errors import UserError
from interclub.league.season_folder.formats import read_season
from interclub.rules.common.results import SIDES
from interclub.rules.league.assistant.proposal import Proposal, propose
from interclub.rules.league.assistant.search import Program
from interclub.rules.league.assistant.situation import ClubSituation, Wishes, survey
from interclub.rules.league.judge import judge
from interclub.rules.league.preview import Players, fielded
from interclub.rules.league.season import ClubId, Season

TEAMS, LIMIT_SECONDS = 18, 2
#: Available players per board.
SHARES = (2.0, 1.2, 1.0, 0.9, 0.8, 0.7, 0.6, 0.5)
SEEDS = 10


def before(season: Season, club_id: ClubId, day: date) -> ClubSituation:
    """Two days before the first match of that date."""
    now = min(match.starts_at for match in season.matches if match.first_date == day) - timedelta(days=2)
    then = season.as_of(now)
    excluding = [finding for finding in judge(then, now).findings if finding.excludes and finding.upheld]
    return survey(then, now, club_id, day, excluding)


def sanctioned(season: Season, path: Path) -> list[tuple[date, ClubId]]:
    found = set()
    with path.open(encoding="utf-8-sig", newline="") as file:
        for line, row in enumerate(csv.DictReader(file), 2):
            dates = {str(m.round): m.first_date for m in season.matches if row.get("team") in m.teams}
            if row.get("round") not in dates:
                raise UserError(f"{path}, line {line}: `team` and `round` name no match of the season.")
            found.add((dates[row["round"]], season.teams[row["team"]].club_id))
    return sorted(found)


def as_played(season: Season, situation: ClubSituation) -> tuple[dict[str, Players], set[str]]:
    """The lineups on the cards, and the players who came."""
    lineups, came = {}, set()
    for match in (match for match in season.matches if match.first_date == situation.day):
        for side in (side for side in SIDES if match.teams[side] in situation.squads and match.card):
            lineups[match.teams[side]] = fielded(match, side) or ()
            boards = match.card.boards if match.card else ()
            came |= {p for b in boards if (p := b.players[side]) and not (b.result and b.result.absent[side])}
    return lineups, came


def verdict(proposal: Proposal, came: set[str]) -> str:
    """Each player who came and gets no board means one more empty board than there was."""
    if proposal.refusals:
        return "no legal lineups"
    if any(shape.is_team_forfeit for shape in proposal.shapes.values()):
        return "legal, with a team forfeit"
    seated = {player for players in proposal.lineups.values() for player in players}
    return "legal, with no extra forfeit" if came <= seated else "legal, with extra board forfeits"


def replay(season: Season, path: Path) -> None:
    counts: Counter[str] = Counter()
    for day, club_id in sanctioned(season, path):
        situation = before(season, club_id, day)
        lineups, came = as_played(season, situation)
        proposal = propose(situation, Wishes(dict.fromkeys(situation.squads, came)))
        outcome = verdict(proposal, came) if situation.offences(lineups) else "the folder does not show the offence"
        counts[outcome] += 1
        proof = "proven" if proposal.cheapest else "not proven"
        click.echo(f"{day} {season.clubs[club_id].name}: {outcome}; €{proposal.cost / 100:.2f}, {proof} cheapest")
    for outcome, count in counts.most_common():
        click.echo(f"{count} of {counts.total()}: {outcome}")


def largest_club(season: Season) -> ClubSituation:
    """In mid-season. If it has too few teams that day, it is given other clubs' lowest ones."""
    club_id = max(season.lists, key=lambda club: len(season.teams_of(club)))
    dates = sorted({match.first_date for match in season.matches})
    day = dates[len(dates) // 2]
    byes = judge(season, clock.now()).byes
    matches = (match for match in season.matches if match.first_date == day and match.key not in byes)
    playing = [season.teams[team] for match in matches for team in match.teams]
    playing.sort(key=lambda team: (team.club_id != club_id, -team.division))
    teams = {team.name: replace(team, club_id=club_id) for team in playing[:TEAMS]}
    return before(replace(season, teams={**season.teams, **teams}), club_id, day)


def trials(club: ClubSituation, share: float) -> Iterator[tuple[float, Proposal]]:
    listed = [entry.player_id for entry in club.season.lists[club.club_id]]
    count = min(len(listed), round(share * sum(squad.boards for squad in club.squads.values())))
    for seed in range(SEEDS):
        random = Random(f"{share} {seed}")
        available = dict.fromkeys(club.squads, frozenset(random.sample(listed, count)))
        wishes = Wishes(available, priority=random.choice(list(club.squads)), keep_teams=seed == 0)
        start = time.process_time()
        proposal = propose(survey(club.season, club.now, club.club_id, club.day, club.given), wishes)
        yield time.process_time() - start, proposal


def time_largest(season: Season) -> float:
    club, slowest = largest_club(season), 0.0
    Program()  # A server loads HiGHS once.
    click.echo(f"{len(club.squads)} teams, {len(season.lists[club.club_id])} listed players, {SEEDS} draws a line")
    for share in SHARES:
        seconds, proposals = zip(*trials(club, share), strict=True)
        slowest = max(slowest, *seconds)
        click.echo(
            f"{share:.1f} players a board: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s; "
            f"{sum(not p.refusals for p in proposals)} answered, {sum(p.cheapest for p in proposals)} proven cheapest, "
            f"{sum(p.best for p in proposals)} proven best"
        )
    return slowest


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Replays FOLDER/published/lineup_sanctions.csv, if there is one. Exits 1 if an answer takes over 2 CPU-seconds."""
    try:
        season = read_season(folder)
        if not season.lists or not season.matches:
            raise UserError(f"{folder} has no strength lists, or no matches.")
        if (sanctions := folder / "published" / "lineup_sanctions.csv").exists():
            replay(season, sanctions)
    except UserError as error:
        raise click.UsageError(str(error)) from error
    raise SystemExit(time_largest(season) > LIMIT_SECONDS)


if __name__ == "__main__":
    main()
