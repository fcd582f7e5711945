"""Sending in a rule file."""

from pathlib import PurePath

from flask_wtf.file import FileField, FileRequired
from wtforms import SelectChoice, SelectField, StringField

from interclub.language import lazy_gettext
from interclub.services.rule_files.holdings import RATING_NAME
from interclub.store.rule_files import Kind
from interclub.web.forms import Form
from interclub.web.rule_files.changes import KINDS


class FileForm(Form):
    file = FileField(lazy_gettext("File (TOML)"), [FileRequired()], render_kw={"accept": ".toml"})


class AddForm(FileForm):
    kind = SelectField(lazy_gettext("Kind"), choices=[SelectChoice(kind.value, label) for kind, label in KINDS.items()])
    name = StringField(lazy_gettext("Name"), description=lazy_gettext("Leave it empty to take the file's name."))

    def chosen(self) -> tuple[Kind, str]:
        kind = Kind(self.kind.data)
        name = (self.name.data or "").strip().removesuffix(".toml") or PurePath(self.file.data.filename).stem
        return kind, RATING_NAME if kind is Kind.RATING else name
