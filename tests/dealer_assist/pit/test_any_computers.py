"""Whatever becomes of a table's computers, the books say what happened at the table, once."""

import shutil
from datetime import timedelta
from random import Random

import pytest

from dealer_assist.game.money import ZERO
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.restoring import own_record
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.reports.results import results
from dealer_assist.reports.summaries import altered, summarise
from dealer_assist.table.storage.backup import back_up
from dealer_assist.table.storage.restore import restore
from tests.dealer_assist.reports.books import (
    DAY,
    DEALERS_PIN,
    FLOAT,
    FLOOR,
    MANAGER,
    count,
    live_table,
    set_up,
)
from tests.pit import Shipping, sqlite_pit

DEALERS = (("ann", "Ann Lee"), ("bo", "Bo Diaz"))


class Casino:
    """It keeps its own count of the tray, the rounds and the fills."""

    def __init__(self, stage, url, chance):
        self.url, self.chance = url, chance
        self.table = live_table(stage, pit={"url": url})
        self.tray, self.fills, self.cash, self.nets = FLOAT, 0, 0, []
        self.backups, self.shelf, self.bo_is_disabled = [], [], False
        self.signed = []

    def work(self):
        table, chance = self.table, self.chance
        if table.view.round and not table.view.round.settled:
            table.do("void_round", approver=FLOOR, reason="nobody remembers it")
        if table.view.phase == "closed":
            count(table, self.tray, "open_table")
        table.do("confirm_felt")
        table.do("register_cards", colours=[batch.colour for batch in table.view.batches], approver=FLOOR)
        table.start(seat1=25)
        table.do("buy_in", seat=1, amount=50)
        table.do("fill", chips={"100": 1}, approver=FLOOR)
        self.tray, self.fills, self.cash = self.tray + 50, self.fills + 100, self.cash + 50
        cards, net = chance.choice([("KS 2D", 25), ("3C 9H", -25)])
        table.now += timedelta(minutes=1)
        table.do("deal")
        if chance.random() < 0.5:
            self.backups.append(table.folder / f"backup-{len(self.backups)}")
            back_up(table.config, self.backups[-1])
        table.now += timedelta(minutes=1)
        table.draw(cards)
        self.tray -= net
        self.nets.append(net)
        if chance.random() < 0.2 and table.table.state.staff.members["bo"].enabled:
            table.do("disable_staff", badge="bo", approver=MANAGER)
            self.bo_is_disabled = True
        if chance.random() < 0.5:
            count(table, self.tray, chance.choice(["count_tray", "close_table"]))

    def lose_computer(self):
        with Shipping(self.table, self.url) as shipping, open_pit(self.url) as pit:
            shipping.ship()
            self.signed.append(summarise(pit.books("CW-01"), DAY, ZERO).basis)
        self.table.stop()
        self.shelf.append(
            shutil.move(self.table.config.data, self.table.folder / f"lost-{self.chance.random()}")
        )
        self.table.now += timedelta(hours=self.chance.choice([0.5, 2, 13]))

    def start_empty(self):
        self.table.restart()
        set_up(self.table, DEALERS, self.tray)

    def bring_one_back(self):
        shutil.move(self.shelf.pop(self.chance.randrange(len(self.shelf))), self.table.config.data)
        self.table.restart()

    def restore_without_pit(self):
        if not self.backups:
            return self.start_empty()
        return self._restore(self.chance.choice(self.backups), [])

    def restore(self):
        with own_record(self.table.config) as in_pit:
            self._restore(self.chance.choice([None, *self.backups]), in_pit)
        assert self.table.table.state.staff.members["bo"].enabled != self.bo_is_disabled

    def _restore(self, backup, in_pit):
        table = self.table
        code = restore(table.config, backup, in_pit, table.now).losses.restore_code
        table.restart()
        if code:
            table.do("change_pin", **MANAGER, approver=MANAGER | {"pin": code})
        for who in (FLOOR, {"badge": "ann", "pin": DEALERS_PIN}):
            if not table.table.state.staff.has_pin(who["badge"]):
                table.do("change_pin", **who, approver=MANAGER)
        if table.view.round and not table.view.round.settled:
            table.do("void_round", approver=FLOOR, reason="nobody remembers it")
        table.do("sign_in", badge="ann", pin=DEALERS_PIN)

    def check(self, books):
        days = [
            read_day(books, DAY + timedelta(days=n)) for n in range((self.table.now.date() - DAY).days + 1)
        ]
        shifts = [shift for day in days for shift in day.shifts]
        assert [result.seats[0].net.cents // 100 for result in results(books)] == self.nets
        assert sum(day.play.rounds for day in days) == len(self.nets)
        totals = [
            sum(getattr(shift, name).cents for shift in shifts) // 100
            for name in ("fills", "buy_ins", "card_win")
        ]
        assert totals == [self.fills, self.cash, -sum(self.nets)]
        assert {shift.difference.cents for shift in shifts} == {0}


@pytest.mark.parametrize("seed", range(2))
def test_the_books_hold_each_round_fill_and_buy_in_once_and_the_tray_agrees(stage, tmp_path, seed):
    casino = Casino(stage, sqlite_pit(tmp_path), chance := Random(seed))
    ways = [casino.start_empty, casino.bring_one_back, casino.restore_without_pit, casino.restore]
    for way in [*chance.sample(ways, 4), *chance.sample(ways, 2), casino.restore]:
        casino.work()
        casino.lose_computer()
        way()
    casino.work()
    if casino.table.view.phase != "closed":
        count(casino.table, casino.tray, "close_table")
    with Shipping(casino.table, casino.url) as shipping, open_pit(casino.url) as pit:
        shipping.ship()
        casino.check(pit.books("CW-01"))
        # A range of days, and the signing of one, read them so.
        casino.check(pit.books("CW-01").afresh())
        assert not any(altered(pit.books("CW-01"), {DAY: basis}) for basis in casino.signed)
    casino.check(Books.of(casino.table.table.record.journal))
