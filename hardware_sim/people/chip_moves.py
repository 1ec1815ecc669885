"""Everyone's hands on real chips: wagers go down, and the dealer takes them or pays beside them."""

from collections.abc import Callable
from random import Random

from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.felt import NO_BET, Bet, RealRound, Stack
from hardware_sim.house import Scale
from hardware_sim.people.screen import DealerScreen
from hardware_sim.spots import Mishap, RealSpots
from hardware_sim.stacks import SPOTS, SpotName

_HANDS_OFF_SECONDS = 1.5
"""From the last player's setting out with chips until the dealer looks them over."""
_PATIENCE_SECONDS = 2
"""How much longer a dealer gives the cameras, before keying what the screen has wrong."""
_DISTRACTED_SECONDS, _UNNOTICED_SECONDS = 2.5, 4
_TWO_PUSHES, _RESTACKS = 0.2, 0.3
_OWN_CHIPS = (85_00, 140_00, 235_00, 360_00, 490_00, 715_00)
_SPOT_OF: dict[str, SpotName] = {"initial": "initial", "war": "war", "tie": "tie", "war_tie": "tie"}
_HIGH_CARDS = "9TJQKA"


class ChipMover:
    """Goes by the real cards and stakes, so nothing that the screen calls can move a wrong chip."""

    def __init__(
        self,
        rig: Rig,
        spots: RealSpots,
        screen: DealerScreen,
        pause: Callable[[float, float], None],
        seed: int,
    ) -> None:
        self._rig, self._spots, self._screen, self._pause = rig, spots, screen, pause
        self._chance, self._scale = Random(f"chips {seed}"), Scale.from_view(screen.view)
        self._settled: set[tuple[int, Stack]] = set()

    def place_wagers(self, seats: range, bets: dict[int, Bet]) -> None:
        """A wager that is still on its spot from the last round is left alone."""
        self._settled = set()
        for seat in self._chance.sample(seats, len(seats)):
            bet = bets.get(seat, NO_BET)
            if (seat in bets) != bool(self._spots.worth(seat, "own")):
                self._restack(seat, seat in bets)
            if self._put(seat, initial=bet.initial, tie=bet.tie, war=0, paid=0):
                self._pause(0.1, 0.5)

    def hide_a_change(self, bets: dict[int, Bet]) -> int | None:
        """A player who is about to change a wager keeps both hands in the way. Gives the seat."""
        changing = [
            seat for seat, bet in bets.items() if self._spots.worth(seat, "initial") not in (0, bet.initial)
        ]
        if changing:
            self._spots.covered = {(changing[0], "initial"), (changing[0], "tie")}
        return next(iter(changing), None)

    def look_over(self, screen_has_it: Callable[[], bool]) -> None:
        """The dealer waits for the hands to leave, and a little longer for a screen that reads chips."""
        self._screen.wait(_HANDS_OFF_SECONDS)
        if self._screen.view["devices"].get("chip_cameras") == "online":
            patience = _PATIENCE_SECONDS * (3 if self._spots.covered else 1)
            self._screen.until(screen_has_it, patience)

    def tempt(self, felt: RealRound, seat: int) -> None:
        """That seat has its first card. Its player may add to a high one, or take back from a low one."""
        strikes, chips = self._rig.staged.strikes, self._spots.chips(seat, "initial")
        is_high = felt.hands[seat].cards[0].rank in _HIGH_CARDS
        if chips and is_high and strikes(Fault.LATE_BET):
            self._spots.add(seat, "initial", [self._chance.choice(chips)] * self._chance.randint(1, 2))
            self._record(Fault.LATE_BET, felt, seat, "initial", sum(chips))
        elif len(chips) > 1 and not is_high and strikes(Fault.PINCHED_BET):
            self._spots.take_one(seat, "initial")
            self._record(Fault.PINCHED_BET, felt, seat, "initial", sum(chips))
        else:
            return
        # Nobody tries it unless the dealer is looking elsewhere.
        self._screen.wait(_DISTRACTED_SECONDS)

    def take_and_pay(self, felt: RealRound) -> None:
        """Whatever the cards have settled since the last time, from the dealer's right."""
        self._spots.covered = set()
        for seat, hand in reversed(felt.hands.items()):
            gains = {stack: gain for stack, gain in hand.gains.items() if (seat, stack) not in self._settled}
            self._settled |= {(seat, stack) for stack in gains}
            lost = {_SPOT_OF[wager] for (wager, _), gain in gains.items() if gain < 0}
            if [spot for spot in sorted(lost) if self._spots.put(seat, spot, 0, by_dealer=True)]:
                self._pause(0.7, 1)
            if won := sum(gain for gain in gains.values() if gain > 0):
                self._pay(felt, seat, won)

    def go_to_war(self, felt: RealRound) -> bool:
        """Players who have yet to put down their War Wagers do so. False if there were none."""
        wars = len(felt.dealer)
        due = {seat: felt.hands[seat].bet.initial * wars for seat in felt.playing}
        seats = [seat for seat, amount in due.items() if amount != self._spots.worth(seat, "war")]
        # A Tie Wager that has just won is picked up with its winnings, before any new one goes down.
        if winners := [seat for seat in seats if self._spots.worth(seat, "paid")]:
            self._pause(2, 3)
            for seat in winners:
                self._put(seat, paid=0, tie=0)
            self._screen.wait(_HANDS_OFF_SECONDS)
        for seat in seats:
            self._pause(0.3, 1)
            self._put(seat, tie=felt.hands[seat].war_tie if wars == 1 else 0, war=due[seat])
        return bool(seats)

    def collect(self, felt: RealRound) -> None:
        """The round is over, and the players pick up all but the wagers that they may leave for the next."""
        self._spots.covered = set()
        for seat in self._chance.sample(list(felt.hands), len(felt.hands)):
            if self._put(seat, paid=0, war=0):
                if self._chance.random() < _RESTACKS:
                    self._restack(seat, seated=True)
                self._pause(0.1, 0.4)

    def _pay(self, felt: RealRound, seat: int, due: int) -> None:
        spots, strikes = self._spots, self._rig.staged.strikes
        chips, fault = sorted(spots.count_out(due), reverse=True), None
        if strikes(Fault.OVERPAYMENT):
            chips, fault = [*chips, chips[-1]], Fault.OVERPAYMENT
        elif len(chips) > 1 and strikes(Fault.UNDERPAYMENT):
            chips, fault = chips[:-1], Fault.UNDERPAYMENT
        if len(chips) > 1 and self._chance.random() < _TWO_PUSHES:
            first = self._chance.randrange(1, len(chips))
            spots.add(seat, "paid", chips[:first], by_dealer=True)
            self._screen.wait(self._chance.uniform(0.8, 1.4))
            chips = chips[first:]
        spots.add(seat, "paid", chips, by_dealer=True)
        if fault:
            self._record(fault, felt, seat, "paid", due)
        self._pause(0.8, 1.2)
        if fault:
            self._screen.wait(_UNNOTICED_SECONDS)
        if fault is Fault.UNDERPAYMENT:
            # A player who is short says so. One who is overpaid does not.
            spots.add(seat, "paid", spots.count_out(due - spots.worth(seat, "paid")), by_dealer=True)
            self._screen.wait(_HANDS_OFF_SECONDS)

    def _put(self, seat: int, **amounts: int) -> bool:
        changed = [self._spots.put(seat, name, amounts[name]) for name in SPOTS if name in amounts]
        return any(changed)

    def _restack(self, seat: int, seated: bool) -> None:
        self._spots.put(seat, "own", self._scale.like(self._chance.choice(_OWN_CHIPS)) if seated else 0)

    def _record(self, fault: Fault, felt: RealRound, seat: int, spot: SpotName, due: int) -> None:
        lay = self._spots.worth(seat, spot)
        self._spots.mishaps.append(Mishap(fault, felt.number, seat, due, lay, self._rig.seconds))
