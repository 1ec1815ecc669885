"""One round from the first card to the last chip, with any mistakes that have been staged for it."""

from dataclasses import dataclass
from random import Random

from hardware_sim.equipment.rig import Rig
from hardware_sim.equipment.shoe import DrawnCard
from hardware_sim.faults import Fault
from hardware_sim.felt import BURN, DEALER, RealRound
from hardware_sim.house import written
from hardware_sim.people.chip_moves import ChipMover
from hardware_sim.people.corrections import Corrector, decision_of
from hardware_sim.people.hands import Hands
from hardware_sim.people.late_changes import try_late_change, try_late_war_tie
from hardware_sim.people.paying import Payer
from hardware_sim.people.players import SimulatedPlayers
from hardware_sim.people.screen import DealerScreen

MOST_MISTAKES = 3
_OTHER_CHOICE = {"war": "surrender", "surrender": "war"}


@dataclass(slots=True)
class Tempo:
    pace: float = 1
    """2 is twice as fast as a real dealer."""
    quiet_seconds: float = 3
    """The table's own setting: a card sooner than this after a result is taken for a mistake."""


@dataclass(frozen=True, slots=True)
class Station:
    """What the dealer works with."""

    rig: Rig
    screen: DealerScreen
    corrector: Corrector
    payer: Payer
    hands: Hands
    players: SimulatedPlayers
    chance: Random
    tempo: Tempo
    mover: ChipMover | None = None
    """At a table where real chips are moved."""

    def pause(self, least: float, most: float) -> None:
        self.screen.wait(self.chance.uniform(least, most) / self.tempo.pace)


class _Void(Exception):
    """The round cannot go on."""


