"""The groups of accounts that routes are open to."""

from tests.support.league import ACCOUNTS

PUBLIC = None
#: Birch is the opponent in the match of the addresses; Cedar has nothing to do with it.
LOGGED_IN = {name for name in ACCOUNTS if not name.startswith("dune") and name != "cedar-club"}
ANYONE = {PUBLIC, *LOGGED_IN}
RTN, ADMIN = {"rtn"}, {"admin"}
ANY_MANAGER = {"aster-club", "birch-club", "rtn"}
ANY_CAPTAIN = ANY_MANAGER | {"aster-captain", "birch-captain", "cedar-captain"}
OWN_MANAGER = {"aster-club", "rtn"}
OWN_CAPTAIN = OWN_MANAGER | {"aster-captain"}
TREASURER = {"treasurer"}
#: The event of the addresses is Aster's.
ANY_ORGANISER = ANY_MANAGER | {"organiser"}
OWN_ORGANISER = OWN_MANAGER | {"organiser"}
