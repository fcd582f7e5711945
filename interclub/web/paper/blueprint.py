from flask import Blueprint

from interclub.store.people import Member

blueprint = Blueprint("paper", __name__)


@blueprint.app_template_filter()
def listed_name(person: Member) -> str:
    return ", ".join(filter(None, (person.last_name, person.first_name)))


@blueprint.app_template_filter()
def member_number(person: Member) -> str:
    """A guest has an id, but no member number."""
    return person.id if person.id.isdigit() else ""
