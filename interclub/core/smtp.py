"""Hands one mail to the SMTP server, and tells a refusal of that mail from a refusal of all our mail."""

import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from email.charset import QP, Charset
from email.header import Header
from email.message import Message
from email.utils import format_datetime, formataddr, make_msgid, parseaddr

from interclub.core.mail_causes import SENTENCES, MailCause
from interclub.core.settings import Settings

#: For each step of the conversation.
TIMEOUT_SECONDS = 20
ONE_ADDRESS = re.compile(r'[^\s@<>(),;:"\\]+@[^\s@<>(),;:"\\]+')

#: The subject and detail of an enhanced status code (RFC 3463): "1.1" in "550 5.1.1 No such user".
STATUS = re.compile(r"(?<![\d.])[45]\.(\d{1,3}\.\d{1,3})(?!\.?\d)")
BAD_ADDRESS = frozenset(("1.1", "1.2", "1.3", "1.4", "1.6", "1.10"))
#: In answer to RCPT. After DATA, providers use the mailbox's codes for the sender's own mailbox.
RECIPIENT_STATUSES = BAD_ADDRESS | {"2.1", "2.2", "2.3"}
MESSAGE_STATUSES = BAD_ADDRESS | {"2.3", "3.4", "6.0", "6.1", "6.2", "6.3", "6.5"}
#: Many servers give no enhanced code, or a general one.
SENDER_WORDS = re.compile(r"\b(relay|auth|login|client host|limit|too many|rate\b|daily|policy|block)")
RECIPIENT_WORDS = re.compile(
    r"\b(mailbox|no such|(user|recipient) (unknown|not found)|(unknown|invalid) (user|recipient|address)"
    r"|unroute?able|does not exist|domain not found|gr[ae]ylist)"
)


class DeliveryError(Exception):
    """The server would not take this mail now."""

    def __init__(self, words: str = "", cause: MailCause = MailCause.REPLY) -> None:
        super().__init__(SENTENCES[cause] % {"words": words})
        self.words, self.cause = words, cause


class RefusedError(DeliveryError):
    """This mail will never be taken as it is."""


class ServerError(DeliveryError):
    """No mail is getting through: the server is down, or does not accept our login or our sender."""


class SenderRefusedError(ServerError):
    """The server had seen the mail's recipient by then, so there is a chance that other mail would pass."""


def send(settings: Settings, recipient: str, subject: str, body: str, written_at: datetime) -> None:
    if (to := _ascii_address(recipient)) is None:
        raise RefusedError(recipient, MailCause.BAD_RECIPIENT)
    name, sender = _sender(settings)
    message = _compose(name, sender, to, subject, body, written_at)
    with _conversation(settings, TIMEOUT_SECONDS) as server:
        code, reply = server.mail(sender)
        if code != 250:
            raise ServerError(_quote(code, reply))
        code, reply = server.rcpt(to)
        if code not in (250, 251):
            raise _refusal(code, reply, of_recipient=True)
        try:
            code, reply = server.data(message)
        except smtplib.SMTPDataError as error:
            raise _refusal(error.smtp_code, error.smtp_error, of_recipient=False) from error
        except OSError as error:
            raise SenderRefusedError(*_reason(error)) from error
        if code != 250:
            raise _refusal(code, reply, of_recipient=False)


def greet(settings: Settings, seconds: float) -> None:
    """Connects and logs in as for a mail, and leaves."""
    _sender(settings)
    with _conversation(settings, seconds):
        pass


def logs_in(settings: Settings) -> bool:
    return bool(settings.mail_username and settings.mail_password)


def _sender(settings: Settings) -> tuple[str, str]:
    name, address = parseaddr(settings.mail_sender)
    if (sender := _ascii_address(address)) is None:
        raise ServerError(settings.mail_sender, MailCause.BAD_SENDER)
    return " ".join(name.split()), sender


def _ascii_address(address: str) -> str | None:
    """None unless it is one address that every server can take."""
    local, _at, domain = address.partition("@")
    if not (ONE_ADDRESS.fullmatch(address) and local.isascii()):
        return None
    try:
        return f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        return None


