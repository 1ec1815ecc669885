"""How the table gets from one scene to the next: cards slide, and hands bring and take chips.

Every camera films the same moment. It depends only on the seed, the scenes and their times.
"""

from collections import defaultdict
from dataclasses import dataclass
from math import atan2, degrees
from random import Random
from typing import NamedTuple

from hardware_sim.felt import DEALER
from hardware_sim.stacks import CHIP_THICKNESS, ChipStack, SpotName
from hardware_sim.video.layout import DISCARDS, HEIGHT, SHOE, TRAY, WIDTH, Pose, foot_of, place_of, spot_of
from hardware_sim.video.scene import Lying, Scene

DEAL_SECONDS, SWEEP_SECONDS = 0.35, 0.5
TOUCH_SECONDS = 0.4
"""From a change of scene until a hand has the chips at their spot. It takes as long again to leave."""

_WITHDRAW_SECONDS, _REACH_SECONDS, _REACH_EVERY_SECONDS = 0.3, 1.6, 5
_SHOULDER = WIDTH / 2 + 160, HEIGHT + 420
_PLAYERS_REACH, _CARRIED_AT = 330, 45

_Spot = tuple[int, SpotName]


class Hand(NamedTuple):
    at: Pose
    """The fingertips, which point up when it is not turned."""
    height: float
    """Of the fingertips, in millimetres."""
    seat: int
    """Whose it is."""


class StackAt(NamedTuple):
    stack: ChipStack
    at: Pose
    height: float = 0


class Moment(NamedTuple):
    cards: list[tuple[Lying, Pose]]
    stacks: list[StackAt]
    hands: list[Hand]


@dataclass(slots=True)
class _Slide:
    lying: Lying
    start: Pose
    end: Pose
    began: float
    seconds: float

    def at(self, now: float) -> Pose:
        return self.start.towards(self.end, _eased((now - self.began) / self.seconds))


@dataclass(frozen=True, slots=True)
class _Touch:
    before: list[ChipStack]
    by_dealer: bool
    began: float


