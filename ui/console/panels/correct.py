"""What went wrong? The remedies, under the names a dealer would look for."""

from collections.abc import Sequence
from functools import partial

from dealer_assist.table.api.commands import LoadShoe, Recall
from dealer_assist.table.api.view import RoundView
from ui.console.page import Key, Page, two_rows
from ui.console.panel_stack import PanelStack
from ui.console.panels import corrections, equipment
from ui.console.panels.corrections import Remedy
from ui.console.panels.entry import Choice, numbered
from ui.console.panels.steps import Case, Step

_Listed = tuple[str, str, Remedy]

_SEATS: tuple[_Listed, ...] = (
    ("Wrong amount", "", corrections.wrong_amount),
    ("Seat missing", "played, not on screen", corrections.seat_missing),
    ("Empty seat on", "on screen, no wager", corrections.empty_seat_on),
    ("Seat skipped", "wager, but no card", corrections.seat_skipped),
    ("Wrong decision", "war or surrender", corrections.wrong_decision),
)
_CARDS: tuple[_Listed, ...] = (
    ("Misread", "differs from the felt", corrections.misread_card),
    ("Missed", "or two stuck together", corrections.missed_card),
    ("No card", "nothing left the shoe", corrections.no_card),
    ("Was the cover card", "", corrections.was_cover_card),
    ("Exposed", "or face up in the shoe", corrections.exposed_card),
    ("To an empty seat", "no wager there", corrections.card_to_empty_seat),
    ("Wrong burns", "too few or too many", corrections.wrong_burns),
    ("Drawn early", "and not exposed", corrections.drawn_early),
    ("Several face up", "void and reshuffle", corrections.several_face_up),
)


def open_corrections(stack: PanelStack, round_: RoundView | None = None) -> None:
    stack.home()
    stack.open(_WhatHappened(Case(stack, round_), "What happened?"))


class _WhatHappened(Step):
    def page(self) -> Page:
        stack, round_ = self.stack, self.case.round
        no_round = None if round_ else "No round has been dealt."
        cards = partial(Choice, stack, "What happened to the card?", partial(self._keys, _CARDS))
        gear = partial(Choice, stack, "What is needed?", partial(_equipment_keys, stack))
        keys = [
            *self._keys(_SEATS, no_round),
            Key("Cards", lambda: stack.open(cards()), note="misread, missed, burns"),
            Key("Shoe or shuffler", lambda: stack.open(gear()), note="or a damaged card"),
            Key(
                "Void round",
                partial(corrections.malfunction, self.case),
                note="malfunction",
                tone="grave",
                refusal=no_round,
            ),
            Key(
                "Round before",
                self._go_back,
                refusal=None if round_ and round_.number > 1 else "There is none.",
            ),
        ]
        return Page(
            f"Round {round_.number}. {self.prompt}" if round_ else self.prompt, *two_rows(numbered(keys))
        )

    def _keys(self, listed: Sequence[_Listed], refusal: str | None = None) -> list[Key]:
        return [
            Key(label, partial(remedy, self.case), note=note, refusal=refusal)
            for label, note, remedy in listed
        ]

    def _go_back(self) -> None:
        if round_ := self.case.round:
            self.stack.send(
                Recall(round=round_.number - 1), lambda report: open_corrections(self.stack, report.recall)
            )


def _equipment_keys(stack: PanelStack) -> list[Key]:
    view = stack.view
    no_batches = None if view.rules.shuffle == "batches" else "This table has no batches."
    return [
        Key("Shoe ran out", partial(equipment.shoe_ran_out, stack), refusal=view.refusals.get("reshuffle")),
        Key("Card damaged", partial(equipment.card_damaged, stack)),
        Key("Replace card", partial(equipment.replace_card, stack), note="floor"),
        Key("Clear batch", partial(equipment.clear_batch, stack), note="floor", refusal=no_batches),
        Key("Shuffle by hand", partial(equipment.hand_shuffle, stack), note="floor", refusal=no_batches),
        Key(
            "Load and discard",
            partial(stack.finish, LoadShoe(discard=True)),
            note="held cards are not of this shoe",
            refusal=view.refusals.get("load_shoe"),
        ),
    ]
