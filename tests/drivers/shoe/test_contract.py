"""What every shoe's driver must do, against the simulator's own encoders."""

import pickle
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import CardRead, CardUnread, LinkStatus, MessagesLost
from drivers.devices import shoe_decoder
from drivers.shoe.driver import GARBLED, MOST_WARNINGS, PAUSE_S, SILENCE_S, ShoeDriver
from hardware_sim.protocols.shoes import SHOES, AngelEyeEncoder, BeeTekEncoder
from tests.drivers.bench import SHOE_DRIVERS, announces_a_loss, byte_by_byte, cards_in, decode, spoken

FIRST, SECOND, THIRD = DECK[8], DECK[25], DECK[41]
STATIC = bytes(range(0x80, 0xC0))


@pytest.fixture(params=SHOE_DRIVERS, scope="module")
def driver(request):
    return request.param


@pytest.fixture
def shoe(driver):
    shoe = ShoeDriver(shoe_decoder(driver))
    assert shoe.connected(0) == [LinkStatus("shoe", True)]
    return shoe


@pytest.fixture
def three_draws(driver):
    encoder = SHOES[driver]()
    return [encoder.card(card) for card in (FIRST, SECOND, THIRD)]


def test_every_card_is_read_and_nothing_else_is_said(driver):
    data = spoken(driver, DECK)
    assert decode(driver, data) == decode(driver, *byte_by_byte(data)) == [CardRead(card) for card in DECK]


def test_equal_cards_in_a_row_are_all_counted(driver):
    assert cards_in(decode(driver, spoken(driver, [FIRST] * 20))) == [FIRST] * 20


def test_a_card_is_reported_without_waiting_for_more(driver, shoe):
    assert shoe.receive(spoken(driver, [FIRST]), 0) == [CardRead(FIRST)]


def test_a_message_may_trickle_in_for_longer_than_any_time_limit(driver, shoe):
    signals, now = [], 0
    for byte in byte_by_byte(spoken(driver, [FIRST])):
        signals += shoe.receive(byte, now)
        now += SILENCE_S * 0.9
        signals += shoe.idle(now)
    assert signals == [CardRead(FIRST)]


def test_a_stalled_host_does_not_break_a_message_off(driver, shoe):
    data = spoken(driver, [FIRST])
    assert shoe.receive(data[:2], 0) + shoe.receive(data[2:], 3600) == [CardRead(FIRST)]


def test_an_idle_shoe_is_not_lost_and_is_never_written_to(driver, shoe):
    shoe.receive(spoken(driver, [FIRST]), 0)
    assert (shoe.idle(86_400), shoe.outgoing(86_400)) == ([], b"")


def test_an_unread_card_is_announced(driver):
    signals = decode(driver, SHOES[driver]().unread())
    assert announces_a_loss(signals)
    assert cards_in(signals) == []


@pytest.mark.parametrize("gap", [lambda shoe: shoe.dropped("Lost."), lambda shoe: shoe.idle(SILENCE_S)])
@pytest.mark.parametrize("rest_arrives", [False, True])
def test_a_draw_cut_anywhere_is_read_or_announced_and_never_doubled(driver, three_draws, gap, rest_arrives):
    first, second, third = three_draws
    for cut in range(3, len(second)):
        shoe = ShoeDriver(shoe_decoder(driver))
        signals = shoe.receive(first + second[:cut], 0) + gap(shoe)
        assert SECOND in cards_in(signals) or announces_a_loss(signals), cut
        signals += shoe.receive(second[cut:] * rest_arrives + third, 10) + shoe.idle(20)
        assert cards_in(signals) in ([FIRST, SECOND, THIRD], [FIRST, THIRD]), cut
        assert len(cards_in(signals)) + signals.count(CardUnread()) <= 3, cut


