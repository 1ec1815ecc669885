import pytest

from dealer_assist.table.api.signals import LinkStatus, ShufflerLamps
from drivers.shuffler.lamp import CTS, DSR, LampShuffler
from hardware_sim.protocols.shufflers import lamps
from tests.drivers.bench import loaded_shuffler, on
from tests.staged import APPROVED

DARK, GREEN, RED = ShufflerLamps(False, False), ShufflerLamps(True, False), ShufflerLamps(False, True)


def watch(*spells):
    """Each spell is a state of the lines and how many seconds it lasts."""
    looks = [lines for lines, seconds in spells for _ in range(round(seconds * 20))]
    driver = LampShuffler()
    return [signal for at, lines in enumerate(looks) for signal in driver.receive(bytes([lines]), at / 20)]


@pytest.mark.parametrize(
    ("spells", "seen"),
    [
        pytest.param([(CTS, 3), (0, 3), (DSR, 3)], [GREEN, DARK, RED], id="steady lamps"),
        pytest.param([(0, 3), (DSR, 0.05), (0, 1), (CTS, 0.3), (0, 3)], [DARK], id="glitches"),
        pytest.param([(CTS, 3), (0, 0.05), (CTS, 3)], [GREEN], id="a contact bounces"),
        pytest.param([(0, 3), *[(CTS, 0.5), (0, 0.5)] * 9], [DARK], id="a flashing green is not ready"),
        pytest.param([(0, 3), *[(DSR, 0.5), (0, 0.5)] * 9], [DARK, RED], id="a flashing red is one fault"),
        pytest.param([(DSR, 3), (0, 0.05), (DSR, 3)], [RED], id="a red contact bounces"),
        pytest.param([(DSR, 3), (CTS, 0.5), (DSR, 3)], [RED, DARK, RED], id="a second fault"),
        pytest.param([(DSR, 3), *[(0, 0.5), (DSR, 0.5)] * 9], [RED, DARK, RED], id="red starts to flash"),
    ],
)
def test_only_steady_changes_are_reported(spells, seen):
    assert watch(*spells) == [LinkStatus("shuffler", True), *seen]


def test_a_fault_straight_after_the_floor_cleared_one_holds_the_batch_again(stage):
    table = stage(shuffler={"driver": "lamp", "port": "lamps"})
    online, first_fault, *later = watch((DSR, 3), (0, 0.5), (DSR, 3))
    table.signal(online)
    table.signal(first_fault)
    table.do("clear_batch", **APPROVED)
    for signal in later:
        table.signal(signal)
    assert "held" in table.refusal("load_shoe")


def test_the_lamps_are_read_from_a_real_ports_modem_lines(lay, run):
    cable, (machine, _) = lay("rfc2217"), loaded_shuffler()
    heard = run(shuffler=on(cable, "lamp"))
    machine.start()
    machine.run(60)
    cable.line.cts, cable.line.dsr = lamps(machine)
    heard.until(lambda: GREEN in heard)
    machine.stop("JAM")
    cable.line.cts, cable.line.dsr = lamps(machine)
    heard.until(lambda: RED in heard)

    cable.pull()
    heard.until_online("shuffler", False)
    cable.plug()
    heard.until(lambda: heard.count(RED) == 2)
    assert cable.written == b""


def test_a_port_with_no_modem_lines_is_named(lay, run):
    heard = run(shuffler=on(lay("pty"), "lamp"))
    heard.until_trouble("shuffler", "does not report CTS and DSR")
    assert len(heard) == 1
