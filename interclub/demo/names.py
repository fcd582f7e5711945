"""Names that sound real, put together from parts so that they stand for no real club or person."""

from dataclasses import dataclass
from itertools import product
from random import Random


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


def _joined(heads: str, tails: str) -> tuple[str, ...]:
    return tuple(head + tail for head, tail in product(_words(heads), _words(tails)))


@dataclass(frozen=True, eq=False)
class Language:
    places: tuple[str, ...]
    #: Patterns around `{place}`.
    clubs: tuple[str, ...]
    halls: tuple[str, ...]
    streets: tuple[str, ...]
    men: tuple[str, ...]
    women: tuple[str, ...]
    surnames: tuple[str, ...]
    #: Of a small league: a pattern around `{place}`, its cup, and what tells a club's two teams apart.
    league: str
    cup: str
    team_marks: str = "12"


DUTCH = Language(
    league="Schaakbond {place}",
    cup="Beker",
    places=_joined(
        "Aver, Berke, Doren, Elze, Gavel, Hazel, Ketel, Lauwer, Maren, Nevel, Otter, Reiger, Sper, Veren, Wilge, Zwalu",
        "beke, donk, gem, hout, kerke, laar, rode, voorde, zele",
    ),
    clubs=_words(
        "{place}, SK {place}, KSK {place}, De Toren {place}, De Pion {place}, Het Paard {place}, Rokade {place}"
    ),
    halls=_words("Zaal De Linde, Buurthuis De Brug, Café Het Anker, Parochiezaal, CC De Schakel, Oud Gemeentehuis"),
    streets=_words("Kerkstraat, Molenweg, Stationsstraat, Dorpsplein, Kapellelaan, Schoolstraat, Vaartkaai, Markt"),
    men=_words(
        "Arne, Bart, Bram, Daan, Dirk, Eddy, Filip, Frans, Geert, Gert, Guido, Hendrik, Herman, Jan, Jasper, Jef,"
        "Jelle, Jeroen, Johan, Joris, Karel, Koen, Kris, Lander, Lode, Luc, Maarten, Mehmet, Niels, Pieter, Raf, Rik,"
        "Robbe, Ruben, Sander, Senne, Stijn, Thijs, Tom, Ward, Wim, Wout, Yassin"
    ),
    women=_words("An, Annelies, Elke, Femke, Fien, Griet, Hanne, Inge, Katrien, Lien, Lotte, Marijke, Noor, Zoë"),
    surnames=_joined(
        "Van Aver, Van Doren, Van Elze, Van Hazel, Van Nevel, Van Otter, Verlinde, Vermeule, Vanden, Oster, Wester",
        "beek, berghe, broeck, daele, donck, hove, laer, schoot, velde",
    )
    + _words(
        "Aerts, Baert, Bogaerts, Claes, Claeys, Cools, Coppens, D’Hondt, De Backer, De Clercq, De Smet, De Vos,"
        "De Wilde, Geerts, Goossens, Hermans, Jacobs, Janssens, Lauwers, Lemmens, Maes, Mertens, Michiels, Moens,"
        "Pauwels, Peeters, Segers, Smets, Stevens, Thys, Verhaegen, Willems, Wouters, Wuyts, Öztürk, El Amrani"
    ),
)

