"""An account's own values: its details and its password."""

from typing import Any
from uuid import uuid4

from flask_security.datastore import SQLAlchemyUserDatastore
from sqlalchemy import inspect

from interclub.accounts.queries import account_subject
from interclub.core import text
from interclub.core.actor import Actor
from interclub.core.database import db
from interclub.core.language import _
from interclub.core.users import User, user_of_login
from interclub.core.write import Write, writing
from interclub.errors import ConflictError


def end_sessions(user: User) -> None:
    """Sessions, remembered logins, invitations and reset links all hang on this value."""
    user.fs_uniquifier = uuid4().hex


def change(write: Write, user: User, **values: Any) -> None:
    after = {key: value for key, value in values.items() if getattr(user, key) != value}
    if after:
        write.audit(
            account_subject(user), "account.changed", {key: getattr(user, key) for key in after}, after, personal=True
        )
    for key, value in after.items():
        setattr(user, key, value)


def set_password(write: Write, user: User, hashed: str) -> None:
    if user.password:
        write.mail([user], "password_changed")
    user.password = hashed
    end_sessions(user)
    write.audit(account_subject(user), "account.password")


def edit_profile(actor: Actor, name: str, phone: str) -> None:
    with writing(actor) as write:
        change(write, db.session.get_one(User, actor.user_id), name=text.line(name), phone=text.phone(phone))


def choose_language(actor: Actor, language: str) -> None:
    with writing(actor) as write:
        user = db.session.get_one(User, actor.user_id)
        user.language, user.language_chosen = text.language(language), True
        write.housekeeping()


def guess_language(user: User, language: str) -> None:
    """Mail follows the browser that its reader last logged in with, until they choose."""
    if not user.language_chosen and user.language != language:
        with writing(Actor.of(user)) as write:
            if not user.language_chosen:
                user.language = text.language(language)
                write.housekeeping()


def keep_password(user: User) -> None:
    """Takes back the password that Flask-Security has put on a loaded account, and writes it under the lock."""
    state = inspect(user).attrs
    if not state.password.history.has_changes():
        return
    hashed = str(user.password)
    renewed = state.fs_uniquifier.history.deleted
    seen = renewed[0] if renewed else user.fs_uniquifier
    db.session.rollback()
    with writing(Actor.of(user)) as write:
        if user.fs_uniquifier != seen:
            raise ConflictError(_("This account has just been changed. Please start again."))
        if renewed:
            set_password(write, user, hashed)
        else:
            # The same password, hashed again at login with stronger parameters.
            user.password = hashed
            write.housekeeping()


class AccountStore(SQLAlchemyUserDatastore):
    """How Flask-Security finds an account and stores its password."""

    def __init__(self) -> None:
        super().__init__(db, User, None)  # type: ignore[arg-type]

    def find_user(self, case_insensitive: bool = False, **kwargs: Any) -> Any:
        """Every request of a logged-in user asks by the id in the cookie, so that takes one ready-made query."""
        if kwargs.keys() == {"fs_uniquifier"}:
            return user_of_login(kwargs["fs_uniquifier"])
        return super().find_user(case_insensitive, **kwargs)

    def put(self, model: Any) -> Any:
        """Flask-Security only ever changes a password, and an operation writes that."""
        keep_password(model)
        return model
