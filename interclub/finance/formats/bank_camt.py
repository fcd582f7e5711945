"""ISO 20022 statements (camt.053), reports (camt.052) and notifications (camt.054), of any version."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from interclub.core.files import cells
from interclub.core.files.problems import ValidationProblem, ValidationProblems
from interclub.core.files.reading import UnreadableError
from interclub.core.language import _, figures
from interclub.finance.formats.banking import Movement, cents_of

#: Each version has a namespace of its own.
ANY = {"": "*"}
STATEMENTS = (".//BkToCstmrStmt/Stmt", ".//BkToCstmrAcctRpt/Rpt", ".//BkToCstmrDbtCdtNtfctn/Ntfctn")
#: Where one payment of a batch has its amount. The last two may be in the payer's currency.
AMOUNTS = ("Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/CntrValAmt/Amt", "AmtDtls/InstdAmt/Amt")
SIGNS = {"CRDT": 1, "DBIT": -1}


def read(text: str, name: str, problems: ValidationProblems) -> list[Movement]:
    """A statement that the file holds twice counts once."""
    try:
        root = Element("file")
        root.append(fromstring(text, forbid_dtd=True))
    except (ParseError, DefusedXmlException) as error:
        raise UnreadableError(_("is no whole camt.053 file: its XML is damaged; download it again")) from error
    statements = _all(root, *STATEMENTS)
    if not statements:
        raise UnreadableError(_("is XML, but no camt.053 statement"))
    unique = {}
    for statement in statements:
        own = _text(statement, "Acct/Id/IBAN", "Acct/Id/Othr/Id")
        try:
            movements = tuple(
                one for entry in _all(statement, "Ntry") for one in _movements(entry, own, name, problems)
            )
        except (ArithmeticError, KeyError, ValueError) as error:
            raise UnreadableError(_("has a camt.053 entry without a valid amount, direction or date")) from error
        unique[own, _text(statement, "Id"), _text(statement, "ElctrncSeqNb"), movements] = movements
    return [one for movements in unique.values() for one in movements]


def _all(element: Element, *paths: str) -> list[Element]:
    return [found for path in paths for found in element.findall(path, ANY)]


def _texts(element: Element, *paths: str) -> list[str]:
    return [text for found in _all(element, *paths) if (text := (found.text or "").strip())]


def _text(element: Element, *paths: str) -> str:
    return next(iter(_texts(element, *paths)), "")


def _movements(entry: Element, own: str, name: str, problems: ValidationProblems) -> Iterator[Movement]:
    direction, amount = _text(entry, "CdtDbtInd"), SIGNS[_text(entry, "CdtDbtInd")] * Decimal(_text(entry, "Amt"))
    if _text(entry, "Sts", "Sts/Cd") not in ("", "BOOK"):
        if amount > 0:
            problems.note(
                ValidationProblem(
                    name, _("%(amount)s is not booked by the bank", amount=figures.euros(cents_of(amount)))
                )
            )
        return
    returned = _text(entry, "BkTxCd/Domn/Fmly/SubFmlyCd") == "RRTN"
    whole = Movement(
        _day(entry),
        cents_of(amount),
        _all(entry, "Amt")[0].get("Ccy", ""),
        details=tuple(_texts(entry, "AddtlNtryInf")),
        reversal=returned or _text(entry, "RvslInd") in ("true", "1"),
    )
    parts = _all(entry, "NtryDtls/TxDtls")
    shares = [_share(part, whole.currency, direction) for part in parts]
    batch = len(parts) > 1 or _text(entry, "NtryDtls/Btch/NbOfTxs") not in ("", "1")
    if parts and not batch:
        yield _detailed(whole, parts[0], own)
    elif all(shares) and sum(shares) == whole.amount:
        # The entry's own text is about all of them, so it may quote another payment's reference.
        for part, share in zip(parts, shares, strict=True):
            yield _detailed(replace(whole, amount=share, details=()), part, own)
    else:
        if batch and whole.amount > 0:
            problems.note(
                ValidationProblem(
                    name, _("%(amount)s on %(day)s is a total whose parts are not given", **whole.in_words)
                )
            )
        yield replace(whole, details=()) if batch else whole


def _day(entry: Element) -> date:
    return cells.day(_text(entry, "BookgDt/*", "ValDt/*")[: len("2026-11-03")])


def _share(part: Element, currency: str, direction: str) -> int:
    """0 if it is not given in the account's currency."""
    amounts = (found.text or "" for found in _all(part, *AMOUNTS) if found.get("Ccy", "") == currency)
    return SIGNS[_text(part, "CdtDbtInd") or direction] * cents_of(Decimal(next(amounts, "0")))


def _detailed(movement: Movement, part: Element, own: str) -> Movement:
    """In a reversal, some banks keep the roles of the first transfer, and some swap them."""
    parties = [
        (
            _text(part, f"RltdPties/{role}/Nm", f"RltdPties/{role}/Pty/Nm", f"RltdPties/Ultmt{role}//Nm"),
            _text(part, f"RltdPties/{role}Acct/Id/IBAN", f"RltdPties/{role}Acct/Id/Othr/Id"),
        )
        for role in ("Dbtr", "Cdtr")
    ]
    reversal = movement.reversal or bool(_all(part, "RtrInf"))
    others = (party for party in parties if any(party) and party[1] != own)
    name, account = next(others, ("", "")) if reversal else parties[movement.amount < 0]
    return replace(
        movement,
        name=name,
        account=account,
        structured=" ".join(_texts(part, "RmtInf/Strd/CdtrRefInf/Ref")),
        message=" ".join(_texts(part, "RmtInf/Ustrd", "RmtInf/Strd/AddtlRmtInf")),
        details=(*_texts(part, "AddtlTxInf"), *movement.details),
        reversal=reversal,
    )
