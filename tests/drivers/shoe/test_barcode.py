from random import Random

import pytest

from dealer_assist.game.cards import DECK, Card
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.signals import CardRead, CardUnread, CoverCardOut, MessagesLost
from drivers.shoe.barcode import Barcode
from drivers.shoe.barcode_map import LARGEST_MAP, load_map
from drivers.shoe.driver import Noise, ShoeDriver
from hardware_sim.protocols import shoes
from tests.drivers.bench import byte_by_byte, cards_in, decode

ACE = CardRead(Card("AS"))
CODES = {f"{number:03}": card for number, card in enumerate(DECK, 1)}


@pytest.mark.parametrize(
    ("data", "signals"),
    [
        (b"A01\r", [ACE]),
        (b"a01\n\n\r\n", [ACE]),
        (b"1010\r\n", [ACE]),
        (b"A01", [ACE]),
        (b"\x02A01\x03\r", [ACE]),
        (b"\x00\xfe\xffA01\r", [ACE]),
        (b"\x00\r\n", []),
        (b"A14\r", [CardUnread()]),
        (b"NoRead\r", [CardUnread()]),
        (b"A0", [MessagesLost()]),
        (b"A01A02\r", [MessagesLost()]),
        (b"SCANNER 2.1 READY\r\nA01\r\n", [MessagesLost(), ACE]),
    ],
)
def test_each_line(data, signals):
    assert decode("barcode", data) == decode("barcode", *byte_by_byte(data)) == signals


FRAMINGS = [
    "{}\r",
    "{}\n",
    "{}\r\n",
    "{}\t",
    "{}\x13\x13",
    "\x02{}\x03",
    "\x02{}\x03\r\n",
    "]C0{}\r",
    "]E4{}",
]
FRAMINGS += ["\x02]d2{}\x03", "\r{}", "\r\n{}", "\x02{}", "{}"]
MAPS = [CODES, {str(number): card for number, card in enumerate(DECK, 1)}]


def scanned(shoe, data, now):
    """What the table has been told by the time that a short pause follows those bytes."""
    return [signal for byte in byte_by_byte(data) for signal in shoe.receive(byte, now)] + shoe.idle(
        now + 0.31
    )


@pytest.mark.parametrize("codes", MAPS, ids=["one width", "1 to 52"])
@pytest.mark.parametrize("framing", FRAMINGS)
def test_every_framing_gives_each_card_before_the_next_and_says_nothing_else(framing, codes):
    shoe = ShoeDriver(Barcode(codes))
    shoe.connected(0)
    scans = [
        *((code, CardRead(card)) for code, card in codes.items() for _ in range(2)),
        ("NOREAD", CardUnread()),
    ]
    for now, (code, signal) in enumerate([*scans, ("99" if "1" in codes else "999", CardUnread()), scans[0]]):
        assert scanned(shoe, framing.format(code).encode(), 10 * now) + shoe.idle(10 * now + 9) == [signal], (
            code
        )
        assert not shoe.idle(10 * now + 9.5)


@pytest.mark.parametrize("framing", [each for each in FRAMINGS if not each.endswith("{}")])
def test_a_suffix_needs_no_pause(framing):
    data = "".join(framing.format(code) for code in CODES).encode()
    assert Barcode(CODES).feed(data) == [CardRead(card) for card in DECK]


@pytest.mark.parametrize("framing", FRAMINGS)
def test_noise_is_no_card_whatever_the_scanner_has_been_sending(framing):
    shoe, chance = ShoeDriver(Barcode(CODES)), Random(framing)
    scanned(shoe, framing.format("001").encode(), 0)
    for now in range(1, 400):
        assert not cards_in(shoe.receive(chance.randbytes(chance.randint(1, 40)), now) + shoe.idle(now + 0.5))


@pytest.mark.parametrize("broken", [b"\x13", b"\x00", b""])
def test_a_scanner_that_ends_its_lines_is_not_cut_short_by_a_stall_or_a_stray_byte(broken):
    shoe = ShoeDriver(Barcode(MAPS[1]))
    scanned(shoe, b"7\r", 0)
    heard = scanned(shoe, b"1" + broken, 1) + scanned(shoe, b"2\r", 2)
    assert heard == ([MessagesLost()] if broken else [CardRead(DECK[11])])


