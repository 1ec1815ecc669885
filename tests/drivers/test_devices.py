"""Ports, the link and the threads."""

import os
import termios
import threading
from contextlib import closing

import pytest
from serial import rfc2217

from dealer_assist.game.cards import DECK
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.signals import CardRead, CardUnread, LinkStatus, ResetShuffler
from drivers import link, link_log, port
from drivers.devices import Devices
from drivers.shoe import beetek
from drivers.shoe import driver as shoe_driver
from tests.drivers.bench import Heard, configure, loaded_shuffler, on, spoken
from tests.drivers.cables import is_locked, wait_until


def readers():
    return [thread for thread in threading.enumerate() if thread.name.endswith(" link")]


def test_manual_devices_open_nothing_and_say_nothing(run):
    before = set(readers())
    heard = run(shoe={"driver": "manual", "port": "nonsense://"})
    heard.devices.order(ResetShuffler())
    assert set(readers()) <= before
    assert heard == []


@pytest.mark.parametrize(
    ("sections", "cause"),
    [
        ({"shoe": {"port": "socket://127.0.0.1"}}, "needs a host and a port number"),
        ({"shoe": {"port": "socket://:4001"}}, "needs a host and a port number"),
        ({"shoe": {"port": "rfc2217://127.0.0.1:70000"}}, "needs a host and a port number"),
        ({"shoe": {"port": "socket://127.0.0.1:4001?logging=debug"}}, "cannot take the option logging"),
        ({"shoe": {"port": "spy://shoe"}}, "is not a device path"),
        ({"shoe": {"port": "COM3 "}}, "space at one end"),
        ({"shoe": {"port": "COM3", "map": "suit-digit"}}, "for the barcode driver"),
        ({"shoe": {"port": "COM3", "driver": "barcode", "map": "ours.csv"}}, "no barcode map .*ours.csv"),
        ({"shoe": {"port": "COM3"}, "shuffler": {"port": "COM3"}}, "both on COM3"),
        ({"shuffler": {"driver": "lamp", "port": "socket://127.0.0.1:4001"}}, "cannot carry the lamps"),
    ],
)
def test_what_could_never_work_is_refused_before_anything_is_opened(sections, cause, tmp_path):
    with pytest.raises(Mistake, match=cause):
        Devices(configure(tmp_path, **sections), print)


@pytest.mark.parametrize("name", ["table.toml", "."])
def test_a_file_that_is_no_port_is_named(name, run, tmp_path):
    run(shoe={"port": str(tmp_path / name)}).until_trouble("shoe", "is not a serial port")


@pytest.mark.parametrize(
    ("driver", "more", "speed"),
    [
        ("beetek", {}, termios.B9600),
        ("angel-eye", {}, termios.B4800),
        ("barcode", {"baud": 19200}, termios.B19200),
    ],
)
def test_the_port_runs_at_the_drivers_rate_unless_told_otherwise(driver, more, speed, lay, run):
    cable = lay("pty")
    run(shoe=on(cable, driver, **more)).until_online("shoe")
    port = os.open(cable.url, os.O_RDWR | os.O_NOCTTY)
    assert termios.tcgetattr(port)[4] == speed
    os.close(port)


def test_both_devices_work_over_rfc2217(lay, run):
    shoe, shuffler = lay("rfc2217"), lay("rfc2217")
    shuffler.answer = loaded_shuffler()[1].receive
    heard = run(shoe=on(shoe, "angel-eye"), shuffler=on(shuffler, "serial"))
    heard.until_online("shoe")
    shoe.send(spoken("angel-eye", DECK))
    heard.until_cards(DECK)
    heard.until(lambda: heard.states == ["LOADED"])
    assert shoe.line.baudrate == 4800


def test_a_server_that_answers_control_settings_wrongly_needs_the_option_that_is_named(lay, run):
    def with_wrong_answers():
        cable = lay("rfc2217")
        answer, control = cable.write, rfc2217.COM_PORT_OPTION + rfc2217.SERVER_SET_CONTROL
        cable.write = lambda data: answer(data.replace(control, control + b"\x7f"))
        return on(cable, "beetek")

    run(shoe=with_wrong_answers()).until_trouble("shoe", "ign_set_control")
    shoe = with_wrong_answers()
    run(shoe=shoe | {"port": f"{shoe['port']}?ign_set_control"}).until_online("shoe")


def test_an_rfc2217_port_cannot_pile_up_bytes_behind_a_stalled_table(lay, tmp_path):
    cable, heard, room = lay("rfc2217"), Heard(), threading.Event()
    with Devices(
        configure(tmp_path, on(cable, "beetek")), lambda signal: (heard.append(signal), room.wait())
    ):
        heard.until_online("shoe")
        cable.send(b" " * 100_000)
        cable.wait_until_read()
        room.set()
        heard.until_trouble("shoe", "more than a serial line can carry")


