"""Settled rounds, cut down to the money in them."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime, timedelta
from itertools import zip_longest
from typing import NamedTuple

from dealer_assist.game.money import Money
from dealer_assist.game.rules import Rules
from dealer_assist.journal.entries import Entry
from dealer_assist.reports.settlements import Settlement, read_settlement
from dealer_assist.reports.source import Source
from dealer_assist.reports.theory import Theory, theory_of
from dealer_assist.table.model.play_events import RoundSettled

LONGEST_PAUSE = timedelta(minutes=5)
"""A longer wait between two rounds is an idle table, not a slow game."""


class Hand(NamedTuple):
    """One seat in one round, in cents. A net is the gain of whoever the wager was for."""

    seat: int
    player: str | None
    initial: int
    tie: int
    war_tie: int
    for_dealer: int
    net: int
    net_for_dealer: int
    carried: int
    """The part of the Initial and Tie Wagers that nobody keyed for this round."""
    carried_net: int
    surrendered: bool
    forfeit: int
    forfeit_for_dealer: int


class Dealt(NamedTuple):
    """A round as one of its settlements left it. A void round has no hands."""

    number: int
    day: date
    opened_at: datetime
    dealer: str
    shoe: int
    void: bool
    corrected: bool
    seats_only: bool
    theory: Theory
    hands: tuple[Hand, ...]
    took: timedelta
    """Until the next round opened or, before a pause, until its result."""

    @property
    def win(self) -> Money:
        """The tray's gain, wagers for the dealer included."""
        return Money(-sum(hand.net + hand.net_for_dealer for hand in self.hands))

    @property
    def carried_win(self) -> Money:
        return Money(-sum(hand.carried_net for hand in self.hands))


class Rounds:
    """Reads each settlement once, however many folds look at it."""

    def __init__(self, source: Source, rule_sets: Mapping[int, Rules]) -> None:
        self._source = source
        self._theories = {version: theory_of(rules) for version, rules in rule_sets.items()}
        self._read: dict[int, Dealt] = {}

    def settled(self, entry: Entry) -> Dealt:
        if entry.seq not in self._read:
            self._read[entry.seq] = self._dealt(read_settlement(entry), entry.at)
        return self._read[entry.seq]

    def moved(self, entry: Entry) -> tuple[Money, Money]:
        """The tray's gain from this settlement alone, and the part of that on carried amounts."""
        now = self.settled(entry)
        if entry.data["first"]:
            return now.win, now.carried_win
        earlier = [each for each in self.settlements(now.number) if each.seq < entry.seq]
        before = self.settled(earlier[-1])
        return now.win - before.win, now.carried_win - before.carried_win

    def settlements(self, number: int) -> list[Entry]:
        return self._source.pick([RoundSettled.kind], round=number)

    def of_day(self, day: date) -> list[Dealt]:
        return self.latest(self._source.pick([RoundSettled.kind], day=day))

    def latest(self, settlements: Iterable[Entry]) -> list[Dealt]:
        """Each round as the last of these left it, in order."""
        first: dict[int, Dealt] = {}
        last: dict[int, Dealt] = {}
        for round in map(self.settled, settlements):
            first.setdefault(round.number, round)
            last[round.number] = round
        rounds = [last[number] for number in sorted(last)]
        paced = []
        for round, following in zip_longest(rounds, rounds[1:]):
            gap = following.opened_at - round.opened_at if following else None
            took = gap if gap and timedelta() < gap <= LONGEST_PAUSE else first[round.number].took
            paced.append(round._replace(took=took))
        return paced

    def _dealt(self, round: Settlement, settled_at: datetime) -> Dealt:
        return Dealt(
            round.number,
            round.day,
            round.opened_at,
            round.dealer,
            round.shoe,
            round.void,
            round.corrected,
            round.seats_only,
            self._theories[round.rules_version],
            () if round.void else tuple(_hands(round)),
            took=max(timedelta(), min(settled_at - round.opened_at, LONGEST_PAUSE)),
        )


def _hands(round: Settlement) -> Iterator[Hand]:
    for seat, wager in sorted(round.wagers.items()):
        initial_carried, tie_carried = wager.initial_origin == "carried", wager.tie_origin == "carried"
        guessed = {"initial": initial_carried, "war": initial_carried, "tie": tie_carried, "war_tie": False}
        nets, forfeits, carried_net, war_tie, surrendered = [0, 0], [0, 0], 0, 0, False
        for payout in round.payouts:
            if payout.seat != seat:
                continue
            nets[payout.for_dealer] += payout.net
            if guessed[payout.wager] and not payout.for_dealer:
                carried_net += payout.net
            if payout.wager == "war_tie":
                war_tie = payout.stake
            if payout.action == "surrender":
                surrendered, forfeits[payout.for_dealer] = True, -payout.net
        yield Hand(
            seat,
            round.players.get(seat),
            wager.initial,
            wager.tie,
            war_tie,
            # With no Initial Wager to ride on, a wager for the dealer is handed back.
            wager.for_dealer if wager.initial else 0,
            nets[False],
            nets[True],
            wager.initial * initial_carried + wager.tie * tie_carried,
            carried_net,
            surrendered,
            forfeits[False],
            forfeits[True],
        )