@pytest.mark.parametrize("damaged", [[b"]12\r"], [b"1\x1b2\r"], [b"7\r", b"52", b"\r", b"1", b"\xff2\r"]])
def test_damage_makes_no_short_code_out_of_a_long_one(damaged):
    shoe = ShoeDriver(Barcode(MAPS[1]))
    heard = [signal for now, data in enumerate(damaged) for signal in scanned(shoe, data, now)]
    assert (MessagesLost() in heard, {DECK[0], DECK[1]} & set(cards_in(heard))) == (True, set())


def test_a_prefix_still_works_after_two_cards_came_close_together():
    shoe = ShoeDriver(Barcode(MAPS[1]))
    assert cards_in(scanned(shoe, b"\r3\r4", 0) + scanned(shoe, b"\r1", 1)) == [DECK[2], DECK[3], DECK[0]]


@pytest.mark.parametrize("data", [b"999\t", b"\x02999\x03"])
def test_an_unknown_first_code_is_an_unread_card(data):
    assert scanned(ShoeDriver(Barcode(CODES)), data, 0) == [CardUnread()]


def test_part_of_a_longer_code_is_never_taken_for_a_shorter_one():
    scanner = Barcode({str(number): card for number, card in enumerate(DECK, 1)})
    cut = scanner.feed(b"1") + scanner.interrupt() + scanner.feed(b"2\r")
    assert [item for item in cut if not isinstance(item, Noise)] == [MessagesLost()] * 2
    assert MessagesLost() in scanner.feed(b"\xb12\r")
    assert scanner.feed(b"2\r12\r") == [CardRead(DECK[1]), CardRead(DECK[11])]


@pytest.mark.parametrize("numbering", [shoes.suit_letter, shoes.suit_digit])
def test_the_shipped_numberings_match_the_simulators(numbering, tmp_path):
    assert load_map(numbering.__name__.replace("_", "-"), tmp_path) == {
        numbering(card): card for card in DECK
    }


def sheet(row="{code},{card}", above="code,card\n", below=""):
    rows = (
        row.format(code=code, card=card, low=card.lower().replace("t", "10")) for code, card in CODES.items()
    )
    return above + "\n".join(rows) + "\n" + below


def load(folder, text, encoding="utf-8"):
    (folder / "map.csv").write_bytes(text.encode(encoding))
    return load_map("map.csv", folder)


@pytest.mark.parametrize(
    "text",
    [
        sheet(),
        "\ufeff" + sheet("{code};{low}", "CODE;Card\n").replace("\n", "\r\n"),
        sheet().replace("\n", "\r"),
        sheet("{code}\t{card}", ""),
        sheet("{card},{code}", ""),
        sheet('"{card}", "red, large", " {code} ",', "Card,Back,Barcode,\n"),
        sheet('="{code}";{card}', "sep=;\nOur cards, 2026;\n;\ncode;card\n", ";\nChecked on Monday;\n"),
        sheet(",'{code},{card}", ",,\n,code,card\n"),
        sheet("{code};{card}", "code,card\n"),
        sheet("{code}|{card}", "Checked against, AS\n"),
    ],
)
def test_a_map_as_people_save_it(text, tmp_path):
    assert load(tmp_path, text) == CODES


def test_a_card_may_have_several_codes_and_the_cover_card_one(tmp_path):
    scanner = Barcode(load(tmp_path, sheet(below="x1,AS\n999,Cover\n")))
    assert scanner.feed(b"X1\r052\r999\r") == [ACE, ACE, CoverCardOut()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row has the headings code and card"),
        (sheet().replace("052,AS\n", ""), "no code for AS"),
        (sheet(below="001,AS"), "line 54 .* another card"),
        (sheet(below="077,1S"), "line 54 .*'1S'.* rank"),
        (sheet(below="077,"), "line 54"),
        (sheet(below=",AS"), "line 54 .* a code is"),
        (sheet(below="4.01235E+12,AS"), "format the column as text"),
        (sheet(below="NoRead,AS"), "line 54 .* could not read"),
        (sheet("1,{code},{card}", "Code,Barcode,Card\n"), "two columns are headed code"),
        pytest.param("x" * (LARGEST_MAP + 1), "over 1,000,000", id="too large"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(text, cause, tmp_path):
    with pytest.raises(Mistake, match=f"map.csv.*{cause}"):
        load(tmp_path, text)


def test_a_map_that_cannot_be_read_is_refused_with_its_cause(tmp_path):
    with pytest.raises(Mistake, match="CSV UTF-8"):
        load(tmp_path, sheet(), "utf-16")
    with pytest.raises(Mistake, match="suit-digit or suit-letter"):
        load_map("~suit-number", tmp_path)
    with pytest.raises(Mistake, match="directory"):
        load_map(".", tmp_path)
