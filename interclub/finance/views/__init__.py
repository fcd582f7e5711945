"""The ledgers, statements and bank payments."""

from flask import Blueprint, Flask

from interclub.core.users import CLUB_ROLES, Role
from interclub.core.web.access import roles
from interclub.core.web.pages import import_pages
from interclub.core.web.parts import needs
from interclub.finance import labels
from interclub.finance.formats import banking
from interclub.finance.queries.bills import reference_of
from interclub.rules.league.rulebook import Part

blueprint = Blueprint("money", __name__)
needs(Part.MONEY)(blueprint)
#: An organiser keeps a book in a league that has no ledgers, too.
bills_blueprint = Blueprint("bills", __name__, url_prefix="/payments/<book>")
for_treasurer = roles(Role.TREASURER)
for_officials = roles(Role.TREASURER, Role.RTN)
for_readers = roles(Role.TREASURER, Role.RTN, *CLUB_ROLES)

blueprint.add_app_template_filter(labels.title, "entry_title")
blueprint.add_app_template_filter(labels.grounds, "entry_grounds")
blueprint.add_app_template_filter(labels.rulings, "entry_rulings")
blueprint.add_app_template_filter(labels.statement_name)
blueprint.add_app_template_filter(reference_of, "bill_reference")
blueprint.add_app_template_test(banking.is_iban, "iban")


def install(app: Flask) -> None:
    import_pages(__name__)
    app.register_blueprint(blueprint)
    app.register_blueprint(bills_blueprint)
