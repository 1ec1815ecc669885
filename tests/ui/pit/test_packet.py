"""The dispute packet: one round alone, its amounts, and what can be checked offline."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from itertools import count, pairwise
from pathlib import Path
from zipfile import ZipFile

import pytest

from dealer_assist.game.money import ZERO
from dealer_assist.game.payouts import net
from dealer_assist.journal.entries import Broken, chain
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.setup import init_pit
from dealer_assist.reports.books import Books
from dealer_assist.table.storage.round_extract import digest_of, public_fix, rows_of_round
from dealer_assist.table.storage.verify import verify
from tests.dealer_assist.reports.books import rounds_in
from tests.dealer_assist.table.muddle import Muddle
from tests.pit import Shipping, as_owner, sqlite_pit
from tests.released.stored import HERE, expected
from tests.staged import APPROVED, FLOOR
from tests.ui.reports.texts import pages_of
from ui.pit.books import amounts, check_packet, round_story
from ui.pit.books.packet import save_packet

PLAYERS = ("7001234", "P7", "8880001")
MANUAL = Path(__file__).parents[3] / "docs" / "pit.md"


class Packet:
    def __init__(self, pit, table, round, folder):
        self.record, self.folder = pit.round(table, round), folder
        with ZipFile(save_packet(table, round, None, folder.with_suffix(".zip"), pit)) as zipped:
            zipped.extractall(folder)
        self.journal = (folder / "journal.jsonl").read_bytes()
        self.found = check_packet.check(self.journal)
        self.lines = list(map(json.loads, self.journal.splitlines()))

    @property
    def pages(self):
        return " ".join(pages_of((self.folder / "round.pdf").read_bytes()))

    @property
    def text(self):
        """All of it but the hashes and times, in which any digits turn up."""
        whole = self.pages + self.journal.decode().replace("\\", "")
        return re.sub(r"[0-9a-f]{32,}|:\d\d\.\d+", "", whole)

    @property
    def amounts(self):
        return {seat: cells for seat, *cells in amounts.amounts(self.record).rows}

    def run(self, *script):
        command = [sys.executable, "-I", "-S", *(script or ["check.py"])]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)


class House(ExitStack):
    def __init__(self, folder, url):
        super().__init__()
        self.folder, self.url, self._made = folder, url, count()
        self.pit = self.enter_context(open_pit(url))

    def ship(self, table):
        with Shipping(table, self.url) as shipping:
            shipping.ship()

    def packet(self, table, round, *, tick=True):
        if tick:
            table.wait(seconds=1)
        self.ship(table)
        return self.stored("CW-01", round)

    def stored(self, table, round):
        return Packet(self.pit, table, round, self.folder / f"packet-{next(self._made)}")


@pytest.fixture
def house(tmp_path):
    with House(tmp_path, sqlite_pit(tmp_path)) as made:
        yield made


@pytest.fixture
def old_house(tmp_path):
    shutil.copy(HERE / "0.1.0" / "pit.sqlite", tmp_path)
    init_pit(PitAddress.parse(sqlite_pit(tmp_path)))
    with House(tmp_path, sqlite_pit(tmp_path)) as made:
        yield made


@pytest.fixture
def busy(stage):
    """Round 2 is a war among other business. Its last card is corrected three days later."""
    table = stage().start(seat1=25, seat2=10)
    table.do("rate_player", seats=[1], player=PLAYERS[0])
    table.do("rate_player", seats=[2], player=PLAYERS[1])
    table.draw("AH AD 3C")
    table.wait(seconds=20)
    table.do("wager", seat=1, initial=25, tie=0)
    table.draw("7H 9D 7S")
    table.do("rate_player", seats=[5], player=PLAYERS[2])
    table.do("buy_in", seat=5, amount=4321)
    table.do("fill", chips={"25": 37}, approver=FLOOR)
    table.do("all_to_war")
    table.draw("4C 5D JC 9H 2S")
    misread = table.draw_of("2S")
    table.wait(seconds=20)
    table.draw("AC AS 3D")
    table.do("add_staff", badge="relief", name="Zed Relief", role="dealer", approver=FLOOR)
    table.wait(days=3)
    reason = f"{PLAYERS[1].lower()} and #{PLAYERS[2]} saw a king"
    table.do("change_card", round=2, draw=misread, card="KS", paid="screen", approver=FLOOR, reason=reason)
    return table


def assert_is_one_round(packet, number):
    entries = packet.found.entries
    assert {(entry["round"], entry["kind"]) for entry in entries if entry["round"] != number} <= {
        (None, "card_drawn")
    }
    assert [entry["kind"] for entry in entries].count("round_opened") == 1
    assert not re.search(r'"(restored|held|burned)":[\[{][^\]]|"players":\{"', packet.text)


def assert_no_guess_can_be_tested(packets, rows):
    """Between two hashes with a player's number between them lies a nonce or a seal that no packet has."""
    given = "".join(packet.journal.decode() + packet.pages for packet in packets)
    known = [row.seq for row in rows if row.hash in given]
    for first, last in pairwise(known):
        between = "".join(row.body for row in rows[first:last])
        if re.search(r'"player":"|"players":\{"', between):
            assert any(each not in given for each in re.findall(r'"(?:nonce|seal)":"(\w+)"', between))


