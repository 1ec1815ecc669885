"""What went wrong? The remedies, under the names a dealer would look for."""

from collections.abc import Sequence
from functools import partial

from dealer_assist.table.api.commands import LoadShoe, Recall
from dealer_assist.table.api.view import RoundView
from ui.console.page import Key, Page, two_rows
from ui.console.panel_stack import Desk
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


def open_corrections(desk: Desk, round_: RoundView | None = None) -> None:
    desk.home()
    desk.open(_WhatHappened(Case(desk, round_), "What happened?"))


class _WhatHappened(Step):
    def page(self) -> Page:
        desk, round_ = self.desk, self.case.round
        no_round = None if round_ else "No round has been dealt."
        cards = partial(Choice, desk, "What happened to the card?", partial(self._keys, _CARDS))
        gear = partial(Choice, desk, "What is needed?", partial(_equipment_keys, desk))
        keys = [
            *self._keys(_SEATS, no_round),
            Key("Cards", lambda: desk.open(cards()), note="misread, missed, burns"),
            Key("Shoe or shuffler", lambda: desk.open(gear()), note="or a damaged card"),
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
            self.desk.send(
                Recall(round=round_.number - 1), lambda report: open_corrections(self.desk, report.recall)
            )


def _equipment_keys(desk: Desk) -> list[Key]:
    view = desk.view
    no_batches = None if view.rules.shuffle == "batches" else "This table has no batches."
    return [
        Key("Shoe ran out", partial(equipment.shoe_ran_out, desk), refusal=view.refusals.get("reshuffle")),
        Key("Card damaged", partial(equipment.card_damaged, desk)),
        Key("Replace card", partial(equipment.replace_card, desk), note="floor"),
        Key("Clear batch", partial(equipment.clear_batch, desk), note="floor", refusal=no_batches),
        Key("Shuffle by hand", partial(equipment.hand_shuffle, desk), note="floor", refusal=no_batches),
        Key(
            "Load and discard",
            partial(desk.finish, LoadShoe(discard=True)),
            note="held cards are not of this shoe",
            refusal=view.refusals.get("load_shoe"),
        ),
    ]
