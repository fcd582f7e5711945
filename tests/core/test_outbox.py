import errno
import socket
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from sqlalchemy import select, update

from interclub.cli import diagnosis
from interclub.core import outbox, smtp
from interclub.core.actor import SYSTEM
from interclub.core.backups.taking import back_up
from interclub.core.database import db
from interclub.core.models import Mail, league
from interclub.core.write import writing
from interclub.site.backups import restore
from interclub.site.privacy.operations.retention import tidy
from tests.cli.commands import invoke
from tests.support.apps import change_settings, new_app
from tests.support.mail_server import LOOPBACK, Mailbox, make_certificate
from tests.support.mails import mails_to
from tests.support.pages import text_of

REPLIES = {"gone@example.org": "550 No such user", "full@example.org": "452 Mailbox full"}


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
            server.handler.refuse = lambda step, address: REPLIES.get(address)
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
            return stack.enter_context(new_app(tmp_path / "site", league_template, quick=True, **variables))

        yield start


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


def test_a_mail_arrives_once_as_it_was_written_through_a_seven_bit_server(site, serve):
    app, mailbox = site(sender="Fédération <league@example.org>"), serve(decode_data=True, enable_SMTPUTF8=False)
    queue(app, "zoe", subject="Łukasz owes €12.50 " * 6 + "now", body="Zoë\n.\n" + "½" * 2000)
    assert (deliver(app), deliver(app)) == (1, 0)
    ((recipients, message),) = mailbox.received
    assert (recipients, message["From"]) == (["zoe@example.org"], "Fédération <league@example.org>")
    assert message["Subject"].strip() == "Łukasz owes €12.50 " * 6 + "now"
    assert message.get_content().splitlines() == ["Zoë", ".", "½" * 2000]
    assert (message["Content-Transfer-Encoding"], message.get_content_charset()) == ("quoted-printable", "utf-8")
    assert mailbox.raw[0].isascii()
    assert b"\n" not in mailbox.raw[0].replace(b"\r\n", b"")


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
        seen.append((mails_to(app, "zoe")[0].attempts, "Mail has stopped" in text_of(admin.page("/account/"))))
    assert seen == [(1, True), (1, True), (2, True), (2, True), (3, True)]
    serve()
    at("2026-09-25T20:08")
    assert deliver(app) == 1
    assert "Mail has stopped" not in text_of(admin.page("/account/"))


def test_a_silent_server_times_out_once_per_call(site, port, monkeypatch):
    monkeypatch.setattr(smtp, "TIMEOUT_SECONDS", 0.2)
    app = site()
    queue(app, "zoe", "ann")
    with socket.create_server((LOOPBACK, port)):
        assert deliver(app) == 0
    assert mails_to(app, "zoe")[0].cause == "timeout"
    assert mails_to(app, "ann")[0].attempts == 0


@pytest.mark.slow
def test_one_call_sends_100_mails(site, serve):
    app, _mailbox = site(), serve()
    queue(app, *(f"captain{number}" for number in range(101)))
    assert [deliver(app), deliver(app)] == [100, 1]


def test_a_mail_that_is_given_up_after_75_attempts_can_be_tried_again(site, serve, at):
    app, mailbox = site(), serve()
    queue(app, "full")
    with app.app_context():
        db.session.execute(update(Mail).values(attempts=73))
        db.session.commit()
    deliver(app)
    assert mails_to(app, "full")[0].next_attempt_at
    at("2026-09-25T21:01")
    deliver(app)
    mailbox.refuse = lambda step, address: None
    admin = admin_of(app)
    assert "1 mail could not be sent" in text_of(admin.page("/account/"))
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
    queue(app, "zoe", subject="=?utf-8?q?Hi=0ABcc:_spy?=")
    assert (deliver(app), mailbox.received[1][1]["Subject"]) == (1, "=?utf-8?q?Hi=0ABcc:_spy?=")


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