def _compose(name: str, sender: str, recipient: str, subject: str, body: str, written_at: datetime) -> bytes:
    """In ASCII and short lines throughout."""
    charset = Charset("utf-8")
    charset.body_encoding = QP
    message = Message()
    message["From"], message["To"] = formataddr((name, sender)), recipient
    # Text that looks like an encoded word is encoded itself, or the reader's program would decode it.
    plain = subject.isascii() and "=?" not in subject
    message["Subject"] = Header(subject, "ascii" if plain else "utf-8", header_name="Subject").encode()
    message["Date"] = format_datetime(written_at)
    message["Message-ID"] = make_msgid(domain=sender.partition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_payload(body, charset)
    return message.as_bytes(policy=message.policy.clone(linesep="\r\n"))


@contextmanager
def _conversation(settings: Settings, seconds: float) -> Iterator[smtplib.SMTP]:
    try:
        with ExitStack() as stack:
            server = stack.enter_context(closing(_connect(settings, seconds)))
            if not (settings.mail_use_ssl or _start_tls(server, required=settings.mail_use_tls or logs_in(settings))):
                server.close()
                server = stack.enter_context(closing(_connect(settings, seconds)))
            server.ehlo_or_helo_if_needed()
            if logs_in(settings):
                server.login(settings.mail_username, settings.mail_password)
            yield server
            # A mail that was taken is sent, however the server says goodbye.
            with suppress(OSError):
                server.quit()
    except (OSError, ValueError) as error:
        raise ServerError(*_reason(error)) from error


def _start_tls(server: smtplib.SMTP, *, required: bool) -> bool:
    """Encrypt the connection if the server offers that, and return whether it can still be used.

    Where TLS is required, the certificate is checked. Otherwise any encryption is better than none, and no mail waits
    for it (RFC 7435): a local relay often has a certificate of its own making.
    """
    server.ehlo_or_helo_if_needed()
    if required:
        if not server.has_extn("starttls"):
            raise ServerError(cause=MailCause.NO_STARTTLS)
        server.starttls(context=ssl.create_default_context())
    elif server.has_extn("starttls"):
        # The default context would read the system's certificates, which takes longer than sending the mail.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        try:
            server.starttls(context=context)
        except OSError:
            return False
    return True


def _connect(settings: Settings, seconds: float) -> smtplib.SMTP:
    host, port = settings.mail_server, settings.mail_port
    if settings.mail_use_ssl:
        return smtplib.SMTP_SSL(host, port, timeout=seconds, context=ssl.create_default_context())
    return smtplib.SMTP(host, port, timeout=seconds)


def _refusal(code: int, reply: bytes | str, *, of_recipient: bool) -> DeliveryError:
    """A mail is given up only on a final reply (5xx) that plainly concerns it. In doubt, all mail is kept."""
    text = _quote(code, reply)
    if code == 421:
        return ServerError(text)
    if not _concerns_this_mail(text, of_recipient=of_recipient):
        return SenderRefusedError(text)
    return RefusedError(text) if code >= 500 else DeliveryError(text)


def _concerns_this_mail(reply: str, *, of_recipient: bool) -> bool:
    """Servers put off many checks of the sender until RCPT, so the step alone does not tell."""
    words = " ".join(word for word in reply.lower().split() if "@" not in word and "://" not in word)
    if "sender" in words:
        return False
    status = STATUS.search(words)
    if status and status[1] in (RECIPIENT_STATUSES if of_recipient else MESSAGE_STATUSES):
        return True
    return of_recipient and bool(RECIPIENT_WORDS.search(words)) and not SENDER_WORDS.search(words)


def _quote(code: int, reply: bytes | str) -> str:
    return f"{code} {reply.decode(errors='replace') if isinstance(reply, bytes) else reply}"


def _reason(error: Exception) -> tuple[str, MailCause]:
    # smtplib words a silence as a connection that was closed.
    if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
        return "", MailCause.TIMEOUT
    if isinstance(error, UnicodeEncodeError):
        return "", MailCause.BAD_CHARACTER
    return f"{type(error).__name__}: {error}", MailCause.CONNECTION
