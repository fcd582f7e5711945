from interclub.events.registration.operations.registering import TypedEntry
from tests.site.routes.who import ANYONE, OWN_ORGANISER
from tests.support.registrations import open_event, registered

TABLE = [
    (ANYONE, "events.register events.registration_link events.registered events.register_another"),
    (ANYONE, "events.answer_registration events.correct_registration events.register_mate"),
    (OWN_ORGANISER, "organise.registration_form organise.registrations organise.registrations_csv"),
    (OWN_ORGANISER, "organise.registration organise.decide_registration organise.check_in"),
]


def arguments():
    team = registered(open_event("schools"), TypedEntry(team_name="De Wingerd"))
    return {"registration_token": team.token, "registration_id": team.id}
