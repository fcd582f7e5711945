"""Why a mail was not sent. The outbox keeps the cause and the server's own words, which are not translated."""

from enum import StrEnum

from interclub.core.language import _
from interclub.errors import translatable


class MailCause(StrEnum):
    REPLY = "reply"
    CONNECTION = "connection"
    TIMEOUT = "timeout"
    NO_STARTTLS = "no-starttls"
    BAD_RECIPIENT = "bad-recipient"
    BAD_SENDER = "bad-sender"
    BAD_CHARACTER = "bad-character"


SENTENCES = {
    MailCause.REPLY: translatable("The mail server answered: %(words)s"),
    MailCause.CONNECTION: translatable("The connection to the mail server failed: %(words)s"),
    MailCause.TIMEOUT: translatable("The mail server does not answer: the connection timed out."),
    MailCause.NO_STARTTLS: translatable(
        "The mail server offers no STARTTLS, so neither the login nor any mail is sent."
    ),
    MailCause.BAD_RECIPIENT: translatable("“%(words)s” is not one email address."),
    MailCause.BAD_SENDER: translatable("The setting mail_sender, “%(words)s”, is not an email address."),
    MailCause.BAD_CHARACTER: translatable("The mail server's name or login has a character that cannot be sent."),
}


def explained(cause: MailCause | None, words: str) -> str:
    """A failure that an earlier release stored has words only."""
    return _(SENTENCES[cause], words=words) if cause else words
