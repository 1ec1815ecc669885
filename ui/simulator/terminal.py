"""The demo with no window: the simulated dealer plays, and the table's own calls are printed."""

from rich.console import Console
from rich.text import Text

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.game.rules import Rules
from dealer_assist.mistakes import Mistake
from hardware_sim.equipment.live import LiveRig
from hardware_sim.house import Json, cents
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.screen import Confused, DealerScreen
from ui.simulator.house import DemoHouse
from ui.simulator.scratch import JsonLink, scratch_table
from ui.wiring import running_table

_SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_OUTCOMES = {
    "win": "wins",
    "lose": "loses",
    "tie": "ties",
    "surrender": "surrenders",
    "war_win": "wins war",
    "war_lose": "loses war",
    "war_tie": "ties again",
}
_WAGERS = {"initial": "", "tie": " tie", "war": " war", "war_tie": " war tie"}
_FLAT_OUT = Tempo(pace=1000, quiet_seconds=0)


class _Unattended:
    def __init__(self, link: JsonLink, live: LiveRig) -> None:
        self._link, self.send, self.wait = link, link.send, live.wait

    @property
    def view(self) -> Json:
        return self._link.view


def deal_in_terminal(rules: Rules, seed: int, house: DemoHouse, rounds: int) -> None:
    terminal, link = Console(highlight=False, markup=False, soft_wrap=True), JsonLink()
    with (
        scratch_table(rules, seed, quiet_seconds=0, house=house) as (config, live),
        running_table(config, link.hear) as table,
    ):
        link.submit = table.submit
        cards = "keyed by hand" if config.shoe.driver == "manual" else "read from a simulated serial shoe"
        terminal.print(f"Casino War, {rules.preset} rules, seed {seed}. Cards are {cards}.", style="bold")
        notation = config.house.notation
        terminal.print(f"Amounts are in {'points' if rules.points else notation.currency}.")
        column = len(_signed(-config.table.maximum.cents, notation)) + 4
        console = _Unattended(link, live)
        dealer, screen = Dealer(live.rig, console, seed, _FLAT_OUT), DealerScreen(console)
        shoes = wars = gain = 0
        try:
            for _ in range(rounds):
                felt = dealer.play_round()
                if live.rig.shoes_filled != shoes:
                    shoes = live.rig.shoes_filled
                    batch = f", {screen.view['batch']} batch" if rules.shuffle == "batches" else ""
                    terminal.print(f"\nShoe {shoes}{batch}", style="yellow")
                shown = screen.recall(felt.number)
                terminal.print(_round(shown, notation, column))
                nets = {hand["seat"]: cents(hand["net"]) for hand in shown["hands"]}
                if nets != {seat: hand.won for seat, hand in felt.hands.items()}:
                    raise Confused(f"Round {felt.number} does not match the chips that the dealer paid.")
                wars, gain = wars + (len(felt.dealer) > 1), gain + sum(nets.values())
        except Confused as confusion:
            raise Mistake(f"The demo stopped (seed {seed}). {confusion}") from None
    terminal.print(f"\nRounds: {rounds:,}. Wars: {wars:,}. Players: {_signed(gain, notation)}.", style="bold")
    terminal.print("Every payout matched the chips that the simulated dealer worked out alone.")


def _round(shown: Json, notation: Notation, column: int) -> Text:
    width = 4 * len(shown["dealer"])
    text = Text.assemble(
        (f"\nRound {shown['number']}\n", "bold"), "  Dealer ", _cards(shown["dealer"], width)
    )
    for hand in shown["hands"]:
        net = cents(hand["net"])
        text += Text.assemble(
            f"\n  Seat {hand['seat']} ",
            _cards(hand["cards"], width),
            f"  {_OUTCOMES[hand['outcome']]:<10}",
            (_signed(net, notation).rjust(column), "green" if net > 0 else "red" if net else ""),
            "   " + ", ".join(_call(call, notation) for call in hand["calls"]),
        )
    return text


def _cards(cards: list[Json], width: int) -> Text:
    text = Text()
    for rank, suit in (each["card"] for each in cards):
        text.append(f"{rank.replace('T', '10'):>3}{_SUITS[suit]}", "bold red" if suit in "DH" else "bold")
    return text + " " * (width - len(text))


def _call(call: Json, notation: Notation) -> str:
    action = "take" if call["action"] == "surrender" else call["action"]
    whose = " (for the dealer)" if call["for_dealer"] else ""
    amount = notation.spoken(Money(cents(call["amount"])))
    return f"{action.upper()}{_WAGERS[call['wager']]} {amount}{whose}"


def _signed(amount: int, notation: Notation) -> str:
    return "+" * (amount > 0) + notation.spoken(Money(amount))
