from PySide6.QtWidgets import QApplication

from dealer_assist.progress import WORTH_SHOWING
from ui.cli.progress import shown
from ui.widgets.progress import ProgressWindow, in_a_window


def test_a_pipe_gets_a_line_for_each_tenth_and_short_work_gets_none(capsys):
    assert list(shown("Reading", range(10), 10)) == list(range(10))
    assert sum(1 for _ in shown("Reading", range(20_000), 20_000)) == 20_000
    lines = capsys.readouterr().err.splitlines()
    assert (len(lines), lines[-1]) == (11, "Reading: 20,000 of 20,000 entries")


def test_a_window_follows_the_work_and_then_closes(qapp):
    def bars():
        windows = (each for each in QApplication.topLevelWidgets() if isinstance(each, ProgressWindow))
        return [window.bar.value() for window in windows if window.isVisible()]

    seen = [
        bars() for count in in_a_window("Reading", range(WORTH_SHOWING), WORTH_SHOWING) if count % 2000 == 0
    ]
    assert (seen, bars()) == ([[0], [2000], [4000]], [])
