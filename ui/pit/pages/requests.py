"""What the pit has asked and how each table answered; and who has looked at burns."""

from PySide6.QtGui import QColor, QShowEvent

from dealer_assist.pit.floor import Floor
from dealer_assist.pit.pit import Viewing
from dealer_assist.pit.requests import SentRequest
from dealer_assist.table.model.supervision import PitAsked
from ui.pit.background import Latest
from ui.pit.houses import notation_at, usual_notation
from ui.pit.pages.page import PitPage
from ui.pit.parts.lists import GridView
from ui.pit.parts.widgets import caption, card, column, shared
from ui.pit.question import as_it_was_asked
from ui.pit.session import PitSession
from ui.request_wording import request_text
from ui.widgets import theme
from ui.wording import date_and_time

MOST_SHOWN = 200
_ANSWERS = {
    "waiting": "Waiting for the table…",
    "done": "Done.",
    "unanswered": "Expired with no answer.",
    "withdrawn": "Withdrawn: its sender is no longer a supervisor.",
}


def answer_text(request: SentRequest) -> str:
    return _ANSWERS.get(request.outcome, f"Refused: {request.refusal}")


def summary(request: SentRequest, floor: Floor) -> tuple[str, QColor]:
    colour = {"done": theme.GREEN, "waiting": theme.AMBER}.get(request.outcome, theme.RED)
    what = request_text(request.command, notation_at(floor, request.table))
    return f"{request.table}: {what} {answer_text(request)}", colour


class RequestsPage(PitPage):
    def __init__(self, session: PitSession) -> None:
        super().__init__(session)
        self.requests = GridView("Requests", ("Sent", "Table", "By", "Answer", "Request"), wrap=True)
        self.viewings = GridView("Viewings", ("Seen", "Table", ">Shoe", "By", "Reason"))
        self._listed: list[SentRequest] = []
        self._questions: dict[str, PitAsked | None] = {}
        """By the request that answers each."""
        self._readings = Latest(session.background, session.fail)
        cards = [card(column(caption(f"The latest {MOST_SHOWN} requests to the tables"), self.requests))]
        if session.me.sees_hidden_cards:
            cards.append(card(column(caption("Viewings of burns"), self.viewings)))
        self.setLayout(shared(column(*cards), 2, 1))

    def refresh(self) -> None:
        if self._listed is not self.session.requests:
            self._listed, pit = self.session.requests, self.session.pit
            self._show({})
            unread = [each for each in self._listed[:MOST_SHOWN] if each.id not in self._questions]
            self._readings.run(lambda: {each.id: pit.question_in(each) for each in unread}, self._show)

    def _show(self, questions: dict[str, PitAsked | None]) -> None:
        self._questions |= questions
        dates = usual_notation(self.session.floor)
        self.requests.show_rows(
            [
                [
                    date_and_time(each.sent_at, dates),
                    each.table,
                    each.sender,
                    each.outcome.capitalize(),
                    self._what(each),
                ]
                for each in self._listed[:MOST_SHOWN]
            ]
        )

    def _what(self, request: SentRequest) -> str:
        notation, question = notation_at(self.session.floor, request.table), self._questions.get(request.id)
        what = request_text(request.command, notation)
        if question:
            what = f"{what.removesuffix('.')}: {as_it_was_asked(question, notation)}"
        return what if request.outcome in ("done", "waiting") else f"{what} {answer_text(request)}"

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
