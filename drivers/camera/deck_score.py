"""How well the camera reads this house's deck on this table, from the rounds as they ended. No OpenCV.

Only finished rounds are scored, so nothing that is learned here can sway the check of one.
"""

import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from dealer_assist.mistakes import Form, Mistake
from dealer_assist.table.api.signals import DeckScore
from dealer_assist.table.api.view import CardView, RoundView, View
from drivers.camera.calibration import SavedForm

log = logging.getLogger(__name__)

CARDS_SCORED = 500

Result = Literal["right", "unsure", "wrong"]


class _Results(Form):
    cards: tuple[Result, ...] = ()
    """Oldest first."""


SCORE_FILE = SavedForm(_Results, "camera-score.json", 65_536, "the count begins again")


def load_score(data: Path) -> DeckScore:
    return _score(_saved(data))


def _saved(data: Path) -> tuple[Result, ...]:
    return (SCORE_FILE.load(data) or _Results()).cards


class DeckScorer:
    def __init__(self, data: Path) -> None:
        self._data, self._cards = data, _Results().cards
        self._round: RoundView | None = None
        self._unread: set[int] = set()
        try:
            self._cards = _saved(data)
        except Mistake as mistake:
            log.warning("%s", mistake)

    @property
    def score(self) -> DeckScore:
        return _score(self._cards)

    def hear(self, view: View) -> bool:
        """Whether the score has changed. A round is scored as it was last shown, once the next has opened."""
        last, self._round, results = self._round, view.round, []
        if last and view.round and view.round.number > last.number:
            results, self._unread = list(self._results(last)), set()
        if view.round:
            self._unread |= {each.draw for each in view.round.draws if each.blank}
        if results:
            self._cards = (*self._cards, *results)[-CARDS_SCORED:]
            try:
                SCORE_FILE.save(_Results(cards=self._cards), self._data)
            except Mistake as mistake:
                log.warning("%s", mistake)
        return bool(results)

    def _results(self, round: RoundView) -> Iterator[Result]:
        for card in round.draws if not round.void else ():
            if card.face == "up" and (result := self._result(card, round.corrected)):
                yield result

    def _result(self, card: CardView, corrected: bool) -> Result | None:
        if card.source == "camera":
            return "unsure" if card.draw in self._unread else "wrong" if card.read_as else "right"
        # After a correction, nobody can say which card lay where when the camera looked.
        if corrected or card.mark is None:
            return None
        return "right" if card.mark == "confirmed" else "wrong" if card.mark == "mismatch" else "unsure"


def _score(cards: tuple[Result, ...]) -> DeckScore:
    counts = Counter(cards)
    return DeckScore(counts["right"], counts["unsure"], counts["wrong"])