def test_it_holds_that_round_alone(busy, house):
    packet = house.packet(busy, 2)
    assert_is_one_round(packet, 2)
    others = ("4321", "4,321", "Zed", "relief", "buy_in", "slip", "ace of", '"AH', '"AC', '"3D')
    burns = ('"4C', '"5D', '"JC', "4 of clubs", "5 of diamonds", "jack of clubs")
    assert [each for each in (*PLAYERS, "p7", *others, *burns) if each in packet.text] == []
    drawn = [entry["data"]["draw"] for entry in packet.found.entries if entry["kind"] == "card_drawn"]
    assert drawn == [draw.id for draw in packet.record.round.draws]
    assert "“[number] and #[number] saw a king”" in packet.pages
    assert PLAYERS[2] in str(round_story.happenings(packet.record).rows)


def test_one_hash_vouches_for_a_proved_round_with_only_python(busy, house):
    packet = house.packet(busy, 2)
    (head,) = packet.found.hashes.values()
    assert (packet.found.unchecked, "cannot be checked" in packet.pages) == ([], False)
    verify(busy.table.record, head)
    done = packet.run()
    assert (done.returncode, head in done.stdout, head in packet.pages) == (0, True, True)
    assert "Seat 1, war wager of 25.00: net -25.00" in done.stdout
    (snippet,) = re.findall(r"```python\n(import hashlib.*?)```", MANUAL.read_text("utf-8"), re.S)
    assert packet.run("-c", snippet).stdout.strip() == head

    (packet.folder / "journal.jsonl").write_bytes(packet.journal.replace(b"-25.00", b"-20.00"))
    done = packet.run()
    assert (done.returncode, done.stdout, done.stderr[:8]) == (1, "", "ALTERED.")
    assert "AssertionError" in packet.run("-c", snippet).stderr


def rehashed(lines):
    """As a forger would leave them, with every hash worked out again."""
    head, forged = "0" * 64, []
    for line in lines:
        head = chain(head, line["entry"]) if "entry" in line else line["hash"]
        forged.append(line | {"hash": head})
    return forged


def as_file(lines):
    return "\n".join(map(json.dumps, lines)).encode()


def edits(lines):
    """With each amount or card changed in turn, and with each of the round's entries left out or doubled."""
    for at, line in enumerate(lines[:-2]):
        text = line["entry"]
        for found in re.finditer(r'(?<=")(-?\d+\.\d\d|[2-9TJQKA][SHDC])(?=")', text):
            edited = text[: found.start()] + ("6.66" if "." in found[0] else "6C") + text[found.end() :]
            yield [*lines[:at], line | {"entry": edited}, *lines[at + 1 :]]
        yield lines[:at] + lines[at + 1 :]
        yield lines[: at + 1] + lines[at:]


