"""Chances as people read them."""

from babel.numbers import format_percent

from interclub.core.language import locale

LEAST = 0.01


def chance_text(chance: float) -> str:
    """Never 0% or 100%, which would read as a proof."""
    sign = "<" if chance < LEAST else ">" if chance > 1 - LEAST else ""
    return sign + format_percent(min(max(chance, LEAST), 1 - LEAST), locale=locale())
