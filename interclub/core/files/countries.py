"""A nationality, as people and programs write it, as FIDE's code of three letters."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from babel import Locale

from interclub.core.language import _, locale_of
from interclub.core.language.catalogue import LANGUAGES
from interclub.rules.common.text import fold

#: ISO 3166's code and FIDE's, where they differ.
_ISO_AND_FIDE = """
    ABW:ARU AGO:ANG ARE:UAE ATG:ANT BFA:BUR BGD:BAN BGR:BUL BHR:BRN BHS:BAH BLZ:BIZ BMU:BER BRB:BAR BRN:BRU BTN:BHU
    BWA:BOT CHE:SUI CHL:CHI COG:CGO CRI:CRC CUW:AHO CYM:CAY DEU:GER DNK:DEN DZA:ALG FJI:FIJ FRO:FAI GGY:GCI GIN:GUI
    GMB:GAM GNB:GBS GNQ:GEQ GRC:GRE GRD:GRN GTM:GUA HND:HON HRV:CRO HTI:HAI IDN:INA IMN:IOM IRN:IRI JEY:JCI KHM:CAM
    KNA:SKN KWT:KUW LBY:LBA LKA:SRI LSO:LES LVA:LAT MCO:MNC MDG:MAD MMR:MYA MNG:MGL MRT:MTN MUS:MRI MWI:MAW MYS:MAS
    NER:NIG NGA:NGR NIC:NCA NLD:NED NPL:NEP OMN:OMA PHL:PHI PRI:PUR PRT:POR PRY:PAR PSE:PLE SAU:KSA SDN:SUD SLB:SOL
    SLV:ESA SVN:SLO SYC:SEY TCD:CHA TGO:TOG TON:TGA TWN:TPE TZA:TAN URY:URU VCT:VIN VGB:IVB VIR:ISV VNM:VIE VUT:VAN
    ZAF:RSA ZMB:ZAM ZWE:ZIM
"""
_FIDE_CODES = {pair[:3]: pair[4:] for pair in _ISO_AND_FIDE.split()}

#: What no library has: adjectives, the letters on cars, and the federations that are no country of ISO's.
_WORDS = {
    "AFG": "afghan afghaans afghanisch",
    "ALB": "albanian albanais albanees albanese albanisch",
    "ALG": "algerian algerien algerijns algerisch",
    "ARM": "armenian armenien armeens armenisch",
    "AUT": "a austrian autrichien oostenrijks osterreichisch oesterreich",
    "BEL": "b belg belgian belgisch belgier royaumedebelgique koninkrijkbelgie konigreichbelgien",
    "BRA": "brazilian bresilien braziliaans brasilianisch",
    "BUL": "bulgarian bulgare bulgaars bulgarisch",
    "CHN": "chinese chinois chinees chinesisch",
    "COD": "rdc drc",
    "CRO": "croatian croate kroatisch",
    "CZE": "czech tcheque tsjechisch tschechisch republiquetcheque",
    "DEN": "danish danois deens danisch",
    "ENG": "england angleterre engeland english anglais engels englisch",
    "ESP": "e spanish espagnol spaans spanisch espana",
    "FID": "fide",
    "FRA": "f french francais frans franzosisch franzose",
    "GBR": "uk greatbritain grandebretagne grootbrittannie grossbritannien british britannique brits brit britisch",
    "GEO": "georgian georgisch",
    "GER": "d german allemand duits deutsch",
    "GRE": "greek grec grecque grieks griechisch",
    "HUN": "h hungarian hongrois hongaars ungarisch",
    "IND": "indian indiaas indiase indisch",
    "IRI": "iranian iranien iraans iranisch",
    "IRL": "irish irlandais iers irisch",
    "ITA": "i italian italiaans italienisch italia",
    "KOS": "kosovo kosovar xk xkx",
    "LUX": "l luxembourgish luxembourgeois luxemburgs luxemburgisch",
    "MAR": "moroccan marocain marokkaans marokkanisch",
    "NED": "dutch holland hollandais neerlandais nederlands niederlandisch niederlaendisch",
    "NOR": "n norwegian norvegien noors norwegisch",
    "POL": "polish polonais pools polnisch polska",
    "POR": "p portuguese portugais portugees portugese portugiesisch",
    "ROU": "rom romanian roumain roemeens rumanisch",
    "RUS": "russian russe russisch",
    "SCO": "scotland ecosse schotland schottland scottish ecossais schots schottisch",
    "SRB": "serbian serbe servisch serbisch",
    "SUI": "swiss zwitsers schweizerisch",
    "SWE": "s swedish suedois zweeds schwedisch",
    "SYR": "syrian syrisch",
    "TUN": "tunisian tunisien tunesisch",
    "TUR": "turkey turkish turc turque turks turkisch",
    "UKR": "ukrainian ukrainien oekraiens ukrainisch",
    "USA": "american americain amerikaans amerikanisch",
    "WLS": "wales paysdegalles welsh gallois",
    "": "nn none unknown inconnu onbekend unbekannt stateless apatride staatloos staatenlos",
}
#: What an adjective or a name for a person adds to its stem: Belge, Nederlander, Belgierin.
_ENDINGS = ("", "e", "ne", "er", "r", "in", "erin", "s", "es")


def nationality(cell: str) -> str:
    """Reads a country's name or adjective in one of the four languages, or a code of ISO's or FIDE's.

    Three letters that are neither are kept, since FIDE has codes of its own, and lists keep those of former states.
    """
    word = _plain(cell)
    if not any(map(str.isalnum, cell)) or cell.lower() in ("n/a", "0"):
        return ""
    is_code = bool(re.fullmatch(r"[A-Za-z]{3}", cell))
    # BRN is Bahrain to FIDE, and Brunei to ISO.
    if is_code and cell.upper() in _FIDE_CODES.values():
        return cell.upper()
    if word in _codes():
        return _codes()[word]
    if is_code:
        return cell.upper()
    # A name with its code, as in "Belgique (BEL)", or in two languages.
    found = {_by_stem(_plain(part)) for part in re.split(r"[/(),;+]| - ", cell) if part.strip()}
    if len(found) != 1 or (code := found.pop()) is None:
        raise ValueError(_("must be one country, by its name or by a code such as {country}"))
    return code


def _by_stem(word: str) -> str | None:
    stems = (stem for ending in _ENDINGS if (stem := word.removesuffix(ending)) == word or len(stem) > 3)
    return next((_codes()[stem] for stem in stems if stem in _codes()), None)


def _plain(text: str) -> str:
    return re.sub(r"^(the|la|le|les|de|die) |[^a-z0-9]", "", fold(text).strip())


@cache
def _codes() -> Mapping[str, str]:
    own = {word: code for code, words in _WORDS.items() for word in words.split()}
    return {_plain(name): code for name, code in _names()} | own


def _names() -> Iterator[tuple[str, str]]:
    import pycountry

    locales = [Locale.parse(locale_of(language)) for language in LANGUAGES]
    for country in pycountry.countries:
        code = _FIDE_CODES.get(country.alpha_3, country.alpha_3)
        translated = (locale.territories[country.alpha_2] for locale in locales)
        for name in (code, country.alpha_2, country.alpha_3, country.name, *translated):
            yield name, code
        yield getattr(country, "official_name", country.name), code
