"""`interclub jobs`."""

from zoneinfo import ZoneInfo

import click

from interclub.cli.context import database, parse_time, say
from interclub.core import clock


@click.group()
def jobs() -> None:
    """The work that the server does by itself as time passes."""


@jobs.command()
@click.option("--as-of", metavar="TIME", help="Do only what was due by this time, which must have passed.")
def run(as_of: str | None) -> None:
    """Do whatever is due and not yet done, once, and deliver waiting mail. Exits 1 while a job or a mail fails."""
    from interclub.core.outbox import count_given_up, current_stop, deliver_due, latest_error
    from interclub.core.settings import load_settings
    from interclub.league.models.tasks import failures
    from interclub.league.tasks.labels import job_name
    from interclub.league.tasks.operations.tick import tick
    from interclub.seasons.models import latest_season
    from interclub.site.other_tasks import other_tasks
    from interclub.site.privacy.operations.retention import tidy

    settings = load_settings()
    if settings.mail_server and not settings.base_url:
        say("No public address is set (INTERCLUB_BASE_URL), so the links in mail will not work.")
    with database(settings):
        season = latest_season()
        zone = season.rulebook.timezone if season else ZoneInfo("UTC")
        now = clock.now() if as_of is None else parse_time(as_of, zone)
        if now > clock.now():
            advice = f"{as_of!r} is still to come. To look ahead, use `interclub report --as-of`."
            raise click.BadParameter(advice, param_hint="--as-of")
        report = tick(now, other_tasks(now), in_real_time=True) if as_of is None else tick(now)
        lines = [f"{job_name(job)}: {count}." for job, count in report.done.items()]
        lines += [f"Failing: {job_name(failure.job)} ({failure.key}): {failure.error!r}" for failure in failures()]
        tidy()
        given_up_before = count_given_up()
        sent = sum(iter(deliver_due, 0))
        given_up, stop, stuck = count_given_up() - given_up_before, current_stop(), latest_error()
    say("\n".join(lines) or "No season had anything due.")
    if sent:
        say(f"Mails sent: {sent}.")
    if given_up > 0:
        say(f"Mails given up: {given_up}. The outbox says why.")
    if stop:
        retry = f"The next attempt is at {stop.retry_at.astimezone(zone):%H:%M}."
        say(f"Mail has stopped, with {stop.waiting} waiting in the outbox. {retry} {' '.join(stop.reason.split())}")
    elif stuck:
        say(f"Mail is waiting in the outbox. {' '.join(stuck.split())}")
    if report.failing or stop or stuck:
        raise SystemExit(1)