def test_any_edit_of_an_amount_a_card_or_a_line_is_caught_even_with_new_hashes(busy, house):
    edited = list(edits(house.packet(busy, 2).lines))
    assert len(edited) > 100
    for lines in (*edited, *map(rehashed, edited)):
        with pytest.raises(check_packet.Altered):
            check_packet.check(as_file(lines))


def test_a_forger_who_changes_the_proof_too_ends_on_a_hash_that_the_table_lacks(busy, house):
    *own, before, proof = house.packet(busy, 2).lines
    forged = rehashed(line | {"entry": line["entry"].replace('"-50.00"', '"50.00"')} for line in own)
    proof["entry"] = proof["entry"].replace(own[-1]["hash"], forged[-1]["hash"])
    (head,) = check_packet.check(as_file(rehashed([*forged, before, proof]))).hashes.values()
    with pytest.raises(Mistake, match="No entry has that hash"):
        verify(busy.table.record, head)


def test_its_hashes_do_not_give_away_a_players_number_even_beside_the_next_rounds(busy, house):
    unproved = house.packet(busy, 2, tick=False)
    packets = [house.packet(busy, round) for round in (1, 2, 3)]
    rows = list(busy.table.record.journal.rows())
    assert_no_guess_can_be_tested([unproved], rows)
    assert_no_guess_can_be_tested(packets, rows)


def test_a_correction_that_has_no_proof_yet_is_named_as_unchecked(busy, house):
    packet = house.packet(busy, 2, tick=False)
    assert [entry["kind"] for entry in packet.found.unchecked] == ["round_corrected", "round_settled"]
    assert "2 lines of journal.jsonl cannot be checked" in packet.pages
    assert "CANNOT be checked" in packet.run().stdout


def test_a_correction_shows_the_whole_loss_and_what_is_still_to_move(busy, house):
    packet, wagered = house.packet(busy, 2), "Initial 25.00, War 25.00"
    paid = "25.00 to the player, confirmed"
    assert packet.amounts["1"] == [wagered, "Wins 25.00", "Loses 50.00", paid, "75.00 to the house"]
    assert "Seat 1 loses 50 in all, instead of winning 25: a difference of 75." in packet.pages
    assert not re.search("loses 75", packet.pages, re.I)
    assert f"{busy.now.astimezone():%Y-%m-}" in round_story.happenings(packet.record).rows[-1][0]

    busy.do("calls_done", round=2)
    packet = house.packet(busy, 2)
    assert packet.amounts["1"][3:] == ["50.00 to the house, confirmed", "Nothing"]
    assert packet.found.unchecked == []


@pytest.mark.parametrize(
    ("fixes", "row"),
    [
        ([], ["Initial 25.00", "Wins 25.00", "Wins 25.00", "Nothing yet", "25.00 to the player"]),
        (
            [("void_round", {"paid": "screen"})],
            [
                "Initial 25.00",
                "Wins 25.00",
                "Returned",
                "25.00 to the player, confirmed",
                "25.00 to the house",
            ],
        ),
        (
            [("void_round", {"paid": "not_yet"})],
            ["Initial 25.00", "Wins 25.00", "Returned", "Nothing yet", "Nothing"],
        ),
        (
            [("calls_done", {}), ("correct_wager", {"seat": 1, "initial": 75})],
            ["Initial 75.00", "Wins 25.00", "Wins 75.00", "75.00 to the player, presumed", "Nothing"],
        ),
        (
            [
                ("change_card", {"draw": 5, "card": "AS", "paid": "screen"}),
                ("change_card", {"draw": 5, "card": "3S", "paid": "screen"}),
                ("change_card", {"draw": 4, "card": "2S", "paid": "felt"}),
            ],
            ["Initial 25.00", "Wins 25.00", "Loses 25.00", "25.00 to the house, confirmed", "Nothing"],
        ),
    ],
    ids=["just called", "void once paid", "void unpaid", "carried put right", "three"],
)
def test_the_amounts_of_a_carried_wager_that_won(stage, house, fixes, row):
    table = stage().start(seat1=25)
    table.draw("9H 2D KH 5C")
    for verb, fields in fixes:
        table.do(verb, **fields, **APPROVED if fields else {})
    assert house.packet(table, 2).amounts == {"1": row}


