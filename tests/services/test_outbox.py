import errno
import shutil
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from sqlalchemy import update

from interclub.documents import mail as smtp
from interclub.services import outbox
from interclub.services.actor import SYSTEM
from interclub.services.backups import restore
from interclub.services.write import writing
from interclub.store.backups.taking import back_up
from interclub.store.database import db
from interclub.store.operations import Mail, league
from tests.apps import new_app
from tests.mails import mails_to
from tests.pages import text_of

LOOPBACK = "127.0.0.1"
REPLIES = {"gone@example.org": "550 No such user", "full@example.org": "452 Mailbox full"}


class Mailbox:
    def __init__(self):
        self.received = []
        self.meanwhile = lambda: None

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return REPLIES.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.meanwhile()
        self.received.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"


@pytest.fixture
def port():
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


@pytest.fixture
def serve(port):
    with ExitStack() as stack:

        def start(**options):
            server = Controller(Mailbox(), hostname=LOOPBACK, port=port, **options)
            server.start()
            stack.callback(server.stop)
            return server.handler

        yield start


@pytest.fixture
def site(tmp_path, league_template, at, port):
    with ExitStack() as stack:

        def start(**settings):
            values = {"server": LOOPBACK, "port": str(port), **settings}
            variables = {f"INTERCLUB_MAIL_{key.upper()}": value for key, value in values.items()}
            return stack.enter_context(new_app(tmp_path / "site", league_template, **variables))

        yield start


