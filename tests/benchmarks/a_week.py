"""A week at the console, as fast as the table will take it. It prints the process's memory after each day.

It is a program of its own so that the process holds the table, its windows and little else.
"""

import os
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch

from dealer_assist.game.cards import DECK
from tests.ui.console.dealer import at_the_table
from ui.widgets.application import collected_on_this_thread

DAYS, ROUNDS_A_DAY, SEATS = 7, 24 * 60, 7


class Clock:
    """Stands in for `datetime` in the table's loop, so that a round takes a minute."""

    ahead = timedelta()

    @classmethod
    def now(cls, zone):
        return datetime.now(zone) + cls.ahead


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def play_round(dealer, shoe, chance):
    if len(shoe) < 78:
        shoe[:] = chance.sample(DECK * 6, 312)
        if any(alert.remedy == "register_cards" for alert in dealer.view.alerts):
            dealer.do("register_cards", colours=["red", "blue"], approver={"badge": "floor", "pin": "0000"})
        dealer.do("load_shoe")
    seat = chance.randint(2, SEATS)
    dealer.do("wager", seat=seat, initial=chance.choice([0, chance.randint(5, 500)]))
    if chance.random() < 0.1:
        dealer.do("buy_in", seat=seat, amount=20)
    while not dealer.nets:
        dealer.touch("All to war") if dealer.view.phase == "decision" else dealer.draw(shoe.pop())
    dealer.nets.clear()
    Clock.ahead += timedelta(minutes=1)


def main(folder, pit):
    chance, shoe, more = Random(1), [], f'[pit]\nurl = "{pit}"\n[camera]\nsource = "unplugged.avi"'
    with (
        patch("dealer_assist.table.loop.datetime", Clock),
        patch(
            "dealer_assist.table.loop.steady_seconds", lambda: time.monotonic() + Clock.ahead.total_seconds()
        ),
        at_the_table(Path(folder), table="card_checks = true", more=more, loaded=False, sign=True) as dealer,
        collected_on_this_thread(),
    ):
        for window in (dealer.window, dealer.console.sign):
            window.resize(1920, 1080)
        dealer.wagers((25, 5))
        for _ in range(DAYS):
            for _ in range(ROUNDS_A_DAY):
                play_round(dealer, shoe, chance)
            print(dealer.view.day, dealer.view.round.number, f"{megabytes():.1f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
