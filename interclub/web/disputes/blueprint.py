"""What the pages of disputes and of circulars share."""

from flask import Blueprint

from interclub.store.accounts import CLUB_ROLES, Role
from interclub.web.access import roles

blueprint = Blueprint("disputes", __name__)
for_clubs = roles(*CLUB_ROLES, Role.RTN)
