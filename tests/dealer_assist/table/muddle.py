"""Cards, doubts and corrections in no sensible order, by a dealer who does just what the screen calls."""

from collections import Counter, defaultdict
from datetime import timedelta
from random import Random

from dealer_assist.table.api.commands import read_command
from dealer_assist.table.api.inputs import Request
from dealer_assist.table.api.signals import MessagesLost

SIGNS = {"pay": 1, "take": -1, "surrender": -1}


class Muddle:
    def __init__(self, table, seed, amounts=(10, 30), floor=True):
        self.table, self.chance, self.amounts = table, Random(seed), amounts
        self.approver, self.corrected = "floor" if floor else None, 0
        self._chips = defaultdict(Counter)

    def handed_over(self, round):
        return {seat: cents for seat, cents in self._chips[round].items() if cents}

    def settle_up(self, without_saying=None):
        view = self.table.view
        for round in filter(None, (*view.outstanding, view.round)):
            for hand in round.hands:
                calls = sum(SIGNS.get(call.action, 0) * call.amount.cents for call in hand.calls)
                self._chips[round.number][hand.seat] += calls + hand.difference.cents
            if round.number != without_saying and not round.withheld:
                self.send("calls_done", round=round.number)

    def send(self, verb, **fields):
        """The floor's PIN is taken as checked, since argon2 would take longer than all the rest."""
        return self.table.signal(Request(read_command({"do": verb, **fields}), self.approver))

    def draw(self, cards="5H 7H 9H"):
        self.settle_up()
        self.table.draw(self.chance.choice(cards.split()))

    def ask(self, verb, **fields):
        self.settle_up()
        self.send(verb, **fields)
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
        fields = {"round": pick([play.round.number, first]), "reason": "on the felt", **fields}
        preview = self.send(verb, preview=True, **fields).preview
        if not preview or (self.approver and self._changes_a_carried_amount(verb, fields)):
            return
        if preview.ask_paid and self.approver and self.chance.random() < 0.5:
            fields["paid"] = "not_yet"
        elif preview.ask_paid and preview.round and self.approver:
            self.settle_up(without_saying=preview.round.number)
            fields["paid"] = "screen"
        else:
            self.settle_up()
        self.corrected += self.send(verb, **fields).refusal is None

    def _changes_a_carried_amount(self, verb, fields):
        """This dealer has no felt, and so no real stake to settle. The soak's has."""
        hands = self.send("recall", round=fields["round"]).recall.hands
        wagers = [hand.wager for hand in hands if hand.seat == fields.get("seat")]
        return verb == "correct_wager" and any("carried" in (w.initial_origin, w.tie_origin) for w in wagers)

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
                self.settle_up()
                self.table.signal(MessagesLost())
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
        self.settle_up()