class Logins(list):
    def __call__(self, server, session, envelope, mechanism, login):
        self.append(login.password)
        return AuthResult(success=(login.login, login.password) == (b"league", b"secret"), handled=False)


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("mode", [{}, {"use_tls": "true"}, {"use_ssl": "true"}], ids=["default", "starttls", "tls"])
@pytest.mark.parametrize(
    ("trusted", "names", "password", "error"),
    [
        (True, f"IP:{LOOPBACK}", "secret", ""),
        (True, f"IP:{LOOPBACK}", "wrong", "SMTPAuthenticationError"),
        (False, f"IP:{LOOPBACK}", "secret", "SSLCertVerificationError"),
        (True, "DNS:other.example.org", "secret", "SSLCertVerificationError"),
    ],
)
def test_a_login_needs_tls_and_the_servers_own_trusted_certificate(
    site, serve, tmp_path, monkeypatch, mode, trusted, names, password, error
):
    (path, context), logins = make_certificate(tmp_path, names), Logins()
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(path))
    if "use_ssl" in mode:
        serve(ssl_context=context, auth_require_tls=False, authenticator=logins)
    else:
        serve(tls_context=context, require_starttls=True, auth_required=True, authenticator=logins)
    app = site(username="league", password=password, **mode)
    queue(app, "zoe")
    assert deliver(app) == (0 if error else 1)
    (mail,) = mails_to(app, "zoe")
    assert (mail.last_error.partition(":")[0], mail.held) == (error, bool(error))
    assert bool(logins) == (not error.startswith("SSL"))


def test_without_a_login_mail_is_encrypted_if_the_server_offers_it_whatever_its_certificate(site, serve, tmp_path):
    app, mailbox = site(), serve(tls_context=make_certificate(tmp_path, "DNS:other.example.org")[1])
    queue(app, "zoe")
    assert (deliver(app), mailbox.encrypted) == (1, [True])


