"""A league's teams, as a secretary pastes them or keeps them in a sheet."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import time
from functools import cache
from typing import Any

from babel.dates import get_day_names

from interclub.core import text
from interclub.core.files import cells, contacts
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.tables import HEADER_LINES, SUMMARY, Column, Row, read_table
from interclub.core.language import _, locale_of
from interclub.core.language.catalogue import LANGUAGES
from interclub.errors import UserError
from interclub.league.season_folder.formats.entries import MAX_ADDRESS_LENGTH
from interclub.rules.common.text import fold
from interclub.rules.league.rulebook_sections import Weekday

MAX_TEAMS = 500
MAX_DIVISION_LENGTH = 40
#: No match starts before this hour, so an earlier one is in the evening.
EARLIEST_HOUR = 9
#: What tells a team from the others of its club.
_TEAM_MARK = re.compile(
    r"[\s-]+[\"'\u2018“(]?(?:(?:team )?(?:[0-9]{1,2}|[a-z]|[ivx]{2,4})|[0-9](?:st|nd|rd|th|e)(?: team)?|[a-z] team"
    r"|kings|queens|rooks|castles|bishops|knights|pawns|juniors?|seniors|reserves|jeugd|jugend|jeunes)[\"'’”).]?$",
    re.IGNORECASE,
)
_DIVISION = re.compile(
    r"(?:division|divisie|div|afdeling|klasse)\b\.? ?(.+)|(.+) (?:division|divisie)|div([0-9]+)", re.I
)
_BARE_DIVISION = re.compile(r"[0-9]{1,2}|premier|n[1-9]|top 1[26]|(?:\w+ )?\w*(?:klasse|liga)")
#: What stands in a cell for want of a value, or where a spreadsheet's formula failed.
_UNKNOWN = re.compile(r"[-–?]+|tb[acd]|n/a|#[a-z/0]+[!?]?", re.IGNORECASE)
#: A captain's, which must not become part of a public address.
_PHONE = re.compile(r"(?:(?:tel|phone|mob|mobile|gsm)\b\.?:? ?)?[+(]*(?:[0-9][ ()./-]{0,3}){9,15}", re.IGNORECASE)
#: What may follow the time at which a match starts.
_AFTER_START = re.compile(r" ?(?:start|sharp|(?:[-–]|to ) ?[0-9]{1,2}[:.hu][0-9]{2} ?(?:pm)?)$", re.IGNORECASE)
_BREAK = re.compile(r"\s[-–—]\s|\s{2,}|[()]|:\s")
#: What tells a place from a person or a team.
_PLACE = re.compile(
    r"^'?(?:the|st|de|het|t|zum|zur|im|am|le|la)\b|\b(?:inn|pub|bar|arms|rd|rue|way|park|hall|lane)\b"
    r"|(?:club|centre|center|centrum|zentrum|school|schule|ecole|college|academy|university|library|church|chapel|legion"
    r"|institute|hotel|tavern|cafe|house|huis|haus|heim|room|salle|zaal|saal|lokaal|lokal|local|maison|mairie|road|street"
    r"|avenue|square|straat|strasse|laan|plein|platz|weg|halle|pavilion)s?\b"
)
_NUMBERS = ("one first", "two second", "three third", "four fourth", "five fifth", "six sixth", "seven seventh")
_TEAM_HEADERS = ("teams", "team name", "équipe", "équipes", "ploeg", "ploegen", "mannschaft", "mannschaften")


@dataclass(frozen=True)
class GuideTeam:
    name: str
    club: str
    #: As it was written; empty in a league with one.
    division: str = ""
    night: Weekday | None = None
    start: time | None = None
    venue: str = ""
    email: str = ""
    #: Of a team that played last season; see `Team.line`.
    line: str = ""


def club_of(team: str) -> str:
    """Such as Ashby, of "Ashby B", "Ashby 2", "Ashby II" or "Ashby Knights"."""
    return _TEAM_MARK.sub("", team) or team


def division(cell: str) -> str:
    """Without the word itself: "Div. 2", "Division Two" and "2nd Division" are all 2."""
    line = contacts.line(MAX_DIVISION_LENGTH)(cell).rstrip(": ")
    name = next(filter(None, found.groups())) if (found := _DIVISION.fullmatch(line)) else line
    if number := re.fullmatch(r"([0-9]{1,4})(?:[.,]00?|st|nd|rd|th|e|\.)?", name):
        return str(int(number[1]))
    return next((str(number) for number, words in enumerate(_NUMBERS, 1) if name.lower() in words.split()), name)


@cache
def _weekdays() -> Mapping[str, Weekday]:
    """Each name from its third letter on, and its plural."""
    days = {"weds": Weekday.WEDNESDAY}
    for language in LANGUAGES:
        for number, name in get_day_names(locale=locale_of(language)).items():
            days |= {f"{fold(name)}s"[:length]: list(Weekday)[number] for length in range(3, len(name) + 2)}
    return days


def start(cell: str) -> time:
    cell = _AFTER_START.sub("", cell)
    found = cells.clock(f"{cell}0" if re.fullmatch(r"[0-9]{1,2}\.3", cell) else cell).replace(second=0)
    is_evening = 0 < found.hour < EARLIEST_HOUR and not re.search(r"a\.?m", cell, re.I)
    return found.replace(hour=found.hour + 12) if is_evening else found


def _night(cell: str) -> tuple[Weekday, time | None]:
    """Such as "Tue", or "Tuesdays at 7.30pm"."""
    found = re.fullmatch(r"([a-z]+)\.?,?(?: (?:evenings?|nights?))?(?: (?:at|om|um|a))? ?([0-9].*)?", fold(cell))
    if not found or found[1] not in _weekdays():
        raise ValueError(_("must be one day of the week, such as Tuesday"))
    return _weekdays()[found[1]], start(found[2]) if found[2] else None


def _name(cell: str) -> str:
    if not any(map(str.isalnum, cell)):
        raise ValueError(_("must have a letter or a digit"))
    return contacts.line(text.MAX_NAME_LENGTH)(cell)


def _or_unknown(column: Column) -> Column:
    return replace(column, read=lambda cell: column.default if _UNKNOWN.fullmatch(cell) else column.read(cell))


_DETAILS = (
    Column("club", _name, optional=True, default="", aliases=("club name", "cercle", "vereniging", "verein")),
    Column("division", division, optional=True, default="", aliases=("div", "afdeling", "klasse", "liga")),
    Column(
        "home_night",
        _night,
        optional=True,
        aliases=("night", "club night", "match night", "home day", "speelavond", "speeldag", "spieltag"),
        fallbacks=("day", "evening", "jour", "soir", "dag", "avond", "tag"),
    ),
    Column(
        "time",
        start,
        optional=True,
        aliases=("home_time", "start", "start time", "heure", "aanvang", "tijd", "uur", "beginn", "uhrzeit"),
    ),
    Column(
        "venue",
        contacts.line(MAX_ADDRESS_LENGTH),
        optional=True,
        default="",
        aliases=("home venue", "local", "salle", "speelzaal", "speellocatie", "lokaal", "spiellokal"),
        fallbacks=("address", "adresse", "adres"),
    ),
    Column(
        "email",
        contacts.email,
        optional=True,
        default="",
        aliases=("captain's email", "captain email", *contacts.EMAIL_HEADERS),
    ),
)
COLUMNS = (Column("team", _name, aliases=_TEAM_HEADERS, fallbacks=("name", "nom", "naam")), *map(_or_unknown, _DETAILS))
_READERS = {column.name: column.read for column in COLUMNS}


def _is_total(row: Row) -> bool:
    return bool(SUMMARY.fullmatch(next(filter(None, map(str.strip, row.cells)), "").rstrip(":")))


def read_teams(data: bytes, file: str, problems: ValidationProblems) -> list[GuideTeam]:
    """From CSV or .xlsx with a header."""
    return _teams(read_table(data, file, COLUMNS, problems, is_summary=_is_total, most=MAX_TEAMS) or [], file, problems)


def read_pasted(pasted: str, problems: ValidationProblems) -> list[GuideTeam]:
    """With a header as a file, or without one: a team on each line, and after it whatever else is known of it."""
    file, lines = _("The list"), [_cells(line) for line in pasted.splitlines()]
    headers = {"team", "name", *map(fold, _TEAM_HEADERS)}
    others = {"club", "division", "venue", "email"}
    if any(len(own) > 1 and (headers | others).intersection(map(fold, own)) for own in lines[:HEADER_LINES]):
        return read_teams(pasted.encode(), file, problems)
    lines = [[] if own and fold(own[0]).rstrip(":") in headers else own for own in lines]
    return _teams(list(_rows(lines, file, problems)), file, problems)


def _cells(line: str) -> list[str]:
    separator = next((one for one in "\t;|" if one in line), ",")
    bare = re.sub(r"^\s*(?:[-*•]|[0-9]{1,3}[.)](?! (?:FC|SC|SK|SV|Schach)))\s+", "", line[: csv.field_size_limit()])
    own = [
        cell for one in next(csv.reader([bare], delimiter=separator, skipinitialspace=True)) if (cell := one.strip())
    ]
    at = 1 if own and _is_division(own[0]) else 0
    return [*own[:at], *_name_apart(own[at]), *own[at + 1 :]] if own[at:] else own


def _name_apart(cell: str) -> list[str]:
    """Such as "Ashby A - Tuesday - Village Hall" or "Ashby A Tue 7.30", but not "Sheffield Wednesday"."""
    for word in re.finditer(r"(?<=[\s(])[^\W0-9]+", cell[: text.MAX_NAME_LENGTH]):
        if fold(word[0]) not in _weekdays():
            continue
        before, rest = cell[: word.start()], [one.strip() for one in _BREAK.split(cell[word.start() :]) if one.strip()]
        name = before.rstrip(" -–—:(")
        is_apart = before != f"{name} " or club_of(name) != name or any(map(str.isdigit, rest[0]))
        if name and is_apart and _reads(_night, rest[0]):
            return [name, *rest]
    return [cell]


def _is_division(cell: str) -> bool:
    return bool(_DIVISION.fullmatch(cell)) or fold(cell) == "premier"


def _rows(lines: Sequence[list[str]], file: str, problems: ValidationProblems) -> Iterator[Row]:
    """A line such as "Division 2" holds for the teams after its colon, and for those below it."""
    heading: dict[str, str] = {}
    for number, own in enumerate(lines, 1):
        title, colon, first = own[0].partition(":") if own else ("", "", "")
        teams = [own]
        if _is_division(title.strip()):
            heading, own = {"division": title.strip()}, [one for one in (first.strip(), *own[1:]) if one]
            is_run = colon and own and _by_column(own)[0].keys() == {"team"}
            teams = [[name] for name in own] if is_run else [own]
        for own in filter(None, teams):
            found, rest = _by_column(own)
            venue = _venue(rest)
            texts = heading | found | {"venue": ", ".join(venue)}
            row = Row(file, number, {column.name: column.default for column in COLUMNS}, texts, problems)
            for name, cell in texts.items():
                try:
                    row.values[name] = _READERS[name](cell)
                except ValueError as error:
                    row.refuse(name, str(error))
            if len(own) > 1 and own[0].isdigit():
                row.refuse("team", _("is a number; start each line with the team, or give the columns a header"))
            elif found.keys() <= {"team", "division"} and _are_teams(rest):
                row.refuse("team", _("seems to be followed by other teams; give each team a line of its own"))
            for cell in (cell for cell in rest if cell not in venue):
                note = _(
                    "“%(text)s” is left out. If it is the venue, give it under Edit.", text=cell[:MAX_DIVISION_LENGTH]
                )
                problems.note(ValidationProblem(file, note, number))
            yield row


def _is_place(cell: str) -> bool:
    return bool(_PLACE.search(fold(cell)) or re.search("[0-9]", club_of(cell)))


def _venue(rest: Sequence[str]) -> list[str]:
    """Up to the last cell that looks like a place, without what may be a captain's name: a venue is public."""
    last = max((index for index, cell in enumerate(rest, 1) if _is_place(cell) or club_of(cell) != cell), default=0)
    first = next((index for index, cell in enumerate(rest) if _is_place(cell) or " " not in cell), last - 1)
    return list(rest[first:last])


