import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import (
    LinkStatus,
    MessagesLost,
    ResetShuffler,
    ShufflerStatus,
    StartShuffle,
)
from drivers.devices import shoe_decoder
from drivers.shuffler.serial import (
    GARBLED,
    REFUSES,
    SILENT,
    SWAPPED,
    Reply,
    ReplyReader,
    SerialShuffler,
    encode,
)
from hardware_sim.protocols.shufflers import frame
from tests.drivers.bench import BATCH, SHOE_DRIVERS, Heard, byte_by_byte, loaded_shuffler, spoken

STEP_S = 1 / 32
ONLINE = LinkStatus("shuffler", True)


class Conversation:
    """The driver and the simulator's shuffler on a fake clock. `answer` is the line between them."""

    def __init__(self, batch=BATCH, shoe="beetek"):
        self.machine, self.port = loaded_shuffler()
        self.answer = self.port.receive
        self.driver = SerialShuffler(batch, shoe_decoder(shoe))
        self.now, self.asked, self.heard = 0, [], Heard(self.driver.connected(0))

    def run(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            if request := self.driver.outgoing(self.now):
                self.asked.append(request[1:-11].decode())
            data = self.answer(request)
            self.heard += self.driver.receive(data, self.now) if data else self.driver.idle(self.now)
            self.machine.run(STEP_S)
            self.now += STEP_S

    def requests(self, verb):
        return [request for request in self.asked if verb in request]

    def lose_answers_to(self, verb):
        self.answer = lambda request: self.port.receive(request) * (verb not in request)


@pytest.fixture
def talk():
    return Conversation()


def test_the_documented_frames():
    assert encode(18, "START,312") == b"$18,START,312*05C8D6CB\r\n"
    assert ReplyReader().feed(b"$17,STATUS,READY,42,312,-*42E05DC3$20,STATUS,FAULT,43,118,JAM*EDC81D02") == [
        Reply(17, ShufflerStatus("READY", 42, 312)),
        Reply(20, ShufflerStatus("FAULT", 43, 118, "JAM")),
    ]


def test_a_shuffle_is_started_once_and_only_changes_are_reported(talk):
    talk.driver.order = StartShuffle(BATCH, 0)
    talk.run(45)
    talk.machine.put_in(talk.machine.take_out())
    talk.run(5)
    assert talk.heard.links("shuffler") == [ONLINE] == talk.heard[:1]
    assert talk.heard.states == ["LOADED", "SHUFFLING", "READY", "LOADED"]
    assert ShufflerStatus("READY", 1, BATCH) in talk.heard
    assert len(talk.requests("START,312")) == 1
    assert len(talk.requests("STATUS")) >= 8 * talk.now - 1


def test_a_new_count_is_reported_when_it_is_not_shuffling(talk):
    talk.run(1)
    talk.machine.counted = 311
    talk.run(1)
    assert talk.heard[-1] == ShufflerStatus("LOADED", 0, 311)


@pytest.mark.parametrize("order", [None, StartShuffle(BATCH, 7), ResetShuffler()])
def test_an_order_that_does_not_fit_is_not_given(talk, order):
    talk.driver.order = order
    talk.run(3)
    assert talk.requests("START") + talk.requests("RESET") == []


def test_a_fault_is_reported_and_cleared_only_on_order(talk):
    talk.machine.stop("JAM")
    talk.run(2)
    assert talk.heard[-1] == ShufflerStatus("FAULT", 0, 0, "JAM")
    talk.driver.order = ResetShuffler()
    talk.run(2)
    assert (talk.heard.states, len(talk.requests("RESET"))) == (["FAULT", "LOADED"], 1)


def test_an_unanswered_order_is_repeated_under_its_number_then_checked_by_status(talk):
    talk.driver.order = StartShuffle(BATCH, 0)
    talk.lose_answers_to(b"START")
    talk.run(6)
    assert len(talk.requests("START")) > 1 == len(set(talk.requests("START")))
    assert talk.heard.links("shuffler") == [ONLINE, LinkStatus("shuffler", False, SILENT), ONLINE]
    assert (talk.heard.states, talk.machine.cycle) == (["LOADED", "SHUFFLING"], 1)


def test_a_withdrawn_order_is_not_repeated(talk):
    talk.driver.order = StartShuffle(BATCH, 0)
    talk.answer = lambda request: b"" if b"START" in request else talk.port.receive(request)
    talk.run(1)
    talk.driver.order, talk.answer = None, talk.port.receive
    talk.run(1)
    assert talk.requests("START")
    assert talk.machine.state == "LOADED"


def test_a_late_answer_to_an_old_number_is_ignored(talk):
    talk.run(1)
    talk.answer = lambda request: frame("2,STATUS,READY,9,312,-") + talk.port.receive(request)
    talk.run(1)
    assert talk.heard.states == ["LOADED"]


def test_a_finished_shuffle_is_heard_though_its_answer_was_held_up_past_a_break(talk):
    talk.driver.order = StartShuffle(BATCH, 0)
    talk.run(1)
    talk.machine.run(60)
    talk.lose_answers_to(b"STATUS")
    talk.run(1)
    talk.machine.take_out()
    talk.run(10)
    talk.answer = talk.port.receive
    talk.run(1)
    assert talk.heard.states == ["LOADED", "SHUFFLING", "READY", "EMPTY"]


@pytest.mark.parametrize("last", ["1,ID", "1,STATUS", "2,STATUS", "3,START,312"])
def test_what_the_last_process_asked_makes_no_difference(talk, last):
    cards = talk.machine.take_out()
    talk.port.receive(frame(last))
    talk.machine.put_in(cards)
    talk.driver.order = StartShuffle(BATCH, 0)
    talk.run(1)
    assert talk.heard.states == ["LOADED", "SHUFFLING"]


def test_a_shuffler_that_knows_a_repeat_by_its_number_alone_is_asked_again(talk):
    stale = frame("1,STATUS,READY,9,312,-")
    talk.answer = lambda request: stale if request.startswith(b"$1,") else talk.port.receive(request)
    talk.run(1)
    assert talk.heard.states == ["LOADED"]


def test_request_numbers_go_round(talk):
    talk.run(1300)
    assert talk.asked[9998:10_001] == ["9999,STATUS", "0,STATUS", "1,STATUS"]
    assert talk.heard.links("shuffler") == [ONLINE]


def test_the_status_is_told_again_after_a_lost_link(talk):
    talk.run(1)
    talk.heard += talk.driver.dropped("Lost.") + talk.driver.connected(talk.now)
    talk.run(1)
    assert talk.heard[2:] == [LinkStatus("shuffler", False, "Lost."), *talk.heard[:2]]


def test_a_stalled_host_does_not_blame_the_shuffler(talk):
    talk.run(1)
    talk.driver.outgoing(talk.now + 1)
    assert talk.driver.idle(talk.now + 3600) == []


def test_a_shuffler_too_small_for_the_batch_is_named_and_not_started():
    talk = Conversation(batch=900)
    talk.driver.order = StartShuffle(900, 0)
    talk.run(2)
    assert "holds 832 cards and a batch has 900" in talk.heard[0].trouble
    assert talk.machine.state == "LOADED"


def test_the_batch_is_as_large_as_the_latest_order_says(talk):
    talk.driver.order = StartShuffle(900, 0)
    talk.run(2)
    assert "a batch has 900" in talk.heard[0].trouble
    talk.driver.order = StartShuffle(BATCH, 0)
    talk.run(2)
    assert [said.trouble for said in talk.heard if hasattr(said, "trouble")][1:] == [None]


def test_a_shuffler_that_keeps_refusing_is_named_and_not_hammered(talk):
    def refuse(request):
        number = request[1:].partition(b",")[0].decode()
        return frame(f"{number},ERR,BUSY") if b"START" in request else talk.port.receive(request)

    talk.answer, talk.driver.order = refuse, StartShuffle(BATCH, 0)
    talk.run(5)
    assert talk.heard[-1] == LinkStatus("shuffler", True, REFUSES)
    assert len(talk.requests("START")) <= 5


@pytest.mark.parametrize(
    ("answer", "trouble"),
    [
        (lambda request: b"", SILENT),
        (lambda request: request, GARBLED),
        (lambda request: Random(request).randbytes(999), GARBLED),
        (lambda request: b"$" + b"1" * 999, GARBLED),
    ],
)
def test_a_shuffler_that_never_makes_sense_is_reported_once_in_bounded_memory(talk, answer, trouble):
    talk.answer = answer
    talk.run(20)
    assert talk.heard == [LinkStatus("shuffler", False, trouble)]
    assert len(pickle.dumps(talk.driver)) < 2000
    assert len(talk.asked) >= 4 * talk.now


@pytest.mark.parametrize("shoe", SHOE_DRIVERS)
def test_the_shoe_is_recognised_on_the_shufflers_cable(shoe):
    talk = Conversation(shoe=shoe)
    talk.answer = lambda request: spoken(shoe, DECK[:2])
    talk.run(10)
    assert talk.heard == [MessagesLost(), LinkStatus("shuffler", False, SWAPPED)]


REPLIES = [frame(body) for body in ("1,ID,M,7,416", "2,STATUS,READY,1,312,-", "3,OK", "4,ERR,BUSY")]
PRINTABLE = st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=250)


