"""What people type, checked and put in the form in which it is stored."""

import re
import unicodedata

from email_validator import EmailNotValidError, validate_email
from flask_security.utils import hash_password

from interclub.core.language import _
from interclub.core.language.catalogue import LANGUAGES
from interclub.errors import UserError

MIN_PASSWORD_LENGTH, MAX_PASSWORD_LENGTH = 10, 128
#: The password library raises an error of its own above 4,096 bytes.
MAX_FIELD_LENGTH = 1000
#: It is published, so no real account may have it.
DEMO_PASSWORD = "interclub-demo"
MAX_NAME_LENGTH = 100
#: Of a reason or an answer.
MAX_LENGTH = 5000
#: No DNS look-up may hold up a form, and not every mail server takes accents before the @.
ADDRESS_RULES = {"check_deliverability": False, "allow_smtputf8": False, "test_environment": True}


def address(text: str) -> str:
    try:
        return validate_email(text.strip(), **ADDRESS_RULES).normalized.lower()  # type: ignore[arg-type]
    except EmailNotValidError as error:
        raise UserError(_("%(text)s is not an email address.", text=repr(text[:MAX_NAME_LENGTH]))) from error


def line(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    text = " ".join(text.split())
    if len(text) > longest:
        raise UserError(_("“%(start)s…” is longer than %(longest)d characters.", start=text[:20], longest=longest))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise UserError(_("%(text)s holds a control character.", text=repr(text)))
    return text


def phone(text: str) -> str:
    text = line(text)
    if text and not re.fullmatch(r"\+?[0-9 ()./-]{6,25}", text):
        raise UserError(_("%(text)s is not a phone number, such as +32 470 12 34 56.", text=repr(text)))
    return text


def normal_password(password: str) -> str:
    """As Flask-Security reads it at login, so that accents match whichever keyboard typed them."""
    return unicodedata.normalize("NFKD", password)


def refuse_demo_password(password: str) -> None:
    if normal_password(password) == DEMO_PASSWORD:
        raise UserError(_("That is the demo's password, which everybody knows. Choose another."))


def password_hash(password: str) -> str:
    """Slow on purpose: call it before taking the lock."""
    password = normal_password(password)
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise UserError(
            _("A password has %(least)d to %(most)d characters.", least=MIN_PASSWORD_LENGTH, most=MAX_PASSWORD_LENGTH)
        )
    refuse_demo_password(password)
    return hash_password(password)


def language(code: str) -> str:
    if code not in LANGUAGES:
        raise UserError(
            _("There is no language %(code)s. Choose from %(codes)s.", code=code, codes=", ".join(LANGUAGES))
        )
    return code


def prose(text: str, if_empty: str | None = None) -> str:
    """`if_empty` is the error for a text that must be given."""
    text = "\n".join(line.rstrip() for line in text.strip().splitlines())
    if if_empty and not text:
        raise UserError(if_empty)
    if len(text) > MAX_LENGTH:
        raise UserError(
            _("The text has %(length)s characters. The maximum is %(most)s.", length=len(text), most=MAX_LENGTH)
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") and letter not in "\n\t" for letter in text):
        raise UserError(_("The text holds a control character."))
    return text
