import pytest

from interclub.core.files.countries import nationality


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("BEL", "BEL|bel|BE|B|Belgique|BELGIË|Belgie|Belgien|Belgium|Belge|Belg|Belgische|Belgierin|Belgique (BEL)"),
        ("BEL", "België / Belgique|la Belgique|BE - België"),
        ("NED", "NED|NLD|NL|Pays-Bas|The Netherlands|Niederlande|Nederlandse|Nederlander|Néerlandaise|Holland"),
        ("GER", "GER|DEU|DE|D|Allemagne|Duitsland|Deutschland|allemande|Duitser|Deutsche"),
        ("FRA", "Frankrijk|Française|Franse|französisch"),
        ("SUI", "CHE|CH|Suisse|Zwitserland"),
        ("ITA", "Italienne|Italië"),
        ("RUS", "Russia|Russie|Russian Federation"),
        ("BRN", "BRN|BHR|Bahrain"),
        ("ENG", "ENG|Angleterre"),
        ("FID", "FID"),
        ("YUG", "yug"),
        ("", "-|?|n/a|inconnue|Onbekend"),
    ],
)
def test_names_adjectives_and_codes_give_fides_code(code, spellings):
    assert {word: nationality(word) for word in spellings.split("|")} == dict.fromkeys(spellings.split("|"), code)


@pytest.mark.parametrize("text", ["Belgrade", "BEL/FRA", "Atlantis", "Belgique, Atlantis", "56"])
def test_what_is_not_one_country_is_refused(text):
    with pytest.raises(ValueError, match="must be one country"):
        nationality(text)
