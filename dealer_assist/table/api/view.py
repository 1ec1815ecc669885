"""All that a screen or an outside program may see of the table.

These are built from the journaled state alone, never from the vault, so none can hold a hidden card.
"""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Literal

from dealer_assist.game.cards import Card
from dealer_assist.game.chips import PENNSYLVANIA, ChipSet
from dealer_assist.game.layout import Place
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import DEFAULT_CURRENCY, DEFAULT_LOCALE, Notation
from dealer_assist.game.payouts import Action, Outcome, WagerKind
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.settings.locales import Paper
from dealer_assist.table.api.fields import Role
from dealer_assist.table.api.signals import DeckScore, Mark, SpotKind

Phase = Literal["closed", "no_shoe", "burn", "betting", "dealing", "decision", "war"]
Source = Literal["shoe", "camera", "keyed", "inserted"]
BatchStatus = Literal["unshuffled", "shuffling", "shuffled", "in_shoe", "held"]
Doubt = Literal[
    "extra_card", "held_card", "stalled_deal", "unread_burn", "cards_after_surrender",
    "restart", "link_lost", "past_cover_card", "too_many_held", "unseen_result", "burn_put_back",
    "cards_left_over", "camera",
]  # fmt: skip
"""Why the screen may not match the felt."""
Step = Literal["deal", "cover_card", "load_shoe"]
"""What can be taken back until the next card, besides a wager."""
Result = Literal["win", "lose", "surrender", "push"]
ChipsCode = Literal["late_bet", "mispay"]


@dataclass(frozen=True, slots=True)
class Limits:
    seats: int
    minimum: Money
    maximum: Money
    tie_minimum: Money
    tie_maximum: Money
    late_change_limit: Money = ZERO
    """How far the dealer alone may change a seat's amounts after the cards."""


@dataclass(frozen=True, slots=True)
class HouseView:
    name: str = ""
    currency: str = DEFAULT_CURRENCY
    locale: str = DEFAULT_LOCALE
    paper: Paper = "letter"
    chips: ChipSet = PENNSYLVANIA

    @property
    def notation(self) -> Notation:
        return Notation(self.currency, self.locale)


@dataclass(frozen=True, slots=True)
class Alert:
    """One sentence for the dealer. `remedy` is the command most likely to deal with it."""

    code: str
    text: str
    blocking: bool = False
    remedy: str | None = None
    cause: Doubt | None = None
    proposal: dict[str, Any] | None = None
    """A whole command that the camera suggests."""
    seat: int | None = None
    """For `late_bet` and `mispay`."""


@dataclass(frozen=True, slots=True)
class ChipsAlert:
    """The chips on one of a seat's spots are not what they should be."""

    code: ChipsCode
    spot: SpotKind
    seen: Money
    due: Money
    """The wager that stands, or what the seat's calls pay."""


@dataclass(frozen=True, slots=True)
class CardView:
    draw: int
    at: datetime
    source: Source
    place: Place | None
    """None while the card is held."""
    face: Literal["up", "down", "unread"]
    card: Card | None
    """Only when face up."""
    read_as: Card | None = None
    """What the shoe said, if a correction overruled it."""
    blank: bool = False
    """No value was ever read or keyed for it."""
    mark: Mark | None = None
    """What the camera makes of it."""
    may_retype: bool = False
    """The dealer keyed its value and may still change it without the floor."""


@dataclass(frozen=True, slots=True)
class Call:
    """One thing for the dealer's hands to do with one wager."""

    wager: WagerKind
    action: Action
    stake: Money
    amount: Money
    """What is paid, taken (also on surrender), or pushed or returned. Never negative."""
    odds: int
    chips: dict[Money, int]
    """The chips that make a payment."""
    carried: bool
    """The stake was carried from the last round, so the amount is a guess."""
    for_dealer: bool


