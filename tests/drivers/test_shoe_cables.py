"""The ways that serial lines fail, for every shoe, over a pseudo-terminal and over socket://."""

import time
from random import Random

import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import CardRead, CardUnread, LinkStatus, MessagesLost
from drivers.port import READ_TIMEOUT_S
from hardware_sim.protocols.shoes import SHOES, AngelEyeEncoder, BarcodeEncoder, BeeTekEncoder
from tests.drivers.bench import SHOE_DRIVERS, announces_a_loss, byte_by_byte, loaded_shuffler, on, spoken

ONLINE = LinkStatus("shoe", True)
STATIC = bytes(range(0x80, 0x100))


@pytest.fixture
def listen(cable, run):
    def listen(driver):
        heard = run(shoe=on(cable, driver))
        heard.until_online("shoe")
        return heard

    return listen


@pytest.mark.parametrize("driver", SHOE_DRIVERS)
def test_messages_split_at_any_byte_trickling_in_or_seven_at_once(driver, cable, listen):
    heard, encoder = listen(driver), SHOES[driver]()
    for cut, card in enumerate(DECK[:30]):
        message = encoder.card(card)
        for part in message[:cut], message[cut:]:
            cable.send(part)
            cable.wait_until_read()
            time.sleep(0.002)
    slow = encoder.card(DECK[30])
    for part in *byte_by_byte(slow[:2]), slow[2:-3], slow[-3:]:
        cable.send(part)
        time.sleep(READ_TIMEOUT_S * 1.5)
    cable.send(b"".join(map(encoder.card, DECK[31:38])))
    heard.until_cards(DECK[:38])
    assert heard == [ONLINE, *map(CardRead, DECK[:38])]
    assert cable.written == b""


@pytest.mark.parametrize(
    ("driver", "encoders"),
    [
        ("beetek", [BeeTekEncoder(separator=end) for end in ("\r", "\n", "\r\n", "")]),
        ("barcode", [BarcodeEncoder(line_end=end) for end in ("\r", "\n", "\r\n")]),
    ],
)
def test_any_line_end(driver, encoders, cable, listen):
    heard = listen(driver)
    cable.send(b"".join(encoder.card(card) for encoder in encoders for card in DECK[:2]))
    heard.until_cards(DECK[:2] * len(encoders))
    assert not announces_a_loss(heard)


@pytest.mark.parametrize("driver", SHOE_DRIVERS)
def test_noise_and_a_start_up_frame_are_no_card(driver, cable, listen):
    heard, encoder = listen(driver), SHOES[driver]()
    cable.send(b"\x00\xff\x03\xfe\x11\x13" + encoder.start_up() + encoder.card(DECK[0]))
    heard.until_cards(DECK[:1])
    assert CardUnread() not in heard


@pytest.mark.parametrize(("driver", "cut"), [("beetek", -4), ("angel-eye", 5), ("barcode", 2)])
def test_the_cable_pulled_mid_frame_and_plugged_in_again(driver, cut, cable, listen, lay):
    heard, encoder = listen(driver), SHOES[driver]()
    cable.send(encoder.card(DECK[0]) + encoder.card(DECK[1])[:cut])
    cable.wait_until_read()
    cable.pull()
    heard.until_online("shoe", False)
    assert heard[1:3] == [CardRead(DECK[0]), CardUnread() if driver == "beetek" else MessagesLost()]
    assert "was lost" in heard[3].trouble

    lay("pty")  # It takes the old terminal's number, so the shoe comes back under another.
    cable.plug()
    heard.until_online("shoe")
    cable.send(encoder.card(DECK[2]))
    heard.until_cards([DECK[0], DECK[2]])
    assert heard.count(CardUnread()) <= 1


def test_a_port_that_refuses_its_first_opens(cable, run):
    cable.pull()
    heard = run(shoe=on(cable, "beetek"))
    heard.until_online("shoe", False)
    time.sleep(0.35)
    cable.plug()
    heard.until_online("shoe")
    cable.send(spoken("beetek", DECK[:1]))
    heard.until_cards(DECK[:1])
    absent, online = heard.links("shoe")
    assert "does not exist" in absent.trouble or "refuses the connection" in absent.trouble
    assert online == ONLINE


def test_a_port_held_by_another_program(cable, run):
    release = cable.occupy()
    heard = run(shoe=on(cable, "beetek"))
    heard.until_trouble("shoe", "other program")
    release()
    heard.until_online("shoe")


def test_the_shoes_and_the_shufflers_cables_swapped(cable, kind, lay, run):
    shoe, shuffler = cable, lay(kind)
    shuffler.answer = loaded_shuffler()[1].receive
    heard = run(shoe=on(shuffler, "beetek"), shuffler=on(shoe, "serial"))
    heard.until(lambda: shoe.written)
    shoe.send(spoken("beetek", DECK[:3]))
    heard.until_trouble("shuffler", "cables are swapped")
    assert (heard.cards, heard.count(MessagesLost())) == ([], 1)


@pytest.mark.parametrize("driver", SHOE_DRIVERS)
def test_a_wrong_baud_rate(driver, cable, listen):
    heard = listen(driver)
    cable.send(STATIC * 2)
    heard.until_trouble("shoe", "make no sense: check the baud rate")
    assert heard[:2] == [ONLINE, MessagesLost()]
    assert len(heard) == 3


def test_a_bad_checksum_a_repeated_frame_and_a_gap(cable, listen):
    heard, encoder = listen("angel-eye"), AngelEyeEncoder(copies=1)
    first, second, third, fourth = map(encoder.card, DECK[:4])
    cable.send(first * 5 + second[:-1] + b"x" + second + (third[:-1] + b"x") * 3 + fourth)
    heard.until_cards([DECK[0], DECK[1], DECK[3]])
    assert heard[-2] == MessagesLost()
    assert len(heard) == 5


@pytest.mark.parametrize("driver", SHOE_DRIVERS)
def test_a_shoe_that_babbles_says_little_and_is_read_again_afterwards(driver, cable, listen, caplog):
    heard = listen(driver)
    cable.send(Random(3).randbytes(200_000) + b"\r\n" + spoken(driver, DECK[:1]))
    heard.until_cards(DECK[:1])
    assert CardUnread() not in heard
    assert len(heard) < 12
    assert len(caplog.records) == 1
