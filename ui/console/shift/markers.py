"""Markers. Players can read the console, so amounts are only on these pages, and no player is named.

They take only the keys and the strip, so that every call stays in sight.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from dealer_assist.game.money import Money
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import MarkerView, Report, View
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.approval import ask_floor, needs_floor, with_reason
from ui.console.panels.entry import AmountEntry, PagedChoice, WhichSeat, numbered
from ui.console.shift.sheet_panels import Receipt
from ui.situation import open_round
from ui.wording import seats_name

_Unsigned = TypeVar("_Unsigned", bound=commands.Command)

_VOID_REASONS = ("Wrong amount", "Wrong seat", "Keyed twice", "Player declined")


def markers_key(stack: PanelStack) -> Key:
    unpaid = len(stack.view.markers)
    note = f"{unpaid} unpaid" if unpaid else "chips on credit"
    return Key("Markers", lambda: stack.open(_Unpaid(stack)), note=note)


class _Unpaid(PagedChoice):
    gives_way_to_play = True

    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack, "", lambda: [self._key(marker) for marker in stack.view.markers])
        self.new_players: set[int] = set()
        """The seats whose player has come or gone since a new marker was begun."""

    def follow(self, before: View) -> None:
        self.new_players |= {seat for seat, _ in _rated(before).items() ^ _rated(self.stack.view).items()}

    def page(self) -> Page:
        view = self.stack.view
        return replace(
            super().page(),
            prompt="Unpaid markers. Choose one to repay, pass or void."
            if view.markers
            else "No marker is unpaid.",
            main=Key(
                "New marker",
                partial(_issue, self.stack, self.new_players),
                refusal=view.refusals.get("marker"),
            ),
        )

    def _key(self, marker: MarkerView) -> Key:
        stack = self.stack
        where = seats_name(marker.seats) if marker.seats else stack.notation.day(marker.day)
        return Key(
            f"Marker {marker.number}",
            lambda: stack.open(_OneMarker(stack, marker)),
            note=f"{_priced(stack.view, marker, marker.owed)} · {where}",
        )


def _priced(view: View, marker: MarkerView, amount: Money) -> str:
    return view.house.notation.in_currency(marker.currency).priced(amount)


def _rated(view: View) -> dict[int, int | None]:
    return {each.seat: each.sitting for each in view.seats if each.rated}


def _issue(stack: PanelStack, new_players: set[int]) -> None:
    def rated() -> list[int]:
        return sorted(_rated(stack.view))

    def ask_amount(seat: int) -> None:
        if seat not in rated():
            stack.refuse(f"Seat {seat} has no rated player.")
            return
        new_players.clear()
        prompt = f"A marker for seat {seat}: how much?"
        _ask_amount(stack, prompt, lambda amount: commands.Marker(seat=seat, amount=amount), sign, seat)

    def sign(command: commands.Marker) -> None:
        what = f"A marker of {stack.notation.priced(command.amount)} for seat {command.seat}."
        ask_floor(stack, partial(for_the_same_player, command), what=what, hear=issued)

    def for_the_same_player(
        command: commands.Marker, approver: commands.Approver | None
    ) -> commands.Command | None:
        if command.seat not in new_players:
            return _to_sign(command)(approver)
        stack.home()
        stack.refuse(f"Seat {command.seat}’s player has changed, so no marker is issued.")
        return None

    def issued(report: Report) -> None:
        assert report.view
        number = report.view.markers[-1].number
        said = f"Marker {number} is recorded. Write its number on the slip, for the player to sign."
        stack.done(said)
        if not open_round(stack.view):
            stack.open(Receipt(stack, said))

    stack.open(WhichSeat(stack, "A marker: which rated seat?", ask_amount, rated))


class _OneMarker(Panel):
    gives_way_to_play = True

    def __init__(self, stack: PanelStack, marker: MarkerView) -> None:
        super().__init__(stack)
        self._marker = marker

    def page(self) -> Page:
        view, marker = self.stack.view, self._marker
        owed, whole = (_priced(view, marker, amount) for amount in (marker.owed, marker.amount))
        no_repayment = view.refusals.get("repay_marker")
        if marker.currency != view.house.currency:
            no_repayment = f"It is in {marker.currency}, so it can only be passed to the cage."
        no_void = "Only a recent marker, since the opener and with nothing repaid, can be voided."
        keys = [
            Key("Repay in full", self._repay_in_full, note=owed, refusal=no_repayment),
            Key("Repay in part", self._repay_in_part, note="chips into the tray", refusal=no_repayment),
            Key("Pass to the cage", self._pass, note="no chips move"),
            Key(
                "Void",
                self._void,
                note="it keeps its number",
                refusal=view.refusals.get("void_slip") if marker.may_void else no_void,
            ),
        ]
        title = f"Marker {marker.number} ({view.house.notation.day(marker.day)})"
        prompt = f"{title}: {owed} is owed{'' if owed == whole else f' of {whole}'}."
        return Page(prompt, numbered(keys), seat=min(marker.seats, default=None))

    def follow(self, before: View) -> None:
        named = self._marker.number, self._marker.issued_at
        if now := next((m for m in self.stack.view.markers if (m.number, m.issued_at) == named), None):
            self._marker = now
        elif not self.stack.unanswered:
            self.stack.close(self)
            self.stack.say(f"Nothing is owed on marker {self._marker.number}.")

    def _repayment(self, amount: Money) -> commands.RepayMarker:
        return commands.RepayMarker(
            number=self._marker.number, issued_at=self._marker.issued_at, amount=amount
        )

    def _repay_in_full(self) -> None:
        self._sign_repayment(self._repayment(self._marker.owed))

    def _repay_in_part(self) -> None:
        owed = _priced(self.stack.view, self._marker, self._marker.owed)
        prompt = f"{owed} is owed. How much is repaid?"
        _ask_amount(self.stack, prompt, self._repayment, self._sign_repayment)

    def _sign_repayment(self, command: commands.RepayMarker) -> None:
        stack, marker = self.stack, self._marker
        what = f"{_priced(stack.view, marker, command.amount)} is repaid on marker {marker.number}."
        said = f"Marker {marker.number} is repaid in {'full' if command.amount == marker.owed else 'part'}."
        ask_floor(stack, _to_sign(command), partial(stack.done, said), what=what)

    def _pass(self) -> None:
        stack, marker = self.stack, self._marker
        command = partial(commands.PassMarker, number=marker.number, issued_at=marker.issued_at)
        what = f"The cage collects {_priced(stack.view, marker, marker.owed)} on marker {marker.number}."
        ask_floor(stack, command, partial(stack.done, f"Marker {marker.number} is with the cage."), what=what)

    def _void(self) -> None:
        number = self._marker.number
        command = partial(commands.VoidSlip, slip="marker", number=number)
        with_reason(self.stack, command, _VOID_REASONS, f"Marker {number} is void.", f"Void marker {number}.")


def _to_sign(command: commands.Command) -> Callable[..., commands.Command]:
    return lambda approver: command.model_copy(update={"approver": approver})


def _ask_amount(
    stack: PanelStack,
    prompt: str,
    command_for: Callable[[Money], _Unsigned],
    sign: Callable[[_Unsigned], None],
    seat: int | None = None,
) -> None:
    """The table tries the command unsigned, so that a wrong amount is refused before the floor keys a PIN."""
    opened_from = stack.panels[-1]

    def ask() -> None:
        stack.open(AmountEntry(stack, prompt, try_unsigned, seat))

    def try_unsigned(amount: Money) -> None:
        command = command_for(amount)
        stack.send(command, refused=partial(refused, command))

    def refused(command: _Unsigned, report: Report) -> None:
        if stack.panels[-1] is not opened_from:
            return
        if needs_floor(report):
            sign(command)
        else:
            ask()
            stack.refuse(report.refusal)

    ask()