@pytest.fixture
def certificate(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("Making a certificate needs openssl.")
    path, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    names = f"subjectAltName=IP:{LOOPBACK}"
    subprocess.run([*command.split(), names, "-out", path, "-keyout", key], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path, key)
    return path, context


def queue(app, *names, subject="Round 1", body="Hello"):
    with app.app_context(), writing(SYSTEM) as write:
        write.housekeeping()
        for name in names:
            write.queue(f"{name}@example.org", subject, body)


def deliver(app):
    with app.app_context():
        return outbox.deliver_due()


def revision(app):
    with app.app_context():
        return league().revision


def admin_of(app):
    client = app.test_client()
    client.log_in("admin")
    return client


def test_a_mail_arrives_once_as_it_was_written(site, serve):
    app, mailbox = site(sender="Interclub <league@example.org>"), serve()
    queue(app, "zoe", subject="Łukasz owes €12.50 " * 6 + "now", body="Zoë\n.\n" + "½" * 2000)
    assert (deliver(app), deliver(app)) == (1, 0)
    ((recipients, message),) = mailbox.received
    assert (recipients, message["From"]) == (["zoe@example.org"], "Interclub <league@example.org>")
    assert message["Subject"].strip() == "Łukasz owes €12.50 " * 6 + "now"
    assert message.get_content().splitlines() == ["Zoë", ".", "½" * 2000]


def test_with_nothing_due_nothing_is_written(site):
    app = site()
    before = revision(app)
    assert (deliver(app), revision(app)) == (0, before)


def test_without_a_server_mail_waits_untouched(app):
    queue(app, "zoe")
    assert (deliver(app), mails_to(app, "zoe")[0].attempts) == (0, 0)


def test_a_dead_server_is_tried_less_and_less_often_and_loses_nothing(site, serve, at):
    app = site()
    queue(app, "zoe")
    admin, seen = admin_of(app), []
    for time in ("20:00", "20:00:59", "20:01", "20:02:59", "20:03"):
        at(f"2026-09-25T{time}")
        assert deliver(app) == 0
        seen.append((mails_to(app, "zoe")[0].attempts, "could not be sent" in text_of(admin.page("/account/"))))
    assert seen == [(1, False), (1, False), (2, False), (2, False), (3, True)]
    serve()
    at("2026-09-25T20:08")
    assert deliver(app) == 1
    assert "could not be sent" not in text_of(admin.page("/account/"))


def test_a_silent_server_times_out_once_per_call(site, port, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 0.2)
    app = site()
    queue(app, "zoe", "ann")
    with socket.create_server((LOOPBACK, port)):
        assert deliver(app) == 0
    assert "timed out" in mails_to(app, "zoe")[0].last_error
    assert mails_to(app, "ann")[0].attempts == 0


def test_a_mail_that_is_given_up_can_be_tried_again(site, serve, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_ATTEMPTS", 1)
    app = site()
    queue(app, "zoe")
    deliver(app)
    serve()
    admin = admin_of(app)
    assert "Given up" in text_of(admin.page("/outbox/1"))
    admin.submit("/outbox/1")
    assert deliver(app) == 1
    assert "Queued again" in text_of(admin.page("/outbox/1"))
    with app.app_context():
        assert outbox.retry(SYSTEM) == 0


def test_a_bad_address_does_not_hold_up_the_others(site, serve):
    app, mailbox = site(), serve()
    queue(app, "gone", "full", "not an <address", "zoe")
    assert deliver(app) == 1
    assert mailbox.received[0][0] == ["zoe@example.org"]
    (gone,), (full,) = mails_to(app, "gone"), mails_to(app, "full")
    assert (gone.last_error, gone.next_attempt_at) == ("550 No such user", None)
    assert full.next_attempt_at is not None


def test_text_cannot_add_headers_or_recipients(site, serve):
    app, mailbox = site(), serve()
    queue(app, "ann@example.org\r\nBcc: spy", "ann@example.org, spy")
    queue(app, "zoe", subject="Hi\r\nBcc: spy@example.org", body="Bcc: spy@example.org\n\nHello")
    assert deliver(app) == 1
    ((recipients, message),) = mailbox.received
    assert (recipients, message["Bcc"]) == (["zoe@example.org"], None)
    assert message["Subject"] == "Hi Bcc: spy@example.org"


def test_while_a_mail_is_being_sent_saves_go_on_and_nobody_else_takes_it(site, serve):
    app, mailbox, seen = site(), serve(), []

    def another_worker():
        with app.app_context():
            seen.append((outbox.retry(SYSTEM), outbox.deliver_due()))

    mailbox.meanwhile = another_worker
    queue(app, "zoe")
    assert (deliver(app), seen) == (1, [(0, 0)])


def test_workers_that_start_together_send_each_mail_once(site, serve):
    app, mailbox = site(), serve()
    queue(app, *range(20))
    with ThreadPoolExecutor(4) as workers:
        assert sum(workers.map(deliver, [app] * 4)) == 20
    assert len({to for (to,), _message in mailbox.received}) == len(mailbox.received) == 20


def test_the_mail_of_a_worker_that_died_is_sent_when_its_lease_ends(site, serve, at, monkeypatch):
    app = site()
    serve()
    queue(app, "zoe")
    with monkeypatch.context() as patch:
        patch.setattr(smtp, "send", lambda *mail: sys.exit())
        with pytest.raises(SystemExit):
            deliver(app)
    at("2026-09-25T20:09:59")
    assert deliver(app) == 0
    at("2026-09-25T20:10")
    assert deliver(app) == 1


def test_a_mail_does_not_go_twice_because_the_disk_was_full_just_after_it_went(site, serve, at, monkeypatch):
    def no_room():
        raise OSError(errno.ENOSPC, "No space left on device")

    def send_and_fill_the_disk(*mail, send=smtp.send):
        send(*mail)
        patch.setattr(outbox, "_bookkeeping", no_room)

    app, mailbox = site(), serve()
    queue(app, "zoe")
    with monkeypatch.context() as patch:
        patch.setattr(smtp, "send", send_and_fill_the_disk)
        with pytest.raises(OSError, match="No space"):
            deliver(app)
    at("2026-09-25T20:10")
    assert (deliver(app), len(mailbox.received), bool(mails_to(app, "zoe")[0].sent_at)) == (0, 1, True)


@pytest.mark.parametrize("refused", [False, True])
def test_what_became_of_a_mail_is_not_put_on_another_that_has_its_id_after_a_restore(
    site, serve, monkeypatch, tmp_path, refused
):
    def restore_meanwhile(*_mail):
        patch.undo()
        with app.app_context():
            restore(tmp_path / "earlier.sqlite", force=True)
        if refused:
            raise smtp.RefusedError("550 No such user")

    app, mailbox = site(), serve()
    queue(app, "ann")
    with app.app_context():
        back_up(tmp_path / "earlier.sqlite")
        db.session.execute(update(Mail).values(recipient="zoe@example.org"))
        db.session.commit()
    with monkeypatch.context() as patch:
        patch.setattr(smtp, "send", restore_meanwhile)
        deliver(app)
    [mail] = mails_to(app, "ann")
    assert (len(mailbox.received), bool(mail.sent_at), mail.last_error) == (1, True, "")


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("trusted", "password", "error"),
    [(True, "secret", ""), (True, "wrong", "SMTPAuthenticationError"), (False, "secret", "SSLCertVerificationError")],
)
def test_starttls_needs_a_trusted_certificate_and_the_right_password(
    site, serve, certificate, monkeypatch, trusted, password, error
):
    path, context = certificate
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(path))

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=(login.login, login.password) == (b"league", b"secret"), handled=False)

    serve(tls_context=context, require_starttls=True, auth_required=True, authenticator=check)
    app = site(use_tls="true", username="league", password=password)
    queue(app, "zoe")
    assert deliver(app) == (0 if error else 1)
    assert mails_to(app, "zoe")[0].last_error.partition(":")[0] == error
