"""Holds a table to the felt. It reads only JSON: the table's lines, and its journal's entries."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator

from pydantic_core import from_json

from dealer_assist.game.cards import DECK
from hardware_sim.checker.follower import Follower
from hardware_sim.felt import RealRound
from hardware_sim.house import Json, cents
from hardware_sim.people.floor import Ledger

# It looks for the suit and then behind it, which is ten times as fast as looking for the rank.
_CARD = re.compile(r"[CDHS](?<=(?<![\w.:-])([2-9TJQKA].))(?![\w:-])")
_SALT = '"salt"'
"""With its seal, it gives a card away in 52 guesses."""
_CARDS = frozenset(DECK)
_Result = tuple[bool, list[str], dict[int, tuple[list[str], int]]]


class Discrepancy(Exception):
    """The table and the felt disagree."""


class Checker:
    def __init__(self) -> None:
        self._recent: deque[RealRound] = deque(maxlen=3)
        self._truth: dict[int, _Result] = {}
        self._settled: dict[int, _Result] = {}
        self._turned_over: set[int] = set()
        self._held: set[int] = set()
        self._last_draw = self._last_settled = 0
        self._follower = Follower()

    def round_opens(self, felt: RealRound) -> None:
        self._recent.append(felt)

    def hear(self, text: str, command: Json | None) -> Json:
        """Every line, with the command that caused it, if one did. Gives the line back, parsed."""
        line: Json = from_json(text)
        self.read(text, f"a {line['type']} line")
        if line["type"] == "settled":
            self._settled[line["round"]] = _as_settled(line)
            self._last_settled = max(self._last_settled, line["round"])
        elif line["type"] == "view":
            cards = [*line["held_cards"], *line["burned_cards"], *_cards_of(line["round"], line["earlier"])]
            self._turned_over |= _face_up(cards)
            self._held = {card["draw"] for card in line["held_cards"]}
            self._last_draw = max([self._last_draw, *(card["draw"] for card in cards)])
            self._follower.see(line, command or {})
            _chips_add_up(line["round"])
        elif line["type"] == "preview" and command:
            keyed = {card["draw"] for card in _cards_of(line["round"]) if card["card"] == command.get("card")}
            if revealed := _face_up(_cards_of(line["round"])) - self._turned_over - keyed:
                raise Discrepancy(f"A preview of {command['do']} turned over draw {min(revealed)}.")
        return line

    def read_entry(self, text: str) -> None:
        """Every entry of the journal: at once while a card is held, and else by the end of its round."""
        telling = self._names_a_card(text, "a journal entry") or _SALT in text
        valued = _valued_draws(text) if telling else set()
        if (secret := (valued & self._held) - self._turned_over) and not self._recent[-1].muddled:
            raise Discrepancy(f"The journal has the value of draw {min(secret)}, which is held.")
        self._turned_over |= valued

    def read_snapshot(self, text: str) -> None:
        """Once every entry before it has been read."""
        if secret := _valued_draws(text) - self._turned_over:
            raise Discrepancy(f"The snapshot has the value of draw {min(secret)}, which was never face up.")

    def check_freed(self, last_freed: int, view: Json) -> None:
        """The pit may have hidden cards only once they are out of play."""
        in_play = [card["draw"] for card in view["held_cards"]]
        if view["round"] and not view["round"]["settled"]:
            in_play += (card["draw"] for card in view["round"]["draws"])
        if view["phase"] not in ("closed", "no_shoe") and view["rules"]["shuffle"] != "continuous":
            in_play.append(self._last_draw - view["cards_drawn"] + 1)
        if in_play and last_freed >= min(in_play):
            raise Discrepancy(f"The pit has the value of draw {last_freed}, which is still in play.")

    def round_ends(self, felt: RealRound) -> None:
        number = felt.number
        truth = self._truth[number] = _as_dealt(felt)
        if self._settled.get(number) != truth:
            raise Discrepancy(
                f"Round {number} settled as {self._settled.get(number)}; the felt says {truth}."
            )
        chips = {seat: hand.won + hand.won_for_dealer for seat, hand in felt.hands.items()}
        called = self._follower.handed_over(number)
        if called != {seat: amount for seat, amount in chips.items() if amount}:
            raise Discrepancy(f"Round {number}'s calls come to {called} cents; the dealer paid {chips}.")
        for taken_back in range(number + 1, self._last_settled + 1):
            if taken_back not in self._truth:
                self._withdrawn(taken_back)
        # By draw as well as by value, since a shoe of several decks holds every value more than once.
        if not felt.muddled and (shown := {d.draw for d in felt.drawn if not d.face_up} & self._turned_over):
            raise Discrepancy(f"Round {number} showed draw {shown.pop()}, which was face down.")

    def _withdrawn(self, number: int) -> None:
        """The table opened it on another round's cards. It must be void, with every chip back in place."""
        self._truth[number] = True, [], {}
        if owed := self._follower.handed_over(number):
            raise Discrepancy(f"Round {number} was never dealt, and its calls come to {owed} cents.")

    def check_books(self, ledger: Ledger, shortages: Iterable[int], card_win: int) -> None:
        """Between any two counts the tray has moved as the cards say, and the cards say what was won."""
        if short := next(filter(None, shortages), 0):
            raise Discrepancy(f"Between two counts, the books put the tray {short} cents from the cards.")
        if card_win != ledger.won_on_the_cards:
            raise Discrepancy(f"The books have a win of {card_win} cents; it was {ledger.won_on_the_cards}.")

    def check_export(self, rounds: Iterable[Json]) -> None:
        """The journal's rounds, each as last settled, are exactly those that were dealt."""
        exported = {line["round"]: _as_settled(line) for line in rounds}
        for number in sorted(exported.keys() | self._truth.keys()):
            if (kept := exported.get(number)) != (truth := self._truth.get(number)):
                raise Discrepancy(f"The journal has round {number} as {kept}; the felt says {truth}.")

    def read(self, text: str, where: str) -> None:
        """Any output but the journal's entries."""
        self._names_a_card(text, where)
        if _SALT in text:
            raise Discrepancy(f"There is a salt in {where}: {text}")

    def _names_a_card(self, text: str, where: str) -> bool:
        """It may name only those that were lately face up."""
        named = _CARD.findall(text)
        hidden = set(named)
        for felt in reversed(self._recent):
            if not hidden:
                break
            for drawn in felt.drawn:
                if drawn.face_up or felt.muddled:
                    hidden -= {drawn.card, drawn.read_as}
        if hidden:
            raise Discrepancy(f"{min(hidden)} is named in {where}, and is not face up on the felt: {text}")
        return bool(named)


