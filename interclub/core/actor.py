"""Who is acting, and what that allows."""

from dataclasses import dataclass

from interclub.core import dependencies
from interclub.core.language import _
from interclub.core.users import CLUB_ROLES, Role, User
from interclub.errors import ForbiddenError


@dataclass(frozen=True)
class Actor:
    user_id: int | None
    grants: frozenset[tuple[Role, int | None]]

    @classmethod
    def of(cls, user: User) -> "Actor":
        return cls(user.id, frozenset((grant.role, grant.club_id) for grant in user.grants if user.active))

    def has(self, *roles: Role) -> bool:
        """For any club, if the role is a club's."""
        return any(role in roles for role, _club in self.grants)

    def clubs(self, *roles: Role) -> set[int]:
        """The clubs for which the actor holds one of these roles; by default, any role."""
        return {club for role, club in self.grants if club is not None and role in (roles or CLUB_ROLES)}

    def acts_for(self, club_id: int, *roles: Role) -> bool:
        """The RTN acts for every club."""
        return self.has(Role.RTN) or club_id in self.clubs(*roles)

    def require(self, *roles: Role) -> None:
        if not self.has(*roles):
            raise ForbiddenError(_("Your account does not have the role that this needs."))

    def require_club(self, club_id: int, *roles: Role) -> None:
        if not self.acts_for(club_id, *roles):
            raise ForbiddenError(_("Your account may not do this for that club."))


class Stranger(Actor):
    """A visitor for whom a page is cached. What the page asks of it tells which logins may be shown the same."""

    def __init__(self) -> None:
        pass

    @property
    def user_id(self) -> None:
        _noted().is_personal = True

    @property
    def grants(self) -> frozenset[tuple[Role, int | None]]:
        _noted().is_personal = True
        return frozenset()

    def has(self, *roles: Role) -> bool:
        _noted().roles.update(roles)
        return False

    def clubs(self, *roles: Role) -> set[int]:
        _noted().roles.update(roles or CLUB_ROLES)
        return set()

    def acts_for(self, club_id: int, *roles: Role) -> bool:
        _noted().clubs.add(club_id)
        return self.has(Role.RTN)


def _noted() -> dependencies.Dependencies:
    return dependencies.current() or dependencies.Dependencies()


VISITOR, STRANGER = Actor(None, frozenset()), Stranger()
#: The command line and the scheduler.
SYSTEM = Actor(None, frozenset((role, None) for role in Role if role not in CLUB_ROLES))
