"""Takes backups, and when the table's computer dies, brings a new one and does as the manual says."""

import shutil
from pathlib import Path
from random import Random

from dealer_assist.table.storage.backup import back_up
from dealer_assist.table.storage.restore import restore
from hardware_sim.checker.checker import Checker
from hardware_sim.people.floor import FloorStaff
from hardware_sim.people.lending import Lender
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.pit_link import PitLink


class Technician:
    def __init__(
        self, bench: Bench, pit: PitLink, floor: FloorStaff, lender: Lender, checker: Checker, chance: Random
    ) -> None:
        self._bench, self._pit, self._floor, self._checker, self._chance = bench, pit, floor, checker, chance
        self._lender = lender
        self._backup = bench.table.status.config.path.with_name("backup.sqlite")
        self.record_is_only_in_pit = False

    def back_up(self) -> None:
        self._backup.unlink(missing_ok=True)
        back_up(self._bench.table.status.config, self._backup)

    def replace_computer(self) -> None:
        """Between rounds, from the pit and perhaps an old backup. PINs and hidden cards may be lost."""
        self._pit.catch_up(self._bench.view, self._bench.now)
        self._restore(self._backup if self._backup.exists() and self._chance.random() < 0.6 else None)

    def move_to_another_computer(self) -> None:
        """At any moment of a round, from a backup that is ahead of the pit."""
        self.back_up()
        self._restore(self._backup)

    def start_empty(self) -> None:
        """At a closed table, with no restore. The floor hires everyone again, and rounds begin from 1."""
        self._pit.catch_up(self._bench.view, self._bench.now)
        self._backup.unlink(missing_ok=True)
        self._pit.table_dies()
        with self._bench.stopped() as config:
            shutil.rmtree(config.data)
            self._checker.journal_begins()
            self._lender.journal_begins()
        self._floor.hire()
        self._bench.suffered["new computer with no restore"] += 1
        self.record_is_only_in_pit = True

    def _restore(self, backup: Path | None) -> None:
        self._pit.table_dies()
        with self._bench.stopped() as config:
            shutil.rmtree(config.data)
            restored = restore(config, backup, self._pit.record(), self._bench.now)
            self._checker.record_is_restored()
            self._lender.record_is_restored()
        self._bench.suffered["restore from a backup" if backup else "restore from the pit"] += 1
        self._floor.set_lost_pins(restored.losses.restore_code)
        self.record_is_only_in_pit = False
