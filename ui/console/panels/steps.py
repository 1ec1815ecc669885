"""The questions that a remedy asks: which seat, which card, which cards."""

from collections.abc import Callable, Sequence
from functools import partial

from dealer_assist.game.wagers import Wager
from dealer_assist.table.api.commands import Correction
from dealer_assist.table.api.view import CardView, RoundView
from ui.console.page import ROW, Key, Page, Scene, Tone, two_rows
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.amounts import Amounts, Spot
from ui.console.panels.entry import numbered
from ui.console.panels.preview import Confirm
from ui.situation import hand_at
from ui.wording import draw_name, place_name

_CARDS_A_PAGE = 2 * ROW - 1


class Case:
    """The round being mended. It stays the same round even if another opens meanwhile."""

    def __init__(self, stack: PanelStack, round_: RoundView | None = None) -> None:
        self.stack, self._round = stack, round_ or stack.view.round

    @property
    def round(self) -> RoundView | None:
        for shown in (self.stack.view.round, self.stack.view.earlier):
            if shown and self._round and shown.number == self._round.number:
                self._round = shown
        return self._round

    @property
    def draws(self) -> list[CardView]:
        """The round's own cards in the order drawn, and then any that are out and in no round yet."""
        view = self.stack.view
        since = (*view.burned_cards, *view.held_cards) if self.is_latest else ()
        return [*(self.round.draws if self.round else ()), *since]

    @property
    def is_latest(self) -> bool:
        return self.round is self.stack.view.round

    def scene(self, marked: frozenset[int] = frozenset()) -> Scene:
        return Scene(self.round, "correcting", self.stack.view.held, marked)

    def preview(
        self, correction: Correction, reason: str, afterwards: Callable[[], object] | None = None
    ) -> None:
        pinned = correction.model_copy(update={"round": self.round.number if self.round else None})
        self.stack.open(Confirm(self.stack, pinned, reason, afterwards))


class Step(Panel):
    def __init__(self, case: Case, prompt: str) -> None:
        super().__init__(case.stack)
        self.case, self.prompt = case, prompt

    def scene(self) -> Scene:
        return self.case.scene()


class PickSeat(Step):
    def __init__(self, case: Case, prompt: str, seats: Sequence[int], then: Callable[[int], object]) -> None:
        super().__init__(case, prompt)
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
        case: Case,
        prompt: str,
        then: Callable[[int], object],
        fits: Callable[[CardView], bool] = lambda _: True,
        main: Key | None = None,
    ) -> None:
        super().__init__(case, prompt)
        self._then, self._fits, self._main = then, fits, main
        self.marked: frozenset[int] = frozenset()
        self._turns = 0

    def scene(self) -> Scene:
        return self.case.scene(self.marked)

    def page(self) -> Page:
        draws = [draw for draw in self.case.draws if self._fits(draw)]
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
        if pointed and any(draw.draw == pointed and self._fits(draw) for draw in self.case.draws):
            self._pick(pointed)

    def _pick(self, draw: int) -> None:
        self.marked = frozenset([draw])
        self._then(draw)


class PickBurns(PickCard):
    """Starts from the burns as they stand; each touch turns one card into a burn, or back."""

    def __init__(self, case: Case, then: Callable[[tuple[int, ...]], object]) -> None:
        prompt = "Mark exactly the cards that were burned. They are in the order drawn."
        main = Key("Preview", lambda: then(self._burned()))
        super().__init__(
            case, prompt, lambda _: None, lambda draw: draw not in case.stack.view.burned_cards, main
        )
        self.marked = frozenset(draw.draw for draw in case.draws if draw.place and not draw.place.face_up)

    def _burned(self) -> tuple[int, ...]:
        return tuple(draw.draw for draw in filter(self._fits, self.case.draws) if draw.draw in self.marked)

    def _pick(self, draw: int) -> None:
        self.marked ^= {draw}


class AskAmounts(Amounts):
    """What was really down in a round. Nothing is sent until its preview is confirmed."""

    def __init__(self, case: Case, seat: int, spot: Spot, then: Callable[[Wager], object]) -> None:
        hand = hand_at(case.round, seat)
        super().__init__(case.stack, seat, hand.wager if hand else None, spot)
        self._case, self._then = case, then

    def scene(self) -> Scene:
        return self._case.scene()

    def page(self) -> Page:
        return self.amounts_page("What was really down? ", "Preview")

    def change(self, wager: Wager) -> None:
        self.wager = wager

    def finish(self) -> None:
        self._then(self.wager)
