"""The causes of a ban, and the names of what a suspension can be limited to."""

from interclub.core.language import lazy_gettext
from interclub.events.notice_labels import CHAMPIONSHIPS
from interclub.rules.common.bars import CUP, EVERYWHERE, LEAGUE, OFFICE, SELECTIONS, BanCause, championship_scope

CAUSES = {BanCause.DEBT: lazy_gettext("Overdue debt"), BanCause.NOTICE: lazy_gettext("A regional body's notice")}
SCOPES = {
    EVERYWHERE: lazy_gettext("Every competition"),
    LEAGUE: lazy_gettext("The league only"),
    CUP: lazy_gettext("The cup only"),
    SELECTIONS: lazy_gettext("Selections only"),
    OFFICE: lazy_gettext("Holding an office, such as arbiter"),
    **{championship_scope(kind): name for kind, name in CHAMPIONSHIPS.items()},
}
