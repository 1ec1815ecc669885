"""Holds a table to the felt. It reads only JSON: the table's lines, and its journal's entries."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from pydantic_core import from_json

from dealer_assist.game.cards import DECK
from hardware_sim.checker.calls import Discrepancy, PreviewCheck, ScreenCheck
from hardware_sim.checker.chips import ChipCheck
from hardware_sim.checker.late_changes import LateChangeCheck
from hardware_sim.checker.requests import RequestCheck
from hardware_sim.checker.seen_chips import SeenChipsCheck
from hardware_sim.felt import RealRound
from hardware_sim.house import Json, cents
from hardware_sim.people.paying import ROUNDS_REMEMBERED, has_difference

__all__ = ["Checker", "Discrepancy"]

# It looks for the suit and then behind it, which is ten times as fast as looking for the rank.
_CARD = re.compile(r"[CDHS](?<=(?<![\w.:-])([2-9TJQKA].))(?![\w:-])")
_SALT = '"salt"'
"""With its seal, it gives a card away in 52 guesses."""
_BALANCE = '"kind":"balance_carried"'
"""Like a snapshot, it may name cards that were face up long ago."""
_ANSWER = '"kind":"pit_request_answered"'
_CARDS = frozenset(DECK)
_APPROVE_NO_WAGER = ("marker", "repay_marker", "pass_marker", "void_slip", "resume")
_Result = tuple[bool, list[str], dict[int, tuple[list[str], int]]]


class Checker:
    def __init__(self) -> None:
        self._truth: dict[int, _Result] = {}
        self._of_earlier_journals: list[tuple[int, _Result]] = []
        self.previews, self.chips, self.requests = PreviewCheck(), ChipCheck(), RequestCheck()
        self.journal_begins()

    def journal_begins(self) -> None:
        """On a computer that starts empty, rounds and draws are numbered from 1 again."""
        self._of_earlier_journals += sorted(self._truth.items())
        self._truth, self.last_number_used = {}, 0
        self._recent: deque[RealRound] = deque(maxlen=3)
        self._settled: dict[int, _Result] = {}
        self._turned_over: set[int] = set()
        self._held: set[int] = set()
        self._last_draw = self._last_settled = 0
        self._dealt: dict[int, RealRound] = {}
        self._outstanding: list[Json] = []
        self._revisited: set[int] = set()
        """Older rounds that have been recalled or corrected, whose cards may be named again."""
        self._screen, self._late_changes = ScreenCheck(), LateChangeCheck()
        self._seen_chips = SeenChipsCheck()

    def record_is_restored(self) -> None:
        """From here on, no round may have a number that any journal has used."""
        self.last_number_used = max((number for number, _ in self._of_earlier_journals), default=0)

    @property
    def numbers_began_again(self) -> bool:
        return bool(self._of_earlier_journals)

    def round_opens(self, felt: RealRound) -> None:
        self._recent.append(felt)
        self._seen_chips.round_opens(felt)
        self._dealt[felt.number] = felt
        self._dealt.pop(felt.number - ROUNDS_REMEMBERED, None)

    def hear(self, text: str, command: Json | None) -> Json:
        """Every line, with the command that caused it, if one did. Gives the line back, parsed."""
        line: Json = from_json(text)
        if command and command.get("round") in self._dealt:
            self._revisited.add(command["round"])
        self.read(text, f"a {line['type']} line")
        if corrected := self.previews.hear(line, command or {}):
            self._late_changes.see_round(corrected, command or {})
        if line["type"] == "settled":
            self._settled[line["round"]] = _as_settled(line)
            self._last_settled = max(self._last_settled, line["round"])
        elif line["type"] == "view":
            self._outstanding = line["outstanding"]
            rounds = _cards_of(line["round"], line["earlier"], *self._outstanding)
            cards = [*line["held_cards"], *line["burned_cards"], *rounds]
            self._turned_over |= _face_up(cards)
            self._held = {card["draw"] for card in line["held_cards"]}
            self._last_draw = max([self._last_draw, *(card["draw"] for card in cards)])
            # A reading's `paid` is no answer to "Have chips moved?".
            self._screen.see(line, command if command and command["do"] != "chips_seen" else {})
            self._seen_chips.see(line, command or {})
            self.requests.see(line, command or {})
            self.chips.see(line, limits_are_the_pits=bool(self.requests.limits))
            self._late_changes.see(
                line, command if command and command["do"] not in _APPROVE_NO_WAGER else {}
            )
        elif line["type"] == "done" and command:
            self.requests.command_done(command)
            if command["do"] == "chips_seen":
                self._seen_chips.reading_taken(command)
        elif line["type"] == "preview" and command:
            values = {fix.get("card") for fix in command.get("fixes", [command])}
            keyed = {card["draw"] for card in _cards_of(line["round"]) if card["card"] in values}
            if revealed := _face_up(_cards_of(line["round"])) - self._turned_over - keyed:
                raise Discrepancy(f"A preview of {command['do']} turned over draw {min(revealed)}.")
        return line

    def read_entry(self, text: str) -> None:
        """Every entry of the journal: at once while a card is held, and else by the end of its round."""
        if _BALANCE in text:
            self.read_snapshot(text)
            return
        if _ANSWER in text:
            self.requests.read_answer(from_json(text)["data"])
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
        if number not in self._truth:
            self._revisited = {shown["number"] for shown in self._outstanding}
        truth = self._truth[number] = _as_dealt(felt)
        if self._settled.get(number) != truth:
            raise Discrepancy(
                f"Round {number} settled as {self._settled.get(number)}; the felt says {truth}."
            )
        _count_chips(felt)
        self._seen_chips.round_ends(felt)
        for shown in self._outstanding:
            if shown["number"] in self._dealt:
                _count_chips(self._dealt[shown["number"]])
            elif any(map(_moves_money, shown["hands"])):
                raise Discrepancy(f"Round {shown['number']} was never dealt, and it calls for chips.")
        # The table opened these on this round's cards, so they must be void.
        for withdrawn in range(max(number, self.last_number_used) + 1, self._last_settled + 1):
            self._truth.setdefault(withdrawn, (True, [], {}))
        # By draw as well as by value, since a shoe of several decks holds every value more than once.
        if not felt.muddled and (seen := {d.draw for d in felt.drawn if not d.face_up} & self._turned_over):
            raise Discrepancy(f"Round {number} showed draw {seen.pop()}, which was face down.")

    def check_export(self, rounds: Iterable[Json]) -> None:
        """The journal's rounds, each as last settled, are exactly those that were dealt."""
        exported = ((line["round"], _as_settled(line)) for line in rounds)
        for kept, truth in zip_longest(exported, [*self._of_earlier_journals, *sorted(self._truth.items())]):
            if kept != truth:
                raise Discrepancy(f"The journal has round {kept}; the felt says {truth}.")

    def read(self, text: str, where: str) -> None:
        """Any output but the journal's entries."""
        self._names_a_card(text, where)
        if _SALT in text:
            raise Discrepancy(f"There is a salt in {where}: {text}")

    def _names_a_card(self, text: str, where: str) -> bool:
        """It may name only those that were lately face up."""
        named = _CARD.findall(text)
        hidden = set(named)
        for felt in (*reversed(self._recent), *filter(None, map(self._dealt.get, self._revisited))):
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


