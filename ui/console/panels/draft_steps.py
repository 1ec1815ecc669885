"""The questions that add to a correction: which seat, amount or card."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from dealer_assist.game.money import Money
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import CardView, View
from ui.console import keypad_map
from ui.console.page import ROW, Key, Page, Tone, two_rows
from ui.console.panel_stack import Panel
from ui.console.panels.amounts import Spot, WagerPad
from ui.console.panels.decisions import AskDecision
from ui.console.panels.draft import NO_AMOUNT, Draft
from ui.console.panels.entry import numbered
from ui.console.panels.preview import felt_changed
from ui.felt.scene import Scene
from ui.situation import hand_at, has_amount, has_other_rules, wager_at
from ui.widgets.keypad import BACK
from ui.wording import draw_name, place_name

_CARDS_A_PAGE = 2 * ROW - 1


class Step(Panel):
    def __init__(self, draft: Draft, prompt: str = "") -> None:
        super().__init__(draft.stack)
        self.draft, self.prompt = draft, prompt

    def scene(self) -> Scene:
        return self.draft.scene()


class PickSeat(Step):
    def __init__(
        self, draft: Draft, prompt: str, seats: Sequence[int], then: Callable[[int], object]
    ) -> None:
        super().__init__(draft, prompt)
        self._seats, self._then = seats, then

    def page(self) -> Page:
        keys = [Key(f"Seat {seat}", partial(self._then, seat), str(seat)) for seat in self._seats]
        return Page(self.prompt if keys else "No seat in this round fits that.", keys, on_felt=self._point)

    def _point(self, seat: int | None, _: int | None) -> None:
        if seat is not None and seat in self._seats:
            self._then(seat)


class PickCard(Step):
    """Any card can be chosen among the keys, where burns and held cards are too; or on the felt."""

    def __init__(
        self,
        draft: Draft,
        prompt: str,
        then: Callable[[int], object],
        fits: Callable[[CardView], bool] = lambda _: True,
        main: Key | None = None,
    ) -> None:
        super().__init__(draft, prompt)
        self._then, self._fits, self._main = then, fits, main
        self.marked: frozenset[int] = frozenset()
        self._turns = 0

    def scene(self) -> Scene:
        return self.draft.scene(self.marked)

    def page(self) -> Page:
        draws = [draw for draw in self.draft.draws if self._fits(draw)]
        pages = [draws[at : at + _CARDS_A_PAGE] for at in range(0, len(draws), _CARDS_A_PAGE)] or [[]]
        keys = numbered([self._key(draw) for draw in pages[self._turns % len(pages)]])
        if len(pages) > 1:
            keys.append(Key("More", self._turn, "+"))
        rows = two_rows(keys) if len(keys) > ROW else (keys, ())
        return Page(
            self.prompt if draws else "No card in this round fits that.",
            *rows,
            self._main,
            on_felt=self._point,
        )

    def _key(self, draw: CardView) -> Key:
        place = place_name(draw.place)
        tone: Tone = "chosen" if draw.draw in self.marked else "plain"
        return Key(
            f"{place}: {draw_name(draw)}", partial(self._pick, draw.draw), note=place, tone=tone, art=draw
        )

    def _turn(self) -> None:
        self._turns += 1

    def _point(self, _: int | None, pointed: int | None) -> None:
        if pointed and any(draw.draw == pointed and self._fits(draw) for draw in self.draft.draws):
            self._pick(pointed)

    def _pick(self, draw: int) -> None:
        self.marked = frozenset([draw])
        self._then(draw)


class PickBurns(PickCard):
    """Starts from the burns as they stand; each touch turns one card into a burn, or back."""

    def __init__(self, draft: Draft, then: Callable[[tuple[int, ...]], object]) -> None:
        prompt = "Mark exactly the cards that were burned. They are in the order drawn."
        main = Key("OK", lambda: then(self._burned()))
        super().__init__(
            draft, prompt, lambda _: None, lambda draw: draw not in draft.stack.view.burned_cards, main
        )
        self.marked = frozenset(draw.draw for draw in draft.draws if draw.place and not draw.place.face_up)

    def _burned(self) -> tuple[int, ...]:
        return tuple(draw.draw for draw in filter(self._fits, self.draft.draws) if draw.draw in self.marked)

    def _pick(self, draw: int) -> None:
        self.marked ^= {draw}


def touch_drafted_seat(draft: Draft, seat: int, spot: Spot = "initial") -> None:
    if draft.round and draft.round.seats_only:
        draft.set_wagers({seat: None if draft.wager(seat) else NO_AMOUNT})
    elif spot == "tie" and draft.has_two_tie_wagers(seat):
        draft.stack.open(_WhichTie(draft, seat))
    elif draft.round:
        draft.stack.open(_OnTheFelt(draft, seat, spot))


def ask_decision(draft: Draft, seat: int) -> None:
    def decided(decision: Decision) -> None:
        fix = commands.CorrectDecision(seat=seat, choice=decision.choice, tie=decision.tie)
        draft.add("Wrong decision keyed", fix)

    if (round_ := draft.laid_out) and (hand := hand_at(round_, seat)):
        draft.stack.open(AskDecision(draft.stack, round_, hand, decided))


class _WhichTie(Step):
    """The first deal tied, so a war's Tie Wager that was put on it by mistake would be paid."""

    def __init__(self, draft: Draft, seat: int) -> None:
        super().__init__(draft, f"Seat {seat} went to war. Which Tie Wager?")
        self._seat = seat

    def page(self) -> Page:
        draft, seat = self.draft, self._seat
        keys = [
            Key(
                "First deal",
                lambda: self.stack.open(_OnTheFelt(draft, seat, "tie")),
                note="down before any card",
            ),
            Key("The war", partial(ask_decision, draft, seat), note="down with the War Wager"),
        ]
        return Page(self.prompt, numbered(keys), seat=seat)


