"""A real mail server on loopback."""

import shutil
import ssl
import subprocess
from email import message_from_bytes, policy

import pytest

LOOPBACK = "127.0.0.1"


class Mailbox:
    """A handler for aiosmtpd. `refuse(step, address)` gives a reply in place of the acceptance, or None."""

    def __init__(self):
        self.received, self.raw, self.encrypted, self.tried = [], [], [], 0
        self.meanwhile = lambda: None
        self.refuse = lambda step, address: None

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        self.tried += 1
        envelope.mail_from = address
        return self.refuse("MAIL", address) or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refuse("RCPT", address) or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if reply := self.refuse("DATA", envelope.rcpt_tos[0]):
            return reply
        self.meanwhile()
        self.encrypted.append(session.ssl is not None)
        self.raw.append(envelope.original_content)
        self.received.append((envelope.rcpt_tos, message_from_bytes(self.raw[-1], policy=policy.default)))
        return "250 OK"

    @property
    def names(self):
        return [to.partition("@")[0] for (to,), _message in self.received]


def make_certificate(folder, names=f"IP:{LOOPBACK}"):
    """Its file, for a client to trust, and the context for a server."""
    if not shutil.which("openssl"):
        pytest.skip("Making a certificate needs openssl.")
    path, key = folder / "certificate.pem", folder / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    arguments = [f"subjectAltName={names}", "-out", path, "-keyout", key]
    subprocess.run([*command.split(), *arguments], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path, key)
    return path, context
