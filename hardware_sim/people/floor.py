"""The people around a live table's dealer: supervisors who sign, players who buy in, and their own books."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random

from hardware_sim.chips import worth
from hardware_sim.equipment.rig import Rig
from hardware_sim.equipment.tray import RealTray, keyed
from hardware_sim.felt import RealRound
from hardware_sim.house import Json, Scale, currency_of, written
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.paying import has_difference
from hardware_sim.people.screen import FLOOR, Confused, DealerScreen, JsonConsole

MANAGER = {"badge": "M1", "pin": "480213"}
SUPERVISORS = {"F1": "915037", "F2": "264880", "F3": "703159"}
DEALERS_PINS = {"D1": "5093", "D2": "837261", "D3": "190475", "D4": "6428", "D5": "372950", "D6": "751846"}
DEALERS = tuple(DEALERS_PINS)

_BUY_INS = (0, 0, 0, 40_00, 100_00, 200_00, 500_00)
"""Many players bring chips from another table."""
_CHIPS_CARRIED = (None, 0, 35_00, 150_00, 1_212_50)
"""What a rated player brings or leaves with, if the floor sees it."""
_UNSEEN_CHIP = 25_00


@dataclass(slots=True)
class FloorNotes:
    """What really happened in one currency, in cents, known without the table's help."""

    counts: list[int] = field(default_factory=list)
    fills: int = 0
    credits: int = 0
    drop_box: int = 0
    won_on_the_cards: int = 0
    unkeyed: list[int] = field(default_factory=list)
    """After each count, how much of that win was on amounts that the console was never given."""
    overpaid: int = 0
    rounds: Counter[str] = field(default_factory=Counter)
    """By dealer, without void ones."""
    players_won: Counter[str] = field(default_factory=Counter)
    players_cash: Counter[str] = field(default_factory=Counter)
    chips_in: Counter[str] = field(default_factory=Counter)
    chips_out: Counter[str] = field(default_factory=Counter)
    markers_issued: Counter[str] = field(default_factory=Counter)
    markers_repaid: Counter[str] = field(default_factory=Counter)
    """All four are by player."""
    tokes: int = 0


def _unkeyed(felt: RealRound) -> int:
    """What the house won beyond what the console's amounts come to."""
    return sum(sum(felt.as_keyed(seat).gains.values()) for seat in felt.hands) - felt.paid_out


def _tokes(felt: RealRound) -> int:
    """Those that the console was told of."""
    return sum(felt.as_keyed(seat).tokes for seat in felt.hands)


