"""A live table with real staff, for tests of the books."""

from datetime import date, timedelta

from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.reports.records import day_sheets
from dealer_assist.reports.totals import totals_of
from dealer_assist.settings.house import US_LOGGING_LEVEL
from dealer_assist.table.storage.upgrades import read_event

MANAGER, FLOOR = {"badge": "m", "pin": "731958"}, {"badge": "f", "pin": "620471"}
DEALERS_PIN = "550913"
APPROVED = {"approver": FLOOR, "reason": "seen on video"}
DAY, NEXT_DAY = date(2030, 3, 1), date(2030, 3, 2)
FLOAT = 10_000


def chips(amount):
    return {"100": int(amount // 100), "0.50": int(amount % 100 * 2)}


def live_table(stage, dealers=(("ann", "Ann Lee"), ("bo", "Bo Diaz")), **sections):
    """Open at noon on DAY with FLOAT in the tray, its first dealer signed in, and nothing ever burned."""
    rules = {"preset": "even-money", "second_tie": "pays_double", "war_burn": 0, "card_hours": 100}
    sections = {"rules": rules} | sections
    table = stage(**sections | {"table": {"practice": False} | sections.get("table", {})})
    return set_up(table, dealers)


def set_up(table, dealers, tray=FLOAT):
    table.do("add_staff", name="Mia Chen", role="manager", **MANAGER)
    table.do("add_staff", name="Fay Ward", role="floor", approver=MANAGER, **FLOOR)
    for badge, name in dealers:
        table.do("add_staff", badge=badge, name=name, role="dealer", pin=DEALERS_PIN, approver=MANAGER)
    table.do("sign_in", badge=dealers[0][0], pin=DEALERS_PIN)
    count(table, tray, "open_table")
    colours = ["red", "blue"] if table.config.rules.shuffle == "batches" else ["red"]
    table.do("register_cards", colours=colours, approver=FLOOR)
    return table


def count(table, amount, verb="count_tray"):
    table.do(verb, chips=chips(amount), approver=FLOOR)


def deal(table, cards, seconds=30):
    table.do("deal")
    table.now += timedelta(seconds=seconds)
    table.draw(cards)


def books(table, day=DAY):
    return read_day(Books.of(table.table.record.journal), day)


def rounds_in(books):
    """Each as it was last settled, in order."""
    return [read_event(entry).record for entry in books.last_settlements()]


def written(of, *names):
    """Those figures as text, with None left as it is."""
    return [None if getattr(of, name) is None else str(getattr(of, name)) for name in names]


def added_up(report, *days):
    """As the pit totals its tables."""
    return totals_of(report, [sheet for day in days for sheet in day_sheets(report, day, US_LOGGING_LEVEL)])
