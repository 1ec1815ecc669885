"""Files as each release stored them open whole, for good. Never mend a failure here by changing the files."""

import json
import shutil
from datetime import UTC, datetime
from hashlib import sha256

import pytest

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK
from dealer_assist.journal.database import writing
from dealer_assist.pit.database import PitError
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.staffing import Staffing
from dealer_assist.table.api.inputs import PitRequest
from dealer_assist.table.model.event import KINDS
from dealer_assist.table.storage.backup import back_up
from dealer_assist.table.storage.record import read_record
from dealer_assist.table.storage.upgrades import read_event
from drivers.camera.calibration import load_calibration
from tests.pit import PASSWORD, Shipping, put_on_roster, sqlite_pit
from tests.process import run
from tests.released import shapes, shift
from tests.released.make import write_by_hand
from tests.released.shift import FLOOR, MANAGER, OLD_PIN
from tests.released.stored import LOGINS, RELEASES, Kept, as_released, expected, loaded_into, output, settings
from tests.ui.cli.in_process import dealer_assist

WAR_WON = {"type": "settled", "dealer": ["JS", "3H"], "seats": [{"cards": ["JD", "AC"], "net": "80.00"}]}


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request, tmp_path):
    """A copy, since opening a file may upgrade it."""
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture
def config(release):
    """With its journal in this version's format, as the table's first start would leave it."""
    config = load_config(release / "table.toml")
    with writing(config.data, durable=False):
        return config


@pytest.fixture(params=["sqlite", "postgresql"])
def pit_urls(request, release):
    """The stored pit, by who signs in to it."""
    if request.param == "sqlite":
        return dict.fromkeys(["owner", *LOGINS], f"sqlite:///{release / 'pit.sqlite'}")
    server = request.getfixturevalue("postgres")
    name = loaded_into(server, release / "pit.postgresql.sql")
    return {"owner": server.url(name)} | {login: server.url(name, login, PASSWORD) for login in LOGINS}


def assert_as_released(now, then):
    assert as_released(now, then) == then


def test_every_setting_means_what_it_did(release, config):
    assert_as_released(settings(config), expected(release, "settings"))


def test_the_barcode_map_decodes_a_deck(release):
    (capture := release / "capture").write_text("".join(f"K{number:03}\r" for number in range(53)))
    events = output("shoe decode --driver barcode", "--map", release / "barcodes.csv", capture)
    assert_as_released(events, [{"event": "cover_card"}, *({"event": "card", "card": card} for card in DECK)])


def test_the_calibration_loads(config):
    stored = json.loads((config.data / "camera.json").read_text(encoding="utf-8"))
    assert_as_released(load_calibration(config.data).model_dump(mode="json"), stored)


def test_the_journal_verifies_here_and_by_its_export_alone(release, config):
    head, last = expected(release, "head"), {"seq": 0, "hash": "0" * 64}
    said = dealer_assist("verify", "--config", config.path).stdout
    assert f"{head['seq']:,} entries, head {head['hash']}" in said
    for row in output("export journal", "--config", config.path):
        # A line with no entry says where the next journal joins.
        if "entry" in row:
            chained = sha256(f"{last['hash']}{row['entry']}".encode()).hexdigest()
            assert (row["seq"], row["hash"]) == (last["seq"] + 1, chained)
        last = row
    assert (last["seq"], last["hash"]) == (head["seq"], head["hash"])


def test_no_field_of_any_entry_is_dropped_in_reading_it(config):
    with read_record(config.data) as record:
        for entry in record.entries():
            if entry.version == (event := read_event(entry)).version:
                assert_as_released(event.data(), entry.data)


def test_exports_and_reports_say_what_they_did(release, config):
    for command, then in expected(release, "outputs").items():
        assert as_released(output(command, "--config", config.path), then) == then, command


def test_the_real_table_comes_up_in_its_war_and_plays_on_with_the_same_pins(release):
    commands = [{"do": "burn", "count": 2}, {"do": "card", "card": "AC"}, {"do": "card", "card": "3H"}]
    commands += ({"do": "fill", "chips": {"5": 20}, "approver": who} for who in (FLOOR, MANAGER, OLD_PIN))
    typed = "".join(f"{json.dumps(command)}\n" for command in commands)
    done = run("table", "--headless", "--config", release / "table.toml", input=typed)
    assert done.returncode == 0, done.stderr

    lines = list(map(json.loads, done.stdout.splitlines()))
    # These follow from today's date, and from devices that are not there.
    passing = ("day", "last_buy_ins", "alerts", "devices", "keyed_cards", "refusals")
    assert_as_released(lines[0], {k: v for k, v in expected(release, "view").items() if k not in passing})
    assert [line["type"] for line in lines if line["type"] in ("done", "refused")] == [
        *["done"] * 5,
        "refused",
    ]
    assert_as_released([line for line in lines if line["type"] == "settled"], [WAR_WON])
    assert "whole" in dealer_assist("verify", "--config", release / "table.toml").stdout


