"""Targets for files that people write or edit."""

import shutil
from datetime import UTC, datetime, timedelta
from urllib.parse import quote

from dealer_assist.config import CALIBRATION, load_config
from dealer_assist.game.cards import DECK
from dealer_assist.table.api.signals import CardRead, CoverCardOut
from dealer_assist.table.storage.stills import FOLDER, Stills
from drivers.camera.calibration import load_calibration, save_calibration
from drivers.camera.labels import load_labels
from drivers.camera.messages import OPENING, Opening
from drivers.devices import addresses, shoe_driver
from drivers.shoe.barcode import Barcode
from drivers.shoe.barcode_map import load_map
from tests.fuzz import seeds
from tests.fuzz.target import saved, scratch, target, unless_refused


@target(seeds.configurations)
def table_toml(data):
    """What loads can be used: its folder, ports, map and camera are all made or refused in words."""
    if config := unless_refused(load_config, saved("table.toml", data)):
        assert config.data.is_absolute()
        assert config.table.minimum <= config.table.maximum
        unless_refused(addresses, config)
        # A made-up path could be that of any file on this machine.
        if "/" not in (config.shoe.map or ""):
            unless_refused(shoe_driver, config)
        if config.camera:
            opening = Opening.of(config)
            assert OPENING.validate_json(OPENING.dump_json(opening)).source == opening.source


@target(seeds.barcode_maps, longest=700)
def barcode_map(data):
    """A map that loads has every card, and scanning any of its codes gives that code's card."""
    if codes := unless_refused(load_map, saved("map.csv", data).name, scratch()):
        assert set(codes.values()) >= set(DECK)
        scanned = Barcode(codes).feed("".join(f"{code}\r\n" for code in codes).encode())
        assert scanned == [CardRead(card) if card else CoverCardOut() for card in codes.values()]


@target(seeds.calibrations)
def calibration(data):
    saved(CALIBRATION, data)
    if loaded := unless_refused(load_calibration, scratch()):
        for area in loaded.areas:
            assert loaded.spot_at(area.left, area.top)
        assert loaded.spot_at(loaded.width, loaded.height) is None
        save_calibration(loaded, scratch())
        assert load_calibration(scratch()) == loaded


@target(seeds.labels)
def labels(data):
    for name, content in (("a.jpg", b""), ("b.jpg", b""), ("labels.csv", data)):
        saved(name, content)
    for label in unless_refused(load_labels, scratch()) or ():
        assert label.photo.is_file()
        assert set(label.cards) <= set(DECK)


@target(lambda: [b"20300301T170000.000000Z"], longest=40)
def still_name(data):
    """People keep a still by renaming it, and no name may stop the others from being deleted."""
    shutil.rmtree(scratch() / FOLDER, ignore_errors=True)
    stills, now = Stills(scratch(), days=1), datetime(2030, 1, 1, tzinfo=UTC)
    old = scratch() / FOLDER / stills.keep(b"", 1, now)
    old.with_name(f"until-{quote(data, safe='')}-round-2.jpg").touch()
    stills.prune(now + timedelta(days=1))
    assert not old.exists()


@target(seeds.photos)
def photo(data):
    # This loads OpenCV, which must stay out of a process that has windows.
    from drivers.camera.photos import load_photo

    picture = unless_refused(load_photo, saved("photo", data))
    assert picture is None or (picture.dtype, picture.shape[2], picture.size > 0) == ("uint8", 3, True)
