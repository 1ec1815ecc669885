"""A round's own story, for the replay and for the dispute packet."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.payouts import net
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.rounds import RoundRecord
from dealer_assist.table.model import play_events
from dealer_assist.table.model.round import Draw
from dealer_assist.table.storage.upgrades import read_event
from ui.reports.document import Block, Document, Figure, Figures, Grid, Note
from ui.reports.output import save
from ui.reports.pdf import pdf_of
from ui.wording import Words, card_name, moment, money, place_name, request_text

PDF, EXTRACT = "round.pdf", "journal.jsonl"

_SOURCES = {"shoe": "", "keyed": "Keyed by hand", "inserted": "Put in by a correction"}
_OUTCOMES = {"war_win": "Wins the war", "war_lose": "Loses the war", "war_tie": "Ties the war"}


def cards(record: RoundRecord, hidden: Mapping[str, Card]) -> Grid:
    """Each card as it finally lay, beside how it was first read and placed. Any taken out come last."""
    first: dict[int, tuple[datetime, play_events.CardPlaced]] = {}
    for entry in record.entries:
        if isinstance(event := read_event(entry), play_events.CardPlaced):
            first.setdefault(event.draw, (entry.at, event))
    rows = []
    for draw in record.round.draws:
        placed = first.pop(draw.id, None)
        was = _original(draw, placed[1].place if placed else draw.place)
        rows.append(
            [f"{draw.id}", moment(draw.at), place_name(draw.place).capitalize(), _face(draw, hidden), was]
        )
    for at, gone in first.values():
        was = ", ".join(filter(None, (gone.card and card_name(gone.card), place_name(gone.place))))
        rows.append([f"{gone.draw}", moment(at), "Not in the round", "", f"First {was}"])
    return Grid("Cards in the order drawn", ["Draw", "Time", "Place", "Card", "Originally"], rows)


def _face(draw: Draw, hidden: Mapping[str, Card]) -> str:
    if draw.seal and draw.seal in hidden:
        return f"{card_name(hidden[draw.seal])}, face down"
    if not draw.face_up:
        return "Face down"
    return card_name(draw.card) if draw.card else "Unread"


def _original(draw: Draw, first_place: Place | None) -> str:
    notes = (
        draw.read_as and draw.face_up and f"Read as {card_name(draw.read_as)}",
        first_place != draw.place and f"Placed: {place_name(first_place)}",
        _SOURCES[draw.source],
    )
    return ". ".join(note for note in notes if note)


def happenings(record: RoundRecord) -> Grid:
    return Grid("What happened", ["Time", "What"], [[moment(at), text] for at, text in _happenings(record)])


def _happenings(record: RoundRecord) -> Iterator[tuple[datetime, str]]:
    who = Words(record.names, None).who
    for entry in record.entries:
        match read_event(entry):
            case play_events.RoundOpened(round):
                yield entry.at, f"Opened by {who(round.dealer)}."
            case play_events.SeatDecided(_, seat, decision):
                tie = f", with a Tie Wager of {decision.tie.spoken}" if decision.tie else ""
                yield entry.at, f"Seat {seat} chose {decision.choice}{tie}."
            case play_events.CardKeyed(_, draw, card):
                yield entry.at, f"Draw {draw} was not read, and was keyed as {card_name(card)}."
            case play_events.CameraDisagreed(text=text):
                yield entry.at, f"The camera disagreed. {text}"
            case play_events.RoundCorrected(fix=fix, wagers_before=before, approver=approver):
                signed = f"Approved by {who(approver)}." if approver else f"By {who(entry.actor)} alone."
                yield entry.at, f"{request_text(fix, before)} {signed}"
            case play_events.RoundSettled(first=True):
                yield entry.at, "Settled."
            case play_events.RoundSettled(gains=gains):
                moved = (
                    f" Seat {seat} {'gains' if gain.cents > 0 else 'loses'} {abs(gain).spoken}."
                    for seat, gain in gains.items()
                    if gain
                )
                yield entry.at, f"Settled again.{''.join(moved)}"


def save_packet(table: str, number: int, journal: str, path: Path, pit: Pit) -> Path:
    """One zip file, so that the PDF and its proof stay together. Neither holds a hidden card."""
    record = pit.round(table, number, journal)
    lines = [json.dumps(record.before._asdict()), *(row.exported() for row in record.extract)]
    extract, packet = "".join(f"{line}\n" for line in lines).encode(), BytesIO()
    with ZipFile(packet, "w", ZIP_DEFLATED) as files:
        files.writestr(PDF, pdf_of(_document(record, extract, pit.me.name)))
        files.writestr(EXTRACT, extract)
    return save(packet.getvalue(), path)


def _document(record: RoundRecord, extract: bytes, maker: str) -> Document:
    round, words = record.round, Words(record.names, None)
    facts = {"Opened": words.second(round.opened_at), "Gaming day": f"{round.day}"}
    facts["Dealer"] = words.who(round.dealer)
    game = {"Rules": f"{record.rules.preset}, version {round.rules_version}", "Shoe": f"{round.shoe}"}
    game["Dealer's cards"] = _hand(record, None)
    blocks: list[Block] = [
        Figures("The round", [Figure(*fact) for fact in facts.items()]),
        Figures("The game", [Figure(*fact) for fact in game.items()]),
        _seats(record),
        cards(record, {}),
        happenings(record),
        *_proof(record, extract),
    ]
    return Document(
        "Dispute packet",
        f"Table {record.table} · round {round.number}",
        blocks,
        footer=f"Made by {maker} at {words.second(datetime.now(UTC))}",
        practice=record.practice,
        stamp="VOID" if round.void else "",
    )


def _hand(record: RoundRecord, seat: int | None) -> str:
    return ", ".join(_face(draw, {}) for draw in record.round.cards_of(seat))


def _seats(record: RoundRecord) -> Grid:
    round, rows = record.round, []
    for seat, wager in sorted((round.wagers | round.skipped).items()):
        outcome = "returned" if seat in round.skipped else round.outcomes.get(seat, "returned")
        if wager.tie_alone and outcome == "win":
            # The seat wagered on a tie and nothing else.
            outcome = "lose"
        settled = (
            f"{payout.action} {payout.wager.replace('_', ' ')} {(abs(payout.net) or payout.stake).spoken}"
            + " for the dealer" * payout.for_dealer
            for payout in round.payouts
            if payout.seat == seat and payout.stake
        )
        rows.append(
            [
                f"{seat}" + (f" ({round.players[seat]})" if seat in round.players else ""),
                _hand(record, seat),
                _OUTCOMES.get(outcome, outcome.capitalize()),
                ", ".join(settled).capitalize(),
                f"{money(wager.initial)} {wager.initial_origin}",
                f"{money(wager.tie)} {wager.tie_origin}" if wager.tie else "",
                money(net(round.payouts, seat)),
            ]
        )
    return Grid("Seats", ["Seat", "Cards", "Result", "Settled", ">Initial", ">Tie", ">Player's net"], rows)


def _proof(record: RoundRecord, extract: bytes) -> list[Block]:
    first, last = record.extract[0], record.extract[-1]
    hashes = [
        [f"Entry {record.before.seq:,}, before the extract", record.before.hash],
        [f"Entry {last.seq:,}, its last", last.hash],
        [f"Entry {record.head.seq:,}, the pit's latest", record.head.hash],
        [f"The file {EXTRACT}", sha256(extract).hexdigest()],
    ]
    return [
        Grid("Proof", ["Of", "SHA-256"], hashes),
        Note(
            f"{EXTRACT} holds entries {first.seq:,} to {last.seq:,} of journal {record.journal}. Each hash "
            "is the SHA-256 of the hash before it and the entry's text, and each has been checked."
        ),
    ]
