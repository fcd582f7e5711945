"""Sending in a rule file."""

from pathlib import PurePath

from flask_wtf.file import FileField, FileRequired
from wtforms import BooleanField, SelectChoice, SelectField, StringField

from interclub.core.language import lazy_gettext
from interclub.core.rule_files import RATING_NAME, RuleFileKind
from interclub.core.web.forms import Form
from interclub.site.rule_files.labels import KINDS


class RuleFileForm(Form):
    file = FileField(lazy_gettext("File (TOML)"), [FileRequired()], render_kw={"accept": ".toml"})


class AddForm(RuleFileForm):
    kind = SelectField(lazy_gettext("Kind"), choices=[SelectChoice(kind.value, label) for kind, label in KINDS.items()])
    name = StringField(lazy_gettext("Name"), description=lazy_gettext("Leave it empty to take the file's name."))
    may_hide = BooleanField(lazy_gettext("Let it take the place of a built-in file of the same name"))

    def chosen(self) -> tuple[RuleFileKind, str]:
        kind = RuleFileKind(self.kind.data)
        name = (self.name.data or "").strip().removesuffix(".toml") or PurePath(self.file.data.filename).stem
        return kind, RATING_NAME if kind is RuleFileKind.RATING else name
