"""A calibration in progress: its draft, kept on disk at every change, with Undo and Save. Imports no Qt."""

from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

from dealer_assist.config import Config
from dealer_assist.mistakes import Form, Mistake
from drivers.camera.calibration import Calibration, SavedForm, load_calibration, save_calibration, spots_of
from drivers.camera.chips import words
from drivers.camera.chips.setup import LARGEST_FILE, CameraSetup, ChipSetup, load_setup, save_setup
from drivers.camera.chips.trial import TRIAL_FILE
from drivers.camera.chips.trust import digests, why_untrusted, with_trust_ended

_T = TypeVar("_T")


class Draft(Form):
    cards: Calibration | None = None
    """None until a card has been measured."""
    chips: ChipSetup = ChipSetup()
    """With no trust, which is never drafted."""

    def with_cards(self, cards: Calibration) -> Self:
        return self.model_copy(update={"cards": cards})

    def with_chips(self, chips: ChipSetup) -> Self:
        return self.model_copy(update={"chips": chips})

    def with_camera(self, camera: CameraSetup) -> Self:
        return self.with_chips(self.chips.with_camera(camera))


DRAFT_FILE = SavedForm(Draft, "calibration-draft.json", 2 * LARGEST_FILE, "its unsaved work is left out")


class Work:
    """A running table never reads the draft, and Save writes only the parts of it that are finished."""

    def __init__(self, config: Config) -> None:
        self._config, self._data = config, config.data
        self.notes: list[str] = []
        """What the technician should know on opening the window."""
        self._cards = self._loaded(lambda: load_calibration(self._data))
        self._chips = self._loaded(lambda: load_setup(self._data)) or ChipSetup()
        self._trial = self._loaded(lambda: TRIAL_FILE.load(self._data))
        self.draft = self._saved
        self._earlier: list[tuple[Draft, Callable[[], None]]] = []
        if (kept := self._loaded(lambda: DRAFT_FILE.load(self._data))) and kept != self.draft:
            self._earlier.append((self.draft, lambda: None))
            self.draft = self._with_moves(kept)
            self.notes.append("This carries on from work that was not saved. Undo goes back to what was.")

    @property
    def is_saved(self) -> bool:
        return self.draft == self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_save(self) -> bool:
        return self._finished() != (self._cards, self._chips)

    @property
    def is_trusted(self) -> bool:
        return self._why_untrusted(self._chips) is None

    @property
    def cost_of_saving(self) -> str | None:
        chips, rules, trial = self._finished()[1], self._config.rules, self._trial
        if self.is_trusted and self._why_untrusted(chips):
            return "Saving ends this table's trust: its amounts are guesses until it passes chips test again."
        if trial and trial.stacks and not trial.verdict:
            before, after = (
                digests(setup, self._config.cameras, rules.chips, rules.currency)
                for setup in (self._chips, chips)
            )
            if before == trial.scope.digests != after:
                return f"Saving starts chips test again, which had reached {trial.stacks} stacks."
        return None

    def change(self, draft: Draft, go_back: Callable[[], None]) -> None:
        """Undo calls `go_back`. A change or an Undo stands even if its draft cannot be written."""
        if draft != self.draft:
            self._earlier.append((self.draft, go_back))
            self.draft = draft
            self._keep()

    def undo(self) -> None:
        self.draft, go_back = self._earlier.pop()
        go_back()
        self._keep()

    def save(self) -> list[str]:
        """Gives the parts that are not finished, and so were left out."""
        cards, chips = self._finished()
        if cards and cards != self._cards:
            save_calibration(cards, self._data)
            self._cards = cards
        if chips != self._chips:
            chips = with_trust_ended(chips, self._why_untrusted(self._chips) or self._why_untrusted(chips))
            save_setup(chips, self._data)
            self._chips = chips
        self._keep()
        unfinished = ["the cards' areas, which are not all marked"] * (cards != self.draft.cards)
        if waiting := [each.number for each in self.draft.chips.cameras if each != chips.camera(each.number)]:
            unfinished.append(
                f"the spots of {words.listed(map(words.camera, waiting))}, which need the bare felt"
            )
        return unfinished

    @property
    def _saved(self) -> Draft:
        return Draft(cards=self._cards, chips=ChipSetup(cameras=self._chips.cameras))

    def _finished(self) -> tuple[Calibration | None, ChipSetup]:
        cards, drafted = self.draft.cards, self.draft.chips
        if not (cards and {area.spot for area in cards.areas} >= set(spots_of(self._config.table.seats))):
            cards = self._cards
        cameras = (
            self._chips.camera(each.number) if each.spots and not each.felt else each
            for each in drafted.cameras
        )
        return cards, ChipSetup(cameras=tuple(filter(None, cameras)), trust=self._chips.trust)

    def _with_moves(self, draft: Draft) -> Draft:
        """The table may have found a camera moved since the draft was left."""
        for saved in self._chips.cameras:
            if saved.moved and (drafted := draft.chips.camera(saved.number)) and drafted.felt == saved.felt:
                draft = draft.with_camera(drafted.as_moved())
        return draft

    def _why_untrusted(self, chips: ChipSetup) -> str | None:
        rules = self._config.rules
        return why_untrusted(chips, self._config.cameras, rules.chips, rules.currency)

    def _keep(self) -> None:
        if not self.is_saved:
            DRAFT_FILE.save(self.draft, self._data)
            return
        with suppress(OSError):
            (self._data / DRAFT_FILE.name).unlink()

    def _loaded(self, load: Callable[[], _T]) -> _T | None:
        try:
            return load()
        except Mistake as mistake:
            self.notes.append(str(mistake))
            return None
