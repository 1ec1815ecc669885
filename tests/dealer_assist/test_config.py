from datetime import time
from pathlib import Path

import pytest

from dealer_assist.config import load_config, load_rules
from dealer_assist.game.money import Money
from dealer_assist.game.presets import house_rules
from dealer_assist.mistakes import Mistake
from dealer_assist.settings.file import LARGEST_FILE

WRITTEN = """\
[table]
id = "CW-01"
minimum = 5
maximum = 500

[rules]
preset = "pennsylvania"

[shoe]
driver = "beetek"
port = "/dev/ttyUSB0"

[shuffler]
driver = "serial"
port = "/dev/ttyUSB1"
"""


@pytest.fixture
def load(tmp_path):
    def written(text, encoding="utf-8", read=load_config):
        path = tmp_path / "table.toml"
        path.write_bytes(text.encode(encoding))
        return read(path)

    return written


@pytest.fixture
def refusal(load, tmp_path):
    def message(text, **how):
        with pytest.raises(Mistake) as refused:
            load(text, **how)
        assert str(tmp_path / "table.toml") in str(refused.value)
        return str(refused.value)

    return message


def with_line(section, line):
    return WRITTEN.replace(f"[{section}]\n", f"[{section}]\n{line}\n")


def test_a_usual_table(load, tmp_path):
    config = load(WRITTEN)
    assert (config.table.id, config.data, config.rules) == ("CW-01", tmp_path / "data", house_rules())
    assert (config.shoe.driver, config.shuffler.port) == ("beetek", "/dev/ttyUSB1")
    assert (config.table.quiet_seconds, config.table.stall_seconds, config.table.practice) == (3, 8, False)
    assert config.table.late_change_limit == Money(0)


def test_a_game_for_points_needs_no_hardware_and_no_staff(load):
    for rules in ('preset = "home"', 'preset = "home"\nshuffle = "batches"\n[shoe]'):
        config = load(f'[table]\nid = "Kitchen"\n[rules]\n{rules}')
        assert (config.shoe.driver, config.shuffler.driver, config.table.practice) == (
            "manual",
            "manual",
            True,
        )
        assert (config.table.quiet_seconds, config.table.stall_seconds) == (0, 300)


def test_the_shuffler_is_read_only_for_batches(load):
    assert load(with_line("rules", 'shuffle = "hand"')).shuffler.driver == "manual"


def test_rules_are_read_without_a_table(load):
    assert load('[rules]\npreset = "macau"\ntie_odds = 11', read=load_rules) == house_rules(
        "macau", tie_odds=11
    )


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param("\ufeff" + WRITTEN.replace("\n", "\r\n"), id="by Notepad"),
        pytest.param(WRITTEN.replace('"', "'").replace(" = ", "\t=").strip(), id="spaced freely"),
        pytest.param(
            WRITTEN.replace("[table]", "[Table]").replace("minimum", "MINIMUM"), id="keys in capitals"
        ),
        pytest.param(WRITTEN.replace("penn", "Penn").replace("beetek", "BeeTek "), id="words in capitals"),
        pytest.param(
            WRITTEN.replace("= 500", "= 500.00").replace("= 5\n", '= "5.00"\n'), id="amounts in cents"
        ),
    ],
)
def test_the_file_as_people_save_it(load, saved):
    assert load(saved) == load(WRITTEN)


@pytest.mark.parametrize("written", ['"06:30"', '"6:30"', '"06:30:00"', "06:30:00"])
def test_the_hour_that_the_day_starts(load, written):
    assert load(with_line("table", f"day_starts = {written}")).table.day_starts == time(6, 30)


def test_a_time_zone_and_a_folder_of_ones_own(load, tmp_path):
    config = load(with_line("table", "timezone = 'Asia/Macau'\ndata = '~/war'"))
    assert (config.table.timezone.key, config.data) == ("Asia/Macau", Path.home() / "war")
    assert load(with_line("table", f"data = '{tmp_path / 'far'}'")).data == tmp_path / "far"