@pytest.mark.parametrize("damage", [b"", b"\x00", b"\xff", b"\x05", b"<", b">", b"[", b"]", b"\r"])
def test_one_damaged_byte_never_loses_a_card_silently_or_adds_one(driver, three_draws, damage):
    first, second, third = three_draws
    for at in range(len(second)):
        signals = decode(driver, first, second[:at] + damage + second[at + 1 :], third)
        cards = cards_in(signals)
        # A damaged line end runs on into the next card's line.
        one_lost = cards in ([FIRST, THIRD], [FIRST, SECOND]) and announces_a_loss(signals)
        assert cards == [FIRST, SECOND, THIRD] or one_lost, at
        assert len(cards) + signals.count(CardUnread()) <= 3, at


def test_a_wholly_garbled_draw_is_announced_even_if_it_is_the_last(driver, three_draws):
    first, second, _ = three_draws
    assert MessagesLost() in decode(driver, first, STATIC[: len(second)])


def test_a_wrong_baud_rate_is_named_until_a_card_is_read(driver, shoe):
    signals = shoe.receive(STATIC * 3, 0) + shoe.idle(SILENCE_S)
    assert signals == [MessagesLost(), LinkStatus("shoe", True, GARBLED)]
    assert shoe.receive(spoken(driver, [FIRST]), 9) == [CardRead(FIRST), LinkStatus("shoe", True)]


def test_damage_after_a_pause_is_announced_again(shoe):
    shoe.receive(STATIC * 3, 0)
    assert shoe.receive(STATIC * 3, 0.1) == []
    shoe.idle(0.1 + PAUSE_S * 2)
    assert shoe.receive(STATIC * 3, 2) == [MessagesLost()]


def test_endless_noise_is_no_card_and_leaves_signals_and_memory_bounded(shoe):
    chance, size = Random(7), len(pickle.dumps(shoe))
    signals = [signal for _ in range(100) for signal in shoe.receive(chance.randbytes(2048), 0)]
    assert signals == [MessagesLost(), LinkStatus("shoe", True, GARBLED)]
    assert len(pickle.dumps(shoe)) < size + 1000


@pytest.mark.parametrize(("name", "encoder"), [("beetek", BeeTekEncoder()), ("angel-eye", AngelEyeEncoder())])
def test_endless_warnings_stop_being_passed_on_until_the_next_card(name, encoder):
    flood = b"".join(encoder.warning() for _ in range(500))
    signals = decode(name, flood, encoder.card(FIRST), encoder.warning())
    assert signals.index(CardRead(FIRST)) == MOST_WARNINGS + 1
    assert "no more are recorded" in signals[MOST_WARNINGS].text
    assert signals[-1] != CardRead(FIRST)


@cache
def scraps(driver):
    """Any bytes at all, mixed with pieces of real messages so that the decoder's states are reached."""
    encoder = SHOES[driver]()
    messages = [encoder.start_up(), encoder.unread(), encoder.warning(), *map(encoder.card, DECK[::5])]
    whole = st.sampled_from(messages)
    piece = st.builds(lambda message, part: message[part], whole, st.slices(40))
    run = st.builds(bytes.__mul__, st.binary(min_size=1, max_size=2), st.integers(1, 200))
    return st.lists(whole | piece | st.binary() | run, max_size=20).map(b"".join)


@given(data=st.data())
def test_any_bytes_in_any_chunks_give_the_same_signals_and_the_decoder_then_finds_its_place(driver, data):
    stream = data.draw(scraps(driver))
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    chunks = [stream[start:end] for start, end in zip([0, *cuts], [*cuts, len(stream)], strict=True)]
    assert decode(driver, *chunks) == decode(driver, stream) == decode(driver, *byte_by_byte(stream))

    cards = [DECK[1], DECK[2], DECK[3]]
    signals = decode(driver, stream, spoken(driver, cards))
    assert cards_in(signals)[-2:] == cards[1:]
    assert cards[0] in cards_in(signals) or announces_a_loss(signals)
