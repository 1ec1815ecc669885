"""Approval: a reason, then a badge and its PIN at the table, or a question to the pit."""

from collections.abc import Callable, Sequence
from functools import partial

from pydantic import SecretStr

from dealer_assist.game.money import ZERO
from dealer_assist.table.api.commands import Approver, AskPit, Command, DealerSigned, Decide, SetWager
from dealer_assist.table.api.fields import LONGEST_PIN, LONGEST_REASON, PIN_LENGTH, SHORTEST_PIN
from dealer_assist.table.api.view import Report, View
from dealer_assist.table.handlers.approval import NEEDS_FLOOR
from dealer_assist.table.handlers.pins import WRONG_DEALERS_PIN, why_refused_as_pin
from dealer_assist.table.handlers.supervision import ASKABLE
from ui.console import keypad_map
from ui.console.page import Action, Key, Page
from ui.console.panel_stack import Answer, Panel, PanelStack
from ui.console.panels.amounts import seat_of
from ui.console.panels.code_entry import CodeEntry
from ui.console.panels.entry import DIGITS, Choice, EntryPanel, TextEntry
from ui.situation import has_alert, has_no_floor, pressing_alert
from ui.wording import stakes

Unsigned = Callable[..., Command | None]
"""Makes the command, given `approver=`. None if it no longer stands."""


class _Secret(EntryPanel):
    def __init__(self, stack: PanelStack, prompt: str) -> None:
        super().__init__(stack, prompt, LONGEST_PIN)

    def type(self, character: str) -> None:
        if character in DIGITS:
            super().type(character)

    def _page(self, main: Key) -> Page:
        return Page(
            self.prompt,
            *self._digit_rows(),
            main=main,
            corner=[self._back_key()],
            entry="•" * len(self.text),
            on_text=self.type,
        )

    def _take(self) -> SecretStr:
        pin, self.text = SecretStr(self.text), ""
        return pin


class PinEntry(_Secret):
    """Sends the command once the PIN is in. A wrong PIN leaves its owner here, to try again."""

    label, shortest = "Approve", 1

    def __init__(
        self, stack: PanelStack, who: str, command: Callable[[SecretStr], Command | None], done: Answer
    ) -> None:
        super().__init__(stack, f"{who}: key your PIN.")
        self._command, self._done = command, done
        self._checking = False

    def page(self) -> Page:
        refusal = "Key the PIN first." if len(self.text) < self.shortest else None
        return self._page(
            Key(self.label, self._send, refusal="The PIN is being checked." if self._checking else refusal)
        )

    def _send(self) -> None:
        if command := self._command(self._take()):
            self._checking = True
            self.stack.send(command, self._done, self._refused)

    def _refused(self, report: Report) -> None:
        self._checking = False
        self.stack.refuse(report.refusal)


class _DealersPin(PinEntry):
    """The second signature."""

    label = "Sign"

    def _refused(self, report: Report) -> None:
        # The next try would send the floor's wrong PIN again, and so lock that badge.
        if report.refusal != WRONG_DEALERS_PIN:
            self.stack.close(self)
        super()._refused(report)


class AskPin(_Secret):
    """Takes a PIN that goes with a later step."""

    def __init__(
        self, stack: PanelStack, prompt: str, label: str, then: Callable[[SecretStr], object]
    ) -> None:
        super().__init__(stack, prompt)
        self._label, self._then = label, then

    def page(self) -> Page:
        refusal = None if self.text else "Key it first."
        return self._page(Key(self._label, lambda: self._then(self._take()), refusal=refusal))


class NewPin(_Secret):
    """Keyed twice, since it is never shown."""

    def __init__(self, stack: PanelStack, who: str, badge: str, then: Callable[[SecretStr], object]) -> None:
        self._choose = f"{who}: choose a PIN of {PIN_LENGTH}."
        super().__init__(stack, self._choose)
        self._badge, self._then = badge, then
        self._first: SecretStr | None = None

    def page(self) -> Page:
        short = f"A PIN has at least {SHORTEST_PIN} digits." if len(self.text) < SHORTEST_PIN else None
        return self._page(Key("OK", self._accept, refusal=short))

    def _accept(self) -> None:
        first, pin = self._first, self._take()
        # The table would refuse it too, but only after the floor had signed.
        if not (first or self.stack.view.practice) and (why := why_refused_as_pin(pin, self._badge)):
            self.stack.refuse(why)
            return
        self._first, self.prompt = (None, self._choose) if first else (pin, "Key the same PIN again.")
        if first == pin:
            self._then(pin)
        elif first:
            self.stack.refuse("The two PINs differ. Choose one, and key it twice.")


def ask_floor(
    stack: PanelStack,
    command: Unsigned,
    done: Action | None = None,
    *,
    who: str = "Floor",
    what: str = "",
    badge: str = "",
    hear: Answer | None = None,
) -> None:
    """Takes a badge, unless one is given, and its PIN; then the dealer's, if that is needed.

    `what` says what is being signed for. `hear` takes the place of `done` where the table's report is needed.
    """
    then, unsigned = done or stack.home, command(approver=None)
    answer = hear or (lambda _: then())
    if unsigned is None:
        return
    if has_no_floor(stack.view):
        stack.send(unsigned, answer)
        return

    def signed(badge: str, pin: SecretStr) -> Command | None:
        return command(approver=Approver(badge=badge, pin=pin))

    def ask_dealer(badge: str, pin: SecretStr) -> None:
        by_both = partial(command, approver=Approver(badge=badge, pin=pin))
        stack.open(_DealersPin(stack, f"{what} Dealer".strip(), lambda own: by_both(dealer_pin=own), answer))

    def ask_pin(badge: str) -> None:
        if isinstance(unsigned, DealerSigned) and not stack.view.practice:
            stack.open(AskPin(stack, f"{who}: key your PIN.", "Approve", partial(ask_dealer, badge)))
        else:
            stack.open(PinEntry(stack, who, partial(signed, badge), answer))

    entry = CodeEntry(stack, f"{what} {who}: show or key your badge.".strip(), ask_pin)
    if stack.view.has_pit and isinstance(unsigned, ASKABLE):
        entry.instead = Key(
            "Ask the pit", partial(_ask_pit, stack, command, answer), note="if no floor is near"
        )
    stack.open(entry)
    if badge:
        ask_pin(badge)


