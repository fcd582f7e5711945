"""The settings of each kind of eligibility rule. `offences.eligibility` applies them."""

import re
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, StrictBool, model_validator

from interclub.errors import translatable
from interclub.rules.league.codes import FIXED_CODES, REPEAT, is_code
from interclub.rules.league.rulebook_values import (
    Count,
    Halves,
    MatchPoints,
    Positive,
    RulebookSection,
    cents,
    is_count,
    written_share,
)


class RuleKind(StrEnum):
    REGISTERED = "registered"
    NOMINEE = "nominee"
    ONE_TEAM = "one-team"
    ORDER = "order"
    PLAY_UP = "play-up"
    CAP = "cap"
    QUOTA = "quota"
    APPEARANCES = "appearances"
    GAP = "gap"


class SanctionKind(StrEnum):
    NOTE = "note"
    GAME = "game"
    GAME_AND_BELOW = "game-and-below"
    #: Every game is lost; on a board where the opponent was absent, neither scores.
    MATCH = "match"
    #: The match scores as if the team had not come.
    FORFEIT = "forfeit"


#: In cents; or the fine for that board's announced forfeit; or the one for an unannounced team forfeit.
RuleFine = int | Literal["board", "team"]


def _fine(value: object) -> object:
    if isinstance(value, str) and value not in ("board", "team"):
        raise ValueError(translatable('must be an amount, "board" or "team"'))
    return value if isinstance(value, str) else cents(value)


def _limit(value: object) -> object:
    if not is_count(value) and value not in ("best-nominee", "higher-team"):
        raise ValueError(translatable('must be a rating, "best-nominee" or "higher-team"'))
    return value


def _players(value: object) -> object:
    if not is_count(value) and (value := written_share(value)) is None:
        raise ValueError(translatable('must be a number of players, or a share such as "1/2"'))
    return value


def _matches(value: object) -> object:
    if not is_count(value) and value != "round":
        raise ValueError(translatable('must be a number of matches, or "round"'))
    return value


def _tag(text: str) -> str:
    if not re.fullmatch(r"[\w-]+", text) or len(text) > 40:
        raise ValueError(translatable("must be one word of at most 40 letters, digits and hyphens"))
    return text.lower()


