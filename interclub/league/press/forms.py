"""The form that adds to the press list."""

from wtforms import SelectChoice, SelectField, TextAreaField
from wtforms.validators import InputRequired

from interclub.core.language import lazy_gettext
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.web.forms import Form


class PressForm(Form):
    addresses = TextAreaField(lazy_gettext("Email addresses, one a line"), [InputRequired()], render_kw={"rows": 3})
    language = SelectField(
        lazy_gettext("Language"), choices=[SelectChoice(code, name) for code, name in LANGUAGES.items()]
    )
