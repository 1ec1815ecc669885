"""A round's cards and what happened in it, in words, for the replay and the dispute packet."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.notation import Notation
from dealer_assist.pit.round_record import RoundRecord
from dealer_assist.reports.chip_wording import chips_sentence
from dealer_assist.table.model import play_events
from dealer_assist.table.model.chip_alerts import ChipsAlertCleared, ChipsAlertRaised, ChipsStillKept
from dealer_assist.table.model.round import Draw
from dealer_assist.table.storage.round_extract import public_fix
from dealer_assist.table.storage.upgrades import read_event
from ui.pit.books import amounts
from ui.reports.document import Grid
from ui.request_wording import request_text
from ui.wording import Words, card_name, moment, place_name

_SOURCES = {
    "shoe": "",
    "camera": "By the camera",
    "keyed": "Keyed by hand",
    "inserted": "Put in by a correction",
}
_CHIPS = {"mispay": "mispay", "late_bet": "late bet"}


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
            [
                f"{draw.id}",
                moment(draw.at),
                place_name(draw.place).capitalize(),
                face_in_words(draw, hidden),
                was,
            ]
        )
    for at, gone in first.values():
        was = ", ".join(filter(None, (gone.card and card_name(gone.card), place_name(gone.place))))
        rows.append([f"{gone.draw}", moment(at), "Not in the round", "", f"First {was}"])
    return Grid("Cards in the order drawn", ["Draw", "Time", "Place", "Card", "Originally"], rows)


def face_in_words(draw: Draw, hidden: Mapping[str, Card]) -> str:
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