@given(st.lists(st.binary() | st.sampled_from(REPLIES) | PRINTABLE.map(frame)).map(b"".join))
def test_any_bytes_give_the_same_replies_in_any_chunks_and_the_next_reply_is_found(stream):
    stream, reader = stream + REPLIES[1], ReplyReader()
    whole = ReplyReader().feed(stream)
    assert [reply for byte in byte_by_byte(stream) for reply in reader.feed(byte)] == whole
    assert whole[-1] == Reply(2, ShufflerStatus("READY", 1, 312))


@given(st.randoms(use_true_random=True), st.floats(0, 0.6))
def test_on_any_bad_line_a_batch_is_shuffled_once_and_its_end_is_heard(chance, bad):
    talk, in_flight = Conversation(), []

    def line(request):
        reply = talk.port.receive(request) if chance.random() > bad / 2 else b""
        if reply and chance.random() > bad / 2:
            in_flight.extend([reply] * chance.randint(1, 2))
        return in_flight.pop(chance.randrange(len(in_flight))) if in_flight and chance.random() > bad else b""

    talk.machine.seconds, talk.answer, talk.driver.order = 1, line, StartShuffle(BATCH, 0)
    talk.run(15)
    assert talk.heard[-1] == ShufflerStatus("READY", 1, BATCH)
