"""The form on which the captains note who is in charge, and the clocks."""

from wtforms import BooleanField, SelectChoice, SelectField, StringField

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, lazy_gettext
from interclub.core.text import MAX_NAME_LENGTH
from interclub.core.web.forms import EditForm
from interclub.league.hall.labels import presence_words
from interclub.league.hall.queries.conditions import Conditions
from interclub.rules.league.hall import Presence

ANSWERS = {"": None, "present": True, "absent": False}


class ConditionsForm(EditForm):
    arbiter_absent = BooleanField(lazy_gettext("The appointed arbiter is absent"))
    agreed = StringField(
        lazy_gettext("Agreed person"),
        description=lazy_gettext("A non-player or an arbiter on whom both captains agree. The name is public."),
        render_kw={"maxlength": MAX_NAME_LENGTH},
    )
    visiting_captain = SelectField(lazy_gettext("Visiting captain"), default="")

    @classmethod
    def of(cls, noted: Conditions) -> "ConditionsForm":
        """With a box for each board, named `board<number>`."""
        boxes = {
            f"board{board}": BooleanField(_("Board %(board)s", board=board), default=board in noted.analogue_boards)
            for board in range(1, noted.match.series.rules.boards + 1)
        }
        answer = next(key for key, value in ANSWERS.items() if value is noted.presence.visiting_captain)
        data = noted.noted | {"visiting_captain": answer, "opened": fingerprint(noted.noted)}
        form: ConditionsForm = type("BoardsForm", (cls,), boxes)(data=data)
        form.visiting_captain.choices = [SelectChoice(key, presence_words()[one]) for key, one in ANSWERS.items()]
        return form

    @property
    def presence(self) -> Presence:
        return Presence(bool(self.arbiter_absent.data), self.agreed.data or "", ANSWERS[self.visiting_captain.data])

    @property
    def boxes(self) -> list[BooleanField]:
        return [field for field in self if field.name.startswith("board")]

    @property
    def boards(self) -> list[int]:
        return [board for board, box in enumerate(self.boxes, 1) if box.data]