def test_the_backup_restores(release):
    config, head = load_config(release / "table.toml"), expected(release, "backup")
    shutil.rmtree(config.data)
    dealer_assist("restore", release / "backup.sqlite", "--without-pit", "--config", config.path)
    dealer_assist("verify", "--config", config.path, "--head", head["hash"])
    assert output("export rounds", "--config", config.path)[0]["seats"][0]["net"] == "75.00"


def test_the_pit_upgrades_keeps_everything_and_takes_more(release, pit_urls):
    owner, rounds = pit_urls["owner"], expected(release, "outputs")["export rounds"]
    dealer_assist("pit", "init", "--pit", owner)
    assert expected(release, "head")["hash"] in dealer_assist("pit", "verify", "--pit", owner).stdout
    with open_pit(pit_urls["released_eye"]) as pit:
        assert [viewing.reason for viewing in pit.viewings()] == ["a dispute"]
        assert pit.hidden_cards("CW-07", 1, "a second look") == expected(release, "first_shoe")
    with open_pit(pit_urls["released_supervisor"]) as pit:
        assert [request.command for request in pit.requests()] == [{"do": "resume"}]
        assert list(pit.acknowledged(["an alert"])) == ["an alert"]

    table = Kept(release, datetime.now(UTC))
    table.draw("8C 6D AC 3H")
    with Shipping(table, pit_urls["released_table"]) as shipping:
        shipping.ship()
    table.stop()
    copied = output("export rounds", "--pit", pit_urls["released_supervisor"], "--table", "CW-07")
    assert_as_released(copied, [*rounds, WAR_WON])


def test_the_released_pits_staff_start_a_roster_and_keep_their_pins(release, pit_urls):
    dealer_assist("pit", "init", "--pit", pit_urls["owner"])
    with open_pit(pit_urls["released_supervisor"]) as pit:
        put_on_roster(pit, ("D-7", "Ola New", "dealer"))
        # From 0.2.0 on, the stored shift has a stand-in computer with a manager of its own.
        stand_ins = {"m-9"} if (release / "audited.sqlite").exists() else set()
        assert Staffing.read(pit).listed.keys() == {"m-1", "f-2", "d-3", "d-4", "d-7", *stand_ins}
    table = Kept(release, datetime.now(UTC))
    with Shipping(table, pit_urls["released_table"]) as shipping:
        shipping.ship()
    table.do("fill", chips={"5": 20}, approver=FLOOR)
    assert "Ola New" in [member.name for member in table.view.staff]
    table.stop()


def test_a_table_that_is_older_than_its_pit_waits_and_loses_nothing(release, pit_urls, monkeypatch):
    dealer_assist("pit", "init", "--pit", pit_urls["owner"])
    table = Kept(release, datetime.now(UTC))
    with Shipping(table, pit_urls["released_table"]) as shipping:
        with monkeypatch.context() as older:
            older.setattr("dealer_assist.pit.database.REVISION", "0001")
            with pytest.raises(PitError, match="Upgrade this one"):
                shipping.ship()
        table.draw("8C 6D AC 3H")
        shipping.ship()
    with open_pit(pit_urls["owner"]) as pit:
        assert pit.copy("CW-07").head == table.table.record.journal.head
    table.stop()


def test_the_next_releases_files_will_have_every_kind_of_entry(tmp_path, monkeypatch):
    """A new kind needs a place in shift.py, which `make.py` stores at each release."""
    write_by_hand(tmp_path)
    table = Kept(tmp_path, datetime(2025, 3, 1, 17, tzinfo=UTC))
    url = sqlite_pit(tmp_path)

    def ship():
        with Shipping(table, url) as shipping:
            shipping.ship()

    monkeypatch.setattr("dealer_assist.table.storage.record.BALANCE_EVERY", 100)
    shift.open_up(table)
    back_up(table.config, tmp_path / "backup")
    shift.correct_rounds(table)
    shift.lose_the_computer(table, tmp_path / "backup", url, ship)
    shift.keep_house(table)
    table.signal(PitRequest("1", "boss", {"do": "resume"}, expires=table.now))
    shift.close_and_open_again(table)
    written = {entry.kind for entry in table.table.record.entries()}
    table.stop()
    assert KINDS.keys() == written


def test_no_entry_changes_its_shape_unnoticed():
    """A new field needs a default. Any other change needs a new version, and a step in upgrades.py.

    Then run `python -m tests.released.shapes`.
    """
    assert shapes.today() == shapes.FILE.read_text(encoding="utf-8")
