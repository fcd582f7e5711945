"""What a league has chosen about itself. Whatever it leaves empty comes from its rulebook."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Identity:
    name: str = ""
    #: Such as "GBP".
    currency: str = ""
    #: Such as "Europe/London".
    timezone: str = ""
    #: By language, and then by the names in `terms.CHOSEN` and `terms.FEMININE`.
    words: dict[str, dict[str, str]] = field(default_factory=dict)
    #: The logo's digest.
    logo: str = ""
    #: Holds while there is no season. An installation of 0.1.0 is Belgian even then.
    federation: str = ""