class _OnTheFelt(WagerPad):
    """What really lay at one seat. Each key changes the draft, and nothing else until that is confirmed."""

    def __init__(self, draft: Draft, seat: int, spot: Spot) -> None:
        super().__init__(draft.stack, seat, draft.wager(seat), spot)
        self._draft = draft

    def scene(self) -> Scene:
        return self._draft.scene()

    def page(self) -> Page:
        draft = self._draft
        nothing = None if draft.fixes else "Nothing is changed yet. Key what is on the felt."
        preview = Key("Preview", partial(draft.go_on, "preview"), refusal=nothing or draft.refusal)
        played = f"Seat {self.seat} is in the round already." if wager_at(draft.round, self.seat) else None
        page = self.pad_page(
            preview,
            Key("Undo", self.take_back, BACK) if draft.fixes else Key("Back", self.stack.back, BACK),
            Key("No amount", self._no_amount, keypad_map.NO_AMOUNT, refusal=draft.only_amounts or played),
            Key("Fix more", partial(draft.go_on, "page")),
            "What is on the felt? ",
        )
        if self.awaits != "figures":
            return replace(page, on_tie_spot=self._touch_tie_spot)
        # Typed on the keypad, an amount ends with Enter, so that the digits can be seats again.
        main = Key("OK", self.rest, refusal=self.unclear) if self.ends_with_enter else page.main
        top = [replace(key, cap=None) if key.cap == keypad_map.NO_AMOUNT else key for key in page.top]
        return replace(page, top=top, main=main, on_tie_spot=self._touch_tie_spot)

    def follow(self, before: View) -> None:
        if felt_changed(before, self.stack.view):
            self._draft.lay_out()

    def change(self, wager: Wager, *, amends: bool) -> bool:
        self.wager = wager
        return self._draft.put_wagers({self.seat: wager if has_amount(wager) else None}, amends=amends)

    def can_make(self, amount: Money) -> bool:
        return has_other_rules(self.stack.view, self._draft.round) or super().can_make(amount)

    def take_back(self) -> None:
        self._draft.undo()
        self._catch_up()

    def why_no_move(self) -> str | None:
        nobody = None if self._draft.wager(self.seat) else f"Nobody is at seat {self.seat}."
        return self._draft.only_amounts or nobody

    def move(self, to: int) -> None:
        draft = self._draft
        if draft.wager(to):
            self.stack.refuse(f"Seat {to} is taken. Move or empty that seat first.")
        else:
            draft.put_wagers({self.seat: None, to: draft.wager(self.seat)}, moved_from=self.seat)
            self.seat = to
            self._catch_up()

    def go_to(self, seat: int, spot: Spot = "initial") -> None:
        self.leave()
        touch_drafted_seat(self._draft, seat, spot)

    def leave(self) -> None:
        """Fixes that were begun at a seat have no page beneath the pad yet, and must not go with it."""
        if self._draft.fixes:
            self._draft.go_on("page")
        else:
            self.stack.close(self)

    def turn_to(self, spot: Spot) -> None:
        if spot == "tie" != self._spot and self._draft.has_two_tie_wagers(self.seat):
            self.go_to(self.seat, spot)
        else:
            super().turn_to(spot)

    def seat_key(self, seat: int) -> Key:
        hold = partial(self._touch_tie_spot, seat) if self.awaits == "seat" else None
        return replace(super().seat_key(seat), hold=hold)

    def _touch_tie_spot(self, seat: int) -> None:
        if switched := self._draft.with_tie_switched(seat):
            self.rest()
            self._draft.put_wagers({seat: switched})
            self._catch_up()
        else:
            self.go_to(seat, "tie" if self._draft.wager(seat) else "initial")

    def _no_amount(self) -> None:
        self.rest()
        self._draft.put_wagers({self.seat: NO_AMOUNT})
        self._catch_up()

    def _catch_up(self) -> None:
        self.wager = self._draft.wager(self.seat) or Wager()
