from datetime import date
from io import BytesIO

from PIL import Image

from interclub.core.actor import SYSTEM
from interclub.selections.models import member_key
from interclub.selections.operations import calls, candidates, invitations
from tests.site.routes.who import ANYONE, RTN
from tests.support.selections import token

TABLE = [
    (ANYONE, "selections.index selections.call selections.apply"),
    (ANYONE, "candidate.own candidate.confirm candidate.withdraw candidate.reply candidate.photo"),
    (
        RTN | {"organiser"},
        "selecting.new selecting.call selecting.settings selecting.invite selecting.boards selecting.finish"
        " selecting.reopen selecting.delete selecting.enter selecting.add selecting.candidate selecting.reply"
        " selecting.extend selecting.clear selecting.withdraw selecting.photo",
    ),
]


def arguments():
    call_id, key, photo = (
        calls.open_call(SYSTEM, "national-teams", "Olympiad", date(2027, 9, 1)),
        member_key("10101"),
        BytesIO(),
    )
    calls.change_call(SYSTEM, call_id, {"terms": "Travel is paid."})
    candidates.add_candidate(SYSTEM, call_id, "10101", "champions")
    known = {"fide_rating": 2300, "federation": "BEL", "nationality": "BEL", "games": 20, "played_championship": True}
    candidates.set_details(SYSTEM, call_id, key, known)
    invitations.invite(SYSTEM, call_id)
    Image.new("RGB", (16, 20)).save(photo, "PNG")
    invitations.send_photo(token(call_id, "10101"), photo.getvalue())
    return {
        "call_id": call_id,
        "candidate_key": key,
        "candidate_token": token(call_id, "10101"),
        "call_answer": "accept",
    }
