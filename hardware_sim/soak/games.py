"""A rule set, a table and its devices, all left to chance."""

from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from dealer_assist.config import KEYED_WAITS, Config, ShoeConfig, ShufflerConfig, TableConfig
from dealer_assist.game.presets import PRESETS, house_rules
from dealer_assist.game.rules import MOST_SEATS, Rules
from hardware_sim.equipment.rig import Rig
from hardware_sim.house import HouseRules
from hardware_sim.protocols.shoes import SHOES
from hardware_sim.soak.houses import House

# A value that is listed twice comes up twice as often.
_SETTINGS: dict[str, tuple[object, ...]] = {
    "decks_per_shoe": (1, 2, 6, 6, 8, 16),
    "shuffle": ("batches", "batches", "hand", "continuous"),
    "cover_card": (True, True, False),
    "card_hours": (0, 2, 24),
    "burn_new_shoe": (0, 1, 3),
    "burn_new_dealer": (0, 1, 2),
    "burn_each_round": (0, 0, 0, 0, 1, 2),
    "surrender": (True, True, False),
    "smallest_chip": ("0.01", "0.50", "1", "5"),
    "war_burn": (0, 1, 3),
    "war_burn_at": ("once", "players_and_dealer", "every_card"),
    "war_order": ("players_first", "dealer_first"),
    "second_tie": ("pays_double", "pays_even", "war_again"),
    "tie_odds": (0, 10, 12),
    "tie_on_war": (True, False),
    "tie_alone": (True, False),
    "session_rounds": (0, 0, 0, 20),
}
# About five seats in six are taken. A lone seat has special cases of its own.
_SEATS = (1, 3, 6, 6, 7, 7, 7, 8, MOST_SEATS, MOST_SEATS)


@dataclass(frozen=True, slots=True)
class Game:
    rules: Rules
    seats: int = MOST_SEATS
    shoe: str = "beetek"
    shuffler: str = "serial"
    late_change_limit: int = 0
    """In the dollars of a five-dollar table."""
    seats_only: bool = False
    house: House = field(default_factory=House)
    chip_sensor: bool = False

    def rig(self, seed: int) -> Rig:
        rules = self.house.playing(self.rules).model_dump(mode="json")
        return Rig(HouseRules.from_json(rules), seed, self.shoe, self.shuffler)

    def config(self, folder: Path, *, practice: bool = False) -> Config:
        table = {"id": "SOAK", "seats": self.seats, "practice": practice, "timezone": ZoneInfo("UTC")}
        limits = {"minimum": 5, "maximum": 500, "tie_minimum": 1, "late_change_limit": self.late_change_limit}
        table |= {name: self.house.like(dollars) for name, dollars in limits.items()}
        table["cash_logging_level"] = self.house.config.usual_logging_level
        shuffler = self.shuffler if self.rules.shuffle == "batches" else "manual"
        return Config(
            folder / "table.toml",
            TableConfig.model_validate(table | (KEYED_WAITS if self.shoe == "manual" else {})),
            self.house.playing(self.rules),
            ShoeConfig.model_validate({"driver": self.shoe.removesuffix("-digits"), "port": "shoe"}),
            ShufflerConfig.model_validate({"driver": shuffler, "port": "shuffler"}),
            house=self.house.config,
        )


def any_game(chance: Random, house: House) -> Game:
    """One in four is a preset as it stands."""
    pick = chance.choice
    settings = {name: pick(values) for name, values in _SETTINGS.items()}
    rules = house_rules(pick(PRESETS)) if chance.random() < 0.25 else house_rules("macau", **settings)
    shuffler = pick(["serial", "serial", "lamp", "manual"])
    return Game(
        rules,
        pick(_SEATS),
        pick([*SHOES, "manual"]),
        shuffler,
        pick((0, 25, 25, 100)),
        chance.random() < 0.12,
        house,
    )
