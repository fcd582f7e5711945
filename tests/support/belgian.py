"""Finding what is Belgian in a page, a document or a mail."""

import re

from bs4 import BeautifulSoup

_BELGIAN = re.compile(
    r"\b(?:RTN|VNT|FRBE|KBSB|KSB|FEFB|VSF|BEL|EUR|PLAYER\.DBF)\b|€"
    r"|(?i:\b(?:belg\w*|brussel\w*|bruxelles|brüssel|flemish|walloon|interclubs|euros?)\b"
    r"|\bart\.\s*\d[\w.]*\w|\bart\.\s*\d|national (?:chess|tournament director)|structured reference)"
    r"|\+\+\+\d{3}/|\{\w+(?::[\w,-]+)?\}"
)
_SPOKEN = ("title", "alt", "placeholder", "aria-label")


def belgian_words(text):
    """In plain text, such as a mail. A word in braces that was left unfilled is found too."""
    return set(_BELGIAN.findall(text))


def belgian_words_on(html):
    """In what a page shows or speaks. A choice that is only on offer, such as EUR among currencies, does not count."""
    page = BeautifulSoup(str(html), "html.parser")
    for hidden in page.select("script, style, option:not([selected])"):
        hidden.decompose()
    spoken = [element[name] for name in _SPOKEN for element in page.select(f"[{name}]")]
    return belgian_words(" ".join([page.get_text(" "), *spoken]))