@pytest.mark.parametrize(
    ("section", "line", "message"),
    [
        ("table", "seat = 7", "[table] unknown key 'seat': did you mean seats?"),
        ("rules", "decks-per-shoe = 6", "[rules] unknown key 'decks-per-shoe': did you mean decks_per_shoe?"),
        ("rules", "decks = 6", "[rules] unknown key 'decks': did you mean decks_per_shoe?"),
        ("shuffler", "baudrate = 9600", "[shuffler] unknown key 'baudrate': did you mean baud?"),
        ("shoe", "colour = 1", "[shoe] unknown key 'colour': choose from baud, driver, map, port"),
        ("table", "tie_odds = 11", "[table] tie_odds belongs under [rules]."),
        ("shuffler", "seats = 9", "[shuffler] seats belongs under [table]."),
        ("table", "port = 'COM3'", "[table] port belongs under [shoe] or [shuffler]."),
        ("table", "tie_ods = 11", "[table] unknown key 'tie_ods': did you mean tie_odds, under [rules]?"),
        ("table", "[ruls]", "unknown section 'ruls': did you mean rules?"),
        ("table", "ID = 'CW-02'", "id is set twice, in different letter case"),
        (
            "rules",
            "decks_per_shoe = 12",
            "[rules] decks_per_shoe = 12 is outside the pennsylvania regulation",
        ),
        ("table", "seats = 10", "[table] seats: should be less than or equal to 9"),
        ("table", 'seats = "7"', "[table] seats: should be a valid integer, with no quotes"),
        ("table", "tie_minimum = 600", "[table] tie_minimum is above maximum"),
        ("table", "tie_maximum = 0", "[table] tie_minimum is above tie_maximum"),
        (
            "table",
            "tie_maximum = '$50'",
            "[table] tie_maximum: an amount is a number with no commas and at most two decimals",
        ),
        ("table", "stall_seconds = nan", "[table] stall_seconds: should be"),
        ("table", "day_starts = 6", '[table] day_starts: is a time on the 24-hour clock, such as "06:00"'),
        ("table", "day_starts = '6:00 pm'", "[table] day_starts: is a time on the 24-hour clock"),
        ("table", "timezone = 'america/new york'", "[table] timezone: is a name such as America/New_York"),
        ("table", "timezone = 'Asia'", "[table] timezone: is a name such as"),
        ("table", "data = '~war'", "[table] data: begins with ~"),
        ("table", "data = ''", "[table] data: is empty"),
        ("table", r'data = "C:\tables"', "Put a path with backslashes in single quotes"),
        ("table", r'data = "C:\Users\war"', "Put a path with backslashes in single quotes"),
        ("table", "data = “data”", "(at line 2, column 8). Use straight quotes"),
        ("table", "seats =\xa07", "no-break space"),
        ("table", "```toml", "Remove the ``` lines"),
        ("table", "tie_maximum = 1,000", "Write a number with no comma"),
        ("table", "practice = True", "true and false in lower case"),
        ("rules", "shuffle = hand", "Words go in quotes"),
        ("shoe", "baud = 96", "[shoe] baud: should be greater than or equal to 300"),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(refusal, section, line, message):
    assert message in refusal(with_line(section, line))


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('id = "CW-01"', "", "[table] id is missing"),
        ("CW-01", "../CW", "[table] id: is up to 32 letters"),
        ("minimum = 5", "minimum = 501", "[table] minimum is above maximum"),
        ('port = "/dev/ttyUSB0"', "", "[shoe] port is missing: the beetek driver needs one"),
        ('"serial"', '"usb"', "[shuffler] driver: should be 'serial', 'lamp' or 'manual'"),
        ("pennsylvania", "pensylvania", "[rules] unknown preset 'pensylvania': did you mean pennsylvania?"),
        ("[table]", "", "id belongs under [table]."),
        ("[shoe]", "[[shoe]]", "shoe is a section, so write it as [shoe]."),
    ],
)
def test_a_wrong_table_is_named_with_its_cause(refusal, right, wrong, message):
    assert message in refusal(WRITTEN.replace(right, wrong))


def test_a_rule_in_the_wrong_section_cannot_slip_past_the_odds(refusal):
    assert "belongs under [rules]" in refusal(with_line("table", "tie_odds = 11"), read=load_rules)


def test_files_that_are_no_table_toml(refusal, tmp_path):
    assert "Save it again as UTF-8" in refusal(WRITTEN, encoding="utf-16")
    assert "has no settings" in refusal("# To be filled in\n")
    assert "too large" in refusal("#" * (LARGEST_FILE + 1))
    with pytest.raises(Mistake, match="`dealer-assist init` writes one"):
        load_config(tmp_path / "absent.toml")
    with pytest.raises(Mistake, match="Cannot read"):
        load_config(tmp_path)


def test_chip_cameras_are_numbered_after_the_overhead_one_and_work_without_it(load):
    low = '[[Chip_Cameras]]\nSource = 1\n[[Chip_Cameras]]\nsource = "rtsp://cam:hunter2@127.0.0.1/"\n'
    alone, with_overhead = load(WRITTEN + low), load(f"{WRITTEN}[camera]\nsource = 0\nstill_days = 9\n{low}")
    assert {number: each.still_days for number, each in alone.cameras.items()} == {1: 30, 2: 30}
    assert {number: each.still_days for number, each in with_overhead.cameras.items()} == {0: 9, 1: 9, 2: 9}
    assert "hunter2" not in repr(alone)
    assert load(WRITTEN + "[chip_cameras]\nsource = 1").cameras == {1: alone.cameras[1]}


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("[[chip_cameras]]\nsorce = 1", "[[chip_cameras]] unknown key 'sorce': did you mean source?"),
        ("[[chip_camera]]\nsource = 1", "did you mean chip_cameras?"),
        ("[[chip_cameras]]\nstill_days = 1", "[[chip_cameras]] number 1: source is missing"),
        ('[[chip_cameras]]\nsource = 1\n[[chip_cameras]]\nsource = "ftp://a:hunter2@b"', "number 2: source"),
        ("[camera]\nsource = 1\n[[chip_cameras]]\nsource = 1", "USB camera 1 is listed twice"),
        ('[[chip_cameras]]\nsource = "a.mp4"\n' * 5, "at most 4"),
        ("[[camera]]\nsource = 1", "write it as [camera]"),
        ("chip_cameras = [1, 2]", "write it as [[chip_cameras]]"),
    ],
)
def test_a_wrong_chip_camera_is_named_with_its_cause(refusal, written, message):
    said = refusal(f"{written}\n{WRITTEN}")
    assert message in said
    assert "hunter2" not in said