def _cards_of(*rounds: Json | None) -> Iterator[Json]:
    for shown in filter(None, rounds):
        yield from shown["draws"] + shown["dealer"]
        for hand in shown["hands"]:
            yield from hand["cards"]


def _valued_draws(text: str) -> set[int]:
    """Whatever the JSON's shape, a draw's number beside a card or a salt gives that draw's value."""
    valued = set()

    def note(fields: Json) -> None:
        draw = fields.get("draw") or fields.get("id")
        told = "salt" in fields or any(isinstance(v, str) and v in _CARDS for v in fields.values())
        if told and isinstance(draw, int):
            valued.add(draw)

    json.loads(text, object_hook=note)
    return valued


def _face_up(cards: Iterable[Json]) -> set[int]:
    valued = [card for card in cards if card["card"] or card["read_as"]]
    for card in valued:
        if card["face"] != "up" or card["place"] is None or card["place"]["kind"] == "burn":
            raise Discrepancy(f"Draw {card['draw']} is held or burned, and its value is shown.")
    return {card["draw"] for card in valued}


def _chips_add_up(shown: Json | None) -> None:
    for hand in shown["hands"] if shown else ():
        for call in hand["calls"]:
            chips = sum(cents(chip) * count for chip, count in call["chips"].items())
            if call["action"] == "pay" and chips != cents(call["amount"]):
                raise Discrepancy(f"The chips {call['chips']} do not make {call['amount']}.")


def _as_settled(line: Json) -> _Result:
    seats = {each["seat"]: (each["cards"], cents(each["net"])) for each in line["seats"]}
    return _result(line["void"], line["dealer"], seats)


def _as_dealt(felt: RealRound) -> _Result:
    seats = {seat: (list(map(str, hand.cards)), hand.won) for seat, hand in felt.hands.items()}
    return _result(felt.void, list(map(str, felt.dealer)), seats)


def _result(void: bool, dealer: list[str], seats: dict[int, tuple[list[str], int]]) -> _Result:
    """A seat with no card and no gain was not in the round."""
    return void, dealer, {seat: (cards, net) for seat, (cards, net) in seats.items() if cards or net}
