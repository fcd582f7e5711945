"""A player's rating on one list, as what objections are about (art. 12.h)."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from sqlalchemy import or_, select

from interclub.cases.forums import CaseLink, Forum, Occasion
from interclub.cases.models import CaseRow
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _, figures
from interclub.core.users import Role, User, users_with
from interclub.people.models.ratings import RatingEntry, RatingList
from interclub.rating.models import RatedGame, RatingUpload
from interclub.rating.queries.public import IS_PUBLIC, people
from interclub.rating.queries.register import OFFICERS
from interclub.rules.common.cases import CaseKind, Decider, Procedure
from interclub.seasons.zones import day_of, league_zone

#: It must come "as soon as possible", which is no deadline.
OBJECTION = Occasion(CaseKind.OBJECTION, Procedure(decided_by=Decider.RATINGS))


class RatingForum(Forum):
    """It outlives a list that is taken back, so that its cases do."""

    def __init__(self, day: date, player_id: str, name: str | None) -> None:
        """`name` is None unless the list shows the player."""
        self.day, self.player_id, self.name = day, player_id, name
        self.about, self.zone = f"rating:{day}:{player_id}", league_zone()

    @property
    def page(self) -> CaseLink:
        name = self.name or _("Member %(number)s", number=self.player_id)
        label = _("Rating of %(name)s on the list of %(day)s", name=name, day=figures.day(self.day))
        if self.name is None:
            return CaseLink(label, "rating.latest")
        return CaseLink(label, "rating.player", {"list_day": self.day, "player_id": self.player_id})

    def occasions(self) -> list[Occasion]:
        return [] if self.name is None else [OBJECTION]

    def is_run_by(self, actor: Actor) -> bool:
        return actor.has(*OFFICERS)

    def officials(self) -> Sequence[User]:
        return users_with([Role.RATINGS])

    def advice(self, case: CaseRow) -> str:
        later = select(RatingList.day).where(RatingList.day > self.day, RatingList.day <= day_of(case.at))
        if db.session.scalar(later.limit(1)):
            return _("A later list was in force when this was sent, so you may refuse it for that reason alone.")
        return ""

    def corrections(self, case: CaseRow, actor: Actor) -> list[CaseLink]:
        """A published list stays as it is. The next one corrects what has changed at the games' source."""
        return [
            *self._sources(),
            CaseLink(_("Add a missing tournament"), "rating.tournaments"),
            CaseLink(_("Check the correction in the next list"), "rating.preview"),
        ]

    def _sources(self) -> Iterator[CaseLink]:
        plays = or_(RatedGame.white_id == self.player_id, RatedGame.black_id == self.player_id)
        query = select(RatedGame.group, RatedGame.event).where(RatedGame.list_day == self.day, plays)
        uploads = set(db.session.scalars(select(RatingUpload.id)))
        games = db.session.execute(query.order_by(RatedGame.day))
        # Each game of the league is a group of its own.
        for group, name in {"league" if one.startswith("league:") else one: name for one, name in games}.items():
            kind, _colon, key = group.partition(":")
            if kind == "league":
                yield CaseLink(name, "public.player", {"player_id": self.player_id})
            elif kind == "event":
                yield CaseLink(name, "rating.event", {"event_id": int(key)})
            elif key in uploads:
                yield CaseLink(name, "rating.tournament", {"rating_upload": key})


def rating_forums(abouts: Sequence[str]) -> list[RatingForum]:
    keys = []
    for about in abouts:
        with suppress(ValueError):
            _topic, day, player_id = about.split(":", 2)
            keys.append((date.fromisoformat(day), player_id))
    ids = {player_id for _day, player_id in keys}
    query = select(RatingEntry.list_day, RatingEntry.person_id).where(RatingEntry.person_id.in_(ids), IS_PUBLIC)
    listed, names = {tuple(row) for row in db.session.execute(query)}, people(ids, public=True)
    return [RatingForum(*key, names[key[1]] if key in listed else None) for key in keys]
