"""`interclub person`."""

import click

from interclub.cli.context import database, say


@click.group()
def person() -> None:
    """Handle one person's data. WHO is a member number, a guest's id or an account's mail address."""


@person.command()
@click.argument("who")
def export(who: str) -> None:
    """Print all that is held about WHO, as JSON."""
    from interclub.core.actor import SYSTEM
    from interclub.site.privacy.operations import exporting

    with database():
        click.echo(exporting.export(SYSTEM, who), nl=False)
        _name_likely_matches(who)


@person.command()
@click.argument("who")
@click.option("--also", multiple=True, metavar="NAME", help="Another spelling of the whole name to mask in texts.")
@click.option("--yes", is_flag=True, help="Do not ask.")
def erase(who: str, also: tuple[str, ...], yes: bool) -> None:
    """Erase the name and details of WHO for good. Results and tables stay."""
    from interclub.core.actor import SYSTEM
    from interclub.site.privacy.operations import erasing
    from interclub.site.privacy.queries.erasure import preview_erasure

    with database():
        preview = preview_erasure(SYSTEM, who, also)
        subject = preview.subject
        say(f"{subject.name!r} ({subject.key})")
        say(f"Goes: name and details, {len(subject.accounts)} account(s), the name in {len(preview.redacted)} text(s).")
        say("Stays: the number, with its clubs, ratings, games, findings, rulings and suspensions; any backups.")
        if preview.was_added:
            say("Stays: the nationality and first affiliation in the season of an addition to a list (art. 31.g).")
        for other in preview.namesakes:
            say(f"Not erased: {other.name!r} ({other.key}).")
        _name_likely_matches(who)
        if yes or click.confirm("Erase for good?", abort=True, err=True):
            erasing.erase(SYSTEM, subject.key, also)
            say("Erased.")


@person.command()
@click.argument("who")
@click.option("--off", is_flag=True, help="Show the whole name again.")
def initials(who: str, off: bool) -> None:
    """Show WHO to the public by initials only."""
    from interclub.core.actor import SYSTEM
    from interclub.site.privacy.operations.initials import set_initials

    with database():
        set_initials(SYSTEM, who, wanted=not off)
    say("The public sees the whole name." if off else "The public sees initials only.")


def _name_likely_matches(who: str) -> None:
    from interclub.core.actor import SYSTEM
    from interclub.site.privacy.queries.subjects import likely_matches, subject_of

    for match in likely_matches(subject_of(SYSTEM, who)):
        member = f"{match.person.name!r} ({match.person.id})"
        say(f"Not linked, so not taken together: the account {match.account.email} and the member {member}.")
