"""Each batch's life history, and the rounds and wagers that a fault puts in doubt."""

from collections.abc import Iterator

from dealer_assist.game.money import Money
from dealer_assist.reports.batches import BatchFault, BatchReport, Life
from dealer_assist.reports.play import tally
from dealer_assist.reports.settlements import Dealt, Hand
from ui.reports.document import Block, Document, Grid, Note
from ui.wording import Words, counted, money, subject


def batch_page(batches: BatchReport, words: Words) -> Document:
    blocks = [block for life in batches.lives for block in _life(life, words)]
    return Document(
        "Batches",
        subject(batches.heading.table, batches.day),
        blocks or [Note("No cards were at the table in this gaming day.")],
        practice=batches.heading.practice,
    )


def _life(life: Life, words: Words) -> Iterator[Block]:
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


def _fault(colour: str, fault: BatchFault, words: Words) -> Iterator[Block]:
    found, good, play = fault.found, fault.last_good, tally(fault.rounds)
    yield Note(
        f"{words.time(found.at)}: {found.detail}. The {colour} batch was last known good when {good.what}, "
        f"{words.time(good.at)}. Dealt from it since: {counted(len(fault.rounds), 'round')}.",
        warning=bool(fault.rounds),
    )
    if fault.rounds:
        yield Grid(
            "Rounds since it was last known good",
            ["Round", "Opened", "Dealer", "Seat: wager", ">Wagered", ">House win"],
            [
                [
                    f"{round.number}",
                    words.second(round.opened_at),
                    round.dealer,
                    _wagers(round),
                    money(tally([round]).wagered),
                    money(round.win),
                ]
                for round in fault.rounds
            ],
            ["All", "", "", "", money(play.wagered), money(play.win)],
        )


def _wagers(round: Dealt) -> str:
    return "Void" if round.void else "; ".join(map(_wager, round.hands))


def _wager(hand: Hand) -> str:
    stakes = (("", hand.initial), ("tie ", hand.tie + hand.war_tie), ("dealer ", hand.for_dealer))
    amounts = " + ".join(f"{kind}{Money(cents).spoken}" for kind, cents in stakes if cents)
    return f"{hand.seat}{f' ({hand.player})' if hand.player else ''}: {amounts or 'no amount'}"
