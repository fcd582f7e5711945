"""The forms of the account pages."""

from wtforms import BooleanField, EmailField, PasswordField, SelectChoice, SelectField, StringField, TelField
from wtforms.validators import DataRequired, EqualTo, InputRequired

from interclub.accounts import queries
from interclub.accounts.labels import ROLE_NAMES, role_name
from interclub.core.actor import Actor
from interclub.core.language import _, lazy_gettext
from interclub.core.language.catalogue import LANGUAGES
from interclub.core.users import GIVEN_BY_CLUBS, Role
from interclub.core.web.forms import Form, optional_id
from interclub.core.web.languages import current_language
from interclub.core.web.parts import offered
from interclub.rules.common.ids import shown_club

#: A league without that page has no use for the role.
ROLE_PAGES = {Role.TREASURER: "money.index", Role.ARBITER: "arbiters.mine"}


class ProfileForm(Form):
    name = StringField(lazy_gettext("Name"), [DataRequired()])
    phone = TelField(lazy_gettext("Phone"), description=lazy_gettext("Opponents see it if you are a team's contact."))


class WelcomeForm(ProfileForm):
    password = PasswordField(lazy_gettext("Password"), [InputRequired()])
    again = PasswordField(
        lazy_gettext("Password, again"),
        [InputRequired(), EqualTo("password", lazy_gettext("The two passwords differ."))],
    )


class FirstAdminForm(WelcomeForm):
    email = EmailField(lazy_gettext("Email address"), [DataRequired()])


class PasswordForm(Form):
    password = PasswordField(lazy_gettext("Current password"), [InputRequired()])


class LoginLinkForm(Form):
    remember = BooleanField(lazy_gettext("Stay logged in on this device"), default=True)


class CodeForm(Form):
    code = StringField(lazy_gettext("Code from your authenticator app"), [InputRequired()])


class TwoFactorForm(PasswordForm, CodeForm):
    pass


class UserForm(Form):
    email = EmailField(lazy_gettext("Email address"), [DataRequired()])
    name = StringField(lazy_gettext("Name"))
    phone = TelField(lazy_gettext("Phone"))
    member = StringField(lazy_gettext("Member number"))


class RoleForm(Form):
    # The operation refuses a choice that was not offered, and says why.
    role = SelectField(lazy_gettext("Role"), [InputRequired()], coerce=Role, validate_choice=False)
    club = SelectField(lazy_gettext("Club"), coerce=optional_id, validate_choice=False)

    def offer(self, actor: Actor) -> None:
        admin = actor.has(Role.ADMIN)
        useful = (role for role in ROLE_NAMES if role not in ROLE_PAGES or offered(ROLE_PAGES[role]))
        self.role.choices = [
            SelectChoice(role.value, role_name(role)) for role in useful if admin or role in GIVEN_BY_CLUBS
        ]
        clubs = [
            SelectChoice(str(club.id), f"{club.name} ({shown_club(club.id)})") for club in queries.clubs_managed(actor)
        ]
        blank = [SelectChoice("", _("No club") if admin else _("Choose a club"))] if admin or len(clubs) > 1 else []
        self.club.choices = blank + clubs


class InviteForm(RoleForm):
    email = EmailField(lazy_gettext("Email address"), [DataRequired()])
    name = StringField(lazy_gettext("Name (optional)"))
    member = StringField(
        lazy_gettext("Member number"),
        description=lazy_gettext("If they are a member. The account then counts among that member's personal data."),
    )
    language = SelectField(
        lazy_gettext("Language of the invitation"),
        choices=[SelectChoice(code, name) for code, name in LANGUAGES.items()],
        default=current_language,
    )
