"""The rig in real time, heard through the real drivers."""

from contextlib import closing, contextmanager

import pytest

from dealer_assist.config import load_config
from dealer_assist.table.api.signals import CardRead, LinkStatus, ShufflerLamps, ShufflerStatus, StartShuffle
from drivers.devices import Devices
from hardware_sim.equipment.live import LiveRig
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.protocols.shoes import SHOES
from tests.hardware_sim.test_rig import PENNSYLVANIA


@contextmanager
def connected(folder, ptys, **drivers):
    heard = []
    with closing(LiveRig(Rig(PENNSYLVANIA, 1, **drivers), folder if ptys else None)) as live:
        live.rig.shuffler.seconds = 0.5
        live.rig.shuffle_discards()
        (folder / "table.toml").write_text(f'[table]\nid = "SIM"\n{live.settings()}')

        def until(condition):
            while not condition():
                live.wait(0.02)

        with Devices(load_config(folder / "table.toml"), heard.append) as devices:
            until(lambda: LinkStatus("shoe", True) in heard)
            yield live.rig, devices, heard, until


def cards(heard):
    return [signal.card for signal in heard if isinstance(signal, CardRead)]


@pytest.mark.parametrize("ptys", [True, False], ids=["pty", "socket"])
@pytest.mark.parametrize("shoe", SHOES)
def test_every_card_drawn_reaches_the_driver(tmp_path, shoe, ptys):
    with connected(tmp_path, ptys, shoe=shoe, shuffler="manual") as (rig, _, heard, until):
        drawn = [rig.draw().card for _ in range(30)]
        until(lambda: len(cards(heard)) >= 30)
    assert cards(heard) == drawn


@pytest.mark.parametrize("ptys", [True, False], ids=["pty", "socket"])
def test_a_pulled_cable_goes_offline_and_comes_back_on_the_same_port(tmp_path, ptys):
    with connected(tmp_path, ptys, shuffler="manual") as (rig, _, heard, until):
        rig.staged.add(Fault.CABLE_PULLED)
        rig.draw()
        until(lambda: any(isinstance(signal, LinkStatus) and not signal.online for signal in heard))
        heard.clear()
        rig.shoe.line.unplugged_for = 0
        until(lambda: LinkStatus("shoe", True) in heard)
        card = rig.draw().card
        until(lambda: cards(heard))
    assert cards(heard) == [card]


@pytest.mark.parametrize("ptys", [True, False], ids=["pty", "socket"])
def test_the_shuffler_starts_when_told_and_reports_its_count(tmp_path, ptys):
    with connected(tmp_path, ptys) as (rig, devices, heard, until):
        devices.order(StartShuffle(312, cycle=0))
        until(lambda: ShufflerStatus("READY", 1, 312) in heard)
    assert rig.shuffler.shuffled


def test_the_lamps_reach_the_driver_on_modem_lines(tmp_path):
    with connected(tmp_path, False, shuffler="lamp") as (rig, _, heard, until):
        until(lambda: ShufflerLamps(green=True, red=False) in heard)
        rig.shuffler.stop("JAM")
        until(lambda: ShufflerLamps(green=False, red=True) in heard)
        assert heard[-1] == ShufflerLamps(green=False, red=True)
