"""Computing the next list's preview, as a task."""

from interclub.core import tasks, uploads
from interclub.core.actor import Actor
from interclub.core.write import writing
from interclub.rating.queries import register
from interclub.rating.queries.next_list import compute_list, next_period
from interclub.rating.queries.preview import KEY, STORED, ListPreview, Stamp


def start(actor: Actor) -> tasks.Task | None:
    """None if one is being computed already. The last preview goes, so that a failure does not leave it to be read."""
    actor.require(*register.OFFICERS)
    next_period(register.current_rules())
    with writing(actor, changes_facts=False) as write:
        write.housekeeping()
        if tasks.running(KEY, write.now):
            return None
        uploads.discard(KEY)
        return tasks.start(write, KEY)


def work(task: tasks.Task) -> None:
    stamp = Stamp.now()
    content = STORED.dump_json(ListPreview.of(compute_list(task.actor), stamp))
    with task.finishing(changes_facts=False) as write:
        uploads.replace(write, KEY, content)
