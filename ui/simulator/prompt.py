"""The simulator's panel as lines of text, for a terminal or a script."""

from collections.abc import Iterable
from queue import SimpleQueue

from dealer_assist.mistakes import Mistake, unknown
from hardware_sim.faults import Fault
from hardware_sim.simulator import Glance, Simulator
from ui.simulator.laying_out import ChipLayer

MOST_DRAWS = 1000


def fault_words(simulator: Simulator) -> dict[str, Fault]:
    return {fault.name.lower(): fault for fault in Fault if simulator.can_stage(fault)}


def chip_words(layer: ChipLayer) -> str:
    return f"chips SEAT SPOT STACKS (as in: chips 1 initial {layer.example}), clear, asked or knock N"


def obey(simulator: Simulator, lines: Iterable[str], layer: ChipLayer | None = None) -> bool:
    """Prints one line for each card or command. An empty line draws a card. True if told to quit."""
    for line in lines:
        if line.strip().lower() == "quit":
            return True
        try:
            if layer and (said := _move_chips(layer, line.lower().split(maxsplit=3))):
                print(said, flush=True)
            else:
                _obey(simulator, *line.lower().split(maxsplit=1))
        except Mistake as mistake:
            print(mistake, flush=True)
    return False


def _move_chips(layer: ChipLayer, words: list[str]) -> str | None:
    match words:
        case ["chips", seat, spot, *stacks]:
            return layer.lay(seat, spot, *stacks)
        case ["clear"]:
            return layer.clear()
        case ["asked"]:
            return layer.follow_test()
        case ["knock", camera]:
            return layer.knock(camera)
        case ["chips" | "clear" | "asked" | "knock", *_]:
            raise Mistake(f"Type {chip_words(layer)}.")
    return None


def _obey(simulator: Simulator, word: str = "draw", count: str = "1") -> None:
    faults, count = fault_words(simulator), count.strip()
    if word == "draw":
        if not (count.isdecimal() and len(count) < 5 and 1 <= int(count) <= MOST_DRAWS):
            raise Mistake(f"draw takes a number of cards from 1 to {MOST_DRAWS:,}.")
        for _ in range(int(count)):
            before = _settled(simulator)
            simulator.draw()
            after = _settled(simulator)
            card = after.cards[-1][0] if after.shoe < before.shoe else ""
            print(f"{card} {after.news}".strip(), flush=True)
    elif word == "next_shoe":
        simulator.change_shoe()
        print(_settled(simulator).news, flush=True)
    elif word == "reload_shuffler" and simulator.rig.shuffler_driver:
        simulator.reload_shuffler()
        print("The batch is back in the shuffler.", flush=True)
    elif word in faults:
        simulator.stage(faults[word])
        print(f"Staged: {faults[word].label.lower()}.", flush=True)
    else:
        raise Mistake(unknown("command", word, ["draw", "next_shoe", "reload_shuffler", "quit", *faults]))


def _settled(simulator: Simulator) -> Glance:
    answer: SimpleQueue[Glance] = SimpleQueue()
    simulator.then(answer.put)
    return answer.get()
