"""Runs each target on its seeds, so that none can rot, and on every input that has ever failed it."""

import json
import re

import pytest

from dealer_assist.table.api.commands import COMMANDS
from tests.drivers.camera import apart
from tests.fuzz import records, seeds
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
    "a tap that is nowhere": ("camera_message", b'{"number": 1, "taps": [[9, NaN]]}'),
    "an amount of 30 figures": ("typed_amount", b"9" * 30),
    "a round of 4,400 figures": ("typed_search", b"9" * 4_400),
    "a password that begins with two slashes": ("command_line", b"//"),
    "a password with an @, after a port": ("command_line", b"pit-db:5432/casino|x@"),
    "a stripe within a stripe": ("stripe", b";7001234^DOE/JANE?"),
    "a backup's file with a NUL in its name": ("carried_file", b"text blob a\0"),
    "a packet of 1,500 brackets": ("packet", b"[" * 1_500),
    "a signed day of 1,500 brackets": ("signed_day", b"[" * 1_500),
}
CHANGED_SEEDS = {
    "a settlement with no net for one of its seats": ("entry", rb'(round_settled.*"booked":\{")1', b"0"),
    "a test that was passed in the year 1": ("chip_setup", rb'("passed_at":")[^"]*', b"0001-01-01T00:00:00Z"),
    "a chip's colour that lacks a number": ("chip_setup", rb"(\[\[)40.0,", b""),
    "a difference that no camera read": ("chip_trial", rb'("read": \{)[^}]*', b""),
    "a locale that the pit does not know": ("heartbeat", rb'("locale":")en_US', b"xx"),
    "times with no zone": ("heartbeat", rb"(T[\d:.]+)Z", b""),
    "a kept day with another amount": ("kept_day", rb'("\$cents":-?)[1-9]', b"77"),
    "a signed day whose last entry has no number": ("signed_day", rb'(\[)\d+(?=,"[0-9a-f]{64})', b"[]"),
}
"""The target, a pattern in one of its seeds, and what takes the place of all but the pattern's group."""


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


@pytest.mark.parametrize(("name", "pattern", "change"), CHANGED_SEEDS.values(), ids=CHANGED_SEEDS)
def test_a_change_that_once_failed(name, pattern, change):
    [seed] = [seed for seed in TARGETS[name].seeds() if re.search(pattern, seed)]
    TARGETS[name].check(re.sub(pattern, rb"\g<1>" + change, seed))


def test_a_backup_whose_schema_is_not_text():
    place = records.whole_backup().index(b"CREATE TABLE carried_files") + len(b"CREATE ")
    TARGETS["damaged_backup"].check(place.to_bytes(3) + b"\xff")
