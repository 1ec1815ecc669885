"""The simulator as a person works it: on a thread of its own, asked to do things, and glanced at."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Thread
from typing import Protocol

from dealer_assist.game.cards import Card
from hardware_sim.equipment.live import LiveRig
from hardware_sim.equipment.shoe import DrawnCard
from hardware_sim.equipment.shuffler import State
from hardware_sim.faults import Fault
from hardware_sim.house import Json
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.screen import Confused, DealerScreen
from hardware_sim.people.stand_in import StandIn
from hardware_sim.spots import Layout
from hardware_sim.video.scene import Scene, scene_of

_CARDS_IN_SIGHT = 10
_BEAT_SECONDS = 0.05
_KEYING_SECONDS = 4
_KNOCK_DEGREES = 1.5
_STARTING_SECONDS = 60


class TableLink(Protocol):
    """A running table's JSON interface."""

    @property
    def view(self) -> Json: ...
    def send(self, command: Json) -> list[Json]: ...


@dataclass(frozen=True, slots=True)
class Glance:
    """What someone standing at the table can see."""

    cards: tuple[tuple[Card, bool], ...]
    """The last few on the felt, each with whether it lies face up."""
    shoe: float
    """How full it is, from 0 to 1."""
    cover_card: float | None
    batch: str | None
    shuffler: State | None
    shuffled: float
    staged: frozenset[Fault]
    playing: bool
    news: str
    keyed: tuple[int, int] = (0, 0)
    """How many commands the simulated dealer has given the console, and in how many rounds."""


class Simulator:
    """The equipment alone, with a person's hand on the shoe. Any thread may call the public methods."""

    def __init__(self, live: LiveRig) -> None:
        self.rig = live.rig
        self._live, self._closing, self._playing = live, False, False
        self._news = ""
        self.on_scene: Callable[[Scene], None] | None = None
        """Set this to film the table. It is called on the simulator's thread whenever the felt changes."""
        self._scene: Scene | None = None
        self._knocked = [0.0, 0.0]
        self._thread = Thread(target=self._run, name="simulator", daemon=True)
        self.glance = self._look()

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self._thread.join()

    def draw(self) -> None:
        self._live.post(self._draw)

    def change_shoe(self) -> None:
        self._live.post(self._change_shoe)

    def reload_shuffler(self) -> None:
        self._live.post(self.rig.reload_shuffler)

    def lay_out(self, layout: Layout, *, clear: bool = False) -> None:
        """Puts those stacks on those spots, and with `clear` takes all others away."""
        self._live.post(lambda: self._lay_out(layout, clear))

    def knock(self, side: int) -> None:
        """Turns that low camera a little further."""
        self._knocked[side] = (self._knocked[side] + _KNOCK_DEGREES) % (4 * _KNOCK_DEGREES)

    def stage(self, fault: Fault, on: bool = True) -> None:
        staged = self.rig.staged
        self._live.post(lambda: staged.add(fault) if on else staged.waiting.pop(fault, None))

    def can_stage(self, fault: Fault) -> bool:
        return not fault.needs_a_dealer and self.rig.can_stage(fault)

    def then(self, job: Callable[[Glance], None]) -> None:
        """Calls `job`, on the simulator's thread, once all that was asked before it has been done."""
        self._live.post(lambda: job(self._look()))

    def _run(self) -> None:
        while not self._closing:
            self._beat(_BEAT_SECONDS)

    def _beat(self, seconds: float) -> None:
        self._live.wait(seconds)
        self.glance = self._look()
        if self.on_scene and (scene := self._felt_now()) != self._scene:
            self._scene = scene
            self.on_scene(scene)

    def _felt_now(self) -> Scene:
        """Nobody deals the cards that are drawn here, and nobody sits at the table."""
        return replace(scene_of(self.rig), cards=(), busy=False, knocked=(self._knocked[0], self._knocked[1]))

    def _lay_out(self, layout: Layout, clear: bool) -> None:
        if spots := self.rig.spots:
            if clear:
                spots.clear()
            for (seat, spot), stacks in layout.items():
                spots.lay(seat, spot, stacks)

    def _draw(self) -> None:
        shoe = self.rig.shoe
        self._news = ""
        if shoe.cover_card_next:
            shoe.draw_cover_card()
            self._news = "That was the cover card."
        elif shoe.cards:
            self._lay(self.rig.draw())
        elif not self.rig.shoes_filled:
            self._news = "There are no cards in the shoe yet."
        else:
            self.rig.clear_felt()
            self.rig.shuffle_discards()
            self._news = "The shoe ran out, and the discards were shuffled into it."

    def _lay(self, drawn: DrawnCard) -> None:
        drawn.face_up = True

    def _change_shoe(self) -> None:
        if self.rig.shuffler_driver and not self.rig.shuffler.shuffled:
            self._news = "The shuffler has not finished."
        else:
            self.rig.change_shoe()
            self._news = "The next cards are in the shoe."

    def _batch(self) -> str | None:
        return "red" if self.rig.shoes_filled % 2 or not self.rig.shuffler_driver else "blue"

    def _look(self) -> Glance:
        rig, whole = self.rig, self.rig.house.decks_per_shoe * 52
        while rig.staged.latest:
            self._news = rig.staged.latest.popleft().story
        in_sight = list(rig.shoe.drawn)[::-1][: min(len(rig.on_felt), _CARDS_IN_SIGHT)][::-1]
        return Glance(
            cards=tuple((each.card, each.face_up) for each in in_sight),
            shoe=len(rig.shoe.cards) / whole,
            cover_card=rig.shoe.behind_cover and rig.shoe.behind_cover / whole,
            batch=self._batch(),
            shuffler=rig.shuffler.state if rig.shuffler_driver else None,
            shuffled=rig.shuffler.counted / whole,
            staged=frozenset(rig.staged.waiting),
            playing=self._playing,
            news=self._news,
        )


