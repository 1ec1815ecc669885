"""A marker's own slip, and the lists of markers in the daily summary."""

from collections.abc import Iterator

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.money import total
from dealer_assist.reports.books import Heading
from dealer_assist.reports.day import Day
from dealer_assist.reports.markers import Marker, Payment
from ui.reports.document import Document, Figure, Figures, Grid
from ui.reports.page import PageWords, with_rows
from ui.reports.slip_page import signed_page, slip_name

_PAYMENTS = {"repaid": "Repaid", "passed": "Passed to the cage"}


def marker_page(marker: Marker, heading: Heading, words: PageWords) -> Document:
    given = [Figure("Player", marker.player, strong=True), Figure("Seat", f"{marker.seat}")]
    standing = [
        *(Figure(label, words.money(marker.paid(kind))) for kind, label in _PAYMENTS.items()),
        Figure("Owed at the table", words.money(marker.owed), strong=True),
    ]
    payments = [
        [words.second(each.at), _PAYMENTS[each.kind], *_signers(each, words), words.money(each.amount)]
        for each in marker.payments
    ]
    details: list[Figures | Grid] = [
        Figures("Given to", given),
        Figures("When this was printed", standing),
        *with_rows(Grid("Payments", ["Time", "What", "Dealer", "Floor", ">Amount"], payments)),
    ]
    return signed_page(marker, "Chips on credit", details, heading, words, [("Player", marker.player)])


def marker_lists(day: Day, words: PageWords) -> list[Grid]:
    issued = [
        [
            slip_name(marker),
            words.time(marker.at),
            f"{marker.player}, seat {marker.seat}",
            *_signers(marker, words),
            words.money(marker.amount),
        ]
        for marker in day.markers
    ]
    payments = [
        [
            f"Marker {each.number}",
            words.time(each.at),
            _PAYMENTS[each.kind],
            each.player,
            words.who(each.approver),
            words.in_currency(each.currency).money(each.amount)
            + (f" {each.currency}" if each.currency != day.currency else ""),
        ]
        for each in day.marker_payments
    ]
    return with_rows(
        Grid("Markers", ["Slip", "Time", "Player", "Dealer", "Floor", ">Amount"], issued),
        Grid("Payments of markers", ["Slip", "Time", "What", "Player", "Floor", ">Amount"], payments),
        *_unpaid(day, words),
    )


def _unpaid(day: Day, page_words: PageWords) -> Iterator[Grid]:
    for currency, markers in by_currency(day.unpaid_markers).items():
        words = page_words.in_currency(currency)
        owing = [(each, each.owed_after(day.day)) for each in markers]
        yield Grid(
            "Markers unpaid at the day's end" + (f", in {currency}" if currency != day.currency else ""),
            ["Slip", "Gaming day", "Player", ">Amount", ">Owed"],
            [
                [
                    slip_name(each),
                    words.notation.day(each.day),
                    each.player,
                    *map(words.money, (each.amount, owed)),
                ]
                for each, owed in owing
            ],
            ["All", "", "", "", words.money(total(owed for _, owed in owing))],
        )


def _signers(signed: Marker | Payment, words: PageWords) -> list[str]:
    return [words.who(signed.dealer), words.who(signed.approver)]
