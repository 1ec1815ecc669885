"""Round recall: any earlier round, card by card, with times to set against the video."""

from dataclasses import replace
from functools import partial

from dealer_assist.table.api.commands import Recall
from dealer_assist.table.api.view import CardView, Report, RoundView, View
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.corrections import open_corrections
from ui.felt.scene import Scene
from ui.wording import card_name, draw_name, place_name

_SOURCES = {"shoe": "", "camera": "", "keyed": ", keyed by hand", "inserted": ", put in by a correction"}


def open_recall(stack: PanelStack, number: int | None = None) -> None:
    def show(report: Report) -> None:
        if report.recall:
            stack.home()
            stack.open(_Recalling(stack, report.recall))

    stack.send(Recall(round=number), show)


class _Recalling(Panel):
    def __init__(self, stack: PanelStack, round_: RoundView) -> None:
        super().__init__(stack)
        self._round, self._shown = round_, len(round_.draws)

    def page(self) -> Page:
        stack, number, last = self.stack, self._round.number, len(self._round.draws)
        newest = stack.view.round.number if stack.view.round else number
        at_start = None if self._shown > 1 else "This is the first card."
        at_end = None if self._shown < last else "This is the last card."
        earlier = self._round.currency != stack.view.house.currency
        return Page(
            self._caption() + (f" It was played in {self._round.currency}." if earlier else ""),
            top=[
                Key("First card", partial(self._show, 1), "7", refusal=at_start),
                Key("Card before", partial(self._show, self._shown - 1), "4", refusal=at_start, counts=True),
                Key("Next card", partial(self._show, self._shown + 1), "6", refusal=at_end, counts=True),
                Key("Result", partial(self._show, last), "9", refusal=at_end),
            ],
            bottom=[
                Key(
                    "Round before",
                    partial(open_recall, stack, number - 1),
                    "1",
                    refusal=None if number > 1 else "This is the first round.",
                    counts=True,
                ),
                Key(
                    "Next round",
                    partial(open_recall, stack, number + 1),
                    "3",
                    refusal=None if number < newest else "This is the latest round.",
                    counts=True,
                ),
                Key("Correct this round", partial(open_corrections, stack, self._round), "."),
            ],
            main=Key("Close", stack.home),
        )

    def scene(self) -> Scene:
        round_, out = self._round, self._round.draws[: self._shown]
        if self._shown < len(round_.draws):
            hands = tuple(replace(hand, cards=_among(hand.cards, out), outcome=None) for hand in round_.hands)
            round_ = replace(round_, hands=hands, dealer=_among(round_.dealer, out))
        burned = sum(1 for draw in out if draw.place and not draw.place.face_up)
        marked = frozenset(draw.draw for draw in out[-1:])
        return Scene(replace(round_, due=None, burned=burned, burns_due=0), "recall", marked=marked)

    def follow(self, before: View) -> None:
        # A card out of the shoe means that the game goes on, and the dealer needs the felt back.
        if self.stack.view.cards_drawn != before.cards_drawn:
            self.stack.close(self)

    def _show(self, cards: int) -> None:
        self._shown = cards

    def _caption(self) -> str:
        round_, zone = self._round, self.stack.zone
        if not round_.draws:
            return f"Opened at {round_.opened_at.astimezone(zone):%H:%M:%S}, and no card was dealt."
        draw = round_.draws[self._shown - 1]
        at = draw.at.astimezone(zone)
        overruled = f" The shoe read {card_name(draw.read_as)}." if draw.read_as else ""
        return (
            f"{at:%d %b, %H:%M:%S}.{at.microsecond // 100_000}. Card {self._shown} of {len(round_.draws)}, "
            f"{place_name(draw.place)}: {draw_name(draw)}{_SOURCES[draw.source]}.{overruled}"
        )


def _among(cards: tuple[CardView, ...], out: tuple[CardView, ...]) -> tuple[CardView, ...]:
    return tuple(card for card in cards if card in out)
