from flask import Blueprint

from interclub.formats.rating_reports import listed_name
from interclub.store.people import Member

blueprint = Blueprint("paper", __name__)
blueprint.add_app_template_filter(listed_name)


@blueprint.app_template_filter()
def member_number(person: Member) -> str:
    """A guest has an id, but no member number."""
    return person.id if person.id.isdigit() else ""
