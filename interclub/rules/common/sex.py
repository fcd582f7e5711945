"""A person's sex is kept as it was typed or imported, in any of the four languages."""

_WORDS = {
    "M": "m h male man boy homme garçon masculin jongen mannelijk männlich junge heer dhr herr monsieur mr",
    "F": "f v w female woman girl femme fille féminin vrouw meisje vrouwelijk weiblich mädchen dame madame"
    " mme mlle mevrouw mevr mw frau mrs ms miss",
}
_SEXES = {word: sex for sex, words in _WORDS.items() for word in words.split()}


def sex_of(text: str) -> str:
    """M or F; empty if the text says neither."""
    return _SEXES.get(text.lower(), "")
