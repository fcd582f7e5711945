"""A club's venue is kept once, among its sites."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0030"
down_revision = "0029"

#: After a comma at an address's end, with a house number before it or a town behind it.
POSTCODE = re.compile(r"\d.*,\s*(?:B-)?(\d{4,5})$|,\s*(?:B-)?(\d{4,5})\s+\D+$")
CLUBS = sa.table("season_club", *map(sa.column, ("season_id", "id", "venue")))
SITES = sa.table(
    "site", *map(sa.column, ("id", "season_id", "club_id", "address", "postcode")), sa.column("teams", sa.JSON())
)


def upgrade() -> None:
    with op.batch_alter_table("site") as batch:
        batch.alter_column("capacity", existing_type=sa.Integer(), nullable=True)
        batch.alter_column("wheelchair", existing_type=sa.Boolean(), nullable=True)
        batch.drop_index("ix_site_season_id")
        batch.create_index("ix_site_season_id_club_id", ["season_id", "club_id"])
    connection = op.get_bind()
    sites = connection.execute(sa.select(SITES).order_by(SITES.c.id.desc())).all()
    first = {(site.season_id, site.club_id): site for site in sites}
    for season_id, club_id, venue in connection.execute(sa.select(CLUBS).order_by(CLUBS.c.season_id, CLUBS.c.id)).all():
        if site := first.get((season_id, club_id)):
            values = merged(site.address, site.postcode, venue)
            connection.execute(SITES.update().where(SITES.c.id == site.id).values(values))
        elif venue:
            values = {"address": venue, "postcode": ""}
            connection.execute(SITES.insert().values(season_id=season_id, club_id=club_id, teams=[], **values))
    with op.batch_alter_table("season_club") as batch:
        batch.drop_column("venue")


def merged(address: str, postcode: str, venue: str) -> dict[str, str]:
    """Both texts are kept. The club's own page changed an address but not its postcode, so the address's is newer."""
    if venue not in f"{address}, {postcode}":
        address = venue if address in venue else f"{venue}, {address}"
    if postcode_in(shorter := address.removesuffix(f", {postcode}")):
        address = shorter
    named = postcode_in(address)
    return {"address": address, "postcode": postcode if named in postcode else named}


def postcode_in(address: str) -> str:
    found = POSTCODE.search(address[-300:])
    return found[1] or found[2] if found else ""
