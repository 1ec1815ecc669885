"""A round's own story, for the replay and for the dispute packet."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.notation import Notation
from dealer_assist.game.payouts import Payout
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.rounds import RoundRecord
from dealer_assist.reports.chip_wording import chips_sentence
from dealer_assist.table.model import play_events
from dealer_assist.table.model.chip_alerts import ChipsAlertCleared, ChipsAlertRaised, ChipsStillKept
from dealer_assist.table.model.round import Draw
from dealer_assist.table.storage.round_extract import public_fix
from dealer_assist.table.storage.upgrades import read_event
from ui.pit.books import amounts, check_packet
from ui.pit.books.check_packet import JOURNAL
from ui.reports.document import Block, Document, Figure, Figures, Grid, Note
from ui.reports.output import save
from ui.reports.pdf import pdf_of
from ui.request_wording import request_text
from ui.wording import Words, card_name, counted, moment, money, place_name

PDF, CHECK = "round.pdf", "check.py"

_SOURCES = {
    "shoe": "",
    "camera": "By the camera",
    "keyed": "Keyed by hand",
    "inserted": "Put in by a correction",
}
_CHIPS = {"mispay": "mispay", "late_bet": "late bet"}
_OUTCOMES = {"war_win": "Wins the war", "war_lose": "Loses the war", "war_tie": "Ties the war"}


def cards(record: RoundRecord, hidden: Mapping[str, Card]) -> Grid:
    """Each card as it finally lay, beside how it was first read and placed. Any taken out come last."""
    first: dict[int, tuple[datetime, play_events.CardPlaced]] = {}
    unread = set()
    for entry in record.entries:
        if isinstance(event := read_event(entry), play_events.CardPlaced):
            first.setdefault(event.draw, (entry.at, event))
        elif isinstance(event, play_events.CardKeyed):
            unread.add(event.draw)
    rows = []
    for draw in record.round.draws:
        placed = first.pop(draw.id, None)
        was = _original(draw, placed[1].place if placed else draw.place, draw.id in unread)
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


def _original(draw: Draw, first_place: Place | None, unread: bool) -> str:
    source = _SOURCES["keyed" if unread else draw.source]
    notes = (
        f"{source or 'Read'} as {card_name(draw.read_as)}" if draw.read_as and draw.face_up else source,
        first_place != draw.place and f"Placed: {place_name(first_place)}",
    )
    return ". ".join(note for note in notes if note)


def happenings(record: RoundRecord, *, public: bool = False) -> Grid:
    """If it is `public`, the reasons lose any player's number."""
    rows, day = [], record.round.opened_at.astimezone().date()
    for at, text in _happenings(record, public):
        # A correction can come days after the round.
        its_day = at.astimezone().date()
        rows.append([moment(at) if its_day == day else f"{record.notation.day(its_day)} {moment(at)}", text])
    return Grid("What happened", ["Time", "What"], rows)


def _happenings(record: RoundRecord, public: bool) -> Iterator[tuple[datetime, str]]:
    notation = record.notation
    who = Words(record.names, None, notation).who
    for entry in record.entries:
        match event := read_event(entry):
            case play_events.RoundOpened(round):
                yield entry.at, f"Opened by {who(round.dealer)}."
            case play_events.SeatDecided(_, seat, decision):
                tie = f", with a Tie Wager of {notation.spoken(decision.tie)}" if decision.tie else ""
                yield entry.at, f"Seat {seat} chose {decision.choice}{tie}."
            case play_events.CardKeyed(_, draw, card):
                yield entry.at, f"Draw {draw} was not read, and was keyed as {card_name(card)}."
            case play_events.CameraDisagreed(text=text):
                yield entry.at, f"The camera disagreed. {text}"
            case ChipsAlertRaised() | ChipsAlertCleared() | ChipsStillKept():
                yield entry.at, _of_the_chips(event, notation)
            case play_events.RoundWithdrawn():
                yield entry.at, "Withdrawn, since its cards belonged to the round before."
            case play_events.RoundCorrected(round, fix, before, approver):
                signed = f"Approved by {who(approver)}." if approver else f"By {who(entry.actor)} alone."
                fix = public_fix(entry.data) if public else fix
                yield entry.at, f"{request_text(fix, notation, before)} {signed}"
            case play_events.RoundSettled(first=True):
                yield entry.at, "Settled."
            case play_events.RoundSettled():
                yield entry.at, " ".join(("Settled again.", *amounts.changes(event, notation)))


def _of_the_chips(event: ChipsAlertRaised | ChipsAlertCleared | ChipsStillKept, notation: Notation) -> str:
    match event:
        case ChipsAlertRaised(_, seat, code, spot, seen, due):
            return f"{_CHIPS[code].capitalize()}. {chips_sentence(seat, spot, seen, due, notation)}"
        case ChipsAlertCleared(_, seat, code, stood):
            return f"The {_CHIPS[code]} at seat {seat} was {'never seen to be ' * stood}put right."
    return f"A picture was kept of seat {event.seat}'s chips."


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
    return ", ".join(_face(draw, {}) for draw in record.round.cards_of(seat))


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
