"""The fines of each round, which the regulations make public (art. 29, footnote 15)."""

from collections import defaultdict
from collections.abc import Iterator

from flask import render_template, request

from interclub.rules.league import charges
from interclub.rules.league.finding import Finding, Status
from interclub.rules.league.fines import Due, imposed, team_fines
from interclub.rules.league.review import in_force
from interclub.rules.league.rounds import common_round
from interclub.rules.league.season import Season
from interclub.store.loading import load_season
from interclub.store.review import FindingRow, findings_where
from interclub.store.seasons import SeasonRow, club_names, season_named, teams_of
from interclub.web.access import anyone
from interclub.web.money.blueprint import blueprint
from interclub.web.money.lines import Line, match_ids, total

#: In place of a round, for the fines on strength lists.
LISTS = 0


@blueprint.get("/seasons/<season>/fines")
@anyone
def fines(season: str) -> str:
    row = season_named(season)
    by_round: dict[int, list[Line]] = defaultdict(list)
    common, teams = row.common_dates, teams_of(row)
    for line in fine_lines(row):
        own, team = line.entry.round or LISTS, teams.get(line.entry.team or "")
        by_round[common_round(common, team.series.dates, own) if team else own].append(line)
    number = request.args.get("round", max(by_round, default=LISTS), type=int)
    lines = sorted(by_round.get(number, ()), key=lambda line: (line.entry.team or "", line.entry.board or 0))
    return render_template(
        "money/fines.html",
        season=row,
        clubs=club_names(row),
        rounds=sorted(by_round),
        number=number,
        lines=lines,
        total=total(lines),
        season_total=sum(map(total, by_round.values())),
    )


def fine_lines(row: SeasonRow) -> Iterator[Line]:
    """From the findings, since an archived season has fines but no ledger."""
    loaded = load_season(row, clubs=())
    facts, matches = loaded.season, match_ids(set(loaded.team_ids.values()))
    now = row.assessed_at
    for entry in (*charges.list_fines(facts, now), *charges.of_dues(facts, _dues(row, facts), now)):
        if entry.amount:
            yield Line(entry, row.name, matches.get((entry.round, loaded.team_ids.get(entry.team or ""))))


def _dues(row: SeasonRow, season: Season) -> Iterator[Due]:
    by_match: dict[tuple[int, int], list[Finding]] = defaultdict(list)
    for finding in findings_where(FindingRow.season_id == row.id, FindingRow.status == Status.UPHELD):
        by_match[finding.round, finding.team_id].append(finding.record)
    for findings in by_match.values():
        yield from team_fines(findings)
    yield from imposed(in_force(season.rulings))
