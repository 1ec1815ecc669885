"""The list of alerts, and the one action that goes with each."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from textwrap import wrap

from dealer_assist.table.api import commands
from dealer_assist.table.api.view import Alert, View
from dealer_assist.table.views.alerts import FOR_THE_FLOOR
from ui.console.keypad_map import MENU
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels import corrections, equipment
from ui.console.panels.approval import ask_floor, withdraw_question
from ui.console.panels.corrections import open_corrections, quick_draft
from ui.console.panels.entry import PagedChoice
from ui.console.shift import cards, clock, staff, tray
from ui.console.shift.menu import resume_key
from ui.situation import AT_THE_SEAT, has_no_floor, pressing_alert, unread_card
from ui.widgets.keypad import BACK
from ui.wording import card_name, counted

_ON_A_KEY = 56
"""The characters that two legible lines of a key hold."""

_ONE_TOUCH: dict[str, tuple[str, commands.Command]] = {
    "load_shoe": ("They were swapped", commands.LoadShoe()),
    "new_session": ("New session", commands.NewSession()),
    "call_floor": ("Floor is here", commands.CallFloor(on=False)),
}
_EQUIPMENT: dict[str, tuple[str, Callable[[PanelStack], None]]] = {
    "cover_card": ("Cover card is out", equipment.cover_card),
    "clear_batch": ("Clear batch", equipment.clear_batch),
    "hand_shuffle": ("Shuffle by hand", equipment.hand_shuffle),
    "rule_on_cards": ("Rule on the cards", equipment.rule_on_cards),
    "replace_card": ("Replace card", equipment.replace_card),
}
_OF_THE_SHIFT: dict[str, Callable[[PanelStack], Key]] = {
    "register_cards": cards.register_key,
    "finish_check": cards.finish_key,
    "count_tray": lambda stack: tray.count_key(stack, "count_tray"),
    "sign_in": staff.sign_in_key,
    "change_pin": staff.lost_pins_key,
    "set_clock": clock.which_time_key,
    "resume": resume_key,
}
_GUIDES: dict[str, tuple[str, corrections.Guide]] = {
    "insert_card": ("Key the missed card", corrections.missed_card),
    "remove_card": ("It was no card", corrections.no_card),
    "change_card": ("Key the right card", corrections.misread_card),
    "discard_card": ("Burn a card", corrections.exposed_card),
    "correct_burns": ("Mark the burns", corrections.wrong_burns),
    "correct_decision": ("Correct a decision", corrections.wrong_decision),
    "void_round": ("Void round", corrections.malfunction),
}


def open_alert_list(stack: PanelStack) -> None:
    listed: dict[Hashable, Alert] = {}

    def keys() -> list[Key]:
        """Each keeps its place while the list is open, so a new one goes last and one that ends is greyed."""
        now = {_identity(alert): alert for alert in stack.view.alerts}
        listed.update(now)
        return [
            Key(
                _opening_of(alert.text),
                partial(stack.open, _WholeAlert(stack, alert)),
                refusal=None if identity in now else "That alert has ended.",
            )
            for identity, alert in listed.items()
        ]

    stack.open(
        PagedChoice(stack, "Alerts, the most pressing first. Touch one to read it and act on it.", keys)
    )


def _identity(alert: Alert) -> Hashable:
    """A mispay's text changes with each chip that is added."""
    return alert.code, alert.seat or alert.text


def _opening_of(text: str) -> str:
    """Whole words only. textwrap.shorten would also cut 20 000 000 at its no-break spaces."""
    return "".join(wrap(text, _ON_A_KEY, max_lines=1, placeholder="…"))


class _WholeAlert(Panel):
    def __init__(self, stack: PanelStack, alert: Alert) -> None:
        super().__init__(stack)
        self._alert = alert

    def page(self) -> Page:
        key = alert_key(self.stack, self._alert)
        return Page(self._alert.text, main=key and replace(key, press=partial(self._act, key)))

    def follow(self, before: View) -> None:
        if self._alert not in self.stack.view.alerts:
            self.stack.close(self)

    def _act(self, key: Key) -> None:
        # Closed first, or the alert's end would also close the task that dealt with it.
        self.stack.close(self)
        key.press()


