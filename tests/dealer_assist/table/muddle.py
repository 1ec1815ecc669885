"""Cards, doubts and the floor's corrections in no sensible order, with a follower reading every view."""

from datetime import timedelta
from random import Random

from dealer_assist.table.api.commands import read_command
from dealer_assist.table.api.inputs import Request
from dealer_assist.table.api.signals import MessagesLost
from hardware_sim.checker.follower import Follower
from tests.staged import APPROVED


class Muddle:
    def __init__(self, table, seed, amounts=(10, 30), floor=True):
        self.table, self.chance, self.follower, self.amounts = table, Random(seed), Follower(), amounts
        self.approver, self.approval = ("floor", APPROVED) if floor else (None, {})

    def follow(self, act, command=None):
        heard = len(self.table.said)
        act()
        for line in self.table.said[heard:]:
            if isinstance(line, dict) and line["type"] == "view":
                self.follower.see(line, command or {})

    def draw(self, cards="5H 7H 9H"):
        self.follow(lambda: self.table.draw(self.chance.choice(cards.split())))

    def ask(self, verb, **fields):
        """The floor's PIN is taken as checked, since argon2 would take longer than all the rest."""
        command = {"do": verb, **fields}
        self.table.now += timedelta(seconds=4)
        self.follow(lambda: self.table.signal(Request(read_command(command), self.approver)), command)
        self.table.now += timedelta(seconds=self.chance.choice([1, 4, 4]))

    def correct(self, first):
        pick, play = self.chance.choice, self.table.table.state.play
        seat, draw = pick([1, 2, 3]), max(play.last_draw - self.chance.randrange(6), 1)
        wager = {"seat": seat, "initial": pick([0, 0, *self.amounts]), "tie": 0, "for_dealer": 0}
        verb, fields = pick(
            [
                *[("correct_wager", wager)] * 4,
                ("skip_seat", {"seat": seat}),
                ("correct_decision", {"seat": seat, "choice": pick(["war", "surrender"])}),
                ("change_card", {"draw": draw, "card": pick(["5S", "7S", "9S"])}),
                ("remove_card", {"draw": draw}),
                ("discard_card", {"draw": draw}),
                ("insert_card", {"before": draw, "card": pick(["7C", None])}),
                ("void_round", {}),
            ]
        )
        self.ask(verb, round=pick([play.round.number, first]), **fields, **self.approval)

    def go_wrong(self):
        self.ask("deal")
        first = self.table.view.round.number
        for _ in range(self.chance.randint(2, 3)):
            self.draw()
        self.meddle(first)

    def meddle(self, first):
        chance = self.chance
        for _ in range(chance.randint(2, 9)):
            if (luck := chance.random()) < 0.2:
                self.table.now += timedelta(seconds=chance.choice([0, 4]))
                self.draw("5H 7H 9H 5H 7H 9H ?")
            elif luck < 0.25:
                self.follow(lambda: self.table.signal(MessagesLost()))
            elif luck < 0.33:
                self.ask(chance.choice(["confirm_felt", "deal"]))
            elif luck < 0.45:
                self.ask("decide", seat=chance.randint(1, 3), choice=chance.choice(["war", "surrender"]))
            else:
                self.correct(first)

    def finish(self):
        while (play := self.table.table.state.play).doubt or play.open_round or play.held:
            self.table.now += timedelta(seconds=4)
            if play.doubt:
                self.ask("confirm_felt")
            elif self.table.view.phase == "decision":
                self.ask("all_to_war")
            elif "unread_card" in self.table.alerts:
                self.ask("card", card="2C")
            elif play.open_round:
                self.draw()
            else:
                self.ask("deal")
