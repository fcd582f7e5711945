"""Citing a rulebook's articles. A rulebook may leave any of them empty, and nothing is then cited."""

from interclub.core.language import _


def cite(*articles: str) -> str:
    """Such as "art. 33.c, 35"."""
    named = ", ".join(filter(None, articles))
    return _("art. %(article)s", article=named) if named else ""


def citing(sentence: str, article: str) -> str:
    """The sentence, with the article in brackets before its full stop."""
    return f"{sentence.removesuffix('.')} ({cite(article)})." if article else sentence
