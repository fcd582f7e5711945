"""Member lists and FIDE lists, as their makers write them."""

import io
import sqlite3
import struct
import zipfile
from contextlib import closing

from interclub.core.confirmation import fingerprint
from interclub.league.members.operations import importing
from interclub.league.members.queries.register import ListSource
from tests.support.league import actor

HEADER = ("IdNumber", "Name", "Sex", "Birthday", "Fed", "Club", "Affiliated", "Elo", "FideId")
ROWS = [
    (501, "Lefèvre, Zoé", "F", "1990-02-03", "F", 601, 1, 1850, 200123),
    (502, "D'Hondt, Jan", "M", None, "V", 101, 0, 0, 0),
]
FIDE_HEADER = f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "


def as_csv(rows=ROWS, header=HEADER, separator=";", encoding="cp1252"):
    lines = (separator.join("" if cell is None else str(cell) for cell in row) for row in (header, *rows))
    return "\r\n".join(lines).encode(encoding)


def as_sqlite(rows=ROWS, kind="TABLE"):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"CREATE TABLE stored ({', '.join(HEADER)})")
        connection.executemany(f"INSERT INTO stored VALUES ({', '.join('?' * len(HEADER))})", rows)
        connection.execute(f"CREATE {kind} players AS SELECT * FROM stored")
        connection.commit()
        return connection.serialize()


def as_dbf(rows=ROWS):
    fields = [("MATRICULE", "N", 6), ("NOM_PRENOM", "C", 32), ("SEXE", "C", 1), ("DATE_NAISS", "D", 8)]
    fields += [("FEDERATION", "C", 1), ("CLUB", "N", 3), ("SUPPRESS", "L", 1), ("ELO_CALCUL", "N", 4), ("FIDE", "N", 9)]
    width = 1 + sum(size for *_, size in fields)
    data = struct.pack("<4BLHH20x", 3, 122, 7, 1, len(rows), 33 + 32 * len(fields), width)
    data += b"".join(struct.pack("<11sc4xB15x", name.encode(), kind.encode(), size) for name, kind, size in fields)
    data += b"\r"
    for number, name, sex, born, federation, club, affiliated, *rest in rows:
        cells = (number, name, sex, (born or "").replace("-", ""), federation, club, "TF"[affiliated], *rest)
        data += b" " + "".join(f"{cell:{field[2]}}" for cell, field in zip(cells, fields, strict=True)).encode("cp850")
    return data + b"\x1a"


def as_fide(ratings, column="SRtng", name="Lefevre, Zoe"):
    lines = [f"{FIDE_HEADER}{column} Gms K  B-day Flag"]
    lines += [f"{fide_id:<15}{name:61}{'BEL F':37}{rating:<6}0   20 1990      " for fide_id, rating in ratings.items()]
    return "".join(f"{line}\r\n" for line in lines).encode()


def zipped(data, *names):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names or ["players_list_foa.txt"]:
            archive.writestr(name, data)
    return packed.getvalue()


def preview(data, season="2026-27", source=ListSource.NATIONAL):
    return importing.preview(actor("ratings"), season, source, io.BytesIO(data), "list")


def apply(seen, season="2026-27", source=ListSource.NATIONAL, *, full=False):
    return importing.apply(actor("ratings"), season, source, seen.token, fingerprint(seen.comparison), full=full)


def take_in(data, season="2026-27", source=ListSource.NATIONAL):
    return apply(preview(data, season, source), season, source)