class FloorStaff:
    """It is also the dealer's console, where each person keys their own PIN."""

    def __init__(self, console: JsonConsole, seed: int) -> None:
        self.on_duty, self.dealers_pin = "F1", ""
        self.dealers = list(DEALERS)
        """Those who have not left."""
        self.ledgers: dict[str, FloorNotes] = defaultdict(FloorNotes)
        self.meanwhile: Callable[[float], None] = lambda _: None
        """Told how long the dealer has just waited."""
        self._console, self._screen, self._chance = console, DealerScreen(self), Random(f"floor {seed}")
        self._seated: dict[int, str | None] = {}
        self._bring_a_tray()

    @property
    def ledger(self) -> FloorNotes:
        return self.ledgers[self.currency]

    @property
    def rated(self) -> dict[int, str]:
        return {seat: player for seat, player in self._seated.items() if player}

    @property
    def view(self) -> Json:
        return self._console.view

    def send(self, command: Json) -> list[Json]:
        if command.get("approver") == FLOOR:
            command = command | {"approver": {"badge": self.on_duty, "pin": SUPERVISORS[self.on_duty]}}
        if command["do"] == "sign_in":
            self.dealers_pin = DEALERS_PINS[command["badge"]]
            command = command | {"pin": self.dealers_pin}
        return self._console.send(command)

    def wait(self, seconds: float) -> None:
        self._console.wait(seconds)
        self.meanwhile(seconds)

    def hire(self) -> None:
        do = self._screen.do
        do("add_staff", name="Manager", role="manager", **MANAGER)
        for badge, pin in (SUPERVISORS | self._dealers_pins).items():
            role = "floor" if badge in SUPERVISORS else "dealer"
            do("add_staff", badge=badge, name=_name_of(badge), role=role, pin=pin, approver=MANAGER)

    def set_lost_pins(self, restore_code: str | None) -> None:
        """After a restore. A dealer who has been signed out finishes the round first."""
        do = self._screen.do
        if restore_code:
            do("change_pin", **MANAGER, approver={"badge": MANAGER["badge"], "pin": restore_code})
        lost = {each["name"] for each in self._screen.view["staff"] if not each["has_pin"]}
        for badge, pin in (SUPERVISORS | self._dealers_pins).items():
            if _name_of(badge) in lost:
                do("change_pin", badge=badge, pin=pin, approver=MANAGER)
        do("acknowledge", code="restored", approver=MANAGER)

    @property
    def nobody_is_signed_in(self) -> bool:
        return bool(self._screen.alert("no_dealer"))

    def open(self, rig: Rig, dealer: str) -> None:
        self._screen.do("sign_in", badge=dealer)
        other_chips = (self.currency, self.scale) != (
            currency_of(self.view["rules"]),
            Scale.from_view(self.view),
        )
        if other_chips:
            self._bring_a_tray()
        self.count("open_table")
        if other_chips and self._screen.alert("opener_differs"):
            self._screen.do("acknowledge", code="opener_differs", approver=FLOOR)
        self._screen.do("register_cards", colours=rig.colours, approver=FLOOR)
        rig.open_new_cards()

    def close(self) -> None:
        # A difference outlasts the closer, and another currency would wait for it.
        for shown in filter(None, (*self.view["outstanding"], self.view["round"])):
            if shown in self.view["outstanding"] or any(map(has_difference, shown["hands"])):
                self._screen.do("calls_done", round=shown["number"])
        self.count("close_table")
        self._seated = {}

    def count(self, do: str = "count_tray") -> None:
        self._screen.do(do, chips=keyed(self.tray.chips), approver=FLOOR)
        self.ledger.counts.append(worth(self.tray.chips))
        self.ledger.unkeyed.append(0)

    def settle(self, felt: RealRound, dealer: str) -> None:
        """The round's chips leave or reach the tray, and the floor sees to whatever is due after it."""
        self.ledger.rounds[dealer] += not felt.void
        for seat, hand in felt.hands.items():
            self._hand_over(hand.won + hand.won_for_dealer)
            if player := self._seated.get(seat):
                self.ledger.players_won[player] += hand.won
        self.ledger.unkeyed[-1] += _unkeyed(felt)
        self.ledger.tokes += _tokes(felt)
        self._mind_players(felt)
        self._call_for_a_fill()
        for code in ("cash_logging", "cash_report"):
            if self._screen.alert(code):
                self._screen.do("acknowledge", code=code, approver=FLOOR)

    def overpay(self, amount: int) -> None:
        self.tray.pay(amount)
        self.ledger.overpaid += amount

    def review(self, felt: RealRound, dealer: Dealer) -> None:
        """The video shows a chip that the dealer missed in an earlier round, or else a misdeal."""
        hands = self._screen.recall(felt.number)["hands"]
        # A carried call was settled on what lay there, so the dealer can have missed no chip of it.
        keyed = [hand["seat"] for hand in hands if hand["wager"]["initial_origin"] == "keyed"]
        plain = [
            hand
            for seat, hand in felt.hands.items()
            if seat in keyed and hand.bet.initial and hand.outcome in ("win", "lose") and not felt.seats_only
        ]
        with self.revising(felt):
            if plain and self._chance.random() < 0.7:
                hand = self._chance.choice(plain)
                hand.bet = replace(hand.bet, initial=hand.bet.initial + self.scale.like(_UNSEEN_CHIP))
                dealer.put_amounts_right(felt)
            else:
                dealer.void(felt, "Misdeal seen on video")

    @contextmanager
    def revising(self, felt: RealRound) -> Iterator[None]:
        """Books whatever becomes of a round that has already been settled."""
        paid_out, unkeyed, tokes = felt.paid_out, _unkeyed(felt), _tokes(felt)
        yield
        self._hand_over(felt.paid_out - paid_out)
        self.ledger.unkeyed[-1] += _unkeyed(felt) - unkeyed
        self.ledger.tokes += _tokes(felt) - tokes

    def send_back_spare_chips(self) -> None:
        if chips := self.tray.spare():
            self._screen.do("credit", chips=keyed(chips), approver=FLOOR, dealer_pin=self.dealers_pin)
            self.tray.chips -= chips
            self.ledger.credits += worth(chips)

    def enter_drop(self) -> None:
        """The count room opens the drop box, and books all of it to the current day."""
        self._screen.do("enter_drop", amount=written(self.ledger.drop_box), approver=MANAGER)

    def turn_away_leavers(self) -> None:
        """Each tries to sign in with their old badge and PIN."""
        for badge, pin in DEALERS_PINS.items():
            signing_in = {"do": "sign_in", "badge": badge, "pin": pin}
            if badge not in self.dealers and self._console.send(signing_in)[-1]["type"] == "done":
                raise Confused(f"Dealer {badge} has left, and could still sign in.")

    @property
    def _dealers_pins(self) -> dict[str, str]:
        return {badge: DEALERS_PINS[badge] for badge in self.dealers}

    def _bring_a_tray(self) -> None:
        self.currency, self.scale = currency_of(self.view["rules"]), Scale.from_view(self.view)
        self.tray = RealTray(self.scale)

    def _hand_over(self, won: int) -> None:
        self.tray.settle(won)
        self.ledger.won_on_the_cards -= won

    def _mind_players(self, felt: RealRound) -> None:
        for seat in sorted(self._seated.keys() - felt.hands.keys()):
            left = self._seated[seat]
            chips_out = self._see_chips(self.ledger.chips_out, left) if left else None
            self._screen.do("rate_player", seats=[seat], chips_out=chips_out)
            del self._seated[seat]
        for seat in sorted(felt.hands.keys() - self._seated.keys()):
            if cash := self.scale.like(self._chance.choice(_BUY_INS)):
                self._screen.do("buy_in", seat=seat, amount=written(cash))
                self.tray.pay(cash)
                self.ledger.drop_box += cash
            player = self._seated[seat] = self._chance.choice([None, f"{self._chance.randint(1001, 1012)}"])
            if player:
                chips_in = self._see_chips(self.ledger.chips_in, player)
                self._screen.do("rate_player", seats=[seat], player=player, chips_in=chips_in)
                self.ledger.players_cash[player] += cash

    def _see_chips(self, notes: Counter[str], player: str) -> str | None:
        if (carried := self._chance.choice(_CHIPS_CARRIED)) is None:
            return None
        notes[player] += self.scale.like(carried)
        return written(self.scale.like(carried))

    def _call_for_a_fill(self) -> None:
        if chips := self.tray.wanted():
            self._screen.do("fill", chips=keyed(chips), approver=FLOOR)
            self.tray.chips += chips
            self.ledger.fills += worth(chips)


def _name_of(badge: str) -> str:
    return f"{'Supervisor' if badge in SUPERVISORS else 'Dealer'} {badge[1:]}"
