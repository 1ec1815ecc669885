"""Everything the journal says, folded. No rule runs here, and nothing here has seen a hidden card."""

from dataclasses import dataclass, field
from datetime import datetime

from dealer_assist.game.layout import Layout
from dealer_assist.game.rules import Rules
from dealer_assist.table.cards.state import Batches, Shoe
from dealer_assist.table.events import Event
from dealer_assist.table.house.state import House, Staff, Tray
from dealer_assist.table.play.round import Round
from dealer_assist.table.play.state import Betting, Play, Session


@dataclass(frozen=True, slots=True)
class State:
    house: House = field(default_factory=House)
    staff: Staff = field(default_factory=Staff)
    tray: Tray = field(default_factory=Tray)
    batches: Batches = field(default_factory=Batches)
    shoe: Shoe = field(default_factory=Shoe)
    betting: Betting = field(default_factory=Betting)
    play: Play = field(default_factory=Play)
    session: Session = field(default_factory=Session)

    def apply(self, event: Event, at: datetime) -> "State":
        return State(*(getattr(self, part).apply(event, at) for part in self.__match_args__))

    @property
    def rules(self) -> Rules:
        return self.house.rule_sets[-1]

    def rules_of(self, round: Round) -> Rules:
        return self.house.rule_sets[round.rules - 1]

    def layout(self) -> Layout | None:
        """The open round's, with the held cards in line behind its own."""
        round = self.play.open_round
        return round.layout(self.rules_of(round), self.play.held) if round else None
