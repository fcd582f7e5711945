"""Finds a person's name and contact details in free text, whatever the case, the accents and the order."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from interclub.people.models.people import ERASED
from interclub.people.queries.search import plain

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
#: What may stand between two parts of one name.
_GAP = re.compile(r"[\s,.'\u2019_-]{1,4}")
_MAX_NAME_LENGTH = 10
#: A number is known by its end, since its start depends on the country from which it is dialled.
_PHONE_DIGITS = 8
#: In PGN only tag values and comments are text; a player may well be called White.
_PGN_TEXT = re.compile(r'(?<=")[^\n]*?(?="[ \t]*\])|\{[^}]*\}|;.*|^%.*', re.MULTILINE)


class Redactor:
    def __init__(
        self,
        names: Iterable[tuple[str, str]] = (),
        surnames: Iterable[str] = (),
        details: Iterable[str] = (),
        phones: Iterable[str] = (),
        mark: str = ERASED,
    ) -> None:
        """`names` are first and last. `surnames` count on their own too, and `details` are matched to the letter."""
        self._mark = mark
        pairs = [(plain(first), plain(last)) for first, last in names if plain(first) and plain(last)]
        self._full = {form for first, last in pairs for form in (first + last, last + first)}
        self._initialled = {form for first, last in pairs for form in (first[0] + last, last + first[0])}
        self._alone = set(filter(None, map(plain, surnames)))
        self._needles = {last for _first, last in pairs} | self._alone
        patterns = [re.escape(text) for text in sorted(filter(None, details), key=len, reverse=True)]
        patterns += filter(None, map(_phone_pattern, phones))
        self._details = re.compile(rf"(?<![\w.+-])(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE) if patterns else None

    def text(self, text: str) -> str:
        if self._details:
            text = self._details.sub(lambda _found: self._mark, text)
        letters = plain(text)
        if any(needle in letters for needle in self._needles):
            for start, end in reversed(list(self._spans(text))):
                text = text[:start] + self._mark + text[end:]
        return text

    def finds(self, text: str) -> bool:
        return self.text(text) != text

    def game(self, pgn: str) -> str:
        return _PGN_TEXT.sub(lambda found: self.text(found[0]), pgn)

    def value(self, value: Any) -> Any:
        """Every text inside JSON or a frozen record. An enum's member is no text."""
        if type(value) is str:
            return self.text(value)
        if isinstance(value, dict):
            return {key: self.value(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(map(self.value, value))
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{field.name: self.value(getattr(value, field.name)) for field in fields(value)})
        return value

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        words, done = list(_WORD.finditer(text)), 0
        for index, word in enumerate(words):
            if word.start() >= done and (end := self._end_of_name(text, words[index : index + _MAX_NAME_LENGTH])):
                yield word.start(), end
                done = end

    def _end_of_name(self, text: str, words: list[re.Match[str]]) -> int | None:
        """Of the longest name that starts with the first word. Short forms need a capital: "Long" is not "long"."""
        letters, end = "", None
        for index, word in enumerate(words):
            if index and not _GAP.fullmatch(text, words[index - 1].end(), word.start()):
                break
            letters += plain(word[0])
            short = letters in self._alone or (index > 0 and letters in self._initialled)
            if letters in self._full or (short and not word[0].islower()):
                end = word.end()
        return end


def _phone_pattern(phone: str) -> str:
    digits = re.sub(r"\D", "", phone)[-_PHONE_DIGITS:]
    return r"\+?(?:\d[ ./()-]{0,2}){0,7}" + "[ ./()-]{0,2}".join(digits) if len(digits) == _PHONE_DIGITS else ""