@pytest.mark.parametrize(
    ("settings", "encrypted"), [({}, [False]), ({"use_tls": "true"}, []), ({"username": "a", "password": "b"}, [])]
)
def test_a_failing_handshake_holds_mail_up_only_where_tls_is_required(site, serve, settings, encrypted):
    app, mailbox = site(**settings), serve(tls_context=ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
    queue(app, "zoe")
    assert (deliver(app), mailbox.encrypted) == (len(encrypted), encrypted)


@pytest.mark.parametrize("settings", [{"username": "league", "password": "secret"}, {"use_tls": "true"}])
def test_a_server_without_starttls_gets_neither_the_password_nor_the_mail(site, serve, settings):
    logins = Logins()
    app, mailbox = site(**settings), serve(auth_require_tls=False, authenticator=logins)
    queue(app, "zoe")
    assert (deliver(app), logins, mailbox.tried) == (0, [], 0)
    (mail,) = mails_to(app, "zoe")
    assert (mail.cause, mail.last_error) == ("no-starttls", "")
    with app.app_context():
        assert "offers no STARTTLS" in mail.failure
        assert outbox.current_stop().reason == mail.failure


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("MAIL", "530 5.7.0 Authentication required"),
        ("MAIL", "451 4.3.0 Try again later"),
        ("RCPT", "421 4.2.1 Mailbox service is closing"),
        ("RCPT", "554 5.7.1 <ann@example.org>: Relay access denied"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 5.1.0 <league@example.org>: Sender address rejected: User unknown"),
        ("RCPT", "554 5.7.1 <mailbox@example.org>: Recipient address rejected: Access denied"),
        ("RCPT", "450 Requested mail action not taken: mailbox unavailable. Mail send limit exceeded."),
        ("RCPT", "550 Your host 10.5.1.1 is listed"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"),
        ("DATA", "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException"),
        ("DATA", "421 Too many messages"),
    ],
)
def test_a_refusal_of_the_sender_stops_the_batch_and_keeps_every_mail(site, serve, at, step, reply):
    app, mailbox = site(), serve()
    mailbox.refuse = lambda now, address: reply if now == step and len(mailbox.received) >= 2 else None
    queue(app, *range(6))
    assert (deliver(app), deliver(app), mailbox.tried) == (2, 0, 3)
    with app.app_context():
        stop = outbox.current_stop()
        assert (stop.waiting, stop.reason, outbox.count_given_up()) == (4, f"The mail server answered: {reply}", 0)
    mailbox.refuse = lambda step, address: None
    at("2026-09-25T20:01")
    assert (deliver(app), sorted(mailbox.names)) == (4, list("012345"))
    with app.app_context():
        assert outbox.current_stop() is None


@pytest.mark.parametrize(
    ("step", "reply", "given_up"),
    [
        ("RCPT", "550 5.1.1 <ann@example.org>: Recipient address rejected: User unknown in relay table", True),
        ("RCPT", "550 Unrouteable address <sender@example.org>", True),
        ("RCPT", "552 5.2.2 Over the storage limit", True),
        ("RCPT", "450 4.2.0 <ann@example.org>: Recipient address rejected: Greylisted", False),
        ("DATA", "552 5.3.4 Message too big", True),
        ("DATA", "550 5.1.1 No such user", True),
    ],
)
def test_a_refusal_of_one_mail_stops_no_other(site, serve, step, reply, given_up):
    app, mailbox = site(), serve()
    mailbox.refuse = lambda now, address: reply if (now, address) == (step, "ann@example.org") else None
    queue(app, "ann", "zoe")
    assert (deliver(app), mailbox.names) == (1, ["zoe"])
    (mail,) = mails_to(app, "ann")
    assert (mail.last_error, mail.next_attempt_at is None, mail.held) == (reply, given_up, False)


def test_a_stop_gives_up_nothing_however_long_it_lasts_and_mail_keeps_its_order(site, serve, at, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_ATTEMPTS", 2)
    app = site()
    queue(app, "ann", "bob")
    for day in range(26, 30):
        at(f"2026-09-{day}T20:00")
        assert deliver(app) == 0
    mailbox = serve()
    queue(app, "zoe")
    assert (deliver(app), mailbox.names) == (3, ["ann", "bob", "zoe"])
    assert mailbox.received[0][1]["Date"] == "Fri, 25 Sep 2026 18:00:00 +0000"


def test_mail_whose_refusal_only_seemed_to_concern_the_sender_does_not_block_the_rest(site, serve, at):
    app, mailbox = site(), serve()
    mailbox.refuse = lambda step, address: "550 No" if step == "RCPT" and address[0] in "ab" else None
    queue(app, "ann", "bob", "yves", "zoe")
    for minute in ("00", "01", "03"):
        at(f"2026-09-25T20:{minute}")
        deliver(app)
    assert mailbox.names == ["yves", "zoe"]
    assert [mails_to(app, name)[0].held for name in ("ann", "bob")] == [False, True]


def test_a_sender_that_is_no_address_gives_up_no_mail(site, serve):
    app, mailbox = site(sender="Interclub"), serve()
    queue(app, "zoe")
    assert (deliver(app), mailbox.tried, mails_to(app, "zoe")[0].held) == (0, 0, True)


@pytest.mark.slow
def test_a_stop_is_reported_by_the_command_the_doctor_and_the_outbox_which_can_end_it(site, serve, port, monkeypatch):
    app, mailbox = site(), serve()
    settings, limit = app.config["SETTINGS"], "550 5.4.5 Daily user sending limit exceeded"
    for name in ("database_url", "mail_server", "mail_port"):
        monkeypatch.setenv(f"INTERCLUB_{name.upper()}", str(getattr(settings, name)))
    queue(app, "gone")
    result = invoke("jobs", "run", data=settings.data)
    assert (result.exit_code, "Mails given up: 1." in result.stderr) == (0, True)
    mailbox.refuse = lambda step, address: limit if step == "DATA" else None
    said = f"The mail server answered: {limit}"
    queue(app, "ann", "zoe")
    for _run in range(2):
        result = invoke("jobs", "run", data=settings.data)
        assert result.exit_code == 1
        assert f"2 waiting in the outbox. The next attempt is at 20:01. {said}" in result.stderr
    (found,) = (one for one in diagnosis.check_database(settings) if one.topic == "outbox")
    assert (found.state, limit in found.found) == (diagnosis.DiagnosisState.FAILED, True)
    admin = admin_of(app)
    assert f"{limit} 2 mails are kept" in text_of(admin.page("/outbox/").select_one("#stop"))
    mailbox.refuse = lambda step, address: None
    admin.submit("/outbox/", form="#stop form")
    assert (invoke("jobs", "run", data=settings.data).exit_code, sorted(mailbox.names[-2:])) == (0, ["ann", "zoe"])
    assert admin.page("/outbox/").select_one("#stop") is None


@pytest.mark.parametrize(("server", "left"), [("127.0.0.1", {"sent late", "waiting"}), ("", {"sent late"})])
def test_mail_is_cleared_after_90_days_unless_a_server_may_still_take_it(app, at, server, left):
    change_settings(app, mail_server=server)
    with app.app_context():
        with writing(SYSTEM) as write:
            write.housekeeping()
            sent, late, given_up, _waiting = (
                write.queue("old@example.org", subject, "") for subject in ("sent", "sent late", "given up", "waiting")
            )
            sent.next_attempt_at = late.next_attempt_at = given_up.next_attempt_at = None
            sent.sent_at, late.sent_at = write.now, write.now + outbox.LEASE
        subjects = select(Mail.subject).filter_by(recipient="old@example.org")
        at("2026-12-24T18:59")
        tidy()
        assert len(db.session.scalars(subjects).all()) == 4
        at("2026-12-24T19:00")
        tidy()
        assert set(db.session.scalars(subjects)) == left
