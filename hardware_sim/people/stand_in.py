"""Keeps the felt in step with a console that a person is also pressing keys on."""

from hardware_sim.equipment.rig import Rig
from hardware_sim.equipment.shoe import DrawnCard
from hardware_sim.felt import BURN, DEALER, NO_BET, Bet
from hardware_sim.house import Json
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.screen import Confused, DealerScreen
from hardware_sim.people.shoe_change import next_batch

_MOST_STEPS = 200


class StandIn:
    """Unlike the dealer, takes the screen's word for everything."""

    def __init__(self, rig: Rig, screen: DealerScreen, tempo: Tempo) -> None:
        self._rig, self._screen, self._tempo = rig, screen, tempo
        self._filled_when_emptied: int | None = rig.shoes_filled
        self._was_short = False
        self._next_batch: str | None = None
        self._standing: dict[int, Json | None] = {}

    def follow(self) -> None:
        """Does with the cards whatever the person has just told the console was done."""
        rig, screen = self._rig, self._screen
        view = screen.view
        if view["phase"] != "no_shoe":
            if self._filled_when_emptied == rig.shoes_filled:
                rig.change_shoe()
            elif self._was_short and not screen.alert("reshuffle_due") and rig.rack:
                rig.shuffle_discards()
            self._filled_when_emptied = None
        elif self._filled_when_emptied is None:
            self._filled_when_emptied = rig.shoes_filled
        # Only a change tells that the floor has cleared a batch, since a busy screen may lag a whole shuffle.
        before, self._next_batch = self._next_batch, next_batch(screen)
        was_cleared = (before, self._next_batch) == ("held", "unshuffled")
        if was_cleared and (rig.shuffler_driver, rig.shuffler.state) == ("serial", "READY"):
            rig.reload_shuffler()
        self._was_short = screen.alert("reshuffle_due") is not None

    def follow_wagers(self, *, by_a_person: bool) -> None:
        """Puts down the chips for whatever wager the person has just keyed, or takes them away."""
        if not (spots := self._rig.spots):
            return
        before, self._standing = self._standing, {s["seat"]: s["wager"] for s in self._screen.view["seats"]}
        for seat, wager in self._standing.items() if by_a_person else ():
            was_keyed = not wager or "keyed" in (wager["initial_origin"], wager["tie_origin"])
            if wager != before.get(seat) and was_keyed:
                bet = Bet.from_json(wager) if wager else NO_BET
                spots.put(seat, "initial", bet.initial)
                spots.put(seat, "tie", bet.tie)
            if self.between_rounds():
                spots.put(seat, "war", 0)
                spots.put(seat, "paid", 0)
                spots.covered = set()

    def lay(self, drawn: DrawnCard) -> None:
        """Puts a card where the screen, which has yet to hear of it, would have it go."""
        view, due = self._screen.view, self._screen.round.get("due")
        if view["phase"] == "betting":
            seats = [each["seat"] for each in view["seats"] if each["wager"]]
            order = [BURN] * self._rig.house.burn_each_round + seats + [DEALER]
            place = order[min(view["held"], len(order) - 1)]
            drawn.lies = None if place == BURN else (place, 0)
        elif due and due["kind"] != "burn":
            drawn.lies = due["seat"] or DEALER, due["deal"]
        drawn.face_up = drawn.lies is not None

    def between_rounds(self) -> bool:
        return self._screen.view["phase"] == "betting" and not self._screen.view["held"]

    def finish_round(self) -> None:
        """Plays out whatever a person left half done."""
        screen = self._screen
        self.follow()
        if self._filled_when_emptied not in (None, self._rig.shoes_filled):
            screen.do("load_shoe")
        for _ in range(_MOST_STEPS):
            if screen.round["settled"] and any(
                each["remedy"] == "rule_on_cards" for each in screen.view["alerts"]
            ):
                screen.with_floor("rule_on_cards", "Checked, and in order", ruling="play_on")
            screen.confirm_felt()
            if self.between_rounds() or screen.view["phase"] == "no_shoe":
                return
            self._step()
            screen.wait(max(0.8 / self._tempo.pace, 0.1))
            if screen.round["settled"]:
                screen.wait(self._tempo.quiet_seconds)
        raise Confused("The round on the screen never ends.")

    def _step(self) -> None:
        rig, screen = self._rig, self._screen
        if any(each["face"] == "unread" for each in screen.draws.values()):
            doubtful = (drawn for drawn in reversed(rig.shoe.drawn) if not drawn.clean)
            screen.do("card", card=next(doubtful, rig.shoe.drawn[-1]).card)
        elif screen.view["phase"] == "decision":
            screen.do("all_to_war")
        elif screen.view["phase"] == "betting":
            screen.do("deal")
        elif screen.alert("reshuffle_due") or not rig.shoe.cards:
            rig.shuffle_discards()
            screen.do("reshuffle")
        elif rig.shoe.cover_card_next:
            rig.shoe.draw_cover_card()
            screen.attempt("cover_card")
        else:
            drawn = rig.draw()
            self.lay(drawn)
            if screen.view["keyed_cards"]:
                screen.do("card", card=drawn.card) if drawn.face_up else screen.do("burn")
