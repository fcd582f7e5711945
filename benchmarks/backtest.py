"""Replays finished seasons round by round, to check the proofs and score the chances of what is at stake."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from statistics import fmean

import click

from interclub.errors import UserError
from interclub.league.season_folder.formats import read_season
from interclub.rules.league.judge import Judgement, judge
from interclub.rules.league.match import Match, MatchKind
from interclub.rules.league.season import Season, Series
from interclub.rules.league.stakes.forecast import Prospect, forecast
from interclub.rules.league.stakes.simulation import DOUBT, Strength, strengths, team_ratings
from interclub.rules.league.stakes.situation import RemainingMatch, StakesQuestion, situation
from interclub.rules.league.tables import Standing

MODELS = ("ratings", "results only", "equal teams")
#: A model without ratings knows less about a team beforehand, so it learns faster.
BLIND_DOUBT = 2 * DOUBT


@dataclass
class Tally:
    errors: dict[tuple[StakesQuestion, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    claims: Counter[str] = field(default_factory=Counter)

    def check(self, prospect: Prospect, *, really: bool, without_later_rulings: bool) -> None:
        if prospect.certain is not None:
            self.claims["proven"] += 1
            self.claims["overturned by a later ruling or exclusion"] += (
                without_later_rulings == prospect.certain != really
            )
            self.claims["contradicted"] += without_later_rulings != prospect.certain


def judged(season: Season) -> Judgement:
    return judge(season, season.rulebook.end_of(season.last_day, 1))


def with_rulings_before(season: Season, number: int) -> Season:
    """Folders need not date their rulings, so each is taken to be known one round after its own."""
    return replace(season, rulings=tuple(ruling for ruling in season.rulings if ruling.round < number))


def up_to(season: Season, number: int) -> Season:
    league = (match for match in season.matches if match.kind is MatchKind.LEAGUE)
    return replace(
        season,
        matches=tuple(m if m.round <= number else Match(m.round, m.teams, m.first_date, m.starts_at) for m in league),
    )


def fixtures_of(season: Season, judgement: Judgement, series: Series) -> list[RemainingMatch]:
    return [
        RemainingMatch.of(match.teams, judgement.outcomes.get(match.key), match.card.boards if match.card else ())
        for match in season.matches
        if season.teams[match.teams[0]].series == series.code and match.key not in judgement.byes
    ]


def models(season: Season, teams: list[str], fixtures: list[RemainingMatch]) -> Iterator[dict[str, Strength]]:
    yield strengths(team_ratings(season, teams, fixtures), fixtures)
    yield strengths(dict.fromkeys(teams, 0.0), fixtures, BLIND_DOUBT)
    yield dict.fromkeys(teams, Strength(0, 0))


def happened(final: Sequence[Standing], team: str, question: StakesQuestion, line: int) -> bool:
    above = any(row.team == team and row.excluded_in is None for row in final[:line])
    return above != (question is StakesQuestion.RELEGATION)


def replay_round(season: Season, number: int, final: Judgement, tally: Tally) -> None:
    ruled = with_rulings_before(season, number)
    known = up_to(ruled, number)
    then, unruled = judged(known), judged(ruled)
    for code, series in season.series.items():
        if number >= len(series.dates):
            continue
        fixtures, table = fixtures_of(known, then, series), then.tables[code]
        state = situation(season.rulebook, series, table, fixtures)
        for name, model in zip(MODELS, models(known, [row.team for row in table], fixtures), strict=True):
            for stakes in forecast(state, model, Random(f"{code} {number}")):
                for question, line in state.lines:
                    prospect = getattr(stakes, question)
                    really, otherwise = (
                        happened(j.tables[code], stakes.team, question, line) for j in (final, unruled)
                    )
                    tally.errors[question, name].append((prospect.chance - really) ** 2)
                    if name == MODELS[0]:
                        tally.check(prospect, really=really, without_later_rulings=otherwise)


def backtest(season: Season) -> Tally:
    tally, final = Tally(), judged(season)
    for number in range(1, max(len(series.dates) for series in season.series.values())):
        replay_round(season, number, final, tally)
    return tally


@click.command()
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    """Prints the Brier scores for the finished seasons in FOLDERS. Exits 1 if a proof was contradicted."""
    contradicted = 0
    for folder in folders:
        try:
            season = read_season(folder)
        except UserError as error:
            raise click.UsageError(str(error)) from error
        tally = backtest(season)
        click.echo(season.name)
        for question in StakesQuestion:
            if count := len(tally.errors[question, MODELS[0]]):
                scores = ", ".join(f"{name} {fmean(tally.errors[question, name]):.4f}" for name in MODELS)
                click.echo(f"  {question} ({count} forecasts): {scores}")
        click.echo("  " + ", ".join(f"{count} {what}" for what, count in tally.claims.items()))
        contradicted += tally.claims["contradicted"]
    raise SystemExit(contradicted > 0)


if __name__ == "__main__":
    main()
