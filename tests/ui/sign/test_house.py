"""The house's name and logo, from table.toml to the sign and into a backup."""

import pytest
from PIL import Image
from PySide6.QtGui import QColor

from dealer_assist.config import load_config
from dealer_assist.mistakes import Mistake
from dealer_assist.table.storage.backup import back_up, files_in
from dealer_assist.table.storage.record import read_record

HOUSE = '[house]\nname = "<b>Río</b> & Co"\nlogo = "logo.png"\n[sound]\nenabled = false\n'


def logo_colour(dealer):
    sign = dealer.console.sign
    sign.resize(1024, 600)
    return sign.grab().toImage().pixelColor(186, 80)


def test_the_name_and_logo_show_and_follow_the_file(table, tmp_path):
    Image.new("RGB", (3000, 1000), "magenta").save(tmp_path / "logo.png")
    dealer = table(more=HOUSE, sign=True)
    assert dealer.sign.startswith("<b>Río</b> & Co; $5")
    assert logo_colour(dealer) == QColor("magenta")
    settings = tmp_path / "table.toml"
    text = settings.read_text(encoding="utf-8")

    settings.write_text(text.replace("logo.png", "lost.png"), encoding="utf-8")
    dealer.wait(lambda: "logo lost.png is not a file" in dealer.strip)
    assert logo_colour(dealer) == QColor("magenta")

    Image.new("RGB", (40, 40), "cyan").save(tmp_path / "new.png")
    settings.write_text(text.replace("logo.png", "new.png").replace("& Co", "Grand"), encoding="utf-8")
    dealer.wait(lambda: "Grand" in dealer.sign and logo_colour(dealer) == QColor("cyan"))


def cut_short(path):
    Image.effect_noise((200, 200), 60).save(path)
    path.write_bytes(path.read_bytes()[:2_000])


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda path: None, "is not a file in"),
        (lambda path: path.mkdir(), "is not a file in"),
        (lambda path: path.write_text("Riverside"), "is not a PNG or JPEG"),
        (lambda path: path.write_bytes(bytes(5_000_001)), "is over 5,000,000 bytes"),
        (lambda path: Image.new("1", (5_000, 20)).save(path), "is 5,000 by 20 pixels"),
        (cut_short, "is damaged"),
    ],
)
def test_a_logo_that_cannot_be_shown_is_refused_before_the_table_starts(table, tmp_path, make, said):
    make(tmp_path / "logo.png")
    with pytest.raises(Mistake, match=rf"table.toml: \[house\] logo logo.png {said}"):
        table(more=HOUSE, sign=True)
    with read_record(tmp_path / "data") as record:
        assert record.journal.head.seq == 0


def test_a_table_with_no_sign_needs_no_logo_and_a_backup_carries_it(table, tmp_path):
    table(more=HOUSE)
    Image.new("RGB", (40, 40)).save(logo := tmp_path / "logo.png")
    back_up(load_config(tmp_path / "table.toml"), tmp_path / "backup.sqlite")
    assert files_in(tmp_path / "backup.sqlite")["logo.png"] == logo.read_bytes()


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('[house]\nname = "Two\\nlines"', "one line of plain text"),
        (f'[house]\nname = "{"x" * 61}"', "60"),
        ('[house]\nlogo = "../logo.png"', "in the folder of table.toml"),
        ('[house]\nlogo = "/srv/logo.png"', "in the folder of table.toml"),
        ("[house]\nlogo = 'C:\\logo.png'", "in the folder of table.toml"),
        ("[sound]\nvolume = 101", "volume.*100"),
        ('[sound]\nenabled = "no"', "enabled"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, setting, said):
    (path := tmp_path / "table.toml").write_text(f'[table]\nid = "T"\n[rules]\npreset = "home"\n{setting}')
    with pytest.raises(Mistake, match=said):
        load_config(path)
