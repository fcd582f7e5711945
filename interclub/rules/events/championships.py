"""Which of the federation's championships an event is."""

from enum import StrEnum


class Championship(StrEnum):
    OPEN = "open"
    EXPERTS = "experts"
    WOMEN = "women"
    JUNIOR = "junior"
    YOUTH = "youth"
    BLITZ = "blitz"
    RAPID = "rapid"
    YOUTH_RAPID = "youth-rapid"
    YOUTH_BLITZ = "youth-blitz"
    YOUTH_TEAMS = "youth-teams"
    #: That of one regional federation.
    SCHOOLS_QUALIFIER = "schools-qualifier"
    SCHOOLS_FINAL = "schools-final"

    @property
    def is_senior(self) -> bool:
        """A group of the national championship (art. 19)."""
        return self in (self.OPEN, self.EXPERTS, self.WOMEN)

    @property
    def is_youth(self) -> bool:
        """For young players on their own, at any pace (art. 43, 71)."""
        return self in (self.JUNIOR, self.YOUTH, self.YOUTH_RAPID, self.YOUTH_BLITZ)

    @property
    def has_teams(self) -> bool:
        return self in (self.YOUTH_TEAMS, self.SCHOOLS_QUALIFIER, self.SCHOOLS_FINAL)


class EventLevel(StrEnum):
    LOCAL = "local"
    NATIONAL = "national"
    INTERNATIONAL = "international"
