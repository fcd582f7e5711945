"""A person's club, ratings, lapses and suspensions become dated records. Each season keeps those that it held."""

from datetime import date, timedelta
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0028"
down_revision = "0027"

RATINGS = ("national_rating", "fide_rating", "foreign_rating")
DAYS = ("affiliated_until", "suspended_from", "suspended_until")
PERSONAL = "last_name, first_name, sex, nationality, birth_year, birth_date, first_affiliated, fide_id"

season = sa.table(
    "season",
    *(sa.column(name) for name in ("id", "stage", "source_id", "imported_at", "assessed_at")),
    sa.column("first_day", sa.Date()),
)
member = sa.table(
    "member",
    *(sa.column(name) for name in ("season_id", "id", "club_id", *RATINGS)),
    *(sa.column(name, sa.Date()) for name in DAYS),
)


def upgrade() -> None:
    dated_value = _create_table(
        "dated_value",
        sa.Column("attribute", sa.Text(), nullable=False),
        sa.Column("since", sa.Date(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=True),
    )
    bar = _create_table(
        "bar",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=True),
        sa.Column("last_day", sa.Date(), nullable=True),
    )
    op.create_index("ix_dated_value_person_id_source_id", "dated_value", ["person_id", "source_id"])
    op.create_index("ix_dated_value_attribute_value", "dated_value", ["attribute", "value"])
    op.create_index("ix_dated_value_source_id", "dated_value", ["source_id"])
    op.create_index("ix_bar_person_id", "bar", ["person_id"])
    op.add_column("season", sa.Column("source_id", sa.Integer(), nullable=True))
    op.add_column("season", sa.Column("imported_at", sa.DateTime(), nullable=True))
    seasons = op.get_bind().execute(sa.select(season).order_by(season.c.first_day, season.c.id)).all()
    preparing = [(one, later) for one, later in pairwise(seasons) if one.stage == "running" != later.stage]
    for earlier, later in preparing:
        _enrol_latecomers(earlier.id, later.id, later.first_day)
    for one in seasons:
        _move_values(dated_value, one.id, one.first_day)
    _move_bars(bar)
    for earlier, later in preparing:
        _carry_suspensions(bar, earlier.id, later.id, later.first_day)
    op.execute(season.update().where(season.c.id.in_(sa.select(member.c.season_id))).values(source_id=season.c.id))
    # From this moment on, a suspension by ruling reaches other seasons. What was played before stays as it was judged.
    op.execute("UPDATE season SET imported_at = (SELECT max(assessed_at) FROM season)")
    with op.batch_alter_table("member") as batch:
        batch.drop_index("ix_member_club_id")
        batch.drop_constraint("fk_member_club_id", type_="foreignkey")
        for name in ("club_id", *RATINGS, *DAYS):
            batch.drop_column(name)


def _create_table(name: str, *columns: sa.Column[Any]) -> sa.Table:
    return op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Text(), nullable=False),
        *columns,
        sa.Column("source_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["person_id"], ["person.id"], name=f"fk_{name}_person_id"),
        sa.ForeignKeyConstraint(["source_id"], ["season.id"], name=f"fk_{name}_source_id"),
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
    )


def _enrol_latecomers(earlier: int, later: int, first_day: date) -> None:
    """Whoever joined the running season after the next one was created is a member of that one too."""
    columns = ", ".join(("id", "club_id", *RATINGS, *DAYS, PERSONAL))
    statement = sa.text(
        f"INSERT INTO member (season_id, {columns}) SELECT :later, {columns} FROM member"
        " WHERE season_id = :earlier AND (affiliated_until IS NULL OR affiliated_until >= :day)"
        " AND club_id IN (SELECT id FROM season_club WHERE season_id = :later)"
        " AND id NOT IN (SELECT id FROM member WHERE season_id = :later)"
    )
    op.execute(statement.bindparams(sa.bindparam("day", first_day, sa.Date()), earlier=earlier, later=later))


def _move_values(dated_value: sa.Table, season_id: int, first_day: date) -> None:
    """They are dated 1 August, when transfers take effect. A record of the club says that the season had the person."""
    since = sa.literal(date(first_day.year - (first_day.month < 8), 8, 1), sa.Date())
    for name in ("club_id", *RATINGS):
        rows = sa.select(member.c.id, sa.literal(name), since, member.c[name], member.c.season_id)
        rows = rows.where(
            member.c.season_id == season_id, sa.true() if name == "club_id" else member.c[name].is_not(None)
        )
        op.execute(dated_value.insert().from_select(["person_id", "attribute", "since", "value", "source_id"], rows))


def _move_bars(bar: sa.Table) -> None:
    rows = []
    for one in op.get_bind().execute(sa.select(member).where(sa.or_(*(member.c[name].is_not(None) for name in DAYS)))):
        own = {"person_id": one.id, "source_id": one.season_id}
        if one.affiliated_until:
            first_day = one.affiliated_until + timedelta(days=1)
            rows.append(own | {"kind": "not-affiliated", "first_day": first_day, "last_day": None})
        if one.suspended_from or one.suspended_until:
            rows.append(own | {"kind": "suspended", "first_day": one.suspended_from, "last_day": one.suspended_until})
    op.bulk_insert(bar, rows)


def _carry_suspensions(bar: sa.Table, earlier: int, later: int, first_day: date) -> None:
    """One that is not served by then holds in the season in preparation too, unless that has its own."""
    other = bar.alias()
    own = sa.select(other.c.person_id).where(other.c.kind == "suspended", other.c.source_id == later)
    names = ("person_id", "kind", "first_day", "last_day")
    rows = sa.select(*(bar.c[name] for name in names), sa.literal(later)).where(
        bar.c.kind == "suspended",
        bar.c.source_id == earlier,
        bar.c.last_day.is_(None) | (bar.c.last_day >= first_day),
        bar.c.person_id.not_in(own),
    )
    op.execute(bar.insert().from_select([*names, "source_id"], rows))
