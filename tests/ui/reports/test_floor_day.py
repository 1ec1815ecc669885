"""Three simulated tables, from an imported roster to a signed day and its workbook."""

import json
from contextlib import ExitStack, closing
from datetime import date
from random import Random
from types import SimpleNamespace

import pytest
from openpyxl import load_workbook

from dealer_assist.config import load_config
from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.compiling import Compiler
from dealer_assist.pit.database import PitError
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.signing import Drop, enter_drops
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.table.api.commands import parse_command
from hardware_sim.checker.checker import Checker
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.floor import DEALERS_PINS, MANAGER, SUPERVISORS, FloorStaff
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game
from tests.pit import Shipping, login, postgres_pit
from tests.staged import write_config
from tests.ui.cli.in_process import dealer_assist
from ui.pit.books.reports import sign

DAY = date(2030, 1, 1)
PINS = {MANAGER["badge"]: MANAGER["pin"]} | SUPERVISORS | DEALERS_PINS
ROLES = {"M": "Manager", "F": "Floor", "D": "Dealer"}


class SimulatedTable(Bench):
    def __init__(self, folder, number, url, opened):
        self.name = f"CW-0{number}"
        (folder := folder / self.name).mkdir()
        own, settings = (
            login(url, self.name, table=self.name),
            {"id": self.name, "practice": False, "seats": 7},
        )
        shuffler = {"driver": "serial", "port": "shuffler"}
        config = load_config(
            write_config(folder, table=settings | {"quiet_seconds": 3}, shuffler=shuffler, pit={"url": own})
        )
        self.config, self.rig, self.checker = config, Game(config.rules).rig(number), Checker()
        super().__init__(config, self.rig, self.checker, Random(number))
        self.floor = FloorStaff(self, number)
        self.dealer = Dealer(self.rig, self.floor, number, Tempo())
        self.ship = opened(Shipping(self, own)).ship

    def signal(self, given):
        self._tell(self.table.step(given, self.now))

    def play(self, rounds, badge):
        for _ in range(rounds):
            self.felt = self.dealer.play_round(self.checker.round_opens)
            self.read_journal()
            self.checker.round_ends(self.felt)
            self.floor.settle(self.felt, badge)

    @property
    def tray(self):
        """In whole units, from the simulator's own chips and drop box."""
        notes = self.floor.ledger
        win = notes.counts[-1] - notes.counts[0] + notes.credits - notes.fills + notes.drop_box
        figures = {"drop": notes.drop_box, "fills": notes.fills, "credits": notes.credits, "win": win}
        return {name: cents / 100 for name, cents in (figures | {"difference": -notes.overpaid}).items()}


@pytest.fixture
def casino(postgres, tmp_path, monkeypatch):
    url = postgres_pit(postgres)
    listed = "".join(f"{badge};Person {badge};{ROLES[badge[0]]}\r\n" for badge in PINS)
    (tmp_path / "staff.csv").write_text(f"\ufeffBadge;Name;Role\r\n{listed}", encoding="utf-8")
    dealer_assist("pit", "staff", "import", tmp_path / "staff.csv", "--pit", url)
    manager = login(url, "M1", "supervisor")
    for badge, pin in PINS.items():
        monkeypatch.setenv("PIT_NEW_PIN", pin)
        dealer_assist("pit", "staff", "pin", badge, "--pit", manager)
    with ExitStack() as stack:
        opened = stack.enter_context
        tables = [opened(closing(SimulatedTable(tmp_path, number, url, opened))) for number in (1, 2, 3)]
        yield SimpleNamespace(tables=tables, manager=manager, auditor=login(url, "audrey", "auditor"))


def rows_of(sheet):
    headings, *rows = sheet.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def work_the_day(casino, postgres):
    for table, badge in zip(casino.tables, ("D1", "D2", "D3"), strict=True):
        table.ship()
        table.floor.open(table.rig, badge)
        table.play(6, badge)
    dealer_assist("pit", "staff", "disable", "D2", "--pit", casino.manager)
    casino.tables[1].ship()
    assert casino.tables[1].floor.nobody_is_signed_in

    postgres.kill()
    try:
        for table, badge in zip(casino.tables, ("D4", "D5", "D6"), strict=True):
            with pytest.raises(PitError):
                table.ship()
            table.dealer.hand_over(badge)
            table.floor.count()
            table.play(6, badge)
            table.floor.send_back_spare_chips()
    finally:
        postgres.start()
    casino.tables[2].floor.overpay(12_50)
    for table in casino.tables:
        until_shipped(table)
        assert not table.table.state.staff.members["D2"].enabled
        table.floor.close()
        table.ship()


def until_shipped(table):
    """A connection from before the outage fails once more."""
    try:
        table.ship()
    except PitError:
        table.ship()


def test_a_floor_from_its_roster_to_a_signed_day_and_a_late_correction(casino, postgres, tmp_path):
    work_the_day(casino, postgres)
    one, two, _ = casino.tables
    drops = [Drop(table.name, "USD", Money(table.floor.ledger.drop_box)) for table in casino.tables]
    with open_pit(casino.auditor) as pit:
        with pytest.raises(Mistake, match="No drop yet: CW-01, CW-02, CW-03"):
            sign(pit, print, Compiler(pit).to_close(DAY))
        enter_drops(pit, DAY, [drops[0], drops[1]._replace(amount=drops[1].amount * 10), drops[2]], None)
        with_a_wrong_drop = Compiler(pit).to_close(DAY)
        enter_drops(pit, DAY, [drops[1]], "One nought too many")
        with pytest.raises(Mistake, match="figures have changed"):
            sign(pit, print, with_a_wrong_drop)
        signed = sign(pit, print, Compiler(pit).to_close(DAY))
    two.ship()
    assert [drop.amount for drop in read_day(Books.of(two.table.record.journal), DAY).drops] == [
        drops[1].amount * 10,
        drops[1].amount,
    ]

    void = {"do": "void_round", "reason": "Misdeal on video", "approver": {"badge": "F2", "pin": PINS["F2"]}}
    assert one.table.ask(parse_command(json.dumps(void)), one.now).refusal is None
    one.ship()
    dealer_assist("report", "day", "--day", DAY, "--pit", casino.auditor, "--out", tmp_path / "day.xlsx")

    book, trays = load_workbook(tmp_path / "day.xlsx"), [table.tray for table in casino.tables]
    assert [{name: row[name] for name in trays[0]} for row in rows_of(book["Days"])] == trays
    [total], [adjusted] = rows_of(book["Totals"]), rows_of(book["Adjusted totals"])
    assert {name: total[name] for name in trays[0]} == {
        name: sum(tray[name] for tray in trays) for name in trays[0]
    }
    [change] = rows_of(book["Adjustments"])
    assert (change["table"], change["kind"], change["by"], change["reason"]) == (
        "CW-01",
        "round_voided",
        "F2",
        "Misdeal on video",
    )
    assert adjusted["actual_win"] - total["actual_win"] == change["amount"] == one.felt.paid_out / 100 != 0
    assert [(row["by"], row["digest"]) for row in rows_of(book["Signed"])] == [
        ("audrey", signed.signatures[0]["digest"])
    ]
    assert rows_of(book["Signed hashes"])[2]["head"] == casino.tables[2].table.record.journal.head.hash
