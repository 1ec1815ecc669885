"""What a restore puts on the record."""

from datetime import date

from dealer_assist.game.money import Money
from dealer_assist.table.model.event import Event, event


@event("journal_restored")
class JournalRestored(Event):
    """A restored record goes on under a new id, since its parent may have gone on differently."""

    journal: str
    parent: str
    parent_seq: int
    parent_hash: str


@event("hidden_cards_lost")
class HiddenCardsLost(Event):
    """These draws came back from the pit, which gives a table their seals and never their values."""

    first_draw: int
    last_draw: int


@event("cash_brought_in")
class CashBroughtIn(Event):
    """What each rated player has bought in for that day in the table's other journals."""

    day: date
    cash: dict[str, Money]


@event("numbers_skipped")
class NumbersSkipped(Event):
    """Another journal of this table has used numbers up to these."""

    last_round: int
    last_fill: int
    last_credit: int
    last_marker: int = 0
