"""A dealer who does exactly what the console calls, to see whether that comes to the right money."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from hardware_sim.house import Json, cents

_SIGNS = {"pay": 1, "take": -1, "surrender": -1, "push": 0, "return": 0}


class _Call(NamedTuple):
    wager: str
    for_dealer: bool
    carried: bool
    gain: int


@dataclass(slots=True)
class _Seat:
    handed_over: int = 0
    calls: set[_Call] = field(default_factory=set)
    difference: int = 0
    net: str | None = None
    wager: Json = field(default_factory=dict)
    just_called: set[_Call] = field(default_factory=set)
    just_made_up: int = 0


class Follower:
    """Carries out a call or a difference once, when it first comes on the screen."""

    def __init__(self) -> None:
        self._rounds: dict[int, dict[int, _Seat]] = defaultdict(lambda: defaultdict(_Seat))
        self._last_seen: dict[int, Json] = {}

    def see(self, view: Json, command: Json) -> None:
        """`command` is what caused the view, or empty."""
        still_dealing = any(alert["cause"] == "extra_card" for alert in view["alerts"])
        for shown in filter(None, (view["earlier"], view["round"])):
            seats = self._rounds[shown["number"]]
            # A view that only says something else, such as an alert, is no new moment of the round.
            if (moment := _unmarked(shown)) == (before := self._last_seen.get(shown["number"])):
                continue
            self._last_seen[shown["number"]] = moment
            for hand in shown["hands"]:
                if not shown["withheld"]:
                    _follow(seats[hand["seat"]], hand, command)
                elif (
                    still_dealing and before and not before["withheld"] and _result(before) == _result(shown)
                ):
                    # Whoever drew another card straight after a result had no hand free for its chips.
                    _had_no_time(seats[hand["seat"]])

    def handed_over(self, number: int) -> dict[int, int]:
        """What each seat gained in a round, in cents, with any wager for the dealer."""
        self._rounds.pop(number - 3, None)
        self._last_seen.pop(number - 3, None)
        return {seat: did.handed_over for seat, did in self._rounds[number].items() if did.handed_over}


def _unmarked(shown: Json) -> Json:
    """Without the camera's marks. `draws` has every card, so the hands' own can go."""
    draws = [card | {"mark": None} for card in shown["draws"]]
    return shown | {
        "draws": draws,
        "dealer": None,
        "hands": [hand | {"cards": None} for hand in shown["hands"]],
    }


def _result(shown: Json) -> object:
    return len(shown["draws"]), [(hand["seat"], hand["outcome"], hand["net"]) for hand in shown["hands"]]


def _follow(seat: _Seat, hand: Json, command: Json) -> None:
    if command.get("seat") == hand["seat"] and _lowers_alone(command, seat.wager):
        # A carried amount is only a guess. Whoever puts it right has seen the chips, and has not yet paid.
        _never_did(seat, {call for call in seat.calls if call.carried})
    calls = {
        _Call(
            call["wager"], call["for_dealer"], call["carried"], _SIGNS[call["action"]] * cents(call["amount"])
        )
        for call in hand["calls"]
    }
    seat.just_called = calls - seat.calls
    seat.handed_over += sum(call.gain for call in seat.just_called)
    difference = cents(hand["difference"]) + cents(hand["difference_for_dealer"])
    is_new = difference != seat.difference or ("round" in command and hand["net"] != seat.net)
    seat.just_made_up = difference if is_new else 0
    seat.handed_over += seat.just_made_up
    seat.calls, seat.difference, seat.net, seat.wager = calls, difference, hand["net"], hand["wager"]


def _lowers_alone(command: Json, wager: Json) -> bool:
    if command["do"] != "correct_wager" or "approver" in command or not wager:
        return False
    return all(cents(command[kind]) <= cents(wager[kind]) for kind in ("initial", "tie", "for_dealer"))


def _had_no_time(seat: _Seat) -> None:
    _never_did(seat, seat.just_called)
    if seat.just_made_up:
        seat.handed_over, seat.difference, seat.just_made_up = seat.handed_over - seat.just_made_up, 0, 0


def _never_did(seat: _Seat, calls: set[_Call]) -> None:
    seat.handed_over -= sum(call.gain for call in calls)
    seat.calls, seat.just_called = seat.calls - calls, set()
