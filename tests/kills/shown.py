"""What a table showed before it was killed, held against what its journal has afterwards."""

import json
from itertools import groupby

from dealer_assist.journal.entries import BEFORE_THE_FIRST, Broken
from dealer_assist.table.api.inputs import Status
from dealer_assist.table.api.lines import line
from dealer_assist.table.model.play_events import RoundSettled
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.record import read_record
from dealer_assist.table.storage.upgrades import read_event
from dealer_assist.table.storage.verify import verify
from dealer_assist.table.views.table import table_view

# These also follow from the links and the clock, which are not on the record.
_PASSING = ("devices", "alerts", "refusals", "keyed_cards", "day")


class Shown:
    """All since the last check. What came before that is vouched for by the hash that it reached."""

    def __init__(self, config):
        self.config, self.head, self.state = config, BEFORE_THE_FIRST, State()
        self.lines, self.commands, self.cards = [], [], []

    def losses(self):
        """By what was lost. The table must be idle, since the next check goes on from here."""
        with read_record(self.config.data) as record:
            try:
                verify(record, self.head.hash if self.head.seq else None)
            except Broken as broken:
                return {"journal": str(broken)}
            first_draw, entries = self.state.play.last_draw + 1, list(record.entries(self.head))
            recorded = list(self._replayed(entries))
            lost = {
                "view": _first_missing(map(_lasting, self._said("view")), recorded),
                "settled": _first_missing(self._said("settled"), recorded),
                "done": self._buy_in_astray(entries),
                "vault": self._card_astray(record, first_draw),
            }
            self.head = record.journal.head
        self.lines, self.commands, self.cards = [], [], []
        return {what: loss for what, loss in lost.items() if loss}

    def _said(self, *types):
        return [said for said in self.lines if said["type"] in types]

    def _replayed(self, entries):
        """The lines that the journal accounts for. The entries of one transaction share their time."""
        if self.head.seq:
            yield self._view(self._at)
        for self._at, transaction in groupby(entries, lambda entry: entry.at):
            for event in map(read_event, transaction):
                self.state = self.state.apply(event, self._at)
                if isinstance(event, RoundSettled):
                    yield line("settled", self.state.house.result_of(event.record))
            yield self._view(self._at)

    def _view(self, at):
        return _lasting(line("view", table_view(self.state, Status(self.config), at)))

    def _buy_in_astray(self, entries):
        """No view shows a buy-in, so `done` is its only receipt. One never answered may be there or not."""
        answers = [answer["type"] for answer in self._said("done", "refused")]
        answers += ["none"] * (len(self.commands) - len(answers))
        taken = [entry.data["amount"] for entry in entries if entry.kind == "buy_in_taken"]
        allowed = {"done": {1}, "refused": {0}, "none": {0, 1}}
        for command, answer in zip(self.commands, answers, strict=True):
            if command["do"] == "buy_in" and (times := taken.count(command["amount"])) not in allowed[answer]:
                return f"{command} was answered {answer}, and is in the journal {times} times"
        return None

    def _card_astray(self, record, first):
        """The vault must hold the very cards that went down the wire, held and burned ones included."""
        lying = (
            card
            for view in self._said("view")
            for cards in (view["held_cards"], view["burned_cards"], (view["round"] or {}).get("draws", ()))
            for card in cards
        )
        last = max([self.state.play.last_draw, *(card["draw"] for card in lying)])
        kept = [secret.card for secret in record.secrets(first, last)]
        if len(kept) != last - first + 1 or kept != self.cards[: len(kept)]:
            return f"draws {first} to {last} began {self.cards}, and the vault has {kept}"
        return None


def _lasting(view):
    return {field: value for field, value in view.items() if field not in _PASSING}


def _first_missing(shown, recorded):
    """The first line shown that the journal does not give, in that order."""
    at = 0
    for said in shown:
        try:
            at = recorded.index(said, at)
        except ValueError:
            return json.dumps(said)
    return None
