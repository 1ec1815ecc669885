"""The panel that is there when no other is: the keys for this moment of the round."""

from dataclasses import replace
from functools import partial

from dealer_assist.game.cards import Card
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import Call, HandView, View
from ui.console import keypad_map
from ui.console.page import ROW, Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels import menu
from ui.console.panels.alerts import proposal_key
from ui.console.panels.approval import finish_or_sign, hear_pit
from ui.console.panels.entry import CardPad, WhichSeat
from ui.console.panels.equipment import load_key
from ui.console.panels.menu import command_key
from ui.console.panels.still_due import due_keys
from ui.console.panels.wagers import no_tie_wager, touch_seat, touch_tie_spot, undo_key
from ui.console.sheets.sheet import Sheet
from ui.console.shift import cards, staff
from ui.console.shift.menu import needed_key, opening_steps, shift_key
from ui.console.shift.players import buy_in_key
from ui.felt.lines import is_long
from ui.situation import (
    doubtful_ties,
    has_alert,
    has_no_floor,
    headline,
    just_surrendered,
    open_round,
    unread_card,
)
from ui.widgets.keypad import BACK
from ui.wording import counted

_MOST_LONG_NOTES = 2


class Home(Panel):
    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack)
        self._pad = CardPad(self._key_card)

    def page(self) -> Page:
        stack, view = self.stack, self.stack.view
        if view.check:
            return cards.check_page(
                stack, view.check, self._pad, self._pad_corner() or [menu.menu_key(stack)]
            )
        page = Page(
            headline(view),
            main=self._main(),
            corner=[undo_key(stack), menu.menu_key(stack)],
            on_felt=lambda seat, _: touch_seat(stack, seat),
            on_tie_spot=partial(touch_tie_spot, stack),
            on_text=None if view.rules.points else partial(staff.ask_badge, stack),
            on_code=None if view.rules.points else partial(staff.sign_in, stack),
        )
        if _takes_cards(view):
            return self._with_card_pad(page)
        seats = [] if _tied(view) else self._seat_keys()
        top = [*self._top_row(), *self._none_keys(), *self._after_all_keys(), *due_keys(stack)]
        return replace(page, top=top[:ROW], bottom=[*self._standing_keys(), *top[ROW:]][:ROW], unseen=seats)

    def sheet(self) -> Sheet | None:
        view = self.stack.view
        return cards.check_sheet(view.check) if view.check else opening_steps(view)

    def follow(self, before: View) -> None:
        if not _takes_cards(self.stack.view):
            self._pad.choose(None)
        hear_pit(self.stack, before)

    def _main(self) -> Key:
        stack, view = self.stack, self.stack.view
        burns = _burns_due(view)
        if not open_round(view) and (needed := needed_key(stack)):
            return needed
        if has_alert(view, "check_felt"):
            return command_key(stack, "Felt matches", commands.ConfirmFelt())
        if view.phase == "no_shoe":
            return load_key(stack)
        if view.phase == "decision":
            return command_key(stack, "All to war", commands.AllToWar())
        if has_alert(view, "reshuffle_due"):
            return command_key(stack, "Reshuffled", commands.Reshuffle())
        if view.keyed_cards and burns:
            return command_key(stack, f"Burn {counted(burns, 'card')}", commands.Burn(count=burns))
        # The camera's reading goes on Enter, so that it takes one touch on the keypad too.
        readings = (proposal_key(stack, alert) for alert in view.alerts if alert.code == "unread_card")
        return next(filter(None, readings), None) or command_key(stack, "Deal", commands.Deal())

    def _top_row(self) -> list[Key]:
        stack, view = self.stack, self.stack.view
        if tied := _tied(view):
            return [self._decision_key(hand) for hand in tied]
        if view.session and view.session.over:
            return menu.standings_keys(view)
        if view.needs:
            offered = {"add_staff": staff.add_staff_key(stack), "sign_in": staff.sign_in_key(stack)}
            return [*(key for need, key in offered.items() if need != view.needs), shift_key(stack)]
        keys = [
            menu.rebet_key(stack),
            menu.clear_key(stack),
            staff.sign_in_key(stack),
            menu.recall_key(stack),
        ]
        return keys if has_no_floor(view) else [*keys, shift_key(stack)]

    def _standing_keys(self) -> list[Key]:
        stack, view = self.stack, self.stack.view
        keys = [menu.correct_key(stack), menu.cover_card_key(stack)]
        if view.phase == "closed":
            return keys[:1] if has_no_floor(view) else [keys[0], menu.floor_key(stack)]
        if not view.rules.points:
            keys[1:1] = [menu.floor_key(stack), buy_in_key(stack)]
        if view.rules.tie_odds and not view.seats_only:
            note = "on the war" if _tied(view) and view.rules.offers_war_tie else ""
            keys.append(Key("Tie Wager", self._ask_tie_seat, keypad_map.TIE_WAGER, note))
        return keys

    def _ask_tie_seat(self) -> None:
        def tied() -> list[int]:
            return [hand.seat for hand in _tied(stack.view)]

        stack = self.stack
        stack.open(WhichSeat(stack, "Tie Wager: which seat?", partial(touch_seat, stack, spot="tie"), tied))

    def _none_keys(self) -> list[Key]:
        """In seat order, like the surrender keys. The keypad takes them in the order of settling."""
        doubtful = doubtful_ties(self.stack.view)
        return [
            Key(
                f"Seat {hand.seat}: no Tie Wager",
                partial(no_tie_wager, self.stack, hand),
                keypad_map.NONE if hand.seat == doubtful[0][0].seat else None,
                _would_pay(self.stack.view, call, len(doubtful)),
                "chosen",
            )
            for hand, call in sorted(doubtful, key=lambda each: each[0].seat)
        ]

    def _seat_keys(self) -> list[Key]:
        stack = self.stack
        holds = stack.view.rules.tie_odds > 0 and not stack.view.seats_only and not open_round(stack.view)
        seat_first = Key(
            "Other amount", partial(stack.refuse, "Key the seat first."), keypad_map.OTHER_AMOUNT
        )
        return [seat_first] + [
            Key(
                f"Seat {seat}",
                partial(touch_seat, stack, seat),
                str(seat),
                counts=not stack.view.seats_only,
                hold=partial(touch_tie_spot, stack, seat) if holds else None,
            )
            for seat in range(1, stack.view.limits.seats + 1)
        ]

    def _decision_key(self, hand: HandView) -> Key:
        stack, seat = self.stack, hand.seat
        if not stack.view.rules.surrender:
            return Key(f"Seat {seat}", partial(touch_seat, stack, seat), str(seat), "Tie Wager on the war")
        if hand.decision and hand.decision.choice == "surrender":
            return self._to_war_key(seat, str(seat))
        return Key(
            f"Seat {seat} surrenders",
            partial(finish_or_sign, stack, commands.Decide(seat=seat, choice="surrender")),
            str(seat),
            tone="tie",
        )

    def _to_war_key(self, seat: int, cap: str | None = None) -> Key:
        to_war = partial(finish_or_sign, self.stack, commands.Decide(seat=seat, choice="war"))
        return Key(f"Seat {seat} to war", to_war, cap, "after all")

    def _after_all_keys(self) -> list[Key]:
        """With no keypad key, since between rounds the digits are the next round's wagers."""
        return [self._to_war_key(hand.seat) for hand in just_surrendered(self.stack.view)]

    def _with_card_pad(self, page: Page) -> Page:
        """Between rounds the keypad's digits are still seats, until Deal or a touched rank."""
        stack, view, pad = self.stack, self.stack.view, self._pad
        dealing = bool(open_round(view))
        refusal = view.refusals.get("card" if dealing else "deal")
        if _burns_due(view) and not (unread_card(view) or view.camera_deals):
            refusal = "A burn is due, and a burn needs no value."
        cash = [] if view.rules.points else [buy_in_key(stack)]
        others = (
            [menu.correct_key(stack), *cash, menu.cover_card_key(stack, None)]
            if dealing
            else self._standing_keys()
        )
        choices = [*map(self._decision_key, _tied(view)), *self._none_keys()]
        others += [replace(key, cap=None) if dealing else key for key in choices[:4]]
        typed = page.on_text
        if dealing or view.rules.points:
            typed = (lambda _: stack.refuse(refusal)) if refusal else pad.type
        return replace(
            page,
            top=pad.ranks(refusal, on_keypad=dealing),
            bottom=[*pad.suits(), *others, *self._after_all_keys(), *due_keys(stack)][:ROW],
            corner=self._pad_corner() or page.corner,
            unseen=() if dealing or pad.rank else self._seat_keys(),
            on_text=typed,
        )

    def _pad_corner(self) -> list[Key]:
        back = Key("Back", partial(self._pad.choose, None), BACK)
        return [back, menu.menu_key(self.stack)] if self._pad.rank else []

    def _key_card(self, card: Card) -> None:
        stack, keyed = self.stack, commands.KeyCard(card=card)
        if open_round(stack.view) or stack.view.check:
            stack.send(keyed)
        else:
            # Ahead of the deal the table would hold the card face down.
            stack.send(commands.Deal(), lambda _: stack.send(keyed))


def _would_pay(view: View, call: Call, among: int) -> str:
    """As much of it as can be read on one of that many keys. The strip and the seat have it all."""
    stake, amount = map(view.house.notation.spoken, (call.stake, call.amount))
    if not is_long(stake + amount):
        return f"{stake} pays {amount}?"
    return f"pays {amount}?" if among <= _MOST_LONG_NOTES and not _takes_cards(view) else ""


def _tied(view: View) -> list[HandView]:
    return [hand for hand in view.round.hands if hand.may_decide] if view.round else []


def _burns_due(view: View) -> int:
    round_ = open_round(view)
    return round_.burns_due if round_ else view.burns_due


def _takes_cards(view: View) -> bool:
    if view.check:
        return bool(view.check.unread) or view.keyed_cards
    if unread_card(view):
        return True
    ready = (
        view.phase == "betting"
        and not view.rules.burn_each_round
        and not (view.session and view.session.over)
    )
    # A card that the camera cannot see at all has to be keyed.
    is_due = view.phase in ("dealing", "war")
    return (view.keyed_cards and (ready or is_due)) or (view.camera_deals and is_due)
