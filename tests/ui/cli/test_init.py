import re
from pathlib import Path

import pytest

from dealer_assist.config import TableConfig, load_config
from dealer_assist.game.money import Money
from dealer_assist.game.presets import PRESETS, house_rules
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake
from tests.ui.cli.in_process import dealer_assist

TABLE_TOML = Path("table.toml")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_live_pennsylvania_table_by_default():
    said = dealer_assist("init").stdout
    config = load_config(TABLE_TOML)
    assert (config.rules, config.table.practice) == (house_rules("pennsylvania"), False)
    assert (config.shoe.driver, config.shuffler.driver) == ("beetek", "serial")
    assert config.table.late_change_limit == Money(25_00)
    assert "dealer-assist table\n" in said
    assert "starts closed" in said


def test_a_practice_table():
    assert "PIN 0000" in dealer_assist("init", "--practice").stdout
    assert load_config(TABLE_TOML).table.practice


def test_home_needs_no_hardware():
    assert "No hardware is needed" in dealer_assist("init", "--preset", "home").stdout
    config = load_config(TABLE_TOML)
    assert (config.shoe.driver, config.shuffler.driver, config.table.practice) == ("manual", "manual", True)


@pytest.mark.parametrize("preset", PRESETS)
def test_it_loads_as_written_and_with_every_setting_uncommented(preset):
    dealer_assist("init", "--preset", preset)
    written = load_config(TABLE_TOML)
    text = re.sub(r"(?m)^# (\w+ = )", r"\1", TABLE_TOML.read_text(encoding="utf-8"))
    TABLE_TOML.write_text(text, encoding="utf-8")
    uncommented = load_config(TABLE_TOML)

    assert written.rules == uncommented.rules == house_rules(preset)
    assert written.table == uncommented.table.model_copy(update={"tie_maximum": None, "timezone": None})
    assert set(re.findall(r"(?m)^(\w+) = ", text)) >= {*Rules.model_fields, *TableConfig.model_fields}


@pytest.mark.parametrize(
    ("path", "file"), [("pit 2/cw.toml", "pit 2/cw.toml"), ("cw-02", "cw-02/table.toml"), (".", "table.toml")]
)
def test_the_path_is_a_file_or_a_folder(path, file):
    assert f"Wrote {Path(file)}," in dealer_assist("init", path).stdout
    assert load_config(Path(file)).table.id == "CW-01"


def test_it_never_overwrites():
    TABLE_TOML.write_text("mine", encoding="utf-8")
    with pytest.raises(Mistake, match="already there"):
        dealer_assist("init")
    with pytest.raises(Mistake, match="Cannot write"):
        dealer_assist("init", TABLE_TOML / "inside.toml")
    assert TABLE_TOML.read_text(encoding="utf-8") == "mine"


def test_an_unknown_preset_writes_nothing(tmp_path):
    with pytest.raises(Mistake, match="did you mean home"):
        dealer_assist("init", "new/table.toml", "--preset", "hom")
    assert not any(tmp_path.iterdir())
