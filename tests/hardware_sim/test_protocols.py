from random import Random

from dealer_assist.game.cards import DECK, Card
from hardware_sim.equipment.shuffler import Shuffler
from hardware_sim.protocols.shoes import AngelEyeEncoder, BarcodeEncoder, BeeTekEncoder, suit_digit
from hardware_sim.protocols.shufflers import ShufflerPort, frame, lamps


def test_angel_eye_sends_the_published_frames():
    shoe = AngelEyeEncoder(copies=1)
    sent = shoe.start_up(), shoe.card(Card("8S")), shoe.withheld(), shoe.value(Card("QH")), shoe.cover_card()
    assert [each.hex(" ").upper() for each in sent] == [
        "05 30 53 03 36 30",
        "05 31 44 81 B8 03 34 46",
        "05 32 44 91 80 03 36 34",
        "05 33 49 91 CC 03 32 34",
        "05 34 43 03 37 34",
    ]


def test_angel_eye_counts_to_nine_then_from_one_and_sends_each_frame_three_times():
    shoe = AngelEyeEncoder()
    sent = [shoe.card(Card("2C")) for _ in range(11)]
    assert bytes(each[1] for each in sent) == b"12345678912"
    assert all(each == each[:8] * 3 for each in sent)


def test_beetek_in_both_its_spellings():
    assert BeeTekEncoder().card(Card("4S")) == b"[Manual Burn Cards]<Card:4S>\r\n"
    assert BeeTekEncoder("Game", ten="10", separator="").card(Card("TD")) == b"[Game]<Card:10D>"


def test_barcodes_in_both_numberings():
    cards = [Card(code) for code in ("AS", "KH", "TC", "2D")]
    assert b"".join(map(BarcodeEncoder().card, cards)) == b"A01\r\nH13\r\nC10\r\nD02\r\n"
    assert b"".join(map(BarcodeEncoder(suit_digit, "\r").card, cards)) == b"1010\r2130\r3100\r4020\r"


def loaded_shuffler():
    shuffler = Shuffler(Random(1), seconds=10)
    shuffler.put_in(list(DECK) * 6)
    return shuffler, ShufflerPort(shuffler)


def test_the_shuffler_answers_the_published_frames():
    shuffler, port = loaded_shuffler()
    shuffler.cycle = 41
    assert port.receive(b"$18,START,312*05C8D6CB\r\n") == frame("18,OK")
    shuffler.run(10)
    reply = b"".join(port.receive(bytes([byte])) for byte in b"\xff$17,STATUS*626CCA8A\r\n")
    assert reply == b"$17,STATUS,READY,42,312,-*42E05DC3\r\n"
    assert lamps(shuffler) == (True, False)
    assert sorted(shuffler.cards) == sorted(DECK * 6) != shuffler.cards


def test_a_repeat_is_answered_without_acting_twice_and_a_damaged_frame_is_ignored():
    shuffler, port = loaded_shuffler()
    assert port.receive(frame("1,START,312").replace(b"312", b"313")) == b""
    assert port.receive(frame("1,START,312") * 2) == frame("1,OK") * 2
    assert port.receive(frame("2,START,312")) == frame("2,ERR,BUSY")
    assert shuffler.cycle == 1


def test_a_jam_stands_until_it_is_reset():
    shuffler, port = loaded_shuffler()
    shuffler.start()
    shuffler.run(5)
    shuffler.stop("JAM")
    shuffler.run(60)
    assert port.receive(frame("3,STATUS")) == frame("3,STATUS,FAULT,1,156,JAM")
    assert lamps(shuffler) == (False, True)
    port.receive(frame("4,RESET"))
    assert shuffler.state == "LOADED"
