"""The treasurer's forms."""

from secrets import token_hex

from flask_wtf.file import FileField, FileRequired
from wtforms import BooleanField, DateField, HiddenField, IntegerField, SelectChoice, SelectField, StringField
from wtforms.validators import DataRequired, InputRequired, Length

from interclub.core.language import _, lazy_gettext
from interclub.core.web.forms import Form
from interclub.errors import UserError
from interclub.finance.formats import banking
from interclub.finance.labels import kind_name
from interclub.rules.league.ledger import BY_HAND, EntryKind

SEEN_BY_CLUB = lazy_gettext("The club sees it, and you cannot change it afterwards.")


class AmountForm(Form):
    #: Tells a second tap on the button from a second, equal payment.
    token = HiddenField(default=lambda: token_hex(16))
    amount = StringField(lazy_gettext("Amount in {currency}"), [DataRequired()], render_kw={"inputmode": "decimal"})

    @property
    def cents(self) -> int:
        try:
            return banking.signed_cents(self.amount.data or "")
        except ValueError as error:
            raise UserError(_("Write the amount in {currency}, such as 1200 or 18,75.")) from error


class PaymentForm(AmountForm):
    paid_on = DateField(lazy_gettext("Paid on"), [InputRequired()])
    reason = StringField(lazy_gettext("Note"), description=SEEN_BY_CLUB)


class ReceiptForm(AmountForm):
    way = SelectField(
        lazy_gettext("What"),
        choices=lambda: [
            SelectChoice("transfer", _("Bank transfer")),
            SelectChoice("on-site", _("Paid on site")),
            SelectChoice("refund", _("Refund")),
        ],
    )
    paid_on = DateField(lazy_gettext("Paid on"), [InputRequired()])


class LedgerEntryForm(AmountForm):
    kind = SelectField(
        lazy_gettext("What"),
        choices=lambda: [SelectChoice(k.value, kind_name(k)) for k in EntryKind if k in BY_HAND - {EntryKind.PAYMENT}],
    )
    reason = StringField(lazy_gettext("Reason"), [DataRequired()], description=SEEN_BY_CLUB)


class CancelForm(Form):
    reason = StringField(lazy_gettext("Reason"), [DataRequired()], description=SEEN_BY_CLUB)


class PayeeForm(Form):
    name = StringField(lazy_gettext("Account holder"), [DataRequired()])
    iban = StringField(lazy_gettext("IBAN"), [DataRequired()])
    term = IntegerField(lazy_gettext("Days to pay"), [InputRequired()], default=30)


class ClubAccountForm(Form):
    holder = StringField(lazy_gettext("Account holder"))
    iban = StringField(lazy_gettext("IBAN"), description=lazy_gettext("Leave it empty to remove the account."))


class PayoutForm(Form):
    day = DateField(lazy_gettext("Day of payment"), [InputRequired()])
    bic = StringField(lazy_gettext("BIC of the {organiser}'s bank"), [DataRequired()])
    message = StringField(
        lazy_gettext("Message"),
        [DataRequired(), Length(max=100)],
        description=lazy_gettext("The club's number is added."),
    )


class WithdrawalForm(CancelForm):
    unpaid = BooleanField(lazy_gettext("The bank has not paid this file, and will not pay it"), [InputRequired()])


class BankFileForm(Form):
    file = FileField(
        lazy_gettext("The bank's file"),
        [FileRequired()],
        description=lazy_gettext("CODA, camt.053, CSV or Excel, up to 5 MB. It may overlap with earlier files."),
    )
