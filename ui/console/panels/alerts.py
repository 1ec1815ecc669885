"""The one action that goes with an alert."""

from collections.abc import Callable
from functools import partial

from dealer_assist.table import commands
from dealer_assist.table.view import Alert
from ui.console.desk import Desk
from ui.console.page import Key
from ui.console.panels import equipment, remedies
from ui.console.panels.correct import open_corrections
from ui.console.panels.steps import Case

_ONE_TOUCH: dict[str, tuple[str, commands.Command]] = {
    "load_shoe": ("They were swapped", commands.LoadShoe()),
    "new_session": ("New session", commands.NewSession()),
    "call_floor": ("Floor is here", commands.CallFloor(on=False)),
}
_EQUIPMENT: dict[str, tuple[str, Callable[[Desk], None]]] = {
    "cover_card": ("Cover card is out", equipment.cover_card),
    "clear_batch": ("Clear batch", equipment.clear_batch),
    "hand_shuffle": ("Shuffle by hand", equipment.hand_shuffle),
    "rule_on_cards": ("Floor’s ruling", equipment.rule_on_cards),
    "replace_card": ("Replace card", equipment.replace_card),
}
_REMEDIES: dict[str, tuple[str, remedies.Remedy]] = {
    "correct_wager": ("Add the seat", remedies.seat_missing),
    "insert_card": ("Key the missed card", remedies.missed_card),
    "remove_card": ("It was no card", remedies.no_card),
    "change_card": ("Key the right card", remedies.misread_card),
    "discard_card": ("Burn a card", remedies.exposed_card),
    "correct_burns": ("Mark the burns", remedies.wrong_burns),
    "correct_decision": ("Correct a decision", remedies.wrong_decision),
    "void_round": ("Void round", remedies.malfunction),
}


def alert_key(desk: Desk, alert: Alert) -> Key | None:
    """None where there is nothing to do but wait, or where the keys below already offer it."""
    remedy = alert.remedy or ""
    if (remedy, alert.cause) == ("correct_wager", "stalled_deal"):
        return Key("Take the seat off", lambda: remedies.empty_seat_on(Case(desk)), tone="chosen")
    if remedy in _REMEDIES:
        label, guide = _REMEDIES[remedy]
        return Key(label, lambda: guide(Case(desk)), tone="chosen")
    if remedy in _EQUIPMENT:
        return Key(_EQUIPMENT[remedy][0], partial(_EQUIPMENT[remedy][1], desk), tone="chosen")
    if remedy in _ONE_TOUCH:
        return Key(_ONE_TOUCH[remedy][0], partial(desk.finish, _ONE_TOUCH[remedy][1]), tone="chosen")
    if alert.code == "check_felt":
        return Key("It differs", partial(open_corrections, desk), tone="chosen")
    return None
