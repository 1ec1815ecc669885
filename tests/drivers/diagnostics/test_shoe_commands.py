import json
import signal
from contextlib import closing
from datetime import UTC, datetime

import pytest

from dealer_assist.game.cards import DECK, Card
from dealer_assist.journal.database import is_running
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api import signals
from dealer_assist.table.api.commands import parse_command
from dealer_assist.table.table import open_table
from drivers.devices import addresses
from drivers.diagnostics.shoe import DeckTest, copy, recording
from hardware_sim.protocols.shoes import AngelEyeEncoder
from tests.drivers.bench import SHOE_DRIVERS, configure, on, spoken
from tests.drivers.headless import Program
from tests.ui.cli.in_process import dealer_assist


@pytest.fixture
def started(stack, tmp_path):
    """Runs a `shoe` command on a cable, up to its first line."""

    def started(cable, driver, *arguments):
        config = configure(tmp_path, on(cable, driver))
        program = stack.enter_context(closing(Program("shoe", *arguments, "--config", config.path)))
        program.until(lambda: program.lines)
        assert is_running(config.data), "a table could start while its shoe is being listened to"
        return program

    return started


def decoded(tmp_path, data, *options):
    (tmp_path / "capture").write_bytes(data)
    output = dealer_assist("shoe", "decode", *options, tmp_path / "capture").stdout
    return [json.loads(line) for line in output.splitlines()]


def test_a_whole_deck_passes(lay, started):
    cable = lay("socket")
    program = started(cable, "angel-eye", "test", "--wait", 1)
    cable.send(spoken("angel-eye", DECK))
    assert program.finish() == 0
    assert program.lines[-4:] == [
        "Read: 52 of 52\n",
        "Missed: none\n",
        "Doubled: none\n",
        "The shoe passed.\n",
    ]


def test_ctrl_c_ends_a_test_with_what_was_missed_and_doubled(lay, started):
    cable = lay("pty")
    program = started(cable, "beetek", "test", "--wait", 600)
    cable.send(spoken("beetek", [*DECK[2:], DECK[9]]) + b"<Game>")
    program.until(lambda: "unread" in program.lines[-1])
    program.process.send_signal(signal.SIGINT)
    assert program.finish() == 1
    assert "".join(program.lines).endswith(
        "Read: 51 of 52\nMissed: 2C 3C\nDoubled: JC\nUnread: 1\n"
        "dealer-assist: The shoe did not read every card once and cleanly.\n"
    )


@pytest.mark.parametrize(
    "fault", [signals.CardWithheld(), signals.MessagesLost(), signals.LinkStatus("shoe", False, "Lost.")]
)
def test_a_complete_count_does_not_excuse_a_fault(fault):
    test = DeckTest(decks=2)
    for card in DECK * 2:
        test.hear(signals.CardRead(card))
    assert test.passed
    test.hear(fault)
    assert not test.passed


def test_a_capture_holds_the_very_bytes(lay, started, tmp_path):
    cable, data = lay("pty"), bytes(range(256)) + spoken("angel-eye", DECK)
    program = started(cable, "angel-eye", "capture", tmp_path / "raw", "--wait", 1)
    cable.send(data)
    assert program.finish() == 0
    assert (tmp_path / "raw").read_bytes() == data


def test_a_capture_keeps_what_came_before_the_cable_was_pulled(lay, started, tmp_path):
    cable = lay("socket")
    program = started(cable, "beetek", "capture", tmp_path / "raw")
    cable.send(b"[Game]<Ca")
    cable.pull()
    assert program.finish() == 1
    assert "was lost" in program.lines[-1]
    assert (tmp_path / "raw").read_bytes() == b"[Game]<Ca"


def test_a_capture_stops_when_it_is_full(cable, tmp_path, monkeypatch):
    monkeypatch.setattr("drivers.diagnostics.shoe.LARGEST_CAPTURE", 100)
    address, _ = addresses(configure(tmp_path, on(cable, "beetek")))
    with recording(address, tmp_path / "raw") as (port, file):
        cable.send(bytes(150))
        copy(port, file, 600)
    assert (tmp_path / "raw").stat().st_size == 100


def test_a_capture_overwrites_nothing(lay, tmp_path):
    config = configure(tmp_path, on(lay("pty"), "beetek"))
    before = config.path.read_text()
    with pytest.raises(Mistake, match="File exists"):
        dealer_assist("shoe", "capture", config.path, "--config", config.path)
    assert config.path.read_text() == before


@pytest.fixture(params=["test", "capture"])
def refused(request, tmp_path):
    def refused(config, why):
        file = [tmp_path / "raw"] if request.param == "capture" else []
        with pytest.raises(Mistake, match=why):
            dealer_assist("shoe", request.param, *file, "--config", config.path)
        assert not (tmp_path / "raw").exists()

    return refused


def test_neither_listens_while_the_table_runs_or_a_shoe_is_in_play(refused, lay, tmp_path):
    cable, now = lay("socket"), datetime.now(UTC)
    config = configure(tmp_path, on(cable, "beetek"))
    with open_table(config, now) as table:
        refused(config, "already running")
        table.ask(parse_command('{"do": "load_shoe"}'), now)
    refused(config, "a shoe is in play")
    assert cable.connections == 0

    with open_table(config, now) as table:
        table.ask(parse_command('{"do": "cover_card"}'), now)
    cable.pull()
    refused(config, "refuses the connection")


def test_neither_listens_when_the_journal_cannot_say(refused, lay, tmp_path):
    config = configure(tmp_path, on(lay("pty"), "beetek"))
    config.data.mkdir()
    (config.data / "journal.sqlite").write_text("not a database, by any means")
    refused(config, "journal.sqlite")


def test_a_manual_shoe_has_nothing_to_listen_to(refused, tmp_path):
    refused(configure(tmp_path), "manual")


@pytest.mark.parametrize("driver", SHOE_DRIVERS)
def test_decode_gives_every_card(driver, tmp_path):
    assert decoded(tmp_path, spoken(driver, DECK), "--driver", driver) == [
        {"event": "card", "card": card} for card in DECK
    ]


def test_decode_tells_of_values_and_the_cover_card(tmp_path):
    shoe = AngelEyeEncoder()
    data = shoe.start_up() + shoe.withheld() + shoe.value(Card("QH")) + shoe.cover_card()
    assert decoded(tmp_path, data, "--driver", "angel-eye") == [
        {"event": "warning", "text": "Shoe started up"},
        {"event": "card", "card": None},
        {"event": "value", "card": "QH"},
        {"event": "cover_card"},
    ]


def test_decode_tells_of_damage_once_and_of_a_card_cut_off_at_the_end(tmp_path):
    assert decoded(tmp_path, b"\xfe" * 100_000 + b"[Game]<Card:4", "--driver", "beetek") == [
        {"event": "noise", "bytes": 100_000},
        {"event": "lost"},
        {"event": "unread"},
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--driver", "beetec"], "did you mean beetek"),
        (["--driver", "barcode", "--map", "none.csv"], "no barcode map"),
        (["--driver", "beetek"], "Cannot read .*missing"),
    ],
)
def test_decode_names_a_mistake(options, cause, tmp_path):
    with pytest.raises(Mistake, match=cause):
        dealer_assist("shoe", "decode", *options, tmp_path / "missing")
