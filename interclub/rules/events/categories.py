"""Ages and age categories (art. 44, 50 and 73), and the settings of an event's rankings and titles."""

from datetime import date
from typing import Annotated, Protocol

from pydantic import AfterValidator, Field, StringConstraints

from interclub.rules.events.settings import PresetSection

Age = Annotated[int, Field(ge=4, le=99)]
Rating = Annotated[int, Field(ge=500, le=3000)]
Ascending = AfterValidator(lambda limits: tuple(sorted(set(limits))))


class Honours(PresetSection):
    #: The age categories, each for those under that age (art. 73).
    ages: Annotated[tuple[Age, ...], Ascending] = ()
    #: Whether the girls of each category have a ranking and a title of their own (art. 50).
    girls: bool = False
    #: A ranking for those under each rating, and not under a lower one.
    rating_bands: Annotated[tuple[Rating, ...], Ascending] = ()
    #: A ranking for those who have reached each age, and not a higher one.
    veterans: Annotated[tuple[Age, ...], Ascending] = ()
    #: Whether women have a ranking, and a title if there are titles (art. 19, remark b).
    women: bool = False
    #: Whether it is a championship (art. 13.a). A club's own event never is.
    titles: bool = False
    #: FIDE's code of the country whose players can win a title (art. 13.b); empty for any.
    nationality: Annotated[str, StringConstraints(to_upper=True, pattern=r"^([A-Za-z]{3})?$")] = ""


class Born(Protocol):
    @property
    def birth_year(self) -> int | None: ...

    @property
    def birth_date(self) -> date | None: ...


def age_on_new_year(player: Born, year: int) -> int | None:
    """On 1 January of that year; None if the birth is not known. With only a year, the birthday is still to come."""
    if born := player.birth_date:
        return year - born.year - ((born.month, born.day) != (1, 1))
    return year - player.birth_year - 1 if player.birth_year else None


def category_name(limit: int) -> str:
    """As `Entrant.category` holds it."""
    return f"U{limit}"


def open_categories(honours: Honours, age: int | None) -> dict[str, int]:
    """The limits by name: the own category first, then the higher ones (art. 73). All, if the age is not known."""
    return {category_name(limit): limit for limit in honours.ages if age is None or age < limit}
