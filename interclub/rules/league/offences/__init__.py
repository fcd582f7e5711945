"""Every offence by its code. A code without a class stops the import, and an unknown one is a `KeyError`."""

from interclub.rules.league.codes import Code
from interclub.rules.league.offences.base import OFFENCES as OFFENCES
from interclub.rules.league.offences.lineups import LINEUP_OFFENCES as LINEUP_OFFENCES
from interclub.rules.league.offences.lists import ENTRY_OFFENCES as ENTRY_OFFENCES
from interclub.rules.league.offences.matchday import LATE_STEPS as LATE_STEPS

if _missing := sorted(set(Code) - OFFENCES.keys()):
    raise NotImplementedError(f"No offence is registered for {', '.join(_missing)}")

LATE = frozenset(offence.code for offence in LATE_STEPS)
ROUTINE = frozenset(code for code in Code if OFFENCES[code].routine)
EXCUSABLE = frozenset(code for code in Code if OFFENCES[code].excusable)
EXCLUDING = frozenset(code for code in Code if OFFENCES[code].excludes)
DISPENSABLE = frozenset(code for code in Code if OFFENCES[code].dispensable)