def test_a_give_back_is_shown_as_a_payment_of_its_own(stage, house):
    def payments():
        (grid,) = amounts.putting_right(house.packet(table, 1).record)
        return [[seat, *cells] for seat, _, *cells in grid.rows]

    table = stage().start(seat1=25, seat3=50)
    table.draw("5H 7C JD")
    misread, row = table.draw_of("7C"), ["3", "50.00 to the house", "Give back 100.00"]
    assert not list(amounts.putting_right(house.packet(table, 1).record))
    table.do("change_card", draw=misread, card="AC", paid="screen", **APPROVED)
    assert payments() == [[*row, "Not yet"]]
    table.do("calls_done")
    assert payments() == [[*row, "Yes, confirmed"]]
    assert "Give back 100.00" in house.packet(table, 1).pages
    table.do("change_card", draw=misread, card="2C", paid="screen", **APPROVED)
    assert payments() == [[*row, "Yes"], ["3", "50.00 to the player", "Collect 100.00", "Not yet"]]


def test_a_card_that_no_shoe_read_is_not_said_to_have_been_read(stage, house):
    table = stage().start(seat1=25)
    table.do("deal")
    table.draw("?")
    table.do("card", card="7C")
    table.draw("JD")
    for was, card in (("7C", "AC"), ("JD", "QD")):
        table.do("change_card", draw=table.draw_of(was), card=card, **APPROVED)
    originally = [row[-1] for row in round_story.cards(house.packet(table, 1).record, {}).rows[-2:]]
    assert originally == ["Keyed by hand as 7 of clubs", "Read as jack of diamonds"]


def test_a_wars_first_call_includes_its_tie_wager_and_the_dealers_wager_stands_apart(stage, house):
    table = stage().start()
    table.do("wager", seat=1, initial=25, tie=5, for_dealer=1)
    table.draw("7H 7S")
    table.do("all_to_war")
    table.draw("4C 5D JC 2H 9S")
    table.do("deal")
    moved = "2.00 to the house, presumed"
    assert house.packet(table, 1).amounts == {
        "1": ["Initial 25.00, War 25.00, Tie 5.00", "Even", "Even", "Nothing, presumed", "Nothing"],
        "1, for the dealer": ["Initial 1.00, War 1.00", "Loses 2.00", "Loses 2.00", moved, "Nothing"],
    }


def test_a_seat_that_was_paid_and_then_taken_out_keeps_its_row(stage, house):
    table = stage().start(seat1=25, seat2=10)
    table.draw("KH QD 5C")
    table.do("correct_wager", seat=2, initial=0, paid="screen", **APPROVED)
    paid = "10.00 to the player, confirmed"
    assert house.packet(table, 1).amounts["2"] == [
        "Nothing",
        "Wins 10.00",
        "Nothing",
        paid,
        "10.00 to the house",
    ]


def test_a_reopened_round_and_one_with_no_amounts_say_so(stage, house):
    table = stage().start()
    table.do("seats_only", on=True, approver=FLOOR)
    table.do("wager", seat=1, initial=1)
    table.draw("KH 5C")
    table.do("change_card", draw=table.draw_of("5C"), card="KC", **APPROVED)
    packet = house.packet(table, 1)
    assert (packet.amounts["1"][0], "has reopened this round" in packet.pages) == ("No amount was kept", True)


@pytest.mark.parametrize("called", [False, True], ids=["its number is used again", "it is voided"])
def test_a_withdrawn_round_brings_in_nothing_of_another(stage, house, called):
    table = stage().start(seat1=25, seat2=10)
    table.do("rate_player", seats=[1], player=PLAYERS[0])
    table.draw("AH AD 3C")
    table.draw("8D 6H 4S" if called else "8D 6H")
    table.do("correct_wager", round=1, seat=3, initial=15, **APPROVED)
    assert table.entries("round_withdrawn")[0].data["keeps_number"] == called
    Muddle(table, 0).finish()
    for round in (1, 2):
        packet = house.packet(table, round)
        assert_is_one_round(packet, round)
        assert (packet.found.unchecked, PLAYERS[0] in packet.text) == ([], False)
    assert not re.search('"AH|"AD|"3C' if called else '"AH|"AD|"3C|"8D', packet.text)


