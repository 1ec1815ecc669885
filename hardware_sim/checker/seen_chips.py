"""Holds what the table makes of a chip sensor to the chips that really lay on the felt."""

from hardware_sim.checker.calls import Discrepancy
from hardware_sim.felt import NO_BET, Bet, RealRound
from hardware_sim.house import Json, cents


class SeenChipsCheck:
    def __init__(self) -> None:
        self._felt: RealRound | None = None
        self._view: Json = {"round": None}
        self._keyed: set[int] = set()

    def round_opens(self, felt: RealRound) -> None:
        self._felt, self._bets = felt, {seat: hand.bet for seat, hand in felt.hands.items()}
        self._alerts: set[tuple[str, int]] = set()
        self._due: set[tuple[str, int]] = set()
        self._misread: set[int] = set()
        """Seats whose amounts or choice were wrong on the screen, so that any alert there is fair."""

    def see(self, view: Json, command: Json) -> None:
        """`command` is what caused the view, or empty."""
        was, shown, self._view = self._view["round"], view["round"], view
        if command.get("do") == "wager":
            self._keyed.add(command["seat"])
        is_same_round = was and shown and shown["number"] == was["number"]
        if command.get("do") == "chips_seen" and is_same_round and _wagers(shown) != _wagers(was):
            raise Discrepancy(f"A reading changed the wagers of round {shown['number']}.")
        if not (self._felt and shown and shown["number"] == self._felt.number):
            return
        self._keyed = set()
        self._alerts |= {(alert["code"], alert["seat"]) for alert in view["alerts"] if alert["seat"]}
        for seat, wager in () if shown["seats_only"] else _wagers(shown).items():
            self._check_wager(seat, wager, shown["number"])
        for hand in shown["hands"]:
            real = self._felt.hands.get(hand["seat"])
            if real and real.choice and hand["decision"] and hand["decision"]["choice"] != real.choice:
                self._misread.add(hand["seat"])

    def _check_wager(self, seat: int, wager: Json, number: int) -> None:
        real, shown = self._bets.get(seat, NO_BET), Bet.from_json(wager)
        if shown != real:
            self._misread.add(seat)
        for spot in ("initial", "tie"):
            if wager[f"{spot}_origin"] == "seen" and getattr(shown, spot) != getattr(real, spot):
                raise Discrepancy(f"Round {number} has {wager} as seen at seat {seat}; the felt has {real}.")

    def reading_taken(self, reading: Json) -> None:
        """Once the table has answered `done`."""
        felt, view, seat = self._felt, self._view, reading["seat"]
        if felt is None or view["seats_only"]:
            return
        initial, paid = _sure(reading.get("initial")), _sure(reading.get("paid"))
        shown, hand = view["round"], felt.hands.get(seat)
        if not shown or shown["number"] < felt.number:
            self._check_standing(seat, initial)
        elif hand and shown["number"] == felt.number:
            if initial is not None and initial > hand.bet.initial:
                self._due.add(("late_bet", seat))
            is_overpaid = paid and paid > sum(gain for gain in hand.gains.values() if gain > 0)
            if is_overpaid and not shown["withheld"]:
                self._due.add(("mispay", seat))
            elif is_overpaid:
                self._misread.add(seat)

    def _check_standing(self, seat: int, initial: int | None) -> None:
        if initial and not self._view["held"] and seat not in self._keyed:
            wager = self._view["seats"][seat - 1]["wager"]
            if not wager or (cents(wager["initial"]), wager["initial_origin"]) != (initial, "seen"):
                raise Discrepancy(f"Seat {seat} was seen with {initial} cents, and its wager is {wager}.")

    def round_ends(self, felt: RealRound) -> None:
        """In a round that went wrong the screen was not the felt, so an alert may come or not."""
        if felt is not self._felt:
            return
        self._felt = None
        for code, seat in () if felt.muddled else sorted(self._alerts ^ self._due):
            if seat not in self._misread:
                how = "raised no" if (code, seat) in self._due else "was honest, and raised a"
                raise Discrepancy(f"Seat {seat} in round {felt.number} {how} {code}.")


def _wagers(shown: Json) -> dict[int, Json]:
    return {hand["seat"]: hand["wager"] for hand in shown["hands"]}


def _sure(lies: str | None) -> int | None:
    return None if lies is None or lies == "some" else cents(lies)
