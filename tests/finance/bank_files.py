"""Invented CODA and camt.053 files. Unless told otherwise, SK Aster pays on 24 September 2026."""

ACCOUNT, OWN, DAY = "BE71096123456769", "BE68539007547034", "240926"


def _amount(cents):
    return f"{int(cents < 0)}{abs(cents) * 10:015}"


def move(cents, text="0", name="SK ASTER", code="00150000", parts=(), value_date=DAY):
    """Its amount, and its records and those of its parts, each with room for its numbers."""
    first = f"21{{}}{'REFERENCE':21}{_amount(cents)}{value_date}{code}{text:54}{DAY}001"
    party = [f"23{{}}{ACCOUNT:34}EUR{name}"] if name else []
    return cents, [[first, *party], *(records for part in parts for records in part[1])]


def coda(moves, number=1, currency="EUR"):
    account = f"{number:03}{OWN:34}{currency}"
    debit, credit = (sum(abs(cents) for cents, _ in moves if sign * cents > 0) for sign in (-1, 1))
    body = [f"12{account}{_amount(0)}{DAY}"]
    for sequence, (_, details) in enumerate(moves, 1):
        body += [one.format(f"{sequence:04}{place:04}") for place, records in enumerate(details) for one in records]
    body.append(f"8{account}{_amount(credit - debit)}{DAY}")
    header, trailer = f"00000{DAY}72505".ljust(127) + "2", f"9{'':15}{len(body):06}{debit * 10:015}{credit * 10:015}"
    return "".join(f"{record:128}\r\n" for record in (header, *body, trailer)).encode("cp1252")


def transfer(message="", reference="", amount="", party=False):
    name = "<Pty><Nm>SK ASTER</Nm></Pty>" if party else "<Nm>SK ASTER</Nm>"
    text = f"<Strd><CdtrRefInf><Ref>{reference}</Ref></CdtrRefInf></Strd>" if reference else f"<Ustrd>{message}</Ustrd>"
    return (
        f"<TxDtls>{amount}<RltdPties><Dbtr>{name}</Dbtr><DbtrAcct><Id><IBAN>{ACCOUNT}</IBAN></Id></DbtrAcct>"
        f"</RltdPties><RmtInf>{text}</RmtInf></TxDtls>"
    )


def entry(euros, transfers="", direction="CRDT", day="2026-09-24", status="BOOK", more=""):
    return (
        f'<Ntry><Amt Ccy="EUR">{euros}</Amt><CdtDbtInd>{direction}</CdtDbtInd><Sts>{status}</Sts>'
        f"<BookgDt><Dt>{day}</Dt></BookgDt><NtryDtls>{transfers}</NtryDtls>{more}</Ntry>"
    )


def camt(*statements, version="02"):
    account = f"<Acct><Id><IBAN>{OWN}</IBAN></Id></Acct>"
    body = "".join(f"<Stmt><Id>{number}</Id>{account}{entries}</Stmt>" for number, entries in enumerate(statements))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.{version}">'
        f"<BkToCstmrStmt>{body}</BkToCstmrStmt></Document>"
    ).encode()
