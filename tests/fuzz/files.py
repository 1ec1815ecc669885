"""Targets for files that people write or edit, or that a window keeps in the data folder.

OpenCV must stay out of a process that has windows, so a target that needs it imports it as it runs.
"""

import csv
import io
import json
import shutil
from base64 import b64encode
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random
from urllib.parse import quote

from dealer_assist.config import CALIBRATION, load_config
from dealer_assist.game.cards import DECK
from dealer_assist.game.money import Money
from dealer_assist.pit.staff_list import read_staff_list
from dealer_assist.settings.house import HouseConfig
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.commands import read_command
from dealer_assist.table.api.signals import CardRead, CoverCardOut, DeckScore
from dealer_assist.table.storage.stills import FOLDER, Stills
from drivers.camera.calibration import load_calibration, save_calibration
from drivers.camera.chips.labels import MOST_CHIPS, load_stack_labels, written
from drivers.camera.chips.setup import CHIP_SETUP_FILE, ChipSetup, load_setup
from drivers.camera.chips.trial import FEWEST_SURE, TRIAL_FILE
from drivers.camera.chips.trust import why_untrusted
from drivers.camera.deck_score import SCORE_FILE, DeckScorer, load_score
from drivers.camera.labels import load_labels
from drivers.camera.messages import OPENING, Opening
from drivers.devices import addresses, shoe_driver
from drivers.diagnostics.cameras import _chip_setup
from drivers.shoe.barcode import Barcode
from drivers.shoe.barcode_map import load_map
from tests.fuzz import seeds
from tests.fuzz.target import as_text, saved, scratch, target, unless_refused
from ui.calibration.work import DRAFT_FILE, Work
from ui.sign.logo import load_logo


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


@target(seeds.chip_labels, longest=500)
def chip_labels(data):
    """A stack that is read, and written as we write it, is read as the same stack."""
    for name, content in (("a.jpg", b""), ("b.jpg", b""), ("labels.csv", data)):
        saved(name, content)
    for label in unless_refused(load_stack_labels, scratch()) or ():
        assert label.photo.is_file()
        assert len(label.chips) <= MOST_CHIPS
        _saved_csv("labels.csv", [("file", "chips"), ("a.jpg", written(label.chips))])
        assert load_stack_labels(scratch())[0].chips == label.chips


@target(seeds.staff_lists, longest=500)
def staff_list(data):
    """Each badge is one person's, whom a table would take just as they were read."""
    people = unless_refused(read_staff_list, saved("staff.csv", data), {"0042"}) or []
    assert len({code_key(person.badge) for person in people}) == len(people)
    for person in people:
        fields = {"do": "add_staff", "badge": person.badge, "name": person.name, "role": person.role}
        assert read_command(fields).described() == fields
        assert person.badge != "42"


def _saved_csv(name, rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    saved(name, text.getvalue().encode())


def _loaded(file, data):
    """What loads from a JSON file of the data folder is the same once it has been saved again."""
    saved(file.name, data)
    if form := unless_refused(file.load, scratch()):
        saved(file.name, form.model_dump_json().encode())
        assert file.load(scratch()) == form
    return form


@target(seeds.chip_setups)
def chip_setup(data):
    """The doctor can report on what loads, and it is trusted only with the cameras that were tested."""
    if setup := _loaded(CHIP_SETUP_FILE, data):
        config = seeds.filmed_config()
        list(_chip_setup(setup, config))
        if not why_untrusted(setup, config.cameras, config.rules.chips, config.rules.currency):
            assert setup.camera(1) == _tested_camera()


@cache
def _tested_camera():
    return ChipSetup.model_validate_json(seeds.chip_setups()[0]).camera(1)


@target(seeds.drafts)
def draft(data):
    """Whatever unsaved work is taken up, saving it writes files that load, and gives no trust."""
    config = seeds.filmed_config()
    shutil.rmtree(config.data, ignore_errors=True)
    if _loaded(DRAFT_FILE, data):
        config.data.mkdir()
        (config.data / DRAFT_FILE.name).write_bytes(data)
        Work(config).save()
        load_calibration(config.data)
        assert load_setup(config.data).trust is None


@target(seeds.chip_trials)
def chip_trial(data):
    """A test that loads can be carried on, and has passed only with enough stacks and no misreading."""
    if trial := _loaded(TRIAL_FILE, data):
        assert trial.verdict != "passed" or (trial.sure >= FEWEST_SURE and not trial.misreading)
        if difference := trial.to_count:
            assert "/" not in difference.picture_name(min(difference.read))
            assert trial.counted(max(difference.read.values()) + Money(1), Random(0)).verdict == "misread"
            trial.counted(max(difference.read.values()), Random(0))


@target(lambda: [b'{"cards": ["right", "unsure", "right", "wrong"]}'], longest=300)
def deck_score(data):
    """A damaged count begins again, and never stops the camera."""
    _loaded(SCORE_FILE, data)
    score = unless_refused(load_score, scratch())
    assert DeckScorer(scratch()).score == (score or DeckScore(0, 0, 0))
    assert not score or score.cards == len(json.loads(data).get("cards", ()))


@target(seeds.photos, has_values=False)
def remembered_felt(data):
    """The picture in camera-felt.json or chips.json is left out unless it has the camera's shape."""
    from drivers.camera.movement import recall

    for text in (b64encode(data).decode(), as_text(data)):
        if (picture := recall(text, 4 / 3)) is not None:
            height, width, colours = picture.shape
            assert (picture.dtype, colours) == ("uint8", 3)
            assert abs(3 * width - 4 * height) <= 4


@target(seeds.photos, has_values=False)
def logo(data):
    config = seeds.filmed_config()
    (config.path.parent / "logo").write_bytes(data)
    if shown := unless_refused(load_logo, replace(config, house=HouseConfig(logo="logo"))):
        assert data.startswith((b"\x89PNG", b"\xff\xd8"))
        assert 0 < shown.image.width() <= 800
        assert 0 < shown.image.height() <= 400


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
    from drivers.camera.photos import load_photo

    picture = unless_refused(load_photo, saved("photo", data))
    assert picture is None or (picture.dtype, picture.shape[2], picture.size > 0) == ("uint8", 3, True)
