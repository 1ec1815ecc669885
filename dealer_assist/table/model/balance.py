"""The state carried forward, as a ledger carries its balance, so that no start reads the whole journal."""

from dealer_assist.table.model.event import Event, event
from dealer_assist.table.model.state import State


@event("balance_carried")
class BalanceCarried(Event):
    """What all the entries before this one come to. It changes nothing itself.

    This makes the fields of every part of the state a stored shape. A new one needs a default, and any other
    change needs a new version here and a step in `storage/upgrades.py`.
    """

    state: State
