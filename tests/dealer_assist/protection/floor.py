"""Rounds as the pit sees them, dealt from real shoes through the real layout and payouts."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count

from dealer_assist.game.cards import DECK
from dealer_assist.game.layout import Drawn, lay_out
from dealer_assist.game.money import ZERO
from dealer_assist.game.payouts import net, payouts
from dealer_assist.game.presets import house_rules
from dealer_assist.game.wagers import Decision
from dealer_assist.protection.facts import LateChange, SeatRound

RULES = house_rules()
OPENING = datetime(2026, 3, 1, 12, tzinfo=UTC)


class Table:
    """Everyone goes to war. Seat 1 is player P1 and so on, unless `players` says otherwise."""

    def __init__(self, random, name="CW1", rules=RULES):
        self.random, self.name, self.rules = random, name, rules
        self.dealer, self.players = "D1", {}
        self._numbers, self._shoe = count(1), []

    def deal(self, wagers, *, only_if=None, late=None):
        """One round. `only_if` rigs its nets, and `late` turns wagers and nets into the changed wagers."""
        decisions = dict.fromkeys(wagers, Decision("war"))

        def nets(wagers, layout):
            settled = payouts(self.rules, wagers, decisions, layout)
            return {seat: net(settled, seat) for seat in wagers}

        layout = self._lay_out(wagers, decisions)
        while only_if and not only_if(nets(wagers, layout)):
            layout = self._lay_out(wagers, decisions)
        before = nets(wagers, layout)
        changed = wagers | late(wagers, before) if late else wagers
        after, number = nets(changed, layout) if late else before, next(self._numbers)
        return [
            SeatRound(
                table=self.name,
                round=number,
                at=OPENING + timedelta(minutes=number),
                dealer=self.dealer,
                seat=seat,
                player=self.players.get(seat, f"P{seat}"),
                rules=self.rules,
                initial=now.initial,
                tie=now.tie,
                net=after[seat],
                late=None
                if now == wagers[seat]
                else LateChange(
                    now.initial - wagers[seat].initial, now.tie - wagers[seat].tie, after[seat] - before[seat]
                ),
            )
            for seat, now in changed.items()
        ]

    def play(self, rounds, wagers, **how):
        return [seat for _ in range(rounds) for seat in self.deal(wagers, **how)]

    def _lay_out(self, wagers, decisions):
        if len(self._shoe) < max(self.rules.cards_per_shoe // 4, 30):
            self._shoe = self.random.sample(DECK * self.rules.decks_per_shoe, self.rules.cards_per_shoe)
        line = [Drawn(*draw) for draw in enumerate(self._shoe[:30])]
        layout = lay_out(self.rules, wagers, decisions, line)
        del self._shoe[: len(layout.places)]
        return layout


def voided(seats):
    return [replace(seat, void=True, net=ZERO, correction_gain=-seat.net) for seat in seats]