def strip_alert(stack: PanelStack) -> Alert | None:
    """A task keeps the strip for its own question. The wager pad gives it up to the dealer's alerts."""
    alert = pressing_alert(stack.view)
    on_the_pad = (
        stack.panels[-1].outlasts_alerts and alert and alert.code not in (*FOR_THE_FLOOR, *AT_THE_SEAT)
    )
    return alert if len(stack.panels) == 1 or on_the_pad else None


def alert_key(stack: PanelStack, alert: Alert) -> Key | None:
    """None where there is nothing to do but wait, or where the keys below already offer it."""
    remedy = alert.remedy or ""
    if proposed := proposal_key(stack, alert):
        return proposed
    if remedy in _OF_THE_SHIFT:
        return replace(_OF_THE_SHIFT[remedy](stack), tone="chosen")
    if remedy == "ask_pit":
        label = "Withdraw" if stack.view.question else "Seen"
        return Key(label, partial(withdraw_question, stack), tone="chosen")
    if remedy == "acknowledge":
        seen = partial(_acknowledgement, alert)
        label = "Seen" if has_no_floor(stack.view) else "Floor has seen it"
        return Key(label, partial(ask_floor, stack, seen), tone="chosen")
    if alert.code == "load_due":
        return replace(equipment.load_key(stack), tone="chosen")
    if remedy == "correct_wager":
        label = "Take the seat off" if alert.cause == "stalled_deal" else "Add the seat"
        return Key(label, partial(open_corrections, stack), tone="chosen")
    if alert.cause in ("burn_put_back", "cards_left_over") and stack.view.held:
        label = f"Burn {counted(stack.view.held, 'held card')}"
        return Key(label, lambda: corrections.burn_held_cards(quick_draft(stack)), tone="chosen")
    if remedy in _GUIDES:
        label, guide = _GUIDES[remedy]
        return Key(label, lambda: guide(quick_draft(stack)), tone="chosen")
    if remedy in _EQUIPMENT:
        return Key(_EQUIPMENT[remedy][0], partial(_EQUIPMENT[remedy][1], stack), tone="chosen")
    if remedy in _ONE_TOUCH:
        return Key(_ONE_TOUCH[remedy][0], partial(stack.finish, _ONE_TOUCH[remedy][1]), tone="chosen")
    if alert.code in ("check_felt", "camera_mismatch"):
        return Key("It differs", partial(open_corrections, stack), tone="chosen")
    return None


def _acknowledgement(alert: Alert, approver: commands.Approver | None) -> commands.Command:
    return commands.Acknowledge.model_validate({"code": alert.code, "text": alert.text, "approver": approver})


def proposal_key(stack: PanelStack, alert: Alert) -> Key | None:
    """The camera's value for an unread card is one touch. Its corrections are previewed like any other."""
    match commands.read_command(alert.proposal) if alert.proposal else None:
        case commands.KeyCard(card=card) as keyed:
            label = card_name(card).capitalize()
            return Key(label, partial(stack.finish, keyed), note="as the camera reads it", tone="chosen")
        case commands.Correction() as fix:
            reason = fix.reason or "The camera saw a difference"
            fixes = [each.model_copy(update={"reason": None, "round": None}) for each in fix.each_fix]
            return Key("See the fix", lambda: quick_draft(stack).add(reason, *fixes), tone="chosen")
    return None


def round_waits_key(stack: PanelStack) -> Key | None:
    """The way straight out of a task, when a round that was dealt meanwhile has stopped for the dealer."""
    if len(stack.panels) == 1 or not stack.dealt_during_task or stack.scene():
        return None
    why = (
        "a card is unread" if unread_card(stack.view) else "a tie" if stack.view.phase == "decision" else None
    )
    return Key("To the round", stack.home, f"{MENU} {BACK}", why, "chosen") if why else None