FRENCH = Language(
    league="Ligue de {place}",
    cup="Coupe",
    places=_joined(
        "Aubré, Bellé, Charmi, Épi, Fléri, Gerbi, Haumé, Jolli, Lavé, Orbi, Rosi, Séri, Vauré",
        "champs, court, fontaine, gnies, mont, sart, val, ville",
    ),
    clubs=_words("{place}, CE {place}, CRE {place}, Échiquier {place}, La Tour {place}, Le Fou {place}"),
    halls=_words("Maison du Peuple, Salle Saint-Éloi, Centre culturel, Café de la Gare, École communale, Le Foyer"),
    streets=_words("Rue de l’Église, Rue du Moulin, Place Communale, Avenue des Tilleuls, Chemin des Prés, Grand-Rue"),
    men=_words(
        "Alain, André, Antoine, Arnaud, Benoît, Cédric, Christophe, Clément, Damien, Didier, Émile, Étienne, Fabrice,"
        "François, Frédéric, Gaëtan, Gérard, Hugo, Jean-Luc, Jérôme, Joël, Karim, Laurent, Loïc, Marc, Maxime, Michel,"
        "Noé, Olivier, Pascal, Quentin, Raphaël, René, Sébastien, Théo, Thierry, Xavier, Yves"
    ),
    women=_words("Amélie, Anaïs, Aurélie, Camille, Céline, Chloé, Élise, Françoise, Hélène, Inès, Léa, Manon"),
    surnames=_joined("Beau, Belle, Clair, Dela, Grand, Haute, Long, Ro", "bois, champ, court, fosse, mont, pré, val")
    + _words(
        "Bastin, Bodart, Carlier, Charlier, Collard, Cornet, Delvaux, Denis, Dubois, Dumont, Évrard, Fontaine, Gérard,"
        "Gilson, Hénin, Hubert, Lambert, Leclercq, Lefèvre, Lejeune, Lemaître, Léonard, Maréchal, Noël, Piérard,"
        "Piron, Poncelet, Renard, Rémy, Thiry, Toussaint, Wéry, Benali, Russo, Kowalski"
    ),
)

GERMAN = Language(
    league="Schachbezirk {place}",
    cup="Pokal",
    places=_joined("Eschen, Grün, Rothen, Weiden", "born, rath, scheid"),
    clubs=_words("SF {place}, SV Turm {place}, Springer {place}"),
    halls=_words("Dorfhaus, Pfarrheim, Gasthof Zur Mühle"),
    streets=_words("Kirchstraße, Mühlenweg, Am Markt"),
    men=_words("Andreas, Bernd, Björn, Dieter, Günter, Jörg, Jürgen, Klaus, Lukas, Matthias, Rainer, Stefan, Uwe"),
    women=_words("Anja, Birgit, Jördis, Katja, Lena, Sabine"),
    surnames=_joined("Eschen, Rothen, Weiden, Schön", "bach, feld, hoff, thal")
    + _words("Bäcker, Heinen, Jürgens, Köhler, Krämer, Müller, Schmitz, Schröder, Theißen, Weber"),
)

ENGLISH = Language(
    league="{place} & District League",
    cup="Cup",
    team_marks="AB",
    places=_joined(
        "Alder, Bram, Cran, Elver, Fern, Harle, Marl, Otter, Thistle, Wren", "bury, combe, mere, stead, wick"
    ),
    clubs=_words("{place}"),
    halls=_words("Village Hall, The Red Lion, Methodist Church Hall, Community Centre, Cricket Club"),
    streets=_words("Church Lane, High Street, Mill Road, Station Road, The Green"),
    men=_words("Alan, Arjun, Colin, David, Gareth, Ian, Jack, Keith, Martin, Neil, Oliver, Paul, Ravi, Simon, Tom"),
    women=_words("Alice, Claire, Emma, Helen, Maya, Priya, Ruth, Sarah"),
    surnames=_joined("Ash, Brad, Hart, Lang, Pem, Stan, Whit", "brook, field, ley, wood, worth")
    + _words("Baker, Chen, Davies, Evans, Hughes, Khan, Murphy, O’Neill, Okafor, Patel, Turner, Walker"),
)


class NameGenerator:
    """Hands out each place and each full name once."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._places: set[str] = set()
        self._people: set[tuple[str, str]] = set()

    def place(self, language: Language) -> str:
        place = self._rng.choice([place for place in language.places if place not in self._places])
        self._places.add(place)
        return place

    def club(self, language: Language, place: str) -> str:
        return self._rng.choice(language.clubs).format(place=place)

    def venue(self, language: Language, place: str, postcode: str) -> str:
        rng = self._rng
        return f"{rng.choice(language.halls)}, {rng.choice(language.streets)} {rng.randint(1, 120)}, {postcode} {place}"

    def person(self, language: Language, *, woman: bool) -> tuple[str, str]:
        """A last and a first name; now and then the last is from across the language border."""
        rng = self._rng
        while True:
            family = language if rng.random() < 0.85 else rng.choice((DUTCH, FRENCH))
            name = (rng.choice(family.surnames), rng.choice(language.women if woman else language.men))
            if name not in self._people:
                self._people.add(name)
                return name