def test_a_server_that_goes_silent_is_noticed_and_an_idle_one_is_left_alone(lay, run):
    dead, idle, shuffler = lay("socket"), lay("socket"), lay("socket")
    shuffler.answer = loaded_shuffler()[1].receive
    honest = run(shoe=on(idle, "beetek"))
    honest.until_online("shoe")
    heard = run(shoe=on(dead, "beetek"), shuffler=on(shuffler, "serial"))
    heard.until_online("shoe")
    heard.until_online("shuffler")
    dead.go_silent()
    shuffler.go_silent()

    heard.until_trouble("shoe", "was lost: check its serial server")
    heard.until_online("shoe")
    dead.send(spoken("beetek", DECK[:1]))
    heard.until_cards(DECK[:1])
    heard.until(lambda: heard.states == ["LOADED"] * 2)
    assert (honest, idle.connections) == ([LinkStatus("shoe", True)], 1)


def test_a_server_that_is_up_but_passes_nothing_on_gets_a_new_connection(lay, run, monkeypatch):
    monkeypatch.setattr(link, "UNANSWERED_S", 0.1)
    cable = lay("socket")
    heard = run(shuffler=on(cable, "serial"))
    heard.until(lambda: cable.connections > 2)
    [offline] = heard
    assert "does not answer" in offline.trouble


def test_a_message_that_breaks_off_into_silence_is_an_unread_card(cable, run, monkeypatch):
    monkeypatch.setattr(shoe_driver, "SILENCE_S", 0.1)
    heard = run(shoe=on(cable, "beetek"))
    heard.until_online("shoe")
    cable.send(b"[Game]<Card:4")
    heard.until(lambda: len(heard) > 1)
    assert heard == [LinkStatus("shoe", True), CardUnread()]


def test_quitting_in_the_middle_of_a_read_ends_the_threads_and_frees_the_ports(cable, lay, tmp_path):
    heard, shuffler = Heard(), lay("pty")
    with Devices(configure(tmp_path, on(cable, "beetek"), on(shuffler, "serial")), heard.append):
        heard.until_online("shoe")
        heard.until(lambda: shuffler.written)
        cable.send(b"[Game]<Card:4")
        cable.wait_until_read()
        assert is_locked(shuffler)
    wait_until(lambda: not readers())
    assert heard.links("shoe") == [LinkStatus("shoe", True)]
    assert not is_locked(shuffler)


@pytest.mark.parametrize("is_real", [True, False])
def test_a_real_port_refuses_other_programs_and_a_pty_never_shuts_the_table_out(lay, monkeypatch, is_real):
    cable = lay("pty")
    if is_real:
        monkeypatch.setattr(port, "_PTY_MAJORS", ())
    with closing(port.Port(port.PortAddress("shoe", cable.url, 9600))):
        assert cable.refuses_others() == is_real


def test_a_full_queue_loses_no_card_and_cannot_keep_the_table_from_quitting(cable, tmp_path):
    heard, room = Heard(), threading.Semaphore(0)
    with Devices(
        configure(tmp_path, on(cable, "beetek")), lambda signal: (heard.append(signal), room.acquire())
    ):
        heard.until_online("shoe")
        cable.send(spoken("beetek", DECK))
        room.release(50)
        heard.until_cards(DECK[:50])
    room.release(50)
    wait_until(lambda: not readers())
    assert heard[1:] == [CardRead(card) for card in DECK[:50]]


def test_a_fault_in_a_driver_takes_the_shoe_offline_and_shows_no_card(cable, run, monkeypatch, caplog):
    heard = run(shoe=on(cable, "beetek"))
    heard.until_online("shoe")
    with monkeypatch.context() as broken:
        broken.setattr(beetek, "Card", int)
        cable.send(b"[Game]<Card:QH>")
        heard.until_trouble("shoe", "driver failed (ValueError)")
    heard.until_online("shoe")
    assert "driver failed" in caplog.text
    assert "QH" not in caplog.text + repr(heard)


def test_a_link_that_keeps_changing_is_logged_sparingly_and_truly_in_the_end(cable, run, caplog, monkeypatch):
    caplog.set_level("INFO")
    heard = run(shoe=on(cable, "beetek"))
    heard.until_online("shoe")
    cable.send((b"\xfe" * 60 + spoken("beetek", DECK[:1])) * 200)
    heard.until_cards(DECK[:1] * 200)
    assert len(heard.links("shoe")) > len(caplog.records) == link_log.MOST_LINES
    monkeypatch.setattr(link_log, "PERIOD_S", 0)
    wait_until(lambda: link_log.last_logged("shoe", caplog.text) == LinkStatus("shoe", True))
