"""Alerts are worked out afresh from the state, so none can outlive its cause. None names a card."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from dealer_assist.table.api.inputs import Status
from dealer_assist.table.api.signals import ShufflerStatus
from dealer_assist.table.api.view import Alert, Doubt, Phase
from dealer_assist.table.handlers.camera import standing_verdict
from dealer_assist.table.handlers.shuffler import to_shuffle
from dealer_assist.table.model.change import EARLY_COUNT, gaming_day
from dealer_assist.table.model.readiness import (
    advice,
    cards_await_a_round,
    cards_change_by,
    held_text,
    is_informal,
    reshuffle_is_due,
    stoppages,
    watches_shuffler,
)
from dealer_assist.table.model.state import State
from dealer_assist.table.views.chip_alerts import of_the_chips
from dealer_assist.table.views.plain_words import of_link, without_paths

FOR_THE_FLOOR = (
    "pins_lost",
    "restored",
    "pins_to_set",
    "clock_jumped",
    "badge_locked",
    "record_in_pit",
    "pin_set",
    "chips_pending",
    "camera_poor",
)
"""These ask nothing of the dealer, so they come after every alert that does."""
TOO_LATE_FOR_THE_PIT = "Too late for the pit to approve."

_CARD_CHANGE_NOTICE = timedelta(hours=1)
_UNITS = {"years": 365.25 * 86_400, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}

_DOUBTS: dict[Doubt, tuple[str, str]] = {
    "extra_card": (
        "A card came straight after the result: is a seat missing from the console?",
        "correct_wager",
    ),
    "held_card": ("A card is out and has no place: is a seat missing from the console?", "correct_wager"),
    "stalled_deal": ("The deal has stopped short: is an empty seat still on?", "correct_wager"),
    "unread_burn": ("A burn was not read: was it the cover card, or no card?", "remove_card"),
    "cards_after_surrender": (
        "Cards came out but every seat surrendered: was a decision wrong?",
        "correct_decision",
    ),
    "restart": ("The table restarted: was a card drawn meanwhile?", "insert_card"),
    "link_lost": ("The shoe's link dropped: was a card drawn meanwhile?", "insert_card"),
    "past_cover_card": ("More cards are out than the shoe held: was the cover card missed?", "cover_card"),
    "unseen_result": (
        "A result came while nothing could be recorded: check it, then settle it.",
        "confirm_felt",
    ),
    "burn_put_back": (
        "Burned cards are now waiting to be dealt: are they on the felt as the next round?",
        "discard_card",
    ),
    "cards_left_over": (
        "Cards are left with no place: is a seat missing, or were they burned?",
        "discard_card",
    ),
    "camera": ("The camera sees another card: check the felt against the screen.", "confirm_felt"),
    "too_many_held": (
        "The shoe keeps reporting cards, and some were not recorded: check the shoe.",
        "confirm_felt",
    ),
}


def alerts(state: State, status: Status, phase: Phase, now: datetime) -> tuple[Alert, ...]:
    found = (
        *_of_the_record(state, status),
        *_of_the_felt(state, status, phase),
        *of_the_chips(state),
        *stoppages(state, now),
        *_of_the_batches(state, status),
        *_of_the_devices(state, status),
        *_of_the_deck(status),
        *_of_the_pins(state),
        *_of_the_clock(state),
        *_notices(state, status, now),
        *_of_the_earlier_record(status),
    )
    return tuple(
        sorted(
            _once(found),
            key=lambda each: FOR_THE_FLOOR.index(each.code) if each.code in FOR_THE_FLOOR else -1,
        )
    )


def _once(found: Iterable[Alert]) -> Iterable[Alert]:
    """Two notices in the same words are taken down together, so they are shown as one."""
    return {(alert.code, alert.text): alert for alert in found}.values()


def _of_the_record(state: State, status: Status) -> Iterator[Alert]:
    if status.storage_failure:
        cause = without_paths(status.storage_failure, status.config)
        text = f"Stop dealing and {advice(state, 'check the computer')}: nothing can be recorded. {cause}"
        yield Alert("storage_failed", text, blocking=True)


def _of_the_felt(state: State, status: Status, phase: Phase) -> Iterator[Alert]:
    play, verdict = state.play, standing_verdict(state.play.round, status)
    proposal = verdict.proposal if verdict else None
    value, fix = (proposal, None) if proposal and proposal["do"] == "card" else (None, proposal)
    if play.open_round and any(draw.face_up and draw.blank for draw in play.open_round.draws):
        yield Alert(
            "unread_card", "A card was not read: key it from the felt.", remedy="card", proposal=value
        )
    if verdict and verdict.mismatch:
        yield Alert("camera_mismatch", verdict.mismatch, remedy=fix["do"] if fix else None, proposal=fix)
    if play.doubt:
        text, remedy = _advice(state, status, play.doubt, phase)
        yield Alert("check_felt", text, remedy=remedy, cause=play.doubt)
    drawn_since = (draw.id > state.shoe.last_draw and draw.source != "inserted" for draw in play.held)
    if phase == "no_shoe" and (sum(drawn_since) > 1 or cards_await_a_round(state, status)):
        yield Alert("load_due", "Cards are out and no shoe is loaded: touch Load.", remedy="load_shoe")
    if phase == "decision" and play.held:
        yield Alert(
            "decision_due", "Cards are out: key war or surrender for each tied seat.", remedy="all_to_war"
        )
    if reshuffle_is_due(state):
        text = (
            "Shuffle the discards before the war." if phase == "war" else "Shuffle all the cards, then deal."
        )
        yield Alert("reshuffle_due", text, remedy="reshuffle")
    elif _is_far_past_cover(state):
        yield Alert(
            "cover_card_overdue", "This shoe has run long: was the cover card missed?", remedy="cover_card"
        )


def _advice(state: State, status: Status, doubt: Doubt, phase: Phase) -> tuple[str, str]:
    """A war's seats are known from its first deal, so a card too many or too few is a matter of burns."""
    round = state.play.round
    if doubt == "stalled_deal" and status.camera_deals and phase != "dealing":
        return "The deal stopped for a while: check each card against the screen.", "confirm_felt"
    if doubt == "stalled_deal" and phase == "war":
        return "The war has stopped short: were too few cards burned?", "correct_burns"
    at_war = round and round.deals > 1 and not round.void and round.shoe == state.shoe.number
    if doubt in ("extra_card", "held_card") and at_war and not state.play.burned:
        return "An extra card came after the war: were too many cards burned?", "correct_burns"
    return _DOUBTS[doubt]