@pytest.mark.parametrize("seed", range(4))
def test_after_any_muddle_moved_is_what_the_dealer_handed_over(stage, house, seed):
    table = stage().start(seat1=10, seat2=30)
    table.do("rate_player", seats=[1], player=PLAYERS[0])
    muddle = Muddle(table, seed)
    for _ in range(3):
        muddle.go_wrong()
        muddle.finish()
        table.wait(seconds=4)
    house.ship(table)
    for round in rounds_in(Books.of(table.table.record.journal)):
        record = house.pit.round("CW-01", round.number)
        moved = {seat: net(record.calls.done, seat) for seat in (1, 2, 3)}
        assert {seat: m.cents for seat, m in moved.items() if m != ZERO} == muddle.handed_over(round.number)
        assert check_packet.check(record.evidence).unchecked == []


def test_a_copy_that_was_edited_in_the_pit_gives_no_packet(busy, house):
    house.packet(busy, 2)
    for (trigger,) in as_owner(house.pit, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        as_owner(house.pit, f"DROP TRIGGER {trigger}")
    as_owner(house.pit, "UPDATE entries SET body = replace(body, '25.00', '20.00') WHERE round = 2")
    with pytest.raises(Broken, match="hash does not match"):
        house.stored("CW-01", 2)


def test_the_first_releases_rounds_are_checked_as_far_as_their_hashes_allow(old_house):
    rows = list(old_house.pit.copy("CW-07").rows())
    for round in expected(HERE / "0.1.0", "outputs")["export rounds"]:
        packet = old_house.stored("CW-07", round["round"])
        assert_is_one_round(packet, round["round"])
        assert_no_guess_can_be_tested([packet], rows)
        assert ("P-1001" in packet.text, "cannot be checked" in packet.pages) == (False, True)
        whole = [line for line in packet.lines if "entry" in line]
        assert all(rows[line["seq"] - 1].exported() == json.dumps(line) for line in whole)
        assert "card_placed" in str(whole)

    war = old_house.stored("CW-07", 1)
    assert [entry["kind"] for entry in war.found.unchecked] == ["card_drawn", "round_opened", "round_settled"]
    *earlier, settlement = war.lines
    for before, after in (('"net":"-12.50"', '"net":"12.50"'), ('"card":"2H"', '"card":"AH"')):
        edited = settlement | {"unchecked": settlement["unchecked"].replace(before, after)}
        with pytest.raises(check_packet.Altered, match="settles other cards or payouts"):
            check_packet.check(as_file([*earlier, edited]))
    moved = "50.00 to the player, presumed"
    twice_corrected = old_house.stored("CW-07", 2).amounts["1"]
    assert twice_corrected == ["Initial 50.00", "Wins 20.00", "Wins 50.00", moved, "Nothing"]


def test_the_public_text_of_a_stored_entry_never_changes(old_house):
    """Proofs in tables' journals hold digests of these texts."""
    rows = list(old_house.pit.copy("CW-07").rows())
    drawn = [row for row in reversed(rows) if row.kind == "card_drawn"]
    own = [
        rows_of_round(
            [row for row in rows if row.round == n], lambda seq: [r for r in drawn if r.seq < seq][:2]
        )
        for n in range(1, 7)
    ]
    assert (
        digest_of(row for each in own for row in each)
        == "881e6f4832160bd1a258929cf427a0e577272fb87b1a5df94d41118600092ae1"
    )


def test_a_reason_keeps_the_rounds_own_amounts_and_no_other_long_number(stage):
    table = stage().start(seat1=2500)
    table.draw("KS 2D")
    table.do("correct_wager", seat=1, initial=1000, **APPROVED | {"reason": "1000, not 2500, says 7001"})
    assert public_fix(table.entries("round_corrected")[0].data)["reason"] == "1000, not 2500, says [number]"
