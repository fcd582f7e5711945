"""`interclub user`."""

import sys

import click

from interclub.cli.context import database, say
from interclub.errors import UserError


@click.group()
def user() -> None:
    """Manage accounts."""


@user.command()
@click.argument("email")
@click.option("--role", required=True, help="admin, rtn, treasurer, ratings, arbiter, organiser, club or captain.")
@click.option("--club", metavar="ID", help="The club's id, for club, captain and a club's own organiser.")
@click.option("--member", default="", metavar="NUMBER", help="The member whose account it is.")
@click.option("--password-stdin", is_flag=True, help="Read the password from standard input instead of inviting.")
@click.option("--language", default="en", show_default=True, help="Of a new account's mail: en, fr, nl or de.")
def add(email: str, role: str, club: str | None, member: str, password_stdin: bool, language: str) -> None:
    """Make an account, or give one another role. Without a password, print its invitation link."""
    from interclub.accounts.operations.accounts import add_user
    from interclub.accounts.queries.invitations import invitation_link
    from interclub.core.actor import SYSTEM
    from interclub.core.users import Role
    from interclub.people.queries.search import id_reader

    if role not in list(Role):
        raise UserError(f"There is no role {role!r}. The roles are {', '.join(Role)}.")
    password = _read_password() if password_stdin else None
    with database():
        try:
            club_id = None if club is None else id_reader().club(club)
        except ValueError as error:
            raise UserError(f"--club {error}.") from error
        account = add_user(SYSTEM, email, Role(role), club_id, password=password, member=member, language=language)
        say(f"{account.email} has the role {role}.")
        if not account.password:
            _show_invitation(invitation_link(account))


@user.command("reset-two-factor")
@click.argument("email")
def reset_two_factor(email: str) -> None:
    """Switch off the two-factor login of somebody who has lost the app, and log them out."""
    from interclub.accounts import queries as accounts_queries
    from interclub.accounts.operations import two_factor
    from interclub.core import text
    from interclub.core.actor import SYSTEM

    with database():
        account = accounts_queries.account_at(text.address(email))
        if account is None or account.second_factor is None:
            raise UserError(f"No account with two-factor login has the address {email!r}.")
        two_factor.reset(SYSTEM, account.id)
        say(f"Two-factor login is off for {account.email}.")


def _read_password() -> str:
    try:
        return sys.stdin.buffer.readline().decode().rstrip("\r\n")
    except UnicodeDecodeError as error:
        raise UserError("The password is not UTF-8 text.") from error


def _show_invitation(link: str) -> None:
    if link.startswith("/"):
        say("INTERCLUB_BASE_URL is not set, so this link and the one in the mail lack the site's address.")
    click.echo(link)
