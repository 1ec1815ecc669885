"""A pit with a roster, an answered alert, and a day that was signed and then adjusted."""

from contextlib import closing
from datetime import timedelta

from dealer_assist.game.money import Money
from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.compiling import Compiler
from dealer_assist.pit.past_alerts import put_on_record
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.signing import Drop, enter_drops
from tests.dealer_assist.reports.books import DAY, FLOAT, count, deal, live_table
from tests.pit import Shipping, give_pin, put_on_roster, switch
from tests.staged import Staged
from ui.pit.books.reports import sign

HIRED, LEAVER = {"badge": "n-5", "pin": "738204"}, "bo"
REPORTS = [f"report {by} --day {DAY} --format json" for by in ("day", "cash", "exceptions")]


def close_a_day(folder, url):
    folder.mkdir()
    table = live_table(lambda **sections: Staged(folder, **sections)).start(seat1=25)
    with closing(table._running), open_pit(url) as pit, Shipping(table, url) as shipping:
        table.do("buy_in", seat=1, amount=3_500)
        deal(table, "2C KD")
        count(table, FLOAT - 3_475, "close_table")
        shipping.ship()
        put_on_roster(pit, (HIRED["badge"], "Nĭno Floor", "floor"))
        give_pin(pit, **HIRED)
        switch(pit, LEAVER, enabled=False)
        put_on_record(pit, [PitAlert("an alert", "CW-01", "floor_called", "The floor is called.", table.now)])
        pit.acknowledge("an alert", "On my way")
        enter_drops(pit, DAY, [Drop("CW-01", "USD", Money(3_500_00))], None)
        sign(pit, lambda *_: None, Compiler(pit).to_close(DAY))
        enter_drops(pit, DAY, [Drop("CW-01", "USD", Money(3_520_00))], "A note was stuck in the box")
        table.now += timedelta(hours=1)
        shipping.ship()
