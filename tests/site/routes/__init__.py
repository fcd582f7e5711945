"""Who may use each route, and an address of it that concerns the club Aster. A new route must be entered here."""

from importlib import import_module
from pathlib import Path

from sqlalchemy import select

from interclub.accounts.operations import role_offers
from interclub.accounts.operations.accounts import add_user
from interclub.core.actor import SYSTEM
from interclub.core.database import db
from interclub.core.models import Mail
from interclub.core.users import Role, RoleOffer
from interclub.rules.common.results import Side
from tests.site.routes.who import ADMIN, ANY_CAPTAIN, ANY_MANAGER, ANYONE, LOGGED_IN, OWN_CAPTAIN, OWN_MANAGER, RTN
from tests.support.league import ASTER, DATES, actor, match_of, prepare

#: Each has a `TABLE` and `arguments` of its own.
PARTS = [
    import_module(f"tests.site.routes.{path.stem}")
    for path in sorted(Path(__file__).parent.glob("*.py"))
    if path.stem not in ("__init__", "who")
]
TABLE = [
    (ANYONE, "static health api.standings api-docs.openapi_json"),
    (ANYONE, "public.home public.season public.series public.match"),
    (ANYONE, "security.login security.logout security.forgot_password security.reset_password"),
    (ANYONE, "accounts.accept accounts.decline accounts.setup"),
    (LOGGED_IN, "accounts.start accounts.profile security.change_password"),
    (ANY_CAPTAIN, "captain.home"),
    (OWN_CAPTAIN, "captain.club captain.lineups captain.check_lineups"),
    (OWN_CAPTAIN, "captain.forfeits captain.announce captain.withdraw captain.card captain.sign captain.score"),
    (RTN, "captain.correct checklist.index"),
    (OWN_CAPTAIN, "checklist.club"),
    (ANY_MANAGER, "club_admin.index"),
    (OWN_MANAGER, "club_admin.edit"),
    (ANY_MANAGER | ADMIN, "users.index users.invite"),
    (OWN_MANAGER | ADMIN, "users.edit users.add_role users.remove_role users.invite_again users.disable users.enable"),
    (OWN_MANAGER | ADMIN, "users.send_offer_again users.withdraw_offer"),
    (ADMIN, "outbox.index outbox.read outbox.retry outbox.resume users.link_member"),
]
ROWS = TABLE + [row for part in PARTS for row in part.TABLE]
ALLOWED = {endpoint: who for who, endpoints in ROWS for endpoint in endpoints.split()}


def reader_of(endpoint):
    """The RTN where that is allowed, who sees the most."""
    return "rtn" if "rtn" in ALLOWED[endpoint] else min(ALLOWED[endpoint], key=str)


def arguments():
    """A value for each argument that a route may have. It adds the objects that the league lacks."""
    invited = add_user(SYSTEM, "invited@example.org", Role.CAPTAIN, ASTER)
    role_offers.invite(actor("aster-club"), "offered@example.org", Role.CAPTAIN, ASTER)
    return {
        "offer_id": db.session.scalar(select(RoleOffer.id)),
        "season_name": prepare(with_teams=True).name,
        "filename": "interclub.css",
        "token": "expired",
        "season": "2026-27",
        "code": "1A",
        "day": DATES[0],
        "club_id": ASTER,
        "match_id": match_of("Aster 1").id,
        "side": Side.HOME,
        "user_id": invited.id,
        "grant_id": invited.grants[0].id,
        "mail_id": db.session.scalars(select(Mail.id)).first(),
    }


def all_arguments():
    return arguments() | {name: value for part in PARTS for name, value in part.arguments().items()}


def address(rule, values):
    return rule.build({name: values[name] for name in rule.arguments})[1]


def addresses(app, method):
    """Of every route in the URL map that takes the method, each with its endpoint."""
    with app.app_context():
        values = all_arguments()
    return [(rule.endpoint, address(rule, values)) for rule in app.url_map.iter_rules() if method in rule.methods]
