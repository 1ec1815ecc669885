"""A chip sensor that lags, flickers and goes quiet. It reports the real felt in `chips_seen` lines."""

from collections import Counter
from random import Random

from hardware_sim.felt import RealHand, RealRound
from hardware_sim.house import Json, Scale, cents, written
from hardware_sim.people.screen import JsonConsole

_SIGHTS = ("sure",) * 7 + ("some", "hidden")
_BARE = {"initial": 0, "tie": 0, "war": 0, "paid": 0}
_GOES_QUIET, _LAGS, _FLICKERS, _STRAY_CHIPS = 0.1, 0.4, 0.03, 0.01


class SensedConsole:
    """The dealer's console, at a table with a sensor. The dealer keys only what the sensor has not shown."""

    def __init__(self, console: JsonConsole, chance: Random, tally: Counter[str]) -> None:
        self._console, self._chance, self._tally = console, chance, tally
        self._seats = range(1, console.view["limits"]["seats"] + 1)
        self._felt: RealRound | None = None
        self._sights: dict[int, str] = {}
        self._said: dict[int, dict[str, int]] = {}
        self._at_war: set[int] = set()
        self._is_quiet = False

    @property
    def view(self) -> Json:
        return self._console.view

    def wagers_are_down(self, felt: RealRound) -> None:
        """Before the dealer looks at the screen, to key whatever it lacks."""
        chance, stays_quiet = self._chance, self._is_quiet and self._chance.random() < 0.5
        self._felt, self._at_war, self._is_quiet = felt, set(), chance.random() < _GOES_QUIET
        self._sights = {}
        for seat in () if stays_quiet else self._seats:
            self._sights[seat] = "hidden" if self.view["held"] else chance.choice(_SIGHTS)
            if not self._report(seat):
                del self._sights[seat]

    def send(self, command: Json) -> list[Json]:
        if self._war_needs_no_key(command):
            self._tally["war with no key"] += 1
            return [{"type": "done"}]
        return self._console.send(command)

    def wait(self, seconds: float) -> None:
        self._console.wait(seconds)
        if self._is_quiet or seconds < 0.2 or self._screen_missed_the_deal:
            return
        chance = self._chance
        for seat in self._sights:
            if chance.random() < _FLICKERS:
                self._say(seat, dict.fromkeys(_BARE))
                self._said.pop(seat, None)
            elif chance.random() < _STRAY_CHIPS:
                self._report_stray_chips(seat)
            elif self._said.get(seat) != self._lying(seat) and chance.random() > _LAGS:
                self._report(seat)

    @property
    def _screen_missed_the_deal(self) -> bool:
        """The dealer then leaves the wagers where they lie, to put the screen right from them."""
        number = self.view["round"]["number"] if self.view["round"] else 0
        return bool(self._felt and self._felt.dealer and number < self._felt.number)

    def _war_needs_no_key(self, command: Json) -> bool:
        """War Wagers go down as the dealer reaches for the key."""
        felt = self._felt
        if command["do"] not in ("decide", "all_to_war") or not felt or len(felt.dealer) != 1:
            return False
        keyed = {seat for seat, hand in felt.hands.items() if hand.choice == "war"}
        if command["do"] == "decide":
            real = felt.hands[command["seat"]]
            is_true = (command["choice"], cents(command.get("tie", "0"))) == (real.choice, real.war_tie)
            keyed &= {command["seat"]} if is_true else set()
        if felt.muddled or self._is_quiet or self.view["phase"] != "decision":
            return False
        for seat in sorted(keyed & self._sights.keys()):
            if seat not in self._at_war:
                self._say(seat, {"tie": 0})
            self._at_war.add(seat)
            self._report(seat)
        shown = {hand["seat"]: hand["decision"] for hand in self.view["round"]["hands"]}
        wanted = {seat: {"choice": "war", "tie": written(felt.as_keyed(seat).war_tie)} for seat in keyed}
        return bool(keyed) and wanted.items() <= shown.items()

    def _report_stray_chips(self, seat: int) -> None:
        """A player adds a chip late, or the dealer pays one too many. It is soon taken off again."""
        felt, shown = self._felt, self.view["round"]
        if felt and shown and shown["number"] == felt.number and seat in felt.hands:
            lying = self._lying(seat)
            spot = "paid" if lying["paid"] else None if felt.dealer else "initial"
            if spot and not (spot == "initial" and shown["dealer"]):
                self._say(seat, {spot: written(lying[spot] + Scale.from_view(self.view).like(100_00))})
                self._said.pop(seat, None)

    def _report(self, seat: int) -> bool:
        sight = self._sights[seat]
        lying = self._said[seat] = self._lying(seat)
        read = {
            spot: "some" if amount and sight == "some" else written(amount) for spot, amount in lying.items()
        }
        return self._say(seat, dict.fromkeys(lying) if sight == "hidden" else read)

    def _say(self, seat: int, spots: Json) -> bool:
        self._tally["chips seen"] += 1
        return bool(self._console.send({"do": "chips_seen", "seat": seat, **spots})[-1]["type"] == "done")

    def _lying(self, seat: int) -> dict[str, int]:
        felt = self._felt
        if not felt or not (hand := felt.hands.get(seat)):
            return _BARE
        paid = sum(gain for gain in felt.chips[seat].moved.values() if gain > 0)
        return _BARE | _wagers_of(hand, at_war=seat in self._at_war) | {"paid": paid}


def _wagers_of(hand: RealHand, *, at_war: bool) -> dict[str, int]:
    """Losing wagers are collected at once, and the rest stay where they are."""
    initial, margins = hand.bet.initial, hand.margins
    if not hand.playing:
        return {"initial": initial if hand.outcome in ("win", "war_win", "war_tie") else 0}
    if len(margins) > 1:
        return {"initial": initial, "war": initial * len(margins)}
    if at_war:
        return {"initial": initial, "tie": hand.war_tie, "war": initial}
    return {"initial": initial, "tie": hand.bet.tie}
