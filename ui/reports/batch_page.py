"""Each batch's life history, and the rounds and wagers that a fault puts in doubt."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.money import Money
from dealer_assist.reports.batches import BatchFault, BatchReport, Life
from dealer_assist.reports.play import tally
from dealer_assist.reports.settlements import Dealt, Hand
from ui.reports.document import Block, Document, Grid, Note
from ui.reports.page import PageWords, headed
from ui.wording import counted


def batch_page(batches: BatchReport, zone: tzinfo | None) -> Document:
    heading, house = batches.heading, batches.house
    words = PageWords.of(house, heading.names, zone)
    blocks = [block for life in batches.lives for block in _life(life, words)]
    page = Document("Batches", "", blocks or [Note("No cards were at the table in this gaming day.")])
    return headed(page, house, heading.table, batches.day, heading.practice)


def _life(life: Life, words: PageWords) -> Iterator[Block]:
    yield Grid(
        f"The {life.colour} batch, registered {words.second(life.history[0].at)}",
        ["Time", "What", "Detail", "Approved"],
        [
            [
                words.time(each.at),
                each.what.capitalize(),
                each.detail,
                (each.approver and words.who(each.approver)) or "",
            ]
            for each in life.history
        ],
    )
    for fault in life.faults:
        yield from _fault(life.colour, fault, words)


def _fault(colour: str, fault: BatchFault, words: PageWords) -> Iterator[Block]:
    found, good = fault.found, fault.last_good
    yield Note(
        f"{words.time(found.at)}: {found.detail}. The {colour} batch was last known good when {good.what}, "
        f"{words.time(good.at)}. Dealt from it since: {counted(len(fault.rounds), 'round')}.",
        warning=bool(fault.rounds),
    )
    for currency, rounds in by_currency(fault.rounds).items():
        in_another = f", in {currency}" if currency != words.notation.currency else ""
        yield _rounds(f"Rounds since it was last known good{in_another}", rounds, words.in_currency(currency))


def _rounds(title: str, rounds: Sequence[Dealt], words: PageWords) -> Grid:
    play = tally(rounds)
    return Grid(
        title,
        ["Round", "Opened", "Dealer", "Seat: wager", ">Wagered", ">House win"],
        [
            [
                f"{round.number}",
                words.second(round.opened_at),
                round.dealer,
                "Void" if round.void else "; ".join(_wager(hand, words) for hand in round.hands),
                words.money(tally([round]).wagered),
                words.money(round.win),
            ]
            for round in rounds
        ],
        ["All", "", "", "", words.money(play.wagered), words.money(play.win)],
    )


def _wager(hand: Hand, words: PageWords) -> str:
    stakes = (("", hand.initial), ("tie ", hand.tie + hand.war_tie), ("dealer ", hand.for_dealer))
    amounts = " + ".join(f"{kind}{words.notation.spoken(Money(cents))}" for kind, cents in stakes if cents)
    return f"{hand.seat}{f' ({hand.player})' if hand.player else ''}: {amounts or 'no amount'}"
