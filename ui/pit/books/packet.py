"""A dispute packet: one round's PDF, its entries, and the program that checks them."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from dealer_assist.game.notation import Notation
from dealer_assist.game.payouts import Payout
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.round_record import RoundRecord
from dealer_assist.table.model import play_events
from ui.pit.books import amounts, check_packet
from ui.pit.books.check_packet import JOURNAL
from ui.pit.books.round_story import cards, face_in_words, happenings
from ui.reports.document import Block, Document, Figure, Figures, Grid, Note
from ui.reports.output import save
from ui.reports.pdf import pdf_of
from ui.wording import Words, counted, money

PDF, CHECK = "round.pdf", "check.py"

_OUTCOMES = {"war_win": "Wins the war", "war_lose": "Loses the war", "war_tie": "Ties the war"}


def save_packet(table: str, number: int, journal: str, path: Path, pit: Pit) -> Path:
    """One zip file, so that the PDF and its proof stay together. It holds that round alone."""
    record, packet = pit.round(table, number, journal), BytesIO()
    with ZipFile(packet, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(PDF, pdf_of(_document(record, pit.me.name)))
        zipped.writestr(JOURNAL, record.evidence)
        zipped.writestr(CHECK, (files(__package__) / "check_packet.py").read_bytes())
    return save(packet.getvalue(), path)


def _document(record: RoundRecord, maker: str) -> Document:
    round, words = record.round, Words(record.names, None, record.notation)
    facts = {"Opened": words.second(round.opened_at), "Gaming day": record.notation.day(round.day)}
    facts["Dealer"] = words.who(round.dealer)
    game = {"Rules": f"{record.rules.preset}, version {round.rules_version}", "Shoe": f"{round.shoe}"}
    game["Dealer's cards"] = _hand(record, None)
    blocks: list[Block] = [
        *_if_reopened(record),
        Figures("The round", [Figure(*fact) for fact in facts.items()]),
        Figures("The game", [Figure(*fact) for fact in game.items()]),
        amounts.amounts(record),
        Note(amounts.EXPLAINED),
        *amounts.putting_right(record),
        _seats(record),
        cards(record, {}),
        happenings(record, public=True),
        *_proof(record),
    ]
    return Document(
        "Dispute packet",
        f"Table {record.table} · round {round.number}",
        blocks,
        footer=f"Made by {maker} at {words.second(datetime.now(UTC))}",
        practice=record.practice,
        stamp="VOID" if round.void else "",
        house=record.house.name,
        currency="points" if record.rules.points else record.rules.currency,
        paper=record.house.paper,
        locale=record.house.locale,
    )


def _if_reopened(record: RoundRecord) -> Iterator[Note]:
    kinds = (play_events.RoundCorrected.kind, play_events.RoundSettled.kind)
    if [entry.kind for entry in record.entries if entry.kind in kinds][-1] != play_events.RoundSettled.kind:
        yield Note("A correction has reopened this round. It is shown as last settled, and may change.", True)


def _hand(record: RoundRecord, seat: int | None) -> str:
    return ", ".join(face_in_words(draw, {}) for draw in record.round.cards_of(seat))


def _seats(record: RoundRecord) -> Grid:
    round, notation, rows = record.round, record.notation, []
    for seat, wager in sorted(round.staked.items()):
        outcome = "returned" if seat in round.skipped else round.outcomes.get(seat, "returned")
        if wager.tie_alone and outcome == "win":
            # The seat wagered on a tie and nothing else.
            outcome = "lose"
        final, first = _calls(round.payouts, seat, notation), _calls(record.calls.first, seat, notation)
        rows.append(
            [
                f"{seat}",
                _hand(record, seat),
                _OUTCOMES.get(outcome, outcome.capitalize()),
                final,
                "The same" if first and first == final else first,
                f"{money(wager.initial, notation)} {wager.initial_origin}",
                f"{money(wager.tie, notation)} {wager.tie_origin}" if wager.tie else "",
            ]
        )
    return Grid("Seats", ["Seat", "Cards", "Result", "Settled", "First call", ">Initial", ">Tie"], rows)


def _calls(payouts: Iterable[Payout], seat: int, notation: Notation) -> str:
    calls = (
        f"{payout.action} {payout.wager.replace('_', ' ')} {notation.spoken(abs(payout.net) or payout.stake)}"
        + " for the dealer" * payout.for_dealer
        for payout in payouts
        if payout.seat == seat and payout.stake
    )
    return ", ".join(calls).capitalize()


def _proof(record: RoundRecord) -> Iterator[Block]:
    """It says what the packet's own check finds, so that the two cannot disagree."""
    found = check_packet.check(record.evidence)
    hashes = [[f"Entry {seq:,}", digits] for seq, digits in found.hashes.items()]
    yield Grid(
        "Proof", ["Of", "SHA-256"], [*hashes, [f"The file {JOURNAL}", sha256(record.evidence).hexdigest()]]
    )
    yield Note(
        f"{JOURNAL} has this round's {len(found.entries):,} entries of journal {record.journal}, without "
        f"players' numbers or other rounds' cards. To check them, unzip the packet and run "
        f"“python3 {CHECK}”, which also prints the cards and amounts to set beside these pages. Then ask the "
        "house to show that the table's journal has each entry's hash above, with “dealer-assist verify "
        "--head HASH”. No hash covers these pages, the staff's names, or the later entries which show that "
        "play went on."
    )
    if found.unchecked:
        named = ", ".join(
            f"{entry['seq']:,} ({entry['kind'].replace('_', ' ')})" for entry in found.unchecked
        )
        yield Note(
            f"{counted(len(found.unchecked), 'line')} of {JOURNAL} cannot be checked from this packet, only "
            f"against the house's whole journal: {named}. The table has written no proof that covers them, "
            "and their own hashes would need, or give away, something private.",
            warning=True,
        )
