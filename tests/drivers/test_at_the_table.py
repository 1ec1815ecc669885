"""The drivers inside a real headless table."""

from random import Random

import pytest

from dealer_assist.game.cards import Card
from dealer_assist.table.storage.record import read_record
from hardware_sim.protocols.shoes import SHOES
from tests.drivers.bench import configure, loaded_shuffler, on, spoken
from tests.staged import FLOOR


def open_a_round(table):
    table.do("load_shoe")
    table.do("burn")
    table.do("wager", seat=1, initial=25, tie=0)
    table.do("deal")


@pytest.mark.parametrize(("driver", "kind"), [("beetek", "socket"), ("angel-eye", "pty"), ("barcode", "pty")])
def test_the_game_goes_on_by_hand_while_the_shoe_is_down(driver, cable, start_table, tmp_path):
    config, encoder = configure(tmp_path, on(cable, driver)), SHOES[driver]()
    table = start_table(config)

    def draw(*cards):
        cable.send(b"".join(encoder.card(Card(card)) for card in cards))

    cable.send(encoder.start_up())
    table.do("load_shoe")
    table.do("wager", seat=1, initial=25, tie=0)
    draw("QS", "KH", "4D")
    assert table.nets(1) == ["25.00"]

    cable.pull()
    table.until_device("shoe", "offline")
    assert "check_felt" in table.alerts
    table.do("deal")
    table.do("card", card="2C")
    table.do("card", card="9C")
    assert table.nets(2) == ["-25.00"]

    cable.plug()
    table.until_device("shoe", "online")
    table.do("deal")
    draw("AS", "3H")
    assert table.nets(3) == ["25.00"]
    assert table.view["cards_drawn"] == 7
    assert table.finish() == 0
    assert "QS" not in "".join(table.lines) + (config.data / "table.log").read_text().replace(cable.url, "")


@pytest.mark.parametrize("kind", ["pty"])
def test_a_card_cut_off_by_the_cable_is_keyed_from_the_felt(cable, start_table, tmp_path):
    table = start_table(configure(tmp_path, on(cable, "beetek")))
    open_a_round(table)
    cable.send(b"[Game]<Card:4D>[Game]<Card:K")
    cable.wait_until_read()
    cable.pull()
    table.until(lambda: "unread_card" in table.alerts)
    table.do("card", card="KH")
    assert table.nets(1) == ["-25.00"]


@pytest.mark.parametrize("kind", ["socket"])
def test_the_floor_allows_a_hand_shuffle_while_the_shuffler_is_down(cable, start_table, tmp_path):
    cable.answer = loaded_shuffler()[1].receive
    config = configure(tmp_path, shuffler=on(cable, "serial"))
    table = start_table(config)
    table.until(lambda: b"START,312" in cable.written)
    cable.pull()
    table.until_device("shuffler", "offline")
    assert table.attempt("load_shoe")["type"] == "refused"
    assert table.attempt("hand_shuffle", reason="Shuffler down")["type"] == "refused"
    table.do("hand_shuffle", reason="Shuffler down", approver=FLOOR)
    table.do("load_shoe")
    with read_record(config.data) as record:
        assert any("Shuffler down" in row.body for row in record.journal.rows())


def test_a_babbling_shoe_leaves_the_journal_and_the_log_bounded(cable, start_table, tmp_path):
    config, chance = configure(tmp_path, on(cable, "beetek")), Random(11)
    table = start_table(config)
    open_a_round(table)
    for _ in range(300):
        cable.send(chance.randbytes(1000) + b"<W0x01>[Game]<Alarm:E5 Door Open>[Game]<Crad>" * 10)
    cable.send(spoken("beetek", [Card("KH"), Card("4D")]))
    assert table.nets(1) == ["25.00"]
    assert "check_felt" in table.alerts
    with read_record(config.data) as record:
        assert record.journal.head.seq < 50
    assert len((config.data / "table.log").read_text().splitlines()) < 10


def test_a_shoe_that_babbles_cards_leaves_the_journal_bounded(lay, start_table, tmp_path):
    cable = lay("pty")
    config = configure(tmp_path, on(cable, "beetek"))
    table = start_table(config)
    cable.send(b"<Card:4S><Card:??>" * 400)
    cable.wait_until_read()
    cable.pull()
    table.until_device("shoe", "offline")
    with read_record(config.data) as record:
        assert record.journal.head.seq < 300
