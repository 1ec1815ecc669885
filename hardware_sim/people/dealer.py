"""The simulated dealer's shift: wagers, rounds, shoes and reliefs, played from a seed."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from dealer_assist.game.cards import Card
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.felt import NO_BET, Bet, RealRound
from hardware_sim.house import Scale
from hardware_sim.people.chip_moves import ChipMover
from hardware_sim.people.corrections import Corrector
from hardware_sim.people.dealing import Dealing, Station, Tempo
from hardware_sim.people.hands import Hands
from hardware_sim.people.paying import Payer
from hardware_sim.people.players import RestlessPlayers, SimulatedPlayers
from hardware_sim.people.screen import FLOOR, Confused, DealerScreen, JsonConsole
from hardware_sim.people.shoe_change import change_shoe, tend_shuffler
from hardware_sim.people.stray_touches import touch_and_take_back
from hardware_sim.stacks import ChipStack

_ROUNDS_ON_NOTICE = 30
"""With an hour's notice of a card change, the dealer waits this long for the shoe to end."""


class Dealer:
    """Knows the rules, and never asks the screen where a card goes."""

    def __init__(
        self,
        rig: Rig,
        console: JsonConsole,
        seed: int,
        tempo: Tempo,
        *,
        lax: bool = False,
        players: SimulatedPlayers | None = None,
    ) -> None:
        """A `lax` dealer may end a round with a wrong carried amount still on the console."""
        self._rig, self._screen, self._chance = rig, DealerScreen(console), Random(f"dealer {seed}")
        self._payer = Payer(self._screen, self._chance)
        self._corrector = Corrector(self._screen, rig.shoe, self._payer, self._chance)
        self._hands = Hands(rig, self._screen, self._corrector)
        seats, seats_only = console.view["limits"]["seats"], console.view["seats_only"]
        self._scale = Scale.from_view(console.view)
        table = rig.house, self._scale, seats, Random(f"players {seed}")
        self._players = players or (
            RestlessPlayers(*table) if rig.spots else SimulatedPlayers(*table, seats_only)
        )
        self._at = Station(
            rig, self._screen, self._corrector, self._payer, self._hands, self._players, self._chance, tempo
        )
        if rig.spots:
            self._at = replace(self._at, mover=ChipMover(rig, rig.spots, self._screen, self._at.pause, seed))
        self._stacks_left: tuple[ChipStack, ...] | None = None
        self._lax, self._muddled, self._rounds_on_notice = lax, True, 0
        self.take_table()

    def take_table(self) -> None:
        """Between rounds, takes over whatever wagers the screen shows."""
        self._corrector.forget()
        # A screen that reads chips has dropped each loser's seat, but the player is still there.
        is_as_left = self._rig.spots and self._rig.spots.stacks == self._stacks_left
        if not (self._screen.view["seats_only"] or is_as_left):
            self._players.bets = self._standing()

    def set_up(self, *, seated: bool = True) -> None:
        """Puts a shoe in, and may seat some players, for someone else to deal."""
        if seated:
            self._players.place_bets()
            self._place_wagers()
            self._key_wagers(self._players.bets)
        self._ready_shoe()

    def play_round(self, on_open: Callable[[RealRound], None] = lambda _: None, after: int = 0) -> RealRound:
        """Deals one round, corrects whatever went wrong in it, and gives it back as it lay on the felt.

        Its number is above `after`, which another computer may have reached.
        """
        rig, screen = self._rig, self._screen
        self._ready_shoe(may_forget_load=True)
        if (
            screen.view["phase"] == "betting"
            and not screen.view["held"]
            and rig.staged.strikes(Fault.STRAY_TOUCH)
        ):
            touch_and_take_back(screen, self._chance)
        self._players.place_bets()
        moved = self._move_unkeyed()
        self._place_wagers()
        felt = RealRound(self._next_number(after), rig.house, self._players.bets)
        felt.seats_only = screen.view["seats_only"]
        on_open(felt)
        self._payer.round_opens(felt)
        dealing = Dealing(self._at, felt, mistakes=bool(moved) + (screen.view["phase"] == "no_shoe"))
        slips = moved | self._slip_in_keying(dealing, felt, moved)
        if all(bet == NO_BET for bet in (self._players.bets | slips).values()):
            slips = felt.guesses = {}
        felt.muddled = slips.keys() != felt.guesses.keys()
        self._key_wagers(self._players.bets | slips)
        if screen.view["phase"] == "no_shoe":
            self._burn(rig.house.burn_new_shoe)
        if screen.alert("reshuffle_due"):
            rig.shuffle_discards()
            screen.do("reshuffle")
        screen.confirm_felt()
        self._muddled = True
        dealing.play()
        if felt.guesses and not self._lax:
            self.put_amounts_right(felt)
        self._muddled = felt.muddled
        self._at.pause(2, 4)
        screen.wait(self._at.tempo.quiet_seconds)
        # A broken message, reported late, can look like a card straight after the result.
        screen.confirm_felt()
        self._tamper(felt)
        if felt.dealer and rig.staged.strikes(Fault.DAMAGED_CARD):
            self._replace_card(felt.dealer[0])
        rig.clear_felt()
        if self._at.mover and rig.spots:
            self._at.mover.collect(felt)
            self._stacks_left = rig.spots.stacks
        if dealing.spoilt_shoe and rig.house.shuffle != "continuous":
            self._end_shoe()
        return felt

    def put_amounts_right(self, felt: RealRound) -> None:
        """Between rounds, corrects any round's amounts, and settles whatever the console then calls."""
        self._corrector.put_amounts_right(felt)
        self._payer.finish(felt)

    def void(self, felt: RealRound, reason: str) -> None:
        self.put_amounts_right(felt)
        self._corrector.void(felt, reason)
        self._payer.finish(felt)

    def hand_over(self, badge: str) -> None:
        """That dealer takes the table, and burns if the house does."""
        shoe, burns = self._rig.shoe, self._rig.house.burn_new_dealer
        if self._rig.house.shuffle != "continuous" and len(shoe.cards) <= (shoe.behind_cover or 0) + burns:
            self._end_shoe()
        self._screen.do("sign_in", badge=badge)
        if self._screen.view["phase"] != "no_shoe":
            self._burn(burns)

    def _next_number(self, after: int) -> int:
        """A round that opened by mistake, and was called before it was taken back, keeps its number."""
        number: int = max(self._screen.round["number"], after) + 1
        while self._muddled and self._screen.tries("recall", round=number):
            number += 1
        return number

    def _ready_shoe(self, *, may_forget_load: bool = False) -> None:
        rig, screen = self._rig, self._screen
        self._corrector.rule_on_cards()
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
            may_forget = may_forget_load and Fault.LOAD_FORGOTTEN in rig.staged.waiting
            change_shoe(rig, screen, not may_forget and self._chance.random() < 0.6, may_forget)
            if may_forget and screen.view["phase"] == "no_shoe":
                return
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
            arrived = self._hands.watch(drawn) or (
                self._rig.is_read_by_camera and not self._screen.view["burns_due"]
            )
            if not all_clean and self._screen.view["phase"] == "no_shoe":
                # The shoe's trouble makes the dealer look at the screen, and see that Load was forgotten.
                self._screen.confirm_felt()
                self._screen.do("load_shoe")
            if not arrived:
                self._hands.key(drawn)
        if self._screen.view["phase"] != "no_shoe":
            if all_clean and self._screen.view["held"]:
                raise Confused(f"The dealer burned {count}, and the table expected fewer.")
            for held in self._screen.view["held_cards"]:
                self._screen.correct("remove_card", "No card came out", draw=held["draw"])
        self._corrector.forget()

    def _standing(self) -> dict[int, Bet]:
        seats = self._screen.view["seats"]
        return {each["seat"]: Bet.from_json(each["wager"]) for each in seats if each["wager"]}

    def _place_wagers(self) -> None:
        if not (mover := self._at.mover):
            return
        bets = self._players.bets
        # Where cameras read the chips, an old amount is carried only if they cannot see the new one.
        hidden = mover.hide_a_change(bets) if Fault.STALE_AMOUNT in self._rig.staged.waiting else None
        mover.place_wagers(self._players.seats, bets)
        if hidden:
            mover.look_over(lambda: hidden in self._carried_wrongly(bets))
        else:
            mover.look_over(lambda: not self._wrong_on_screen(bets))

    def _wrong_on_screen(self, bets: dict[int, Bet]) -> list[int]:
        standing, seats_only = self._standing(), self._screen.view["seats_only"]
        return [
            seat
            for seat in self._players.seats
            if ((bet := bets.get(seat, NO_BET)) != NO_BET) != (seat in standing)
            or (not seats_only and bet != standing.get(seat, NO_BET))
        ]

    def _key_wagers(self, bets: dict[int, Bet]) -> None:
        for seat in self._wrong_on_screen(bets):
            self._at.pause(0.2, 0.6)
            self._screen.do_late("wager", seat=seat, **bets.get(seat, NO_BET).keyed)

    def _move_unkeyed(self) -> dict[int, Bet]:
        """A player may change seats. Gives what the screen will then have for the two."""
        players = self._players
        if not players.empty_seats or not self._rig.staged.strikes(Fault.PLAYER_MOVED):
            return {}
        seat = self._chance.choice(sorted(players.bets))
        return {seat: players.bets[seat], players.move(seat): NO_BET}

    def _slip_in_keying(self, dealing: Dealing, felt: RealRound, moved: dict[int, Bet]) -> dict[int, Bet]:
        """The other seats that the screen will have wrong, and what it will have for them."""
        chance, like, slips = self._chance, self._scale.like, dict[int, Bet]()
        bets = {seat: bet for seat, bet in self._players.bets.items() if seat not in moved}
        if len(bets) > 1 and dealing.slips(Fault.SEAT_NOT_KEYED):
            for seat in chance.sample(sorted(bets), chance.randint(1, 2) if len(bets) > 3 else 1):
                slips[seat] = NO_BET
                del bets[seat]
        empty = [seat for seat in self._players.empty_seats if seat not in moved]
        if empty and dealing.slips(Fault.SEAT_NOT_CLEARED):
            slips[chance.choice(empty)] = Bet(like(10_00))
        if felt.seats_only:
            return slips
        if (carried := self._carried_wrongly(bets)) and dealing.slips(Fault.STALE_AMOUNT):
            for seat in chance.sample(sorted(carried), min(len(carried), 2)):
                slips[seat] = felt.guesses[seat] = carried[seat]
                del bets[seat]
        staked = [seat for seat, bet in bets.items() if bet.initial]
        if staked and dealing.slips(Fault.WRONG_AMOUNT):
            for seat in chance.sample(staked, chance.randint(1, min(len(staked), 2))):
                bet = bets[seat]
                if bet.tie and chance.random() < 0.5:
                    slips[seat] = replace(bet, tie=chance.choice((0, bet.tie + like(5_00))))
                else:
                    keyed = bet.initial + chance.choice((-like(2_50), like(5_00), like(100_00)))
                    slips[seat] = replace(bet, initial=self._scale.chips.at_most(keyed))
        return slips

    def _carried_wrongly(self, bets: dict[int, Bet]) -> dict[int, Bet]:
        """What the console has carried, at each seat whose player has changed only the amounts."""
        return {
            each["seat"]: guess
            for each in self._screen.view["seats"]
            if (wager := each["wager"]) and (bet := bets.get(each["seat"]))
            if wager["initial_origin"] == wager["tie_origin"] == "carried"
            if (guess := Bet.from_json(wager)) != bet and guess.initial and bet.initial and not bet.for_dealer
        }

    def _tamper(self, felt: RealRound) -> None:
        """What a crooked or careless dealer does after a round, and leaves for the table to catch."""
        screen, strikes = self._screen, self._rig.staged.strikes
        winners = [seat for seat, hand in felt.hands.items() if hand.won > 0 and hand.bet.initial]
        if winners and strikes(Fault.LATE_RAISE):
            bet = felt.hands[winners[0]].bet
            raised = replace(bet, initial=bet.initial + self._scale.like(10_00))
            screen.correct("correct_wager", "Keyed wrongly", seat=winners[0], **raised.keyed)
        if felt.dealer and strikes(Fault.WRONG_REPLACEMENT):
            damaged = felt.dealer[0]
            screen.do("damaged_card", card=damaged)
            if self._rig.shoe.reads:
                screen.do("replace_card", card=damaged, approver=FLOOR)
                self._rig.shoe.pass_through(Card(("K" if damaged.rank == "A" else "A") + damaged.suit))
                screen.wait(0.3)

    def _replace_card(self, card: Card) -> None:
        self._screen.do("damaged_card", card=card)
        if self._screen.tries("deal"):
            raise Confused("The table opened a round while a damaged card was still to be replaced.")
        self._at.pause(6, 10)
        self._screen.do("replace_card", card=card, approver=FLOOR)
        if self._screen.alert("damaged_card"):
            self._rig.shoe.pass_through(card)
            self._screen.expect(
                "the replacement to be read", lambda: not self._screen.alert("damaged_card"), 60
            )
