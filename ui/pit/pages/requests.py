"""What the pit has asked and how each table answered; and who has looked at burns."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtGui import QColor, QShowEvent

from dealer_assist.pit.floor import Floor
from dealer_assist.pit.pit import Viewing
from dealer_assist.pit.requests import SentRequest
from ui.pit.houses import notation_at, usual_notation
from ui.pit.pages.page import PitPage
from ui.pit.parts.lists import GridView
from ui.pit.parts.style import caption, card, column, shared
from ui.pit.session import PitSession
from ui.request_wording import request_text
from ui.widgets import theme
from ui.wording import date_and_time

_ANSWERS = {
    "waiting": "Waiting for the table…",
    "done": "Done.",
    "unanswered": "Expired with no answer.",
    "withdrawn": "Withdrawn: its sender is no longer a supervisor.",
}


def answer_text(request: SentRequest) -> str:
    return _ANSWERS.get(request.outcome, f"Refused: {request.refusal}")


def _asking(request: SentRequest, floor: Floor) -> str:
    return request_text(request.command, notation_at(floor, request.table))


def summary(requests: Sequence[SentRequest], floor: Floor) -> tuple[str, QColor]:
    """Of one command, sent to one table or to many."""
    outcomes, what = Counter(each.outcome for each in requests), _asking(requests[0], floor)
    failed = outcomes["refused"] or outcomes["unanswered"] or outcomes["withdrawn"]
    colour = theme.RED if failed else theme.AMBER if outcomes["waiting"] else theme.GREEN
    if len(requests) == 1:
        return f"{requests[0].table}: {what} {answer_text(requests[0])}", colour
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(outcomes.items()))
    return f"{len(requests):,} tables: {what} {counts}.", colour


class RequestsPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.requests = GridView("Requests", ("Sent", "Table", "By", "Request", "The table's answer"))
        self.viewings = GridView("Viewings", ("Seen", "Table", ">Shoe", "By", "Reason"))
        self._listed: list[SentRequest] = []
        cards = [card(column(caption("Requests to the tables"), self.requests))]
        if session.me.sees_hidden_cards:
            cards.append(card(column(caption("Viewings of burns"), self.viewings)))
        self.setLayout(shared(column(*cards), 2, 1))

    def refresh(self) -> None:
        if self._listed is not self.session.requests:
            self._listed, floor = self.session.requests, self.session.floor
            dates = usual_notation(floor)
            self.requests.show_rows(
                [
                    [
                        date_and_time(each.sent_at, dates),
                        each.table,
                        each.sender,
                        _asking(each, floor),
                        answer_text(each),
                    ]
                    for each in self._listed
                ]
            )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.session.me.sees_hidden_cards:
            self.session.background.run(self.session.pit.viewings, self._show_viewings, self.session.fail)

    def _show_viewings(self, viewings: list[Viewing]) -> None:
        dates = usual_notation(self.session.floor)
        self.viewings.show_rows(
            [
                [date_and_time(each.at, dates), each.table, f"{each.shoe}", each.who, each.reason]
                for each in viewings
            ]
        )