def _count_chips(felt: RealRound) -> None:
    """What the dealer has handed over and taken is what the real cards and the real stakes say."""
    for seat in sorted(felt.hands.keys() | felt.chips.keys()):
        hand, chips = felt.hands.get(seat), felt.chips[seat]
        due = (hand.won, hand.won_for_dealer) if hand else (0, 0)
        moved = chips.gained(for_dealer=False), chips.gained(for_dealer=True)
        if moved != due:
            raise Discrepancy(
                f"In round {felt.number} the calls left seat {seat} and its wager for the dealer "
                f"with {moved} cents; the felt says {due}."
            )


def _moves_money(hand: Json) -> bool:
    return has_difference(hand) or any(call["action"] not in ("push", "return") for call in hand["calls"])


def _as_settled(line: Json) -> _Result:
    seats = {each["seat"]: (each["cards"], cents(each["net"])) for each in line["seats"]}
    return _result(line["void"], line["dealer"], seats)


def _as_dealt(felt: RealRound) -> _Result:
    seats = {seat: (list(map(str, hand.cards)), felt.as_keyed(seat).won) for seat, hand in felt.hands.items()}
    return _result(felt.void, list(map(str, felt.dealer)), seats)


def _result(void: bool, dealer: list[str], seats: dict[int, tuple[list[str], int]]) -> _Result:
    """A seat with no card and no gain was not in the round."""
    return void, dealer, {seat: (cards, net) for seat, (cards, net) in seats.items() if cards or net}