@dataclass(frozen=True, slots=True)
class HandView:
    """One seat in one round."""

    seat: int
    wager: Wager
    cards: tuple[CardView, ...]
    outcome: Outcome | Literal["returned"] | None
    decision: Decision | None
    may_decide: bool
    """The seat is tied and `decide` would be accepted, for a first choice or a change of mind."""
    war_due: Money
    """The War Wager to put down now, or 0."""
    surrender_refund: Money
    calls: tuple[Call, ...]
    """What is left to do for wagers that the dealer has not yet settled."""
    difference: Money
    """After a correction or void, against what was already done: give back if above 0, collect if below."""
    net: Money | None
    """The player's gain so far; None in a preview where it hangs on a hidden card."""
    out_of_limits: bool
    difference_for_dealer: Money = ZERO
    """As `difference`, on the wager for the dealer. It is not the player's to have or to pay."""
    overturned: Outcome | Literal["returned"] | None = None
    """For a seat with no amount, in place of `difference`: what was done before, and must be undone."""
    chips_alert: ChipsAlert | None = None
    """The seat's `mispay`, or else its `late_bet`."""


@dataclass(frozen=True, slots=True)
class RoundView:
    number: int
    rules_version: int
    opened_at: datetime
    settled: bool
    void: bool
    corrected: bool
    seats_only: bool
    withheld: bool
    """`check_felt` is up: show CHECK SEATS. The hands then hold no calls and no difference."""
    dealer: tuple[CardView, ...]
    hands: tuple[HandView, ...]
    draws: tuple[CardView, ...]
    """Every card of the round in the order drawn, burns included."""
    due: Place | None
    """Where the next card goes."""
    burned: int
    """In the run of burns under way or just finished, how many are out."""
    burns_due: int
    """How many of that run are still to come."""
    currency: str = DEFAULT_CURRENCY


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat's standing wager, which the next round will open on."""

    seat: int
    wager: Wager | None
    usual: tuple[Money, ...]
    """Its recent Initial Wagers, latest first."""
    last_tie: Money
    out_of_limits: bool
    rated: bool = False
    kept_minimum: Money | None = None
    name: str | None = None
    sitting: int | None = None
    """Changes when its rated player does, and names nobody."""


@dataclass(frozen=True, slots=True)
class BatchView:
    colour: str
    status: BatchStatus


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    seat: int
    stack: Money
    name: str | None = None


@dataclass(frozen=True, slots=True)
class RecentRound:
    number: int
    war: bool
    outcomes: dict[int, Result]
    """By seat. A wager that was handed back is a push."""


@dataclass(frozen=True, slots=True)
class SessionView:
    """A game for points."""

    rounds: int
    ends_at: datetime | None
    over: bool
    standings: tuple[Standing, ...]


@dataclass(frozen=True, slots=True)
class StaffView:
    """No badge, since players can read the console."""

    name: str
    role: Role
    enabled: bool
    has_pin: bool = False


@dataclass(frozen=True, slots=True)
class SlipView:
    slip: Literal["fill", "credit"]
    number: int
    amount: Money
    void: bool


@dataclass(frozen=True, slots=True)
class MarkerView:
    """An unpaid marker. No player's number, since players can read the console."""

    number: int
    day: date
    seats: tuple[int, ...]
    """Where its player sits now."""
    amount: Money
    owed: Money
    currency: str
    issued_at: datetime | None = None
    may_void: bool = False


@dataclass(frozen=True, slots=True)
class NotedChips:
    """The figures last noted for the rated player at these seats, which `correct_chips` would replace."""

    seats: tuple[int, ...]
    chips_in: Money
    chips_out: Money | None


@dataclass(frozen=True, slots=True)
class ComingLimits:
    limits: Limits
    at: datetime


@dataclass(frozen=True, slots=True)
class Effect:
    """How a correction changes what one seat, or its wager for the dealer, gains in the round."""

    seat: int
    for_dealer: bool
    before: Money
    after: Money | None = None
    """None where it hangs on a hidden card, or the seat is back in play."""


@dataclass(frozen=True, slots=True)
class Question:
    """What the dealer has asked the pit to approve."""

    number: int
    command: dict[str, Any]
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class CheckView:
    """A batch being run through the shoe."""

    colour: str
    counted: int
    expected: int
    unread: int


