"""What a school event sets."""

from typing import Literal

from interclub.rules.events.settings import PresetSection


class SchoolsSettings(PresetSection):
    #: The national titles of art. 89, or plain ones for a qualifier.
    titles: Literal["secondary", "primary", "plain"] = "plain"
    #: Whether round 1 warns of each team whose head teacher's certificate was not shown (art. 81).
    certificates: bool = False
