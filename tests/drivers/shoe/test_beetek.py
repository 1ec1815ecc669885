import re

import pytest

from dealer_assist.game.cards import DECK, Card
from dealer_assist.table.api.signals import CardRead, CardUnread, MessagesLost, ShoeWarning
from hardware_sim.protocols.shoes import BeeTekEncoder
from tests.drivers.bench import byte_by_byte, cards_in, decode

FOUR = CardRead(Card("4S"))


@pytest.mark.parametrize(
    ("data", "signals"),
    [
        (b"[Game]<Card:4S>", [FOUR]),
        (b"<Card:4S>", [FOUR]),
        (b"[Manual Burn Cards]<Card:10H>", [CardRead(Card("TH"))]),
        (b"[Game]<Alarm:E3 Card Not Read>", [CardUnread()]),
        (b"[GameAlarm]<Alarm:E3 Card Not Read>", [CardUnread()]),
        (b"[Manual Burn Cards]<Game>", [CardUnread()]),
        (b"[Game]<Card:1S>", [CardUnread()]),
        (b"[Game]<Card:4s>", [CardUnread()]),
        (b"[Game]<Card:>", [CardUnread()]),
        (b"[Game]<Card:4S", [CardUnread()]),
        (b"[Game]<Card:4[Game]<Card:4S>", [CardUnread(), FOUR]),
        (b"[Game]<Alarm:E3 Card N", [CardUnread()]),
        (b"[Game]<Alarm:E", [MessagesLost()]),
        (b"[Game]<Alarm:E7 Card Not Read>", [MessagesLost()]),
        (b"[Game]<Crad:4S>", [MessagesLost()]),
        (b"[Game][Game]<Card:4S>", [MessagesLost(), FOUR]),
        (b"rd:4S>", [MessagesLost()]),
        (b"<W0x01>", [ShoeWarning("Shoe warning W0x01")]),
        (b"[Game]<Alarm:E30 Door Open>", [ShoeWarning("Shoe alarm E30: Door Open")]),
        (b"[Game]<Alarm:>", [ShoeWarning("Shoe alarm")]),
        (b"\x00\xff<>\r\n  [Game]<Card:4S>", [FOUR]),
    ],
)
def test_each_message(data, signals):
    assert decode("beetek", data) == decode("beetek", *byte_by_byte(data)) == signals


@pytest.mark.parametrize("separator", ["", " ", "\r", "\n", "\r\n"])
def test_any_separator_or_none(separator):
    encoder = BeeTekEncoder("Game", "10", separator)
    assert decode("beetek", b"".join(map(encoder.card, DECK))) == [CardRead(card) for card in DECK]


def test_a_card_that_runs_on_for_ever_is_one_unread_card():
    signals = decode("beetek", b"[Game]<Card:" + b"4S" * 5000)
    assert (signals.count(CardUnread()), cards_in(signals)) == (1, [])


@pytest.mark.parametrize(
    "message",
    [
        "<Alarm:E5 Extra Card KH>",
        "<Alarm:E5 Extra kh 10H ASKH>",
        "<Alarm:E5 Extra King of Hearts, two Sixes>",
        "<Alarm:E5 ExtrKH>",
        "<Alarm:E4D>",
        "<Alarm:KH>",
        "<W0x4D>",
    ],
)
def test_a_warning_cannot_carry_a_card(message):
    [warning] = decode("beetek", message.encode())
    assert re.fullmatch(r"Shoe (warning|alarm( E5)?(: Extra( Card)?)?)", warning.text)
