"""Amounts, accounts, Belgian structured references and SEPA QR codes, as banks write them."""

import re
from decimal import Decimal

from stdnum import iban as ibans
from stdnum.be import ogm_vcs

from interclub.language import _
from interclub.rules.league.ledger import Statement

#: What a SEPA QR code holds.
LONGEST_PAYEE = 70
LONGEST_TERM = 365

_AMOUNT = re.compile(
    r"""(?P<sign>[+-]?)
    (?: (?P<plain>[0-9]{1,7}) | (?P<grouped>[0-9]{1,3}(?P<mark>[.,'])[0-9]{3}((?P=mark)[0-9]{3})?)(?!(?P=mark)) )
    (?: [.,](?P<cents>[0-9]{1,2}) )?
    (?P<minus>-?)""",
    re.VERBOSE,
)
_REFERENCE = re.compile(r"([+*]{3} ?)?(?<![0-9])([0-9]{3}) ?/? ?([0-9]{4}) ?/? ?([0-9]{5})(?![0-9])")


def signed_cents(cell: str) -> int:
    """With a decimal comma or point. 1.200 may be a thousand or so, or one euro or so, and is refused."""
    found = _AMOUNT.fullmatch(re.sub(r"\s|€|EUR", "", cell.upper()).replace("\N{MINUS SIGN}", "-"))
    if found and not (found["sign"] and found["minus"]) and (found["plain"] or found["cents"]):
        euros = int(re.sub(r"\D", "", found["plain"] or found["grouped"]))
        if euros < 10**7:
            cents = euros * 100 + int((found["cents"] or "").ljust(2, "0"))
            return -cents if "-" in (found["sign"], found["minus"]) else cents
    raise ValueError(_("must be an amount in euros below ten million, such as 1200,00 or -18.75"))


def iban(cell: str) -> str:
    """In groups of four. The library's list of banks ages, so only the form and the check digits count."""
    if not ibans.is_valid(cell, check_country=False):
        raise ValueError(_("must be an IBAN, such as BE68 5390 0754 7034"))
    return str(ibans.format(cell))


def reference_of(number: int) -> str:
    """A statement's ten digits and their two check digits."""
    return f"{number:010}{ogm_vcs.calc_check_digits(f'{number:010}')}"


def structured(number: int) -> str:
    return f"+++{ogm_vcs.format(reference_of(number))}+++"


def number_in(*texts: str) -> int | None:
    """The ten digits of the first structured reference that checks out; one between its marks goes first."""
    found = [(not mark, "".join(groups)) for text in texts for mark, *groups in _REFERENCE.findall(text)]
    valid = (digits for _place, digits in sorted(found, key=lambda one: one[0]) if ogm_vcs.is_valid(digits))
    return next((int(digits[:10]) for digits in valid), None)


def qr_code(statement: Statement) -> str:
    """An image, as a data address, that fills in the transfer in a bank's app. The statement asks for money."""
    from segno.helpers import make_epc_qr

    payee, euros = statement.payee, Decimal(statement.amount).scaleb(-2)
    code = make_epc_qr(payee.name, ibans.compact(payee.iban), euros, reference=reference_of(statement.number))
    return code.png_data_uri(scale=8)
