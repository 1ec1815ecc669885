from functools import reduce
from operator import xor

import pytest

from dealer_assist.game.cards import Card
from dealer_assist.table.api.signals import (
    CardRead,
    CardUnread,
    CardValue,
    CardWithheld,
    CoverCardOut,
    MessagesLost,
    ShoeWarning,
)
from drivers.devices import shoe_decoder
from drivers.shoe.driver import ShoeDriver
from tests.drivers.bench import decode

EIGHT, QUEEN, LOST = CardRead(Card("8S")), CardRead(Card("QH")), MessagesLost()
STARTED = ShoeWarning("Shoe started up")


def frame(seq, code, *payload):
    checked = f"{seq}{code}".encode() + bytes(payload) + b"\x03"
    return b"\x05%b%02X" % (checked, reduce(xor, checked))


def eight(seq):
    return frame(seq, "D", 0x81, 0xB8)


def queen(seq):
    return frame(seq, "d", 0x81, 0xCC)


def spoiled(data):
    return data[:-1] + b"0"


def test_the_documented_frames():
    frames = ["053053033630", "05314481B8033446", "0532449180033634", "05334991CC033234", "053443033734"]
    assert decode("angel-eye", *(bytes.fromhex(text) * 3 for text in frames)) == [
        STARTED,
        EIGHT,
        CardWithheld(),
        CardValue(Card("QH")),
        CoverCardOut(),
    ]


@pytest.mark.parametrize(
    ("data", "signals"),
    [
        pytest.param(eight(9) * 3 + queen(1) * 3, [EIGHT, QUEEN], id="nine is followed by one"),
        pytest.param(eight(4) * 7, [EIGHT], id="more copies than usual"),
        pytest.param(eight(1) + b"\x05\x00\xfe" + eight(1) + queen(2), [EIGHT, QUEEN], id="noise between"),
        pytest.param(eight(1) * 3 + queen(3) * 3, [EIGHT, LOST, QUEEN], id="a gap"),
        pytest.param(eight(1) * 3 + queen(1) * 3, [EIGHT, LOST, QUEEN], id="a gap of a whole turn"),
        pytest.param(spoiled(eight(1)) * 2 + eight(1), [EIGHT], id="one good copy is enough"),
        pytest.param(eight(1) + spoiled(eight(1)) * 2, [EIGHT], id="bad copies of a good frame"),
        pytest.param(eight(1) + spoiled(queen(2)), [EIGHT, LOST], id="no good copy, then silence"),
        pytest.param(spoiled(eight(1)) + queen(2), [LOST, QUEEN], id="no good copy of the first frame"),
        pytest.param(eight(1) + queen(1) + eight(1), [EIGHT, LOST], id="copies that disagree"),
        pytest.param(eight(5) + frame(0, "S") + queen(1), [EIGHT, LOST, STARTED, QUEEN], id="a restart"),
        pytest.param(frame(1, "D", 0x81, 0xBE), [CardUnread()], id="no such rank"),
        pytest.param(frame(1, "G", 0x91), [], id="a baccarat result"),
    ],
)
def test_frames_in_sequence(data, signals):
    assert decode("angel-eye", data) == signals


@pytest.mark.parametrize("code", "RiZ")
def test_a_reused_or_cancelled_card_is_no_new_card_and_its_value_goes_nowhere(code):
    [warning] = decode("angel-eye", frame(1, code, 0x81, 0xB8))
    assert isinstance(warning, ShoeWarning)
    assert [warning] == decode("angel-eye", frame(1, code, 0x81, 0xCC))


@pytest.mark.parametrize("error", range(1, 9))
def test_an_error_that_may_have_moved_a_card_is_announced_but_not_counted(error):
    warning, *rest = decode("angel-eye", frame(1, "E", 0xC0 | error))
    assert warning.text.startswith("Shoe error")
    assert rest == ([LOST] if error in (1, 4, 5, 6) else [])


def test_a_copy_that_arrives_after_a_lost_link_is_still_a_copy():
    shoe = ShoeDriver(shoe_decoder("angel-eye"))
    shoe.receive(eight(1), 0)
    shoe.dropped("Lost.")
    shoe.connected(1)
    assert shoe.receive(eight(1) + queen(2), 1) == [QUEEN]


@pytest.mark.parametrize("setting", [b"01A0 z", b"\x81" * 6])
def test_a_setting_is_a_warning_and_leaves_no_gap(setting):
    data = eight(1) * 3 + frame(2, "M", *setting) * 3 + eight(3) * 3
    assert decode("angel-eye", data) == [EIGHT, ShoeWarning("Shoe setting changed"), EIGHT]
