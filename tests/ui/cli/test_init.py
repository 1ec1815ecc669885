import re
from pathlib import Path

import pytest

from dealer_assist.config import TableConfig, load_config
from dealer_assist.game.money import Money
from dealer_assist.game.presets import PRESETS, house_rules
from dealer_assist.game.rules import RuleSettings
from dealer_assist.mistakes import Mistake
from dealer_assist.settings.house import HouseConfig
from dealer_assist.settings.usual import USUAL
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
    assert set(re.findall(r"(?m)^(\w+) = ", text)) >= {*RuleSettings.model_fields, *TableConfig.model_fields}


@pytest.mark.parametrize(
    ("path", "file"), [("pit 2/cw.toml", "pit 2/cw.toml"), ("cw-02", "cw-02/table.toml"), (".", "table.toml")]
)
def test_the_path_is_a_file_or_a_folder(path, file):
    assert f"Wrote {Path(file)}," in dealer_assist("init", path).stdout
    assert load_config(Path(file)).table.id == "CW-01"


@pytest.mark.parametrize("currency", USUAL)
def test_a_currency_brings_its_usual_chips_and_limits(currency):
    said = dealer_assist("init", "--preset", "macau", "--currency", currency.lower()).stdout
    config, usual = load_config(TABLE_TOML), USUAL[currency]
    assert (config.rules.currency, config.rules.chips, config.house.locale) == (
        currency,
        usual.chips,
        usual.locale,
    )
    assert (config.table.minimum, config.table.tie_minimum) == (usual.minimum, usual.tie_minimum)
    assert config.house.cash_report_level == usual.cash_report_level
    assert "[house.chips]" in said

    TABLE_TOML.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", TABLE_TOML.read_text("utf-8")), "utf-8")
    uncommented = load_config(TABLE_TOML)
    assert uncommented.rules == config.rules
    assert uncommented.table.cash_logging_level == config.table.cash_logging_level
    assert uncommented.house.tray_difference_level == config.house.tray_difference_level


def test_with_no_option_for_it_the_house_is_left_out():
    dealer_assist("init")
    assert load_config(TABLE_TOML).house == HouseConfig()
    assert set(
        re.findall(r"(?m)^#? ?(\w+) = ", TABLE_TOML.read_text("utf-8"))
    ) > HouseConfig.model_fields.keys() - {"chips"}


def test_it_takes_the_whole_house():
    name = '葡京 "$5"  # \\ 🂡'
    options = {
        "name": name,
        "currency": "THB",
        "locale": "th-th",
        "paper": "Letter",
        "cash-report-level": "2,000,000",
    }
    dealer_assist("init", *(word for option, value in options.items() for word in (f"--{option}", value)))
    house = load_config(TABLE_TOML).house
    assert (house.name, house.currency, house.locale, house.paper) == (name, "THB", "th_TH", "letter")
    assert house.cash_report_level == Money(2_000_000_00)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--currency won", "--currency: unknown currency 'won': did you mean KRW"),
        ("--locale en_UK", "--locale: unknown locale 'en_UK': did you mean en_GB"),
        ("--paper a3", "--paper: should be 'a4' or 'letter'"),
        ("--currency THB", "Give --cash-report-level too"),
        ("--cash-report-level lots", "--cash-report-level: That is not an amount"),
    ],
)
def test_a_wrong_house_writes_nothing(options, said, tmp_path):
    with pytest.raises(Mistake, match=re.escape(said)):
        dealer_assist("init", *options.split())
    assert not any(tmp_path.iterdir())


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


def test_with_no_display_the_new_table_says_so_in_whole_sentences(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    dealer_assist("init", tmp_path)
    with pytest.raises(Mistake, match=r"is set\)\. --headless runs"):
        dealer_assist("table", "--config", tmp_path / "table.toml")