class _Interrupted(Exception):
    """A person has taken the shoe out of the dealer's hands."""


class DealtSimulator(Simulator):
    """With a console to work as well, so its own dealer can play."""

    def __init__(
        self, live: LiveRig, table: TableLink, seed: int, tempo: Tempo, *, has_chip_cameras: bool = False
    ) -> None:
        self.tempo, self._table, self._seed = tempo, table, seed
        self._has_chip_cameras = has_chip_cameras
        self._ready = self._dealing = False
        self._keyed = self._rounds = 0
        super().__init__(live)
        self._playing = has_chip_cameras or live.rig.is_read_by_camera
        self._news = "One moment, while the first cards are shuffled."
        self.glance = self._look()
        self._stand_in = StandIn(self.rig, DealerScreen(self), tempo)
        self._dealer = Dealer(self.rig, self, seed, tempo)

    def play(self, on: bool) -> None:
        self._live.post(lambda: self._play(on))

    def can_stage(self, fault: Fault) -> bool:
        return self.rig.can_stage(fault)

    @property
    def view(self) -> Json:
        return self._table.view

    def send(self, command: Json) -> list[Json]:
        if self.on_scene and command.get("preview"):
            # Keying a correction takes a person a while, in which a camera has its say.
            self.wait(_KEYING_SECONDS)
        self._keyed += self._dealing and not command.get("preview") and command["do"] != "recall"
        return self._table.send(command)

    def wait(self, seconds: float) -> None:
        """The dealer's every pause comes through here, so this is where a person can cut in."""
        while seconds > 0:
            self._stand_in.follow()
            self._stand_in.follow_wagers(by_a_person=self._ready and not self._dealing)
            self._beat(min(seconds, _BEAT_SECONDS))
            seconds -= _BEAT_SECONDS
            # Nobody else can finish a round whose cards the screen learns only from the felt.
            if self._closing or (self._dealing and not self._playing and not self.rig.is_read_by_camera):
                raise _Interrupted

    def _play(self, on: bool) -> None:
        self._playing, self._news = on, "" if self._ready else self._news

    def _run(self) -> None:
        if self._attempt(self._set_up):
            self._news = ""
        self._ready = True
        failures = 0
        while not self._closing:
            self._dealing = self._playing
            if not self._dealing:
                self._attempt(lambda: self.wait(_BEAT_SECONDS))
            # A person's keys can confuse the dealer, who looks again before giving up.
            failures = 0 if not self._dealing or self._attempt(self._play_round) else failures + 1
            if failures > 2:
                self._playing = False

    def _set_up(self) -> None:
        screen, rig = DealerScreen(self), self.rig
        # A table that has yet to hear from its shuffler would take the dealer's word for the first batch.
        screen.until(
            lambda: rig.shuffler_driver != "serial" or rig.shuffler.state != "LOADED", _STARTING_SECONDS
        )
        if rig.is_read_by_camera:
            screen.until(lambda: screen.view["devices"].get("camera") == "online", _STARTING_SECONDS)
        # Where cameras read the chips, the players wait for them, and then play begins by itself.
        Dealer(self.rig, self, self._seed, Tempo(pace=100)).set_up(seated=not self._has_chip_cameras)
        if self._has_chip_cameras:
            self._news = "One moment, while the chip cameras are set up."
            screen.until(lambda: screen.view["devices"].get("chip_cameras") == "online", _STARTING_SECONDS)

    def _attempt(self, work: Callable[[], None]) -> bool:
        try:
            work()
        except _Interrupted:
            pass
        except Confused as confusion:
            self._news = str(confusion)
            return False
        return True

    def _play_round(self) -> None:
        self._stand_in.finish_round()
        self.rig.clear_felt()
        self._dealer.take_table()
        old_news = self._news
        self._dealer.play_round()
        self._rounds += 1
        if self._news == old_news:
            self._news = ""

    def _draw(self) -> None:
        if not self._ready:
            return
        if self.rig.is_read_by_camera:
            self._news = "Press Let it play, since only the simulated dealer lays cards under the camera."
            return
        self._playing = False
        self._stand_in.follow()
        if self.view["phase"] == "no_shoe":
            self._news = "Load the next shoe on the console first."
            return
        if self._stand_in.between_rounds():
            self.rig.clear_felt()
        super()._draw()

    def _lay(self, drawn: DrawnCard) -> None:
        self._stand_in.lay(drawn)

    def _felt_now(self) -> Scene:
        return scene_of(self.rig)

    def _look(self) -> Glance:
        return replace(super()._look(), keyed=(self._keyed, self._rounds))

    def _batch(self) -> str | None:
        batch: str | None = self.view["batch"]
        return batch