@dataclass(frozen=True, slots=True)
class View:
    phase: Phase
    cards_drawn: int
    held: int
    batch: str | None
    devices: dict[str, Literal["online", "offline"]]
    alerts: tuple[Alert, ...]
    """The most pressing first."""

    table: str
    practice: bool
    dealer: str | None
    needs: Literal["add_staff", "sign_in", "open_table", "register_cards"] | None
    """The next step towards dealing at a live table."""
    rules: Rules
    rules_version: int
    limits: Limits
    settle_from: Literal["right", "left"]
    """The side, as the dealer stands, that the house settles first. Seat 1 is on the left."""
    keyed_cards: bool
    """The shoe is manual or offline, so the dealer keys every card."""
    seats_only: bool
    seats: tuple[SeatView, ...]
    round: RoundView | None
    """The open round, or else the last."""
    earlier: RoundView | None
    """The one of `outstanding` that changed last."""
    held_cards: tuple[CardView, ...]
    burns_due: int
    """Outside a round."""
    last_round: bool
    """The cover card is out."""
    next_batch: BatchView | None
    session: SessionView | None
    refusals: dict[str, str]
    """Why a key is greyed, by command: the reason that the command itself would give."""
    burned_cards: tuple[CardView, ...] = ()
    """Burned since the last round."""
    staff: tuple[StaffView, ...] = ()
    slips: tuple[SlipView, ...] = ()
    """Since the opener."""
    coming_limits: ComingLimits | None = None
    question: Question | None = None
    pit_approved: bool = False
    """The last question was approved. One can also be denied, be withdrawn, or lapse."""
    has_pit: bool = False
    check: CheckView | None = None
    day: date | None = None
    """The gaming day."""
    batches: tuple[BatchView, ...] = ()
    """The next comes first."""
    outstanding: tuple[RoundView, ...] = ()
    """Every round but `round` that has something left for the dealer to do, oldest first."""
    clock_ahead: int = 0
    """After a jump, the seconds by which the computer's clock is ahead of the table's time."""
    last_buy_ins: dict[int, Money] = field(default_factory=dict)
    """By seat, the one that `void_buy_in` would take back. Never a total: players can read the console."""
    undoes: Literal["wager"] | Step | None = None
    """What `undo` would take back."""
    quick_amounts: tuple[Money, ...] = ()
    """The same at every seat, smallest first."""
    recent: tuple[RecentRound, ...] = ()
    """Oldest first, without a round whose result is withheld."""
    house: HouseView = field(default_factory=HouseView)
    drop_currencies: dict[date, tuple[str, ...]] = field(default_factory=dict)
    """For each of the last gaming days that was not played in today's currency alone, those it was."""
    markers: tuple[MarkerView, ...] = ()
    """The unpaid ones, oldest first."""
    noted_chips: tuple[NotedChips, ...] = ()
    chip_cameras_trusted: bool | None = None
    """Whether the low cameras have passed `chips test`. None at a table that has none."""
    camera_deals: bool = False
    """The camera is the shoe, and online."""
    deck_score: DeckScore | None = None
    """None until the overhead camera has been scored on a card."""


@dataclass(frozen=True, slots=True)
class Preview:
    """A round as a correction would leave it. Hidden cards stay face down."""

    round: RoundView | None
    held: int
    needs_floor: str | None
    """Why the dealer alone may not confirm it."""
    withdraws: int | None
    """A later round that would give its cards back."""
    ask_paid: tuple[int, ...] = ()
    """The seats whose calls would change, if any of those has been shown. Then `paid` matters."""
    doubt: Doubt | None = None
    """Why `check_felt` would be up afterwards."""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class SettledSeat:
    seat: int
    cards: tuple[Card, ...]
    net: Money


@dataclass(frozen=True, slots=True)
class Settled:
    """A round's result, for other programs."""

    round: int
    void: bool
    dealer: tuple[Card, ...]
    seats: tuple[SettledSeat, ...]
    rules_version: int
    currency: str
    house: str


@dataclass(frozen=True, slots=True)
class CheckResult:
    colour: str
    missing: tuple[Card, ...]
    extra: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Report:
    """Everything that one input caused. It is made only after the journal has it."""

    settled: tuple[Settled, ...] = ()
    view: View | None = None
    """None if nothing to be seen has changed."""
    preview: Preview | None = None
    recall: RoundView | None = None
    checked: CheckResult | None = None
    refusal: str | None = None
