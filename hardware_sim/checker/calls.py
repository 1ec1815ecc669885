"""Checks when calls may be on the screen, and that a correction does what its preview showed."""

from collections.abc import Iterator

from hardware_sim.house import Json, alert_in, cents

_Item = tuple[int, int, str]
"""A round, a seat, and a call or a difference in words."""
_SIGNATURE = ("preview", "approver", "reason")
NO_CHANGE: Json = {"do": "no_change"}
"""Stands for the command, when what the pit sent should leave the round as it is."""
_KEEP_A_PREVIEW = ("ask_pit", "answer_dealer", NO_CHANGE["do"])


class Discrepancy(Exception):
    """The table and the felt disagree."""


class ScreenCheck:
    def __init__(self) -> None:
        self._before: Json | None = None
        self._from_last_round: set[_Item] = set()

    def see(self, view: Json, command: Json) -> None:
        """`command` is what caused the view, or empty."""
        before, self._before, shown = self._before, view, view["round"]
        if not (shown and before and before["round"]):
            return
        was, items = before["round"], _items(view)
        if "paid" in command or command.get("do") == "undo":
            self._from_last_round = set()
        elif shown["number"] > was["number"]:
            self._from_last_round = _items(before)
        if not items:
            return
        own = {item for item in items if item[0] == shown["number"]}
        codes = {alert["code"] for alert in view["alerts"]}
        _refuse(own if "check_felt" in codes else set(), "while the felt is in doubt")
        _refuse(own & _items(before) if "load_due" in codes else set(), "beside cards drawn with no shoe")
        if command.get("do") in ("load_shoe", "sign_in") and "storage_failed" not in codes:
            _refuse(own & _items(before), f"after {command['do']}")
        if begun := _deals_begun(shown):
            _refuse(items & self._from_last_round, f"beside the cards of round {shown['number']}")
            if shown["number"] == was["number"] and begun > _deals_begun(was) and "paid" not in command:
                _refuse(own & _items(before), "beside the cards of a war")


def _refuse(items: set[_Item], when: str) -> None:
    if items:
        number, seat, call = min(items)
        raise Discrepancy(f"Round {number}'s call of {call} at seat {seat} is on the screen {when}.")


def _deals_begun(shown: Json) -> int:
    places = (each["place"] for each in shown["draws"])
    return max((place["deal"] + 1 for place in places if place["kind"] in ("seat", "dealer")), default=0)


def _items(view: Json) -> set[_Item]:
    return {
        (shown["number"], hand["seat"], item)
        for shown in (*view["outstanding"], view["round"])
        for hand in shown["hands"]
        for item in _to_do(hand)
    }


def _to_do(hand: Json) -> Iterator[str]:
    for call in hand["calls"]:
        yield f"{call['action']} {call['wager']} {call['amount']}{' for the dealer' * call['for_dealer']}"
    for kind in ("difference", "difference_for_dealer"):
        if cents(hand[kind]):
            yield f"{kind} {hand[kind]}"
    if hand["overturned"]:
        yield f"undo {hand['overturned']}"


class PreviewCheck:
    """A preview holds for the same command, if nothing but a question to the pit comes in between."""

    def __init__(self) -> None:
        self.compared = 0
        self._asked: Json | None = None
        self._preview: Json = {}
        self._before: Json = {}
        self._view: Json = {}
        self._settled: list[Json] = []

    def hear(self, line: Json, command: Json) -> Json | None:
        """Gives the corrected round, once its commit has been compared."""
        if line["type"] == "preview":
            self._asked, self._preview, self._before = _unsigned(command), line, self._view
            self._settled = []
            return None
        if line["type"] == "view":
            self._view = line
        if self._asked is None or command.get("preview") or command.get("do") in _KEEP_A_PREVIEW:
            return None
        if _unsigned(command) != self._asked or alert_in(self._view, "storage_failed"):
            self._asked = None
        elif line["type"] == "settled":
            self._settled.append(line)
        elif line["type"] in ("done", "refused"):
            self._asked = None
            allowed = "approver" in command or not self._preview["needs_floor"]
            if allowed != (line["type"] == "done"):
                said = self._preview["needs_floor"]
                raise Discrepancy(
                    f"The preview of {command['do']} had needs_floor {said!r}, and the answer is {line}."
                )
            if allowed:
                self.compared += 1
                self._compare(command["do"])
                corrected: Json = self._preview["round"]
                return corrected
        return None

    def _compare(self, do: str) -> None:
        preview, view = self._preview, self._view
        for what, promised, made in self._pairs(preview, view):
            if promised != made:
                raise Discrepancy(
                    f"The preview of {do} showed {what} as {promised}, and the commit made {made}."
                )

    def _pairs(self, preview: Json, view: Json) -> Iterator[tuple[str, object, object]]:
        promised, latest = preview["round"], self._before["round"]
        if promised is None:
            yield "the held cards", preview["held"], view["held"]
            return
        number = promised["number"]
        yield (
            "the latest round",
            number if preview["withdraws"] else latest["number"],
            view["round"]["number"],
        )
        on_screen = (each for each in (view["round"], *view["outstanding"]) if each["number"] == number)
        made = next(on_screen, None)
        # A card that the preview showed face down may be a tie, and then the commit deals further.
        if any(
            each["face"] == "down" and each["place"]["kind"] in ("seat", "dealer")
            for each in promised["draws"]
        ):
            yield "the cards", _places(promised), made and _places(made)[: len(promised["draws"])]
            return
        yield "the held cards", preview["held"], view["held"]
        doubt = (alert_in(view, "check_felt") or {}).get("cause")
        yield "the doubt", preview["doubt"], doubt
        nets = {hand["seat"]: hand["net"] for hand in promised["hands"]}
        for settled in self._settled:
            if settled["round"] == number:
                for each in settled["seats"]:
                    yield f"seat {each['seat']}'s net", nets.get(each["seat"]), each["net"]
        for effect in preview["effects"]:
            if not effect["for_dealer"] and effect["after"] is not None:
                yield (
                    f"the effect on seat {effect['seat']}",
                    effect["after"],
                    nets.get(effect["seat"], "0.00"),
                )
        if made:
            yield "the cards", _places(promised), _places(made)
            yield "the hands", _hands(promised), _hands(made)
        if not doubt:
            yield "the calls", _calls(promised), _calls(made) if made else {}


def _unsigned(command: Json) -> Json:
    return {name: value for name, value in command.items() if name not in _SIGNATURE}


def _places(shown: Json) -> list[str]:
    return [f"{each['draw']} to {each['place']['seat'] or each['place']['kind']}" for each in shown["draws"]]


def _hands(shown: Json) -> list[object]:
    fields = ("seat", "wager", "decision", "outcome", "net")
    hands = [[hand[field] for field in fields] for hand in shown["hands"] if hand["outcome"] != "returned"]
    return [shown["settled"], shown["void"], [each["card"] for each in shown["draws"]], hands]


def _calls(shown: Json) -> dict[int, list[str]]:
    return {hand["seat"]: calls for hand in shown["hands"] if (calls := list(_to_do(hand)))}
