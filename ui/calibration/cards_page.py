"""The step for the cards: measure one, then mark where each seat's and the dealer's lie."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QGridLayout, QLabel

from dealer_assist.config import OVERHEAD, Config
from drivers.camera.calibration import READABLE_CARD, Spot, spots_of
from drivers.camera.preview_messages import Request
from ui.calibration.card_canvas import CardAreas, CardCanvas
from ui.calibration.controls import key, show_key
from ui.calibration.page import Page
from ui.calibration.previews import Previews
from ui.calibration.work import Work


class CardsPage(Page[Spot | None]):
    """Its step is None while a card is measured."""

    def __init__(self, config: Config, work: Work, previews: Previews) -> None:
        super().__init__("Cards", config, work, previews)
        self._spots, self.step = spots_of(config.table.seats), None
        self.canvas = CardCanvas()
        self.keys = {step: key("", partial(self.choose, step)) for step in (None, *self._spots)}
        self._lay_out()
        self.canvas.picked.connect(self.choose)
        self.canvas.marked.connect(self._mark)
        self.canvas.measured.connect(self._measure)

    @property
    def is_done(self) -> bool:
        return len(self._areas.areas) == len(self._spots)

    def enter(self) -> None:
        self.step = self._next_step()

    def requests(self) -> dict[int, Request]:
        return {OVERHEAD: Request(cards=self.work.draft.cards)}

    def refresh(self) -> None:
        canvas, areas = self.canvas, self._areas
        if not areas.card_height:
            self.step = None
        canvas.show_picture(self.previews.pictures[OVERHEAD], self.previews.notice(OVERHEAD))
        canvas.draft, canvas.spot, canvas.cards = areas, self.step, {}
        for seat, war, code in self.previews.latest[OVERHEAD].cards:
            canvas.cards.setdefault(Spot(seat, war), []).append(code)
        canvas.update()
        for step, each in self.keys.items():
            done = step in areas.areas if step else bool(areas.card_height)
            size = f"Card size: {areas.card_height} px" if done else "Card size"
            text = ("War" if step.war else "First") + " ✓" * done if step else size
            show_key(each, text, "good" if done else "plain", step == self.step)
            each.setEnabled(step is None or bool(areas.card_height))
        self.instruct(*self._instructions(areas))

    @property
    def _areas(self) -> CardAreas:
        cards, size = self.work.draft.cards, self.previews.pictures[OVERHEAD].size()
        areas = CardAreas.of(cards, self._spots) if cards else CardAreas(size)
        return areas if size.isEmpty() or size == areas.size else CardAreas(size)

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(4)
        grid.addWidget(self.keys[None], 0, 0, 1, 3)
        for step, each in self.keys.items():
            each.setAccessibleName(str(step or "card size").capitalize())
            if step:
                row = step.seat or len(self._spots) // 2
                grid.addWidget(each, row, 1 + step.war)
                grid.setColumnStretch(1 + step.war, 1)
                if not step.war:
                    grid.addWidget(QLabel(f"Seat {step.seat} " if step.seat else "Dealer "), row, 0)
        self.main.addWidget(self.canvas, stretch=1)
        self.side.addLayout(grid, stretch=1)
        self.side.addStretch()

    def _next_step(self) -> Spot | None:
        areas = self._areas
        unmarked = (spot for spot in self._spots if spot not in areas.areas)
        return next(unmarked, self.step or self._spots[0]) if areas.card_height else None

    def _measure(self, card_height: int) -> None:
        cards = replace(self._areas, card_height=card_height).calibration()
        small = f"Cards under {READABLE_CARD} pixels long are often unsure: zoom in if you can."
        self.change(self.work.draft.with_cards(cards), self._next_step, small * (card_height < READABLE_CARD))

    def _mark(self, box: QRect, is_new: bool) -> None:
        assert self.step
        if (areas := self._areas.marked(self.step, box)) != self._areas:
            draft = self.work.draft.with_cards(areas.calibration())
            self.change(draft, self._next_step if is_new else lambda: self.step)

    def _instructions(self, areas: CardAreas) -> tuple[str, str]:
        if self.step is None:
            resized = self.work.draft.cards is not None and not areas.card_height
            advice = "Lay one on the felt, and drag along one of its long edges from end to end."
            return (
                "Measure a card",
                "The picture has changed size, so all needs marking again. " * resized + advice,
            )
        if self.step not in areas.areas:
            advice = "Tap the middle of its place, or drag a box with room for the whole card."
            return (
                f"Mark {self.step}",
                f"{advice} {len(self._spots) - len(areas.areas)} of {len(self._spots)} to go.",
            )
        advice = (
            "Drag an area to move it, or a corner to size it. Lay cards to try it: those read show in green."
        )
        mirrored = " The picture is mirrored, and is turned back to be read."
        return f"Check {self.step}", advice + mirrored * self.previews.latest[OVERHEAD].is_mirrored
