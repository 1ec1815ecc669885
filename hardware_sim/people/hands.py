"""Drawing one card: the dealer's hand on the shoe, and an eye on the screen to see that it arrived."""

from hardware_sim.equipment.rig import Rig
from hardware_sim.equipment.shoe import DrawnCard
from hardware_sim.felt import RealRound
from hardware_sim.house import Json
from hardware_sim.people.corrections import Corrector
from hardware_sim.people.screen import DealerScreen

_CAMERA_PATIENCE = 5


class Hands:
    def __init__(self, rig: Rig, screen: DealerScreen, corrector: Corrector) -> None:
        self._rig, self._screen, self._corrector = rig, screen, corrector

    def watch(self, drawn: DrawnCard) -> bool:
        """Waits for the shoe's word on a card just drawn. False if the table never heard of it."""
        screen = self._screen
        before = screen.view["cards_drawn"], screen.view["held"]

        def arrived() -> bool:
            return (screen.view["cards_drawn"], screen.view["held"]) != before

        if drawn.clean and not screen.view["keyed_cards"]:
            screen.expect("a card that the shoe read", arrived, 60)
        elif self._rig.shoe.reads:
            screen.wait(0.3)
            screen.await_the_journal()
        self._corrector.recognise(drawn)
        return arrived()

    def wait_for_the_camera(self, felt: RealRound) -> None:
        """At the end of a deal, keys from the felt any card that the screen still lacks."""
        screen, laid = self._screen, [drawn for drawn in felt.drawn if drawn.face_up]

        def shown() -> list[Json]:
            draws = screen.round["draws"] if screen.round["number"] == felt.number else []
            return [each for each in draws if each["face"] != "down"]

        def unread() -> list[int]:
            return [n for n, each in enumerate(shown()) if each["face"] == "unread"]

        for _ in range(len(laid) + 1):
            screen.until(lambda: len(shown()) >= len(laid), _CAMERA_PATIENCE)
            if unread():
                screen.attempt("card", card=laid[unread()[0]].card)
            elif len(shown()) >= len(laid):
                break
            elif screen.round["number"] < felt.number:
                screen.do("deal")
            else:
                screen.do("card", card=laid[len(shown())].card)
        for drawn, each in zip(laid, shown(), strict=False):
            drawn.draw = each["draw"]

    def key(self, drawn: DrawnCard, *, screen_is_wrong: bool = False) -> None:
        """A screen that is wrong may refuse. The card is then put in with the other corrections."""
        press = self._screen.attempt if screen_is_wrong else self._screen.do
        answer = press("card", card=drawn.card) if drawn.face_up else press("burn")
        drawn.clean = answer[-1]["type"] == "done"
        self._corrector.recognise(drawn)

    def draw_cover_card(self) -> None:
        screen = self._screen
        mistaken = self._rig.shoe.draw_cover_card()
        screen.wait(0.3)
        screen.await_the_journal()
        if mistaken and (ghost := self._corrector.take_ghost()):
            screen.correct("remove_card", "It was the cover card", draw=ghost, cover_card=True)
        elif not screen.view["last_round"] and screen.view["phase"] != "no_shoe":
            screen.do("cover_card")
