"""Mistakes that a user can fix, as opposed to bugs."""


class UserError(Exception):
    """Its message names the cause and is shown as it is."""


class ForbiddenError(UserError):
    """The actor may not do this to this object."""


class NotFoundError(UserError):
    """The object that was asked for does not exist."""


class ConflictError(UserError):
    """Somebody else changed the object since the actor last saw it."""


def translatable(text: str) -> str:
    """Puts a message in the catalogues from a layer that knows no reader. Whoever shows it translates it."""
    return text
