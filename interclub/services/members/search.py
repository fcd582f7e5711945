"""Finding players by name or number, whatever the case and the accents."""

import re
import unicodedata
from collections.abc import Collection

from sqlalchemy import select

from interclub.store.database import db
from interclub.store.people import Member
from interclub.store.seasons import SeasonRow

#: Letters that Unicode does not split into a letter and an accent.
_UNSPLIT = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\N{LATIN SMALL LETTER DOTLESS I}": "i"})


def plain(text: str) -> str:
    """Letters and digits only, so that "dhondt" finds "D'Hondt", and "vandamme" "Van Damme"."""
    return re.sub(r"\W", "", unicodedata.normalize("NFKD", text).casefold().translate(_UNSPLIT))


def find_players(season: SeasonRow, text: str, clubs: Collection[int] | None = None) -> list[str]:
    """The ids, by name. SQLite cannot compare without accents, so the names are sifted here."""
    query = select(Member.id, Member.last_name, Member.first_name, Member.fide_id).where(Member.season_id == season.id)
    if clubs is not None:
        query = query.where(Member.club_id.in_(clubs))
    words = [plain(word) for word in text.replace(",", " ").split()]
    found = []
    for player_id, last_name, first_name, fide_id in db.session.execute(query):
        name = f"{plain(last_name)} {plain(first_name)}"
        if all(word in name or word.lstrip("0") in (player_id, str(fide_id)) for word in words):
            found.append((name, player_id))
    return [player_id for _name, player_id in sorted(found)]
