"""What a supervisor can ask of one table. Each is offered only while the table could do it."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.floor import Tile
from dealer_assist.table.api.commands import read_command
from dealer_assist.table.api.view import View
from ui.pit.houses import notation_at, unit_of
from ui.pit.parts.form import FormDialog, amount_in, ask_for_a_reason
from ui.pit.parts.widgets import button, choice, field, labelled, row
from ui.pit.session import PitSession

_LIMITS = {
    "minimum": "Minimum",
    "maximum": "Maximum",
    "tie_minimum": "Tie minimum",
    "tie_maximum": "Tie maximum",
}
_STARTS = {
    "As soon as the table's notice allows": 0,
    "In 15 minutes": 15,
    "In 30 minutes": 30,
    "In an hour": 60,
}
_RULINGS = {"End the shoe": "end_shoe", "Play on": "play_on"}


def latest_round(view: View) -> int:
    return view.round.number if view.round else 0


class RequestButtons(QWidget):
    def __init__(self, session: PitSession) -> None:
        super().__init__()
        self._session = session
        self._tile: Tile
        acts: dict[str, tuple[str, Callable[[Tile], None]]] = {
            "call_floor": ("Answer call", lambda tile: self._send(tile, "call_floor", on=False)),
            "acknowledge": ("Clear notice", self._clear_notice),
            "rule_on_cards": ("Rule on cards…", self._rule),
            "clear_batch": ("Clear batch…", self._clear_batch),
            "resume": ("Resume", lambda tile: self._send(tile, "resume")),
            "pause": ("Pause…", self._pause),
            "set_limits": ("Limits…", self._limits),
        }
        self._buttons = {
            verb: button(label, partial(self._act, act), main=verb not in ("pause", "set_limits"))
            for verb, (label, act) in acts.items()
        }
        self.setLayout(row(*self._buttons.values(), gap=8))

    def show_table(self, tile: Tile, *, stale: bool) -> None:
        self._tile = tile
        offered = {alert.remedy for alert in tile.status.view.alerts} | {"set_limits"}
        offered.add("resume" if tile.status.paused else "pause")
        for verb, each in self._buttons.items():
            each.setVisible(verb in offered)
        self.setEnabled(not stale)

    def _act(self, act: Callable[[Tile], None]) -> None:
        """A form is about the table as it stood when the form was opened."""
        act(self._tile)

    def _send(self, tile: Tile, verb: str, round: int | None = None, /, **fields: object) -> None:
        self._session.send(tile.table, read_command({"do": verb, **fields}), round)

    def _clear_notice(self, tile: Tile) -> None:
        notice = next(alert for alert in tile.status.view.alerts if alert.remedy == "acknowledge")
        act = partial(self._send, tile, "acknowledge", code=notice.code, text=notice.text)
        FormDialog(
            self, f"Clear the notice at {tile.table}", notice.text, verb="Clear notice", act=act
        ).open()

    def _with_reason(
        self, title: str, about: str, *fields: QWidget, verb: str, act: Callable[[str], None]
    ) -> None:
        why = "It goes in the table's journal."
        ask_for_a_reason(self, title, about, *fields, why=why, verb=verb, act=act)

    def _pause(self, tile: Tile) -> None:
        self._with_reason(
            f"Pause {tile.table}",
            "The round under way is finished, and no other opens. The reason shows on the dealer's console.",
            verb="Pause",
            act=lambda reason: self._send(tile, "pause", reason=reason),
        )

    def _clear_batch(self, tile: Tile) -> None:
        view = tile.status.view
        held = [alert for alert in view.alerts if alert.remedy == "clear_batch"]
        # While the shoe in play goes on, clearing the other batch is about no round.
        round = latest_round(view) if any(alert.blocking for alert in held) else None
        waiting = (batch.colour for batch in view.batches if batch.status == "held")
        colour = next(waiting, None) if round is None else None
        self._with_reason(
            f"Clear the held cards at {tile.table}",
            " ".join([*(alert.text for alert in held), "Once cleared, they must pass a new shuffle."]),
            verb="Clear batch",
            act=lambda reason: self._send(tile, "clear_batch", round, reason=reason, colour=colour),
        )

    def _rule(self, tile: Tile) -> None:
        view, ruling = tile.status.view, choice("Ruling", list(_RULINGS))
        self._with_reason(
            f"Rule on the cards at {tile.table}",
            " ".join(alert.text for alert in view.alerts if alert.remedy == "rule_on_cards"),
            ruling,
            verb="Rule",
            act=lambda reason: self._send(
                tile,
                "rule_on_cards",
                latest_round(view),
                ruling=_RULINGS[ruling.currentText()],
                reason=reason,
            ),
        )

    def _limits(self, tile: Tile) -> None:
        now, notation = tile.status.view.limits, tile.status.view.house.notation
        amounts = {name: field(label, notation.spoken(getattr(now, name))) for name, label in _LIMITS.items()}
        starts = choice("From", list(_STARTS))
        keep = QCheckBox("Seated players keep the old minimum")
        keep.setChecked(True)

        def confirm() -> None:
            if notation_at(self._session.floor, tile.table).currency != notation.currency:
                raise Mistake("The table has changed its currency. Cancel, and set its limits afresh.")
            minutes = _STARTS[starts.currentText()]
            self._send(
                tile,
                "set_limits",
                at=datetime.now(UTC) + timedelta(minutes=minutes) if minutes else None,
                seated_keep_minimum=keep.isChecked(),
                **{name: amount_in(each, notation) for name, each in amounts.items()},
            )

        typed = [labelled(each) for each in amounts.values()]
        fields = row(*typed[:2]), row(*typed[2:]), labelled(starts), keep
        about = f"They change between rounds. Amounts are in {unit_of(tile.status.view)}."
        FormDialog(self, f"Limits at {tile.table}", about, *fields, verb="Set limits", act=confirm).open()