def _is_far_past_cover(state: State) -> bool:
    # The cover card sits about a quarter from the back, so an eighth is far past it.
    rules, shoe = state.rules, state.shoe
    expected = rules.cover_card and rules.shuffle != "continuous" and shoe.in_play and not shoe.cover_out
    return expected and shoe.left < rules.cards_per_shoe // 8


def _of_the_batches(state: State, status: Status) -> Iterator[Alert]:
    for batch in state.batches.in_turn:
        if batch.hold and batch.status == "held":
            yield Alert(batch.hold.code, held_text(state, batch.hold), remedy="clear_batch")
    if check := state.batches.check:
        if check.unread:
            yield Alert("unread_card", "A card was not read: key it.", remedy="card")
        yield Alert(
            "batch_check", f"Run the whole {check.colour} batch through the shoe.", remedy="finish_check"
        )
        return
    said, batch_due = status.shuffler, to_shuffle(state)
    if not (said and watches_shuffler(state, status) and state.tray.open):
        return
    if state.batches.resetting:
        yield Alert("shuffler_waiting", "The shuffler still shows a fault: put it right.")
    elif not isinstance(said, ShufflerStatus):
        return
    elif said.state == "LOADED" and batch_due is None and state.shoe.in_play:
        text = "Cards are waiting in the shuffler: were the batches swapped?"
        yield Alert("shuffler_waiting", text, remedy="load_shoe")
    elif (
        batch_due
        and batch_due is state.batches.next
        and batch_due.status == "unshuffled"
        and not state.shoe.in_play
    ):
        first = "Empty the shuffler, then put" if said.state == "READY" else "Put"
        yield Alert("shuffler_waiting", f"{first} the {batch_due.colour} batch in the shuffler.")


def _of_the_devices(state: State, status: Status) -> Iterator[Alert]:
    for device, link in status.links.items():
        if link.online and not link.trouble:
            continue
        text = of_link(link, status.config)
        if link.online:
            yield Alert("device_trouble", text)
        elif device == "shoe":
            yield Alert("shoe_offline", f"Key the cards by hand. {text}", remedy="card")
        elif device == "camera":
            if status.config.shoe.driver == "camera":
                yield Alert("shoe_offline", f"Key the cards by hand. {text}", remedy="card")
            yield Alert("camera_offline", text)
        elif device == "chip_cameras":
            yield Alert("chip_cameras_offline", f"Key any wager that changes. {text}")
        elif watches_shuffler(state, status):
            yield Alert("shuffler_offline", text, remedy="hand_shuffle")


