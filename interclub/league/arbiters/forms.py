"""The forms to appoint arbiters and to file a report."""

from collections.abc import Mapping, Sequence

from wtforms import IntegerField, SelectChoice, SelectField, TextAreaField
from wtforms.validators import InputRequired

from interclub.core.language import _, lazy_gettext
from interclub.core.users import Role, users_with
from interclub.core.web.forms import Form
from interclub.league.arbiters.models import DutyRow
from interclub.league.models.matches import MatchRow

#: The choice that leaves an arbiter in place who has no account, or no longer has the role.
KEEP = "keep"


class ArbiterReportForm(Form):
    report = TextAreaField(lazy_gettext("Playing conditions and decisions"), [InputRequired()], render_kw={"rows": 8})
    kilometres = IntegerField(
        lazy_gettext("Kilometres, there and back"),
        [InputRequired()],
        description=lazy_gettext("One journey counts for all your matches in this hall on this day."),
    )


def arbiters_form(matches: Sequence[MatchRow], duties: Mapping[int, DutyRow]) -> Form:
    """A choice for each match, named `match-<id>`."""
    offered = {str(user.id): user.label for user in users_with([Role.ARBITER])}
    fields = {}
    for match in matches:
        choices, chosen = {"": _("Nobody"), **offered}, ""
        if duty := duties.get(match.id):
            chosen = str(duty.user_id) if str(duty.user_id) in offered else KEEP
            choices.setdefault(chosen, duty.label or _("No name"))
        label = f"{match.home.name} – {match.away.name}"
        options = [SelectChoice(value, text) for value, text in choices.items()]
        fields[f"match-{match.id}"] = SelectField(label, choices=options, default=chosen)
    form: Form = type("ArbitersForm", (Form,), fields)()
    return form