def finish_or_sign(stack: PanelStack, command: Command) -> None:
    """Ends a task with a command that needs the floor only if it comes late."""
    stack.home()
    stack.send(command, refused=partial(offer_floor, stack, command))


def needs_floor(report: Report) -> bool:
    return bool(report.refusal and report.refusal.endswith(NEEDS_FLOOR))


def offer_floor(stack: PanelStack, command: Command, report: Report) -> None:
    """Leads on to the signature, if that is all that the refusal asks for."""
    if report.refusal and needs_floor(report):
        stack.home()
        stack.open(_Late(stack, command, report.refusal))
    else:
        stack.refuse(report.refusal)


class _Late(Panel):
    def __init__(self, stack: PanelStack, command: Command, why: str) -> None:
        super().__init__(stack)
        self._command, self._why = command, why

    def page(self) -> Page:
        stack, command = self.stack, self._command
        keys = [Key("Cancel", stack.home, "0", "change nothing")]
        if isinstance(command, SetWager) and not seat_of(stack.view, command.seat).wager:
            later = partial(stack.finish, SetWager(seat=command.seat, initial=ZERO, no_amount=True))
            keys.append(Key("No amount yet", later, keypad_map.NO_AMOUNT, "the floor signs for it later"))
        main = Key("Floor approves", partial(ask_floor, stack, self._signed, what=self._what()))
        return Page(
            f"{self._what()} {self._why}".strip(), (), keys, main, seat=getattr(command, "seat", None)
        )

    def follow(self, before: View) -> None:
        # In another part of the round, or in the next, the same command would do something else.
        # While an answer is awaited, it is the signed command itself that has moved the round on.
        if _went_on(before, self.stack.view) and not self.stack.unanswered:
            self.stack.close(self)
            self.stack.say(
                "The deal went on before the floor had signed. Touch Correct if the screen is wrong."
            )

    def _signed(self, approver: Approver | None) -> Command:
        return self._command.model_copy(update={"approver": approver})

    def _what(self) -> str:
        notation = self.stack.notation
        match self._command:
            case SetWager(seat=seat, initial=initial, tie=tie):
                return f"Seat {seat}: {stakes(initial, tie, notation)}."
            case Decide(seat=seat, choice=choice, tie=tie):
                return f"Seat {seat}: {choice}{f' with Tie {notation.spoken(tie)}' if tie else ''}."
        return ""


def ask_reason(
    stack: PanelStack, ready_made: Sequence[str], then: Callable[[str], object], what: str = ""
) -> None:
    def write_one() -> None:
        stack.open(TextEntry(stack, "Key the reason.", then, LONGEST_REASON, layer="abc"))

    keys = [*(Key(reason, partial(then, reason)) for reason in ready_made), Key("Another reason", write_one)]
    stack.open(Choice(stack, f"{what} Choose the reason for the record.".strip(), lambda: keys))


def with_reason(
    stack: PanelStack,
    command: Callable[..., Command],
    reasons: Sequence[str],
    said: str | None = None,
    what: str = "",
) -> None:
    """Asks for a reason and then for the floor. `what` says what is signed for, `said` that it is done."""
    done = partial(stack.done, said)
    ask_reason(
        stack,
        reasons,
        lambda reason: ask_floor(stack, partial(command, reason=reason), done, what=what),
        what,
    )


def _ask_pit(stack: PanelStack, command: Unsigned, done: Answer) -> None:
    replaces = stack.view.question is not None

    def asked(_: Report) -> None:
        stack.home()
        stack.once_pit_approves = done
        if replaces:
            stack.say("The pit has this question in place of your last one. Ask that again afterwards.")

    if unsigned := command(approver=None):
        stack.send(AskPit(command=unsigned.described()), asked)


def withdraw_question(stack: PanelStack) -> None:
    stack.once_pit_approves = None
    stack.finish(AskPit())


def hear_pit(stack: PanelStack, before: View) -> None:
    """Tells the dealer of the pit's answer, and finishes the task that was waiting for it."""
    if not before.question or stack.view.question:
        return
    done, stack.once_pit_approves = stack.once_pit_approves, None
    if has_alert(stack.view, "pit_denied"):
        in_the_strip = pressing_alert(stack.view) if len(stack.panels) == 1 else None
        if not (in_the_strip and in_the_strip.code == "pit_denied"):
            stack.say("The pit did not approve that.")
    elif done and stack.view.pit_approved:
        # The dealer may be half way through another task, whose next keys must not go to the round.
        in_hand, stack.notice = stack.panels[1:], None
        done(Report(view=stack.view))
        stack.panels[1:] = in_hand or stack.panels[1:]
        stack.say(f"The pit approved it. {stack.notice or ''}".strip())
    elif done:
        stack.say("The question to the pit no longer stands.")


def _went_on(before: View, after: View) -> bool:
    """A War Wager that a sensor sees ends the decisions, but they can change until a card is placed."""
    if (before.phase, after.phase) == ("decision", "war") and before.round and after.round:
        return len(after.round.draws) != len(before.round.draws)
    return after.phase != before.phase
