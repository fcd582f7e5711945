"""The lines of the current strength lists and the seats of the current cards, to look players up by."""

import sqlalchemy as sa
from alembic import op

revision = "0063"
down_revision = "0062"

CLUB_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
COPIED = ("player_id", "adjusted_rating", "titular_of", "national_rating", "fide_rating", "foreign_rating", "lent_by")


def upgrade() -> None:
    _add_listed()
    _add_seats()


def _add_listed() -> None:
    listed = op.create_table(
        "listed",
        sa.Column("season_id", sa.Integer(), nullable=False),
        sa.Column("club_id", CLUB_ID, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("adjusted_rating", sa.Integer(), nullable=False),
        sa.Column("titular_of", sa.Text(), nullable=True),
        sa.Column("national_rating", sa.Integer(), nullable=True),
        sa.Column("fide_rating", sa.Integer(), nullable=True),
        sa.Column("foreign_rating", sa.Integer(), nullable=True),
        sa.Column("lent_by", CLUB_ID, nullable=True),
        sa.Column("is_awaited", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["club.id"], name=op.f("fk_listed_club_id")),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name=op.f("fk_listed_season_id")),
        sa.PrimaryKeyConstraint("season_id", "club_id", "place", name=op.f("pk_listed")),
    )
    op.create_index(op.f("ix_listed_player_id_season_id_club_id"), "listed", ["player_id", "season_id", "club_id"])
    op.create_index(op.f("ix_listed_season_id_lent_by"), "listed", ["season_id", "lent_by"])
    lists = sa.table("strength_list", sa.column("season_id"), sa.column("club_id"), sa.column("entries", sa.JSON))
    revisions = op.get_bind().execute(sa.select(lists).order_by(sa.column("revision")))
    current = {(season_id, club_id): entries for season_id, club_id, entries in revisions}
    lines = [
        {"season_id": season_id, "club_id": club_id, "place": place}
        | {name: entry.get(name) for name in COPIED}
        | {"is_awaited": bool(entry.get("added_on")) and not entry.get("published_on")}
        for (season_id, club_id), entries in current.items()
        for place, entry in enumerate(entries, 1)
    ]
    op.bulk_insert(listed, lines)


def _add_seats() -> None:
    seat = op.create_table(
        "seat",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("board", sa.Integer(), nullable=False),
        sa.Column("at_home", sa.Boolean(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("opponent_id", sa.Text(), nullable=True),
        sa.Column("result", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["match_id"], ["match.id"], name=op.f("fk_seat_match_id")),
        sa.PrimaryKeyConstraint("match_id", "board", "at_home", name=op.f("pk_seat")),
    )
    op.create_index(op.f("ix_seat_player_id"), "seat", ["player_id"])
    cards = sa.table("card", sa.column("match_id"), sa.column("boards", sa.JSON))
    revisions = op.get_bind().execute(sa.select(cards).order_by(sa.column("revision")))
    current = {row.match_id: row.boards for row in revisions}
    seats = [
        dict(zip(seat.c.keys(), (match_id, number, at_home, player, opponent, result), strict=True))
        for match_id, boards in current.items()
        for number, ((home, away), result) in enumerate(boards, 1)
        for at_home, player, opponent in ((True, home, away), (False, away, home))
        if player
    ]
    op.bulk_insert(seat, seats)
