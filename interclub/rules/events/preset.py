"""An event's settings: those that all systems share, and a section for each that has more."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from interclub.rules.events.categories import Honours
from interclub.rules.events.complaints import Complaints
from interclub.rules.events.groups.settings import Groups
from interclub.rules.events.keizer.settings import Keizer
from interclub.rules.events.play import PlayRules
from interclub.rules.events.prize_settings import EventReportRules, PrizeRules
from interclub.rules.events.registration import RegistrationRules
from interclub.rules.events.round_robin.settings import RoundRobinSettings
from interclub.rules.events.schools.settings import SchoolsSettings
from interclub.rules.events.settings import MAX_ROUNDS, Admission, Pace, PresetSection, SystemName
from interclub.rules.events.swiss.settings import Swiss


class Preset(PresetSection):
    system: SystemName
    #: None where the number of entrants decides.
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    #: The games that a pairing holds.
    boards: Annotated[int, Field(ge=1, le=12)] = 1
    teams: bool = False
    most_entrants: Annotated[int, Field(ge=2)] | None = None
    #: In order, after the score. Each system knows its own names.
    tie_breaks: tuple[str, ...] = ()
    seeding: Literal["national", "fide", "higher"] = "national"
    pace: Pace = Pace.STANDARD
    #: Whether its games count for the national rating (art. 12.a).
    rated: bool = False
    timezone: ZoneInfo = ZoneInfo("Europe/Brussels")
    play: PlayRules = PlayRules()
    prizes: PrizeRules = PrizeRules()
    report: EventReportRules = EventReportRules()
    admission: Admission = Admission()
    registration: RegistrationRules = RegistrationRules()
    honours: Honours = Honours()
    complaints: Complaints = Complaints()
    round_robin: RoundRobinSettings = RoundRobinSettings()
    groups: Groups = Groups()
    swiss: Swiss = Swiss()
    keizer: Keizer = Keizer()
    schools: SchoolsSettings = SchoolsSettings()
