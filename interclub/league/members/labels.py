"""The names of the offices, the periods and the fields of clubs and players."""

from interclub.core.language import lazy_gettext
from interclub.people.models.people import Office
from interclub.rules.common.bars import Authority, BarKind

OFFICES = {
    Office.PRESIDENT: lazy_gettext("President"),
    Office.VICE_PRESIDENT: lazy_gettext("Vice-president"),
    Office.SECRETARY: lazy_gettext("Secretary"),
    Office.TREASURER: lazy_gettext("Treasurer"),
    Office.TOURNAMENT_DIRECTOR: lazy_gettext("Tournament director"),
    Office.INTERCLUB: lazy_gettext("League officer"),
}
BARS = {
    BarKind.SUSPENSION: lazy_gettext("Suspended"),
    BarKind.LAPSE: lazy_gettext("Not affiliated"),
    BarKind.BAN: lazy_gettext("Officer of a banned club"),
}
AUTHORITIES = {
    Authority.UNKNOWN: lazy_gettext("Not recorded"),
    Authority.DIRECTOR: lazy_gettext("The {director}"),
    Authority.BOARD: lazy_gettext("The federation's board"),
    Authority.ASSEMBLY: lazy_gettext("The general assembly"),
}
LABELS = {
    "name": lazy_gettext("Name"),
    "postcode": lazy_gettext("Postcode"),
    "region": lazy_gettext("Regional federation"),
    "season": lazy_gettext("Season"),
    "email": lazy_gettext("Email address"),
    "phone": lazy_gettext("Phone"),
    "last_name": lazy_gettext("Last name"),
    "first_name": lazy_gettext("First name"),
    "club_id": lazy_gettext("Club"),
    "national_rating": lazy_gettext("National rating"),
    "fide_rating": lazy_gettext("FIDE rating"),
    "foreign_rating": lazy_gettext("Foreign rating"),
    "fide_id": lazy_gettext("FIDE id"),
    "fide_name": lazy_gettext("Name on FIDE's list"),
    "fide_title": lazy_gettext("FIDE title"),
    "birth_date": lazy_gettext("Date of birth"),
    "birth_year": lazy_gettext("Year of birth"),
    "sex": lazy_gettext("Sex"),
    "nationality": lazy_gettext("Nationality"),
    "first_affiliated": lazy_gettext("First affiliated on"),
    "tags": lazy_gettext("Marks for quotas"),
    "affiliated_until": lazy_gettext("Affiliated until"),
    "affiliated_from": lazy_gettext("Affiliated again from"),
    "kind": lazy_gettext("Reason"),
    "authority": lazy_gettext("Suspended by"),
    "scope": lazy_gettext("Suspended for"),
    "grounds": lazy_gettext("Grounds"),
    "person_id": lazy_gettext("Member number"),
    "first_day": lazy_gettext("First day"),
    "last_day": lazy_gettext("Last day"),
    "suspended_from": lazy_gettext("Suspended from"),
    "suspended_until": lazy_gettext("Suspended until"),
    "reason": lazy_gettext("Reason"),
    "rows": lazy_gettext("Rows"),
    "players": lazy_gettext("Players added or changed"),
    "clubs": lazy_gettext("New clubs"),
}
