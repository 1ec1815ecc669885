"""The simulated dealer's shift: wagers, rounds, shoes and reliefs, played from a seed."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from dealer_assist.game.cards import Card
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.felt import NO_BET, Bet, RealRound
from hardware_sim.house import cents
from hardware_sim.people.corrections import Corrector
from hardware_sim.people.dealing import Dealing, Station, Tempo
from hardware_sim.people.hands import Hands
from hardware_sim.people.players import Players
from hardware_sim.people.screen import FLOOR, Confused, DealerScreen, JsonConsole
from hardware_sim.people.shoe_change import change_shoe, tend_shuffler

_ROUNDS_ON_NOTICE = 30
"""With an hour's notice of a card change, the dealer waits this long for the shoe to end."""


class Dealer:
    """Knows the rules, and never asks the screen where a card goes or what to pay."""

    def __init__(self, rig: Rig, console: JsonConsole, seed: int, tempo: Tempo) -> None:
        self._rig, self._screen, self._chance = rig, DealerScreen(console), Random(f"dealer {seed}")
        self._remedies = Corrector(self._screen, rig.shoe)
        self._hands = Hands(rig, self._screen, self._remedies)
        self._players = Players(rig.house, console.view["limits"]["seats"], Random(f"players {seed}"))
        self._at = Station(rig, self._screen, self._remedies, self._hands, self._players, self._chance, tempo)
        self._keyed: dict[int, Bet] = {}
        self._muddled, self._rounds_on_notice = True, 0
        self.take_table()

    @property
    def bets(self) -> dict[int, Bet]:
        """The chips that are really down."""
        return self._players.bets

    def take_table(self) -> None:
        """Between rounds, takes over whatever wagers the screen shows."""
        self._remedies.forget()
        self._keyed = {
            each["seat"]: Bet(*(cents(each["wager"][kind]) for kind in ("initial", "tie", "for_dealer")))
            for each in self._screen.view["seats"]
            if each["wager"]
        }
        self._players.bets = dict(self._keyed)

    def set_up(self) -> None:
        """Seats some players and puts a shoe in, for someone else to deal."""
        self._players.place_bets()
        self._key_wagers({})
        self._ready_shoe()

    def play_round(self, on_open: Callable[[RealRound], None] = lambda _: None) -> RealRound:
        """Deals one round, mends whatever went wrong in it, and gives it back as it lay on the felt."""
        rig, screen = self._rig, self._screen
        self._ready_shoe()
        self._players.place_bets()
        felt = RealRound(self._next_number(), rig.house, self._players.bets)
        on_open(felt)
        dealing = Dealing(self._at, felt)
        slips = self._slip_in_keying(dealing)
        self._key_wagers(slips)
        for seat, keyed in slips.items():
            true = self._players.bets.get(seat, NO_BET)
            if NO_BET in (keyed, true):
                self._remedies.owe(felt, "correct_wager", "Keyed wrongly", seat=seat, **true.keyed)
            else:
                self._remedies.owe_amount(felt, seat)
        if screen.alert("reshuffle_due"):
            rig.shuffle_discards()
            screen.do("reshuffle")
        screen.confirm_felt()
        self._muddled = True
        dealing.play()
        self._muddled = felt.muddled
        self._at.pause(2, 4)
        screen.wait(self._at.tempo.quiet_seconds)
        # A broken message, reported late, can look like a card straight after the result.
        screen.confirm_felt()
        self._tamper(felt)
        if felt.dealer and rig.staged.strikes(Fault.DAMAGED_CARD):
            self._replace_card(felt.dealer[0])
        rig.clear_felt()
        if dealing.spoilt_shoe and rig.house.shuffle != "continuous":
            self._end_shoe()
        return felt

    def hand_over(self, badge: str) -> None:
        """That dealer takes the table, and burns if the house does."""
        shoe, burns = self._rig.shoe, self._rig.house.burn_new_dealer
        if self._rig.house.shuffle != "continuous" and len(shoe.cards) <= (shoe.behind_cover or 0) + burns:
            self._end_shoe()
        self._screen.do("sign_in", badge=badge)
        if self._screen.view["phase"] != "no_shoe":
            self._burn(burns)

    def _next_number(self) -> int:
        """A round that opened by mistake, and was called before it was taken back, keeps its number."""
        number: int = self._screen.round["number"] + 1
        while self._muddled and self._screen.attempt("recall", round=number)[-1]["type"] == "done":
            number += 1
        return number

    def _ready_shoe(self) -> None:
        rig, screen = self._rig, self._screen
        self._remedies.rule_on_cards()
        tend_shuffler(rig, screen)
        self._rounds_on_notice = self._rounds_on_notice + 1 if screen.alert("cards_expiring") else 0
        patience = 0 if screen.view["phase"] == "no_shoe" else _ROUNDS_ON_NOTICE
        if screen.alert("cards_expired") or self._rounds_on_notice > patience:
            self._rounds_on_notice = 0
            screen.do("register_cards", colours=rig.colours, approver=FLOOR)
            rig.open_new_cards()
        if (screen.view["session"] or {}).get("over"):
            screen.do("new_session")
        if rig.shoe.cover_card_next:
            self._hands.draw_cover_card()
        elif rig.house.has_cover_card and not rig.shoe.cards:
            self._end_shoe()
        if screen.view["phase"] == "no_shoe":
            change_shoe(rig, screen, key_first=self._chance.random() < 0.6)
            self._burn(rig.house.burn_new_shoe)
        screen.expect("betting to open", lambda: screen.view["phase"] == "betting")

    def _end_shoe(self) -> None:
        if self._screen.view["phase"] != "no_shoe":
            self._screen.do("cover_card")

    def _burn(self, count: int) -> None:
        all_clean = True
        for _ in range(count):
            self._at.pause(0.5, 1.1)
            drawn = self._rig.draw()
            all_clean &= drawn.clean or not self._rig.shoe.reads
            if not self._hands.watch(drawn):
                self._hands.key(drawn)
        if all_clean and self._screen.view["held"]:
            raise Confused(f"The dealer burned {count}, and the table expected fewer.")
        for held in self._screen.view["held_cards"]:
            self._screen.correct("remove_card", "No card came out", draw=held["draw"])
        self._remedies.forget()

    def _key_wagers(self, slips: dict[int, Bet]) -> None:
        bets = self._players.bets
        for seat in self._players.seats:
            bet = slips.get(seat, bets.get(seat, NO_BET))
            if bet != self._keyed.get(seat, NO_BET):
                self._at.pause(0.2, 0.6)
                self._screen.do("wager", seat=seat, **bet.keyed)
        # The console carries wagers over to the next round, but never one for the dealer.
        self._keyed = {seat: replace(bet, for_dealer=0) for seat, bet in bets.items()}

    def _slip_in_keying(self, dealing: Dealing) -> dict[int, Bet]:
        """The seats that the screen will have wrong, and what it will have for them."""
        bets, chance = self._players.bets, self._chance
        if len(bets) > 1 and dealing.slips(Fault.SEAT_NOT_KEYED):
            return dict.fromkeys(chance.sample(sorted(bets), 2 if len(bets) > 3 else 1), NO_BET)
        if self._players.empty_seats and dealing.slips(Fault.SEAT_NOT_CLEARED):
            return {chance.choice(self._players.empty_seats): Bet(10_00)}
        changed = [seat for seat, bet in self._keyed.items() if bets.get(seat, bet) != bet]
        if changed and dealing.slips(Fault.STALE_AMOUNT):
            return {changed[0]: self._keyed[changed[0]]}
        seat = chance.choice(sorted(bets))
        if bets[seat].initial and dealing.slips(Fault.WRONG_AMOUNT):
            return {seat: replace(bets[seat], initial=bets[seat].initial + chance.choice((-2_50, 5_00)))}
        return {}

    def _tamper(self, felt: RealRound) -> None:
        """What a crooked or careless dealer does after a round, and leaves for the table to catch."""
        screen, strikes = self._screen, self._rig.staged.strikes
        winners = [seat for seat, hand in felt.hands.items() if hand.won > 0 and hand.bet.initial]
        if winners and strikes(Fault.LATE_RAISE):
            bet = felt.hands[winners[0]].bet
            raised = replace(bet, initial=bet.initial + 10_00)
            screen.correct("correct_wager", "Keyed wrongly", seat=winners[0], **raised.keyed)
            self._keyed[winners[0]] = replace(raised, for_dealer=0)
        if felt.dealer and strikes(Fault.WRONG_REPLACEMENT):
            damaged = felt.dealer[0]
            screen.do("damaged_card", card=damaged)
            if self._rig.shoe.reads:
                screen.do("replace_card", card=damaged, approver=FLOOR)
                self._rig.shoe.pass_through(Card(("K" if damaged.rank == "A" else "A") + damaged.suit))
                screen.wait(0.3)

    def _replace_card(self, card: Card) -> None:
        self._screen.do("damaged_card", card=card)
        if self._screen.attempt("deal")[-1]["type"] == "done":
            raise Confused("The table opened a round while a damaged card was still to be replaced.")
        self._at.pause(6, 10)
        self._screen.do("replace_card", card=card, approver=FLOOR)
        if self._screen.alert("damaged_card"):
            self._rig.shoe.pass_through(card)
            self._screen.expect(
                "the replacement to be read", lambda: not self._screen.alert("damaged_card"), 60
            )
