import subprocess
import sys

import pytest

from dealer_assist.game.presets import PRESETS
from dealer_assist.mistakes import Mistake
from tests.ui.cli.in_process import dealer_assist, squeezed


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rules_are_plain_numbered_text_that_fits_a_page(preset):
    page = dealer_assist("rules", "--preset", preset).stdout
    assert page.isascii()
    assert max(map(len, page.splitlines())) <= 80
    assert "1. Aces are high" in page
    assert page.endswith(f"Rule set: {preset}\n")


def test_the_table_toml_in_this_folder_is_used(tmp_path):
    (tmp_path / "table.toml").write_text("[rules]\ntie_odds = 12", encoding="utf-8")
    page = squeezed(dealer_assist("rules").stdout)
    assert "Tie Wager Pays 12 to 1 on a tie" in page
    assert "War, tie again War Wager pays 2 to 1; Initial Wager is returned" in page
    assert page.endswith("Rule set: pennsylvania, with tie_odds = 12")


def test_with_no_table_toml_it_says_whose_rules_these_are():
    result = dealer_assist("rules")
    assert result.stderr == "There is no table.toml here, so this is the pennsylvania preset.\n"
    assert result.stdout == dealer_assist("rules", "--preset", "Pennsylvania").stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--config", "table.toml"), "There is no table.toml"),
        (("--preset", "macao"), "did you mean macau"),
        (("--preset", ""), "unknown preset"),
        (("--preset", "home", "--config", "table.toml"), "not both"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(Mistake, match=message):
        dealer_assist("rules", *options)


def test_a_mistake_is_one_line_and_a_failing_status(tmp_path):
    (tmp_path / "table.toml").write_text("[rules]\ndecks_per_shoe = 12", encoding="utf-8")
    command = [sys.executable, "-c", "import ui.cli; ui.cli.main()", "rules"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "total of both batches" in done.stderr
