"""The reasons that 0.1.0 stored, in its database and in its folders, keep their meaning."""

import csv
import shutil
import sqlite3
from contextlib import closing

from sqlalchemy import select

from interclub.core.database import db
from interclub.core.database.schema import migrate
from interclub.finance.models import EntryRow, statements_where
from interclub.league.closing.models import DecisionRow
from interclub.league.models.review import RulingRow
from interclub.league.season_folder.formats import read_season
from interclub.rules.league.ledger import Payee
from interclub.rules.league.ruling import ReasonCode
from tests.releases.kept import RELEASES, unpacked
from tests.releases.test_releases import put_in_place

FIRST = RELEASES / "0.1.0"
AT = "2026-10-15 10:00:00.000000"
STANDS = "The earlier dismissal stands."


def upgraded(tmp_path, rulings=(), decisions=(), charges=(), mails=()):
    """Add these rows to the kept database, and migrate it. Rulings and decisions are numbered from 101."""
    file = unpacked(FIRST, tmp_path / "kept.sqlite")
    with closing(sqlite3.connect(file)) as kept, kept:
        kept.executemany(
            "INSERT INTO ruling (number, kind, reason, season_id, at, round, team_id, seen) "
            f"VALUES (?, ?, ?, 1, '{AT}', 1, 1, '')",
            [(number, *row) for number, row in enumerate(rulings, 101)],
        )
        kept.executemany(
            f"INSERT INTO decision (number, kind, reason, season_id, at, rival_ids) VALUES (?, ?, ?, 2, '{AT}', '[]')",
            [(number, *row) for number, row in enumerate(decisions, 101)],
        )
        kept.executemany(
            "INSERT INTO ledger (reason, season_id, club_id, kind, amount, at, article, origin) "
            f"VALUES (?, 1, 101, 'charge', 77, '{AT}', '', '')",
            [(reason,) for reason in charges],
        )
        kept.executemany(
            "INSERT INTO outbox (body, created_at, recipient, subject, attempts, last_error) "
            f"VALUES (?, '{AT}', 'a@example.org', 'Ruling', 1, '')",
            [(body,) for body in mails],
        )
    put_in_place(file)
    migrate()


def added(model, *columns):
    query = select(*(getattr(model, name) for name in columns)).where(model.number > 100).order_by(model.number)
    return [tuple(row) for row in db.session.execute(query)]


def test_stored_sentences_become_codes_and_peoples_words_stay(league, tmp_path):
    decisions = [
        ("withdraw", "Not entered for season 2027-28."),
        ("step-down", "Chosen in the entry for season 2027.b."),
        ("reverse", "Next season's entries change the movements."),
        ("withdraw", "Not entered for season 2027-28. They wrote to us."),
    ]
    upgraded(tmp_path, [("dismiss", STANDS), ("warning", STANDS)], decisions)
    assert added(RulingRow, "reason", "reason_code") == [("", ReasonCode.DISMISSAL_STANDS), (STANDS, None)]
    assert added(DecisionRow, "reason", "reason_code", "next_season") == [
        ("", ReasonCode.NOT_ENTERED, "2027-28"),
        ("", ReasonCode.CHOSEN_IN_ENTRY, "2027.b"),
        ("", ReasonCode.ENTRIES_CHANGE_MOVEMENTS, ""),
        (decisions[3][1], None, ""),
    ]
    assert db.session.get(RulingRow, (1, 1)).reason == "Décidé après « examen »."
    assert statements_where()[0].payee == Payee("Invented Chess Federation", "BE68 5390 0754 7034", 30)


def test_a_name_that_was_erased_before_is_masked_where_a_mail_tells_which(league, tmp_path):
    rulings = [("warning", "Zoë Van den Eynde shouted.\nTwice."), ("warning", "Bert Opvolger shouted.")]
    mails = [f"The RTN's reason:\n{text}\n\nThe ruling" for text in ("[anon.] shouted.\nTwice.", rulings[1][1])]
    upgraded(tmp_path, rulings, charges=["The clock that Zoë Van den Eynde broke"], mails=mails)
    assert added(RulingRow, "reason") == [("[anon.] shouted.\nTwice.",), ("Bert Opvolger shouted.",)]
    assert db.session.scalar(select(EntryRow.reason).filter_by(amount=77)) == "The clock that [anon.] broke"


def test_the_sentences_of_an_exported_folder_become_codes(tmp_path):
    shutil.unpack_archive(FIRST / "season.zip", tmp_path)
    with (tmp_path / "rulings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"reason": STANDS} for row in csv.DictReader(file)]
    with (tmp_path / "rulings.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    (tmp_path / "decisions.csv").write_text(
        "number,decision,decided_at,team,reason\n1,withdraw,2026-10-15T10:00,Aster 1,Not entered for season 2027-28.\n"
    )
    season = read_season(tmp_path)
    assert {(one.kind, one.reason, one.reason_code) for one in season.rulings} == {
        ("uphold", STANDS, None),
        ("dismiss", "", ReasonCode.DISMISSAL_STANDS),
        ("fine", STANDS, None),
    }
    assert [(one.reason, one.reason_code, one.next_season) for one in season.decisions] == [
        ("", ReasonCode.NOT_ENTERED, "2027-28")
    ]