def _nationality(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{3}", text):
        raise ValueError(translatable("must be a country's code of three letters, such as FRA"))
    return text.upper()


Tag = Annotated[str, AfterValidator(_tag)]
PlayerCount = Annotated[int | Fraction, PlainValidator(_players)]


class Sanction(RulebookSection):
    """What an upheld breach costs."""

    article: str = ""
    sanction: SanctionKind = SanctionKind.GAME
    fine: Annotated[RuleFine, PlainValidator(_fine)] = 0
    #: Taken off the team's score in the match.
    board_points: Halves = 0
    #: Taken off in the table, once for the match.
    match_points: MatchPoints = 0
    excludes: StrictBool = False


class Repeat(Sanction):
    """For a team's breach in a later match. What it leaves out is as for the first."""

    #: As one finding on the team, beside the usual ones; otherwise it takes their place.
    beside: StrictBool = False


class Rule(Sanction):
    kind: RuleKind
    #: Where it holds; None for everywhere.
    divisions: frozenset[int] | None = None
    repeat: Repeat | None = None

    @model_validator(mode="before")
    @classmethod
    def _repeat_inherits(cls, written: Any) -> Any:
        if not isinstance(written, dict) or not isinstance(written.get("repeat"), dict):
            return written
        first = {name: written[name] for name in Sanction.model_fields if name in written}
        return written | {"repeat": {"sanction": cls.model_fields["sanction"].default} | first | written["repeat"]}

    @property
    def reads_every_player(self) -> bool:
        """Whether it needs more of a player than the club's list holds. A kind does unless it says otherwise."""
        return self.kind not in (RuleKind.NOMINEE, RuleKind.ONE_TEAM, RuleKind.PLAY_UP, RuleKind.GAP)


class RatingRule(Rule):
    #: As on the day of play, as when the list was filed or the season began, or as the club adjusted it.
    rating: Literal["latest", "frozen", "adjusted"] = "latest"
    #: The first of these that the player has.
    rating_from: Annotated[tuple[Literal["national", "fide", "foreign"], ...], Field(min_length=1)] = (
        "national",
        "fide",
        "foreign",
    )
    #: What a player without one counts as; by default he or she is left out.
    unrated: Positive | None = None

    @property
    def reads_every_player(self) -> bool:
        return self.rating == "latest"


class RegisteredRule(Rule):
    listed: StrictBool = True
    affiliated: StrictBool = True
    not_suspended: StrictBool = True
    #: Listed for this very team.
    own_team: StrictBool = False
    #: How many players a team may use in a season.
    most_players: Positive | None = None

    @property
    def reads_every_player(self) -> bool:
        return not self.listed


class NomineeRule(Rule):
    #: Also barred from a higher team in the same division.
    equal_teams: StrictBool = False


class OneTeamRule(Rule):
    per: Literal["date", "round", "series", "division", "season"] = "date"
    #: With `club`, a player may move between the teams of one club.
    one: Literal["team", "club"] = "team"
    across_clubs: StrictBool = True
    #: For the nominees of a team in that series, whom a `nominee` rule binds already.
    nominees_exempt: StrictBool = False


class OrderRule(RatingRule):
    by: Literal["rating", "list"] = "rating"
    #: In rating points, or in places on the list; over every pair.
    tolerance: Count = 0
    blame: Literal["too-low", "too-high"] = "too-low"
    #: In place of the pairs: how many boards a player may sit from his or her rank in the lineup.
    boards_off: Count = 0

    @property
    def reads_every_player(self) -> bool:
        return self.by == "rating" and super().reads_every_player


class PlayUpRule(Rule):
    locks_at: Positive
    #: So many boards at the bottom of a higher team do not count.
    ignored_boards: Count = 0


class CapRule(RatingRule):
    on: Literal["player", "total", "average"] = "player"
    #: Without one there is no cap, so that only some divisions need give it.
    limit: Annotated[int | Literal["best-nominee", "higher-team"], PlainValidator(_limit)] | None = None
    margin: Count = 0
    exempt: Literal["nobody", "own-nominees", "nominees"] = "nobody"
    #: It holds only for a club with so many teams in higher divisions.
    higher_teams: Count = 0
    #: For `higher-team`: the divisions of one group are not compared with each other.
    not_compared: tuple[frozenset[int], ...] = ()

    @model_validator(mode="after")
    def _compares_like_with_like(self) -> Self:
        if self.limit in ("best-nominee", "higher-team") and self.on == "total":
            raise ValueError(translatable("a cap on the total needs a number as its `limit`"))
        return self


class QuotaRule(Rule):
    """It counts the players who have all that it names, or else `or_tag`."""

    minimum: PlayerCount | None = None
    maximum: PlayerCount | None = None
    tag: Tag | None = None
    sex: Literal["M", "F"] | None = None
    nationality: Annotated[str, AfterValidator(_nationality)] | None = None
    #: Who has appeared for this team before.
    returning: StrictBool = False
    or_tag: Tag | None = None
    from_round: Positive = 1

    @model_validator(mode="after")
    def _counts_somebody(self) -> Self:
        if self.minimum is None and self.maximum is None:
            raise ValueError(translatable("needs a `minimum` or a `maximum`"))
        if not (self.tag or self.sex or self.nationality or self.returning):
            raise ValueError(translatable("needs a `tag`, `sex`, `nationality` or `returning`"))
        return self

    @property
    def reads_every_player(self) -> bool:
        return True


class AppearancesRule(Rule):
    #: For all the club's teams together. With `round`, a player's match in round n is at most the nth.
    maximum: Annotated[int | Literal["round"], PlainValidator(_matches)]
    tag: Tag | None = None

    @property
    def reads_every_player(self) -> bool:
        return self.tag is not None


class GapRule(Rule):
    sanction: SanctionKind = SanctionKind.GAME_AND_BELOW


RULES: Mapping[str, type[Rule]] = {
    RuleKind.REGISTERED: RegisteredRule,
    RuleKind.NOMINEE: NomineeRule,
    RuleKind.ONE_TEAM: OneTeamRule,
    RuleKind.ORDER: OrderRule,
    RuleKind.PLAY_UP: PlayUpRule,
    RuleKind.CAP: CapRule,
    RuleKind.QUOTA: QuotaRule,
    RuleKind.APPEARANCES: AppearancesRule,
    RuleKind.GAP: GapRule,
}


class _AnyKind(RulebookSection, extra="ignore"):
    kind: RuleKind


def _rule(written: object) -> Rule:
    """A union would put the kind into the key of each error."""
    if isinstance(written, Rule):
        return written
    return RULES[_AnyKind.model_validate(written).kind].model_validate(written)


def _name(name: str) -> str:
    if not is_code(name) or name.endswith(REPEAT) or name in FIXED_CODES:
        raise ValueError(translatable("must be a name of its own, in small letters, digits and hyphens"))
    return name


def _in_force(rules: object) -> object:
    """`false` takes a rule away, and one that is named after a kind is of that kind."""
    if not isinstance(rules, dict):
        return rules
    return {
        name: {"kind": name} | rule if name in RULES and isinstance(rule, dict) else rule
        for name, rule in rules.items()
        if rule is not None and rule is not False
    }


#: By name, in the order in which they are tested. A rule's name is the code of its findings.
Rules = Annotated[
    dict[Annotated[str, AfterValidator(_name)], Annotated[Rule, PlainValidator(_rule)]], BeforeValidator(_in_force)
]
