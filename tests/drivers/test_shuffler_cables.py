"""The ways that serial lines fail, for the serial shuffler, over a pseudo-terminal and over socket://."""

import time
from random import Random

import pytest

from dealer_assist.table.api.signals import LinkStatus, ShufflerStatus, StartShuffle
from drivers.shuffler import serial
from tests.drivers.bench import BATCH, byte_by_byte, loaded_shuffler, on


@pytest.fixture(autouse=True)
def give_up_sooner(monkeypatch):
    monkeypatch.setattr(serial, "MOST_TRIES", 4)


@pytest.fixture
def shuffler(cable):
    machine, port = loaded_shuffler()
    cable.answer = port.receive
    return machine, port


def start(run, cable):
    heard = run(shuffler=on(cable, "serial"))
    heard.devices.order(StartShuffle(BATCH, 0))
    return heard


def finish(heard, machine):
    heard.until(lambda: "SHUFFLING" in heard.states)
    machine.run(machine.seconds)
    heard.until(lambda: heard[-1] == ShufflerStatus("READY", 1, BATCH))


def test_answers_that_trickle_in_behind_noise_and_with_no_line_end(cable, shuffler, run):
    machine, port = shuffler

    def trickle(request):
        for byte in byte_by_byte(b"\xff$1,\x00" + port.receive(request).rstrip()):
            cable.write_back(byte)
            time.sleep(0.001)
        return b""

    cable.answer = trickle
    finish(start(run, cable), machine)
    assert machine.cycle == 1


def test_a_bad_checksum_and_then_a_repeated_answer(cable, shuffler, run):
    (machine, port), asked = shuffler, set()

    def spoil_each_first_answer(request):
        reply, first = port.receive(request), request not in asked
        asked.add(request)
        return reply.replace(b"LOADED", b"READY").replace(b"OK", b"0K") if first else reply * 2

    cable.answer = spoil_each_first_answer
    heard = start(run, cable)
    finish(heard, machine)
    assert heard.states.count("READY") == 1
    assert cable.written.count(b"START") > 1


def test_every_answer_late(cable, shuffler, run):
    (machine, port), held = shuffler, [b""]

    def answer_the_request_before(request):
        held.append(port.receive(request))
        return held.pop(0)

    cable.answer = answer_the_request_before
    finish(start(run, cable), machine)
    assert machine.cycle == 1


def test_a_shuffler_that_restarts_in_mid_shuffle(cable, shuffler, run):
    _, port = shuffler
    heard = start(run, cable)
    heard.until(lambda: "SHUFFLING" in heard.states)
    cable.answer = None
    heard.until_trouble("shuffler", "does not answer")
    port.restart()
    cable.answer = port.receive
    heard.until(lambda: heard[-1] == ShufflerStatus("FAULT", 0, 0, "POWER"))
    assert heard.links("shuffler")[-1] == LinkStatus("shuffler", True)


def test_the_cable_pulled_and_plugged_in_again(cable, shuffler, run):
    machine, _ = shuffler
    heard = start(run, cable)
    heard.until(lambda: "SHUFFLING" in heard.states)
    cable.pull()
    heard.until_trouble("shuffler", "was lost")
    cable.plug()
    finish(heard, machine)


def test_a_wrong_baud_rate_or_endless_babble(cable, run):
    chance = Random(5)
    cable.answer = lambda request: chance.randbytes(2000)
    heard = run(shuffler=on(cable, "serial"))
    heard.until(lambda: cable.written.count(b"ID") > serial.MOST_TRIES + 1)
    heard.until(lambda: heard[-1] == LinkStatus("shuffler", False, serial.GARBLED))
    assert len(heard) <= 2
