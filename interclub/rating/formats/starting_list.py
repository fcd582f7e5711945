"""A member list with ratings, from which the first list is made."""

from pathlib import Path
from typing import IO

from interclub.core.files.ids import IdReader
from interclub.core.files.problems import ValidationProblems
from interclub.core.files.reading import MAX_FILE_BYTES
from interclub.core.language import _
from interclub.core.uploads import as_file
from interclub.errors import UserError
from interclub.people.formats.member_list import ListedMember, read_member_list


def read_starting_upload(
    stream: IO[bytes], file: str, problems: ValidationProblems | None = None
) -> list[ListedMember]:
    with as_file(stream, MAX_FILE_BYTES) as path:
        return read_starting_list(path, file, problems)


def read_starting_list(path: Path, file: str, problems: ValidationProblems | None = None) -> list[ListedMember]:
    listed = read_member_list(path, file, problems, with_games=True, ids=IdReader(numbers_only=True))
    if not any(one.values.get("national_rating") for one in listed):
        raise UserError(_("The file gives no ratings. They belong in a column named Elo."))
    return listed
