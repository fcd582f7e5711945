"""A small league and a club's Swiss, and what a random run remembers of them apart from the database."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from pathlib import Path
from random import Random

from flask import Flask
from sqlalchemy import select

from interclub.core import clock
from interclub.core.database import db
from interclub.finance.models import balances, entries_where, statements_where
from interclub.finance.queries import ledgers
from interclub.league.loading import load_season
from interclub.league.models.matches import Fielded, MatchRow, matches_where
from interclub.league.models.review import FindingRow, findings_where
from interclub.league.models.tasks import published_in
from interclub.people.models.ratings import RatingEntry
from interclub.rules.league.judge import judge
from interclub.seasons.models import season_named

SEASON = "2026-27"


def season():
    return season_named(SEASON)


def today():
    return season().rulebook.day_of(clock.now())


def matches(*conditions):
    return matches_where(MatchRow.season_id == season().id, *conditions)


def findings(*conditions):
    return findings_where(FindingRow.season_id == season().id, *conditions)


def debts():
    return {club: debt.amount for club, debt in ledgers.debts(today()).items()}


@dataclass(frozen=True)
class Matter:
    """What a step rules on or corrects, and so may change. By default nothing."""

    clubs: frozenset[int] = frozenset()
    since: date = date.max

    @classmethod
    def of(cls, *matches):
        """A card bears on its clubs' other matches of that date, and on their later ones."""
        clubs = frozenset().union(*(one.clubs for one in matches))
        return cls(clubs, min((one.first_date for one in matches), default=date.max))

    def __or__(self, other):
        return Matter(self.clubs | other.clubs, min(self.since, other.since))


@dataclass(frozen=True)
class State:
    """What users see and owe. A match is known by its round and either of its teams."""

    as_of: datetime
    findings: dict
    #: By match: its clubs, its first date and its series.
    places: dict
    scores: dict
    #: By club, those whom it has fielded.
    players: dict
    tables: dict
    excluded: dict
    published: dict
    ratings: dict
    #: Without the reasons, in which an erasure masks names. Another season's entries are `carried_from` that.
    ledger: dict
    balances: dict
    statements: dict
    left_to_pay: dict
    debts: dict

    @classmethod
    def read(cls):
        row, stated, fixtures = season(), statements_where(), matches()
        sides = {(one.round, team.name): one for one in fixtures for team in one.teams}
        books = ledgers.accounts(list(balances())).values()
        editions = [table for series in row.series for table in published_in(series.id)]
        players = {}
        for one in db.session.scalars(select(Fielded).filter_by(season_id=row.id)):
            players.setdefault(one.club_id, set()).add(one.person_id)
        return cls(
            as_of=row.assessed_at,
            findings={one.record.key: one.record for one in findings()},
            places={key: (frozenset(one.clubs), one.first_date, one.series.code) for key, one in sides.items()},
            scores={key: one.outcome and one.outcome._replace(under_review=False) for key, one in sides.items()},
            players=players,
            tables={series.code: series.standings for series in row.series},
            excluded={team.name: team.excluded_in for series in row.series for team in series.teams},
            published={(one.series_id, one.round, one.edition): one.content for one in editions},
            ratings={(one.list_day, one.person_id): one.rating for one in db.session.scalars(select(RatingEntry))},
            ledger={
                one.id: replace(one.record, reason="", carried_from="" if one.season is row else one.season.name)
                for one in entries_where()
            },
            balances=balances(),
            statements={one.number: (one.entry.club_id, one.entry_id, one.record) for one in stated},
            left_to_pay={one.number: book.left(one) for book in books for one in book.statements},
            debts=debts(),
        )


@dataclass(frozen=True)
class Backup:
    path: Path
    state: State
    day: date
    arose: dict


@dataclass
class World:
    app: Flask
    rng: Random
    folder: Path
    event_id: int = 0
    #: As the last step left it.
    state: State | None = None
    #: By finding, the earliest moment at which its club can have known of it, and its fine.
    arose: dict[tuple, tuple[datetime, int]] = field(default_factory=dict)
    #: By payment reference, the club that was sent it. Mail stays sent when a backup is restored.
    billed: dict[int, int] = field(default_factory=dict)
    #: By saved lineup, the boards that lacked a player when it was saved.
    lineups: dict[tuple, set[int]] = field(default_factory=dict)
    #: What no public page may show.
    secrets: set[str] = field(default_factory=set)
    erased: set[str] = field(default_factory=set)
    backup: Backup | None = None
    #: The steps that went through.
    done: Counter = field(default_factory=Counter)
    log: list[str] = field(default_factory=list)

    def secret(self):
        """A text that occurs nowhere else."""
        self.secrets.add(text := f"Confidential{len(self.secrets):04}")
        return text

    def note_findings(self, found, not_before):
        """One that grows arises anew, unless a ruling has set its fine."""
        known, self.arose = self.arose, {}
        for one in found:
            since, fine = known.get(one.key, (not_before, one.fine))
            self.arose[one.key] = (not_before if one.fine > fine and not one.ruling else since), one.fine

    def let_time_pass(self, since):
        """The clock alone gives rise to findings, which no write has stored yet, and to debts."""
        self.note_findings(judge(load_season(season()).season, clock.now()).findings, since)
        self.state = replace(self.state, debts=debts())
