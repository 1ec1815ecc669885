"""What the pit is told of the chips."""

import json
from datetime import UTC, datetime, timedelta

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage

from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.status import beat_json
from dealer_assist.table.api.signals import ChipStill, ChipTrust
from dealer_assist.table.storage.stills import Stills
from tests.pit import Shipping, as_owner
from tests.ui.pit.sitting import deal, surveyed
from tests.ui.pit.test_floor import ACKNOWLEDGE
from ui.pit.ranking import ranked


def keep_still(table, round, seat):
    picture, jpeg = QImage(64, 32, QImage.Format.Format_RGB32), QBuffer()
    picture.fill("green")
    jpeg.open(QIODevice.OpenModeFlag.WriteOnly)
    picture.save(jpeg, "JPEG")
    name = Stills(table.config.data, days=1).keep(jpeg.data().data(), round, datetime.now(UTC))
    table.signal(ChipStill(round, seat, name))


def test_a_mispay_that_stands_reaches_the_pit_with_its_still_and_outlasts_its_round(casino):
    table = casino.table(wagers={"seat1": 25})
    # So far ahead that the mispays cannot grow old while the test runs.
    table.now += timedelta(minutes=10)
    table.do("chips_seen", seat=2, initial=50)
    table.signal(ChipTrust(trusted=True))
    deal(table, "KH QH 2C")
    for seat, paid in ((1, 30), (1, 25), (2, 100), (2, 75)):
        table.do("chips_seen", seat=seat, paid=paid)
    keep_still(table, 1, 2)
    person = casino.sit()
    screen = person.main_screen
    assert person.alerts == []
    [waited] = ranked(screen.session.floor, [], timedelta(minutes=11))

    # As after a lost link, the shipper must find it again in the journal.
    table.shipping.shipper = casino.enter_context(Shipping(table, casino.url)).shipper
    deal(table, "KH QH 2C")
    person.until(lambda: person.alerts and screen.session.thumbnails.of(person.alerts[0]))
    [alert] = person.alerts
    assert alert.key == waited.alert.key
    assert alert.text == "Round 1. Seat 2 was paid 75 where 50 was due: 25 too much."
    person.until(lambda: person.tiles["CW-01"].tile.totals.rounds == 2)
    assert person.tiles["CW-01"].words.endswith("33% seen, 17% keyed, 50% carried, Chip cameras trusted")

    person.pick(screen.alerts.list, 0)
    person.until(lambda: screen.replay)
    assert screen.replay.still.isVisible()
    assert screen.replay.still.image.width() == 64
    assert [what for _, what in screen.replay.happenings.cells.rows][2:] == [
        "Mispay. Seat 1 was paid 30 where 25 was due: 5 too much.",
        "The mispay at seat 1 was put right.",
        "Mispay. Seat 2 was paid 100 where 50 was due: 50 too much.",
        "Mispay. Seat 2 was paid 75 where 50 was due: 25 too much.",
        "A picture was kept of seat 2's chips.",
        "The mispay at seat 2 was never seen to be put right.",
    ]
    person.pick(screen.alerts.list, 0, ACKNOWLEDGE)
    person.until(lambda: person.alerts[0].acknowledged)


def test_a_heartbeat_from_before_the_chips_were_seen_is_still_read(casino):
    deal(casino.table(), "KH 2C")
    casino.ship()
    with open_pit(casino.url) as pit:
        [(text,)] = as_owner(pit, "SELECT status FROM beats")
    old = json.loads(text)
    del old["origins"], old["chip_incidents"], old["status"]["view"]["chip_cameras_trusted"]
    beat = beat_json().validate_json(json.dumps(old))
    assert (beat.totals.rounds, beat.origins.shares["seen"], beat.chip_incidents) == (1, None, ())


def test_late_bets_are_a_concern_only_if_they_follow_the_cards(casino):
    for name, dealers_cards in (("CW-01", "HDS"), ("CW-02", "HD")):
        table = casino.table(name)
        for rank, suit in zip("9TJ", "HDS", strict=True):
            table.do("chips_seen", seat=1, initial=25, tie=0)
            deal(table, f"{rank}C")
            table.do("chips_seen", seat=1, tie=5)
            table.draw(f"{rank}{suit}" if suit in dealers_cards else "2S")
            if table.view.phase == "decision":
                table.do("decide", seat=1, choice="surrender")
    casino.ship()
    with open_pit(casino.url) as pit:
        found = surveyed(pit)
    assert [each.text for each in found] == [
        "Late bets would have favoured seat 1 at table CW-01 in 3 of 3 rounds, for a gain of 150 in all, "
        "with dealer ann."
    ]
