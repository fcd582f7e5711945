"""The forms in which an organiser sets prizes."""

from decimal import Decimal
from typing import Any

from wtforms import HiddenField, RadioField, SelectChoice, SelectMultipleField, StringField

from interclub.core.confirmation import fingerprint
from interclub.core.language import _, lazy_gettext
from interclub.core.web.fields import euros_field
from interclub.core.web.forms import Form, was_sent
from interclub.events.labels import sentence
from interclub.events.prizes.operations import MAX_PRIZE_PLACES, Offer
from interclub.events.prizes.queries import PrizePlan, PrizeTerms

SPARE_PLACES = 5


def _typed(cents: int) -> str:
    return str(Decimal(cents).scaleb(-2)).removesuffix(".00") if cents else ""


class PrizeTermsForm(Form):
    ties = RadioField(
        lazy_gettext("Those with the same score"),
        choices=[
            SelectChoice("shared", lazy_gettext("Share their cash prizes")),
            SelectChoice("tie-break", lazy_gettext("Get their prizes by tie-break")),
        ],
    )
    other_fees = euros_field(lazy_gettext("Entry fees collected, less refunds"))
    subsidy = euros_field(lazy_gettext("Part of the prizes that a subsidy pays"))

    @classmethod
    def of(cls, plan: PrizePlan) -> "PrizeTermsForm":
        terms = plan.terms
        amounts = {"other_fees": _typed(terms.other_fees), "subsidy": _typed(terms.subsidy)}
        form = cls(data={"ties": "shared" if terms.shared else "tie-break", **amounts})
        if plan.registered_fees:
            form.other_fees.label.text = _("Entry fees that registration does not count")
        return form

    def terms(self) -> PrizeTerms:
        return PrizeTerms(self.ties.data == "shared", self.other_fees.value or 0, self.subsidy.value or 0)


class RankingPrizesForm(Form):
    """It has a row of fields for each place."""

    opened = HiddenField()
    also = SelectMultipleField(lazy_gettext("Give the same prizes in"))
    places: range

    @classmethod
    def of(cls, plan: PrizePlan, key: str) -> "RankingPrizesForm":
        prizes = plan.of(key)
        sent = [place for place in range(1, MAX_PRIZE_PLACES + 1) if was_sent(f"cash-{place}")]
        places = range(1, min(max([len(prizes) + SPARE_PLACES, *sent]), MAX_PRIZE_PLACES) + 1)
        fields: dict[str, Any] = {"places": places}
        for place in places:
            fields[f"cash-{place}"] = euros_field(_("Cash"))
            fields[f"goods-{place}"] = StringField(_("Goods"))
            fields[f"value-{place}"] = euros_field(_("Worth"))
        stored = {"opened": fingerprint(plan.stored)}
        for one in prizes:
            texts = {"cash": _typed(one.cash), "goods": one.goods, "value": _typed(one.goods_value)}
            stored |= {f"{name}-{one.place}": text for name, text in texts.items()}
        form: RankingPrizesForm = type("PlacesForm", (cls,), fields)(data=stored)
        others = (one for one in plan.rankings.values() if one.key != key)
        form.also.choices = [SelectChoice(one.key, sentence(one.title, plan.event)) for one in others]
        return form

    def offers(self) -> list[Offer]:
        return [
            (self[f"cash-{one}"].value or 0, self[f"goods-{one}"].data or "", self[f"value-{one}"].value or 0)
            for one in self.places
        ]
