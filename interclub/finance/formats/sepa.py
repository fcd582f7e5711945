"""A SEPA credit transfer file (pain.001), for the federation's bank."""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from stdnum import bic as bics
from stdnum import iban as ibans
from stdnum.be import iban as belgian_ibans

from interclub.core.language import _, wording
from interclub.errors import UserError
from interclub.finance.formats.banking import MAX_PAYEE_LENGTH
from interclub.rules.common.text import transliterate
from interclub.rules.league.ledger import Payee

SCHEMA = "pain.001.001.09"
MAX_MESSAGE_LENGTH = 140


class CreditTransfer(NamedTuple):
    holder: str
    iban: str
    cents: int
    message: str
    #: It travels with the money, and comes back with a transfer that fails.
    reference: str


def bic_of(iban: str) -> str:
    """Empty unless the account is with a Belgian bank that the library knows."""
    return (belgian_ibans.to_bic(iban) or "") if iban.startswith("BE") else ""


def sepa_text(text: str) -> str:
    """In the characters that every bank takes."""
    return " ".join(re.sub(r"[^A-Za-z0-9?:().,'+-]", " ", transliterate(text).replace("&", "+")).split())


def transfer_file(debtor: Payee, bic: str, day: date, transfers: Iterable[CreditTransfer]) -> str:
    """One batch, checked against the standard's schema."""
    from sepaxml import SepaTransfer
    from sepaxml.validation import ValidationError

    if wording.current().currency != "EUR":
        raise UserError(
            _("A SEPA file cannot pay {currency}. Make these transfers at your bank, and enter them as refunds.")
        )
    if not ibans.is_valid(debtor.iban, check_country=False):
        raise UserError(_("A SEPA file is paid from an IBAN. Give one in the bank details."))
    if not bics.is_valid(bic):
        raise UserError(_("Give the BIC of the {organiser}'s bank."))
    account = {"name": sepa_text(debtor.name)[:MAX_PAYEE_LENGTH], "IBAN": ibans.compact(debtor.iban)}
    file = SepaTransfer(account | {"BIC": bics.compact(bic), "batch": True, "currency": "EUR"}, SCHEMA, clean=False)
    for one in transfers:
        payment = {
            "name": sepa_text(one.holder)[:MAX_PAYEE_LENGTH],
            "IBAN": ibans.compact(one.iban),
            "amount": one.cents,
            "description": sepa_text(one.message)[:MAX_MESSAGE_LENGTH],
            "endtoend_id": one.reference,
            "execution_date": day,
        }
        file.add_payment(payment)
    try:
        return str(file.export(validate=True).decode())
    except ValidationError as error:
        raise UserError(_("A bank would refuse this file. Check the account holders' names and the BIC.")) from error
