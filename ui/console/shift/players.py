"""Players: their cash and their ratings. Others can read the console, so it keeps no name or number."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dealer_assist.game.chips import COIN, ChipSet
from dealer_assist.game.money import LARGEST_AMOUNT, ZERO, Money
from dealer_assist.table.api import commands
from ui.console.keypad_map import NONE, OTHER_AMOUNT
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.approval import with_reason
from ui.console.panels.code_entry import CodeEntry
from ui.console.panels.entry import AmountEntry, Choice, PagedChoice, WhichSeat
from ui.wording import seats_name

_USUAL_CASH = (20, 40, 50, 100, 200, 300, 500, 1_000, 2_000)
_BROUGHT, _LEFT_WITH = "brought", "left with"


def open_players(stack: PanelStack) -> None:
    def keys() -> list[Key]:
        closed = stack.view.refusals.get("rate_player")
        return [
            buy_in_key(stack),
            Key("Void a buy-in", partial(_void_buy_in, stack), note="the seat’s last"),
            Key("Rate a player", partial(_rate, stack), note="one seat or several", refusal=closed),
            Key("Player left", partial(_left, stack), note="ends a rating", refusal=closed),
            Key(
                "Correct chips",
                partial(_correct_chips, stack),
                note="brought or left with",
                refusal=stack.view.refusals.get("correct_chips"),
            ),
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
        spoken, usual = self.stack.notation.spoken, _usual_cash(self.stack.view.house.chips)
        return replace(
            page,
            prompt=f"Seat {self._buyer} buys in for how much?",
            top=[Key(spoken(amount), partial(self._take, amount), tone="amount") for amount in usual],
            bottom=[*digits, point if self.text else other],
            seat=self._buyer,
            on_felt=self._point,
        )

    def _read(self) -> tuple[Money, str | None]:
        amount, refusal = super()._read()
        if ZERO < amount < (smallest := self.stack.view.house.chips.smallest):
            refusal = f"That buys no chip. The smallest is {self.stack.notation.priced(smallest)}."
        return amount, refusal

    def _point(self, seat: int | None, _: int | None) -> None:
        self._buyer = seat or self._buyer

    def _take(self, amount: Money) -> None:
        said = f"Seat {self._buyer} bought in for {self.stack.notation.priced(amount)}."
        self.stack.finish(commands.BuyIn(seat=self._buyer, amount=amount), said)


def _usual_cash(chips: ChipSet) -> list[Money]:
    """The amounts grow with the smallest chip: 20 becomes 20,000 where that is 1,000."""
    smallest = min((value for value, colour in chips.pieces if colour != COIN), default=chips.smallest)
    noughts = len(str(smallest.cents // 100)) - 1
    amounts = (Money(usual * 100 * 10**noughts) for usual in _USUAL_CASH)
    return [amount for amount in amounts if amount <= LARGEST_AMOUNT]


def _void_buy_in(stack: PanelStack) -> None:
    def void(seat: int) -> None:
        if not (amount := stack.view.last_buy_ins.get(seat)):
            stack.refuse(f"Seat {seat} has no buy-in to take back.")
            return
        reasons = ("Wrong amount", "Wrong seat", "Keyed twice")
        cash = f"{seat}’s buy-in of {stack.notation.priced(amount)}"
        command = partial(commands.VoidBuyIn, seat=seat)
        with_reason(stack, command, reasons, f"Seat {cash} is void.", f"Void seat {cash}.")

    stack.open(WhichSeat(stack, "Whose last buy-in is void?", void))


def _rate(stack: PanelStack) -> None:
    def ask_number(seats: tuple[int, ...], chips: Money | None) -> None:
        def rate(player: str) -> None:
            said = f"{_named(seats)}: rated from the next round."
            stack.finish(commands.RatePlayer(seats=seats, player=player, chips_in=chips), said)

        stack.open(CodeEntry(stack, f"{_named(seats)}: show or key the player’s card.", rate))

    stack.open(
        _WhichSeats(stack, "Touch each seat that the player has.", _BROUGHT, "Player’s card", ask_number)
    )


def _left(stack: PanelStack) -> None:
    def leave(seats: tuple[int, ...], chips: Money | None) -> None:
        owes = any(set(marker.seats) & set(seats) for marker in stack.view.markers)
        advice = " Tell the floor that their marker is unpaid." if owes else ""
        said = partial(stack.done, f"{_named(seats)}: the player has left.{advice}")
        # A refusal leaves the page open, so that the amount need not be keyed again.
        stack.send(commands.RatePlayer(seats=seats, chips_out=chips), lambda _: said())

    stack.open(_WhichSeats(stack, "Touch each seat that a player has left.", _LEFT_WITH, "Has left", leave))


class _NotedChips(PagedChoice):
    gives_way_to_play = True


def _correct_chips(stack: PanelStack) -> None:
    def key(seats: tuple[int, ...], field: str, label: str, was: Money | None) -> Key:
        def correct(amount: Money) -> None:
            command = commands.CorrectChips.model_validate({"seat": seats[0], field: amount})
            stack.finish(command, f"{_named(seats)}: the figure is put right.")

        return Key(
            f"{_named(seats)}: {label}",
            lambda: stack.open(AmountEntry(stack, f"{_named(seats)}: chips {label}?", correct, seats[0])),
            note="none noted" if was is None else stack.notation.priced(was),
        )

    def keys() -> list[Key]:
        return [
            each
            for noted in stack.view.noted_chips
            for each in (
                key(noted.seats, "chips_in", _BROUGHT, noted.chips_in or None),
                key(noted.seats, "chips_out", _LEFT_WITH, noted.chips_out),
            )
        ]

    stack.open(_NotedChips(stack, "Which figure is wrong? These are the last at each seat.", keys))


def _named(seats: tuple[int, ...]) -> str:
    return seats_name(seats).capitalize()


class _WhichSeats(Panel):
    """The player's chips have a key beside the seats, so that leaving them out costs no touch."""

    def __init__(
        self,
        stack: PanelStack,
        prompt: str,
        how: str,
        main: str,
        then: Callable[[tuple[int, ...], Money | None], object],
    ) -> None:
        super().__init__(stack)
        self._prompt, self._chips, self._main, self._then = prompt, f"Chips {how}", main, then
        self._seats: set[int] = set()
        self._amount: Money | None = None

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
        then = partial(self._then, tuple(sorted(self._seats)), self._amount)
        main = Key(self._main, then, refusal=None if self._seats else "Touch a seat first.")
        return Page(self._prompt, keys, self._chips_keys(), main, on_felt=lambda seat, _: self._toggle(seat))

    def _chips_keys(self) -> list[Key]:
        def ask() -> None:
            self.stack.open(AmountEntry(self.stack, f"{self._chips}: how much?", self._note))

        if self._amount is None:
            return [Key(self._chips, ask, OTHER_AMOUNT, "if you know")]
        priced = self.stack.notation.priced(self._amount)
        return [
            Key(self._chips, ask, OTHER_AMOUNT, priced, "chosen"),
            Key("Leave it out", partial(self._note, None), NONE),
        ]

    def _note(self, amount: Money | None) -> None:
        self._amount = amount

    def _toggle(self, seat: int | None) -> None:
        if seat:
            self._seats ^= {seat}
