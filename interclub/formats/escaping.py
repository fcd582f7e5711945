"""Text in a CSV cell: never a formula in a spreadsheet, and read back exactly as it was."""

import re
import unicodedata

# A spreadsheet that is set to another separator also starts a cell after a semicolon, a tab or a line break.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?='*+[ "]*+[=+\-@\uff1d\uff0b\uff0d\uff20])"""
_TO_DEFUSE = re.compile(_CELL_START + _FORMULA)
_DEFUSED = re.compile(f"{_CELL_START}'{_FORMULA}")
_NEGATIVE_NUMBER = re.compile(r"'*-[0-9]+(\.[0-9]+)?")


def escape(text: str) -> str:
    """An apostrophe goes before a formula; a pair of them goes around text that reading would otherwise tidy."""
    if _is_untidy(text):
        return f"'{_TO_DEFUSE.sub(chr(39), text)}'"
    return text if _NEGATIVE_NUMBER.fullmatch(text) else _TO_DEFUSE.sub("'", text)


def unescape(cell: str) -> str:
    """The tidied text of a cell. Any other apostrophe, as in 't Kint, is part of the text."""
    cell = cell.strip()
    if cell.startswith("'") and cell.endswith("'") and _is_untidy(cell):
        return _DEFUSED.sub("", cell[1:-1])
    cell = _tidy(cell)
    return cell if "'" not in cell or _NEGATIVE_NUMBER.fullmatch(cell) else _DEFUSED.sub("", cell)


def _tidy(text: str) -> str:
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").replace("\u200b", "").replace("\ufeff", "")).strip()


def _is_untidy(text: str) -> bool:
    core = text.strip("'")
    return core != _tidy(core)
