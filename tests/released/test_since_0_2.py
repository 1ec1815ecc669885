"""The formats that came with 0.2.0: the pit's staff and audit, and the cameras' files."""

import json
import shutil

import pytest

from dealer_assist.config import CHIP_SETUP, load_config
from dealer_assist.pit.past_alerts import AlertSearch, search_alerts
from dealer_assist.pit.pit import open_pit
from dealer_assist.table.api.signals import DeckScore
from drivers.camera.chips.setup import load_setup
from drivers.camera.chips.trust import digests
from drivers.camera.deck_score import load_score
from tests.drivers.camera import apart
from tests.pit import Shipping
from tests.released import audit, cameras
from tests.released.stored import RELEASES, as_released, expected, loaded_into, output
from tests.ui.cli.in_process import dealer_assist


@pytest.fixture(params=RELEASES[1:], ids=lambda release: release.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, release):
    url = f"sqlite:///{release / 'audited.sqlite'}"
    if request.param == "postgresql":
        server = request.getfixturevalue("postgres")
        url = server.url(loaded_into(server, release / "audited.postgresql.sql"))
    dealer_assist("pit", "init", "--pit", url)
    return url


def test_a_signed_day_keeps_its_figures_and_its_adjustment(release, url):
    for command, then in expected(release, "audit").items():
        # The two pits were written at different moments, and under different logins.
        now, then = output(command, "--pit", url), then[url.partition(":")[0]]
        assert as_released(now, then) == then, command


def test_an_answered_alert_is_found_with_its_note(url):
    with open_pit(url) as pit:
        [found] = search_alerts(pit, AlertSearch(words="floor"))
    assert (found.text, found.acknowledged.note) == ("The floor is called.", "On my way")


def test_a_new_table_takes_the_roster_with_its_pins(url, stage):
    table = stage(table={"id": "CW-02", "practice": False})
    with Shipping(table, url) as shipping:
        shipping.ship()
    table.do("sign_in", **audit.HIRED)
    assert table.view.dealer == "Nĭno Floor"
    assert audit.LEAVER not in table.table.state.staff.members


def test_the_chips_set_up_loads_and_keeps_its_trust_unless_the_networks_have_changed(release):
    config = load_config(release / "table.toml")
    setup, stored = (
        load_setup(config.data),
        json.loads((config.data / CHIP_SETUP).read_text(encoding="utf-8")),
    )
    assert as_released(setup.model_dump(mode="json"), stored) == stored
    today = digests(setup, config.cameras, config.rules.chips, config.rules.currency)
    assert {name for name in today if today[name] != setup.trust.digests[name]} <= {"models"}


def test_the_cameras_remember_the_felt_and_the_decks_score(release):
    with apart.camera_process() as process:
        assert process.submit(cameras.felts_remembered, release / "cw-07").result() == [True] * 3
    assert load_score(release / "cw-07") == DeckScore(right=2, unsure=1, wrong=1)
