"""Players: their cash and their ratings. Others can read the console, so it keeps no name or number."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dealer_assist.game.money import Money
from dealer_assist.table.api import commands
from ui.console.keypad_map import OTHER_AMOUNT
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.approval import with_reason
from ui.console.panels.code_entry import CodeEntry
from ui.console.panels.entry import AmountEntry, Choice, WhichSeat

_USUAL_CASH = [Money.parse(amount) for amount in (20, 40, 50, 100, 200, 300, 500, 1_000, 2_000)]


def open_players(stack: PanelStack) -> None:
    def keys() -> list[Key]:
        closed = stack.view.refusals.get("rate_player")
        return [
            buy_in_key(stack),
            Key("Void a buy-in", partial(_void_buy_in, stack), note="the seat’s last"),
            Key("Rate a player", partial(_rate, stack), note="one seat or several", refusal=closed),
            Key("Player left", partial(_left, stack), note="ends a rating", refusal=closed),
        ]

    stack.open(Choice(stack, "Players", keys))


def buy_in_key(stack: PanelStack) -> Key:
    def ask_seat() -> None:
        stack.open(WhichSeat(stack, "Buy-in: which seat?", lambda seat: stack.open(_Cash(stack, seat))))

    return Key("Buy-in", ask_seat, refusal=stack.view.refusals.get("buy_in"))


class _Cash(AmountEntry):
    """The usual amounts have no keypad keys, so that a digit is always part of the amount."""

    def __init__(self, stack: PanelStack, seat: int) -> None:
        super().__init__(stack, "", self._take)
        self._buyer = seat

    def page(self) -> Page:
        page = super().page()
        *digits, point = *page.top, *page.bottom
        # At a seat the point begins another amount, so a dealer may well begin with it here too.
        other = Key("Other amount", lambda: None, OTHER_AMOUNT)
        return replace(
            page,
            prompt=f"Seat {self._buyer} buys in for how much?",
            top=[Key(amount.spoken, partial(self._take, amount), tone="amount") for amount in _USUAL_CASH],
            bottom=[*digits, point if self.text else other],
            seat=self._buyer,
            on_felt=self._point,
        )

    def _point(self, seat: int | None, _: int | None) -> None:
        self._buyer = seat or self._buyer

    def _take(self, amount: Money) -> None:
        said = f"Seat {self._buyer} bought in for ${amount.spoken}."
        self.stack.finish(commands.BuyIn(seat=self._buyer, amount=amount), said)


def _void_buy_in(stack: PanelStack) -> None:
    def void(seat: int) -> None:
        if not (amount := stack.view.last_buy_ins.get(seat)):
            stack.refuse(f"Seat {seat} has no buy-in to take back.")
            return
        reasons = ("Wrong amount", "Wrong seat", "Keyed twice")
        cash = f"{seat}’s buy-in of ${amount.spoken}"
        command = partial(commands.VoidBuyIn, seat=seat)
        with_reason(stack, command, reasons, f"Seat {cash} is void.", f"Void seat {cash}.")

    stack.open(WhichSeat(stack, "Whose last buy-in is void?", void))


def _rate(stack: PanelStack) -> None:
    def ask_number(seats: tuple[int, ...]) -> None:
        def rate(player: str) -> None:
            said = f"{_named(seats)}: rated from the next round."
            stack.finish(commands.RatePlayer(seats=seats, player=player), said)

        stack.open(CodeEntry(stack, f"{_named(seats)}: show or key the player’s card.", rate))

    stack.open(_WhichSeats(stack, "Touch each seat that the player has.", "Player’s card", ask_number))


def _left(stack: PanelStack) -> None:
    def leave(seats: tuple[int, ...]) -> None:
        stack.finish(commands.RatePlayer(seats=seats), f"{_named(seats)}: the player has left.")

    stack.open(_WhichSeats(stack, "Touch each seat that a player has left.", "Has left", leave))


def _named(seats: tuple[int, ...]) -> str:
    return f"Seat{'s' if len(seats) > 1 else ''} {', '.join(map(str, seats))}"


class _WhichSeats(Panel):
    def __init__(
        self, stack: PanelStack, prompt: str, main: str, then: Callable[[tuple[int, ...]], object]
    ) -> None:
        super().__init__(stack)
        self._prompt, self._main, self._then = prompt, main, then
        self._seats: set[int] = set()

    def page(self) -> Page:
        keys = [
            Key(
                f"Seat {each.seat}",
                partial(self._toggle, each.seat),
                str(each.seat),
                "rated" if each.rated else "",
                "chosen" if each.seat in self._seats else "plain",
            )
            for each in self.stack.view.seats
        ]
        then = partial(self._then, tuple(sorted(self._seats)))
        main = Key(self._main, then, refusal=None if self._seats else "Touch a seat first.")
        return Page(self._prompt, keys, main=main, on_felt=lambda seat, _: self._toggle(seat))

    def _toggle(self, seat: int | None) -> None:
        if seat:
            self._seats ^= {seat}