def _of_the_deck(status: Status) -> Iterator[Alert]:
    if status.deck_score and status.deck_score.is_poor:
        yield Alert("camera_poor", f"{status.deck_score} That is too poor to rely on.")


def _notices(state: State, status: Status, now: datetime) -> Iterator[Alert]:
    local = status.config.table.timezone
    for notice in state.notices.raised:
        yield Alert(notice.code, notice.text, remedy="acknowledge")
    if asked := state.supervision.question:
        text = (
            f"{TOO_LATE_FOR_THE_PIT} {'Correct it' if asked.is_correction else 'Key it'} again."
            if state.supervision.overtaken
            else "Waiting for the pit to approve."
        )
        yield Alert("pit_asked", text, remedy="ask_pit")
    elif state.supervision.denied:
        yield Alert("pit_denied", "The pit did not approve that.", remedy="ask_pit")
    if coming := state.house.announced:
        limits = " to ".join(map(state.house.notation.spoken, (coming.limits.minimum, coming.limits.maximum)))
        yield Alert("limits_changing", f"Limits become {limits} at {coming.at.astimezone(local):%H:%M}.")
    counted_at = state.tray.counted_at
    if (
        state.tray.open
        and counted_at
        and not state.house.practice
        and gaming_day(now, status.config.table)
        > gaming_day(counted_at + EARLY_COUNT * state.tray.counted_early, status.config.table)
    ):
        yield Alert(
            "count_due", "A new gaming day has begun: count the tray with the floor.", remedy="count_tray"
        )
    if state.staff.floor_called:
        yield Alert(
            "floor_called",
            "Help has been called." if is_informal(state) else "The floor has been called.",
            remedy="call_floor",
        )
    if (change_by := cards_change_by(state)) and change_by - _CARD_CHANGE_NOTICE <= now < change_by:
        yield Alert(
            "cards_expiring",
            f"These cards must be changed by {change_by.astimezone(local):%H:%M}.",
            remedy="register_cards",
        )
    yield from _of_the_settings(state, status)


def _of_the_settings(state: State, status: Status) -> Iterator[Alert]:
    if status.config_mistake:
        yield Alert(
            "config_error",
            f"The old settings still hold. {without_paths(status.config_mistake, status.config)}",
        )
    elif not (status.config.rules.has_money_of(state.rules) or is_informal(state)):
        what = "chips take" if status.config.rules.currency == state.rules.currency else "currency takes"
        when = "the table is closed" if state.tray.open else "the last calls are done"
        yield Alert("chips_pending", f"The new {what} effect when {when}.")
    elif status.config.rules != state.rules:
        yield Alert("rules_pending", "New rules take effect with the next shoe.")


def _of_the_pins(state: State) -> Iterator[Alert]:
    if state.staff.needs_restore_code:
        text = "The PINs were lost in a restore. A manager chooses a new one, with the restore code."
        yield Alert("pins_lost", text, remedy="change_pin")
    elif state.staff.pit_has_roster and not state.staff.has_approver:
        yield Alert("no_approver", "Nobody can approve yet: a supervisor's PIN must be set in the pit.")
    elif waiting := state.staff.pins_to_set:
        who = (
            f"{waiting[0].name} and {len(waiting) - 1} more need"
            if waiting[1:]
            else f"{waiting[0].name} needs"
        )
        yield Alert("pins_to_set", f"{who} a new PIN since the restore.", remedy="change_pin")


def _of_the_clock(state: State) -> Iterator[Alert]:
    if ahead := state.clock.ahead:
        size = abs(ahead).total_seconds()
        unit = next(unit for unit, seconds in _UNITS.items() if size >= 1.5 * seconds)
        out = f"{round(size / _UNITS[unit])} {unit} {'ahead' if ahead > timedelta() else 'behind'}"
        kept = "goes on from its last entry" if state.clock.guess else "keeps its own time"
        yield Alert(
            "clock_jumped", f"The computer's clock jumped: it is {out}. The table {kept}.", remedy="set_clock"
        )


def _of_the_earlier_record(status: Status) -> Iterator[Alert]:
    if status.only_in_pit:
        yield Alert(
            "record_in_pit",
            "The pit holds this table's earlier record. "
            "A technician gets it back with backup and then restore, as the manual says.",
        )