class Motion:
    def __init__(self, seats: int, seed: int) -> None:
        self.scene = Scene()
        self._seats, self._seed, self._chance = seats, seed, Random(f"film {seed}")
        self._cards: list[_Slide] = []
        self._leaving: list[_Slide] = []
        self._spots: dict[_Spot, list[ChipStack]] = {}
        self._touches: dict[_Spot, _Touch] = {}

    def show(self, scene: Scene, now: float) -> None:
        self._move_cards(scene, now)
        spots: dict[_Spot, list[ChipStack]] = defaultdict(list)
        for stack in scene.stacks:
            spots[stack.seat, stack.spot].append(stack)
        for spot in sorted(spots.keys() | self._spots.keys()):
            if (before := self._spots.get(spot, [])) != spots[spot] and spot[1] != "own":
                self._touches[spot] = _Touch(before, spot in scene.by_dealer, now)
        self.scene, self._spots = scene, spots

    def at(self, now: float) -> Moment:
        self._leaving = [card for card in self._leaving if now < card.began + card.seconds]
        self._touches = {spot: t for spot, t in self._touches.items() if now < t.began + 2 * TOUCH_SECONDS}
        moment = Moment([(card.lying, card.at(now)) for card in self._leaving + self._cards], [], [])
        for spot, stacks in self._spots.items():
            if spot in self._touches:
                self._touch(moment, spot, now)
            else:
                moment.stacks.extend(StackAt(stack, foot_of(self._seats, stack)) for stack in stacks)
        for seat, name in self.scene.covered:
            at = spot_of(self._seats, seat, name).along(0, 90)
            moment.hands.append(Hand(at._replace(turn=at.turn + 180), 0, seat))
        moment.hands.extend(filter(None, (self._dealing_hand(now), self._passing_hand(now))))
        # Nobody has a third hand.
        hands: dict[int, list[Hand]] = defaultdict(list)
        for hand in moment.hands:
            hands[hand.seat].append(hand)
        return moment._replace(hands=[hand for own in hands.values() for hand in own[:2]])

    def _move_cards(self, scene: Scene, now: float) -> None:
        # A card that lay face down may since have been dealt. Any other change means a new round.
        pairs = zip(self._cards, scene.cards, strict=False)
        same_round = all(card.lying == lying or card.lying.lies is None for card, lying in pairs)
        kept = len(self._cards) if same_round and len(scene.cards) >= len(self._cards) else 0
        rack = Pose(*DISCARDS, 0)
        self._leaving += [
            _Slide(card.lying, card.at(now), rack, now, SWEEP_SECONDS) for card in self._cards[kept:]
        ]
        del self._cards[kept:]
        for index, lying in enumerate(scene.cards):
            if index >= kept:
                self._cards.append(_Slide(lying, Pose(*SHOE, 90), self._landing(lying), now, DEAL_SECONDS))
            elif (card := self._cards[index]).lying != lying:
                self._cards[index] = _Slide(lying, card.at(now), self._landing(lying), now, DEAL_SECONDS)

    def _landing(self, lying: Lying) -> Pose:
        place = place_of(self._seats, *lying.lies) if lying.lies else Pose(SHOE[0] - 220, SHOE[1] - 20, 0)
        stray = self._chance.uniform
        return Pose(place.x + stray(-9, 9), place.y + stray(-7, 7), place.turn + stray(-9, 9))

    def _touch(self, moment: Moment, spot: _Spot, now: float) -> None:
        """A hand comes with the new stacks and goes with the old. One that only changes height stays."""
        touch, after, middle = self._touches[spot], self._spots[spot], spot_of(self._seats, *spot)
        part = max(now - touch.began, 0) / TOUCH_SECONDS - 1
        away = part**2
        home = Pose(*TRAY, middle.turn) if touch.by_dealer else middle.along(0, -_PLAYERS_REACH)
        at, lift = middle.towards(home, away), _CARRIED_AT * abs(part)
        staying = {stack.seed for stack in touch.before} & {stack.seed for stack in after}
        standing, carried = (touch.before, after) if part < 0 else (after, touch.before)
        moment.stacks.extend(StackAt(stack, foot_of(self._seats, stack)) for stack in standing)
        for stack in (each for each in carried if each.seed not in staying):
            x, y, turn = foot_of(self._seats, stack)
            moment.stacks.append(StackAt(stack, Pose(x + at.x - middle.x, y + at.y - middle.y, turn), lift))
        grip = lift + CHIP_THICKNESS * max(len(stack.chips) for stack in touch.before + after) / 2
        if touch.by_dealer:
            moment.hands.append(_dealers(at, grip))
        else:
            moment.hands.append(Hand(at.along(0, 34)._replace(turn=at.turn + 180), grip, spot[0]))

    def _dealing_hand(self, now: float) -> Hand | None:
        card = max(self._leaving + self._cards, key=lambda each: each.began, default=None)
        if card is None or (late := now - card.began - card.seconds) > _WITHDRAW_SECONDS:
            return None
        part = _eased(late / _WITHDRAW_SECONDS)
        return _dealers(card.at(now).towards(Pose(SHOE[0], HEIGHT + 80, 0), part), _CARRIED_AT * part)

    def _passing_hand(self, now: float) -> Hand | None:
        turn, since = divmod(now, _REACH_EVERY_SECONDS)
        chance = Random(f"reach {self._seed} {turn:.0f}")
        part = 2 * (since - chance.uniform(1, _REACH_EVERY_SECONDS - _REACH_SECONDS)) / _REACH_SECONDS - 1
        if not self.scene.busy or abs(part) > 1:
            return None
        card = place_of(self._seats, seat := chance.randint(1, self._seats), 0)
        end = card.along(chance.uniform(-40, 40), 30)._replace(turn=card.turn + 180)
        return Hand(end.along(0, 640 * part**2), 8 + 70 * abs(part), seat)


def _dealers(at: Pose, height: float) -> Hand:
    return Hand(at._replace(turn=degrees(atan2(at.x - _SHOULDER[0], _SHOULDER[1] - at.y))), height, DEALER)


def _eased(part: float) -> float:
    return 1 - (1 - min(max(part, 0), 1)) ** 2
