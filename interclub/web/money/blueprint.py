"""What the money pages share."""

from datetime import date

from flask import Blueprint

from interclub import clock
from interclub.formats import banking
from interclub.language import ledger
from interclub.store.accounts import CLUB_ROLES, Role
from interclub.web.access import roles
from interclub.web.templating import league_zone

blueprint = Blueprint("money", __name__)
for_treasurer = roles(Role.TREASURER)
for_officials = roles(Role.TREASURER, Role.RTN)
for_readers = roles(Role.TREASURER, Role.RTN, *CLUB_ROLES)

blueprint.add_app_template_filter(ledger.title, "entry_title")
blueprint.add_app_template_filter(ledger.grounds, "entry_grounds")
blueprint.add_app_template_filter(ledger.rulings, "entry_rulings")
blueprint.add_app_template_filter(ledger.statement_name)
blueprint.add_app_template_filter(banking.structured, "structured_reference")


def today() -> date:
    return clock.now().astimezone(league_zone()).date()
