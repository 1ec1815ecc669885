"""Runs each target on its seeds, so that none can rot, and on every input that has ever failed it."""

import json

import pytest

from dealer_assist.table.api.commands import COMMANDS
from tests.drivers.camera import apart
from tests.fuzz import seeds
from tests.fuzz.targets import TARGETS, try_seeds

NEED_OPENCV = {"photo", "remembered_felt"}
SCANNER = b'[table]\nid = "1"\n[rules]\npreset = "macau"\n[shoe]\ndriver = "barcode"\nport = "COM3"\nmap = '
FINDS = {
    "a number of 4,400 digits": ("table_toml", b"[table]\nid = " + b"9" * 4_400),
    "1,500 brackets": ("table_toml", b"[table]\nid = " + b"[" * 1_500),
    "a map with a NUL in its name": ("table_toml", SCANNER + rb'"\u0000"'),
    "a map in nobody's home": ("table_toml", SCANNER + b'"~nobody-at-all"'),
    "a map with an endless name": ("table_toml", SCANNER + b'"%b"' % (b"x" * 3_000)),
    "a still renamed to last for ever": ("still_name", b"99999999T999999.999999Z"),
    "half of a surrogate pair": ("pit_request", rb'{"do": "\ud800"}'),
    "a NUL that the refusal repeats": ("pit_request", rb'{"do": "fill", "chips": {"\u0000": 1}}'),
}


@pytest.mark.parametrize("name", sorted(TARGETS.keys() - NEED_OPENCV))
def test_a_target_passes_its_seeds(name, qapp):
    assert try_seeds(name)


def test_the_targets_for_pictures_pass_their_seeds():
    with apart.camera_process() as process:
        assert all(process.map(try_seeds, NEED_OPENCV))


def test_the_seeds_have_every_command():
    lines = b"\n".join(seeds.scripts()).splitlines()
    assert {json.loads(line)["do"] for line in lines} == COMMANDS.keys()


@pytest.mark.parametrize(("name", "data"), FINDS.values(), ids=FINDS)
def test_what_once_failed(name, data, qapp):
    TARGETS[name].check(data)


def test_a_settlement_with_no_net_for_one_of_its_seats():
    [settled] = [entry for entry in seeds.entries() if b'"round_settled"' in entry]
    spoiled = settled.replace(b'"booked":{"1"', b'"booked":{"0"')
    assert spoiled != settled
    TARGETS["entry"].check(spoiled)
