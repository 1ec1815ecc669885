"""A table's `chips test` on disk: where it stands, and the trust that it gives or ends. Imports no Qt."""

from collections.abc import Iterator
from datetime import UTC, datetime
from random import Random

from dealer_assist.config import Config, camera_name
from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from drivers.camera.chips import words
from drivers.camera.chips.findings import denominations, low_cameras, obstacles, table_spots
from drivers.camera.chips.readings import WHY_UNSURE
from drivers.camera.chips.setup import CALIBRATE, ChipSetup, load_setup, save_setup
from drivers.camera.chips.trial import (
    FEWEST_SURE,
    MOST_SLIPS,
    PICTURES,
    STACKS,
    TRIAL_FILE,
    Difference,
    Readings,
    Scope,
    Trial,
)
from drivers.camera.chips.trust import UNTESTED, digests, why_untrusted, with_trust, with_trust_ended
from ui.wording import capital, counted

_FAILED = "The chip cameras failed their last chips test."
_DIFFERED = "A reading in chips test was not what had been asked, and the test has not been passed since."


class ChipTest:
    def __init__(self, config: Config, chance: Random | None = None) -> None:
        """Only reads."""
        self._config, self._chance = config, chance or Random()
        self.setup, self.last = load_setup(config.data), TRIAL_FILE.load(config.data)
        self.cameras = low_cameras(self.setup, config)

    @property
    def trial(self) -> Trial:
        assert self.last
        return self.last

    @property
    def why_untrusted(self) -> str | None:
        rules = self._config.rules
        return why_untrusted(self.setup, self._config.cameras, rules.chips, rules.currency)

    @property
    def is_current(self) -> bool:
        """Whether the last test is of this set-up, and still counts."""
        if self.last is None or self.last.scope != self._scope():
            return False
        return not (self.last.verdict == "passed" and self.why_untrusted)

    def check_ready(self) -> None:
        if obstacle := next(obstacles(self.setup, self._config), None):
            raise Mistake(f"{obstacle} First {CALIBRATE}.")
        if not set(self._scope().spots) & set(table_spots(self._config)):
            raise Mistake(f"None of this table's seats has a spot marked. First {CALIBRATE}.")

    def start(self) -> None:
        self._keep(Trial.begun(self._scope(), self.last, datetime.now(UTC), self._chance))

    def judge(self, readings: Readings) -> None:
        self._keep(self.trial.judged(readings, datetime.now(UTC), self._chance))

    def count(self, amount: Money) -> None:
        self._keep(self.trial.counted(amount, self._chance))

    def note_moved(self, number: int) -> None:
        camera = self.setup.camera(number)
        assert camera
        self.setup = self.setup.with_camera(camera.as_moved())
        self._save_setup(with_trust_ended(self.setup, self.why_untrusted))

    def standing(self) -> Iterator[str]:
        """For `--status`, a line at a time."""
        why, trust = self.why_untrusted, self.setup.trust
        if trust and not why:
            yield f"Trusted: the chip cameras passed on {self._day(trust.passed_at)}."
        else:
            yield f"Not trusted, so amounts show as guesses. {why or UNTESTED}"
        if blocking := list(obstacles(self.setup, self._config)):
            yield from (*blocking, f"The test cannot go on: {CALIBRATE}.")
        elif self.last is None:
            yield "No test has been started."
        elif not self.is_current:
            yield f"Things have changed since a test of {self.last.stacks} stacks, so it starts again."
        elif self.trial.verdict:
            yield from self.outcome()
        else:
            yield f"Paused at {self.progress()}." + " A spot is waiting to be counted again." * bool(
                self.trial.to_count
            )
        yield from self._history()

    def progress(self) -> str:
        trial = self.trial
        slips = f", and {counted(trial.slips, 'slip')} set aside" * bool(trial.slips)
        unsure = trial.stacks - trial.sure
        return f"{trial.stacks} of {STACKS} stacks: {trial.sure} right, {unsure} unsure{slips}"

    def outcome(self) -> Iterator[str]:
        """The verdict, and then what to do about it."""
        trial = self.trial
        match trial.verdict:
            case "passed":
                yield f"Passed with none wrong, at {self.progress()}."
                yield "Amounts are trusted until a camera moves, or the chips or the set-up change."
            case "misread":
                assert trial.misreading
                yield f"Failed after {counted(trial.stacks, 'stack')}. {self.describe(trial.misreading)}"
                yield f"Look for glare or a poor focus, and {CALIBRATE} to check that spot and its chips."
            case "slips":
                yield f"Failed: more than {MOST_SLIPS} spots were not built as asked."
                yield "Start again, and check each stack against the screen before it is read."
            case "unsure":
                reasons = [result.why for result in trial.results if result.why]
                yield f"Failed: it needs {FEWEST_SURE} sure, and cannot reach that from {self.progress()}."
                yield f"Most often {WHY_UNSURE[max(reasons, key=reasons.count)]}. To see why, {CALIBRATE}."
            case _:
                cameras, spots, values = trial.unproved
                chips = (f"the {words.chip(value, self._config)}" for value in values)
                unproved = words.listed([*map(words.camera, cameras), *spots, *chips], 6)
                yield f"Failed: too few sure readings to prove {unproved}."
                yield f"To see why, or to unmark a spot that no camera can read, {CALIBRATE}."

    def describe(self, difference: Difference) -> str:
        """Only once it has been counted, since this gives the reading away."""
        found = difference.counted
        assert found is not None
        spoken, spot = self._config.house.notation.spoken, difference.spot
        if not difference.is_misreading:
            return f"A slip: {spot} had {spoken(found)}, as was read, in place of {spoken(difference.asked)}."
        number, read = next(each for each in difference.read.items() if each[1] != found)
        return f"{camera_name(number)} read {spoken(read)} on {spot}, where {spoken(found)} was counted."

    def _history(self) -> Iterator[str]:
        if self.last is None:
            return
        if earlier := self.last.earlier:
            failed = sum(each.verdict not in (None, "passed") for each in earlier)
            yield f"{counted(len(earlier), 'earlier test')}, of which {failed} failed."
        differences = [*(each for test in earlier for each in test.differences), *self.last.differences]
        for each in differences:
            uncounted = f"{capital(str(each.spot))} differed from what was asked, and has not been counted."
            yield f"  {self._day(each.at)}: {uncounted if each.counted is None else self.describe(each)}"
        if differences:
            yield f"Their pictures are in {self._config.data / PICTURES}."

    def _scope(self) -> Scope:
        config, marked = self._config, {mark.spot for camera in self.cameras for mark in camera.spots}
        return Scope(
            digests=digests(self.setup, config.cameras, config.rules.chips, config.rules.currency),
            cameras=tuple(camera.number for camera in self.cameras),
            # Seats that are turned off count too, since turning them on does not end the trust.
            spots=tuple(sorted(marked)),
            values=tuple(denominations(config)),
        )

    def _keep(self, trial: Trial) -> None:
        """On disk before it is on the screen, so that closing the window undoes nothing."""
        config = self._config
        if trial.verdict == "passed":
            rules = config.rules
            self._save_setup(
                with_trust(self.setup, config.cameras, rules.chips, rules.currency, datetime.now(UTC))
            )
        elif trial.verdict or trial.to_count:
            # A misreading must not leave the trust standing because nobody went on to count it.
            self._save_setup(with_trust_ended(self.setup, _FAILED if trial.verdict else _DIFFERED))
        TRIAL_FILE.save(trial, config.data)
        self.last = trial

    def _save_setup(self, setup: ChipSetup) -> None:
        save_setup(setup, self._config.data)
        self.setup = setup

    def _day(self, moment: datetime) -> str:
        return self._config.house.notation.day(moment.astimezone(self._config.table.timezone).date())
