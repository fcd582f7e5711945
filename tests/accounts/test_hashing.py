"""Logins that come together take Argon2's memory only once."""

import time

from flask_security.utils import hash_password, verify_password
from passlib.context import CryptContext

from tests.support.apps import at_once


def test_passwords_are_hashed_and_checked_one_at_a_time(league, monkeypatch):
    stored, busy, most = hash_password("a long password"), [], []
    assert stored.startswith("$argon2id$")

    def slowly(*_arguments, **_options):
        busy.append(1)
        time.sleep(0.02)
        most.append(len(busy))
        busy.pop()

    for name in ("hash", "verify"):
        monkeypatch.setattr(CryptContext, name, slowly)
    calls = [lambda: hash_password("another"), lambda: verify_password("another", stored)] * 2
    assert (at_once(league, *calls), most) == ([None] * 4, [1] * 4)