class Dealing:
    def __init__(self, station: Station, felt: RealRound, mistakes: int) -> None:
        """`mistakes` have been made before the wagers are keyed."""
        self._at, self._felt, self._payer = station, felt, station.payer
        self._faults_before = station.rig.staged.happened.total() - mistakes
        self._rig, self._screen, self._corrector = station.rig, station.screen, station.corrector
        self._early: DrawnCard | None = None
        self.spoilt_shoe = self._is_at_war = False

    def slips(self, fault: Fault) -> bool:
        """After three things have gone wrong, the dealer takes more care for the rest of the round."""
        staged = self._rig.staged
        if fault not in staged.waiting:
            return False
        return staged.happened.total() - self._faults_before < MOST_MISTAKES and staged.strikes(fault)

    def play(self) -> None:
        felt = self._felt
        try:
            self._open()
            self._deal()
            if felt.playing:
                self._take_decisions()
            self._is_at_war = True
            while felt.playing:
                self._place_war_wagers({})
                self._deal()
            if self.slips(Fault.MALFUNCTION):
                raise _Void("Malfunction")
        except _Void as void:
            felt.muddled = True
            self._corrector.put_right(felt, deal_is_out=True, guesses=True)
            self._payer.finish(felt)
            self._corrector.void(felt, str(void))
            self._payer.finish(felt)

    def _open(self) -> None:
        self._draw_early()
        # Mostly the second card opens the round, and the dealer touches nothing.
        by_habit = (
            not (self._early or self._at.mover or self._rig.is_read_by_camera)
            and self._at.chance.random() < 0.25
        )
        if self._early or (by_habit and self._screen.view["phase"] != "no_shoe"):
            self._screen.confirm_felt()
            self._lay_early(self._felt.order_of_deal()[0])
            self._corrector.open_round(self._felt)

    def _deal(self) -> None:
        felt = self._felt
        if felt.dealer and self._screen.alert("reshuffle_due"):
            self._reshuffle()
        places = self._miscount_burns(felt.order_of_deal())
        for place in places:
            if not self._slip_before(place):
                self._deal_to(place)
                if self._at.mover and not felt.dealer and place != BURN:
                    self._at.mover.tempt(felt, place)
        if self._rig.is_read_by_camera:
            self._at.hands.wait_for_the_camera(felt)
        felt.compare_cards()
        self._try_late_change()
        self._settle()
        self._at.pause(1, 2)

    def _settle(self) -> None:
        felt, mover = self._felt, self._at.mover
        # A sensor can change the screen after the dealer has looked it over.
        felt.muddled |= bool(mover) and self._corrector.has_other_wagers(felt)
        if felt.muddled or felt.guesses:
            self._at.pause(1, 10)
            if self._at.chance.random() < 0.8:
                # Nobody moves a table's chips within the quiet time.
                self._screen.wait(self._at.tempo.quiet_seconds)
                self._payer.settle_unchecked(felt)
        self._corrector.put_right(felt, deal_is_out=True)
        self._payer.finish(felt)
        if mover:
            mover.take_and_pay(felt)

    def _catch_up(self) -> None:
        """Puts the screen right in the middle of a deal."""
        self._corrector.put_right(self._felt)
        self._payer.keep_up(self._felt)
        if self._is_at_war and not self._corrector.burns_are_wrong:
            self._payer.settle_differences(self._felt)

    def _try_late_change(self) -> None:
        felt = self._felt
        if felt.muddled or not felt.drawn:
            return
        deals_begun = max(len(felt.dealer), *(len(hand.cards) for hand in felt.hands.values()))
        if not self._is_at_war and self.slips(Fault.LATE_CHANGE):
            try_late_change(self._screen, felt, self._at.chance)
        elif deals_begun == 2 and felt.house.takes_war_ties:
            # Mostly the dealer waits for a war that has tied again, where the wager would win.
            tempted = any(hand.margins[1:2] == [0] for hand in felt.hands.values())
            if (tempted or self._at.chance.random() < 0.1) and self.slips(Fault.LATE_WAR_TIE):
                try_late_war_tie(self._screen, felt, self._at.chance)

    def _miscount_burns(self, places: list[int]) -> list[int]:
        if not self._felt.dealer or BURN not in places or self._early:
            return places
        at = self._at.chance.choice([index for index, place in enumerate(places) if place == BURN])
        if self.slips(Fault.TOO_FEW_BURNS):
            del places[at]
        elif self.slips(Fault.TOO_MANY_BURNS):
            places.insert(at, BURN)
        else:
            return places
        self._felt.muddled = self._corrector.burns_are_wrong = True
        return places

    def _slip_before(self, place: int) -> bool:
        """Whatever goes wrong just as `place` is due its card. True if it then gets none."""
        felt, first_deal = self._felt, not self._felt.dealer
        if self._early or place == BURN:
            return False
        self._try_late_change()
        if felt.drawn and self.slips(Fault.MALFUNCTION):
            raise _Void("Malfunction")
        if felt.drawn and self.slips(Fault.CARDS_FACE_UP):
            self.spoilt_shoe = True
            raise _Void("Several cards face up in the shoe")
        if self.slips(Fault.EXPOSED_CARD):
            self._discard()
        last_dealt = max((seat for seat, hand in felt.hands.items() if hand.cards), default=0)
        passing = [seat for seat in self._at.players.empty_seats if last_dealt < seat < (place or 10)]
        if first_deal and passing and self.slips(Fault.CARD_TO_EMPTY_SEAT):
            self._discard(passing[0])
        if first_deal and place != DEALER and len(felt.hands) > 1 and self.slips(Fault.SKIPPED_SEAT):
            del felt.hands[place]
            felt.guesses.pop(place, None)
            felt.skipped.add(place)
            felt.muddled = True
            return True
        return False

    def _deal_to(self, place: int) -> None:
        if self._early:
            self._felt.lay(place, self._early)
            self._early = None
            return
        drawn = self._draw()
        self._felt.lay(place, drawn)
        self._show(drawn)
        self._notice_overrun()

    def _discard(self, seat: int | None = None) -> None:
        drawn = self._draw()
        drawn.face_up, drawn.lies = True, None if seat is None else (seat, 0)
        self._felt.muddled = True
        self._show(drawn)
        self._felt.discards.append(drawn)

    def _draw(self) -> DrawnCard:
        shoe = self._rig.shoe
        # Puzzling over a screen that looks wrong can take long enough for the next round to open on it.
        dawdles = self._felt.muddled and self._at.chance.random() < 0.3
        self._at.pause(*((3, 5) if dawdles else (0.5, 1.1)))
        if shoe.cover_card_next:
            self._catch_up()
            self._at.hands.draw_cover_card()
        if not shoe.cards:
            self._reshuffle()
        if shoe.reads and self._screen.view["keyed_cards"] and self._felt.drawn:
            self._catch_up()
        return self._pull()

    def _pull(self) -> DrawnCard:
        self._payer.card_comes(self._felt)
        self._felt.drawn.append(drawn := self._rig.draw())
        return drawn

    def _show(self, drawn: DrawnCard) -> None:
        """Sees that the table hears of the card: from the shoe, or by key while there is no shoe."""
        if self._rig.is_read_by_camera:
            return
        keying = self._screen.view["keyed_cards"] and not self._corrector.burns_are_wrong
        self._felt.muddled |= self._rig.shoe.reads and not drawn.clean
        if not self._at.hands.watch(drawn) and keying:
            self._at.hands.key(drawn, screen_is_wrong=self._felt.muddled)

    def _notice_overrun(self) -> None:
        """The screen has finished the round early, or has no shoe. Some see that sooner than others."""
        shown, felt = self._screen.round, self._felt
        cards_over = shown["number"] == felt.number and shown["settled"] and self._screen.view["held"]
        at_once = len(shown.get("hands", ())) < 2 or self._screen.view["keyed_cards"]
        odd = cards_over or self._screen.alert("load_due")
        if shown["number"] > felt.number or (odd and (at_once or self._at.chance.random() < 0.3)):
            self._catch_up()

    def _reshuffle(self) -> None:
        if not self._rig.rack:
            self.spoilt_shoe = True
            raise _Void("No cards are left to finish the round")
        self._catch_up()
        self._rig.shuffle_discards()
        self._screen.do("reshuffle")
        self.spoilt_shoe = self._rig.house.has_cover_card

    def _draw_early(self) -> None:
        shoe = self._rig.shoe
        if self._screen.view["keyed_cards"] or shoe.cover_card_next or not shoe.cards:
            return
        if self._screen.view["phase"] != "no_shoe" and self.slips(Fault.EARLY_CARD):
            self._early = self._pull()
            self._show(self._early)
            self._at.pause(1, 12)

    def _lay_early(self, place: int) -> None:
        """The held card is dealt the moment that the key is pressed."""
        if self._early:
            self._early.face_up = place != BURN

    def _take_decisions(self) -> None:
        felt, house = self._felt, self._felt.house
        if not house.surrender and not house.takes_war_ties:
            return
        self._draw_early()
        said = {seat: self._at.players.decide() for seat in felt.playing}
        for seat, (choice, tie) in said.items():
            felt.hands[seat].choice, felt.hands[seat].war_tie = choice, tie
        if felt.playing:
            self._lay_early(felt.order_of_deal()[0])
        if house.surrender and not self._early and self.slips(Fault.WRONG_DECISION):
            seat = self._at.chance.choice(list(said))
            said[seat] = _OTHER_CHOICE[said[seat][0]], 0
            felt.muddled = True
            if not felt.hands[seat].playing:
                self._payer.pay_the_felt(felt, seat)
        self._place_war_wagers({seat: (hand.choice, hand.war_tie) for seat, hand in felt.hands.items()})
        self._key_decisions(said)
        if not felt.playing:
            self._settle()
        elif self._at.mover and not felt.muddled:
            self._at.mover.take_and_pay(felt)

    def _place_war_wagers(self, chosen: dict[int, tuple[str | None, int]]) -> None:
        felt, mover = self._felt, self._at.mover
        if mover and mover.go_to_war(felt):
            at_war = chosen.keys() & felt.playing
            mover.look_over(lambda: all(self._shown_decision(seat) == chosen[seat] for seat in at_war))

    def _shown_decision(self, seat: int) -> tuple[str, int] | None:
        hands = self._screen.round.get("hands", ()) if self._at.mover else ()
        return next((decision_of(hand) for hand in hands if hand["seat"] == seat), None)

    def _key_decisions(self, said: dict[int, tuple[str, int]]) -> None:
        screen = self._screen
        # With a second seat still to decide, the first one's word does not yet end the round.
        if self._felt.house.surrender and len(said) > 1 and self.slips(Fault.CHANGE_OF_MIND):
            seat = next(iter(said))
            choice, tie = said.pop(seat)
            screen.do("decide", seat=seat, choice=_OTHER_CHOICE[choice])
            self._at.pause(0.5, 2)
            self._decide(seat, choice, tie)
        said = {seat: word for seat, word in said.items() if word != self._shown_decision(seat)}
        for seat, (choice, tie) in said.items():
            if choice == "surrender" or tie or self._shown_decision(seat):
                self._at.pause(0.5, 2)
                self._decide(seat, choice, tie)
        if ("war", 0) in said.values():
            self._at.pause(0.5, 2)
            # The cameras may have seen the last War Wager meanwhile.
            (screen.attempt if self._at.mover else screen.do)("all_to_war")

    def _decide(self, seat: int, choice: str, tie: int) -> None:
        # With a card already drawn for the war, a Tie Wager on it may be a late change.
        self._screen.do_late("decide", seat=seat, choice=choice, tie=written(tie))
        self._payer.keep_up(self._felt)