def _are_teams(rest: Sequence[str]) -> bool:
    """Such as "Bexley B", or several names of which none is a place."""
    return not any(map(_is_place, rest)) and (len(rest) > 1 or any(club_of(cell) != cell for cell in rest))


def _by_column(own: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """Each cell by what it looks like, and the rest, which holds the venue."""
    team, *rest = own
    found = {"team": team}
    venue: list[str] = []
    if rest and fold(club_of(rest[0])) == fold(team) != fold(rest[0]):
        found = {"club": team, "team": rest.pop(0)}
    for cell in rest:
        kinds = {
            "email": "@" in cell,
            "home_night": all(_reads(_night, one) for one in re.split(r" ?[/&] ?| or | and ", cell)),
            "division": not venue and (_DIVISION.fullmatch(cell) or _BARE_DIVISION.fullmatch(fold(cell))),
            "time": re.fullmatch(r"[0-9]{1,2}[:.hu][0-9]{1,2}", cell) or (_reads(start, cell) and not cell.isdigit()),
            "club": not venue and fold(cell) == fold(club_of(team)),
        }
        if column := next((name for name, fits in kinds.items() if fits and name not in found), None):
            found[column] = cell
        elif kinds["home_night"]:
            found["home_night"] += f", {cell}"
        elif not (kinds["email"] or _UNKNOWN.fullmatch(cell) or _PHONE.fullmatch(cell)):
            venue.append(cell)
    return found, venue


def _reads(read: Callable[[str], Any], cell: str) -> bool:
    try:
        read(cell)
    except ValueError:
        return False
    return True


def _teams(rows: Sequence[Row], file: str, problems: ValidationProblems) -> list[GuideTeam]:
    if len(rows) > MAX_TEAMS:
        raise UserError(_("That makes %(count)s teams. The maximum is %(most)s.", count=len(rows), most=MAX_TEAMS))
    lines: dict[str, int] = {}
    for row in rows:
        if row.sound and (first := lines.setdefault(fold(row["team"]), row.line)) != row.line:
            row.refuse("team", _("is on line %(number)s too; give each team a name of its own", number=first))
    if not rows and not problems:
        problems.add(ValidationProblem(file, _("has no team")))
    problems.raise_if_any()
    return with_one_spelling([_team(row) for row in rows])


def _team(row: Row) -> GuideTeam:
    night, at = row["home_night"] or (None, None)
    club = row["club"] or club_of(row["team"])
    return GuideTeam(row["team"], club, row["division"], night, row["time"] or at, row["venue"], row["email"])


def with_one_spelling(teams: Sequence[GuideTeam]) -> list[GuideTeam]:
    """Of each club and each division: the first."""
    clubs = {fold(team.club): team.club for team in reversed(teams)}
    divisions = {fold(team.division): team.division for team in reversed(teams)}
    return [replace(team, club=clubs[fold(team.club)], division=divisions[fold(team.division)]) for team in teams]
