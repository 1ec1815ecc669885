"""The window of `chips test`: stacks to build, a count where a reading differs, and the verdict."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QStackedLayout, QVBoxLayout, QWidget

from dealer_assist.config import Config, camera_name
from dealer_assist.mistakes import Mistake
from dealer_assist.private_files import create_folder, make_private
from drivers.camera.chips import words
from drivers.camera.chips.readings import WHY_UNSURE
from drivers.camera.chips.setup import CALIBRATE
from drivers.camera.chips.trial import PICTURES, STACKS, Difference
from drivers.camera.preview_messages import Request
from ui.calibration.chip_test import ChipTest
from ui.calibration.controls import dress, key, label
from ui.calibration.previews import Previews
from ui.calibration.recount import Recount
from ui.calibration.spot_canvas import only_round
from ui.calibration.stack_cards import StackCards
from ui.widgets import theme

REST_MILLISECONDS = 700
"""The main key rests this long after a touch, so that a double tap cannot answer what comes next."""
_BAR_STYLE = f"""
QProgressBar {{ background: {theme.KEY.name()}; border: 0; border-radius: 4px; max-height: 8px; }}
QProgressBar::chunk {{ background: {theme.GREEN.name()}; border-radius: 4px; }}
"""


class TrialWindow(QWidget):
    def __init__(self, config: Config, test: ChipTest, previews: Previews, news: str) -> None:
        super().__init__()
        dress(self, f"Test the chip cameras: {config.table.id}")
        self.test, self.previews, self._pictures = test, previews, config.data / PICTURES
        self._counting: Difference | None = None
        self._stopped = ""
        """Why the test cannot go on."""
        self.heading, self.advice, self.progress = label("heading"), label("quiet"), label("quiet")
        self.news, self.verdict = label("news", news), label("heading")
        self.bar = QProgressBar(maximum=STACKS, textVisible=False)
        self.cards, self.recount = StackCards(config), Recount(config)
        self.main, self.pause = key("", self._go_on, main=True, width=200), key("", self.close, width=84)
        self._resting = QTimer(self, singleShot=True, interval=REST_MILLISECONDS)
        self._stack = QStackedLayout()
        self._lay_out()
        for enter in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            QShortcut(QKeySequence(enter), self, self.main.click, autoRepeat=False)
        self._resting.timeout.connect(self._refresh)
        self.recount.changed.connect(self._refresh)
        previews.heard.connect(self._hear)
        previews.ask({each.number: Request(spots=each, chips=config.rules.chips) for each in test.cameras})
        self._refresh()

    def _lay_out(self) -> None:
        top, foot, whole = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        self.bar.setStyleSheet(_BAR_STYLE)
        self.progress.setWordWrap(False)
        # Enter is the main key's. With the focus on Pause, a touch of Space would close the window.
        for button in (self.pause, self.main):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.verdict.setMargin(60)
        self.news.setFixedHeight(62)
        top.addWidget(self.heading, stretch=1)
        top.addWidget(self.progress)
        for page in (self.cards, self.recount, self.verdict):
            self._stack.addWidget(page)
        for each in (self.news, self.pause, self.main):
            foot.addWidget(each, stretch=each is self.news)
        whole.setContentsMargins(14, 12, 14, 4)
        whole.addWidget(self.bar)
        whole.addLayout(top)
        whole.addWidget(self.advice)
        whole.addLayout(self._stack, stretch=1)
        whole.addLayout(foot)

    def _hear(self, number: int) -> None:
        if self.previews.answer(number).has_moved and not self._stopped:
            self._stopped = (
                f"{camera_name(number)} has moved. Close this window and {CALIBRATE}, then test again."
            )
            self._try(lambda: self.test.note_moved(number))
        self._refresh()

    def _go_on(self) -> None:
        trial = self.test.trial
        self.news.clear()
        if trial.verdict:
            self._try(self.test.start)
        elif trial.to_count:
            self._try(self._count)
        else:
            self.previews.when_at_rest(
                self.previews.latest, lambda: self._try(self._judge), self.news.setText
            )
        self._refresh()

    def _try(self, act: Callable[[], None]) -> None:
        self._resting.start()
        try:
            act()
        except Mistake as mistake:
            self.news.setText(str(mistake))

    def _judge(self) -> None:
        readings, before = (
            {each: self.previews.readings(each) for each in self.previews.latest},
            self.test.trial,
        )
        if before.is_unbuilt(readings):
            raise Mistake(
                "The cameras see none of these stacks yet, so nothing was counted. Build them first."
            )
        self.test.judge(readings)
        trial = self.test.trial
        results = trial.results[len(before.results) :]
        right = sum(len(result.asked.stacks) for result in results if result.read_by)
        unsure = [f"{result.asked.place} ({WHY_UNSURE[result.why]})" for result in results if result.why]
        news = f"{right} right." + f" Unsure, which is not wrong: {words.listed(unsure, 2)}." * bool(unsure)
        # News of other spots would distract from the one that is to be counted.
        self.news.setText("" if trial.to_count else news)
        for difference in trial.differences[len(before.differences) :]:
            self._keep_pictures(difference)

    def _count(self) -> None:
        place = self.test.trial.differences.index(self.test.trial.to_count)
        assert self.recount.amount is not None
        self.test.count(self.recount.amount)
        if not (difference := self.test.trial.differences[place]).is_misreading:
            self.news.setText(f"{self.test.describe(difference)} It is recorded, and does not count.")

    def _keep_pictures(self, difference: Difference) -> None:
        try:
            create_folder(self._pictures)
        except OSError as error:
            raise Mistake(f"Cannot keep a picture in {self._pictures}: {error.strerror}.") from None
        for number in difference.read:
            path = self._pictures / difference.picture_name(number)
            camera = self.test.setup.camera(number)
            assert camera
            picture = only_round(difference.spot, camera, self.previews.pictures[number])
            if not picture.save(str(path), quality=85):
                raise Mistake(f"Cannot save {path}.")
            make_private([path])

    def _refresh(self) -> None:
        trial, previews = self.test.trial, self.previews
        self.bar.setValue(trial.stacks)
        self.progress.setText(self.test.progress())
        self.pause.setText("Close" if trial.verdict or self._stopped else "Pause")
        ready = not (self._resting.isActive() or previews.is_waiting or self._stopped)
        if self._stopped:
            self._show(self.verdict, "Stopped", "", "Read")
            self.verdict.setText(self._stopped)
        elif trial.verdict:
            passed = trial.verdict == "passed"
            self._show(self.verdict, "Passed" if passed else "Not passed", "", "Test again")
            self.verdict.setText("\n\n".join(self.test.outcome()))
        elif trial.to_count:
            self._show_recount(trial.to_count)
            ready = ready and self.recount.amount is not None
        else:
            trouble = next(filter(None, map(previews.notice, previews.latest)), "")
            advice = (
                "Build each from the bottom up, on the middle of its spot, and leave every other spot bare. "
                "Then stand clear and touch Read."
            )
            heading, action = "Build these stacks", "Reading…" if previews.is_waiting else "Read"
            self._show(
                self.cards, "Waiting for the cameras" if trouble else heading, trouble or advice, action
            )
            self.cards.show_asked(trial.asked)
            ready = ready and not trouble
        self.main.setEnabled(ready)

    def _show_recount(self, difference: Difference) -> None:
        advice = (
            "It was not read as asked. Without moving a chip, touch a key for each one that really lies "
            "there. You count once. If that is what the camera read, it was a slip and the test goes on. "
            "If not, the camera was wrong and the test fails."
        )
        self._show(self.recount, f"Count {difference.spot}", advice, "That is what lies there")
        if difference != self._counting:
            self._counting, number = difference, min(difference.read)
            picture = QImage(str(self._pictures / difference.picture_name(number)))
            self.recount.begin(difference.spot, self.test.setup.camera(number), picture)

    def _show(self, page: QWidget, heading: str, advice: str, action: str) -> None:
        self._stack.setCurrentWidget(page)
        self.heading.setText(heading)
        self.advice.setText(advice)
        self.main.setText(action)


@contextmanager
def open_trial(config: Config) -> Iterator[TrialWindow]:
    """Carries on with the test, or starts one. The caller runs Qt's event loop."""
    previews = Previews(config, range(1, len(config.chip_cameras) + 1))
    with previews.running():
        test = ChipTest(config)
        test.check_ready()
        news = "Carrying on from where it was paused." * (test.is_current and not test.trial.verdict)
        if not test.is_current:
            news = "Things have changed since the last test, so this is a new one." * (test.last is not None)
            test.start()
        window = TrialWindow(config, test, previews, news)
        window.show()
        try:
            yield window
        finally:
            window.hide()
