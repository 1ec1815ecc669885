"""Search, replay, the burns and the dispute packet."""

import json
from datetime import timedelta
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

from pypdf import PdfReader
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QComboBox

from dealer_assist.pit.pit import open_pit
from dealer_assist.table.api.signals import FeltVerdict
from dealer_assist.table.storage.stills import Stills
from tests.dealer_assist.reports.books import APPROVED
from tests.ui.pit.sitting import deal
from ui.pit.books.packet import _seats

WAR = "7H 7S"
BURNS = ["4 of clubs", "5 of diamonds", "jack of clubs"]


def disputed(casino):
    """A war whose last card the shoe misread."""
    table = casino.table()
    deal(table, WAR)
    table.do("all_to_war")
    table.draw("4C 5D JC 9H 2S")
    table.do("change_card", draw=table.draw_of("2S"), card="KS", **APPROVED)
    return table


def test_rounds_are_found_by_time_table_dealer_seat_and_amount(casino):
    early = casino.table(ago=timedelta(hours=2))
    late = casino.table("CW-02", "Bo Diaz", wagers={"seat5": 200})
    for table in (early, late):
        deal(table, "KH 2S")
    person = casino.sit()
    person.click("Rounds")
    between = f"{(early.now + timedelta(hours=1)).astimezone():%Y-%m-%d %H:%M}"
    assert person.find() == [("CW-02", 1), ("CW-01", 1)]
    for name, typed, table in (
        ("From", between, "CW-02"),
        ("To", between, "CW-01"),
        ("Table", "CW-01", "CW-01"),
        ("Dealer", "diaz", "CW-02"),
        ("Seat", "1", "CW-01"),
        ("At_least", "100", "CW-02"),
    ):
        assert person.find(**{name: typed}) == [(table, 1)]
        person.type(**{name: ""})
    for name, typed, said in (("From", "soon", "From is a time"), ("Table", "CW-1", "did you mean CW-01")):
        person.find(**{name: typed})
        assert person.reads(said)


def test_a_replay_goes_card_by_card_with_the_correction_beside_the_read(casino):
    disputed(casino)
    person = casino.sit()
    replay = person.replay(1)
    assert replay.cards.cells.rows[-1][2:] == ["Dealer, war", "king of spades", "Read as 2 of spades"]
    story = " ".join(what for _, what in replay.happenings.cells.rows)
    assert "“seen on video”. Approved by Fay Ward (f). Settled again. Seat 1 loses 50 in all," in story
    assert "loses 75" not in story
    person.sees(QComboBox)[0].setCurrentText("The amounts")
    assert replay.amounts.isVisible()
    assert replay.amounts.cells.rows[0][2:5] == ["Wins 25.00", "Loses 50.00", "25.00 to the player, presumed"]
    person.sees(QComboBox)[0].setCurrentText("The felt")
    dealer = replay.felt.felt.dealer
    assert len(dealer.face.picture.cards) == 2
    person.click("First card")
    assert not dealer.face.picture.cards
    for _ in range([row[2] for row in replay.cards.cells.rows].index("Dealer")):
        person.click("Next card")
    assert [card.card for card in dealer.face.picture.cards] == ["7S"]


def test_burns_wait_for_the_shoes_end_and_stay_out_of_the_packet(casino, tmp_path):
    table = disputed(casino)
    person = casino.sit()
    replay = person.replay(1)

    def ask_for_burns(answer):
        person.click("Show burns…")
        assert person.reads("This viewing is recorded")
        person.type(Reason="Dispute")
        person.click("Show burns")
        person.awaits(answer)
        return [row[3].removesuffix(", face down") for row in replay.cards.cells.rows[-5:-2]]

    assert ask_for_burns("can no longer be dealt") == ["Face down"] * 3
    table.do("load_shoe")
    table.draw("2H")
    casino.ship()
    assert ask_for_burns("Your viewing is recorded") == BURNS
    assert [viewing.who for viewing in person.main_screen.session.pit.viewings()] == ["Pat", "Pat"]

    for said in ("Saved", "never overwritten"):
        person.click("Dispute packet…")
        person.save_as(tmp_path / "packet.zip")
        person.awaits(said)
    with ZipFile(tmp_path / "packet.zip") as packet:
        extract, pdf = packet.read("journal.jsonl"), PdfReader(BytesIO(packet.read("round.pdf")))
    text = " ".join(" ".join(page.extract_text().split()) for page in pdf.pages)
    head = json.loads(extract.splitlines()[-1])["hash"]
    assert head in [row.hash for row in table.table.record.journal.rows()]
    for words in (head, sha256(extract).hexdigest(), "Read as 2 of spades", "Loses the war"):
        assert words in text
    assert not any(burn in text for burn in BURNS)
    assert not any(f'\\"{burn}\\"' in extract.decode() for burn in ("4C", "5D", "JC"))


def test_the_cameras_still_is_shown_beside_what_it_said(casino, tmp_path):
    table, picture = casino.table(), QImage(64, 48, QImage.Format.Format_RGB32)
    picture.fill(0)
    picture.save(str(jpeg := tmp_path / "still.jpg"))
    deal(table, "KH 5C")
    name = Stills(table.config.data, days=1).keep(jpeg.read_bytes(), 1, table.now)
    table.signal(FeltVerdict(1, (), "Seat 1 has no card.", still=name))
    person = casino.sit()
    replay = person.replay(1)
    assert replay.happenings.cells.rows[-1][1] == "The camera disagreed. Seat 1 has no card."
    person.sees(QComboBox)[0].setCurrentText("Camera still 1")
    assert replay.still.isVisible()
    assert replay.still.image.size() == picture.size()


def test_the_packet_does_not_say_that_a_losing_tie_wager_won(casino):
    table = casino.table(rules={"preset": "pennsylvania", "enforce_regulation": False, "tie_alone": True})
    table.do("wager", seat=1, initial=0, tie=5)
    deal(table, "KH 2S")
    casino.ship()
    with open_pit(casino.url) as pit:
        (row,) = _seats(pit.round("CW-01", 1)).rows
    assert row[2:4] == ["Lose", "Take tie 5"]
