"""A league's own words, and how they are fitted into a sentence.

A message names such a word in braces, as in "Ask the {director}." Translations are written as for a masculine director
and a feminine division and series. The word before the braces is then made to agree.
"""

import re
from collections.abc import Mapping

#: For a league that has chosen nothing, and whose rulebook names no federation. In English, French, Dutch and German.
_DEFAULTS = {
    "director": ("league director", "directeur de compétition", "competitieleider", "Spielleiter"),
    "division": ("division", "division", "afdeling", "Division"),
    "divisions": ("divisions", "divisions", "afdelingen", "Divisionen"),
    "series": ("section", "poule", "poule", "Staffel"),
    "series_plural": ("sections", "poules", "poules", "Staffeln"),
    "organiser": ("league", "ligue", "organisatie", "Veranstalter"),
    "competition": ("Team league", "Championnat par équipes", "Teamcompetitie", "Mannschaftsmeisterschaft"),
    "country": ("ENG", "FRA", "NED", "GER"),
    "zone": ("Europe/London", "Europe/Paris", "Europe/Amsterdam", "Europe/Berlin"),
}
DEFAULTS = {
    language: {name: words[index] for name, words in _DEFAULTS.items()}
    for index, language in enumerate(("en", "fr", "nl", "de"))
}
#: Those that an administrator may choose.
CHOSEN = ("director", "division", "divisions", "series", "series_plural")
#: Beside them, in French and German: set if the director's title is a feminine noun.
FEMININE = "feminine"

_FRENCH_FEMININE = {"le": "la", "du": "de la", "au": "à la", "un": "une"}
_FRENCH_ELIDED = {"le": "l’", "la": "l’", "de": "d’", "du": "de l’", "au": "à l’", "sa": "son "}
_GERMAN_FEMININE = {"der": "die", "den": "die", "des": "der", "dem": "der", "vom": "von der", "beim": "bei der"}
_GERMAN_FEMININE |= {"zum": "zur", "ein": "eine", "einen": "eine", "einem": "einer"}


def fitted(before: str, name: str, words: Mapping[str, str], language: str) -> str:
    """The word of that name, after `before`: the preceding word of the sentence, if there is one."""
    key, lead = name.lower(), before.lower()
    word = words[key]
    feminine = key in ("director", "director_title") and bool(words.get(FEMININE))
    joined = f"{lead} " if lead else ""
    if language == "en" and lead in ("a", "an"):
        joined = "an " if _takes_an(word) else "a "
    elif language == "fr" and lead in _FRENCH_ELIDED and re.match("[aeiouéèêâîô]", word, re.I):
        joined = _FRENCH_ELIDED[lead]
    elif language == "fr" and feminine and lead in _FRENCH_FEMININE:
        joined = f"{_FRENCH_FEMININE[lead]} "
    elif language == "de" and lead in _GERMAN_FEMININE and key in ("director", "director_title", "organiser"):
        if feminine:
            joined = f"{_GERMAN_FEMININE[lead]} "
        elif lead not in ("der", "ein"):
            word = _declined(word, genitive=lead == "des")
    if joined.strip() == lead:
        joined = f"{before} " if before else ""
    elif before[0].isupper():
        joined = _capital(joined)
    return joined + (_capital(word) if name[0].isupper() else word)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _takes_an(word: str) -> bool:
    """An abbreviation is spelled out: an RTN, a TD."""
    return bool(re.match("[AEFHILMNORSX]" if word.isupper() else "(?i)(?!uni|eu)[aeiou]", word))


def _declined(title: str, *, genitive: bool) -> str:
    """A masculine German title, with the adjectives before its noun, in any case but the nominative."""
    words = title.split()
    noun = next((index for index, word in enumerate(words) if not word.endswith("e") or word[0].isupper()), 0)
    for index, word in enumerate(words[: noun + 1]):
        if word.endswith("e"):
            words[index] += "n"
        elif word.endswith(("ent", "ant", "ist")):
            words[index] += "en"
        elif genitive and not word.isupper():
            words[index] += "es" if word.endswith(("s", "ß", "z")) else "s"
    return " ".join(words)
