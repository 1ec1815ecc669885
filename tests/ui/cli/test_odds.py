import json
import subprocess
import sys
from fractions import Fraction

import pytest

from dealer_assist.game.presets import PRESETS
from tests.ui.cli.in_process import dealer_assist, squeezed


@pytest.fixture
def config(tmp_path):
    def written(settings):
        path = tmp_path / "table.toml"
        path.write_text(f'[rules]\npreset = "macau"\n{settings}', encoding="utf-8")
        return path

    return written


def report(*options):
    return json.loads(dealer_assist("odds", "--json", *options).stdout)


def test_the_house_edge_for_programs():
    odds = report("--preset", "pennsylvania")
    assert odds["house_edge"] == {"war": "23138/993023", "surrender": "23/622", "tie": "58/311"}
    assert odds["wagers"]["war_tie"]["chances"] == {"win": "1181/15965", "lose": "14784/15965"}
    assert odds["wagers"]["war"]["return_on_staked"] == "521662/533231"
    assert odds["wagers"]["war"]["standard_deviation"] == pytest.approx(1.0576, abs=5e-5)
    assert odds["rules"]["decks_per_shoe"] == 6


def test_the_table_for_people():
    table = squeezed(dealer_assist("odds", "--preset", "pennsylvania").stdout)
    for line in (
        "Tie, lose the war (-2) 3.4242% 170016/4965115",
        "House edge 2.3301% 23138/993023",
        "Return per Initial Wager 97.6699% 969885/993023",
        "Return on everything staked 97.8304% 521662/533231",
        "Standard deviation 1.0576",
        "Tie, surrender (-1/2) 7.3955% 23/311 House edge 3.6977% 23/622",
        "Tie Wager on the war deal Win (+10) 7.3974% 1181/15965",
        "Surrender is taken to return exactly half",
    ):
        assert line in table


def test_what_is_not_offered_is_null_or_said_so(config):
    path = config("surrender = false\ntie_odds = 0")
    assert report("--config", path)["house_edge"] == {"war": "23138/993023", "surrender": None, "tie": None}
    table = dealer_assist("odds", "--config", path).stdout
    assert table.count("not offered") == 3
    assert "exactly half" not in table


def test_a_wager_that_favours_the_player_is_pointed_out(config):
    table = squeezed(dealer_assist("odds", "--config", config("tie_odds = 13")).stdout)
    assert "House edge (favours the player) -3.5370% -11/311" in table


def test_repeated_wars_are_exact_even_in_the_largest_shoe(config):
    path = config('second_tie = "war_again"\ndecks_per_shoe = 16')
    war = report("--config", path)["wagers"]["war"]
    assert Fraction(war["house_edge"]) == Fraction(63, 831) / 2
    assert float(Fraction(war["variance"])) == pytest.approx(war["standard_deviation"] ** 2)
    table = dealer_assist("odds", "--config", path).stdout
    assert "Tie, lose the war (-2, -3, ...)" in table
    assert max(map(len, table.splitlines())) <= 80


def test_compare_adds_this_houses_decks_and_tie_odds_to_the_usual_ones(config):
    path = config("decks_per_shoe = 7\ntie_odds = 9")
    table = squeezed(dealer_assist("odds", "--compare", "--config", path).stdout)
    assert "6 2.3301% 3.6977% 7 2.3356% 3.7190% this shoe 8 2.3398% 3.7349%" in table
    assert "Decks 9 to 1 10 to 1 11 to 1 12 to 1 1 41.1765% 35.2941% 29.4118% 23.5294%" in table
    rows = report("--compare", "--config", path)["compare"]
    edges = {(row["decks_per_shoe"], row["tie_odds"]): row["house_edge"] for row in rows}
    assert (len(edges), edges[8, 9]["war"], edges[6, 11]["tie"]) == (32, "276706/11826255", "35/311")


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_has_odds(preset):
    for options in ((), ("--compare",)):
        assert dealer_assist("odds", "-p", preset, *options).stdout.startswith(f"Casino War odds: {preset}\n")


def test_odds_wait_for_no_screen_port_or_database():
    listing = "import sys, ui.cli; ui.cli.build()(standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", listing, "odds", "-p", "home"], text=True).split()
    assert "dealer_assist.game.odds" in loaded
    assert not {"PySide6", "sqlalchemy", "serial"} & set(loaded)
