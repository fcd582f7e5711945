"""`interclub doctor`."""

from collections.abc import Callable, Iterable
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING

import click

from interclub.errors import UserError

if TYPE_CHECKING:
    from interclub.cli.diagnosis import Diagnosis
    from interclub.core.settings import Settings

#: For all checks together. Each has limits of its own, but a name server or a network disk heeds none of them.
MAX_SECONDS = 30


@click.command()
def doctor() -> None:
    """Check the database, its migrations, the scheduler, mail and Pango. Changes nothing; exits 1 on a failure."""
    from interclub.cli.diagnosis import Diagnosis, DiagnosisState
    from interclub.core import logs
    from interclub.core.settings import load_settings

    try:
        settings = load_settings()
    except UserError as error:
        diagnoses, secrets = [Diagnosis("settings", DiagnosisState.FAILED, str(error))], set()
    else:
        diagnoses, secrets = _examine(settings), logs.secrets_of(settings)
    for one in diagnoses:
        found = " ".join(logs.without(secrets, one.found).split())
        click.echo(f"{one.state:7}  {one.topic:11}  {found} {one.remedy}".rstrip())
    if any(one.state is DiagnosisState.FAILED for one in diagnoses):
        raise SystemExit(1)


def _examine(settings: "Settings") -> list["Diagnosis"]:
    """All checks at once, in threads that do not keep the command from ending."""
    from interclub.cli.diagnosis import CHECKS, Diagnosis, DiagnosisState

    found: dict[str, Diagnosis] = {}

    def run(check: Callable[["Settings"], Iterable[Diagnosis]], topic: str) -> None:
        try:
            for one in check(settings):
                found[one.topic] = one
        except Exception as error:
            found[topic] = Diagnosis(
                topic, DiagnosisState.FAILED, f"It cannot be checked: {type(error).__name__}: {error}"
            )

    deadline = monotonic() + MAX_SECONDS
    threads = {first: Thread(target=run, args=(check, first), daemon=True) for check, (first, *_) in CHECKS.items()}
    for thread in threads.values():
        thread.start()
    for topic, thread in threads.items():
        thread.join(max(0, deadline - monotonic()))
        if thread.is_alive():
            late = f"No answer in {MAX_SECONDS} seconds."
            found[topic] = Diagnosis(topic, DiagnosisState.FAILED, late, "Check its server or its disk.")
    topics = (topic for own in CHECKS.values() for topic in own)
    return [found.get(topic) or Diagnosis(topic, DiagnosisState.SKIPPED, "It needs the database.") for topic in topics]
