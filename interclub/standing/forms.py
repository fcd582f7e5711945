"""The forms for a ban, for dues and for residence."""

from dataclasses import asdict
from datetime import date

from wtforms import SelectChoice, SelectField, StringField
from wtforms.validators import DataRequired

from interclub.core.language import _, lazy_gettext
from interclub.core.web.fields import day_field, euros_field
from interclub.core.web.forms import Form
from interclub.errors import UserError
from interclub.league.members.forms import texts_of
from interclub.league.members.labels import LABELS, OFFICES
from interclub.people.models.standing import BanRow
from interclub.rules.common.bars import BanCause, ClubBan
from interclub.standing.labels import CAUSES
from interclub.standing.queries.bans import committee, names_of, officers_in

OFFICERS = tuple(f"officer{number}" for number in range(1, 6))


class BanForm(Form):
    cause = SelectField(lazy_gettext("Cause"), coerce=BanCause, choices=[SelectChoice(*one) for one in CAUSES.items()])
    reason = StringField(LABELS["grounds"], description=lazy_gettext("For a notice: which body gave it, and when."))
    first_day = day_field(LABELS["first_day"])
    last_day = day_field(LABELS["last_day"])
    officer1 = StringField()
    officer2 = StringField()
    officer3 = StringField()
    officer4 = StringField()
    officer5 = StringField()

    def __init__(self, club_id: int, row: BanRow | None, cause: BanCause, first_day: date) -> None:
        """A ban that exists keeps its officers, whoever holds their offices now."""
        if row:
            people = officers_in(row.record)
            known, numbers = names_of(people), [*people, *[""] * len(OFFICERS)]
            seats = [(_("Officer %(number)d", number=n), known.get(one, ""), one) for n, one in enumerate(numbers, 1)]
            data = texts_of(asdict(row.record), "cause", "first_day", "last_day") | {"reason": row.reason}
        else:
            seats = [
                (str(OFFICES[one.office]), _holder(one.name, one.guessed), one.person_id or "")
                for one in committee(club_id)
            ]
            data = {"cause": cause, "first_day": first_day.isoformat()}
        super().__init__(data=data | {name: seat[2] for name, seat in zip(OFFICERS, seats, strict=False)})
        self._club_id = club_id
        for name, (label, holder, _number) in zip(OFFICERS, seats, strict=False):
            self[name].label.text, self[name].description = label, holder

    def ban(self) -> ClubBan:
        if not self.first_day.value:
            raise UserError(_("Give the first day."))
        return ClubBan(self._club_id, self.cause.data, self.first_day.value, self.last_day.value)

    def officers(self) -> list[str]:
        return list(self.texts(*OFFICERS).values())


def _holder(name: str, guessed: bool) -> str:
    if guessed:
        return _("%(name)s. The number was found by this name: check it.", name=name)
    return name or _("The club has named nobody.")


class DuesForm(Form):
    amount = euros_field(lazy_gettext("Dues, in {currency}"))


class ResidenceForm(Form):
    number = StringField(LABELS["person_id"], [DataRequired()])
    since = day_field(lazy_gettext("Lives in the country since"))
