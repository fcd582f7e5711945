"""Amounts, accounts, payment references and SEPA QR codes, as banks write them."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from stdnum import iban as ibans
from stdnum.be import ogm_vcs
from stdnum.iso7064 import mod_97_10

from interclub.core.language import _, figures
from interclub.core.language.currencies import without_currency
from interclub.rules.league.ledger import Payee, Statement, payment_reference
from interclub.rules.league.rulebook import Part, Rulebook

#: What a SEPA QR code holds.
MAX_PAYEE_LENGTH = 70
MIN_ACCOUNT_DIGITS = 6
MAX_TERM_DAYS = 365
#: In cents, a larger amount would not fit its column.
MAX_EUROS = 10**7

_AMOUNT = re.compile(
    r"""(?P<sign>[+-]?)
    (?: (?P<plain>[0-9]{0,15}) | (?P<grouped>[0-9]{1,3}(?P<mark>[.,'])[0-9]{3}((?P=mark)[0-9]{3})?)(?!(?P=mark)) )
    (?: [.,](?P<cents>[0-9]{1,2}) )?
    (?P<minus>-?)""",
    re.VERBOSE,
)
_REFERENCE = re.compile(r"([+*]{3} ?)?(?<![0-9])([0-9]{3}) ?/? ?([0-9]{4}) ?/? ?([0-9]{5})(?![0-9])")
_PLAIN_REFERENCE = re.compile(r"RF((?:[ -]?[0-9]){12})(?![0-9])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Movement:
    """Money that a bank booked on an account, whatever the file's format."""

    day: date
    #: In cents; negative if it went out.
    amount: int
    currency: str
    #: The other party.
    name: str = ""
    account: str = ""
    structured: str = ""
    message: str = ""
    #: The bank's own words, which may quote the message.
    details: tuple[str, ...] = ()
    #: Whether it undoes an earlier movement.
    reversal: bool = False

    @property
    def in_words(self) -> dict[str, str]:
        """Its amount and day, for a note."""
        return {"amount": figures.euros(self.amount), "day": figures.day(self.day)}


def cents_of(amount: Decimal) -> int:
    if amount != round(amount, 2):
        raise ValueError(f"{amount} is not in whole cents.")
    return int(amount * 100)


def signed_cents(cell: str) -> int:
    """With a decimal comma or point. 1.200 may be a thousand or so, or one euro or so, and is refused."""
    found = _AMOUNT.fullmatch(re.sub(r"[−–]", "-", re.sub(r"\s", "", without_currency(cell))))
    if found and not (found["sign"] and found["minus"]) and (found["plain"] or found["cents"]):
        euros = int(re.sub(r"\D", "", found["plain"] or found["grouped"] or "0"))
        if euros < MAX_EUROS:
            cents = euros * 100 + int((found["cents"] or "").ljust(2, "0"))
            return -cents if "-" in (found["sign"], found["minus"]) else cents
    raise ValueError(_("must be an amount below ten million, such as 1200,00 or -18.75"))


def iban(cell: str) -> str:
    """In groups of four. The library's list of banks ages, so only the form and the check digits count."""
    if not ibans.is_valid(cell, check_country=False):
        raise ValueError(_("must be an IBAN, with the right check digits"))
    return str(ibans.format(cell))


def is_iban(account: str) -> bool:
    return bool(ibans.is_valid(account, check_country=False))


def any_account(cell: str) -> str:
    """An IBAN, or an account as it is written in a country that has no use for one."""
    if re.match(r"\s*[A-Za-z]{2} ?[0-9]{2}", cell):
        return iban(cell)
    if len(re.findall("[0-9]", cell)) < MIN_ACCOUNT_DIGITS or len(cell) > MAX_PAYEE_LENGTH or not cell.isprintable():
        raise ValueError(_("must be an IBAN, or a bank's code and an account number"))
    return " ".join(cell.split())


def masked(account: str) -> str:
    """Enough of an IBAN to tell it from another, for a mail or a log."""
    return f"{account[:4]} … {ibans.compact(account)[-4:]}" if account else ""


def reference_of(number: int) -> str:
    """A statement's ten digits and their two check digits."""
    digits = f"{payment_reference(number):010}"
    return f"{digits}{ogm_vcs.calc_check_digits(digits)}"


def structured(number: int) -> str:
    return f"+++{ogm_vcs.format(reference_of(number))}+++"


def plain(number: int) -> str:
    """For any country: the ten digits as ISO 11649 writes a reference, which any bank takes as text."""
    digits = f"{payment_reference(number):010}"
    return f"RF{mod_97_10.calc_check_digits(f'{digits}RF')}{digits}"


def reference(number: int, rulebook: Rulebook) -> str:
    """What a payment of the statement quotes."""
    return structured(number) if rulebook.has(Part.BELGIUM) else plain(number)


def plain_number_in(*texts: str) -> int | None:
    found = (re.sub(r"\D", "", digits) for text in texts for digits in _PLAIN_REFERENCE.findall(text))
    return next((int(digits[2:]) for digits in found if plain(int(digits[2:])) == f"RF{digits}"), None)


def number_in(*texts: str) -> int | None:
    """The ten digits of the first reference that checks out; a plain one, or one between its marks, goes first."""
    if number := plain_number_in(*texts):
        return number
    found = [(not mark, "".join(groups)) for text in texts for mark, *groups in _REFERENCE.findall(text)]
    valid = (digits for _place, digits in sorted(found, key=lambda one: one[0]) if ogm_vcs.is_valid(digits))
    return next((int(digits[:10]) for digits in valid), None)


def qr_code(statement: Statement, rulebook: Rulebook) -> str:
    """The statement asks for money."""
    return transfer_code(statement.payee, statement.amount, statement.number, belgian=rulebook.has(Part.BELGIUM))


def transfer_code(payee: Payee, cents: int, number: int, *, belgian: bool) -> str:
    """An image, as a data address, that fills in the transfer in a bank's app."""
    from segno.helpers import make_epc_qr

    # An erasure can make the name longer than the code allows.
    name = payee.name[:MAX_PAYEE_LENGTH]
    quoted = reference_of(number) if belgian else plain(number)
    code = make_epc_qr(name, ibans.compact(payee.iban), Decimal(cents).scaleb(-2), reference=quoted)
    return code.png_data_uri(scale=8)
