"""Registrations and fees in words."""

from interclub.core.language import _
from interclub.events.registration.models import RegistrationState
from interclub.rules.events.registration import Reduction


def state_name(state: RegistrationState) -> str:
    return {
        RegistrationState.UNCONFIRMED: _("not confirmed yet"),
        RegistrationState.TO_APPROVE: _("awaits approval"),
        RegistrationState.WAITING: _("on the waiting list"),
        RegistrationState.PLACED: _("has a place"),
        RegistrationState.WITHDRAWN: _("has withdrawn"),
        RegistrationState.REFUSED: _("refused"),
        RegistrationState.UNUSED: _("got no place"),
    }[state]


def reduction_name(reduction: Reduction) -> str:
    values = {"name": reduction.name, "under": reduction.under, "age": reduction.from_age}
    if reduction.under and reduction.from_age:
        return _("%(name)s (aged %(age)d or more, and under %(under)d, on 1 January)", **values)
    if reduction.under:
        return _("%(name)s (under %(under)d on 1 January)", **values)
    return _("%(name)s (aged %(age)d or more on 1 January)", **values) if reduction.from_age else reduction.name
